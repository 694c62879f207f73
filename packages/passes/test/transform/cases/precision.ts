import { type Case, withDefaults } from "../case.js";
import { FLOAT_IO, INT_INPUT, loop } from "./parts.js";

const relaxed = (...names: string[]) => names.map((name) => `OpDecorate %${name} RelaxedPrecision`).join("\n");

export const precision: Case[] = [
  {
    name: "marks float operations and nothing else",
    flags: "--relax-float-ops",
    code: `OpCapability Float64 | ${FLOAT_IO} | %sum = OpFAdd %float %x %x | %less = OpFOrdLessThan %bool %x %sum
      %bits = OpBitcast %int %x | %back = OpBitcast %float %bits | %wide = OpFConvert %double %x | %more = OpFAdd %double %wide %wide`,
    has: ["x", "sum", "less"].map((name) => relaxed(name)),
    lacks: ["in", "bits", "back", "wide", "more"].map((name) => relaxed(name)),
  },
  ...withDefaults({ flags: "--convert-relaxed-to-half" }, [
    {
      name: "converts only at the edges",
      code: `${FLOAT_IO} | %a = OpFMul %float %x %float_2 | %b = OpFAdd %float %a %x | %exact = OpFSub %float %b %x
        OpStore %out %exact | ${relaxed("a", "b", "in")}`,
      has: [
        "OpCapability Float16",
        "OpConstant %half 0x1p+1",
        "%in | OpFConvert %half %x | %a = OpFMul %half * * | %b = OpFAdd %half %a * | OpFConvert %float %b | %exact = OpFSub %float * %x",
      ],
      lacks: ["RelaxedPrecision"],
    },
    {
      name: "leaves a lane of a cooperative vector",
      minor: 6,
      code: `OpCapability CooperativeVectorNV | OpExtension "SPV_NV_cooperative_vector" | ${INT_INPUT} | ${relaxed("lane")}
        %Weights = OpTypeCooperativeVectorNV %float %uint_5 | %v = OpConstantNull %Weights
        %lane = OpVectorExtractDynamic %float %v %i`,
      has: ["%lane = OpVectorExtractDynamic %float"],
    },
    {
      name: "halves a lane of a plain vector",
      code: `${INT_INPUT} | ${relaxed("lane")} | %v = OpConstantNull %v3float | %lane = OpVectorExtractDynamic %float %v %i`,
      has: ["%lane = OpVectorExtractDynamic %half"],
    },
    {
      name: "carries a half around a loop",
      code: `${FLOAT_IO} | ${INT_INPUT} | ${relaxed("next", "result")}
        ${loop("%next = OpFAdd %float %sum %x").replace("OpLoopMerge", "%sum = OpPhi %float %x %entry %next %step | OpLoopMerge")}
        %result = OpFNegate %float %sum | OpStore %out %result`,
      has: ["%sum = OpPhi %half"],
    },
    {
      name: "keeps a phi that has a full-precision source and user",
      code: `${FLOAT_IO} | ${INT_INPUT} | ${relaxed("next")}
        ${loop("%next = OpFAdd %float %sum %x").replace("OpLoopMerge", "%sum = OpPhi %float %x %entry %next %step | OpLoopMerge")}
        OpStore %out %sum`,
      has: ["%sum = OpPhi %float", "%next = OpFAdd %half"],
    },
    {
      name: "converts a matrix by columns",
      code: `%mat = OpTypeMatrix %v2float 2 | %m = OpVariable %_ptr_Private_mat Private | %v = OpLoad %mat %m
        %square = OpMatrixTimesMatrix %mat %v %v | OpStore %m %square | ${relaxed("square")}`,
      has: ["OpCompositeExtract %v2float %v 1 | OpFConvert %v2half * | OpCompositeConstruct %mat2v2half"],
    },
    {
      name: "keeps derivatives at 32 bits",
      code: `${FLOAT_IO} | %d = OpDPdx %float %x | ${relaxed("d", "x")}`,
      lacks: ["Float16", "RelaxedPrecision"],
    },
    { name: "leaves full precision", code: `${FLOAT_IO} | %a = OpFMul %float %x %x`, unchanged: true },
  ]),
];
