import type { Block } from "@spirvana/ir";
import type { Random } from "@spirvana/numeric/internal";
import type { Stimulus } from "../stimulus/stimulus.js";
import { STYLES, type Stimuli } from "./stimuli.js";
import type { Finding, Pair, Trial } from "./trial.js";

/** How long a search goes on. */
export interface Effort {
  /** Stop after this many runs were compared. */
  readonly runs: number;
  /** Or after this many, if some block has not been reached. */
  readonly runsWhileIncomplete: number;
  /** Stop after about this many steps, once a few runs were compared. */
  readonly work: number;
  /** The most steps that one run of the original may take. */
  readonly steps: number;
}

const REPAIRS: number = 3;
const FEW_RUNS: number = 12;
/** A run gets this many steps, and more only if some code cannot be got through with them. */
const FIRST_BUDGET: number = 50_000;
/** The order in which fresh inputs come, by their wildness. */
const COURSE: readonly number[] = [1, 2, 3, 0, 2, 1, 3, 2];

/** The search for a difference in one entry point. */
export class Search {
  runs: number = 0;
  discarded: number = 0;
  results: number = 0;
  /** The original's blocks, in the runs that were compared. */
  readonly reached = new Set<Block>();
  found: { finding: Finding; stimulus: Stimulus } | null = null;
  private unsupported: string | null = null;
  private lastDiscard: string | null = null;
  private readonly pair: Pair;
  /** The original's blocks, in any run. */
  private readonly touched = new Set<Block>();
  /** Inputs that led somewhere new. */
  private readonly pool: Stimulus[] = [];

  constructor(pair: Pair) {
    this.pair = pair;
  }

  /** Why the search shows nothing, or null if it does. */
  get shortfall(): string | null {
    if (this.unsupported) return `cannot run ${this.unsupported}`;
    if (this.runs === 0) return `every run of BEFORE was discarded; in the last, ${this.lastDiscard}`;
    const isSilent = !this.pair.before.traits.hasEffects;
    return this.results === 0 && !isSilent ? "no run of BEFORE gave a defined result" : null;
  }

  explore(stimuli: Stimuli, random: Random, effort: Effort): void {
    let budget = Math.min(effort.steps, FIRST_BUDGET);
    let cutShort = 0;
    let ceiling = STYLES.length - 1;
    for (let turn = 0; !this.found && !this.unsupported && this.goesOn(effort); ) {
      const hint = turn >= 3 && random.chance(this.isComplete ? 0.4 : 0.7) ? this.pair.steering.next() : undefined;
      if (hint) {
        this.pursue(stimuli, stimuli.hinted(hint), budget);
        continue;
      }
      const wildness = Math.min(ceiling, COURSE[turn++ % COURSE.length] as number);
      const varies = turn > COURSE.length && this.pool.length !== 0 && random.chance(this.isComplete ? 0.2 : 0.6);
      // Later finds lie deeper.
      const parent = this.pool[Math.floor(this.pool.length * Math.sqrt(random.fraction()))] as Stimulus;
      const trial = this.pursue(stimuli, varies ? stimuli.varied(parent, wildness) : stimuli.fresh(wildness), budget);
      ceiling = trial.kind === "discarded" && wildness > 0 ? wildness - 1 : STYLES.length - 1;
      const isCutShort = trial.kind === "discarded" && trial.fault?.kind === "out-of-steps";
      if (isCutShort && wildness <= 1 && this.isPromising(trial) && ++cutShort % 4 === 0)
        budget = Math.min(effort.steps, budget * 4);
    }
  }

  try(stimulus: Stimulus, budget: number): Trial {
    const trial = this.pair.try(stimulus, budget);
    if (trial.kind === "unsupported") this.unsupported = trial.reason;
    else if (trial.kind === "differed") {
      this.runs++;
      this.found = { finding: trial.finding, stimulus };
    } else {
      const known = this.reached.size + this.touched.size;
      for (const block of trial.reached) this.touched.add(block);
      if (trial.kind === "agreed") {
        for (const block of trial.reached) this.reached.add(block);
        this.runs++;
        this.results += trial.results;
      } else {
        this.discarded++;
        this.lastDiscard = trial.reason;
      }
      if (this.reached.size + this.touched.size > known) this.pool.push(stimulus);
    }
    return trial;
  }

  private get isComplete(): boolean {
    return this.reached.size === this.pair.before.traits.blocks.length;
  }

  /** Tries a stimulus, and a few repairs of it while it meets undefined behaviour in new code. */
  private pursue(stimuli: Stimuli, first: Stimulus, budget: number): Trial {
    for (let [stimulus, repairs] = [first, 0]; ; stimulus = stimuli.repaired(stimulus)) {
      const trial = this.try(stimulus, budget);
      const isUndefined = trial.kind === "discarded" && trial.fault?.kind === "undefined-behavior";
      if (!isUndefined || !this.isPromising(trial) || repairs++ === REPAIRS) return trial;
    }
  }

  /** Whether a discarded run got to code that no compared run has. */
  private isPromising({ reached }: Trial & { kind: "discarded" }): boolean {
    return this.results === 0 || reached.some((block: Block): boolean => !this.reached.has(block));
  }

  /** The less a search has to show, the longer it may take. */
  private goesOn({ runs, runsWhileIncomplete, work }: Effort): boolean {
    const wanted = this.isComplete ? runs : runsWhileIncomplete;
    const [isEmpty, attempts] = [this.shortfall !== null, this.runs + this.discarded];
    if (attempts >= 4 * wanted + 32 || (!isEmpty && this.runs >= wanted)) return false;
    const patience = isEmpty || this.runs < FEW_RUNS ? 8 : this.isComplete ? 1 : 4;
    return this.pair.work < work * patience || attempts < COURSE.length;
  }
}
