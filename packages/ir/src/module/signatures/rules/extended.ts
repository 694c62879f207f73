import { Op } from "../../../grammar/generated/enums.js";
import { range } from "../../../opcodes/rows.js";
import type { Instruction } from "../../instruction.js";
import { isPointerType, laneCount, pointeeOf } from "../../types.js";
import * as is from "../demands.js";
import { expectType, fail } from "../failure.js";
import type { Setting } from "../options.js";
import { componentOf, type Define, type Demand, sized } from "../signature.js";
import { LANES, Trait, typeTraits } from "../traits.js";

/** GLSL.std.450, and AMD's three-operand minimum and maximum. A later line overrides a range before it. */
export function defineGlsl(define: Define): void {
  const { same, intAlike, float } = is;
  const word = sized(is.intScalar, 0, 32);
  const floats = (lanes: number): Demand => sized(is.floatVector, lanes, 32);
  const [double, twoWords] = [sized(is.floatScalar, 0, 64), sized(is.intVector, 2, 32)];
  define([...range(Op.GlslRound, Op.GlslNClamp), Op.FMin3AMD, Op.FMax3AMD, Op.FMid3AMD], float, [same, same, same]);
  define(
    [
      ...[Op.GlslSAbs, Op.GlslSSign, Op.GlslUMin, Op.GlslSMin, Op.GlslUMax, Op.GlslSMax, Op.GlslUClamp, Op.GlslSClamp],
      ...[Op.GlslIMix, Op.GlslFindILsb, Op.GlslFindSMsb, Op.GlslFindUMsb],
      ...[Op.UMin3AMD, Op.SMin3AMD, Op.UMax3AMD, Op.SMax3AMD, Op.UMid3AMD, Op.SMid3AMD],
    ],
    is.int,
    [intAlike, intAlike, intAlike],
  );
  define([Op.GlslDeterminant], is.floatScalar, [is.matrix], checkSquare);
  define([Op.GlslMatrixInverse], is.matrix, [same], checkSquare);
  define([Op.GlslModf, Op.GlslFrexp], float, [same, is.pointer], checkSecondResult);
  define([Op.GlslModfStruct, Op.GlslFrexpStruct], is.struct, [float], checkResultPair);
  define([Op.GlslLdexp], float, [same, is.intLanes]);
  define([Op.GlslPackSnorm4x8, Op.GlslPackUnorm4x8], word, [floats(4)]);
  define(range(Op.GlslPackSnorm2x16, Op.GlslPackHalf2x16), word, [floats(2)]);
  define([Op.GlslPackDouble2x32], double, [twoWords]);
  define(range(Op.GlslUnpackSnorm2x16, Op.GlslUnpackHalf2x16), floats(2), [word]);
  define([Op.GlslUnpackSnorm4x8, Op.GlslUnpackUnorm4x8], floats(4), [word]);
  define([Op.GlslUnpackDouble2x32], twoWords, [double]);
  define([Op.GlslLength, Op.GlslDistance], is.floatScalar, [is.floatsOfResult, is.sameAsFirst]);
  define([Op.GlslCross], sized(is.floatVector, 3, 0), [same, same]);
  define([Op.GlslRefract], float, [same, same, is.floatScalar]);
  define([Op.GlslInterpolateAtCentroid, Op.GlslInterpolateAtSample], float, [is.anything, word], checkInterpolant);
  define([Op.GlslInterpolateAtOffset], float, [is.anything, sized(is.floatVector, 2, 0)], checkInterpolant);
}

