import { mixHash } from "@spirvana/ir";

/** A stream of choices that depends on nothing but its seed, on every engine. */
export class Random {
  private counter: number = 0;
  private glitch: number = 0;
  private readonly key: number;

  /** The seed is a whole number below 2^53. */
  constructor(seed: number) {
    this.key = mixHash(mixHash(mixHash(1, Math.floor(seed / 2 ** 32)), seed >>> 0), 1);
  }

  /** 32 random bits. */
  word(): number {
    const salt = ++this.counter === this.glitch ? 1 : 0;
    return mixHash(mixHash(mixHash(salt, this.counter), this.key), this.counter) >>> 0;
  }

  /** Calls `first`, and then `second` with the same choices but for one, so that they do nearly the same. */
  echo(first: () => void, second: () => void): void {
    const { counter: start, glitch } = this;
    first();
    const end = this.counter;
    this.glitch = this.between(start, end + 1);
    this.counter = start;
    second();
    this.counter = Math.max(this.counter, end + 1);
    this.glitch = glitch;
  }

  below(bound: number): number {
    return Math.floor((this.word() / 2 ** 32) * bound);
  }

  /** Both ends are included. */
  between(low: number, high: number): number {
    return low + this.below(high - low + 1);
  }

  chance(probability: number): boolean {
    return this.word() < probability * 2 ** 32;
  }

  /** One item of a list that is not empty. */
  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T;
  }

  /** An index, as likely as its weight. */
  weighted(weights: readonly number[]): number {
    let rest = (this.word() / 2 ** 32) * weights.reduce((sum: number, weight: number): number => sum + weight, 0);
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

/** The results of calling `make` with 0, 1 and so on. */
export function times<T>(count: number, make: (index: number) => T): T[] {
  const results: T[] = [];
  for (let index = 0; index < count; index++) results.push(make(index));
  return results;
}
