import { type Case, withDefaults } from "../case.js";
import { BLOCK, branch, IMAGE_TYPES, INT_INPUT, loop, resource } from "./parts.js";

const TEXTURE = `${IMAGE_TYPES} | ${resource("tex", "combined", 1)}`;
const TEXTURES = `${IMAGE_TYPES} | %Three = OpTypeArray %combined %uint_3 | ${resource("tex", "Three", 4)}`;
const element = (index: string) =>
  `%p = OpAccessChain %_ptr_UniformConstant_combined %tex ${index} | %t = OpLoad %combined %p`;
const SAMPLE = "%texel = OpImageSampleImplicitLod %v4float %t %uv";
const MIXED = `${IMAGE_TYPES} | %Pair = OpTypeArray %image %uint_2 | %Map = OpTypeStruct %Pair %sampler
  OpMemberName %Map 1 "state" | ${resource("map", "Map", 2)}
  %p = OpAccessChain %_ptr_UniformConstant_image %map %int_0 %int_1 | %v = OpLoad %image %p
  %whole = OpLoad %Map %map | %s = OpCompositeExtract %sampler %whole 1`;
const BUFFERS = `${BLOCK} | ${resource("a", "Data", 0, "Uniform")} | ${resource("b", "Data", 0, "Uniform")}`;

