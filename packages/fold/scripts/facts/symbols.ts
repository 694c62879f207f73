// Runs the optimizer's own code on symbols in place of bits, down every path that it can take.
import type { Bits, Integer } from "@spirvana/numeric";
import type { Maker } from "../../src/language/maker.js";
import * as o from "../../src/language/operators.js";
import { integerOf, type Sort } from "../../src/language/terms.js";
import type { Expr, Formula } from "../../src/prove/formula.js";
import { umulHigh } from "../../src/prove/semantics.js";
import { implies } from "./obligation.js";

export const asBits = (symbol: Expr): Bits => symbol as unknown as Bits;
export const asSymbol = (bits: Bits): Expr => bits as unknown as Expr;

/** Answers the code's questions about symbols: first one way, and on a later run the other. */
export class Paths {
  readonly f: Formula;
  /** The answers of this run, to which the next keeps but for the last that is true. */
  private answers: boolean[] = [];
  private taken: Expr[] = [];

  constructor(formula: Formula) {
    this.f = formula;
  }

  decide(condition: Expr): boolean {
    const { f, answers, taken } = this;
    if (taken.includes(condition) || taken.includes(f.not(condition))) return taken.includes(condition);
    if (answers.length === taken.length) answers.push(true);
    const answer = answers[taken.length] as boolean;
    taken.push(answer ? condition : f.not(condition));
    return answer;
  }

  /** Runs `code` once for each path. The nth statement that it gives holds wherever its path is taken. */
  forAll(code: () => readonly Expr[]): Expr[] {
    const { f } = this;
    const goals: Expr[] = [];
    for (this.answers = []; ; this.answers.push(false)) {
      this.taken = [];
      for (const [index, statement] of code().entries()) {
        goals[index] = f.and(goals[index] ?? f.true, implies(f, f.and(...this.taken), statement));
      }
      const last = this.answers.lastIndexOf(true);
      if (last < 0) return goals;
      this.answers.length = last;
    }
  }
}

/** The part of `Integer` that the facts use. To call any other method throws. */
export function symbolicInteger(paths: Paths, sort: Sort): Integer {
  const { f } = paths;
  const { width, zero, one, allOnes, minSigned, maxSigned } = integerOf(sort);
  const literal = (bits: Bits): Bits => asBits(f.literal(sort, bits));
  const computes =
    (maker: Maker) =>
    (...operands: Bits[]): Bits =>
      asBits(f.call(maker, ...operands.map(asSymbol)));
  const asks =
    (maker: Maker) =>
    (a: Bits, b: Bits): boolean =>
      paths.decide(asSymbol(computes(maker)(a, b)));
  const shifts =
    (maker: Maker) =>
    (a: Bits, count: Bits): Bits | undefined => {
      if (typeof count === "number")
        return count < width ? computes(maker)(a, asBits(f.number(sort, count))) : undefined;
      return asks(o.ult)(count, asBits(f.number(asSymbol(count).sort, width))) ? computes(maker)(a, count) : undefined;
    };
  const integer: Partial<Integer> = {
    width,
    zero: literal(zero),
    one: literal(one),
    allOnes: literal(allOnes),
    minSigned: literal(minSigned),
    maxSigned: literal(maxSigned),
    add: computes(o.iadd),
    sub: computes(o.isub),
    mul: computes(o.imul),
    umulHigh: computes(umulHigh),
    and: computes(o.and),
    or: computes(o.or),
    xor: computes(o.xor),
    not: computes(o.not),
    umin: computes(o.umin),
    umax: computes(o.umax),
    smin: computes(o.smin),
    smax: computes(o.smax),
    shl: shifts(o.shl),
    lshr: shifts(o.lshr),
    ashr: shifts(o.ashr),
    ult: asks(o.ult),
    ule: asks(o.ule),
    slt: asks(o.slt),
    sle: asks(o.sle),
    // Asked as `leadingZeros` asks it, so that no path has the two contradict each other.
    isNegative: (a) => !asks(o.ult)(a, literal(minSigned)),
    carries: (a, b) => asks(o.ult)(computes(o.iadd)(a, b), a),
    udiv: (a, b) => (asks(o.ieq)(b, literal(zero)) ? undefined : computes(o.udiv)(a, b)),
    convert: (source, a, signed) =>
      source.width === width ? a : asBits(f.apply((signed ? o.sconvert : o.uconvert).operator, sort, [asSymbol(a)])),
    leadingZeros(a) {
      let count = 0;
      while (count < width && asks(o.ult)(a, asBits(f.number(sort, 2 ** (width - 1 - count))))) count++;
      return count;
    },
  };
  return integer as Integer;
}
