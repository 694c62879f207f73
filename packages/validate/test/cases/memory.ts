import { BOUND, BUFFER, type Case, callee, HEAP, PHYSICAL, UNTYPED, VULKAN_MODEL } from "./case.js";

const ADDRESS = `${PHYSICAL}; +Int64; %p = OpConvertUToPtr %PhysicalStorageBuffer_u32 %u64_0`;
const unsized = (storage: string) =>
  `%R = OpTypeRuntimeArray %u32 @ArrayStride 16; %B = OpTypeStruct %R @Block @0:Offset 0; %b = var ${storage} %B ${BOUND}`;
const STEPPED = "+VariablePointers; %P = OpTypePointer StorageBuffer %u32";
const BLOCK = `%B = OpTypeStruct %u32 @Block @0:Offset 0; %b = var StorageBuffer %B ${BOUND}`;
const atomic = (scope: string, semantics: string) =>
  `${BUFFER}; %r = OpAtomicIIncrement %u32 %p %u32_${scope} %u32_${semantics}`;
const exchange = (equal: string, unequal: string) =>
  `${BUFFER}; %r = OpAtomicCompareExchange %u32 %p %u32_1 %u32_${equal} %u32_${unequal} %u32_0 %u32_0`;

export const MEMORY: Case[] = [
  [
    "read-only",
    "vulkan1.1",
    `%B = OpTypeStruct %u32 {@BufferBlock/@Block} @0:Offset 0; %b = var Uniform %B ${BOUND}; OpStore %b %null_B`,
  ],
  [
    "read-only",
    "{spv1.3/vulkan1.1}",
    `%x = var UniformConstant %sampler ${BOUND}; %y = var Function %sampler; %s = OpLoad %sampler %x; OpStore %y %s`,
  ],
  ["runtime-array-load", "", `${unsized("StorageBuffer")}; {/%r = OpLoad %B %b}`],
  ["missing-alignment", "vulkan1.2", `${ADDRESS}; %r = OpLoad %u32 %p {Aligned 4/}`],
  ["small-alignment", "vulkan1.2", `${ADDRESS}; OpStore %p %u32_1 Aligned {4/2}`],
  [
    "misplaced-operand",
    "spv1.6",
    `${VULKAN_MODEL}; +CooperativeVectorNV; +SPV_NV_cooperative_vector; ${unsized("StorageBuffer")}
    %V = OpTypeVectorIdEXT %u32 %u32_4; %p = OpAccessChain %StorageBuffer_R %b %u32_0
    %r = OpCooperativeVectorLoadNV %V %p %u32_0 {MakePointerVisible/MakePointerAvailable}|NonPrivatePointer %u32_5`,
  ],
  ["alignment-power", "", `${BUFFER}; OpStore %p %u32_1 Aligned {4/6}`],
  [
    "misplaced-operand",
    "spv1.5",
    `${VULKAN_MODEL}; ${BUFFER}; OpStore %p %u32_1 MakePointer{Available/Visible}|NonPrivatePointer %u32_2`,
  ],
  [
    "lone-operand",
    "spv1.5",
    `${VULKAN_MODEL}; ${BUFFER}; %r = OpLoad %u32 %p MakePointerVisible{|NonPrivatePointer/} %u32_2`,
  ],
  [
    "non-private-storage",
    "spv1.5",
    `${VULKAN_MODEL}; %x = var {Workgroup/Private} %u32; OpStore %x %u32_1 NonPrivatePointer`,
  ],
  ["version-or-extension", "{spv1.4/spv1.3}", `${BUFFER}; OpCopyMemory %p %p Aligned 4 Volatile`],
  ["copy-size", "Kernel", "%x = var Function %u32; OpCopyMemorySized %x %x %u32_{4/0}"],
  ["negative-index", "", "%x = var Private %arr2_f32; %p = OpAccessChain %Private_f32 %x {%i32_1/%i32_n1}"],
  [
    "block-step",
    "",
    `+VariablePointers; ${BLOCK}; OpDecorate %StorageBuffer_B ArrayStride 4; %q = OpPtrAccessChain %StorageBuffer_B %b %u32_{0/1}`,
  ],
  [
    "step-stride",
    "",
    `${STEPPED} {@ArrayStride 4/}; ${BLOCK}; %p = OpAccessChain %P %b %u32_0; %q = OpPtrAccessChain %P %p %u32_1`,
  ],
  ["uniform-array-length", "vulkan1.1", `${unsized("{StorageBuffer/Uniform}")}; %n = OpArrayLength %u32 %b 0`],
  ["result-type", "", `${unsized("StorageBuffer")}; %n = OpArrayLength {%u32/%i32} %b 0`],
  [
    "type-operand",
    "spv1.4",
    `${UNTYPED}; ${unsized("StorageBuffer")}; %u = OpUntypedVariableKHR %untyped_StorageBuffer StorageBuffer %B; %n = OpUntypedArrayLengthKHR %u32 %B %u {0/1}`,
  ],
  [
    "wrong-heap",
    "vulkan1.3",
    `${HEAP}; %h = OpUntypedVariableKHR %untyped_UniformConstant UniformConstant @BuiltIn {Sampler/Resource}HeapEXT; %s = OpLoad %sampler %h`,
  ],
  [
    "conflicting-operands",
    "",
    `+RawAccessChainsNV; +SPV_NV_raw_access_chains; ${BLOCK}; %q = OpRawAccessChainNV %StorageBuffer_u32 %b %u32_4 %u32_0 %u32_0 RobustnessPerElementNV{/|RobustnessPerComponentNV}`,
  ],
];

