import { Op } from "../../../grammar/generated/enums.js";
import { range } from "../../../opcodes/rows.js";
import type { Instruction } from "../../instruction.js";
import { laneCount, type Types } from "../../types.js";
import * as is from "../demands.js";
import { fail } from "../failure.js";
import { componentOf, type Define } from "../signature.js";
import { LANES, Trait, totalBits, traitsOf, typeTraits, WIDTH } from "../traits.js";

/** Arithmetic, bit, logical, comparison and conversion instructions. */
export function defineArithmetic(define: Define): void {
  const { same, intAlike, intLanes, floatLanes, intScalar } = is;
  define([Op.FNegate, Op.QuantizeToF16, ...range(Op.DPdx, Op.FwidthCoarse)], is.float, [same]);
  define([Op.FAdd, Op.FSub, Op.FMul, Op.FDiv, Op.FRem, Op.FMod, Op.FmaKHR], is.float, [same, same, same]);
  define([Op.SNegate, Op.IAdd, Op.ISub, Op.IMul, Op.SDiv, Op.SRem, Op.SMod], is.int, [intAlike, intAlike]);
  define([Op.UDiv, Op.UMod], is.unsigned, [same, same]);
  define(range(Op.IAddCarry, Op.SMulExtended), is.struct, [is.int, is.sameAsFirst], checkExtended);
  define([Op.Dot], is.floatScalar, [is.floatsOfResult, is.sameAsFirst], checkDot);
  define(range(Op.SDot, Op.SUDotAccSat), intScalar, [is.int, is.intLikeFirst, same]);

  define([Op.VectorTimesScalar], is.vector, [same, is.component]);
  define([Op.MatrixTimesScalar], is.composite, [same, is.component], checkIsMatrix);
  define([Op.VectorTimesMatrix], is.floatVector, [is.floatVector, is.matrix], checkProduct, inferProduct);
  define([Op.MatrixTimesVector], is.floatVector, [is.matrix, is.floatVector], checkProduct, inferProduct);
  define([Op.MatrixTimesMatrix], is.matrix, [is.matrix, is.matrix], checkProduct, inferProduct);
  define([Op.OuterProduct], is.matrix, [is.floatVector, is.floatVector], checkProduct, inferProduct);
  define([Op.Transpose], is.matrix, [is.matrix], checkProduct, inferProduct);

  define(range(Op.ShiftRightLogical, Op.ShiftLeftLogical), is.int, [intAlike, intLanes]);
  define(range(Op.BitwiseOr, Op.Not), is.int, [intAlike, intAlike]);
  define([Op.BitFieldInsert], is.int, [same, same, intScalar, intScalar]);
  define([Op.BitFieldSExtract, Op.BitFieldUExtract, Op.BitReverse], is.int, [same, intScalar, intScalar]);
  define([Op.BitCount], is.int, [intLanes]);

  define([Op.Any, Op.All], is.boolScalar, [is.boolVector]);
  define(range(Op.LogicalEqual, Op.LogicalNot), is.bool, [same, same]);
  define(range(Op.IEqual, Op.SLessThanEqual), is.bool, [intLanes, is.intLikeFirst]);
  define(range(Op.IsNan, Op.Unordered), is.bool, [floatLanes, is.sameAsFirst]);
  define(range(Op.FOrdEqual, Op.FUnordGreaterThanEqual), is.bool, [floatLanes, is.sameAsFirst]);

  define([Op.ConvertFToU], is.unsigned, [floatLanes]);
  define([Op.ConvertFToS], is.int, [floatLanes]);
  define([Op.ConvertSToF, Op.ConvertUToF], is.float, [intLanes]);
  define([Op.UConvert], is.unsigned, [intLanes], checkWidthChanges);
  define([Op.SConvert], is.int, [intLanes], checkWidthChanges);
  define([Op.FConvert], is.float, [floatLanes], checkFormatChanges);
  define([Op.SatConvertSToU, Op.SatConvertUToS], is.int, [intLanes]);
  define([Op.ConvertPtrToU], is.int, [is.bits]);
  define([Op.ConvertUToPtr], is.bits, [is.int]);
  define(range(Op.PtrCastToGeneric, Op.GenericCastToPtrExplicit), is.pointer, [is.pointer]);
  define([Op.Bitcast], is.bits, [is.bits], checkBitcast);
}

