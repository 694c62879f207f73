import { decodeFlat, encodeFlat } from "@spirvana/ir";
import { Random } from "@spirvana/numeric/internal";
import { describe, expect, test } from "vitest";
import { type Limits, type ValidateOptions, validate } from "../src/index.js";
import { BOUND, callee, pairOf } from "./cases/case.js";
import { CASES } from "./cases/index.js";
import { DEBUG } from "./cases/instructions.js";
import { block } from "./cases/layouts.js";
import { moduleOf } from "./module.js";

function findingsOf(setting: string, code: string, options: ValidateOptions = {}) {
  const { binary, env } = moduleOf(setting, code);
  return validate(binary, { env, ...options });
}

const rulesOf = (...args: Parameters<typeof findingsOf>) => findingsOf(...args).map(({ rule }) => rule);

describe("a finding", () => {
  test("of layout has the member, its offset and the offset that would do", () => {
    expect(
      findingsOf("vulkan1.0", `OpName %S "Light"; ${block("Uniform", "%f32 %v3f32 @0:Offset 0 @1:Offset 4")}`),
    ).toEqual([
      {
        rule: "member-alignment",
        message: "OpTypeStruct %Light has member 1 at offset 4, but its extended alignment is 16: 16 would do",
        facts: { member: 1, offset: 4, alignment: 16, rules: "extended", fit: 16 },
        wordOffset: expect.any(Number),
        instruction: "%Light = OpTypeStruct %float %v3float",
      },
    ]);
  });

  test("has a VUID in Vulkan alone", () => {
    const vuidsIn = (env: string) => findingsOf(env, "%x = var Output %bool @Location 0").map(({ vuid }) => vuid);
    expect(vuidsIn("vulkan1.1")).toEqual(["VUID-StandaloneSpirv-Input-07290"]);
    expect(vuidsIn("spv1.3")).toEqual([undefined]);
    expect(findingsOf("vulkan1.1", "%x = var Input %f32 @BuiltIn FragCoord")[0]?.vuid).toBe(
      "VUID-FragCoord-FragCoord-04212",
    );
  });

  test.each([
    ["OpLine", '%n = OpString "a.frag"; OpLine %n 1 0'],
    ["DebugLine", `${DEBUG}; %x = OpExtInst %void %d DebugLine %s %u32_1 %u32_1 %u32_0 %u32_0`],
  ])("has the line that %s gives", (_, line) => {
    const sourceOf = (code: string) =>
      findingsOf("spv1.6 Vertex", `${code}; %r = OpDPdx %f32 %f32_1`).map(({ source }) => source);
    expect(sourceOf(line)).toEqual([{ file: "a.frag", line: 1 }]);
    expect(sourceOf(`${line}; OpBranch %l; %l = OpLabel`)).toEqual([undefined]);
  });

  test("spells a switch's literals as its selector's type has them", () => {
    const code = "%s = OpCopyObject %i32 %i32_1; OpSelectionMerge %m None; OpSwitch %s %m -1 %m -1 %m; %m = OpLabel";
    expect(findingsOf("", code)[0]?.instruction).toMatch(/^OpSwitch %\d+ %\d+ -1 /);
  });

  test("has numbers for ids on request", () => {
    const [finding] = findingsOf("", "%r = OpDPdx %u32 %u32_1", { rawIds: true });
    expect(finding?.instruction).toMatch(/^%\d+ = OpDPdx %\d+ %\d+$/);
  });
});

describe("independent faults", () => {
  const ILL_TYPED = "%a = OpFAdd %f32 %f32_1 %u32_1; %b = OpFAdd %f32 %a %a; %c = OpIAdd %u32 %u32_1 %f32_1";

  test("are all reported, in the order of the binary, and what only uses one is not", () => {
    const other =
      "%f = OpFunction %void None %action; %l = OpLabel; OpMemoryBarrier %u32_9 %u32_0; OpReturn; OpFunctionEnd";
    expect(rulesOf("", `+Kernel; %x = var Output %bool; %T = OpTypeInt 32 1; ${ILL_TYPED}; ${other}`)).toEqual([
      "storage-contents",
      "kernel-signedness",
      "invalid",
      "invalid",
      "unknown-scope",
    ]);
  });

  test("do not include a member that only a misplaced one is in the way of", () => {
    const struct = (last: number) => block("Uniform", `%f32 %v4f32 %f32 @0:Offset 0 @1:Offset 4 @2:Offset ${last}`);
    expect(rulesOf("vulkan1.0", struct(8))).toEqual(["member-alignment"]);
    expect(rulesOf("vulkan1.0", struct(10))).toEqual(["member-alignment", "member-alignment"]);
  });

  test("after a broken declaration are those of capabilities and versions", () => {
    expect(rulesOf("", "%T = OpTypeVector %f32 1; %x = var Output %bool; %d = OpDPdxFine %f32 %f32_1")).toEqual([
      "invalid",
      "capability",
    ]);
  });
});

test("each of several entry points must list what the functions that they share use", () => {
  const code = (listed: string) => `OpEntryPoint Vertex %main "other" ${listed}; %x = var Output %f32
    %r = OpFunctionCall %void %f; %f = OpFunction %void None %action; %l = OpLabel; OpStore %x %f32_1; OpReturn; OpFunctionEnd`;
  expect(rulesOf("Vertex", code("%x"))).toEqual([]);
  expect(findingsOf("Vertex", code(""))[0]?.message).toContain('entry point "other", but is not in its interface');
});

