// Checks the integer facts against the evaluator: values are drawn, facts that describe them are put through each
// transfer function, and the true result must fit what comes out. Unlike the proof, this runs them on real bits, and
// through their shortcuts for what is unknown.
import { Op, opName } from "@spirvana/ir";
import type { Bits, Integer } from "@spirvana/numeric";
import { type EvaluationMode, type ScalarOperation, scalarOperationFor, valueTypes } from "../../src/evaluate/index.js";
import { compareIntegers, integerOrdersOf, refineInteger } from "../../src/facts/integer-compare.js";
import { domainOf, type IntegerFacts } from "../../src/facts/integer-facts.js";
import { integerTransfers, resize, transferInteger } from "../../src/facts/integer-transfer.js";
import { USUAL_MODE } from "../../src/language/lanes.js";
import { integerOf, Kind, type Sort } from "../../src/language/terms.js";
import { Sampler } from "../../src/prove/samples.js";
import { INTEGERS, opsFrom } from "./obligation.js";

export interface FactCheck {
  readonly name: string;
  /** Gives a counterexample, or null. */
  readonly run: () => string | null;
}

const ROUNDS: number = 20_000;

/** The lanewise operation of an opcode whose operands and result, unless that is a boolean, are of one sort. */
export function operationOf(op: Op, { kind, width }: Sort, mode: EvaluationMode = USUAL_MODE): ScalarOperation {
  const type = kind === Kind.Int ? valueTypes.int(width) : valueTypes.float(width);
  return scalarOperationFor({ op, type, operands: [type, type, type] }, mode) as ScalarOperation;
}

function fits(int: Integer, a: Bits, { zeros, ones, umin, umax, smin, smax }: IntegerFacts): boolean {
  const hasBits = int.and(a, zeros) === int.zero && int.and(a, ones) === ones;
  return hasBits && int.ule(umin, a) && int.ule(a, umax) && int.sle(smin, a) && int.sle(a, smax);
}

/** Random facts that are true of `a`, made by the same constructors as real ones, which are thus checked too. */
function describe(sampler: Sampler, sort: Sort, a: Bits): IntegerFacts {
  const d = domainOf(sort);
  const { int } = d;
  const other = (): Bits =>
    sampler.below(2) ? sampler.number(sort) : int.add(a, int.fromNumber(sampler.below(9) - 4));
  const [m, n] = [other(), other()];
  switch (sampler.below(7)) {
    case 0:
      return d.exactly(a);
    case 1:
      return d.withBits(int.and(int.not(a), m), int.and(a, m));
    case 2:
      return d.between(int.umin(a, m), int.umax(a, n), false);
    case 3:
      return d.between(int.smin(a, m), int.smax(a, n), true);
    case 4:
      return d.join(describe(sampler, sort, a), d.exactly(m));
    case 5:
      return d.meet(describe(sampler, sort, a), describe(sampler, sort, a));
    default:
      return d.unknown;
  }
}

type Property = (a: Bits, b: Bits, ofA: IntegerFacts, ofB: IntegerFacts) => boolean;

function integerCheck(name: string, propertyAt: (int: Integer, sort: Sort) => Property): FactCheck {
  const run = (): string | null => {
    const sampler = new Sampler();
    for (const sort of INTEGERS) {
      const property = propertyAt(integerOf(sort), sort);
      for (let round = sort.width > 32 ? ROUNDS / 4 : ROUNDS; round > 0; round--) {
        const a = sampler.number(sort);
        const b = sampler.below(8) ? sampler.number(sort) : a;
        if (!property(a, b, describe(sampler, sort, a), describe(sampler, sort, b)))
          return `${a} and ${b} at ${sort.width} bits`;
      }
    }
    return null;
  };
  return { name: `(facts) ${name} on real bits`, run };
}

/** Checks that `transfer` describes what `op` gives. */
export function transferCheck(op: Op, transfer: typeof transferInteger): FactCheck {
  return integerCheck(opName(op), (int, sort) => {
    const operation = operationOf(op, sort);
    return (a, b, ofA, ofB) => {
      const result = operation(a, b);
      return typeof result === "symbol" || fits(int, result as Bits, transfer(op, domainOf(sort), ofA, ofB));
    };
  });
}

/** The one order of two integers, as `integerOrdersOf` numbers them. */
function orderOf(int: Integer, a: Bits, b: Bits): number {
  return a === b ? 1 : int.slt(a, b) ? (int.ult(a, b) ? 2 : 8) : int.ult(a, b) ? 16 : 4;
}

export function integerSamples(): FactCheck[] {
  const comparison = (op: Op): FactCheck =>
    integerCheck(opName(op), (int, sort) => {
      const operation = operationOf(op, sort);
      return (a, b, ofA, ofB) => {
        const outcome = operation(a, b);
        const isDecidedRight = (compareIntegers(op, domainOf(sort), ofA, ofB) ?? outcome) === outcome;
        const isOrderedRight = Boolean(integerOrdersOf(op) & orderOf(int, a, b)) === outcome;
        return (
          isDecidedRight && isOrderedRight && (!outcome || fits(int, a, refineInteger(op, domainOf(sort), ofA, ofB)))
        );
      };
    });
  const resizing = integerCheck(
    "OpUConvert and OpSConvert",
    (from, sort) => (a, _b, ofA) =>
      INTEGERS.map(domainOf).every((to) =>
        [false, true].every((signed) =>
          fits(to.int, to.int.convert(from, a, signed), resize(domainOf(sort), to, ofA, signed)),
        ),
      ),
  );
  return [
    integerCheck("ranges and known bits", (int) => (a, _b, ofA) => fits(int, a, ofA)),
    ...[...integerTransfers().keys()].map((op: Op): FactCheck => transferCheck(op, transferInteger)),
    resizing,
    ...opsFrom(Op.IEqual, Op.SLessThanEqual).map(comparison),
  ];
}
