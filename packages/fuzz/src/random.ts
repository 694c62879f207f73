import { mixHash } from "@spirvana/ir/internal";
import { Random } from "@spirvana/numeric/internal";

/** The choices of the fuzzer. Saved logs hold seeds, so the words of this stream must never change. */
export class EchoingRandom extends Random {
  private glitch: number = 0;

  /** The seed is a whole number below 2^53. */
  constructor(seed: number) {
    super(mixHash(mixHash(mixHash(1, Math.floor(seed / 2 ** 32)), seed >>> 0), 1));
  }

  override word(): number {
    const salt = ++this.drawn === this.glitch ? 1 : 0;
    return mixHash(mixHash(mixHash(salt, this.drawn), this.seed), this.drawn) >>> 0;
  }

  /** Calls `first`, and then `second` with the same choices but for one, so that they do nearly the same. */
  echo(first: () => void, second: () => void): void {
    const { drawn: start, glitch } = this;
    first();
    const end = this.drawn;
    this.glitch = this.between(start, end + 1);
    this.drawn = start;
    second();
    this.drawn = Math.max(this.drawn, end + 1);
    this.glitch = glitch;
  }
}