test("only a client API forbids a shader to call itself", () => {
  const code =
    "%r = OpFunctionCall %void %f; %f = OpFunction %void None %action; %l = OpLabel; %s = OpFunctionCall %void %f; OpReturn; OpFunctionEnd";
  expect(rulesOf("spv1.3", code)).toEqual([]);
  expect(findingsOf("vulkan1.1", code)[0]?.message).toContain("is recursive");
});

describe("an option lifts its rule", () => {
  const SHARED = "+WorkgroupMemoryExplicitLayoutKHR; +SPV_KHR_workgroup_memory_explicit_layout";
  const TEXTURE = `%I = OpTypeImage %f32 2D 0 0 0 1 Unknown; %x = var UniformConstant %I ${BOUND}; %i = OpLoad %I %x`;
  test.each<[keyof ValidateOptions, string, string]>([
    ["relaxBlockLayout", "vulkan1.0", block("Uniform", "%v3f32 @0:Offset 4")],
    [
      "uniformBufferStandardLayout",
      "vulkan1.1",
      block("Uniform", "%m2v2f32 @0:Offset 0 @0:ColMajor @0:MatrixStride 8"),
    ],
    ["scalarBlockLayout", "vulkan1.1", block("StorageBuffer", "%v3f32 @0:Offset 8")],
    [
      "workgroupScalarBlockLayout",
      "vulkan1.2 GLCompute",
      `${SHARED}; %S = OpTypeStruct %v3f32 @Block @0:Offset 8; %x = var Workgroup %S`,
    ],
    ["skipBlockLayout", "vulkan1.1", block("Uniform", "%f32 @0:Offset 1")],
    ["relaxLogicalPointer", "", "%x = var Function %Private_f32"],
    ["beforeHlslLegalization", "vulkan1.1", "%S = OpTypeStruct %sampler"],
    ["allowLocalSizeId", "vulkan1.2 GLCompute", "mode LocalSizeId %u32_1 %u32_1 %u32_1"],
    [
      "allowOffsetTextureOperand",
      "vulkan1.1",
      `+ImageGatherExtended; ${TEXTURE}; %r = OpImageFetch %v4f32 %i %null_v2i32 Offset %any_v2i32`,
    ],
    ["allowVulkan32BitBitwise", "vulkan1.1", "+Int64; %r = OpBitCount %u32 %u64_1"],
  ])("%s", (option, setting, code) => {
    expect(rulesOf(setting, code)).not.toEqual([]);
    expect(rulesOf(setting, code, { [option]: true })).toEqual([]);
  });
});

test.each<[keyof Limits, number]>([
  ["structMembers", 3],
  ["structDepth", 2],
  ["localVariables", 1],
  ["globalVariables", 1],
  ["switchBranches", 2],
  ["functionArgs", 1],
  ["controlFlowNestingDepth", 1],
  ["accessChainIndexes", 2],
  ["idBound", 22],
])("the limit %s admits %i and no more", (name, most) => {
  const code = `%S = OpTypeStruct %f32 %f32 %f32; %T = OpTypeStruct %S; %x = var Private %T; %y = var Function %f32
    %p = OpAccessChain %Private_f32 %x %u32_0 %u32_0; OpSelectionMerge %m None; OpSwitch %u32_0 %m 1 %c 2 %c
    %c = OpLabel; OpBranch %m; %m = OpLabel; ${callee("%f32")}`;
  expect(rulesOf("", code, { limits: { [name]: most } })).toEqual([]);
  expect(rulesOf("", code, { limits: { [name]: most - 1 } })).toEqual(["own-limit"]);
});

test("an environment takes no later version than its own, and must be known", () => {
  expect(rulesOf("spv1.3", "", { env: "vulkan1.1" })).toEqual([]);
  expect(rulesOf("spv1.4", "", { env: "vulkan1.1" })).toEqual(["environment-version"]);
  expect(() => rulesOf("", "", { env: "metal" })).toThrow(RangeError);
});

test("either byte order gives the same findings", () => {
  const { binary } = moduleOf("Vertex", "%d = OpDPdxFine %f32 %f32_1");
  expect(validate(binary)).toHaveLength(2);
  expect(validate(encodeFlat({ ...decodeFlat(binary), bigEndian: true }))).toEqual(validate(binary));
});

test("what is not a whole module has one finding", () => {
  const { binary } = moduleOf("", "");
  for (const bytes of [new Uint8Array(), binary.slice(0, 30), binary.slice(0, -4)]) {
    expect(validate(bytes).map(({ rule }) => rule)).toEqual(["malformed"]);
  }
});

test("no change of one word in any case makes it throw", () => {
  const random = new Random(1);
  for (const entry of CASES) {
    const { binary, env } = pairOf(entry).valid;
    for (let i = 0; i < 20; i++) {
      const words = new Uint32Array(binary.slice().buffer);
      words[random.between(5, words.length - 1)] = random.below(words[3] as number);
      expect(() => validate(new Uint8Array(words.buffer), { env })).not.toThrow();
    }
  }
});
