// What the integer facts must satisfy: if facts are true of the operands, what is made of them is true of the result.
//
// The constructors are proved first, each to allow every value that its arguments promise. All else is proved from
// those promises alone, which keeps each question small.
import { Op, opName } from "@spirvana/ir";
import type { Bits } from "@spirvana/numeric";
import { compareIntegers, refineInteger } from "../../src/facts/integer-compare.js";
import { IntegerDomain, type IntegerFacts } from "../../src/facts/integer-facts.js";
import { integerTransfers, resize, type Transfer } from "../../src/facts/integer-transfer.js";
import * as o from "../../src/language/operators.js";
import type { Sort } from "../../src/language/terms.js";
import { BOOL, type Expr, type Formula } from "../../src/prove/formula.js";
import { INTEGERS, implies, type Obligation, opsFrom, resultOf } from "./obligation.js";
import { asBits, asSymbol, Paths, symbolicInteger } from "./symbols.js";

/** The optimizer's domain, on symbols. */
class Symbolic extends IntegerDomain {
  protected readonly paths: Paths;

  constructor(paths: Paths, sort: Sort) {
    super(symbolicInteger(paths, sort));
    this.paths = paths;
  }

  override equal(a: Bits, b: Bits): boolean {
    return this.paths.decide(this.paths.f.identical(asSymbol(a), asSymbol(b)));
  }
}

/** Facts of which only a promise is known: that they allow each value of which these statements are true. */
interface Promised {
  readonly statements: (value: Expr) => Expr[];
}

const promise = (statements: Promised["statements"]): IntegerFacts => ({ statements }) as unknown as IntegerFacts;

const hasBits = (f: Formula, value: Expr, zeros: Bits, ones: Bits): Expr =>
  f.and(
    f.identical(f.call(o.and, value, asSymbol(zeros)), f.number(value.sort, 0)),
    f.identical(f.call(o.and, value, asSymbol(ones)), asSymbol(ones)),
  );

function isBetween(f: Formula, value: Expr, low: Bits, high: Bits, signed: boolean): Expr[] {
  const atMost = signed ? o.sle : o.ule;
  return [f.call(atMost, asSymbol(low), value), f.call(atMost, value, asSymbol(high))];
}

/** Statements that together say that facts allow a value. */
function allows(f: Formula, facts: IntegerFacts | Promised, value: Expr): Expr[] {
  if ("statements" in facts) return facts.statements(value);
  const { zeros, ones, umin, umax, smin, smax } = facts;
  const ranges = [...isBetween(f, value, umin, umax, false), ...isBetween(f, value, smin, smax, true)];
  return [hasBits(f, value, zeros, ones), ...ranges];
}

/** The domain whose constructors give only their promises. These have no fields, so code that reads one fails. */
class Promising extends Symbolic {
  override withBits(zeros: Bits, ones: Bits): IntegerFacts {
    return promise((value) => [hasBits(this.paths.f, value, zeros, ones)]);
  }

  override between(low: Bits, high: Bits, signed: boolean): IntegerFacts {
    return promise((value) => isBetween(this.paths.f, value, low, high, signed));
  }

  override meet(a: IntegerFacts, b: IntegerFacts): IntegerFacts {
    return promise((value) => [a, b].flatMap((facts): Expr[] => allows(this.paths.f, facts, value)));
  }

  override complement(facts: IntegerFacts): IntegerFacts {
    const { f } = this.paths;
    return "statements" in facts ? promise((value) => allows(f, facts, f.call(o.not, value))) : super.complement(facts);
  }
}

/** Any facts that are true of a value. Each field is a variable, moved as far as it takes to be true. */
function factsOf(f: Formula, value: Expr, label: string = value.name): IntegerFacts {
  const field = (name: string, maker: typeof o.and, of: Expr = value): Bits =>
    asBits(f.call(maker, of, f.variable(`${label}.${name}`, value.sort)));
  return {
    zeros: field("zeros", o.and, f.call(o.not, value)),
    ones: field("ones", o.and),
    umin: field("umin", o.umin),
    umax: field("umax", o.umax),
    smin: field("smin", o.smin),
    smax: field("smax", o.smax),
  };
}

type Statements = (f: Formula, d: IntegerDomain, a: Expr, paths: Paths) => Expr[];

