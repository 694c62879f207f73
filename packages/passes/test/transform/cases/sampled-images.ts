import { type Case, withDefaults } from "../case.js";
import { IMAGE_TYPES, INT_INPUT, resource } from "./parts.js";

const pair = (samplerBinding: number) => `${IMAGE_TYPES} | ${resource("tex", "image", 1)}
  ${resource("state", "sampler", samplerBinding)} | %t = OpLoad %image %tex | %s = OpLoad %sampler %state`;
const SAMPLE = "%both = OpSampledImage %combined %t %s | %texel = OpImageSampleImplicitLod %v4float %both %uv";
const arrays = (samplerIndex: string) => `${IMAGE_TYPES} | ${INT_INPUT} | %Images = OpTypeArray %image %uint_3
  %Samplers = OpTypeArray %sampler %uint_3 | ${resource("tex", "Images", 1)} | ${resource("state", "Samplers", 1)}
  %p = OpAccessChain %_ptr_UniformConstant_image %tex %i | %t = OpLoad %image %p
  %q = OpAccessChain %_ptr_UniformConstant_sampler %state ${samplerIndex} | %s = OpLoad %sampler %q | ${SAMPLE}`;

export const sampledImages: Case[] = withDefaults({ flags: ["--convert-to-sampled-image=0:1"] }, [
  {
    name: "joins an image and the sampler of its binding",
    minor: 4,
    code: `${pair(1)} | ${SAMPLE}`,
    has: ["%t = OpLoad %combined %tex | OpImageSampleImplicitLod %v4float %t"],
    lacks: ["%state", "OpSampledImage"],
  },
  {
    name: "keeps another binding's sampler",
    code: `${pair(2)} | ${SAMPLE}`,
    has: ["%t = OpLoad %combined %tex | OpImage %image %t", "OpSampledImage %combined * %s"],
  },
  {
    name: "keeps a sampler that also serves another image",
    code: `${pair(1)} | ${SAMPLE} | ${resource("other", "image", 2)} | %o = OpLoad %image %other
      %second = OpSampledImage %combined %o %s`,
    has: ["OpImageSampleImplicitLod %v4float %t", "OpSampledImage %combined %o %s"],
  },
  {
    name: "joins arrays, and keeps NonUniform",
    minor: 5,
    code: `OpCapability ShaderNonUniform | ${arrays("%i")} | OpDecorate %both NonUniform`,
    has: ["OpTypeArray %combined %uint_3", "%t NonUniform"],
    lacks: ["%state"],
  },
  { name: "but not two elements of them", code: arrays("%int_0"), has: ["OpSampledImage %combined * %s"] },
  { name: "leaves a combined one", code: `${IMAGE_TYPES} | ${resource("tex", "combined", 1)}`, unchanged: true },
  {
    name: "warns of a binding with no image",
    flags: ["--convert-to-sampled-image= 1:1 "],
    code: pair(1),
    unchanged: true,
    warning: /no image at 1:1/,
  },
  {
    name: "warns of a sampler alone",
    flags: ["--convert-to-sampled-image=0:2"],
    code: pair(2),
    unchanged: true,
    warning: /no image at 0:2/,
  },
  {
    name: "warns of a storage image",
    code: `%storage = OpTypeImage %float 2D 0 0 0 2 Rgba8 | ${resource("tex", "storage", 1)}`,
    unchanged: true,
    warning: /takes a sampler/,
  },
  {
    name: "refuses an image that is passed by pointer",
    code: `${pair(1)} | %_reader = OpTypeFunction %void %_ptr_UniformConstant_image | %call = OpFunctionCall %void %read %tex
      %read = OpFunction %void None %_reader | %from = OpFunctionParameter %_ptr_UniformConstant_image
      %start = OpLabel | OpReturn | OpFunctionEnd`,
    error: /inline it first/,
  },
  { name: "refuses a bad value", flags: ["--convert-to-sampled-image=0:1 2"], code: pair(1), error: /found 2/ },
]);