export const POINTERS: Case[] = [
  ["logical-pointer", "", "%x = var Private %u32; %r = {OpLoad/OpBitcast} %u32 %x"],
  ["capability", "", "{+VariablePointersStorageBuffer/}; %x = var Function %StorageBuffer_u32"],
  ["variable-pointer-storage", "", "+VariablePointers; %n = OpConstantNull %{Workgroup/Private}_u32"],
  [
    "variable-pointer-target",
    "",
    "+VariablePointers; %T = {OpTypeVector %u32/OpTypeMatrix %v2f32} 2; %x = var Workgroup %T; %p = OpSelect %Workgroup_T %true %x %x",
  ],
  [
    "variable-pointer-buffers",
    "",
    `+VariablePointersStorageBuffer; ${BLOCK}; %c = var StorageBuffer %B; %p = OpSelect %StorageBuffer_B %true %b {%b/%c}`,
  ],
  [
    "variable-pointer-length",
    "",
    `+VariablePointers; ${unsized("StorageBuffer")}; %p = OpSelect %StorageBuffer_B %true %b %b; %n = OpArrayLength %u32 {%b/%p} 0`,
  ],
  [
    "argument-storage",
    "",
    `%x = var {Private/Output} %f32; %r = OpFunctionCall %void %f %x; ${callee("%{Private/Output}_f32")}`,
  ],
  [
    "not-a-variable",
    "",
    `%x = var Private %f32; %y = var Private %v2f32; %p = OpAccessChain %Private_f32 %y %u32_0; %r = OpFunctionCall %void %f {%x/%p}; ${callee("%Private_f32")}`,
  ],
  ["capability", "spv1.4", `{+VariablePointersStorageBuffer/}; ${BUFFER}; %e = OpPtrEqual %bool %p %p`],
];

export const SCOPES: Case[] = [
  ["atomic-storage", "", "%x = var {Workgroup/Function} %u32; %r = OpAtomicLoad %u32 %x %u32_2 %u32_0"],
  ["capability", "", "+Int64; {+Int64Atomics/}; %x = var Workgroup %u64; %r = OpAtomicLoad %u64 %x %u32_2 %u32_0"],
  [
    "capability",
    "",
    "+AtomicFloat{32/64}AddEXT; +SPV_EXT_shader_atomic_float_add; %x = var Workgroup %f32; %r = OpAtomicFAddEXT %f32 %x %u32_2 %u32_0 %f32_1",
  ],
  ["capability", "spv1.5", `${VULKAN_MODEL}; {+VulkanMemoryModelDeviceScope/}; ${atomic("1", "0")}`],
  ["scope", "vulkan1.1", atomic("{1/0}", "0")],
  ["scope", "vulkan1.1 GLCompute", "OpControlBarrier %u32_{2/1} %u32_2 %u32_0"],
  ["scope", "{spv1.3/vulkan1.1} GLCompute", "+GroupNonUniform; %e = OpGroupNonUniformElect %bool %u32_2"],
  ["stage", "vulkan1.1 {GLCompute/Fragment}", atomic("2", "0")],
  ["stage", "{spv1.3/spv1.2}", "OpControlBarrier %u32_3 %u32_3 %u32_0"],
  ["unknown-scope", "", atomic("{4/9}", "0")],
  ["unsettled-scope", "", "%s = {OpConstant/OpSpecConstant} %u32 1; OpMemoryBarrier %s %u32_72"],
  ["memory-semantics", "", atomic("1", "{66/70}")],
  ["memory-semantics", "vulkan1.1", atomic("1", "{72/80}")],
  ["memory-semantics", "vulkan1.1", atomic("1", "{72/8}")],
  ["memory-semantics", "vulkan1.1", atomic("1", "{0/64}")],
  ["memory-semantics", "vulkan1.1", atomic("4", "{0/72}")],
  ["memory-semantics", "vulkan1.1", "OpMemoryBarrier %u32_1 %u32_{72/0}"],
  ["memory-semantics", "vulkan1.1", `${BUFFER}; OpAtomicStore %p %u32_1 %u32_{68/66} %u32_0`],
  ["memory-semantics", "", exchange("72", "{66/68}")],
  ["memory-semantics", "vulkan1.1", exchange("{72/0}", "66")],
  [
    "ballot-operation",
    "vulkan1.1",
    "+GroupNonUniformBallot; +GroupNonUniformClustered; %n = OpGroupNonUniformBallotBitCount %u32 %u32_3 {Reduce/ClusteredReduce} %null_v4u32",
  ],
  [
    "missing-operand",
    "",
    "+GroupNonUniformClustered; %n = OpGroupNonUniformIAdd %u32 %u32_3 ClusteredReduce %u32_1 {%u32_4/}",
  ],
  [
    "operand-type",
    "{spv1.5/spv1.4}",
    "+GroupNonUniformBallot; %n = OpGroupNonUniformBroadcast %u32 %u32_3 %u32_1 %any_u32",
  ],
];
