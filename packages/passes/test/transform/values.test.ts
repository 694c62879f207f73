// What the code that a flag writes computes, by the interpreter.
import { check, run } from "@spirvana/interp";
import { describe, expect, test } from "vitest";
import { optimize } from "../../src/index.js";
import { binaryOf } from "./case.js";
import { extension } from "./cases/amd.js";
import { IMAGE_TYPES, resource } from "./cases/parts.js";

/** Each of `count` invocations has its index `%i` and its element `%x`, and stores `%r` there where `body` ends. */
function shader(type: string, count: number, body: string) {
  const code = `OpExecutionMode %main LocalSize ${count} 1 1
    %All = OpTypeRuntimeArray %${type} | OpDecorate %All ArrayStride 16
    %Data = OpTypeStruct %All | OpDecorate %Data Block | OpMemberDecorate %Data 0 Offset 0 | OpMemberName %Data 0 "all"
    ${resource("data", "Data", 0, "StorageBuffer")}
    %index = OpVariable %_ptr_Input_uint Input | OpDecorate %index BuiltIn LocalInvocationIndex
    %i = OpLoad %uint %index | %own = OpAccessChain %_ptr_StorageBuffer_${type} %data %int_0 %i | %x = OpLoad %${type} %own
    ${body}`;
  return binaryOf({ code, model: "GLCompute" });
}

const STORE = "OpStore %own %r";

function results(binary: Uint8Array, flags: string[], all: unknown[], subgroupSize = 32) {
  const inputs = { version: 1, values: { data: { all } }, dispatch: { subgroupSize } };
  const { status, message, outputs } = run(optimize(binary, { flags }).binary, { inputs });
  expect(status, message).toBe("finished");
  return outputs.data.all;
}

describe.each([[[]], [["-O"]]])("--amd-ext-to-khr %s", (more) => {
  const translated = (set: string, type: string, body: string, all: unknown[], subgroupSize?: number) =>
    results(shader(type, all.length, `${extension(set)} | ${body}`), ["--amd-ext-to-khr", ...more], all, subgroupSize);

  const orders = [
    [-1, 2, 3],
    [-1, 3, 2],
    [2, -1, 3],
    [2, 3, -1],
    [3, -1, 2],
    [3, 2, -1],
  ];
  test.each([
    ["F", "float", [-1, 2, 3]],
    ["S", "int", [-1, 2, 3]],
    ["U", "int", [2, 3, -1]],
  ])("sorts three with %s", (kind, type, sorted) => {
    const pick = (name: string) => `%${name} = OpExtInst %${type} %_shader_trinary_minmax ${kind}${name}3AMD %a %b %c`;
    const lanes = ["a", "b", "c"].map((name, lane) => `%${name} = OpCompositeExtract %${type} %x ${lane}`);
    const body = [
      ...lanes,
      ...["Min", "Mid", "Max"].map(pick),
      `%r = OpCompositeConstruct %v3${type} %Min %Mid %Max`,
      STORE,
    ];
    expect(translated("shader_trinary_minmax", `v3${type}`, body.join(" | "), orders)).toEqual(
      orders.map(() => sorted),
    );
  });

  test("finds the face of a cube and the place on it", () => {
    const body = `%st = OpExtInst %v2float %_gcn_shader CubeFaceCoordAMD %x
      %face = OpExtInst %float %_gcn_shader CubeFaceIndexAMD %x | %r = OpCompositeConstruct %v3float %st %face | ${STORE}`;
    const table = [
      [
        [4, 1, 2],
        [0.25, 0.375, 0],
      ],
      [
        [-4, 1, 2],
        [0.75, 0.375, 1],
      ],
      [
        [1, 4, 2],
        [0.625, 0.75, 2],
      ],
      [
        [1, -4, 2],
        [0.625, 0.25, 3],
      ],
      [
        [1, 2, 4],
        [0.625, 0.25, 4],
      ],
      [
        [1, 2, -4],
        [0.375, 0.25, 5],
      ],
      [
        [1, 1, 1],
        [1, 0, 4],
      ],
      [
        [1, 1, 0],
        [1, 0.5, 2],
      ],
    ];
    const directions = table.map(([direction]) => direction);
    expect(translated("gcn_shader", "v3float", body, directions)).toEqual(table.map(([, expected]) => expected));
  });

  const upTo = (count: number) => Array.from({ length: count }, (_, index) => 100 + index);
  const ballot = (operands: string) => `%r = OpExtInst %uint %_shader_ballot ${operands} | ${STORE}`;

  test("swizzles in quads, and reads zero from an inactive invocation", () => {
    const body = `%offsets = OpConstantComposite %v4uint %uint_1 %uint_1 %uint_3 %uint_0
      %c = OpINotEqual %bool %i %uint_7 | OpSelectionMerge %join None | OpBranchConditional %c %yes %join
      %yes = OpLabel | ${ballot("SwizzleInvocationsAMD %x %offsets")} | OpBranch %join | %join = OpLabel`;
    expect(translated("shader_ballot", "uint", body, upTo(8))).toEqual([101, 101, 103, 100, 105, 105, 0, 107]);
  });

  test("swizzles by masks within each 32, and reads zero beyond the subgroup", () => {
    const body = `%masks = OpConstantComposite %v3uint %uint_30 %uint_2 %uint_16 | ${ballot("SwizzleInvocationsMaskedAMD %x %masks")}`;
    const expected = upTo(64).map((_, i) => 100 + ((((i & 30) | 2) ^ 16) | (i & 32)));
    expect(translated("shader_ballot", "uint", body, upTo(64), 64)).toEqual(expected);
    expect(translated("shader_ballot", "uint", body, upTo(8), 8)).toEqual(new Array(8).fill(0));
  });

  test("writes to one invocation of each subgroup", () => {
    const body = ballot("WriteInvocationAMD %x %uint_9 %uint_2");
    expect(translated("shader_ballot", "uint", body, upTo(8), 4)).toEqual([100, 101, 9, 103, 104, 105, 9, 107]);
  });

  test("counts the bits of a mask below each invocation", () => {
    const body = `OpCapability Int64 | %mask = OpConstant %ulong 0x300000005 | ${ballot("MbcntAMD %mask")}`;
    const expected = upTo(64).map((_, i) => [0, 2, 32, 33].filter((bit) => bit < i).length);
    expect(translated("shader_ballot", "uint", body, upTo(64), 64)).toEqual(expected);
  });
});

