import { assemble, disassemble, LIMITS } from "@spirvana/ir";
import { expect, test } from "vitest";
import { futureShader } from "../../ir/test/supplied-grammar.js";
import { optimize } from "../src/index.js";

const withVector = (lanes: number) =>
  assemble(`OpCapability Shader
    OpCapability Linkage
    OpCapability LongVectorEXT
    OpExtension "SPV_EXT_long_vector"
    OpMemoryModel Logical GLSL450
    %float = OpTypeFloat 32
    %vector = OpTypeVector %float ${lanes}`);

test("a module with a vector of one lane is copied, with a warning", () => {
  const { binary, report } = optimize(withVector(1));
  expect(binary).toEqual(withVector(1));
  expect(report.warnings).toEqual([expect.stringContaining("one lane")]);
});

test("one with a long vector is optimized", () => {
  const { binary, report } = optimize(withVector(5));
  expect(binary.length).toBeLessThan(withVector(5).length);
  expect(report.warnings).toEqual([]);
});

test("a vector too long to write is refused, even without validation", () => {
  expect(() => optimize(withVector(2 ** 31), { skipValidation: true })).toThrow("cannot have 2147483648 parts");
  expect(optimize(withVector(65_535), { skipValidation: true }).report.warnings).toEqual([]);
});

const NEWER = 'OpCapability !9000 | OpExtension "SPV_XYZ_future"';
const UNKNOWN = "OpUnknown(9001, 4) %int %result %n";
const shader = (parts: Parameters<typeof futureShader>[0]) => assemble(futureShader({ head: "", ...parts }));

function withWord(binary: Uint8Array, offset: number, word: number) {
  const changed = binary.slice();
  new DataView(changed.buffer).setUint32(4 * offset, word, true);
  return changed;
}

test.each([
  ["a capability", shader({ head: "OpCapability !4229" })],
  ["a capability that is one bit from a known one of another extension", shader({ head: "OpCapability !5447" })],
  ["a capability that is one bit from Int64, with its extension", shader({ head: NEWER.replace("9000", "4107") })],
  ["an extension, and uses its opcode", shader({ head: 'OpExtension "SPV_XYZ_future"', body: UNKNOWN })],
  ["the next of a family", shader({ head: 'OpExtension "SPV_QCOM_image_processing3"', body: UNKNOWN })],
  ["an extension, and adds an operand", shader({ head: NEWER, body: "OpUnknown(200, 5) %int %result %n %n" })],
  ["a capability, and a later version", withWord(shader({ head: NEWER }), 1, 0x10700)],
])("a module that declares %s is copied", (_, input) => {
  const { binary, report } = optimize(input);
  expect(binary).toEqual(input);
  expect(report.copied).toBe(true);
  expect(report.warnings).toEqual([expect.stringMatching(/^copied unchanged: .*--grammar/)]);
  expect(() => optimize(input, { flags: ["--strip-debug"] })).toThrow("--grammar");
});

const newer = shader({ head: NEWER, body: UNKNOWN });
const inNewer = (body: string) => shader({ head: NEWER, body: `${UNKNOWN} | ${body}` });

test.each([
  ["two modules", Buffer.concat([shader({}), shader({})]), "a second module begins here"],
  ["two newer modules", Buffer.concat([newer, newer]), "a second module begins here"],
  ["version 255.0", withWord(newer, 1, 0xff0000), "is not a version"],
  ["version 1.131", withWord(newer, 1, 0x18300), "is not a version"],
  ["a name that swallows what follows", shader({ modes: 'OpUnknown(5, 6) %n "n" 0x30047 %n 0' }), "does not end"],
  ["version 1.7 alone", withWord(shader({}), 1, 0x10700), "unknown version 1.7"],
  ["an undeclared opcode", shader({ body: UNKNOWN }), "it is damaged"],
  ["an undeclared decoration", shader({ modes: "OpDecorate %n !9005" }), "unknown Decoration 9005"],
  [
    "an undeclared control",
    shader({ body: "%result = OpNot %int %n | OpSelectionMerge %m !64 | OpSwitch %n %m | %m = OpLabel" }),
    "unknown SelectionControl 64",
  ],
  ["an undeclared set", shader({ head: '%set = OpExtInstImport "GLSL.std.451"' }), "unknown instruction set"],
  ["a known extension as cover", shader({ head: 'OpExtension "SPV_KHR_non_semantic_info"', body: UNKNOWN }), "damaged"],
  ["a flipped capability", shader({ head: "OpCapability !4107" }), "one bit away from Int64"],
  ["a flipped extension", shader({ head: 'OpExtension "SPV_KHR_multiviev"' }), "one bit away from SPV_KHR_multiview"],
  ["a newer module that is cut short", newer.subarray(0, -4), "cut short in the middle of a function"],
  ["a newer module with an undefined id", inNewer("OpStore %shared %nothing"), "undefined id"],
  ["a newer module with an id defined twice", inNewer("%n = OpNot %int %one"), "defined twice"],
  ["a newer module with an id past its bound", withWord(newer, 3, 5), "outside the bound"],
  ["a newer module out of order", inNewer('OpName %n "n"'), "out of order"],
  ["a newer module with an open block", inNewer("OpNop | %next = OpLabel"), "no terminator"],
  ["a newer module with a wrong type", shader({ head: NEWER, body: "%result = OpFAdd %int %n %n" }), "OpFAdd"],
])("%s is an error", (_, input, reason) => {
  expect(() => optimize(input)).toThrow(reason);
});

test("an extension that brings no unknown word stops nothing", () => {
  expect(optimize(shader({ head: 'OpExtension "SPV_XYZ_future"' })).report.copied).toBeUndefined();
});

test.each(["NonSemantic.Shader.DebugInfo.100", "NonSemantic.DebugPrintf", "NonSemantic.Future"])(
  "an unknown instruction of %s is an opaque effect",
  (name) => {
    const input = shader({
      head: `OpExtension "SPV_KHR_non_semantic_info" | %set = OpExtInstImport "${name}"`,
      globals: "%global = OpExtInst %void %set 250 %one",
      body: "%result = OpNot %int %n | %seen = OpSNegate %int %n | %note = OpExtInst %void %set 70000 %global %seen",
    });
    const text = disassemble(optimize(input).binary);
    expect(text).toMatch(/ 250 .*OpSNegate.* 70000 /s);
    expect(text).not.toContain("OpBitReverse");
    expect(disassemble(optimize(input, { flags: ["--strip-nonsemantic"] }).binary)).not.toContain("OpExtInst");
  },
);

test("maxIdBound raises the limit for the input", () => {
  const text = futureShader({ head: "" }).replaceAll("%n", "%4000000000");
  const input = assemble(text, { preserveNumericIds: true });
  expect(() => optimize(input)).toThrow(`over the limit of ${LIMITS.idBound}`);
  expect(() => optimize(input, { maxIdBound: 4_000_000_000 })).toThrow("over the limit of 4000000000");
  expect(optimize(input, { maxIdBound: 4_000_000_001, flags: [] }).binary).toEqual(input);
  expect(optimize(input, { maxIdBound: 4_000_000_001 }).binary).toEqual(optimize(shader({})).binary);
});
