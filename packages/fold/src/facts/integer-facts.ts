import type { Bits, Integer } from "@spirvana/numeric";
import { integerOf, type Sort } from "../language/terms.js";

/** What is true of every lane of an integer that is not poison. All fields are bit patterns. */
export interface IntegerFacts {
  /** The bits known to be clear, and those known to be set. */
  readonly zeros: Bits;
  readonly ones: Bits;
  /** Inclusive bounds when read as unsigned. */
  readonly umin: Bits;
  readonly umax: Bits;
  /** Inclusive bounds when read as signed. */
  readonly smin: Bits;
  readonly smax: Bits;
}

/**
 * Makes and combines the facts about integers of one width.
 *
 * The proof runs this code, and all that is built on it, on symbols in place of bits. So bits are only ever handled by
 * the methods of `int` and by `equal`, never by JavaScript's operators.
 */
export class IntegerDomain {
  readonly int: Integer;
  readonly unknown: IntegerFacts;

  constructor(int: Integer) {
    const { zero, allOnes, minSigned, maxSigned } = int;
    this.int = int;
    this.unknown = { zeros: zero, ones: zero, umin: zero, umax: allOnes, smin: minSigned, smax: maxSigned };
  }

  equal(a: Bits, b: Bits): boolean {
    return a === b;
  }

  exactly(bits: Bits): IntegerFacts {
    return { zeros: this.int.not(bits), ones: bits, umin: bits, umax: bits, smin: bits, smax: bits };
  }

  withBits(zeros: Bits, ones: Bits): IntegerFacts {
    const { int } = this;
    const umax = int.not(zeros);
    const smin = int.isNegative(zeros) ? ones : int.or(ones, int.minSigned);
    const smax = int.isNegative(ones) ? umax : int.and(umax, int.maxSigned);
    return { zeros, ones, umin: ones, umax, smin, smax };
  }

  /** Between two values of one sign both orders agree, and the bits above the highest that differs are known. */
  between(low: Bits, high: Bits, signed: boolean): IntegerFacts {
    const { int } = this;
    const { zeros, ones, umin, umax, smin, smax } = this.unknown;
    const differing = int.xor(low, high);
    if (int.isNegative(differing)) {
      return signed
        ? { zeros, ones, umin, umax, smin: low, smax: high }
        : { zeros, ones, umin: low, umax: high, smin, smax };
    }
    const known = int.shl(int.allOnes, int.width - int.leadingZeros(differing)) as Bits;
    return {
      zeros: int.and(int.not(low), known),
      ones: int.and(low, known),
      umin: low,
      umax: high,
      smin: low,
      smax: high,
    };
  }

  /** What holds of a value with every bit flipped. */
  complement({ zeros, ones, umin, umax, smin, smax }: IntegerFacts): IntegerFacts {
    const { int } = this;
    return {
      zeros: ones,
      ones: zeros,
      umin: int.not(umax),
      umax: int.not(umin),
      smin: int.not(smax),
      smax: int.not(smin),
    };
  }

  /** What holds of a value that is one or the other. */
  join(a: IntegerFacts, b: IntegerFacts): IntegerFacts {
    const { int } = this;
    if (a === b || a === this.unknown) return a;
    return {
      zeros: int.and(a.zeros, b.zeros),
      ones: int.and(a.ones, b.ones),
      umin: int.umin(a.umin, b.umin),
      umax: int.umax(a.umax, b.umax),
      smin: int.smin(a.smin, b.smin),
      smax: int.smax(a.smax, b.smax),
    };
  }

  /** What holds of a value that is both. Facts that contradict each other describe dead code, and are dropped. */
  meet(a: IntegerFacts, b: IntegerFacts): IntegerFacts {
    const { int, unknown } = this;
    if (a === unknown) return b;
    if (b === unknown) return a;
    const raw = this.intersect(a, b);
    const facts = this.intersect(raw, this.between(raw.smin, raw.smax, true));
    const isOrdered = int.ule(facts.umin, facts.umax) && int.sle(facts.smin, facts.smax);
    return isOrdered && this.equal(int.and(facts.zeros, facts.ones), int.zero) ? facts : unknown;
  }

  private intersect(a: IntegerFacts, b: IntegerFacts): IntegerFacts {
    const { int } = this;
    return {
      zeros: int.or(a.zeros, b.zeros),
      ones: int.or(a.ones, b.ones),
      umin: int.umax(a.umin, b.umin),
      umax: int.umin(a.umax, b.umax),
      smin: int.smax(a.smin, b.smin),
      smax: int.smin(a.smax, b.smax),
    };
  }
}

const domains: (IntegerDomain | undefined)[] = [];

export function domainOf(sort: Sort): IntegerDomain {
  domains[sort.width >> 3] ??= new IntegerDomain(integerOf(sort));
  return domains[sort.width >> 3] as IntegerDomain;
}
