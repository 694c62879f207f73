// Only integer operations, so that a seed means the same on every engine.

/** A well-stirred 32-bit hash of two 32-bit numbers. */
export function mix(a: number, b: number): number {
  let hash = Math.imul(a ^ (a >>> 15), 0x2c1b3c6d) + Math.imul(b + 1, 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

/** The same of a number and a text. */
export function hashText(seed: number, text: string): number {
  let hash = seed;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return mix(hash, text.length);
}

/** A hash as a number from 0 up to 1. */
export function toFraction(hash: number): number {
  return hash / 0x100000000;
}

/** A seeded stream of choices. */
export class Random {
  protected readonly seed: number;
  protected drawn: number = 0;

  constructor(seed: number) {
    this.seed = seed;
  }

  /** 32 random bits, from which every other choice is made. */
  word(): number {
    return mix(this.seed, this.drawn++);
  }

  fraction(): number {
    return toFraction(this.word());
  }

  below(bound: number): number {
    return Math.floor(this.fraction() * bound);
  }

  /** Both ends are included. */
  between(low: number, high: number): number {
    return low + this.below(high - low + 1);
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  /** One item of a list that is not empty. */
  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T;
  }

  /** An index, as likely as its weight. */
  weighted(weights: readonly number[]): number {
    let rest = this.fraction() * weights.reduce((sum: number, weight: number): number => sum + weight, 0);
    for (let index = 0; index < weights.length - 1; index++) {
      rest -= weights[index] as number;
      if (rest < 0) return index;
    }
    return weights.length - 1;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const rest = [...items];
    return items.map((): T => rest.splice(this.below(rest.length), 1)[0] as T);
  }

  /** Any pattern of up to 64 bits. */
  bits(width: number): bigint {
    return BigInt.asUintN(width, (BigInt(this.word()) << 32n) | BigInt(this.word()));
  }

  /** A pattern at or next to zero, a power of two or a limit of the width, signed or not. */
  edge(width: number): bigint {
    const power = 1n << BigInt(this.chance(0.4) ? width - 1 : this.below(width));
    const centre = this.pick([0n, power, power, -power]);
    return BigInt.asUintN(width, centre + this.pick([0n, 0n, 0n, -1n, -1n, 1n, 2n, -2n]));
  }
}
