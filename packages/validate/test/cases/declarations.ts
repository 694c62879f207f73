import { BOUND, BUFFER, type Case, HEAP, PHYSICAL, UNTYPED, VULKAN_MODEL } from "./case.js";

const IMAGE = "%I = OpTypeImage %f32 2D 0 0 0 1 Unknown";
const CONTROLS = "+FloatControls2; +SPV_KHR_float_controls2";
const SUM = "%s = OpFAdd %f32 %f32_1 %f32_1";
const HALF = `+StorageBuffer16BitAccess; %B = OpTypeStruct %f16 @Block @0:Offset 0; %b = var StorageBuffer %B ${BOUND}
  %p = OpAccessChain %StorageBuffer_f16 %b %u32_0; %h = OpFConvert %f16 %f32_1`;

export const REQUIREMENTS: Case[] = [
  ["capability", "", "{+DerivativeControl/}; %d = OpDPdxFine %f32 %f32_1"],
  ["capability", "", "{+Geometry/}; %x = var Input %i32 @BuiltIn PrimitiveId"],
  ["capability", "", "{+Int64/}; %x = OpCopyObject %u64 %u64_1"],
  ["capability", "", "{+StorageInputOutput16/}; %T = OpTypeFloat 16"],
  ["capability", "Kernel", "{+Vector16/}; %T = OpTypeVector %u32 8"],
  ["version-or-extension", "spv1.0", "+DrawParameters; {+SPV_KHR_shader_draw_parameters/}"],
  ["version-or-extension", "{spv1.4/spv1.3}", "%s = OpIAdd %i32 %i32_1 %i32_1 @NoSignedWrap"],
  ["version-or-extension", "", '{+SPV_KHR_non_semantic_info/}; %n = OpExtInstImport "NonSemantic.Other"'],
  ["version-too-new", "{spv1.3/spv1.4}", "%S = OpTypeStruct %f32 @BufferBlock"],
  ["extension-version", "{spv1.4/spv1.3}", "+SPV_EXT_mesh_shader"],
  ["environment-capability", "{spv1.3/vulkan1.1}", "+Linkage"],
  ["environment-capability", "vulkan1.1", "+Groups; {+SPV_AMD_shader_ballot/}"],
  ["environment-capability", "{opencl2.0/opencl1.2} Kernel", "+Pipes"],
  ["environment-capability", "{opencl1.2/opencl1.2embedded} Kernel", "+Int64"],
  ["environment-storage", "vulkan1.1", "%P = OpTypePointer {Private/CrossWorkgroup} %f32"],
  ["environment-mode", "{spv1.0/vulkan1.0}", "mode PixelCenterInteger"],
  ["environment-mode", "{vulkan1.3/vulkan1.2} GLCompute", "mode LocalSizeId %u32_1 %u32_1 %u32_1"],
  ["addressing-model", "opencl1.2 Kernel", "OpMemoryModel {Physical64/Logical} OpenCL"],
  ["memory-model", "opencl1.2 Kernel", "OpMemoryModel Physical32 {OpenCL/Simple}"],
  ["vulkan-memory-model", "spv1.5", "+VulkanMemoryModel; OpMemoryModel Logical {Vulkan/GLSL450}"],
  ["bindless-addressing", "", "+BindlessTextureNV; +SPV_NV_bindless_texture; OpSamplerImageAddressingModeNV {64/16}"],
];

