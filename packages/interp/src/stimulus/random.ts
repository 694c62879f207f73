// Only integer operations, so that a seed means the same on every engine.

/** A well-stirred 32-bit hash of two 32-bit numbers. */
export function mix(a: number, b: number): number {
  let hash = Math.imul(a ^ (a >>> 15), 0x2c1b3c6d) + Math.imul(b + 1, 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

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
  private readonly seed: number;
  private drawn: number = 0;

  constructor(seed: number) {
    this.seed = seed;
  }

  word(): number {
    return mix(this.seed, this.drawn++);
  }

  fraction(): number {
    return toFraction(this.word());
  }

  below(bound: number): number {
    return Math.floor(this.fraction() * bound);
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<T>(options: readonly T[]): T {
    return options[this.below(options.length)] as T;
  }
}
