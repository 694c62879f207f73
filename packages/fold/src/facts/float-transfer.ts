// The classes of a float result, given those of the operands.
//
// Within one class each operation here is monotonic in each operand, so its results lie between those at the classes'
// ends. The ends are those of f16: the wider formats order the same outcomes alike, which the proof checks.
import { Op } from "@spirvana/ir";
import { classOfNumber, eachClass, FloatClass, orFlushed } from "../language/float-classes.js";

const MIN_NORMAL: number = 2 ** -14;
const TINIEST: number = 2 ** -24;
const LARGEST: number = 65504;
const BELOW_ONE: number = 1 - 2 ** -11;
const ABOVE_ONE: number = 1 + 2 ** -10;
const INFINITY: number = Number.POSITIVE_INFINITY;
const ENDS_BY_RANK: readonly (readonly number[])[] = [
  [0],
  [TINIEST, MIN_NORMAL - TINIEST],
  [MIN_NORMAL, BELOW_ONE],
  [1],
  [ABOVE_ONE, LARGEST],
  [INFINITY],
];

function endsOf(single: FloatClass): readonly number[] {
  const position = 31 - Math.clz32(single);
  if (position === 12) return [Number.NaN];
  const ends = ENDS_BY_RANK[position < 6 ? 5 - position : position - 6] as number[];
  return position < 6 ? ends.map((end: number): number => -end) : ends;
}

/** The classes that an exact result may round to, in either direction. One in a gap may go to either side. */
function rounded(exact: number): number {
  const size = Math.abs(exact);
  const single = classOfNumber(exact, MIN_NORMAL);
  const outward = exact < 0 ? single >> 1 : single << 1;
  const inward = exact < 0 ? single << 1 : single >> 1;
  if ((size > 0 && size < TINIEST) || (size > 1 && size < ABOVE_ONE)) return single | inward;
  const isBeyond =
    (size > MIN_NORMAL - TINIEST && size < MIN_NORMAL) ||
    (size > BELOW_ONE && size < 1) ||
    (size > LARGEST && size < INFINITY);
  return isBeyond ? single | outward : single;
}

/** Every class from the lowest of a mask to the highest. */
function span(classes: number): number {
  const numbers = classes & ~FloatClass.NaN;
  return numbers === 0 ? classes : classes | ((2 << (31 - Math.clz32(numbers))) - (numbers & -numbers));
}

/** What one class of each operand gives. */
type Transfer = (a: FloatClass, b: FloatClass) => number;

function monotonic(exact: (m: number, n: number) => number): Transfer {
  return (a, b) => {
    let corners = 0;
    for (const m of endsOf(a)) for (const n of endsOf(b)) corners |= rounded(exact(m, n));
    return span(corners);
  };
}

/** With a NaN, `FMin` may give either operand and `NMin` gives the other. */
function extreme(pick: (m: number, n: number) => number, avoidsNaN: boolean): Transfer {
  const ofNumbers = monotonic(pick);
  return (a, b) => {
    if (a !== FloatClass.NaN && b !== FloatClass.NaN) return ofNumbers(a, b);
    return avoidsNaN ? (a === FloatClass.NaN ? b : a) : a | b;
  };
}

const { PosZero, PosSubnormal, PosSmall, PosOne, Negative, NotFinite, Zero } = FloatClass;

const fraction: Transfer = (a) =>
  Zero |
  PosSubnormal |
  PosSmall |
  (a & (FloatClass.NegSmall | FloatClass.NegSubnormal) ? PosOne : 0) |
  (a & NotFinite ? FloatClass.NaN : 0);

/** A square root is only bounded, so nothing but its sign is kept. */
const root: Transfer = (a) => Zero | FloatClass.Positive | (a & (Negative | NotFinite) ? FloatClass.NaN : 0);

let transfers: Map<Op, Transfer> | undefined;

/** The operations on one or two floats that classes pass through. */
export function floatTransfers(): ReadonlyMap<Op, Transfer> {
  transfers ??= new Map<Op, Transfer>([
    [Op.FAdd, monotonic((m, n) => m + n)],
    [Op.FSub, monotonic((m, n) => m - n)],
    [Op.FMul, monotonic((m, n) => m * n)],
    [Op.VectorTimesScalar, monotonic((m, n) => m * n)],
    [Op.FNegate, monotonic((m) => -m)],
    [Op.GlslFAbs, monotonic(Math.abs)],
    [Op.ClFabs, monotonic(Math.abs)],
    [Op.GlslFloor, monotonic(Math.floor)],
    [Op.ClFloor, monotonic(Math.floor)],
    [Op.GlslCeil, monotonic(Math.ceil)],
    [Op.GlslTrunc, monotonic(Math.trunc)],
    [Op.GlslFMin, extreme(Math.min, false)],
    [Op.GlslFMax, extreme(Math.max, false)],
    [Op.GlslNMin, extreme(Math.min, true)],
    [Op.GlslNMax, extreme(Math.max, true)],
    [Op.GlslFract, fraction],
    [Op.GlslSqrt, root],
    [Op.GlslStep, () => PosZero | PosOne],
  ]);
  return transfers;
}

/** Whether one unknown operand leaves the result unknown. Most walks end so, and need not look at the other. */
export const isArithmetic = (op: Op): boolean =>
  op === Op.FAdd || op === Op.FSub || op === Op.FMul || op === Op.VectorTimesScalar;

const memo = new Map<Op, Map<number, number>>();

/** For an operation of one operand, `b` is any single class. */
export function transferFloat(op: Op, a: number, b: number): number {
  const transfer = floatTransfers().get(op);
  if (transfer === undefined || (isArithmetic(op) && (a === FloatClass.All || b === FloatClass.All)))
    return FloatClass.All;
  const known = memo.get(op) ?? new Map<number, number>();
  const key = (a << 13) | b;
  let classes = known.get(key);
  if (classes === undefined) {
    classes = 0;
    const rights = eachClass(orFlushed(b));
    for (const left of eachClass(orFlushed(a))) for (const right of rights) classes |= orFlushed(transfer(left, right));
    memo.set(op, known.set(key, classes));
  }
  return classes;
}

/** The classes of a value times itself. */
export function square(a: number): number {
  const size = transferFloat(Op.GlslFAbs, a, PosZero);
  return transferFloat(Op.FMul, size, size);
}

/** The classes of an integer converted to a float. Only f16 is narrow enough to overflow. */
export function ofInteger(mayBeNegative: boolean, floatWidth: number): number {
  const classes = PosZero | PosOne | FloatClass.PosLarge | (floatWidth === 16 ? FloatClass.PosInf : 0);
  return mayBeNegative ? classes | transferFloat(Op.FNegate, classes & ~PosZero, PosZero) : classes;
}
