import type { Block } from "@spirvana/ir";
import type { Random } from "@spirvana/numeric/internal";
import type { Execution } from "../machine/execution.js";
import { Steering } from "../search/steering.js";
import { STYLES, type Stimuli } from "../search/stimuli.js";
import type { Stimulus } from "../stimulus/stimulus.js";
import type { Survey } from "./coverage.js";
import type { Finding } from "./finding.js";
import type { Pair, Trial } from "./trial.js";

/** How long a search goes on. */
export interface Effort {
  /** Stop after this many runs were compared. */
  readonly runs: number;
  /** Or after this many, if some block has not been reached. */
  readonly runsWhileIncomplete: number;
  /** Or after this many, while the runs have reached less than `share` of a module. */
  readonly runsWhileLacking: number;
  readonly share: number;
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
  found: { finding: Finding; stimulus: Stimulus } | null = null;
  readonly before: Survey;
  readonly after: Survey;
  private unsupported: string | null = null;
  private lastDiscard: string | null = null;
  private readonly pair: Pair;
  private readonly random: Random;
  private readonly steerings: readonly [Steering, Steering];
  /** The stimulus of the last run that was compared. */
  private latest: Stimulus | undefined;
  /** The original's blocks, in any run. */
  private readonly touched = new Set<Block>();
  /** Of the results of the compared runs. */
  private readonly digests = new Set<number>();
  /** Inputs that led somewhere new. */
  private readonly pool: Stimulus[] = [];

  constructor(pair: Pair, before: Survey, after: Survey, random: Random) {
    this.pair = pair;
    this.before = before;
    this.after = after;
    this.random = random;
    this.steerings = [new Steering(pair.before, before, random), new Steering(pair.after, after, random)];
  }

  /** Why the search shows nothing, or null if it does. */
  get shortfall(): string | null {
    if (this.unsupported) return `cannot run ${this.unsupported}`;
    if (this.runs === 0) return `every run of BEFORE was discarded; in the last, ${this.lastDiscard}`;
    const isSilent = !this.pair.before.traits.hasEffects;
    return this.results === 0 && !isSilent ? "no run of BEFORE gave a defined result" : null;
  }

  /** Whether the results should vary with the inputs, and never did. */
  get isMonotonous(): boolean {
    return this.before.passesInputsOn && this.digests.size < 2;
  }

  explore(stimuli: Stimuli, effort: Effort): void {
    const { random } = this;
    const [start, spent] = [this.runs + this.discarded, this.work];
    let budget = Math.min(effort.steps, FIRST_BUDGET);
    let cutShort = 0;
    let ceiling = STYLES.length - 1;
    for (let turn = 0; !this.found && !this.unsupported && this.goesOn(effort, start, spent); ) {
      if (turn >= COURSE.length && this.steer(stimuli, budget)) continue;
      const wildness = Math.min(ceiling, COURSE[turn++ % COURSE.length] as number);
      const varies = turn > COURSE.length && this.pool.length !== 0 && random.chance(this.isComplete ? 0.4 : 0.6);
      // Later finds lie deeper.
      const parent = this.pool[Math.floor(this.pool.length * Math.sqrt(random.fraction()))] as Stimulus;
      const trial = this.pursue(
        stimuli,
        varies ? this.vary(stimuli, parent, wildness) : stimuli.fresh(wildness),
        budget,
      );
      ceiling = trial.kind === "discarded" && wildness > 0 ? wildness - 1 : STYLES.length - 1;
      const isCutShort = trial.kind === "discarded" && trial.first.fault?.kind === "out-of-steps";
      if (isCutShort && wildness <= 1 && this.isPromising(trial.first) && ++cutShort % 4 === 0)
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
      const known = this.touched.size;
      for (const block of trial.first.reached) this.touched.add(block);
      let isNew = false;
      let isDeeper = this.touched.size > known;
      for (const { tests } of this.steerings) isNew = tests.settle(trial.kind === "agreed") || isNew;
      if (trial.kind === "agreed") {
        this.latest = stimulus;
        isDeeper = [this.before.add(trial.first), this.after.add(trial.second), isDeeper].includes(true);
        this.runs++;
        this.results += trial.results;
        if (trial.results !== 0) this.digests.add(trial.digest);
      } else {
        this.discarded++;
        this.lastDiscard = trial.reason;
      }
      if (isNew || isDeeper) this.pool.push(stimulus);
      if (isDeeper) for (const steering of this.steerings) steering.add(stimulus);
    }
    return trial;
  }

  private vary(stimuli: Stimuli, parent: Stimulus, wildness: number): Stimulus {
    if (wildness === STYLES.length - 1 && this.random.chance(0.7)) return stimuli.levelled(parent);
    return (this.random.chance(0.2) && stimuli.divided(parent)) || stimuli.varied(parent, wildness);
  }

  private get work(): number {
    return this.pair.work + this.steerings[0].work + this.steerings[1].work;
  }

  /** Makes an attempt at a way that runs have not gone, unless such attempts have had their share. It says if it did. */
  private steer(stimuli: Stimuli, budget: number): boolean {
    const { random, work, steerings } = this;
    const fallback = random.chance(0.5) ? this.latest : random.pick(this.pool);
    if (!fallback || work - this.pair.work > work * (this.isComplete ? 0.25 : 0.6)) return false;
    const stimulus = steerings[Number(random.chance(this.before.isComplete ? 0.5 : 0.1)) as 0 | 1].next(
      stimuli,
      budget,
      fallback,
    );
    if (stimulus) this.pursue(stimuli, stimulus, budget);
    return this.work > work;
  }

  private get isComplete(): boolean {
    return this.before.isComplete && this.after.isComplete && !this.isMonotonous;
  }

  /** Tries a stimulus, and a few repairs of it while it meets undefined behaviour in new code. */
  private pursue(stimuli: Stimuli, first: Stimulus, budget: number): Trial {
    for (let [stimulus, repairs] = [first, 0]; ; stimulus = stimuli.repaired(stimulus)) {
      const trial = this.try(stimulus, budget);
      const isUndefined = trial.kind === "discarded" && trial.first.fault?.kind === "undefined-behavior";
      if (!isUndefined || !this.isPromising(trial.first) || repairs++ === REPAIRS) return trial;
    }
  }

  /** Whether a discarded run got to code that no compared run has. */
  private isPromising({ reached }: Execution): boolean {
    return this.results === 0 || reached.some((block: Block): boolean => !this.before.reached.has(block));
  }

  /** The less a search has to show, the longer it may take. */
  private goesOn(
    { runs, runsWhileIncomplete, runsWhileLacking, share, work }: Effort,
    start: number,
    spent: number,
  ): boolean {
    const isLacking = Math.min(this.before.share, this.after.share) < share || (share > 0 && this.isMonotonous);
    const wanted = isLacking ? runsWhileLacking : this.isComplete ? runs : runsWhileIncomplete;
    const [isEmpty, attempts] = [this.shortfall !== null, this.runs + this.discarded - start];
    if (attempts >= 4 * wanted + 32 || (!isEmpty && this.runs >= wanted)) return false;
    const patience = isEmpty || this.runs < FEW_RUNS ? 8 : this.isComplete ? 1 : 4;
    return this.work - spent < work * patience || attempts < COURSE.length;
  }
}