export const resources: Case[] = [
  ...withDefaults({ flags: "--split-combined-image-sampler" }, [
    {
      name: "joins the halves in the block that samples",
      code: `${TEXTURE} | ${INT_INPUT} | %t = OpLoad %combined %tex | ${branch(SAMPLE)}`,
      has: [
        "%yes = OpLabel | OpSampledImage %combined %t_image %t_sampler",
        "%tex_image Binding 1",
        "%tex_sampler Binding 1",
      ],
      lacks: ["%tex", "OpTypePointer UniformConstant %combined"],
    },
    {
      name: "fetches from the image itself, and lists both halves",
      minor: 4,
      code: `${TEXTURE} | %t = OpLoad %combined %tex | %plain = OpImage %image %t
        %at = OpConstantNull %v2int | %texel = OpImageFetch %v4float %plain %at`,
      has: ["OpImageFetch %v4float %t_image", '"main" %tex_image %tex_sampler'],
      lacks: ["OpSampledImage"],
    },
    {
      name: "splits arrays and keeps NonUniform",
      minor: 5,
      code: `OpCapability ShaderNonUniform | ${TEXTURES} | ${INT_INPUT} | ${element("%i")} | OpDecorate %t NonUniform | ${SAMPLE}`,
      has: [
        "OpAccessChain * %tex_sampler %i",
        "%t_image NonUniform",
        "%t_sampler NonUniform | OpDecorate * NonUniform",
      ],
    },
    {
      name: "splits parameters",
      code: `${TEXTURE} | %_reader = OpTypeFunction %void %_ptr_UniformConstant_combined %float
        %call = OpFunctionCall %void %read %tex %float_1
        %read = OpFunction %void None %_reader | %from = OpFunctionParameter %_ptr_UniformConstant_combined
        %bias = OpFunctionParameter %float | %start = OpLabel | %t = OpLoad %combined %from | ${SAMPLE} | OpReturn | OpFunctionEnd`,
      has: ["%read %tex_image %tex_sampler %float_1", "OpLoad %sampler %from_sampler"],
    },
    {
      name: "leaves what is separate already",
      code: `${IMAGE_TYPES} | ${resource("a", "image", 0)} | ${resource("b", "sampler", 1)}
        %v = OpLoad %image %a | %s = OpLoad %sampler %b | %t = OpSampledImage %combined %v %s | ${SAMPLE}`,
      unchanged: true,
    },
  ]),
  ...withDefaults({ flags: "--resolve-binding-conflicts" }, [
    {
      name: "moves the sampler, and what follows only as far as it must",
      code: `${IMAGE_TYPES} | ${resource("s", "sampler", 0)} | ${resource("t", "image", 0)}
        ${resource("next", "image", 1)} | ${resource("far", "image", 5)}
        %_1 = OpLoad %sampler %s | %_2 = OpLoad %image %t | %_3 = OpLoad %image %next | %_4 = OpLoad %image %far`,
      has: ["%t Binding 0", "%s Binding 1", "%next Binding 2", "%far Binding 5"],
    },
    { name: "sees no conflict with an unused resource", code: `${BUFFERS} | %v = OpLoad %Data %a`, unchanged: true },
    {
      name: "sees no conflict between sets",
      code: `${BUFFERS.replace("%b DescriptorSet 0", "%b DescriptorSet 1")} | %v = OpLoad %Data %a | %w = OpLoad %Data %b`,
      unchanged: true,
    },
  ]),
  { name: "moves a set", flags: "--switch-descriptorset=0:3", code: TEXTURE, has: ["DescriptorSet 3", "Binding 1"] },
  { name: "leaves other sets", flags: "--switch-descriptorset=1:3", code: TEXTURE, unchanged: true },
  {
    name: "names the resources that it brings together",
    flags: "--switch-descriptorset=0:1",
    code: BUFFERS.replace("%b DescriptorSet 0", "%b DescriptorSet 1"),
    warning: /moving set 0 puts a and b on one binding: set 1, binding 0/,
  },
  {
    name: "is silent on a collision that a later flag resolves",
    flags: "--switch-descriptorset=0:1 --resolve-binding-conflicts",
    code: `${BUFFERS.replace("%b DescriptorSet 0", "%b DescriptorSet 1")} | %v = OpLoad %Data %a | %w = OpLoad %Data %b`,
    has: ["%b Binding 1"],
  },
  { name: "is silent on those that were aliases", flags: "--switch-descriptorset=0:1", code: BUFFERS },
  { name: "refuses one number", flags: "--switch-descriptorset=1", code: TEXTURE, error: /FROM:TO/ },
  ...withDefaults({ flags: "--descriptor-scalar-replacement" }, [
    {
      name: "declares only the elements that are used",
      minor: 4,
      code: `${TEXTURES} | ${element("%int_2")}`,
      has: ['"tex[2]"', "Binding 6", '"main" %tex_2_', "OpLoad %combined %tex_2_"],
      lacks: ["Binding 4", "OpAccessChain"],
    },
    {
      name: "counts the bindings of nested parts",
      code: MIXED,
      has: ['"map.0[1]"', "%map_0_1_ Binding 3", "%map_state Binding 4"],
    },
    {
      name: "names an element that lands on another resource",
      code: `${TEXTURES} | ${resource("next", "sampler", 5)} | ${element("%int_1")}`,
      warning: /puts next and tex\[1\] on one binding: set 0, binding 5/,
    },
    {
      name: "is silent on elements of arrays that were aliases",
      code: `${TEXTURES} | ${resource("twin", "Three", 4)} | ${element("%int_1")}
        %q = OpAccessChain %_ptr_UniformConstant_combined %twin %int_1 | %u = OpLoad %combined %q`,
      has: ["%tex_1_ Binding 5", "%twin_1_ Binding 5"],
    },
    { name: "leaves a buffer whole", code: `${BUFFERS} | %v = OpLoad %Data %a`, unchanged: true },
    {
      name: "refuses a variable index",
      code: `${TEXTURES} | ${INT_INPUT} | ${element("%i")}`,
      error: /not constant.*tex/,
    },
  ]),
  { name: "leaves structs", flags: "--descriptor-array-scalar-replacement", code: MIXED, unchanged: true },
  {
    name: "leaves arrays",
    flags: "--descriptor-composite-scalar-replacement",
    code: MIXED,
    has: ["%map_0 %int_1", "%map_0 Binding 2"],
  },
  ...withDefaults({ flags: "--replace-desc-array-access-using-var-index" }, [
    {
      name: "samples in each case",
      code: `${TEXTURES} | ${INT_INPUT} | ${element("%i")} | ${SAMPLE} | %sum = OpFAdd %v4float %texel %texel`,
      has: ["OpSwitch %i * 1 * 2 *", "%tex %int_0", "%tex %int_1", "%tex %int_2", "OpPhi %v4float * * * * * *"],
      lacks: ["%tex %i"],
    },
    {
      name: "handles two arrays in a loop's header",
      code: `${IMAGE_TYPES} | %Images = OpTypeArray %image %uint_2 | %Samplers = OpTypeArray %sampler %uint_2
        ${resource("a", "Images", 0)} | ${resource("b", "Samplers", 1)} | ${INT_INPUT}
        ${loop("").replace(
          "OpLoopMerge",
          `%p = OpAccessChain %_ptr_UniformConstant_image %a %i | %q = OpAccessChain %_ptr_UniformConstant_sampler %b %i
          %v = OpLoad %image %p | %s = OpLoad %sampler %q | %t = OpSampledImage %combined %v %s | ${SAMPLE} | OpLoopMerge`,
        )}`,
      has: ["%a %int_1", "%b %int_1"],
      lacks: ["%a %i", "%b %i"],
    },
    {
      name: "stores in each case",
      code: `${BLOCK} | %Two = OpTypeArray %Data %uint_2 | ${resource("all", "Two", 0, "StorageBuffer")} | ${INT_INPUT}
        %p = OpAccessChain %_ptr_StorageBuffer_float %all %i %int_2 | OpStore %p %float_1`,
      has: ["%all %int_0 %int_2 | OpStore", "%all %int_1 %int_2 | OpStore"],
      lacks: ["OpPhi"],
    },
    { name: "leaves a constant index", code: `${TEXTURES} | ${element("%int_1")} | ${SAMPLE}`, unchanged: true },
  ]),
  ...withDefaults({ flags: "--legalize-multidim-array" }, [
    {
      name: "computes the index in row-major order",
      code: `${IMAGE_TYPES} | %Row = OpTypeArray %image %uint_3 | %Grid = OpTypeArray %Row %uint_2 | ${resource("grid", "Grid", 0)}
        ${INT_INPUT} | %row = OpAccessChain %_ptr_UniformConstant_Row %grid %int_1
        %p = OpAccessChain %_ptr_UniformConstant_image %row %int_2 | %q = OpAccessChain %_ptr_UniformConstant_image %grid %i %int_1`,
      has: ["OpTypeArray %image %uint_6", "%grid %uint_5", "OpIMul %int %i %int_3 | OpIAdd %int * %int_1"],
    },
    {
      name: "sees through copies of the array and of a row",
      code: `${IMAGE_TYPES} | %Row = OpTypeArray %image %uint_3 | %Grid = OpTypeArray %Row %uint_2 | ${resource("grid", "Grid", 0)}
        %all = OpCopyObject %_ptr_UniformConstant_Grid %grid | %row = OpAccessChain %_ptr_UniformConstant_Row %all %int_1
        %same = OpCopyObject %_ptr_UniformConstant_Row %row | %p = OpAccessChain %_ptr_UniformConstant_image %same %int_1`,
      has: ["%grid %uint_4"],
      lacks: ["OpCopyObject"],
    },
    { name: "leaves one dimension", code: `${TEXTURES} | ${element("%int_1")}`, unchanged: true },
  ]),
];
