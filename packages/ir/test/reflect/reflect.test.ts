import { describe, expect, test } from "vitest";
import { assemble, decode, reflect } from "../../src/index.js";
import { type Parts, shader, shaderText } from "../shader.js";

const reflected = (parts: Parts) => reflect(shader(parts).module);

/** A variable of the type `%content`, at set 1 and binding 2. */
const bound = (storage: string, types: string, decorations = ""): Parts => ({
  decorations: `OpDecorate %data DescriptorSet 1\nOpDecorate %data Binding 2\n${decorations}`,
  globals: `${types}\n%pointer = OpTypePointer ${storage} %content\n%data = OpVariable %pointer ${storage}`,
});

describe("bindings", () => {
  const pair = "%content = OpTypeStruct %int %int";
  const image = (dim: string, sampled: number) => `OpTypeImage %float ${dim} 0 0 0 ${sampled} Unknown`;
  const readOnly = (member: number) => `OpMemberDecorate %content ${member} NonWritable\n`;

  test.each([
    ["uniformBuffer", "read", "Uniform", pair, "OpDecorate %content Block"],
    ["storageBuffer", "readWrite", "Uniform", pair, "OpDecorate %content BufferBlock"],
    ["storageBuffer", "readWrite", "StorageBuffer", pair, readOnly(0)],
    ["storageBuffer", "read", "StorageBuffer", pair, readOnly(0) + readOnly(1)],
    ["sampler", "read", "UniformConstant", "%content = OpTypeSampler", ""],
    ["sampledImage", "read", "UniformConstant", `%content = ${image("2D", 1)}`, ""],
    ["storageImage", "write", "UniformConstant", `%content = ${image("2D", 2)}`, "OpDecorate %data NonReadable"],
    ["uniformTexelBuffer", "read", "UniformConstant", `%content = ${image("Buffer", 1)}`, ""],
    ["storageTexelBuffer", "readWrite", "UniformConstant", `%content = ${image("Buffer", 2)}`, ""],
    ["inputAttachment", "read", "UniformConstant", `%content = ${image("SubpassData", 2)}`, ""],
    ["combinedImageSampler", "read", "UniformConstant", `%i = ${image("2D", 1)}\n%content = OpTypeSampledImage %i`, ""],
    ["accelerationStructure", "read", "UniformConstant", "%content = OpTypeAccelerationStructureKHR", ""],
  ])("%s, %s", (kind, access, storage, types, decorations) => {
    const { bindings } = reflected(bound(storage, types, decorations));
    expect(bindings).toMatchObject([{ name: "data", set: 1, binding: 2, kind, access, usedBy: [] }]);
  });

  test("count an array's descriptors, from the outermost level in", () => {
    const types = `%cube = OpTypeImage %int Cube 1 1 0 1 Unknown
      %count = OpSpecConstant %uint 6
      %row = OpTypeArray %cube %count
      %content = OpTypeRuntimeArray %row`;
    expect(reflected(bound("UniformConstant", types, "OpDecorate %count SpecId 4")).bindings[0]?.type).toEqual({
      kind: "image",
      dim: "Cube",
      format: "Unknown",
      scalar: "i32",
      isDepth: true,
      isArrayed: true,
      isMultisampled: false,
      dimensions: [
        { value: null, specId: null, isRuntime: true, stride: null },
        { value: 6, specId: 4, isRuntime: false, stride: null },
      ],
    });
  });

  test("are used by the entry points that reach them through calls", () => {
    const { bindings } = reflected({
      ...bound("StorageBuffer", pair),
      entry: 'OpEntryPoint Vertex %idle "idle"\nOpEntryPoint Vertex %main "main"',
      body: "%call = OpFunctionCall %void %reader\nOpReturn",
      functions: `%idle = OpFunction %void None %action\n%a = OpLabel\nOpReturn\nOpFunctionEnd
        %reader = OpFunction %void None %action\n%b = OpLabel\n%x = OpLoad %content %data\nOpReturn\nOpFunctionEnd`,
    });
    expect(bindings[0]?.usedBy).toEqual([1]);
  });
});

