// Checks the float facts against the evaluator, on every pair of edge values and on random ones, in every mode.
import { Op, opName } from "@spirvana/ir";
import { type Bits, Denormals, type Float, Rounding } from "@spirvana/numeric";
import type { EvaluationMode } from "../../src/evaluate/index.js";
import {
  absolute,
  arithmetic,
  type Bounds,
  boundsOfNumber,
  clamped,
  classesWithin,
  joinBounds,
  maximum,
  minimum,
  negated,
  UNBOUNDED,
} from "../../src/facts/float-bounds.js";
import { compareBounds, compareFloats, isFloatComparison, refineFloat } from "../../src/facts/float-compare.js";
import { floatTransfers, ofInteger, square, transferFloat } from "../../src/facts/float-transfer.js";
import { classOf, FloatClass, withEitherSign } from "../../src/language/float-classes.js";
import { sortFor } from "../../src/language/lanes.js";
import { floatOf, Kind, type Sort } from "../../src/language/terms.js";
import { edgesOf, Sampler } from "../../src/prove/samples.js";
import { type FactCheck, operationOf, opsFrom } from "./integer.js";

const RANDOM_PAIRS: number = 1000;

const MODES: readonly EvaluationMode[] = [Rounding.NearestEven, Rounding.TowardZero].flatMap((rounding: Rounding) =>
  [Denormals.Keep, Denormals.Flush].map(
    (denormals: Denormals): EvaluationMode => ({ rounding, denormals, inexact: true }),
  ),
);

type PropertyAt = (f: Float, sort: Sort, mode: EvaluationMode) => (a: Bits, b: Bits) => boolean;

function floatCheck(name: string, propertyAt: PropertyAt): FactCheck {
  const run = (): string | null => {
    const sampler = new Sampler();
    for (const sort of [16, 32, 64].map((width: number): Sort => sortFor(Kind.Float, width))) {
      const edges = edgesOf(sort);
      const pairs = edges.flatMap((a: Bits) => edges.map((b: Bits) => [a, b] as const));
      for (let i = 0; i < RANDOM_PAIRS; i++) pairs.push([sampler.number(sort), sampler.number(sort)]);
      const f = floatOf(sort);
      for (const mode of MODES) {
        const property = propertyAt(f, sort, mode);
        const wrong = pairs.find(([a, b]): boolean => !property(a, b));
        if (wrong) return `${wrong.map((bits: Bits): string => f.toHex(bits)).join(" and ")} at ${sort.width} bits`;
      }
    }
    return null;
  };
  return { name: `(facts) ${name}`, run };
}

/** Checks that `transfer` describes what `op` gives. */
export function floatTransferCheck(op: Op, transfer: typeof transferFloat): FactCheck {
  return floatCheck(opName(op), (f, sort, mode) => {
    const operation = operationOf(op, sort, mode);
    return (a, b) => {
      const result = operation(a, b);
      const classes = transfer(op, classOf(f, a), classOf(f, b));
      const mayPassNaN = (op === Op.GlslFMin || op === Op.GlslFMax) && (f.isNaN(a) || f.isNaN(b));
      if (mayPassNaN && !(classes & FloatClass.NaN)) return false;
      return typeof result === "symbol" || (classOf(f, result as Bits) & classes) !== 0;
    };
  });
}

/** Bounds that hold `a`, from the tightest to none. */
function boundsAround(f: Float, a: Bits, b: Bits): Bounds[] {
  const own = boundsOfNumber(f, f.toNumber(a));
  return [own, joinBounds(own, boundsOfNumber(f, f.toNumber(b))), UNBOUNDED];
}

/** Checks that `transfer` bounds what `op` gives. A third operand is 2. */
export function boundsCheck(op: Op, transfer: (f: Float, a: Bounds, b: Bounds) => Bounds): FactCheck {
  return floatCheck(`the bounds of ${opName(op)}`, (f, sort, mode) => {
    const operation = operationOf(op, sort, mode);
    return (a, b) => {
      const result = operation(a, b, f.fromNumber(2));
      if (typeof result === "symbol") return true;
      const number = f.toNumber(result as Bits);
      const holds = (bounds: Bounds): boolean =>
        (Number.isNaN(number) ? bounds.mayBeNaN : number >= bounds.low && number <= bounds.high) &&
        (classOf(f, result as Bits) & classesWithin(f, bounds)) !== 0;
      return boundsAround(f, a, b).every((m) => boundsAround(f, b, a).every((n) => holds(transfer(f, m, n))));
    };
  });
}

function boundsChecks(): FactCheck[] {
  return [
    ...[Op.FAdd, Op.FSub, Op.FMul, Op.FDiv].map((op) => boundsCheck(op, (f, a, b) => arithmetic(op, f, a, b))),
    boundsCheck(Op.FNegate, (_f, a) => negated(a)),
    boundsCheck(Op.GlslFAbs, (_f, a) => absolute(a)),
    boundsCheck(Op.GlslNMin, (_f, a, b) => minimum(a, b, true)),
    boundsCheck(Op.GlslNMax, (_f, a, b) => maximum(a, b, true)),
    boundsCheck(Op.GlslNClamp, (f, a, b) => clamped(a, b, joinBounds(b, boundsOfNumber(f, 2)), true)),
  ];
}

export function floatFactChecks(): FactCheck[] {
  const test = (op: Op): FactCheck =>
    floatCheck(opName(op), (f, sort, mode) => {
      const operation = operationOf(op, sort, mode);
      return (a, b) => {
        const [outcome, ofA, ofB] = [operation(a, b) as boolean, classOf(f, a), classOf(f, b)];
        const isKept = (refineFloat(op, outcome, FloatClass.All, ofB) & ofA) !== 0;
        const bySize = (m: Bounds): boolean =>
          (compareBounds(op, m, boundsOfNumber(f, f.toNumber(b))) ?? outcome) === outcome;
        if (isFloatComparison(op) && !boundsAround(f, a, b).every(bySize)) return false;
        return isKept && (compareFloats(op, ofA, ofB) ?? outcome) === outcome;
      };
    });
  const converts: PropertyAt =
    (f, { width }, { rounding }) =>
    (a) =>
      [false, true].every(
        (signed) => classOf(f, f.fromInteger(f.bits, a, signed, rounding)) & ofInteger(signed, width),
      );
  return [
    ...[...floatTransfers().keys()].map((op: Op): FactCheck => floatTransferCheck(op, transferFloat)),
    floatCheck(
      "a square",
      (f, _sort, mode) => (a) => (classOf(f, f.mul(a, a, mode.rounding, mode.denormals)) & square(classOf(f, a))) !== 0,
    ),
    ...boundsChecks(),
    floatCheck("a size", (f) => (a) => (classOf(f, a) & withEitherSign(classOf(f, f.abs(a)))) !== 0),
    floatCheck("OpConvertUToF and OpConvertSToF", converts),
    ...[...opsFrom(Op.IsNan, Op.IsFinite), ...opsFrom(Op.FOrdEqual, Op.FUnordGreaterThanEqual)].map(test),
  ];
}
