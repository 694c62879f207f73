// The other results that a float instruction may give. A run that picks among them at random shows which outputs
// depend on a choice that the module leaves open, and by how much.
import {
  type EvaluationMode,
  type Lane,
  Liberty,
  type Operation,
  operationFor,
  POISON,
  signatureOf,
  UNDEFINED_BEHAVIOR,
  type Value,
} from "@spirvana/fold";
import { Decoration, hasDecoration, type Instruction, isOp, Op, OpClass } from "@spirvana/ir";
import type { Bits, FloatFormat } from "@spirvana/numeric";
import type { Chooser } from "../machine/chooser.js";
import type { Site } from "../machine/site.js";
import { type Datum, isNumber, isParts, type Leaf, lanesOf, mapLanes, someLane } from "../values/datum.js";
import { laneTypeOf } from "../values/scalar-type.js";

/** They pass bits on, or ask what kind of float they are, so a NaN or an infinity is no poison to them. */
function movesBits({ op, inst }: Site): boolean {
  const testsItself = isComparison(op) && inst.arg0 === inst.arg1;
  return (
    testsItself ||
    op === Op.Select ||
    op === Op.Bitcast ||
    (op >= Op.IsNan && op <= Op.Unordered && op !== Op.LessOrGreater)
  );
}

export function isComparison(op: Op): boolean {
  return isOp(op, OpClass.IntegerComparison | OpClass.FloatComparison);
}

function rearranges(op: Op): boolean {
  return isOp(op, OpClass.Move) || op === Op.Transpose || op === Op.ArithmeticFenceEXT;
}

/** Whether the result is never rounded, so that rearranging the arithmetic around it changes only its operands. */
function isExact(op: Op): boolean {
  switch (op) {
    case Op.FNegate:
    case Op.GlslFAbs:
    case Op.GlslFSign:
    case Op.GlslFloor:
    case Op.GlslCeil:
    case Op.GlslTrunc:
    case Op.GlslRound:
    case Op.GlslRoundEven:
    case Op.GlslFMin:
    case Op.GlslFMax:
    case Op.GlslFClamp:
    case Op.GlslNMin:
    case Op.GlslNMax:
    case Op.GlslNClamp:
    case Op.GlslStep:
    case Op.ConvertSToF:
    case Op.ConvertUToF:
      return true;
    default:
      return false;
  }
}

function formatOf({ type }: Instruction): FloatFormat | null {
  return (type && laneTypeOf(type)?.format) ?? null;
}

function libertiesOf({ program, inst }: Site): number {
  return hasDecoration(inst, Decoration.NoContraction) ? Liberty.None : program.liberties.taken(inst);
}

/** Whether a lane of the result comes from a product in which one factor is zero. */
function hasZeroFactor(op: Op, format: FloatFormat, operands: readonly Datum[], index: number): boolean {
  const isZero = (lane: Leaf): boolean => isNumber(lane) && format.isZero(lane);
  const laneOf = (value: Datum | undefined): Leaf => (isParts(value) ? value[index] : value) as Leaf;
  const [a, b, c] = operands;
  switch (op) {
    case Op.FMul:
    case Op.VectorTimesScalar:
    case Op.GlslFma:
      return isZero(laneOf(a)) || isZero(laneOf(b));
    case Op.GlslFMix:
      return operands.map(laneOf).some(isZero) || laneOf(c) === format.one;
    default:
      return op >= Op.MatrixTimesScalar && op <= Op.Dot && operands.some((value) => someLane(value, isZero));
  }
}

/** Where a product with zero may drop its other operand, the NaN that it gave stands for any value. */
function dropped(op: Op, format: FloatFormat, operands: readonly Datum[], result: Datum): Datum {
  const open = (part: Datum, index: number): Datum =>
    mapLanes(part, (lane) =>
      isNumber(lane) && format.isNaN(lane) && hasZeroFactor(op, format, operands, index) ? POISON : lane,
    );
  return isParts(result) ? result.map(open) : open(result, 0);
}

