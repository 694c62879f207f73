// Faults of an optimizer that moves, merges or drops what depends on other invocations.
import { describe, expect, test } from "vitest";
import { differenceOf, LOCAL_INDEX, runOn, shader, variable, verdictOf } from "./shaders.js";

/** `%r` is worked out before the branch or inside it, and used only inside. */
const branching = (place: "before" | "inside", operation: string, use: string) => `
  ${place === "before" ? operation : ""}
  OpSelectionMerge %join None
  OpBranchConditional %taken %arm %join
  %arm = OpLabel
  ${place === "inside" ? operation : ""}
  ${use}
  OpBranch %join
  %join = OpLabel`;

const TEXTURE = {
  decorations: "%texture DescriptorSet 0; %texture Binding 1",
  globals: `%Image = OpTypeImage %float 2D 0 0 0 1 Unknown
    %Sampled = OpTypeSampledImage %Image
    %origin = OpConstantNull %ivec2
    ${variable("texture", "UniformConstant", "%Sampled")}`,
};

describe("in a fragment shader", () => {
  const fragment = (place: "before" | "inside", operation: string, tested: string) =>
    shader(
      `%uv = OpLoad %vec2 %in
      %x = OpCompositeExtract %float %uv 0
      %shared = get f 0
      %t = OpLoad %Sampled %texture
      %taken = OpFOrdLessThan %bool ${tested} %f0_5
      ${branching(place, operation, "%red = OpCompositeExtract %float %r 0\nOpStore %out %red")}`,
      {
        stage: "Fragment",
        decorations: `${TEXTURE.decorations}; %in Location 0; %out Location 0`,
        globals: TEXTURE.globals + variable("in", "Input", "%vec2") + variable("out", "Output", "%float"),
      },
    );

  describe.each(["%r = OpDPdx %vec2 %uv", "%r = OpImageSampleImplicitLod %vec4 %t %uv"])("%s", (operation) => {
    const [before, inside] = [fragment("before", operation, "%x"), fragment("inside", operation, "%x")];

    test("may not sink into a branch that divides the quad", () => {
      expect(differenceOf(before, inside, { runs: 400 }).after).toBe("poison");
    });

    test("may rise out of one", () => expect(verdictOf(inside, before)).toBe("same"));

    test("may sink into a branch that the whole quad takes", () => {
      expect(verdictOf(fragment("before", operation, "%shared"), fragment("inside", operation, "%shared"))).toBe(
        "same",
      );
    });
  });

  test("a sample with a given level may sink anywhere", () => {
    const operation = "%r = OpImageSampleExplicitLod %vec4 %t %uv Lod %f0";
    expect(verdictOf(fragment("before", operation, "%x"), fragment("inside", operation, "%x"))).toBe("same");
  });
});

describe("in a subgroup", () => {
  const subgroup = (place: "before" | "inside", operation: string, decorations = "") =>
    shader(
      `%me = OpLoad %uint %index\n%taken = OpULessThan %bool %me %u2\n${branching(place, operation, "put u %me %r")}`,
      {
        ...LOCAL_INDEX,
        decorations: `${LOCAL_INDEX.decorations}; ${decorations}`,
        modes: "LocalSize 4 1 1",
        capabilities: "GroupNonUniformArithmetic",
      },
    );

  test("an operation may not gain or lose invocations", () => {
    const sum = "%r = OpGroupNonUniformIAdd %uint %u3 Reduce %u1";
    expect(differenceOf(subgroup("inside", sum), subgroup("before", sum))).toMatchObject({ before: "2", after: "4" });
  });

  test("a value that is Uniform in its branch may leave it only without the decoration", () => {
    const half = "%r = OpShiftRightLogical %uint %me %u1";
    const original = subgroup("inside", half, "%r Uniform");
    expect(differenceOf(original, subgroup("before", half, "%r Uniform")).after).toBe("poison");
    expect(verdictOf(original, subgroup("before", half))).toBe("same");
  });
});

