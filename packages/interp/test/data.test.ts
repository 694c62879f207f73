// Buffers as typed arrays, and pictures.
import { describe, expect, test } from "vitest";
import { draw, InputError, type InputValue, run, type Sampling } from "../src/index.js";
import { LOCAL_INDEX, shader, variable } from "./shaders.js";

describe("a buffer of vectors with padding", () => {
  const doubling = shader(
    `%me = OpLoad %uint %index
    %at = OpAccessChain %to_vec3 %points %u0 %me
    %point = OpLoad %vec3 %at
    %twice = OpFAdd %vec3 %point %point
    OpStore %at %twice`,
    {
      modes: "LocalSize 2 1 1",
      decorations: `${LOCAL_INDEX.decorations}; %Points Block; member %Points 0 Offset 0; %vec3s ArrayStride 16
        %points DescriptorSet 0; %points Binding 1`,
      globals: `${LOCAL_INDEX.globals}
        %vec3s = OpTypeRuntimeArray %vec3
        %Points = OpTypeStruct %vec3s
        %to_vec3 = OpTypePointer StorageBuffer %vec3
        ${variable("points", "StorageBuffer", "%Points")}`,
    },
  );
  const doubled = (points: InputValue) =>
    run(doubling, { inputs: { version: 1, values: { points } }, read: ["points"] }).buffers?.points;

  test.each([
    ["a typed array as the GPU has it", Float32Array.of(1, 2, 3, 0, 4, 5, 6, 0)],
    ["its bytes", new Uint8Array(Float32Array.of(1, 2, 3, 0, 4, 5, 6, 0).buffer)],
    ["rows without the padding", { type: "f32", data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] }],
    ["rows of doubles", { type: "f64", data: Float64Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] }],
  ])("takes %s", (_, points) => {
    expect(doubled(points)).toMatchObject({ type: "f32", shape: [2, 3], data: Float32Array.of(2, 4, 6, 8, 10, 12) });
  });

  test("gives its bytes with the padding, and leaves the given array alone", () => {
    const given = Float32Array.of(1, 2, 3, 0, 4, 5, 6, 0);
    expect([...new Float32Array(doubled(given)?.bytes.buffer as ArrayBuffer)]).toEqual([2, 4, 6, 0, 8, 10, 12, 0]);
    expect(given[0]).toBe(1);
  });
});

describe("a drawing", () => {
  const sampling = shader(
    `%at = OpLoad %vec2 %uv
    %sampled = OpLoad %Sampled %texture
    %texel = OpImageSampleImplicitLod %vec4 %sampled %at
    OpStore %colour %texel`,
    {
      stage: "Fragment",
      decorations: "%uv Location 0; %colour Location 0; %texture DescriptorSet 0; %texture Binding 1",
      globals: `%Image = OpTypeImage %float 2D 0 0 0 1 Unknown
        %Sampled = OpTypeSampledImage %Image
        ${variable("texture", "UniformConstant", "%Sampled")}
        ${variable("uv", "Input", "%vec2")}
        ${variable("colour", "Output", "%vec4")}`,
    },
  );
  const blackThenRed = { width: 2, height: 1, data: Uint8Array.of(0, 0, 0, 255, 200, 0, 0, 255) };
  const redsOf = (width: number, how: Sampling, texture = blackThenRed) => {
    const inputs = { version: 1, values: { texture }, sampling: { texture: how } } as const;
    return [...draw(sampling, { width, height: 2, inputs }).rgba].filter((_, i) => i % 4 === 0).slice(0, width);
  };

  test.each([
    [{ filter: "nearest" }, [0, 0, 200, 200]],
    [{ wrap: "clamp" }, [0, 50, 150, 200]],
    [{ wrap: "repeat" }, [50, 50, 150, 150]],
    // A quarter of each row lies on the border too.
    [{ wrap: "border" }, [0, 38, 113, 113]],
  ] as const)("magnifies a picture with %j", (how, reds) => {
    expect(redsOf(4, how)).toEqual(reds);
  });

  test("takes a coarser level where the picture shrinks, unless told not to", () => {
    const data = Uint8Array.from({ length: 4 * 8 }, (_, i) => (i % 16 === 8 ? 200 : 0));
    const stripes = { width: 8, height: 1, data };
    expect(redsOf(2, { filter: "nearest" }, stripes)).toEqual([50, 50]);
    expect(redsOf(2, { filter: "nearest", mipmap: "none" }, stripes)).toEqual([200, 200]);
  });

  test("refuses a picture whose size does not fit its data, and a shader of another stage", () => {
    expect(() => redsOf(2, {}, { ...blackThenRed, width: 3 })).toThrow(/four numbers for each pixel/);
    expect(() => draw(shader("put u 0 %u1"), { width: 2, height: 2 })).toThrow(InputError);
  });
});
