import { describe, expect, test } from "vitest";
import { differenceOf, runOn, shader, variable, verdictOf } from "./shaders.js";

const PASS_THROUGH = {
  decorations: "%in Location 0; %out Location 0",
  globals: variable("in", "Input", "%float") + variable("out", "Output", "%float"),
};

describe("fragments", () => {
  const fragment = (body: string) =>
    shader(`%x = OpLoad %float %in\n${body}`, {
      ...PASS_THROUGH,
      stage: "Fragment",
      capabilities: "DerivativeControl; DemoteToHelperInvocation",
    });
  const quad = { values: { in: 1, "in #1": 3, "in #2": 11, "in #3": 17 } };
  const unlessBelow = (leave: string) => `%low = OpFOrdLessThan %bool %x %f2
    OpSelectionMerge %on None
    OpBranchConditional %low %off %on
    %off = OpLabel
    ${leave}
    %on = OpLabel
    %d = OpDPdxFine %float %x
    OpStore %out %d
    put f 0 %x`;

  test.each([
    ["OpDPdxFine", [2, 2, 6, 6]],
    ["OpDPdyFine", [10, 14, 10, 14]],
    ["OpDPdxCoarse", [2, 2, 2, 2]],
    ["OpFwidthFine", [12, 16, 16, 20]],
  ])("%s reads the quad", (op, expected) => {
    expect(Object.values(runOn(fragment(`%d = ${op} %float %x\nOpStore %out %d`), {}, quad).outputs)).toEqual(expected);
  });

  test("a demoted invocation helps its neighbours, and a killed one does not", () => {
    const demoted = runOn(fragment(unlessBelow("OpDemoteToHelperInvocation\nOpBranch %on")), {}, quad);
    expect(demoted.outputs).toMatchObject({ "out #1": 2, "out #2": 6 });
    expect(demoted.outputs).not.toHaveProperty("out");
    expect(demoted.events).toEqual([{ invocation: 0, event: "discard" }]);
    expect(runOn(fragment(unlessBelow("OpKill")), {}, quad).outputs).toMatchObject({
      "out #1": "poison",
      "out #2": "poison",
    });
  });

  test("a demoted invocation stores nothing", () => {
    expect(runOn(fragment("put f 0 %f1\nOpDemoteToHelperInvocation\nput f 1 %f1")).data.f.slice(0, 2)).toEqual([1, 0]);
  });
});

describe("images", () => {
  const sampling = (operands: string, binding = 1) =>
    shader(
      `%x = get f 0
      %uv = OpCompositeConstruct %vec2 %x %f0_5
      %t = OpLoad %Sampled %texture${binding}
      %c = OpImageSampleExplicitLod %vec4 %t %uv ${operands}
      %r = OpCompositeExtract %float %c 0
      put f 1 %r`,
      {
        capabilities: "ImageGatherExtended",
        decorations: "%texture1 DescriptorSet 0; %texture1 Binding 1; %texture2 DescriptorSet 0; %texture2 Binding 2",
        globals: `%Image = OpTypeImage %float 2D 0 0 0 1 Unknown
          %Sampled = OpTypeSampledImage %Image
          %shift = OpConstantComposite %ivec2 %i1 %i0
          %none = OpConstantNull %ivec2
          ${variable("texture1", "UniformConstant", "%Sampled")}
          %texture2 = OpVariable %to_texture1 UniformConstant`,
      },
    );
  const plain = sampling("Lod %f0");

  test("sampling is smooth in its coordinate", () => {
    const at = (x: number) => runOn(plain, { f: [x] }, { seed: 3 }).data.f[1] as number;
    expect(at(0.3001)).not.toBe(at(0.3));
    expect(at(0.3001)).toBeCloseTo(at(0.3), 2);
  });

  test("sampling depends on the image and on every operand, but not on how an offset is spelled", () => {
    expect(verdictOf(plain, sampling("Lod %f0", 2))).toBe("different");
    expect(verdictOf(plain, sampling("Lod %f1"))).toBe("different");
    expect(verdictOf(plain, sampling("Lod|ConstOffset %f0 %shift"))).toBe("different");
    expect(verdictOf(plain, sampling("Lod|ConstOffset %f0 %none"))).toBe("same");
    expect(verdictOf(sampling("Lod|Offset %f0 %shift"), sampling("Lod|ConstOffset %f0 %shift"))).toBe("same");
  });

  test("a storage image is read as its format keeps it, and has bounds", () => {
    const binary = shader(
      `%x = get u 0
      %signed = OpBitcast %int %x
      %to = OpCompositeConstruct %ivec2 %signed %i1
      %t = OpLoad %Image %image
      %c = OpImageRead %vec4 %t %origin
      OpImageWrite %t %to %c`,
      {
        capabilities: "StorageImageExtendedFormats",
        decorations: "%image DescriptorSet 0; %image Binding 1",
        globals: `%Image = OpTypeImage %float 2D 0 0 0 2 Rg8\n%origin = OpConstantNull %ivec2\n${variable("image", "UniformConstant", "%Image")}`,
      },
    );
    const values = { image: { size: [4, 4], "0,0": [0.201, 7, 0.5, 0.5] } };
    expect(runOn(binary, { u: [3] }, { values }).outputs).toEqual({ image: { "3,1": [0.2, 1, 0, 1] } });
    expect(runOn(binary, { u: [4] }, { values }).outputs).toEqual({});
  });
});