describe("a divergent selection in a loop", () => {
  /** Odd invocations go on to the next trip from the arm, or by way of the merge block. */
  const looping = (afterArm: string, mode: string) =>
    shader(
      `%me = OpLoad %uint %index
      OpBranch %header
      %header = OpLabel
      %trip = OpPhi %uint %u0 %entry %next %latch
      %count = OpGroupNonUniformIAdd %uint %u3 Reduce %u1
      put u %me %count
      OpLoopMerge %done %latch None
      OpBranch %body
      %body = OpLabel
      %bit = OpBitwiseAnd %uint %me %u1
      %odd = OpIEqual %bool %bit %u1
      OpSelectionMerge %join None
      OpBranchConditional %odd %arm %join
      %arm = OpLabel
      OpBranch ${afterArm}
      %join = OpLabel
      OpBranch %latch
      %latch = OpLabel
      %next = OpIAdd %uint %trip %u1
      %more = OpULessThan %bool %next %u2
      OpBranchConditional %more %header %done
      %done = OpLabel`,
      { ...LOCAL_INDEX, modes: `LocalSize 4 1 1; ${mode}`, capabilities: "GroupNonUniformArithmetic" },
    );

  test.each([
    ["%join", "%latch", "SubgroupUniformControlFlowKHR", "different"],
    ["%latch", "%join", "SubgroupUniformControlFlowKHR", "same"],
    ["%join", "%latch", "MaximallyReconvergesKHR", "same"],
  ])("whose arm went to %s and now goes to %s, under %s, is %s", (before, after, mode, verdict) => {
    expect(verdictOf(looping(before, mode), looping(after, mode))).toBe(verdict);
  });
});

describe("a fetch", () => {
  /** Stores two fetches, or the first one twice. */
  const fetching = (operands: string, between: string, isMerged: boolean) =>
    shader(
      `%t = OpLoad %Sampled %texture
      %image = OpImage %Image %t
      %a = OpImageFetch %vec4 %image %origin ${operands}
      ${between}
      %b = ${isMerged ? "OpCopyObject %vec4 %a" : `OpImageFetch %vec4 %image %origin ${operands}`}
      %sum = OpDot %float %a %b
      put f 0 %sum`,
      { ...TEXTURE, capabilities: "VulkanMemoryModel" },
    );
  const imageBarrier = "OpControlBarrier %u2 %u5 %u18434";

  test.each([
    ["VolatileTexel", "", "different"],
    ["", "", "same"],
    ["NonPrivateTexel", imageBarrier, "different"],
    ["NonPrivateTexel", "", "same"],
    ["", imageBarrier, "same"],
  ])("with %j and then %j, merged with the next, is %s", (operands, between, verdict) => {
    expect(verdictOf(fetching(operands, between, false), fetching(operands, between, true))).toBe(verdict);
  });
});

describe("workgroup blocks", () => {
  const reading = (other: string, body = "") =>
    shader(`${body}\n%at = OpAccessChain %to_shared %cell %u0\n%x = OpLoad %uint %at\nput u 0 %x`, {
      capabilities: "WorkgroupMemoryExplicitLayoutKHR",
      decorations: "%Cell Block; member %Cell 0 Offset 0; %cell Aliased; %other Aliased",
      globals: `%Cell = OpTypeStruct %uint
        %to_shared = OpTypePointer Workgroup %uint
        ${variable("cell", "Workgroup", "%Cell")}
        ${other}`,
    });

  test("are zeroed by the initializer of one that no code names", () => {
    const declared = "%zeros = OpConstantNull %Cell\n%other = OpVariable %to_cell Workgroup";
    expect(runOn(reading(`${declared} %zeros`), { u: [7] }).data.u[0]).toBe(0);
    expect(runOn(reading(declared), { u: [7] }).data.u[0]).toBe("poison");
  });

  test("share their memory with an array of blocks", () => {
    const array = `%Cells = OpTypeArray %Cell %u1\n${variable("other", "Workgroup", "%Cells")}`;
    const store = "%to = OpAccessChain %to_shared %other %u0 %u0\nOpStore %to %u9";
    expect(runOn(reading(array, store)).data.u[0]).toBe(9);
  });
});
