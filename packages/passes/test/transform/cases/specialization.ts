import type { Case } from "../case.js";
import { branch, FLOAT_IO } from "./parts.js";

const CONSTANTS = `%size = OpSpecConstant %int 4 | OpDecorate %size SpecId 0
  %gain = OpSpecConstant %float 1 | OpDecorate %gain SpecId 1
  %c = OpSpecConstantFalse %bool | OpDecorate %c SpecId 2`;
const ARRAY = `%twice = OpSpecConstantOp %int IMul %size %int_2 | %Row = OpTypeArray %float %twice
  %row = OpVariable %_ptr_Private_Row Private`;
const GROUP = `%width = OpSpecConstant %uint 1 | OpDecorate %width SpecId 7
  %height = OpSpecConstant %uint 1 | OpDecorate %height SpecId 8
  %group = OpSpecConstantComposite %v3uint %width %height %uint_1 | OpDecorate %group BuiltIn WorkgroupSize
  %across = OpSpecConstantOp %uint CompositeExtract %group 0`;
const set = (pairs: string) => [`--set-spec-const-default-value=${pairs}`];
const FOLD = "--fold-spec-const-op-composite";

export const specialization: Case[] = [
  {
    name: "reads each value by its constant's type",
    flags: set(" 0:-0x10\t1:2.5 2:true "),
    code: CONSTANTS,
    has: [
      "%size = OpSpecConstant %int -16",
      "%gain = OpSpecConstant %float 2.5",
      "%c = OpSpecConstantTrue",
      "SpecId 0",
    ],
  },
  {
    name: "warns of an unknown id",
    flags: set("9:1"),
    code: CONSTANTS,
    unchanged: true,
    warning: /no specialization constant 9/,
  },
  { name: "refuses a value of another type", flags: set("0:1.5"), code: CONSTANTS, error: /size is a 32-bit signed/ },
  { name: "refuses a value out of range", flags: set("0:2147483648"), code: CONSTANTS, error: /cannot be/ },
  { name: "refuses a pair without a value", flags: set("0"), code: CONSTANTS, error: /found 0/ },
  { name: "refuses two values", flags: set("0:1 0:2"), code: CONSTANTS, error: /two values/ },
  {
    name: "fixes scalars and leaves operations",
    flags: "--freeze-spec-const",
    code: `${CONSTANTS} | ${ARRAY}`,
    has: ["%size = OpConstant %int 4", "%c = OpConstantFalse", "OpSpecConstantOp"],
    lacks: ["SpecId"],
  },
  {
    name: "computes an array's length",
    flags: `--freeze-spec-const ${FOLD}`,
    code: `${CONSTANTS} | ${ARRAY}`,
    has: ["%twice = OpConstant %int 8", "OpTypeArray %float %twice"],
  },
  { name: "does not take a default for the value", flags: FOLD, code: `${CONSTANTS} | ${ARRAY}`, unchanged: true },
  {
    name: "leaves a division by zero",
    flags: FOLD,
    code: "%q = OpSpecConstantOp %int SDiv %int_1 %int_0",
    unchanged: true,
  },
  {
    name: "declares the lanes of a vector before it",
    flags: FOLD,
    code: `%v = OpSpecConstantComposite %v2int %int_2 %int_3 | %w = OpSpecConstantOp %v2int IMul %v %v
        %n = OpSpecConstantOp %int CompositeExtract %w 1`,
    has: ["%w = OpConstantComposite %v2int %int_4 %int_9", "%n = OpConstant %int 9"],
  },
  {
    name: "keeps an open lane of the workgroup size, and folds a fixed one",
    flags: FOLD,
    code: `${GROUP} | %deep = OpSpecConstantOp %uint CompositeExtract %group 2`,
    has: ["%across = OpSpecConstantOp", "%deep = OpConstant %uint 1"],
  },
  {
    name: "reads an open lane of any other vector",
    flags: FOLD,
    code: `${CONSTANTS} | %v = OpSpecConstantComposite %v2int %size %int_3
        %n = OpSpecConstantOp %int CompositeExtract %v 0 | %Row = OpTypeArray %float %n`,
    has: ["OpTypeArray %float %size"],
  },
  {
    name: "skips a select on a known condition",
    flags: FOLD,
    code: `${CONSTANTS} | %n = OpSpecConstantOp %int Select %true %size %int_1 | %Row = OpTypeArray %float %n`,
    has: ["OpTypeArray %float %size"],
  },
  {
    name: "decides an and by one side only if that is false",
    flags: FOLD,
    code: `${CONSTANTS} | %no = OpSpecConstantOp %bool LogicalAnd %c %false
        %maybe = OpSpecConstantOp %bool LogicalAnd %true %c | %use = OpLogicalNot %bool %maybe`,
    has: ["%no = OpConstantFalse", "OpLogicalNot %bool %c"],
  },
  {
    name: "specialize: fixes by id and by name, and leaves the rest open",
    options: { specialize: { 0: 3n, gain: 0.1 } },
    code: `${CONSTANTS} | ${ARRAY}`,
    has: [
      "%twice = OpConstant %int 6",
      "%gain = OpConstant %float 0.100000001",
      "%c = OpSpecConstantFalse",
      "SpecId 2",
    ],
  },
  {
    name: "specialize: folds away a branch and an array",
    flags: "-O",
    options: { specialize: { c: true, size: 1 } },
    code: `${CONSTANTS} | ${ARRAY} | ${FLOAT_IO} | %cell = OpAccessChain %_ptr_Private_float %row %size
      ${branch("OpStore %cell %x", "OpStore %cell %gain")} | %y = OpLoad %float %cell | OpStore %out %y`,
    has: ["OpStore %out %x"],
    lacks: ["OpBranchConditional", "OpTypeArray", "OpSelect"],
  },
  {
    name: "specialize: fixes the workgroup size",
    model: "GLCompute",
    options: { specialize: { 7: 8, 8: 4 } },
    code: GROUP,
    has: ["LocalSize 8 4 1", "%group = OpConstantComposite", "%across = OpConstant %uint 8", "BuiltIn WorkgroupSize"],
  },
  {
    name: "specialize: folds the known side of a workgroup size that stays open",
    model: "GLCompute",
    options: { specialize: { width: 8 } },
    code: GROUP,
    has: ["LocalSize 1 1 1", "%group = OpSpecConstantComposite", "%across = OpConstant %uint 8"],
  },
  {
    name: "specialize: turns LocalSizeId into LocalSize",
    model: "GLCompute",
    options: { specialize: { size: 16 } },
    code: `${CONSTANTS} | OpExecutionModeId %main LocalSizeId %size %int_1 %int_1`,
    has: ["OpExecutionMode %main LocalSize 16 1 1"],
  },
  {
    name: "specialize: a name stands for every constant with its id",
    options: { specialize: { size: 9 } },
    code: `${CONSTANTS} | %twin = OpSpecConstant %uint 1 | OpDecorate %twin SpecId 0`,
    has: ["%twin = OpConstant %uint 9"],
  },
  {
    name: "specialize: warns of an unknown key",
    options: { specialize: { sise: 1 } },
    code: CONSTANTS,
    unchanged: true,
    warning: /sise/,
  },
  {
    name: "specialize: refuses two values",
    options: { specialize: { size: 1, 0: 2 } },
    code: CONSTANTS,
    error: /two values/,
  },
  { name: "specialize: refuses a boolean of 2", options: { specialize: { c: 2 } }, code: CONSTANTS, error: /boolean/ },
  {
    name: "specialize: refuses a number that would overflow",
    options: { specialize: { gain: 1e60 } },
    code: CONSTANTS,
    error: /cannot be/,
  },
  {
    name: "specialize: takes an infinity that is asked for",
    options: { specialize: { gain: Infinity } },
    code: CONSTANTS,
    has: ["%gain = OpConstant %float 0x1p+128"],
  },
  {
    name: "specialize: refuses an empty array",
    options: { specialize: { size: 0 } },
    code: `${CONSTANTS} | ${ARRAY}`,
    error: /with these specialization values/,
  },
];
