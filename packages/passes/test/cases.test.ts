import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { check } from "@spirvana/interp";
import { assemble, bodyOf, decode, disassemble, encode, type Module, opName, verify } from "@spirvana/ir";
import { expect, test } from "vitest";
import { optimize, runPasses } from "../src/index.js";
import { SIZE_PRESET, SPEED_PRESET } from "../src/presets.js";
import { passesByName } from "../src/runner/pass.js";
import { expectNoNewFault } from "./validity.js";

// A case is a module in cases/PASS/ that begins with comments:
//   ; passes: simplify dead-code     what runs, by name or as flags; by default the pass that the folder is named for
//   ; count: OpLoad 3 -> 1           instructions in functions, before and after
//   ; unchanged
//   ; warning: some words
//   ; cannot run                     it has something that the interpreter lacks
const FOLDER = join(import.meta.dirname, "cases");
const PASSES = passesByName([...SIZE_PRESET, ...SPEED_PRESET]);

const cases = readdirSync(FOLDER)
  .filter((folder) => folder !== "campaign")
  .flatMap((folder) => readdirSync(join(FOLDER, folder)).map((file) => ({ folder, file })));

const count = (module: Module, name: string) =>
  module.functions.flatMap(bodyOf).filter(({ op }) => opName(op) === name).length;

const functionsOf = (binary: Uint8Array) => disassemble(binary).replace(/^[\s\S]*?= OpFunction /, "");

function apply(before: Uint8Array, names: string[]) {
  if (names[0]?.startsWith("-")) return optimize(before, { flags: names, verifyEach: true });
  const module = decode(before);
  const passes = names.map((name) => PASSES.get(name) ?? expect.unreachable(`no pass is named ${name}`));
  const report = runPasses(module, passes, { verifyEach: true });
  verify(module);
  return { binary: encode(module), report };
}

test.each(cases)("$folder: $file", ({ folder, file }) => {
  const source = readFileSync(join(FOLDER, folder, file), "utf8");
  const directives = (name: string) =>
    [...source.matchAll(new RegExp(`^; ${name}:? ?(.*)$`, "gm"))].map((m) => m[1] ?? "");
  const before = encode(decode(assemble(source)));
  verify(decode(before));
  const { binary: after, report } = apply(before, directives("passes")[0]?.split(" ") ?? [folder]);

  const counts = directives("count");
  if (directives("unchanged").length !== 0) expect(functionsOf(after)).toBe(functionsOf(before));
  else expect(counts).not.toEqual([]);
  for (const line of counts) {
    const [name = ""] = line.split(" ");
    expect(`${name} ${count(decode(before), name)} -> ${count(decode(after), name)}`).toBe(line);
  }
  expect(report.warnings).toEqual(directives("warning").map((words) => expect.stringContaining(words)));

  // The presets must cope with every case too, whichever pass it was written for.
  const presets = ["-O", "-Os"].map((flag) => optimize(before, { flags: [flag], verifyEach: true }).binary);
  for (const result of [after, ...presets]) {
    expectNoNewFault(before, result);
    const { verdict, message } = check(before, result, { runs: 24 });
    expect(verdict, message).toBe(directives("cannot run").length === 0 ? "same" : "inconclusive");
  }
});
