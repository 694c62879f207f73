import type { Bits, Integer } from "@spirvana/numeric";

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

const unknowns: (IntegerFacts | undefined)[] = [];

export function unknown(int: Integer): IntegerFacts {
  const { zero, allOnes, minSigned, maxSigned, width } = int;
  unknowns[width >> 3] ??= { zeros: zero, ones: zero, umin: zero, umax: allOnes, smin: minSigned, smax: maxSigned };
  return unknowns[width >> 3] as IntegerFacts;
}

export function exactly(int: Integer, bits: Bits): IntegerFacts {
  return { zeros: int.not(bits), ones: bits, umin: bits, umax: bits, smin: bits, smax: bits };
}

/** The lowest `count` bits. */
export function lowMask(int: Integer, count: number): Bits {
  return int.not(int.shl(int.allOnes, count) ?? int.zero);
}

export function withBits(int: Integer, zeros: Bits, ones: Bits): IntegerFacts {
  const umax = int.not(zeros);
  const smin = int.isNegative(zeros) ? ones : int.or(ones, int.minSigned);
  const smax = int.isNegative(ones) ? umax : int.and(umax, int.maxSigned);
  return { zeros, ones, umin: ones, umax, smin, smax };
}

/** Between two values of one sign both orders agree, and the bits above the highest that differs are known. */
export function between(int: Integer, low: Bits, high: Bits, signed: boolean): IntegerFacts {
  const { zeros, ones, umin, umax, smin, smax } = unknown(int);
  if (int.isNegative(low) !== int.isNegative(high)) {
    return signed
      ? { zeros, ones, umin, umax, smin: low, smax: high }
      : { zeros, ones, umin: low, umax: high, smin, smax };
  }
  const known = int.not(lowMask(int, int.width - int.leadingZeros(int.xor(low, high))));
  return {
    zeros: int.and(int.not(low), known),
    ones: int.and(low, known),
    umin: low,
    umax: high,
    smin: low,
    smax: high,
  };
}

/** What holds of a value that is one or the other. */
export function join(int: Integer, a: IntegerFacts, b: IntegerFacts): IntegerFacts {
  if (a === b || a === unknown(int)) return a;
  return {
    zeros: int.and(a.zeros, b.zeros),
    ones: int.and(a.ones, b.ones),
    umin: int.umin(a.umin, b.umin),
    umax: int.umax(a.umax, b.umax),
    smin: int.smin(a.smin, b.smin),
    smax: int.smax(a.smax, b.smax),
  };
}

function intersect(int: Integer, a: IntegerFacts, b: IntegerFacts): IntegerFacts {
  return {
    zeros: int.or(a.zeros, b.zeros),
    ones: int.or(a.ones, b.ones),
    umin: int.umax(a.umin, b.umin),
    umax: int.umin(a.umax, b.umax),
    smin: int.smax(a.smin, b.smin),
    smax: int.smin(a.smax, b.smax),
  };
}

/** What holds of a value that is both. Facts that contradict each other describe dead code, and are dropped. */
export function meet(int: Integer, a: IntegerFacts, b: IntegerFacts): IntegerFacts {
  if (a === unknown(int)) return b;
  if (b === unknown(int)) return a;
  const raw = intersect(int, a, b);
  const facts = intersect(int, raw, between(int, raw.smin, raw.smax, true));
  const isEmpty =
    facts.umin > facts.umax || int.slt(facts.smax, facts.smin) || int.and(facts.zeros, facts.ones) !== int.zero;
  return isEmpty ? unknown(int) : facts;
}