describe("geometry", () => {
  const geometry = (body: string) =>
    shader(body, {
      stage: "Geometry",
      capabilities: "Geometry",
      modes: "InputPoints; Invocations 1; OutputPoints; OutputVertices 2",
      decorations: "%out Location 0",
      globals: variable("out", "Output", "%float"),
    });

  test("each vertex is an event, after which the outputs are undefined", () => {
    expect(runOn(geometry("OpStore %out %f2\nOpEmitVertex\nOpEmitVertex\nOpEndPrimitive")).events).toEqual([
      { invocation: 0, event: "EmitVertex", values: { out: 2 } },
      { invocation: 0, event: "EmitVertex", values: { out: "poison" } },
      { invocation: 0, event: "EndPrimitive" },
    ]);
  });

  test("a store before the next vertex is not redundant", () => {
    const twice = geometry("OpStore %out %f2\nOpEmitVertex\nOpStore %out %f2\nOpEmitVertex");
    expect(differenceOf(twice, geometry("OpStore %out %f2\nOpEmitVertex\nOpEmitVertex"))).toMatchObject({
      before: "2",
      after: "poison",
    });
  });
});

test("tessellation control invocations read each other's outputs after a barrier", () => {
  const binary = shader(
    `%me = OpLoad %uint %id
    %mine = OpAccessChain %to_element %out %me
    %value = OpIAdd %uint %me %u10
    OpStore %mine %value
    OpControlBarrier %u2 %u4 %u0
    %you = OpBitwiseXor %uint %me %u1
    %yours = OpAccessChain %to_element %out %you
    %seen = OpLoad %uint %yours
    put u %me %seen`,
    {
      stage: "TessellationControl",
      capabilities: "Tessellation",
      modes: "OutputVertices 2",
      decorations: "%id BuiltIn InvocationId; %out Location 0",
      globals: `%pair = OpTypeArray %uint %u2\n%to_element = OpTypePointer Output %uint\n${variable("id", "Input", "%uint")}${variable("out", "Output", "%pair")}`,
    },
  );
  expect(runOn(binary).outputs).toMatchObject({ out: [10, 11], data: { u: { 0: 11, 1: 10 } } });
});

describe("ray tracing", () => {
  const raygen = (payload: string, far: string, result = "%seen") =>
    shader(
      `%scene = OpLoad %Scene %top
      %x = get f 0
      %ray = OpCompositeConstruct %vec3 %x %x %f1
      OpStore %payload ${payload}
      OpTraceRayKHR %scene %u0 %u255 %u0 %u0 %u0 %ray %f0 %ray ${far} %payload
      %seen = OpLoad %float %payload
      put f 1 ${result}`,
      {
        stage: "RayGenerationKHR",
        capabilities: "RayTracingKHR",
        decorations: "%top DescriptorSet 0; %top Binding 1",
        globals: `%Scene = OpTypeAccelerationStructureKHR\n${variable("top", "UniformConstant", "%Scene")}${variable("payload", "RayPayloadKHR", "%float")}`,
      },
    );

  test("a trace is an event with its operands and its payload", () => {
    const [event] = runOn(raygen("%f1", "%f100"), { f: [2] }).events;
    expect(event).toMatchObject({
      event: 'TraceRayKHR "binding 0.1"',
      values: { "operand 6": [2, 2, 1], "operand 9": 100, payload: 1 },
    });
  });

  test("another operand, another payload and a payload forwarded over the trace all differ", () => {
    const original = raygen("%f1", "%f100");
    expect(verdictOf(original, original)).toBe("same");
    expect(differenceOf(original, raygen("%f1", "%f101")).what).toContain("operand 9");
    expect(differenceOf(original, raygen("%f2", "%f100")).what).toContain("payload");
    expect(differenceOf(original, raygen("%f1", "%f100", "%f1")).what).toContain("data.f[1]");
  });
});
