import { expect, test } from "vitest";
import { assemble, decode, disassemble, encode, type Instruction, verify } from "../../src/index.js";
import { shader } from "../verify/faults.js";

const debugging = (globals: string, body: string) =>
  decode(
    assemble(
      shader({
        opening: '%debug = OpExtInstImport "NonSemantic.Shader.DebugInfo.102"',
        decorations: '%name = OpString "a.comp"',
        globals: `%source = OpExtInst %void %debug DebugSource %name ${globals}`,
        body,
      }),
    ),
  );
const LINE = "%line = OpExtInst %void %debug DebugLine %source %2i %2i %0i %0i";

test("a non-semantic instruction keeps operands that its grammar does not list yet", () => {
  const module = debugging("%more = OpExtInst %void %debug DebugSource %name %name %1i", "");
  expect(disassemble(encode(module), { rawIds: true })).toMatch(/DebugSource %\d+ %\d+ %\d+\n/);
});

test("a line follows a constant that was replaced, and may not lose it", () => {
  const edited = (edit: (two: Instruction, zero: Instruction) => void) => {
    const module = debugging("", LINE);
    const line = module.functions[0]?.entry.terminator.location?.debugLine as Instruction;
    edit(line.arg1, line.arg(3));
    verify(module);
    return disassemble(encode(module));
  };
  expect(edited((two, zero) => two.replaceWith(zero))).toMatch(/DebugLine %\d+ %int_0 %int_0 %int_0 %int_0/);
  expect(() => edited((two) => two.remove())).toThrow("was removed");
});

test("debug information outside functions cannot name what is inside one", () => {
  const module = debugging("%more = OpExtInst %void %debug DebugSource %name %line", LINE);
  expect(() => verify(module)).toThrow("not defined before it");
});

test.each([
  ["%line = OpExtInst %void %debug DebugLine %main %2i %2i %0i %0i", "cannot name the function"],
  ["%scope = OpExtInst %entry %debug DebugScope %source", "not a type"],
  ["%scope = OpExtInst %void %debug DebugScope %source %1i", "to be an earlier DebugInlinedAt"],
  ["%record = OpExtInst %1i %debug DebugValue %source %1i %source", "not a type"],
])("%s is refused", (body, message) => expect(() => verify(debugging("", body))).toThrow(message));

test("a scope is checked even if only a debug record lies in it", () => {
  const scoped = (site: string) => () =>
    verify(
      debugging(
        "%site = OpExtInst %void %debug DebugInlinedAt %1i %source",
        `%scope = OpExtInst %void %debug DebugScope %source ${site}
        %record = OpExtInst %void %debug DebugValue %source %1i %source
        %end = OpExtInst %void %debug DebugNoScope`,
      ),
    );
  expect(scoped("%site")).not.toThrow();
  expect(scoped("%1i")).toThrow("to be an earlier DebugInlinedAt");
});

test("a chain of call sites may be long, but not endless", () => {
  const chain = (outer: string) => () =>
    verify(
      debugging(
        `%a = OpExtInst %void %debug DebugInlinedAt %1i %source ${outer}
        %b = OpExtInst %void %debug DebugInlinedAt %1i %source %a`,
        "",
      ),
    );
  expect(chain("")).not.toThrow();
  expect(chain("%b")).toThrow("to be an earlier DebugInlinedAt");
});

test("compacting ids renumbers debug records too", () => {
  const module = debugging("", "%record = OpExtInst %void %debug DebugValue %source %1i %source");
  for (const inst of module.globals.slice(-4, -1)) inst.remove();
  module.compactIds();
  expect(disassemble(encode(decode(encode(module))))).toContain("DebugValue");
});
