import { assemble, bodyOf, decode, encode, Op, verify } from "@spirvana/ir";
import { expect, test } from "vitest";
import { OPTIMIZING_FLAGS } from "../src/flags/optimizing.js";
import { TRANSFORMING_FLAGS } from "../src/flags/transforming.js";
import * as exported from "../src/index.js";
import {
  deadCode,
  deadFunctions,
  functionPass,
  inline,
  modulePass,
  OptionError,
  optimize,
  promoteVariables,
  runPasses,
  simplify,
  sizePreset,
  speedPreset,
  untilStable,
} from "../src/index.js";
import { PRESET_NAMES } from "../src/optimizing/check-options.js";
import { passesByName } from "../src/runner/pass.js";
import * as transformations from "../src/transform/index.js";

const bytes = assemble(
  `OpCapability Shader
  OpMemoryModel Logical GLSL450
  OpEntryPoint Fragment %main "main" %in %out
  OpExecutionMode %main OriginUpperLeft
  OpDecorate %in Location 0
  OpDecorate %out Location 0
  %void = OpTypeVoid
  %float = OpTypeFloat 32
  %bool = OpTypeBool
  %action = OpTypeFunction %void
  %unary = OpTypeFunction %float %float
  %to_in = OpTypePointer Input %float
  %to_out = OpTypePointer Output %float
  %in = OpVariable %to_in Input
  %out = OpVariable %to_out Output
  %one = OpConstant %float 1
  %main = OpFunction %void None %action
  %entry = OpLabel
  %x = OpLoad %float %in
  %y = OpFunctionCall %float %limit %x
  OpStore %out %y
  OpReturn
  OpFunctionEnd
  %limit = OpFunction %float None %unary
  %value = OpFunctionParameter %float
  %start = OpLabel
  %over = OpFOrdGreaterThan %bool %value %one
  OpSelectionMerge %rest None
  OpBranchConditional %over %early %rest
  %early = OpLabel
  OpReturnValue %one
  %rest = OpLabel
  %same = OpFMul %float %value %one
  OpReturnValue %same
  OpFunctionEnd`,
  { version: 0x10300 },
);

/** A pass that says that it changed something, this many times. */
const changing = (times: number) => functionPass("changing", () => times-- > 0);

test("built-in passes and one's own make a pipeline, which leaves no switch of one case", () => {
  const module = decode(bytes);
  const { passes } = runPasses(module, [
    inline,
    deadFunctions,
    changing(0),
    untilStable(promoteVariables, simplify, deadCode),
  ]);
  verify(module);
  const ops = module.functions.flatMap(bodyOf).map(({ op }) => op);
  expect(ops.filter((op) => op === Op.FunctionCall || op === Op.FMul || op === Op.Switch)).toEqual([]);
  expect(passes.map(({ name }) => name)).toContain("changing");
});

test.each([
  ["-O", speedPreset],
  ["-Os", sizePreset],
])("the preset of %s gives the same bytes as its flag", (flag, preset) => {
  const module = decode(bytes);
  runPasses(module, [preset]);
  expect(encode(module)).toEqual(optimize(bytes, { flags: [flag] }).binary);
});

test("every pass of a preset or of a flag without a value is exported", () => {
  const values = new Set<unknown>([...Object.values(exported), ...Object.values(transformations)]);
  const plain = [...OPTIMIZING_FLAGS, ...TRANSFORMING_FLAGS].filter(
    ({ flag, value }) => !value && flag !== "--legalize-hlsl",
  );
  const used = passesByName(plain.flatMap(({ passes }) => passes?.("") ?? []));
  const names = new Set([...values].map((value) => (value as { name?: string }).name));
  const leaves = [...used.values()].filter(({ steps }) => steps === undefined).map(({ name }) => name);
  expect(leaves.filter((name) => !names.has(name))).toEqual(["portable-shapes"]);
});

test("untilStable goes on until a round changes nothing, with module passes too", () => {
  const runs = (pass: exported.Pass) =>
    runPasses(decode(bytes), [deadFunctions, pass]).passes.find(({ name }) => name === "changing")?.runs;
  // One more round for each of the two functions.
  expect(runs(untilStable(changing(3)))).toBe(5);
  expect(
    runs(
      untilStable(
        changing(3),
        modulePass("idle", () => false),
      ),
    ),
  ).toBe(6);
});

test("untilStable stops passes that never settle, and names them", () => {
  const { warnings } = runPasses(decode(bytes), [untilStable(changing(Infinity), deadCode)]);
  expect(warnings).toEqual(["not stable after 100 rounds: changing"]);
});

test("a misspelt option is refused by both ways in", () => {
  const ways = [
    (options: object) => optimize(bytes, options),
    (options: object) => runPasses(decode(bytes), [simplify], options),
  ];
  for (const run of ways) {
    expect(() => run({ float: "Exact" })).toThrow(
      new OptionError('float is one of exact, finite, fast, and not "Exact"'),
    );
    expect(() => run({ disabledPasses: ["simplfy"] })).toThrow(/no pass is named simplfy/);
    expect(() => run({ disabledRules: ["no-such"] })).toThrow(/no rule is named no-such/);
    expect(run({ float: "exact", disabledPasses: ["unroll"] })).toBeDefined();
  }
});

test("the names that may always be disabled are those of the presets", () => {
  const names = [...passesByName([...speedPreset, ...sizePreset]).keys(), "hide-restricted-constants"];
  expect(PRESET_NAMES).toEqual(names.sort());
});
