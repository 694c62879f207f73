import { BOUND, type Case, VULKAN_MODEL } from "./case.js";

/** The image %i, whose type has these operands. */
const image = (type: string) => `%I = OpTypeImage ${type}; %x = var UniformConstant %I ${BOUND}; %i = OpLoad %I %x`;
/** The same with a sampler, as %s. */
const sampled = (type = "%f32 2D 0 0 0 1 Unknown") =>
  `${image(type)}; %S = OpTypeSampledImage %I; %y = var UniformConstant %sampler ${BOUND}; %z = OpLoad %sampler %y; %s = OpSampledImage %S %i %z`;
const SAMPLE = "%r = OpImageSampleImplicitLod %v4f32 %s %null_v2f32";
const STORAGE = image("%f32 2D 0 0 0 2 R32f");
const WEIGHTS = "+TextureSampleWeightedQCOM; +SPV_QCOM_image_processing";

export const IMAGES: Case[] = [
  ["image-property", "", "%I = OpTypeImage %f32 2D {2/3} 0 0 1 Unknown"],
  ["image-property", "{spv1.3/vulkan1.1}", "%I = OpTypeImage %f32 2D 0 0 0 0 Unknown"],
  ["image-property", "", "%I = OpTypeImage %f32 2D 0 0 0 {1/2} Unknown; %S = OpTypeSampledImage %I"],
  ["image-property", "", `${sampled("%f32 2D 0 0 {0/1} 1 Unknown")}; ${SAMPLE}`],
  ["image-property", "", `${sampled("%f32 {2D/3D} 0 0 0 1 Unknown")}; %r = OpImageGather %v4f32 %s %null_v3f32 %u32_0`],
  ["image-property", "", `${image("%f32 2D 0 0 0 {1/2} R32f")}; %r = OpImageFetch %v4f32 %i %null_v2i32`],
  ["image-property", "", `+ImageQuery; ${image("%f32 2D 0 0 0 {2/1} Unknown")}; %r = OpImageQuerySize %v2i32 %i`],
  ["type-operand", "vulkan1.1", "+Float64; %I = OpTypeImage %f{32/64} 2D 0 0 0 1 Unknown"],
  ["image-format", "vulkan1.1", "%I = OpTypeImage %f32 2D 0 0 0 2 {R32f/R32i}"],
  ["image-format", "vulkan1.1", `${image("%u32 2D 0 0 0 2 {R32ui/R32i}")}; %r = OpImageRead %v4u32 %i %null_v2i32`],
  ["image-access-qualifier", "opencl1.2 Kernel", "+ImageBasic; %I = OpTypeImage %void 2D 0 0 0 0 Unknown {ReadOnly/}"],
  ["texel-type", "", `${sampled()}; %r = OpImageSampleImplicitLod %v{4/3}f32 %s %null_v2f32`],
  ["texel-type", "{spv1.3/vulkan1.1}", `${STORAGE}; %r = OpImageRead %f32 %i %null_v2i32`],
  ["type-mismatch", "", `${STORAGE}; OpImageWrite %i %null_v2i32 %null_v4{f32/i32}`],
  [
    "result-type",
    "",
    `+SparseResidency; ${sampled()}; %T = OpTypeStruct {%i32/%f32} %v4f32; %r = OpImageSparseSampleImplicitLod %T %s %null_v2f32`,
  ],
  [
    "reserved-opcode",
    "",
    `+SparseResidency; ${sampled()}; %T = OpTypeStruct %i32 %v4f32; %r = OpImageSparseSample{/Proj}ImplicitLod %T %s %null_v3f32`,
  ],
  [
    "capability",
    "vulkan1.1",
    `{+StorageImageReadWithoutFormat/}; ${image("%f32 2D 0 0 0 2 Unknown")}; %r = OpImageRead %v4f32 %i %null_v2i32`,
  ],
  [
    "subpass-coordinate",
    "vulkan1.1",
    `+InputAttachment; ${image("%f32 SubpassData 0 0 0 2 Unknown")}; %c = OpConstantComposite %v2i32 %i32_0 %i32_{0/1}; %r = OpImageRead %v4f32 %i %c`,
  ],
  ["texel-sample", "", `${STORAGE}; %p = OpImageTexelPointer %Image_f32 %x %null_v2i32 %u32_{0/1}`],
  ["short-coordinate", "", `${sampled("%f32 2D 0 {0/1} 0 1 Unknown")}; ${SAMPLE}`],
  ["short-coordinate", "", `${sampled()}; %r = OpImageSample{/Proj}ImplicitLod %v4f32 %s %null_v2f32`],
  ["count-mismatch", "", `+ImageQuery; ${sampled()}; %r = OpImageQuerySizeLod %v{2/3}i32 %i %u32_0`],
  ["misplaced-operand", "", `${sampled()}; ${SAMPLE} {Bias/Lod} %f32_1`],
  ["operand-type", "", `${sampled()}; ${SAMPLE} ConstOffset %{null/any}_v2i32`],
  [
    "operand-type",
    "",
    `${sampled()}; %r = OpImageSampleExplicitLod %v4f32 %s %null_v2f32 Grad %null_v2f32 %null_v{2/3}f32`,
  ],
  [
    "missing-operand",
    "",
    `${image("%f32 2D 0 0 1 1 Unknown")}; %r = OpImageFetch %v4f32 %i %null_v2i32 {Sample %u32_0/}`,
  ],
  [
    "lone-operand",
    "spv1.5",
    `${VULKAN_MODEL}; ${STORAGE}; %r = OpImageRead %v4f32 %i %null_v2i32 MakeTexelVisible{|NonPrivateTexel/} %u32_2`,
  ],
  [
    "conflicting-operands",
    "",
    `+ImageGatherExtended; ${sampled()}; ${SAMPLE} ConstOffset{/|Offset %null_v2i32} %null_v2i32`,
  ],
  [
    "offset-outside-gather",
    "vulkan1.1",
    `+ImageGatherExtended; ${sampled()}; ${SAMPLE} {ConstOffset/Offset} %null_v2i32`,
  ],
  [
    "sampled-image-use",
    "",
    `%I = OpTypeImage %f32 2D 0 0 0 1 Unknown; %S = OpTypeSampledImage %I; %F = OpTypeFunction %S %I %sampler %S
    %f = OpFunction %S None %F; %i = OpFunctionParameter %I; %z = OpFunctionParameter %sampler; %t = OpFunctionParameter %S
    %l = OpLabel; %s = OpSampledImage %S %i %z; OpReturnValue {%t/%s}; OpFunctionEnd`,
  ],
  [
    "undecorated-texture",
    "spv1.4",
    `${WEIGHTS}; ${sampled()}; {OpDecorate %x WeightTextureQCOM/}; %r = OpImageSampleWeightedQCOM %v4f32 %s %null_v2f32 %s`,
  ],
  ["processing-texture", "spv1.4", `${WEIGHTS}; ${sampled()}; {/OpDecorate %x WeightTextureQCOM}; ${SAMPLE}`],
];