export const TYPES: Case[] = [
  ["repeated-type", "", "%A = OpTypeFunction %f32; %B = OpTypeFunction {%i32/%f32}"],
  ["kernel-signedness", "Kernel", "%T = OpTypeInt 32 {0/1}"],
  ["runtime-array-place", "vulkan1.1", "%R = OpTypeRuntimeArray %f32; %S = OpTypeStruct {%f32 %R/%R %f32} @Block"],
  ["block-array-stride", "", "%S = OpTypeStruct %f32 {/@Block}; %A = OpTypeArray %S %u32_2 @ArrayStride 4"],
  ["nested-block", "", "%S = OpTypeStruct %f32 {/@Block}; %T = OpTypeStruct %S @Block"],
  ["nested-built-ins", "", "%S = OpTypeStruct %f32 {/@0:BuiltIn PointSize}; %T = OpTypeStruct %S"],
  ["mixed-built-ins", "", "%S = OpTypeStruct %f32 %v4f32 @0:BuiltIn PointSize {@1:BuiltIn Position/}"],
  ["opaque-member", "{spv1.3/vulkan1.1}", "%S = OpTypeStruct %sampler"],
  [
    "forward-pointer-storage",
    "spv1.5",
    `${PHYSICAL}; OpTypeForwardPointer %P {PhysicalStorageBuffer/Function}; %S = OpTypeStruct %P
    %P = OpTypePointer PhysicalStorageBuffer %S`,
  ],
  ["untyped-pointer-storage", "vulkan1.3", `${UNTYPED}; %P = OpTypeUntypedPointerKHR {Uniform/Private}`],
  ["buffer-type-storage", "vulkan1.3", `${HEAP}; %T = OpTypeBufferEXT {Uniform/Private}`],
  ["null-constant", "", "%S = OpTypeStruct {%f32/%sampler}; %n = OpConstantNull %S"],
  ["capability", "", "%c = OpSpecConstantOp {%u32 IAdd %u32_1 %u32_1/%f32 FAdd %f32_1 %f32_1}"],
  ["member-name", "", '%S = OpTypeStruct %f32; OpMemberName %S {0/1} "x"'],
  ["count-mismatch", "", "+ConstantDataKHR; +SPV_KHR_constant_data; %d = OpConstantDataKHR %arr2_u32 1 {2/}"],
];

export const DECORATIONS: Case[] = [
  ["decoration-target", "", "%c = {OpSpecConstant/OpConstant} %u32 9 @SpecId 0"],
  ["decoration-target", "", "%S = OpTypeStruct %m2v2f32 {@0:RowMajor/@RowMajor}"],
  ["decoration-target", "", "%S = OpTypeStruct %f32 {@Block/@0:Block}"],
  ["decoration-target", "spv1.4", "%s = {OpIAdd/OpSRem} %i32 %i32_1 %i32_1 @NoSignedWrap"],
  ["decoration-target", "{spv1.4/spv1.3}", "%x = var Private %f32 @NonWritable"],
  ["decoration-storage", "vulkan1.1", "%x = var {Input/Private} %f32 @Location 0"],
  ["decoration-storage", "vulkan1.1", "%x = var {UniformConstant/Private} %sampler @DescriptorSet 0 @Binding 0"],
  ["repeated-decoration", "", "%S = OpTypeStruct %f32 %f32 @0:Offset 0 @{1/0}:Offset 4"],
  ["repeated-decoration", "", "%x = var Private %f32 @RelaxedPrecision {/@RelaxedPrecision}"],
  ["repeated-decoration", "", `${BUFFER.replace("@Binding 0", "@Binding 0 {/@Binding 1}")}`],
  ["decoration-conflict", "", "%x = var Private %f32 @Restrict {/@Aliased}"],
  ["decoration-spelling", "", "%x = var Private %f32; {OpDecorate/OpDecorateId} %x RelaxedPrecision"],
  [
    "decoration-order",
    "spv1.4",
    "{%c = OpConstant %u32 3/}; %x = OpUndef %f32; {/%c = OpConstant %u32 3}; OpDecorateId %x UniformId %c",
  ],
  ["decoration-not-vulkan", "{spv1.3/vulkan1.1}", "%S = OpTypeStruct %f32 @GLSLShared"],
  ["decoration-memory-model", "spv1.5", `{/${VULKAN_MODEL}}; ${BUFFER}; OpDecorate %b Coherent`],
  [
    "zero-stride",
    "vulkan1.3",
    `${HEAP}; %c = OpConstant %u32 {32/0}; %A = OpTypeRuntimeArray %sampler; OpDecorateId %A ArrayStrideIdEXT %c`,
  ],
  ["rounding-mode", "vulkan1.1", `${HALF} @FPRoundingMode {RTZ/RTP}; OpStore %p %h`],
  ["rounded-use", "", `${HALF} @FPRoundingMode RTE; {OpStore %p %h/%c = OpCopyObject %f16 %h}`],
  ["allow-transform", "", `${CONTROLS}; ${SUM} @FPFastMathMode AllowTransform|AllowReassoc{|AllowContract/}`],
  ["fast-math-default", "", `${CONTROLS}; mode FPFastMathDefault %f32 %u32_0; ${SUM} {/@NoContraction}`],
  ["fast-math-mask", "", `${CONTROLS}; %m = {OpConstant/OpSpecConstant} %u32 1; mode FPFastMathDefault %f32 %m`],
];

