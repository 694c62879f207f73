import { assemble, disassemble, withGrammar } from "@spirvana/ir";
import { expect, test } from "vitest";
import { FUTURE, futureShader } from "../../ir/test/supplied-grammar.js";
import { optimize } from "../src/index.js";

type Parts = Parameters<typeof futureShader>[0];

function optimized(parts: Parts, flags = ["-O"]) {
  const input = withGrammar(FUTURE, () => assemble(futureShader(parts)));
  const { binary, report } = optimize(input, { grammar: FUTURE, flags, verifyEach: true });
  return { report, text: withGrammar(FUTURE, () => disassemble(binary)) };
}

const count = (text: string, word: string) => text.split(word).length - 1;
const twice = (operation: string) => `%a = ${operation} | %b = ${operation} | %result = OpISub %int %a %b`;
const HEAD = 'OpCapability FutureXYZ | OpExtension "SPV_XYZ_future"';
const HALVES = "%half = OpConstant %float 0.1 | %three = OpConstant %float 3";
const FLOAT_SUM = "%sum = OpFMul %float %half %three | %result = OpBitcast %int %sum";
const HELPER = "%helper = OpFunction %int None %giver | %start = OpLabel | OpReturnValue %one | OpFunctionEnd";
const CALL = {
  globals: "%giver = OpTypeFunction %int",
  body: "%result = OpFunctionCall %int %helper",
  functions: HELPER,
};
const input = (builtIn: string): Parts => ({
  modes: `OpDecorate %clock BuiltIn ${builtIn}`,
  globals: "%in = OpTypePointer Private %int | %clock = OpVariable %in Private",
});

// Each thing that must stay stands beside the same with known words, which must go.
test.each<[string, string, number, Parts, Parts?]>([
  ["an opcode", "OpTwiddleXYZ", 2, { body: twice("OpTwiddleXYZ %int %n By %one") }],
  ["a high opcode", "OpFarXYZ", 2, { body: twice("OpFarXYZ %int %n") }],
  ["a later operand", "OpNot", 2, { body: twice("OpNot %int %n %one") }, { body: twice("OpNot %int %n") }],
  [
    "a memory operand",
    "OpLoad",
    3,
    { body: `OpStore %shared %n FreshXYZ | ${twice("OpLoad %int %shared FreshXYZ")}` },
    { body: twice("OpLoad %int %shared") },
  ],
  [
    "a decoration",
    "OpFMul",
    1,
    { modes: "OpDecorate %sum OddXYZ", globals: HALVES, body: FLOAT_SUM },
    { globals: HALVES, body: FLOAT_SUM },
  ],
  [
    "an execution mode",
    "OpFMul",
    1,
    { modes: "OpExecutionMode %main RoundOddXYZ", globals: HALVES, body: FLOAT_SUM },
    { globals: HALVES, body: FLOAT_SUM },
  ],
  ["a decorated function", "OpFunctionCall", 1, { ...CALL, modes: "OpDecorate %helper OddXYZ" }, CALL],
  ["an unused built-in", "BuiltIn", 1, input("ClockXYZ"), input("SubgroupSize")],
  [
    "a storage class",
    "OpLoad",
    2,
    { globals: "%p = OpTypePointer ScratchXYZ %int | %v = OpVariable %p ScratchXYZ", body: twice("OpLoad %int %v") },
    { globals: "%p = OpTypePointer Private %int | %v = OpVariable %p Private", body: twice("OpLoad %int %v") },
  ],
  [
    "a type",
    "OpIAdd %",
    1,
    {
      globals: "%widget = OpTypeWidgetXYZ 7 | %none = OpUndef %widget",
      body: "%sum = OpIAdd %widget %none %none | %result = OpBitcast %int %sum",
    },
  ],
  [
    "an encoding",
    "OpFConvert",
    2,
    {
      globals: `${HALVES} | %tiny = OpTypeFloat 4 Float4XYZ`,
      body: "%t = OpFConvert %tiny %half | %f = OpFConvert %float %t | %result = OpBitcast %int %f",
    },
  ],
  [
    "a set",
    "Oddity 77",
    2,
    { head: `${HEAD} | %set = OpExtInstImport "XYZ.OddThings.1"`, body: twice("OpExtInst %int %set Oddity 77 %n") },
  ],
  [
    "an instruction of a known set",
    "Cbrt",
    2,
    { head: `${HEAD} | %set = OpExtInstImport "GLSL.std.450"`, body: twice("OpExtInst %int %set Cbrt %n") },
  ],
])("%s from the grammar is opaque, and the code around it is optimized", (_, word, times, parts, known) => {
  const { text, report } = optimized(parts);
  expect(report.warnings).toEqual([]);
  expect(text).not.toContain("OpBitReverse");
  expect(count(text, word)).toBe(times);
  if (known) expect(count(optimized(known).text, word)).toBe(0);
});

test("a new way to end a block, to annotate, or to run is copied", () => {
  const leave = "%other = OpFunction %void None %action | %start = OpLabel | OpLeaveXYZ | OpFunctionEnd";
  const stage = withGrammar(FUTURE, () => assemble(futureShader({}).replace("GLCompute", "WidgetXYZ")));
  const reports = [
    optimized({ functions: leave }).report,
    optimized({ modes: "OpRemarkXYZ %n" }).report,
    optimize(stage, { grammar: FUTURE }).report,
  ];
  for (const report of reports)
    expect(report).toMatchObject({ copied: true, warnings: [expect.stringContaining("bears on the whole")] });
});

test("a flag that must understand every instruction refuses an opaque one", () => {
  const parts = { body: "%result = OpLoad %int %shared FreshXYZ" };
  expect(() => optimized(parts, ["--upgrade-memory-model"])).toThrow("known only from the supplied grammar");
  expect(optimized(parts, ["--strip-debug"]).text).toContain("FreshXYZ");
  expect(optimized({}, ["--upgrade-memory-model"]).text).toContain("Logical Vulkan");
});

test("one call's grammar does not reach the next", () => {
  const binary = withGrammar(FUTURE, () =>
    assemble(futureShader({}).replace('"main"', '"main" %shared'), { version: 0x10700 }),
  );
  expect([FUTURE, undefined, FUTURE].map((grammar) => optimize(binary, { grammar }).report.copied)).toEqual([
    undefined,
    true,
    undefined,
  ]);
});
