import { type Case, withDefaults } from "../case.js";
import { FLOAT_IO, IMAGE_TYPES, INT_INPUT, resource } from "./parts.js";

const local = (length: string, index: string) => `%Array = OpTypeArray %v2float ${length}
  %a = OpVariable %_ptr_Function_Array Function | ${INT_INPUT} | ${index}`;
const element = (...indices: string[]) => `%p = OpAccessChain %_ptr_Function_float %a ${indices.join(" ")}`;
const BUFFER = `%Tail = OpTypeRuntimeArray %float | OpDecorate %Tail ArrayStride 4 | %Data = OpTypeStruct %float %Tail
  OpDecorate %Data Block | OpMemberDecorate %Data 0 Offset 0 | OpMemberDecorate %Data 1 Offset 4 | ${INT_INPUT}`;
const ONE_BUFFER = `${BUFFER} | ${resource("data", "Data", 0, "StorageBuffer")}`;
const DERIVATIVE = `${FLOAT_IO} | %d = OpDPdx %float %x | OpStore %out %d`;
const QUADS = `OpCapability ComputeDerivativeGroupLinearKHR | OpExtension "SPV_KHR_compute_shader_derivatives"
  OpExecutionMode %main DerivativeGroupLinearKHR | OpExecutionMode %main LocalSize 4 1 1`;
const BARRIER = "OpControlBarrier %uint_2 %uint_2 %uint_0";
const SHARED = `OpEntryPoint Vertex %vertex "vertex" | %a = OpFunctionCall %void %slope
  %vertex = OpFunction %void None %action | %begin = OpLabel | %b = OpFunctionCall %void %slope | OpReturn | OpFunctionEnd
  %slope = OpFunction %void None %action | %start = OpLabel | %d = OpDPdx %float %float_1 | OpReturn | OpFunctionEnd`;

export const robustness: Case[] = [
  ...withDefaults({ flags: "--graphics-robust-access" }, [
    {
      name: "clamps indices into an array and a vector",
      code: local("%uint_5", element("%i", "%i")),
      has: ["SClamp %i %int_0 %int_4", "SClamp %i %int_0 %int_1"],
      lacks: ["%a %i"],
    },
    { name: "leaves constants in range", code: local("%uint_5", element("%int_4", "%int_1")), unchanged: true },
    {
      name: "replaces those out of range",
      illegal: true,
      code: local("%uint_5", `%minus = OpConstant %int -1 | ${element("%int_5", "%minus")}`),
      has: ["%a %int_4 %int_0"],
    },
    {
      name: "keeps the bound within a narrow index's range",
      code: local("%uint_40000", `OpCapability Int16 | %s = OpSConvert %short %i | ${element("%s", "%int_0")}`),
      has: ["SClamp %s %short_0 %short_32767"],
    },
    {
      name: "follows a specialized length, also for a wide index",
      code: `%n = OpSpecConstant %int 3
        ${local("%n", `OpCapability Int64 | %wide = OpSConvert %ulong %i | ${element("%wide", "%int_0")}`)}`,
      has: ["UMax %n %int_1", "OpUConvert %ulong"],
    },
    {
      name: "asks for the length of an array that an earlier chain led to",
      code: `${ONE_BUFFER} | %tail = OpAccessChain %_ptr_StorageBuffer_Tail %data %int_1
        %copy = OpCopyObject %_ptr_StorageBuffer_Tail %tail | %p = OpAccessChain %_ptr_StorageBuffer_float %copy %int_7`,
      has: ["OpArrayLength %uint %data 1", "SClamp %int_7"],
    },
    {
      name: "asks the right one of several buffers, and keeps NonUniform",
      minor: 5,
      code: `OpCapability ShaderNonUniform | ${BUFFER} | %Two = OpTypeArray %Data %uint_2
        ${resource("data", "Two", 0, "StorageBuffer")} | OpDecorate %p NonUniform
        %p = OpAccessChain %_ptr_StorageBuffer_float %data %i %int_1 %i`,
      has: ["SClamp %i %int_0 %int_1 | OpAccessChain %_ptr_StorageBuffer_Data %data * | OpArrayLength"],
      lacks: ["%data %i"],
    },
    {
      name: "clamps a dynamic lane",
      code: `${INT_INPUT} | %v = OpConstantNull %v3float | %r = OpVectorExtractDynamic %float %v %i`,
      has: ["SClamp %i %int_0 %int_2"],
    },
    {
      name: "refuses an unsized array of descriptors",
      minor: 5,
      code: `OpCapability RuntimeDescriptorArray | ${IMAGE_TYPES} | %Many = OpTypeRuntimeArray %image | ${INT_INPUT}
        ${resource("all", "Many", 0)} | %p = OpAccessChain %_ptr_UniformConstant_image %all %i`,
      error: /"p".*length the shader cannot ask for/,
    },
    {
      name: "refuses a pointer that steps",
      code: `OpCapability VariablePointers | ${ONE_BUFFER} | OpDecorate %_ptr_StorageBuffer_float ArrayStride 4
        %p = OpAccessChain %_ptr_StorageBuffer_float %data %int_0 | %q = OpPtrAccessChain %_ptr_StorageBuffer_float %p %i`,
      error: /"q".*unknown extent/,
    },
    {
      name: "refuses addresses",
      minor: 5,
      code: "OpCapability PhysicalStorageBufferAddresses | OpMemoryModel PhysicalStorageBuffer64 GLSL450",
      error: /Logical addressing/,
    },
  ]),
  ...withDefaults({ flags: "--replace-invalid-opcode" }, [
    { name: "leaves a fragment shader's derivative", code: DERIVATIVE, unchanged: true },
    {
      name: "replaces a vertex shader's",
      model: "Vertex",
      illegal: true,
      code: DERIVATIVE,
      has: ["OpConstant %float -6.2598534e+18"],
      lacks: ["OpDPdx"],
      warning: /OpDPdx is not allowed in a Vertex shader/,
    },
    {
      name: "replaces a sparse sample, but no explicit one",
      model: "GLCompute",
      illegal: true,
      code: `OpCapability SparseResidency | ${IMAGE_TYPES} | ${resource("tex", "combined", 0)} | %t = OpLoad %combined %tex
        %Sparse = OpTypeStruct %int %v4float | %a = OpImageSparseSampleImplicitLod %Sparse %t %uv
        %code = OpCompositeExtract %int %a 0 | %b = OpImageSampleExplicitLod %v4float %t %uv Lod %float_1`,
      has: ["OpConstantComposite %Sparse %int_n559038737", "OpImageSampleExplicitLod"],
      warning: /OpImageSparseSampleImplicitLod/,
    },
    {
      name: "leaves a compute shader's derivative where it has quads",
      model: "GLCompute",
      code: `${QUADS} | %d = OpDPdx %float %float_1`,
      unchanged: true,
    },
    { name: "removes a barrier before 1.3", minor: 2, illegal: true, code: BARRIER, warning: /OpControlBarrier/ },
    { name: "leaves it from 1.3", code: BARRIER, unchanged: true },
    { name: "leaves it in a compute shader", minor: 0, model: "GLCompute", code: BARRIER, unchanged: true },
    { name: "refuses a function that two stages share", code: SHARED, error: /another entry point needs it/ },
  ]),
];
