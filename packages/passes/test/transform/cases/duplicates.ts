import { type Case, withDefaults } from "../case.js";
import { FLOAT_IO } from "./parts.js";

const pair = (type: string, extra = "") => `%_a = ${type} | %_b = ${type} | ${extra}
  %_pa = OpTypePointer Private %_a | %_pb = OpTypePointer Private %_b
  %first = OpVariable %_pa Private | %second = OpVariable %_pb Private`;
const STRUCT = "OpTypeStruct %float %int";
const inArrays = (first: number, second: number) => `%_a = ${STRUCT} | %_b = ${STRUCT}
  %_as = OpTypeArray %_a %int_2 | %_bs = OpTypeArray %_b %int_2
  OpDecorate %_as ArrayStride ${first} | OpDecorate %_bs ArrayStride ${second}`;

export const duplicates: Case[] = [
  ...withDefaults({ flags: "--remove-duplicates" }, [
    {
      name: "merges structs and then the pointers to them",
      code: pair(STRUCT),
      has: [`${STRUCT} | OpTypePointer Private * | %first = OpVariable * Private | %second = OpVariable`],
    },
    {
      name: "keeps structs with different names",
      code: pair(STRUCT, 'OpName %_a "A" | OpName %_b "B"'),
      unchanged: true,
    },
    { name: "keeps a struct with a named member", code: pair(STRUCT, 'OpMemberName %_a 1 "count"'), unchanged: true },
    {
      name: "keeps arrays with different strides",
      code: "%_a = OpTypeArray %float %int_2 | %_b = OpTypeArray %float %int_2 | OpDecorate %_a ArrayStride 4 | OpDecorate %_b ArrayStride 16",
      unchanged: true,
    },
    {
      name: "keeps structs that are in arrays of different strides",
      code: inArrays(8, 16),
      unchanged: true,
    },
    {
      name: "merges structs that are in arrays of one stride",
      code: inArrays(16, 16),
      lacks: [`${STRUCT} | ${STRUCT}`],
    },
    {
      name: "keeps specialization constants with one default",
      code: "%_a = OpSpecConstant %int 1 | %_b = OpSpecConstant %int 1",
      unchanged: true,
    },
    {
      name: "makes a logical copy between merged types a plain one",
      minor: 4,
      code: `${pair(STRUCT)} | %v = OpLoad %_a %first | %w = OpCopyLogical %_b %v | OpStore %second %w`,
      has: ["%w = OpCopyObject"],
    },
    {
      name: "merges the function types that become the same",
      code: `${pair(STRUCT)} | %_f = OpTypeFunction %void %_pa | %_g = OpTypeFunction %void %_pb`,
      lacks: ["OpTypeFunction %void * | OpTypeFunction %void *"],
    },
    {
      name: "drops a repeated decoration",
      illegal: true,
      code: `${FLOAT_IO} | OpDecorate %x RelaxedPrecision | OpDecorate %x RelaxedPrecision`,
      has: ["OpDecorate %x RelaxedPrecision"],
      lacks: ["RelaxedPrecision | OpDecorate %x RelaxedPrecision"],
    },
  ]),
  ...withDefaults({ flags: "--unify-const" }, [
    {
      name: "gives a constant its twin's name",
      code: "%_two = OpConstant %int 2 | %two = OpConstant %int 2 | %sum = OpIAdd %int %_two %two",
      has: ["OpIAdd %int %two %two"],
    },
    { name: "keeps two names", code: "%pair = OpConstant %int 2 | %two = OpConstant %int 2", unchanged: true },
    { name: "leaves types", code: pair(STRUCT), unchanged: true },
    {
      name: "keeps the workgroup size apart",
      model: "GLCompute",
      code: `%_a = OpConstantComposite %v3uint %uint_1 %uint_1 %uint_1 | %_b = OpConstantComposite %v3uint %uint_1 %uint_1 %uint_1
        OpDecorate %_b BuiltIn WorkgroupSize`,
      unchanged: true,
    },
  ]),
];
