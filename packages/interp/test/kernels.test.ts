import { assemble } from "@spirvana/ir";
import { expect, test } from "vitest";
import { check, type Inputs, run } from "../src/index.js";
import { differenceOf, verdictOf } from "./shaders.js";

/** `kernel void main(global uint *words, global float *floats, uint n)`. */
function kernel(body: string) {
  return assemble(`
    OpCapability Addresses
    OpCapability Kernel
    OpCapability Int8
    OpCapability Int64
    OpCapability Float16Buffer
    %cl = OpExtInstImport "OpenCL.std"
    OpMemoryModel Physical64 OpenCL
    OpEntryPoint Kernel %main "main" %global_id
    OpName %words "words"
    OpName %floats "floats"
    OpName %n "n"
    OpDecorate %global_id BuiltIn GlobalInvocationId
    %void = OpTypeVoid
    %uchar = OpTypeInt 8 0
    %uint = OpTypeInt 32 0
    %ulong = OpTypeInt 64 0
    %half = OpTypeFloat 16
    %float = OpTypeFloat 32
    %ulong3 = OpTypeVector %ulong 3
    %float2 = OpTypeVector %float 2
    %Mixed = OpTypeStruct %uchar %ulong
    %zero = OpConstant %ulong 0
    %one = OpConstant %ulong 1
    %four = OpConstant %ulong 4
    %second = OpConstant %uint 1
    %byte = OpConstant %uchar 0xab
    ${["uchar", "uint", "ulong", "half", "float", "Mixed"].map((type) => `%to_${type} = OpTypePointer CrossWorkgroup %${type}`).join("\n")}
    %own_uint = OpTypePointer Function %uint
    %to_id = OpTypePointer Input %ulong3
    %global_id = OpVariable %to_id Input
    %fn = OpTypeFunction %void %to_uint %to_float %uint
    %main = OpFunction %void None %fn
    %words = OpFunctionParameter %to_uint
    %floats = OpFunctionParameter %to_float
    %n = OpFunctionParameter %uint
    %entry = OpLabel
    %own = OpVariable %own_uint Function
    ${body}
    OpReturn
    OpFunctionEnd`);
}

const runKernel = (body: string, values: NonNullable<Inputs["values"]>, dispatch: Inputs["dispatch"] = {}) =>
  run(kernel(body), { inputs: { version: 1, values, dispatch } });

const scale = (op: string) => `
  %ids = OpLoad %ulong3 %global_id
  %id = OpCompositeExtract %ulong %ids 0
  %at = OpInBoundsPtrAccessChain %to_uint %words %id
  %x = OpLoad %uint %at
  %y = ${op} %uint %x %n
  OpStore %at %y`;

test("a kernel runs over its range, with arguments by name", () => {
  const { outputs } = runKernel(
    scale("OpIMul"),
    { words: [1, 2, 3, 4, 5], n: 10 },
    { localSize: [2, 1, 1], workgroups: [2, 1, 1] },
  );
  expect(outputs).toEqual({ words: [10, 20, 30, 40, 5] });
});

test("kernels are compared", () => {
  expect(verdictOf(kernel(scale("OpIMul")), kernel(scale("OpIMul")))).toBe("same");
  expect(differenceOf(kernel(scale("OpIMul")), kernel(scale("OpIAdd"))).what).toMatch(/^words\[\d+\] \(argument 0\)$/);
});

test("a cast pointer reaches the bytes of a word, also by way of an integer", () => {
  const body = `%address = OpConvertPtrToU %ulong %words
    %next = OpIAdd %ulong %address %four
    %bytes = OpConvertUToPtr %to_uchar %next
    %at = OpPtrAccessChain %to_uchar %bytes %one
    OpStore %at %byte`;
  expect(runKernel(body, { words: [1, 0x11223344] }).outputs).toEqual({ words: [1, 0x1122ab44] });
});

test("a struct has OpenCL's padding", () => {
  const body = `%mixed = OpBitcast %to_Mixed %words
    %at = OpPtrAccessChain %to_ulong %mixed %one %second
    OpStore %at %four`;
  expect(runKernel(body, { words: Array(8).fill(9) }).outputs).toEqual({ words: [9, 9, 9, 9, 9, 9, 4, 0] });
});

test("vectors and halves are loaded and stored by the library", () => {
  const body = `%pair = OpExtInst %float2 %cl vloadn %one %floats 2
    %halves = OpBitcast %to_half %words
    %done = OpExtInst %void %cl vstore_halfn %pair %zero %halves
    %x = OpCompositeExtract %float %pair 0
    %fraction = OpExtInst %float %cl fract %x %floats
    %at = OpPtrAccessChain %to_float %floats %one
    OpStore %at %fraction`;
  expect(runKernel(body, { words: [0], floats: [0, 0, 2.5, -1] }).outputs).toEqual({
    words: [0xbc004100],
    floats: [2, 0.5, 2.5, -1],
  });
});

test("stepping out of a private variable is undefined behaviour", () => {
  const body = (step: string) => `%at = OpPtrAccessChain %own_uint %own ${step}\nOpStore %at %n`;
  expect(runKernel(body("%zero"), {}).status).toBe("finished");
  expect(runKernel(body("%one"), {}).message).toMatch(/outside its variable/);
});

test("an exported function that no entry point calls is checked too, and can be replayed", () => {
  const exporting = (body: string, linkage = 'OpDecorate %copy LinkageAttributes "copy" Export') =>
    assemble(`OpCapability Addresses\nOpCapability Kernel\nOpCapability Linkage
      OpMemoryModel Physical32 OpenCL
      OpEntryPoint Kernel %main "main"
      ${linkage}
      %void = OpTypeVoid\n%uint = OpTypeInt 32 0\n%pointer = OpTypePointer CrossWorkgroup %uint
      %fn = OpTypeFunction %void %pointer %uint
      %copy = OpFunction %void None %fn\n%to = OpFunctionParameter %pointer\n%x = OpFunctionParameter %uint
      %top = OpLabel\n${body}\nOpReturn\nOpFunctionEnd
      %main = OpFunction %void None %fn\n%out = OpFunctionParameter %pointer\n%y = OpFunctionParameter %uint
      %entry = OpLabel\nOpStore %out %y\nOpReturn\nOpFunctionEnd`);
  const whole = exporting("OpStore %to %x");
  expect(check(whole, whole).verdict).toBe("same");
  const { entry, inputs } = differenceOf(whole, exporting(""));
  expect([entry, run(whole, { inputs }).entry]).toEqual(["export copy", "export copy"]);
  expect(differenceOf(whole, exporting("OpStore %to %x", ""))).toMatchObject({ what: "export copy", after: "none" });
});