function checkExtended(inst: Instruction): void {
  const [pair, half] = [inst.valueType, inst.arg0.valueType];
  if (pair.argCount !== 2 || pair.arg0 !== half || pair.arg1 !== half) {
    fail(inst, `needs its result to be a struct of two %${half.id}`);
  }
  if (inst.op !== Op.SMulExtended && typeTraits(half) & Trait.Signed) fail(inst, "needs unsigned operands");
}

function checkDot(inst: Instruction): void {
  if (!(traitsOf(inst.arg0) & Trait.Vector)) fail(inst, `needs %${inst.arg0.id} to be a vector`);
}

function checkIsMatrix(inst: Instruction): void {
  if (!(traitsOf(inst) & (Trait.Matrix | Trait.Unsized))) fail(inst, "needs its result to be a matrix");
}

/** A vector counts as one column. */
const columnsOf = ({ valueType }: Instruction): number => (valueType.op === Op.TypeMatrix ? valueType.literal(0) : 1);
const rowsOf = ({ valueType }: Instruction): number =>
  laneCount(valueType.op === Op.TypeMatrix ? valueType.arg0 : valueType);

/** The rows and columns of what a product or a transposition gives, or null if its operands do not fit together. */
function productSize({ op, arg0: left, arg1: right }: Instruction): [rows: number, columns: number] | null {
  if (op === Op.Transpose) return [columnsOf(left), rowsOf(left)];
  if (op === Op.OuterProduct) return [rowsOf(left), rowsOf(right)];
  if (op === Op.VectorTimesMatrix) return rowsOf(left) === rowsOf(right) ? [columnsOf(right), 1] : null;
  return columnsOf(left) === rowsOf(right) ? [rowsOf(left), columnsOf(right)] : null;
}

function checkProduct(inst: Instruction): void {
  const component = componentOf(inst.valueType);
  const first = componentOf(inst.arg0.valueType);
  const last = componentOf(inst.arg(inst.argCount - 1).valueType);
  if (first !== component || last !== component) fail(inst, "needs operands of its result's component type");
  const size = productSize(inst);
  if (size?.[0] !== rowsOf(inst) || size[1] !== columnsOf(inst)) {
    fail(inst, "has operands and a result whose sizes do not fit together");
  }
}

function inferProduct(inst: Instruction, types: Types): Instruction {
  const [rows, columns] = productSize(inst) ?? fail(inst, "has operands whose sizes do not fit together");
  const column = types.vector(componentOf(inst.arg0.valueType), rows);
  return columns === 1 ? column : types.matrix(column, columns);
}

function checkWidthChanges(inst: Instruction): void {
  const result = traitsOf(inst);
  if (((result ^ traitsOf(inst.arg0)) & WIDTH) === 0 && !(result & Trait.Unsized)) {
    fail(inst, `does not change the width of %${inst.arg0.id}`);
  }
}

function checkFormatChanges(inst: Instruction): void {
  if (inst.type === inst.arg0.type) fail(inst, `does not change the width of %${inst.arg0.id}`);
}

/** A long vector has more lanes than the traits can count, or a number of them that an id gives. */
function hasKnownSize(traits: number): boolean {
  return !(traits & (Trait.Opaque | Trait.Unsized)) && (traits & LANES) !== LANES;
}

function checkBitcast(inst: Instruction): void {
  const to = traitsOf(inst);
  const from = traitsOf(inst.arg0);
  if ((to | from) & Trait.Pointer) {
    if ((to | from) & Trait.Float) fail(inst, "converts between a pointer and a float");
  } else if (hasKnownSize(to) && hasKnownSize(from) && totalBits(to) !== totalBits(from)) {
    fail(inst, `turns ${totalBits(from)} bits into ${totalBits(to)}`);
  }
}
