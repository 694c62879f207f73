// The values that a claim is tried on when there are too many to try all.
import { tabulate } from "@spirvana/ir/internal";
import type { Bits } from "@spirvana/numeric";
import { Random } from "@spirvana/numeric/internal";
import { floatOf, integerOf, Kind, type Sort } from "../language/terms.js";

function integerEdges(sort: Sort): Bits[] {
  const int = integerOf(sort);
  const powers = tabulate(sort.width, (shift: number): Bits => int.shl(int.one, shift) as Bits);
  const small = [0, 3, 5, 6, 7, 10, 24, sort.width - 1, sort.width + 1].map(
    (value: number): Bits => int.fromNumber(value),
  );
  return [...powers, ...small].flatMap((a: Bits): Bits[] => [a, int.neg(a), int.sub(a, int.one)]);
}

function floatEdges(sort: Sort): Bits[] {
  const f = floatOf(sort);
  const { precision } = f;
  const plain = [
    0.25,
    0.5,
    1,
    1.5,
    2,
    3,
    255,
    256,
    2 ** 31,
    2 ** 32,
    2 ** precision,
    2 ** -precision,
    2 ** (-precision - 1),
  ];
  const points = [f.zero, f.minNormal, f.maxFinite, ...plain.map((value: number): Bits => f.fromNumber(value))];
  const sizes = points.flatMap((a: Bits): Bits[] => [a, f.nextAfter(a, f.zero), f.nextAfter(a, f.infinity)]);
  return [f.nan, ...sizes.flatMap((a: Bits): Bits[] => [a, f.neg(a)])];
}

const edges = new Map<Sort, readonly Bits[]>();

/** The values at which arithmetic of one sort tends to go wrong. */
export function edgesOf(sort: Sort): readonly Bits[] {
  const known = edges.get(sort) ?? [...new Set(sort.kind === Kind.Float ? floatEdges(sort) : integerEdges(sort))];
  edges.set(sort, known);
  return known;
}

/** A seeded source of edge values and random ones, so that every run tries the same. */
export class Sampler extends Random {
  constructor() {
    super(0);
  }

  /** A value of a number sort. */
  number(sort: Sort): Bits {
    const numbers = sort.kind === Kind.Float ? floatOf(sort) : integerOf(sort);
    const style = this.below(8);
    if (style < 3) return this.pick(edgesOf(sort));
    if (style < 5) return numbers.fromNumber(this.below(style === 3 ? 3 : sort.width + 2) - 1);
    if (sort.width <= 32) return this.below(2 ** sort.width);
    return (BigInt(this.below(2 ** 32)) << 32n) | BigInt(this.below(2 ** 32));
  }
}