export const VARIABLES: Case[] = [
  ["variable-storage", "Kernel", "+GenericPointer; %x = var {CrossWorkgroup/Generic} %f32"],
  ["storage-contents", "", "%x = var {Private/Output} %bool"],
  ["storage-contents", "vulkan1.1", "%x = var Private %f32 {/@Invariant}"],
  ["capability", "", "+StorageInputOutput16; %x = var {Output/Private} %f16"],
  ["resource-type", "vulkan1.1", `%S = OpTypeStruct %f32 {@Block/} @0:Offset 0; %x = var Uniform %S ${BOUND}`],
  ["resource-type", "vulkan1.1", `${IMAGE}; %x = var UniformConstant {%I/%f32} ${BOUND}`],
  [
    "runtime-array-storage",
    "vulkan1.1",
    "%A = {OpTypeArray %f32 %u32_1/OpTypeRuntimeArray %f32}; %x = var Workgroup %A",
  ],
  [
    "capability",
    "vulkan1.2",
    `{+RuntimeDescriptorArray/}; %A = OpTypeRuntimeArray %sampler; %x = var UniformConstant %A ${BOUND}`,
  ],
  [
    "missing-binding",
    "vulkan1.1",
    "%x = var UniformConstant %sampler @DescriptorSet 0 {@Binding 0/}; %s = OpLoad %sampler %x",
  ],
  ["missing-data-type", "spv1.4", `${UNTYPED}; %x = OpUntypedVariableKHR %untyped_Private Private {%f32/}`],
  ["initializer-storage", "", "%x = var {Output/Input} %f32 %f32_1"],
  ["workgroup-initializer", "vulkan1.1 GLCompute", "%x = var Workgroup %f32 {%null_f32/%f32_1}"],
  ["imported-initializer", "", '+Linkage; %x = var Private %f32 %f32_1 @LinkageAttributes "x" {Export/Import}'],
];

const loop = (control: string) =>
  `OpBranch %h; %h = OpLabel; OpLoopMerge %m %h ${control}; OpBranchConditional %true %h %m; %m = OpLabel`;
const OTHER = "%f = OpFunction %void None %action";

export const FUNCTIONS: Case[] = [
  ["entry-phi", "", "{/%p = OpPhi %f32}"],
  [
    "function-linkage",
    "",
    `+Linkage; ${OTHER} @LinkageAttributes "f" {Export/Import}; %l = OpLabel; OpReturn; OpFunctionEnd`,
  ],
  ["linked-entry-point", "", '+Linkage; {/OpDecorate %main LinkageAttributes "main" Export}'],
  [
    "late-declaration",
    "",
    `+Linkage; ${OTHER} @LinkageAttributes "f" {Export; %l = OpLabel; OpReturn/Import}; OpFunctionEnd`,
  ],
  [
    "called-entry-point",
    "Vertex",
    `{/OpEntryPoint Vertex %f "f"}; %r = OpFunctionCall %void %f; ${OTHER}; %l = OpLabel; OpReturn; OpFunctionEnd`,
  ],
  ["loop-unrolling", "", loop("Unroll{/|DontUnroll}")],
  ["iteration-multiple", "spv1.4", loop("MinIterations|IterationMultiple 0 {2/0}")],
];
