import { BOUND, type Case, PHYSICAL, UNTYPED } from "./case.js";

export const block = (storage: string, members: string) =>
  `%S = OpTypeStruct ${members} @Block; %x = var ${storage} %S ${BOUND}`;
const uniform = (members: string) => block("Uniform", members);
const buffer = (members: string) => block("StorageBuffer", members);
const floats = (stride: string) => `%A = OpTypeArray %f32 %u32_2 ${stride}`;

export const LAYOUTS: Case[] = [
  ["missing-layout", "", uniform("%f32 {@0:Offset 0/}")],
  ["missing-layout", "vulkan1.1", uniform("%m4v4f32 @0:Offset 0 @0:ColMajor {@0:MatrixStride 16/}")],
  ["missing-layout", "vulkan1.1", uniform("%m4v4f32 @0:Offset 0 {@0:ColMajor/} @0:MatrixStride 16")],
  ["missing-stride", "vulkan1.1", `${floats("{@ArrayStride 4/}")}; ${buffer("%A @0:Offset 0")}`],
  ["needless-layout", "{vulkan1.1/vulkan1.2}", `${floats("@ArrayStride 4")}; %x = var Private %A`],
  ["member-alignment", "{vulkan1.1/vulkan1.0}", uniform("%f32 %v3f32 @0:Offset 0 @1:Offset 4")],
  [
    "member-alignment",
    "vulkan1.1",
    `%T = OpTypeStruct %f32 @0:Offset 0; ${block("{StorageBuffer/Uniform}", "%f32 %T @0:Offset 0 @1:Offset 4")}`,
  ],
  [
    "member-alignment",
    "vulkan1.2",
    `${PHYSICAL}; +Int64; %S = OpTypeStruct %f32 @Block @0:Offset {4/2}; %p = OpConvertUToPtr %PhysicalStorageBuffer_S %u64_0
    %q = OpAccessChain %PhysicalStorageBuffer_f32 %p %u32_0`,
  ],
  [
    "member-alignment",
    "vulkan1.2",
    `${UNTYPED}; %B = OpTypeStruct %f32 @Block @0:Offset 0; %S = OpTypeStruct %f32 @0:Offset {4/2}
    %b = OpUntypedVariableKHR %untyped_StorageBuffer StorageBuffer %B ${BOUND}; %s = OpLoad %S %b`,
  ],
  ["member-overlap", "vulkan1.1", buffer("%v2f32 %f32 @0:Offset 0 @1:Offset {8/4}")],
  [
    "member-overlap",
    "vulkan1.1",
    `%T = OpTypeStruct %v3f32 @0:Offset 0; ${buffer("%T %f32 @0:Offset 0 @1:Offset {16/12}")}`,
  ],
  ["member-straddle", "vulkan1.1", buffer("%v3f32 @0:Offset {4/8}")],
  [
    "member-straddle",
    "vulkan1.1",
    `%T = OpTypeStruct %f32 %v2f32 @0:Offset 0 @1:Offset 4; ${buffer("%T @0:Offset {16/8}")}`,
  ],
  [
    "matrix-stride",
    "vulkan1.1",
    block("{StorageBuffer/Uniform}", "%m2v2f32 @0:Offset 0 @0:ColMajor @0:MatrixStride 8"),
  ],
  ["matrix-stride", "vulkan1.1", buffer("%m3v2f32 @0:Offset 0 @0:{ColMajor/RowMajor} @0:MatrixStride 8")],
  ["array-stride", "vulkan1.1", `${floats("@ArrayStride {16/4}")}; ${uniform("%A @0:Offset 0")}`],
  ["array-stride", "vulkan1.1", `${floats("@ArrayStride {4/0}")}; ${buffer("%A @0:Offset 0")}`],
  [
    "runtime-array-place",
    "vulkan1.1",
    `%R = OpTypeRuntimeArray %f32 @ArrayStride 4; ${buffer("%f32 %R @0:Offset 4 @1:Offset {8/0}")}`,
  ],
];