/** OpenCL.std. A later line overrides a range before it. */
export function defineOpenCl(define: Define): void {
  const { same, float, int, intScalar, pointer, anything } = is;
  define(range(Op.ClAcos, Op.ClFastNormalize), float, [same, same, same]);
  define([...range(Op.ClSAbs, Op.ClUMul24), ...range(Op.ClUAbs, Op.ClUMadHi)], int, [same, same, same]);
  define([Op.ClFract, Op.ClModf, Op.ClSincos, Op.ClFrexp, Op.ClLgammaR], float, [same, pointer], checkSecondResult);
  define([Op.ClRemquo], float, [same, same, pointer], checkSecondResult);
  define([Op.ClIlogb], int, [is.floatLanes]);
  define([Op.ClLdexp, Op.ClPown, Op.ClRootn], float, [same, is.intLanes]);
  define([Op.ClNan], float, [is.intAlike]);
  define([Op.ClCross], is.floatVector, [same, same], checkCross);
  define([Op.ClDistance, Op.ClLength, Op.ClFastDistance, Op.ClFastLength], is.floatScalar, [
    is.floatsOfResult,
    is.sameAsFirst,
  ]);
  define([Op.ClUUpsample, Op.ClSUpsample], int, [is.intLanes, is.sameAsFirst]);
  define([Op.ClVloadn, Op.ClVloadHalf, Op.ClVloadHalfn, Op.ClVloadaHalfn], is.number, [intScalar, pointer]);
  define(
    [Op.ClVstoren, ...range(Op.ClVstoreHalf, Op.ClVstoreHalfnR), Op.ClVstoreaHalfn, Op.ClVstoreaHalfnR],
    anything,
    [is.number, intScalar, pointer],
  );
  define([Op.ClShuffle], is.vector, [is.vector, is.intLanes]);
  define([Op.ClShuffle2], is.vector, [is.vector, is.sameAsFirst, is.intLanes]);
  define([Op.ClPrintf], intScalar, [pointer]);
  define([Op.ClPrefetch], anything, [pointer, intScalar]);
  define([Op.ClBitselect], is.number, [same, same, same]);
  define([Op.ClSelect], is.number, [same, same, is.intAlike]);
}

function checkSquare(inst: Instruction): void {
  const matrix = inst.arg0.valueType;
  if (matrix.literal(0) !== laneCount(matrix.arg0)) fail(inst, `needs %${inst.arg0.id} to be square`);
  if (inst.op === Op.GlslDeterminant) expectType(inst, inst, componentOf(matrix));
}

function checkCross(inst: Instruction): void {
  const lanes = laneCount(inst.valueType);
  if (lanes !== 3 && lanes !== 4) fail(inst, "needs vectors of three or four lanes");
}

/** Whether the second thing that an instruction makes of a float of type `first` may have the type `second`. */
function fitsSecond(op: Op, first: Instruction, second: Instruction): boolean {
  const isFloat =
    op === Op.GlslModf || op === Op.GlslModfStruct || op === Op.ClFract || op === Op.ClModf || op === Op.ClSincos;
  return isFloat
    ? second === first
    : (typeTraits(second) & Trait.Int) !== 0 && ((typeTraits(second) ^ typeTraits(first)) & LANES) === 0;
}

function checkSecondResult(inst: Instruction): void {
  const pointer = inst.arg(inst.argCount - 1);
  const pointee = pointeeOf(pointer.valueType);
  if (pointee !== null && !fitsSecond(inst.op, inst.valueType, pointee)) {
    fail(inst, `cannot store its second result through %${pointer.id}`);
  }
}

function checkResultPair(inst: Instruction): void {
  const pair = inst.valueType;
  const operand = inst.arg0.valueType;
  if (pair.argCount !== 2 || pair.arg0 !== operand || !fitsSecond(inst.op, operand, pair.arg1)) {
    fail(inst, `needs its result to be a struct of %${operand.id} and its second result`);
  }
}

function checkInterpolant(inst: Instruction, { options }: Setting): void {
  const interpolant = inst.arg0;
  if (isPointerType(interpolant.valueType)) expectType(inst, inst, pointeeOf(interpolant.valueType) ?? inst.valueType);
  else if (options.beforeHlslLegalization) expectType(inst, inst, interpolant.valueType);
  else fail(inst, `needs %${interpolant.id} to be a pointer`);
}
