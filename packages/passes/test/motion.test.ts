import { describe, expect, test } from "vitest";
import { blocksOf, count, loop, optimizedText } from "./fragment.js";

const diamond = (onTrue: string, onFalse: string) => `OpSelectionMerge %join None
  OpBranchConditional %c %then %else
  %then = OpLabel
  ${onTrue}
  OpBranch %join
  %else = OpLabel
  ${onFalse}
  OpBranch %join
  %join = OpLabel`;

describe("a derivative", () => {
  test("that both arms take is taken once, before the branch", () => {
    const arms = diamond(
      "%a = OpDPdx %float %x\nOpStore %out %a",
      "%b = OpDPdx %float %x\n%m = OpFNegate %float %b\nOpStore %out %m",
    );
    expect(count(optimizedText({ body: arms }), "OpDPdx")).toBe(1);
  });

  test.each([
    ["OpDPdy", 2],
    ["OpFNegate", 1],
  ])("after a loop is not merged with one inside it, as arithmetic is: of two %s, %i stay", (op, left) => {
    const body = `OpBranch %head
      %head = OpLabel
      %h = OpPhi %float %x %entry %more %latch
      %i = OpPhi %int %i0 %entry %next %latch
      OpLoopMerge %done %latch None
      OpBranch %test
      %test = OpLabel
      OpSelectionMerge %tested None
      OpBranchConditional %c %mark %tested
      %mark = OpLabel
      OpStore %out %h
      OpBranch %tested
      %tested = OpLabel
      %again = OpSLessThan %bool %i %n
      OpBranchConditional %again %latch %done
      %latch = OpLabel
      %inside = ${op} %float %h
      %more = OpFMul %float %inside %inside
      %next = OpIAdd %int %i %i1
      OpBranch %head
      %done = OpLabel
      %after = ${op} %float %h
      OpStore %out %after`;
    expect(count(optimizedText({ body }, { float: "exact" }), op)).toBe(left);
  });
});

describe("Uniform", () => {
  const decorations = "OpDecorate %a Uniform";
  const joined = (first: string, second: string) =>
    `${diamond(first, second)}\n%r = OpPhi %float %a %then %b %else\nOpStore %out %r`;

  test("goes when a value is speculated, and stays while it is in its arm", () => {
    const body = joined("%a = OpFMul %float %x %f3", "%b = OpFAdd %float %x %f7");
    expect(count(optimizedText({ decorations, body }), "Uniform")).toBe(0);
    expect(count(optimizedText({ decorations, body }, { disabledPasses: ["if-conversion"] }), "Uniform")).toBe(1);
  });

  test("goes when a value leaves a loop", () => {
    const work = "%a = OpFDiv %float %f1 %x\n%k = OpConvertSToF %float %i\n%s = OpFMul %float %a %k\nOpStore %out %s";
    const text = optimizedText({ decorations, body: `OpStore %out %x\n${loop("%n", work)}` });
    expect(blocksOf(text)[0]).toContain("OpFDiv");
    expect(count(text, "Uniform")).toBe(0);
  });

  test("goes when the same work is hoisted from both arms", () => {
    const use = (name: string, op: string) =>
      `%${name} = OpFDiv %float %f1 %x\n%${name}2 = ${op} %float %${name}\nOpStore %out %${name}2`;
    const text = optimizedText({
      decorations: `${decorations}\nOpDecorate %b Uniform`,
      body: diamond(use("a", "OpDPdx"), use("b", "OpDPdy")),
    });
    expect([count(text, "OpFDiv"), count(text, "Uniform")]).toEqual([1, 0]);
  });

  test("on a lane is not claimed of the vector that is loaded for it", () => {
    const text = optimizedText({
      decorations: `${decorations}\nOpDecorate %b Uniform\nOpDecorate %Push Block\nOpMemberDecorate %Push 0 Offset 0`,
      globals: `%Push = OpTypeStruct %vec4
        %to_push = OpTypePointer PushConstant %Push
        %to_lane = OpTypePointer PushConstant %float
        %push = OpVariable %to_push PushConstant`,
      variables: "%push",
      body: `%at_a = OpAccessChain %to_lane %push %i0 %i0
        %at_b = OpAccessChain %to_lane %push %i0 %i3
        %a = OpLoad %float %at_a
        %b = OpLoad %float %at_b
        %r = OpFMul %float %a %b
        OpStore %out %r`,
    });
    const vector = /(%\w+) = OpLoad %v4float/.exec(text)?.[1];
    expect(vector).toBeDefined();
    expect(text).not.toContain(`OpDecorate ${vector} Uniform`);
  });
});

test.each([
  ["a subgroup operation", "OpGroupNonUniformIAdd %int %i3 Reduce %i", true],
  ["only arithmetic", "OpIMul %int %i %i", false],
])("those who continue a loop with %s still meet at the merge before: %s", (_, work, meets) => {
  const body = `%w = ${work}
    %at = OpAccessChain %to_word %buffer %i0 %i0
    OpStore %at %w
    %far = OpSGreaterThan %bool %i %i2
    OpSelectionMerge %join None
    OpBranchConditional %c %then %join
    %then = OpLabel
    OpStore %out %x
    OpBranch %join
    %join = OpLabel
    %skip = OpPhi %bool %true %then %far %body
    OpBranchConditional %skip %latch %rest
    %rest = OpLabel
    OpStore %out %f1`;
  // `nest-exits` would make an `if` of the continue before `thread-jumps` sees it.
  const options = { disabledPasses: ["nest-exits"] };
  const text = optimizedText({ globals: "%true = OpConstantTrue %bool", body: loop("%n", body) }, options);
  expect(text.includes("OpPhi %bool")).toBe(meets);
});

describe.each([
  ["a fetch", "OpImageFetch %vec4 %img %at"],
  ["a sample", "OpImageSampleImplicitLod %vec4 %tex %uv"],
  ["a gather", "OpImageGather %vec4 %tex %uv %i0"],
])("%s that is made three times, once in vain,", (_, read) => {
  const reads = (mask: string) => {
    const text = optimizedText({
      capabilities: "OpCapability VulkanMemoryModel",
      model: "Vulkan",
      body: `%tex = OpLoad %sampled %texture
        %img = OpImage %image %tex
        %at = OpCompositeConstruct %ivec2 %n %n
        %uv = OpCompositeConstruct %vec2 %x %x
        ${["a", "b", "unused"].map((name) => `%${name} = ${read} ${mask}`).join("\n")}
        %r = OpDot %float %a %b
        OpStore %out %r`,
    });
    return count(text, read.split(" ")[0] as string);
  };

  test("is made once", () => expect(reads("")).toBe(1));
  test.each(["VolatileTexel", "NonPrivateTexel"])("is kept each time with %s", (mask) => expect(reads(mask)).toBe(3));
});
