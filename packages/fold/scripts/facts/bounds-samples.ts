// Checks the bounds of floats against the evaluator, on every pair of edge values and on random ones, in every mode.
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
import { compareBounds } from "../../src/facts/float-compare.js";
import { classOf } from "../../src/language/float-classes.js";
import { floatOf, type Sort } from "../../src/language/terms.js";
import { edgesOf, Sampler } from "../../src/prove/samples.js";
import { type FactCheck, operationOf } from "./integer-samples.js";
import { FLOATS, opsFrom } from "./obligation.js";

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
    for (const sort of FLOATS) {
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

function comparisonCheck(op: Op): FactCheck {
  return floatCheck(`the bounds of ${opName(op)}`, (f, sort, mode) => {
    const operation = operationOf(op, sort, mode);
    return (a, b) => {
      const outcome = operation(a, b);
      const ofB = boundsOfNumber(f, f.toNumber(b));
      return boundsAround(f, a, b).every((ofA): boolean => (compareBounds(op, ofA, ofB) ?? outcome) === outcome);
    };
  });
}

export function boundsSamples(): FactCheck[] {
  return [
    ...[Op.FAdd, Op.FSub, Op.FMul, Op.FDiv].map((op) => boundsCheck(op, (f, a, b) => arithmetic(op, f, a, b))),
    boundsCheck(Op.FNegate, (_f, a) => negated(a)),
    boundsCheck(Op.GlslFAbs, (_f, a) => absolute(a)),
    boundsCheck(Op.GlslNMin, (_f, a, b) => minimum(a, b, true)),
    boundsCheck(Op.GlslNMax, (_f, a, b) => maximum(a, b, true)),
    boundsCheck(Op.GlslNClamp, (f, a, b) => clamped(a, b, joinBounds(b, boundsOfNumber(f, 2)), true)),
    ...opsFrom(Op.FOrdEqual, Op.FUnordGreaterThanEqual).map(comparisonCheck),
  ];
}