describe.each([[[]], [["-O"]]])("--graphics-robust-access %s", (more) => {
  const flags = ["--graphics-robust-access", ...more];
  const indices = [-(2 ** 31), -1, 0, 1, 2, 3, 2 ** 31 - 1];

  test.each(["%uint_3", "%n"])("reads the nearest of %s elements", (length) => {
    const body = `%n = OpSpecConstant %uint 3 | %Table = OpTypeArray %int ${length}
      %table = OpVariable %_ptr_Private_Table Private
      ${[0, 1, 2].map((at) => `%_p${at} = OpAccessChain %_ptr_Private_int %table %int_${at} | OpStore %_p${at} %int_1${at}`).join(" | ")}
      %p = OpAccessChain %_ptr_Private_int %table %x | %r = OpLoad %int %p | ${STORE}`;
    expect(results(shader("int", 7, body), flags, indices)).toEqual([10, 10, 10, 11, 12, 12, 12]);
  });

  test.each([
    [-5, [9, 0, 0]],
    [1, [1, 9, 0]],
    [3, [3, 0, 9]],
  ])("stores at %i within a buffer", (index, expected) => {
    const binary = shader("int", 1, "%p = OpAccessChain %_ptr_StorageBuffer_int %data %int_0 %x | OpStore %p %int_9");
    expect(results(binary, flags, [index, 0, 0])).toEqual(expected);
  });
});

test("--convert-to-sampled-image samples what a combined image sampler at that binding does", () => {
  const sampling = (declarations: string) =>
    binaryOf({
      code: `${IMAGE_TYPES} | ${declarations} | %out = OpVariable %_ptr_Output_v4float Output | OpDecorate %out Location 0
        %texel = OpImageSampleImplicitLod %v4float %both %uv | OpStore %out %texel`,
    });
  const apart = sampling(`${resource("tex", "image", 1)} | ${resource("state", "sampler", 1)}
    %t = OpLoad %image %tex | %s = OpLoad %sampler %state | %both = OpSampledImage %combined %t %s`);
  const combined = sampling(`${resource("tex", "combined", 1)} | %both = OpLoad %combined %tex`);
  const { binary } = optimize(apart, { flags: ["--convert-to-sampled-image=0:1"] });
  expect(check(combined, binary, { runs: 4 }).verdict).toBe("same");
  expect(check(combined, apart, { runs: 4 }).verdict).toBe("different");
});
