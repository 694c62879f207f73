// Changes inputs, one at a time, until a test comes out another way.
import type { Bits } from "@spirvana/numeric";
import type { Random } from "@spirvana/numeric/internal";
import type { Stimulus } from "../stimulus/stimulus.js";
import { fromNumber, isNumber, toNumber } from "../values/datum.js";
import type { ScalarType } from "../values/scalar-type.js";
import type { Input, Turn } from "./taint.js";
import { Order } from "./tests.js";

/** A test's two numbers in a run of the stimulus as it now is, or null if that does not get there. */
export type Measure = () => readonly [Bits, Bits] | null;

/** The runs that one turn may take. */
const RUNS: number = 14;
const SECANT_STEPS: number = 3;

/** An input's value, and how far the test then is from its aim. */
interface Point {
  readonly value: Bits;
  readonly miss: number;
}

/**
 * It takes the gap between the two numbers for a straight line in one input, and follows that to the wanted side. Bit
 * patterns and signs are guessed. A change that only gets nearer is kept for the next input to build on.
 */
export class Solver {
  private readonly stimulus: Stimulus;
  private readonly turn: Turn;
  private readonly measure: Measure;
  private readonly random: Random;
  private sides: readonly [Bits, Bits];
  /** The gap to aim at. */
  private readonly aim: number;
  private runsLeft: number = RUNS;

  constructor(stimulus: Stimulus, turn: Turn, sides: readonly [Bits, Bits], measure: Measure, random: Random) {
    this.stimulus = stimulus;
    this.turn = turn;
    this.sides = sides;
    this.measure = measure;
    this.random = random;
    const { test, wanted } = turn;
    const [a, b] = [Math.abs(test.numberOf(sides[0])), Math.abs(test.numberOf(sides[1]))];
    const margin = test.type.format
      ? (Math.min(a, b) || Math.min(Math.max(a, b), 1) || 1) * random.pick([0.1, 0.5, 0.9])
      : 1;
    const signs = [wanted & Order.Less ? -1 : 0, wanted & Order.Greater ? 1 : 0].filter(Boolean);
    this.aim = signs.length === 0 ? 0 : random.pick(signs) * margin;
  }

  private get isSolved(): boolean {
    return (this.turn.test.orderOf(this.sides) & this.turn.wanted) !== 0;
  }

  solve(isRetry: boolean): "solved" | "nearer" | "stuck" {
    const miss = Math.abs(this.missOf(this.sides));
    for (const input of isRetry ? this.random.shuffled(this.turn.inputs) : this.turn.inputs) {
      if (this.isSolved || this.runsLeft <= 0) break;
      if (input === "world") this.changeWorld();
      else this.change(input);
    }
    if (this.isSolved) return "solved";
    return Math.abs(this.missOf(this.sides)) < 0.9 * miss ? "nearer" : "stuck";
  }

  private missOf([a, b]: readonly [Bits, Bits]): number {
    const miss = this.turn.test.numberOf(a) - this.turn.test.numberOf(b) - this.aim;
    return Number.isNaN(miss) ? Number.POSITIVE_INFINITY : miss;
  }

  /** Measures, and says whether the stimulus is now better than ever. */
  private improves(): { miss: number; isBetter: boolean } | null {
    this.runsLeft--;
    const sides = this.measure();
    if (!sides) return null;
    const [miss, isWanted] = [this.missOf(sides), (this.turn.test.orderOf(sides) & this.turn.wanted) !== 0];
    const isBetter =
      isWanted || (this.turn.wanted !== Order.None && Math.abs(miss) < Math.abs(this.missOf(this.sides)));
    if (isBetter) this.sides = sides;
    return { miss, isBetter };
  }

  private changeWorld(): void {
    for (let tries = 0; tries < 4 && !this.isSolved; tries++) {
      const { worldSeed } = this.stimulus;
      this.stimulus.worldSeed = this.random.word();
      if (!this.improves()?.isBetter) this.stimulus.worldSeed = worldSeed;
    }
  }

  private change({ key, offset, type, fit }: Exclude<Input, "world">): void {
    const { cells } = this.stimulus.source(key);
    const cell = cells.byOffset.get(offset);
    if (cell?.type.size !== type.size || !isNumber(cell.value) || type.kind === "pointer") return;
    const start: Point = { value: cell.value, miss: this.missOf(this.sides) };
    let best = start.value;
    const tried = new Set([best]);
    const at = (wish: Bits | undefined): Point | null => {
      const value = fit && wish !== undefined ? (fromNumber(type, fit(toNumber(type, wish))) as Bits) : wish;
      if (value === undefined || tried.has(value) || this.isSolved) return null;
      tried.add(value);
      cells.put(offset, cell.type, value);
      const outcome = this.improves();
      if (outcome?.isBetter) best = value;
      return outcome && { value, miss: outcome.miss };
    };
    const seeksNaN = this.turn.wanted === Order.None;
    const [guess, ...others] = seeksNaN ? [undefined, ...spoilers(cell.type)] : this.guesses(cell.type, start);
    let [previous, latest] = [start, seeksNaN ? null : (at(guess) ?? at(others.shift()))];
    for (let step = 0; latest && step < SECANT_STEPS; step++)
      [previous, latest] = [latest, at(crossing(cell.type, previous, latest))];
    for (const other of others) at(other);
    cells.put(offset, cell.type, best);
  }

  /** The first would be right if the input were the first number, or the second, plus a constant. */
  private guesses(type: ScalarType, { value, miss }: Point): Bits[] {
    const { random } = this;
    const [a, b] = this.sides;
    const number = toNumber(type, value);
    if (type.format) {
      const shifted = value === b ? number + miss : number - miss;
      const first = Number.isFinite(shifted) ? shifted : random.fraction();
      return [first, random.pick([-number, 0, 1, 16 * number, number / 16])].map(
        (own) => fromNumber(type, own) as Bits,
      );
    }
    const { bits } = type;
    const own = this.turn.test.type;
    if (own.format)
      return [
        fromNumber(type, number + 1) as Bits,
        random.pick([
          bits.zero,
          own.format.width === bits.width ? own.format.fromNumber(own.format.toNumber(a) - miss) : bits.allOnes,
        ]),
      ];
    const gap = bits.fromBigInt(own.bits.toBigInt(own.bits.sub(b, a), true) + BigInt(this.aim));
    const flipped = a === b ? bits.not(value) : bits.xor(value, bits.fromBigInt(BigInt(own.bits.xor(a, b))));
    return [
      value === b && value !== a ? bits.sub(value, gap) : bits.add(value, gap),
      bits.add(value, bits.one),
      flipped,
      random.pick([bits.zero, bits.allOnes, bits.fromBigInt(random.bits(bits.width))]),
    ];
  }
}

/** The values that most often lead to a NaN. */
function spoilers({ format, bits }: ScalarType): Bits[] {
  return format ? [format.nan, format.zero] : [bits.allOnes, bits.zero];
}

/** Where the line through two points has no miss. */
function crossing(type: ScalarType, first: Point, second: Point): Bits | undefined {
  const [x, y] = [first, second].map(
    ({ value }) => type.format?.toNumber(value) ?? type.bits.toNumber(value, true),
  ) as [number, number];
  const root = y - (second.miss * (y - x)) / (second.miss - first.miss);
  return Number.isFinite(root) ? (fromNumber(type, type.format ? root : Math.round(root)) as Bits) : undefined;
}