describe("layouts", () => {
  test("give each member's offset and size", () => {
    const types = `%mat = OpTypeMatrix %vec4 2
      %inner = OpTypeStruct %vec2
      %three = OpConstant %uint 3
      %floats = OpTypeArray %float %three
      %rest = OpTypeRuntimeArray %int
      %content = OpTypeStruct %mat %mat %inner %floats %rest`;
    const decorations = `OpDecorate %floats ArrayStride 16
      OpDecorate %rest ArrayStride 4
      OpMemberDecorate %inner 0 Offset 8
      OpMemberDecorate %content 0 MatrixStride 16
      OpMemberDecorate %content 1 MatrixStride 16
      OpMemberDecorate %content 1 RowMajor
      ${[0, 32, 96, 112, 160].map((offset, at) => `OpMemberDecorate %content ${at} Offset ${offset}`).join("\n")}`;
    const { structs } = reflected({
      ...bound("StorageBuffer", types, decorations),
      names: 'OpMemberName %content 1 "m"',
    });
    expect(structs).toMatchObject([
      {
        name: "content",
        size: 160,
        members: [
          { name: null, offset: 0, size: 32, isRowMajor: false, type: { kind: "matrix", columns: 2, rows: 4 } },
          { name: "m", offset: 32, size: 64, isRowMajor: true, matrixStride: 16 },
          { offset: 96, size: 16, type: { kind: "struct", struct: 1 } },
          { offset: 112, size: 48, type: { scalar: "f32", dimensions: [{ value: 3, stride: 16 }] } },
          { offset: 160, size: 0 },
        ],
      },
      { name: "inner", size: 16 },
    ]);
  });

  test("of push constants that point at their own type survive JSON", () => {
    const reflection = reflect(
      decode(
        assemble(
          shaderText({
            decorations: "OpMemberDecorate %node 0 Offset 0",
            globals: `OpTypeForwardPointer %next PhysicalStorageBuffer
              %node = OpTypeStruct %next
              %next = OpTypePointer PhysicalStorageBuffer %node
              %pointer = OpTypePointer PushConstant %node
              %head = OpVariable %pointer PushConstant`,
          }),
        ),
      ),
    );
    expect(reflection.pushConstants).toMatchObject([{ type: { kind: "struct", struct: 0 } }]);
    expect(reflection.structs).toMatchObject([{ size: 8, members: [{ type: { kind: "pointer", struct: 0 } }] }]);
    expect(JSON.parse(JSON.stringify(reflection))).toEqual(reflection);
  });

  test("list a struct once, however many paths lead to it", () => {
    const levels = Array.from({ length: 60 }, (_, at) => `%s${at + 1} = OpTypeStruct %s${at} %s${at}`);
    const types = `%s0 = OpTypeStruct %int\n${levels.join("\n")}\n%content = OpTypeStruct %s60`;
    expect(reflected(bound("Uniform", types)).structs).toHaveLength(62);
  });
});

describe("entry points", () => {
  test("list inputs and outputs, and a block's built-ins", () => {
    const { entryPoints, structs } = reflected({
      entry: 'OpEntryPoint Vertex %main "go" %uv %out',
      decorations: "OpDecorate %uv Location 3\nOpDecorate %uv Component 2\nOpMemberDecorate %vertex 0 BuiltIn Position",
      globals: `%vertex = OpTypeStruct %vec4
        %to_uv = OpTypePointer Input %vec2
        %to_out = OpTypePointer Output %vertex
        %uv = OpVariable %to_uv Input
        %out = OpVariable %to_out Output`,
    });
    expect(entryPoints).toMatchObject([
      {
        name: "go",
        stage: "Vertex",
        workgroupSize: null,
        inputs: [{ name: "uv", location: 3, component: 2, builtIn: null, type: { kind: "vector", lanes: 2 } }],
        outputs: [{ name: "out", location: null, type: { struct: 0 } }],
      },
    ]);
    expect(structs).toMatchObject([{ size: null, members: [{ builtIn: "Position", offset: null }] }]);
  });

  test.each([
    ["OpExecutionMode %main LocalSize 8 4 2", "", ["8", "4", "2"]],
    ["OpExecutionModeId %main LocalSizeId %two %x %two", "", ["2", "64#5", "2"]],
    ["OpExecutionMode %main LocalSize 8 4 2", "OpDecorate %size BuiltIn WorkgroupSize", ["64#5", "2", "2"]],
  ])("take the workgroup size from %s %s", (mode, decoration, expected) => {
    const [entry] = reflected({
      entry: `OpEntryPoint GLCompute %main "main"\n${mode}`,
      decorations: `OpDecorate %x SpecId 5\n${decoration}`,
      globals: `%uvec3 = OpTypeVector %uint 3
        %x = OpSpecConstant %uint 64
        %two = OpConstant %uint 2
        %size = OpSpecConstantComposite %uvec3 %x %two %two`,
    }).entryPoints;
    expect(entry?.workgroupSize?.map(({ value, specId }) => (specId ? `${value}#${specId}` : `${value}`))).toEqual(
      expected,
    );
  });
});

test("specialization constants come by id, with exact defaults", () => {
  const { specConstants } = reflected({
    decorations: "OpDecorate %big SpecId 9\nOpDecorate %on SpecId 0\nOpDecorate %half SpecId 3",
    globals: `%long = OpTypeInt 64 1
      %big = OpSpecConstant %long -9007199254740993
      %on = OpSpecConstantTrue %bool
      %half = OpSpecConstant %float 0.5
      %fixed = OpSpecConstant %int 1`,
  });
  expect(specConstants).toEqual([
    { name: "on", specId: 0, scalar: "bool", defaultValue: "true" },
    { name: "half", specId: 3, scalar: "f32", defaultValue: "0.5" },
    { name: "big", specId: 9, scalar: "i64", defaultValue: "-9007199254740993" },
  ]);
});
