// What an outline may know of the float operators that it does not compute. A multiplier is costly for a solver, so
// each fact about one is proved once for each width and then serves every rule.
import { FloatClass } from "../language/float-classes.js";
import type { Maker } from "../language/maker.js";
import * as o from "../language/operators.js";
import type { Sort } from "../language/terms.js";
import { type Claim, closure, type Expr, Formula } from "./formula.js";

export interface Lemma {
  readonly name: string;
  readonly about: Maker;
  /** A symmetry of IEEE 754 is taken as given, and only tried on samples. */
  readonly isSymmetry: boolean;
  /** What is true of the operator on these operands. `mode` is true for rounding toward zero. */
  readonly states: (f: Formula, a: Expr, b: Expr, mode: Expr) => Expr;
}

const { Zero, Signed, NotFinite, NegOne, PosOne, NegSmall, NegSubnormal, PosZero, PosSubnormal, PosSmall } = FloatClass;

const implies = (f: Formula, premise: Expr, conclusion: Expr): Expr => f.or(f.not(premise), conclusion);

function commutes(about: Maker): Lemma {
  const states: Lemma["states"] = (f, a, b, mode) => f.identical(f.call(about, a, b, mode), f.call(about, b, a, mode));
  return { name: "commutes", about, isSymmetry: true, states };
}

function passesSigns(about: Maker): Lemma {
  const states: Lemma["states"] = (f, a, b, mode) => {
    const size = f.call(about, f.call(o.fabs, a), f.call(o.fabs, b), mode);
    const isNegative = f.call(o.differ, f.among(a, Signed), f.among(b, Signed));
    const signed = f.ite(isNegative, f.call(o.fneg, size), size);
    const hasNaN = f.or(f.call(o.isNan, a), f.call(o.isNan, b));
    return f.identical(f.call(about, a, b, mode), f.ite(hasNaN, f.number(a.sort, Number.NaN), signed));
  };
  return { name: "passes signs", about, isSymmetry: true, states };
}

/** What a commutative operator gives when one operand, `b` to `gives`, is in these classes. */
function special(name: string, about: Maker, classes: number, gives: (f: Formula, a: Expr, b: Expr) => Expr): Lemma {
  const states: Lemma["states"] = (f, a, b, mode) => {
    const when = (other: Expr, known: Expr): Expr =>
      implies(f, f.among(known, classes), f.identical(f.call(about, a, b, mode), gives(f, other, known)));
    return f.and(when(a, b), when(b, a));
  };
  return { name, about, isSymmetry: false, states };
}

const signedAs = (f: Formula, a: Expr, sign: Expr): Expr => f.ite(f.among(sign, Signed), f.call(o.fneg, a), a);

export function lemmas(): Lemma[] {
  return [
    commutes(o.fadd),
    commutes(o.fmul),
    passesSigns(o.fmul),
    passesSigns(o.fdiv),
    {
      name: "is odd",
      about: o.fadd,
      isSymmetry: true,
      states: (f, a, b, mode) => {
        const [sum, opposite] = [
          f.call(o.fadd, a, b, mode),
          f.call(o.fadd, f.call(o.fneg, a), f.call(o.fneg, b), mode),
        ];
        return f.ite(f.among(sum, Zero), f.among(opposite, Zero), f.identical(opposite, f.call(o.fneg, sum)));
      },
    },
    special("of zero", o.fadd, Zero, (f, a, b) => f.ite(f.among(a, FloatClass.NegZero), b, a)),
    special("of a NaN", o.fadd, FloatClass.NaN, (_f, _a, b) => b),
    special("by one", o.fmul, NegOne | PosOne, signedAs),
    special("by zero", o.fmul, Zero, (f, a, b) =>
      f.ite(f.among(a, NotFinite), f.number(a.sort, Number.NaN), signedAs(f, b, a)),
    ),
    {
      name: "rounds down",
      about: o.floor,
      isSymmetry: false,
      states: (f, a) => {
        const [down, inward] = [f.call(o.floor, a), f.call(o.trunc, a)];
        const areFinite = f.and(f.not(f.among(down, NotFinite)), f.not(f.among(inward, NotFinite)));
        return f.and(
          f.ite(f.among(a, FloatClass.Negative), f.call(o.fle, down, f.number(a.sort, -1)), f.identical(down, inward)),
          f.ite(f.among(a, NotFinite | Zero), f.identical(down, a), areFinite),
        );
      },
    },
    {
      name: "leaves a fraction",
      about: o.floor,
      isSymmetry: false,
      states: (f, a, _b, mode) => {
        const rest = f.call(o.fadd, a, f.call(o.fneg, f.call(o.floor, a)), mode);
        const mayBeOne = f.and(f.not(mode), f.among(a, NegSmall | NegSubnormal), f.among(rest, PosOne));
        return f.ite(
          f.among(a, NotFinite),
          f.call(o.isNan, rest),
          f.or(f.among(rest, PosZero | PosSubnormal | PosSmall), mayBeOne),
        );
      },
    },
  ];
}

/** A lemma at one width, as a claim of its own. */
export function claimOfLemma({ states }: Lemma, sort: Sort): Claim {
  const formula = new Formula();
  const goal = states(
    formula,
    formula.variable("a", sort),
    formula.variable("b", sort),
    formula.variable("toward zero"),
  );
  return { formula, assumption: formula.true, goal };
}

/** What a lemma says of each place in a claim where its operator is applied. */
export function usesOf({ about, states }: Lemma, { formula: f, assumption, goal }: Claim): Expr[] {
  return closure([assumption, goal])
    .filter(({ op }: Expr): boolean => op === about.operator)
    .flatMap(({ args: [a, b, mode] }: Expr): Expr[] => {
      if (a && b && mode) return [states(f, a, b, mode)];
      return [f.true, f.false].map((each: Expr): Expr => states(f, a as Expr, a as Expr, each));
    });
}