/** A multiply and add that may also round twice. */
function unfused(site: Site, mode: EvaluationMode): Operation | null {
  if (site.op !== Op.GlslFma && site.op !== Op.ClMad) return null;
  const { type } = signatureOf(site.inst);
  const [multiply, add] = [Op.FMul, Op.FAdd].map((op: Op) => operationFor({ op, type, operands: [type, type] }, mode));
  return multiply && add ? ([a, b, c]) => add([multiply([a, b] as Value[]), c] as Value[]) : null;
}

/** Operands so close that rounding alone may have parted them are taken as equal. */
function merged(format: FloatFormat, [a, b]: readonly Datum[]): Datum[] {
  const closeness = 2 ** (5 - format.precision);
  const lanes = lanesOf(a).map((lane: Lane, i: number): Lane => {
    const other = lanesOf(b)[i] as Lane;
    if (lane === POISON || other === POISON) return lane;
    const [x, y] = [format.toNumber(lane as Bits), format.toNumber(other as Bits)];
    return Math.abs(x - y) <= Math.abs(y) * closeness ? other : lane;
  });
  return [isParts(a) ? lanes : (lanes[0] as Lane), b as Datum];
}

type ChosenOperation = (operands: readonly Datum[], chooser: Chooser) => Datum | typeof UNDEFINED_BEHAVIOR;

/** An operation with the liberties that its module and the program's float mode grant, or null if it has no floats. */
export function withChoices(site: Site, operation: Operation, mode: EvaluationMode): ChosenOperation | null {
  const { op, inst } = site;
  const formats = inst.args().map(formatOf);
  const resultFormat = formatOf(inst);
  if (rearranges(op) || (!resultFormat && !formats.some(Boolean))) return null;
  const moves = movesBits(site);
  const liberties = moves ? libertiesOf(site) & Liberty.NSZ : libertiesOf(site);
  const isFree = (liberties & Liberty.Rearranging) !== 0;
  const rounds = isFree && resultFormat !== null && !isExact(op);
  const compared = isFree && isComparison(op) ? formats[0] : null;
  const alternative = unfused(site, mode);
  const canUnderflow = rounds && op !== Op.FAdd && op !== Op.FSub;

  const vary = (format: FloatFormat, lane: Lane, chooser: Chooser): Lane => {
    if (lane === POISON) return lane;
    const bits = lane as Bits;
    if (format.isNaN(bits)) return liberties & Liberty.NotNaN ? POISON : moves ? bits : chooser.nan(format);
    if (rounds && format.isInfinite(bits)) chooser.strain = 1;
    if (format.isInfinite(bits)) return liberties & Liberty.NotInf ? POISON : bits;
    if (format.isZero(bits)) return liberties & Liberty.NSZ ? chooser.zero(format) : bits;
    return rounds ? chooser.near(format, bits) : bits;
  };

  return (given, chooser) => {
    let operands = given.map((value: Datum, i: number): Datum => {
      const format = formats[i];
      return format ? mapLanes(value, (lane: Lane): Lane => vary(format, lane, chooser)) : value;
    });
    if (compared && chooser.random.chance(0.25)) operands = merged(compared, operands);
    const result = (alternative && chooser.random.chance(0.5) ? alternative : operation)(operands as Value[]);
    if (result === UNDEFINED_BEHAVIOR || !resultFormat) return result;
    const kept = liberties & Liberty.DropNaN ? dropped(op, resultFormat, operands, result) : result;
    return mapLanes(kept, (lane: Lane): Lane => {
      const isZero = canUnderflow && lane !== POISON && resultFormat.isZero(lane as Bits);
      // Another order of the same factors might not have lost everything.
      if (isZero && given.every((value, i) => !hasZero(formats[i], value)))
        return chooser.near(resultFormat, lane as Bits);
      return vary(resultFormat, lane, chooser);
    });
  };
}

function hasZero(format: FloatFormat | null | undefined, value: Datum): boolean {
  return !format || someLane(value, (lane) => lane === POISON || format.isZero(lane as Bits));
}