function obligation(name: string, Domain: typeof Symbolic, statements: Statements): Obligation {
  const goals = (f: Formula, sort: Sort): Expr[] => {
    const paths = new Paths(f);
    return paths.forAll((): Expr[] => statements(f, new Domain(paths, sort), f.variable("a", sort), paths));
  };
  return { name, sorts: INTEGERS, goals };
}

function constructors(): Obligation[] {
  const makes = (name: string, make: (f: Formula, d: IntegerDomain, a: Expr) => IntegerFacts[]): Obligation =>
    obligation(name, Symbolic, (f, d, a) => make(f, d, a).flatMap((facts): Expr[] => allows(f, facts, a)));
  return [
    makes("a constant", (_f, d, a) => [d.unknown, d.exactly(asBits(a))]),
    makes("known bits", (f, d, a) => [d.withBits(factsOf(f, a).zeros, factsOf(f, a).ones)]),
    makes("an unsigned range", (f, d, a) => [d.between(factsOf(f, a).umin, factsOf(f, a).umax, false)]),
    makes("a signed range", (f, d, a) => [d.between(factsOf(f, a).smin, factsOf(f, a).smax, true)]),
    obligation("a meet", Symbolic, (f, d, a) => {
      // A range is proved above to give some true facts, if it holds the value.
      const asked: Expr[] = [];
      d.between = (low, high, signed): IntegerFacts => {
        asked.push(...isBetween(f, a, low, high, signed));
        return factsOf(f, a, "range");
      };
      return [...allows(f, d.meet(factsOf(f, a), factsOf(f, a, "again")), a), ...asked];
    }),
    makes("a join", (f, d, a) => {
      const other = factsOf(f, f.variable("b", a.sort));
      return [d.join(factsOf(f, a), other), d.join(other, factsOf(f, a))];
    }),
  ];
}

/** That `transfer` describes what `op` gives. */
export function integerTransferObligation(op: Op, transfer: Transfer): Obligation {
  // Only the unsigned bounds of a shift's count are read, so the widest stands for all.
  const isShift = op >= Op.ShiftRightLogical && op <= Op.ShiftLeftLogical;
  return obligation(opName(op), Promising, (f, d, a) => {
    const b = f.variable("b", isShift ? (INTEGERS.at(-1) as Sort) : a.sort);
    const { value, poison } = resultOf(f, op, a.sort, [a, b]);
    return allows(f, transfer(d, factsOf(f, a), factsOf(f, b)), value).map((goal): Expr => f.or(poison, goal));
  });
}

function comparison(op: Op): Obligation {
  const whole = obligation(opName(op), Promising, (f, d, a) => {
    const b = f.variable("b", a.sort);
    const { value: outcome } = resultOf(f, op, BOOL, [a, b]);
    const decided = compareIntegers(op, d, factsOf(f, a), factsOf(f, b));
    const refined = allows(f, refineInteger(op, d, factsOf(f, a), factsOf(f, b)), a);
    const isRight = decided === undefined ? f.true : decided ? outcome : f.not(outcome);
    return [isRight, ...refined.map((goal): Expr => implies(f, outcome, goal))];
  });
  // Some paths decide by known bits and some by ranges, and the solver is quick only on one kind at a time.
  const byPath = (goal: Expr, index: number): readonly Expr[] =>
    index === 0 && goal.op === "and" ? goal.args : [goal];
  return { ...whole, goals: (f, sort) => whole.goals(f, sort).flatMap(byPath) };
}

function conversion(op: Op, from: Sort): Obligation {
  return obligation(`${opName(op)} from ${from.width} bits`, Promising, (f, d, { sort }, paths) => {
    const a = f.variable("a", from);
    const facts = resize(new Symbolic(paths, from), d, factsOf(f, a), op === Op.SConvert);
    return allows(f, facts, resultOf(f, op, sort, [a]).value);
  });
}

export function integerObligations(): Obligation[] {
  return [
    ...constructors(),
    ...Array.from(integerTransfers(), ([op, transfer]): Obligation => integerTransferObligation(op, transfer)),
    ...[Op.UConvert, Op.SConvert].flatMap((op): Obligation[] => INTEGERS.map((from) => conversion(op, from))),
    ...opsFrom(Op.IEqual, Op.SLessThanEqual).map(comparison),
  ];
}
