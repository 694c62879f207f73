// Finds inputs that take one module's runs where they have not been.
import type { Block } from "@spirvana/ir";
import type { Bits } from "@spirvana/numeric";
import type { Random } from "@spirvana/numeric/internal";
import { Executable } from "../control/prepare.js";
import { execute } from "../control/scheduler.js";
import type { Stimulus } from "../stimulus/stimulus.js";
import { Fault } from "../values/fault.js";
import { Solver } from "./solver.js";
import type { Stimuli } from "./stimuli.js";
import { isChosen, type Listener, Taint, type Turn } from "./taint.js";
import { Order, type Test, Tests } from "./tests.js";

/** What a search has yet to see of a module's blocks. */
export interface Frontier {
  readonly isComplete: boolean;
  wants(from: Block, to: Block): boolean;
}

/** A way that runs have not gone, and a run that came near it. */
interface Goal {
  readonly key: string;
  /** The lower, the sooner it is tried. Each attempt adds one. */
  readonly rank: number;
  readonly stimulus: Stimulus;
  readonly choice: number;
  readonly turns: readonly Turn[];
  readonly isOpen: () => boolean;
}

/** The ranks of a new block, of a test's other side, of a tie, which is where `<` and `<=` part, and of a NaN. */
const [BLOCK, SIDE, TIE, NAN]: readonly [number, number, number, number] = [0, 4, 5, 7];
const LAST_RANK: number = 8;
/** A step that carries tags costs about this many plain ones. */
const TAINT_COST: number = 3;
const RUN_COST: number = 50;
/** Ends a run that has shown what it was made for. */
const enough = (): Fault => new Fault("out-of-steps", "the test was reached");

/** The orders that a test has yet to show, each set with its rank. */
function lacking({ seen, holdsFor, type, inst }: Test): [wanted: number, rank: number][] {
  const sides = holdsFor === 0 ? [Order.Less, Order.Greater] : [holdsFor, Order.Any & ~holdsFor];
  const lacks = sides
    .filter((side: number): boolean => (seen & side) === 0)
    .map((side): [number, number] => [side, SIDE]);
  const isDirect = !type.format || inst.someArg((arg): boolean => !arg.block);
  if (holdsFor !== 0 && isDirect && (seen & Order.Equal) === 0) lacks.push([Order.Equal, TIE]);
  if (type.format && ((seen | holdsFor) & Order.None) === 0) lacks.push([Order.None, NAN]);
  return lacks;
}

/**
 * It repeats a run with tags, which tell the inputs behind each test that has gone only one way. Then a `Solver` changes
 * those, in runs that stop at the test.
 */
export class Steering implements Listener {
  readonly tests = new Tests();
  /** The steps spent so far. */
  work: number = 0;
  private readonly program: Executable;
  private readonly frontier: Frontier;
  private readonly random: Random;
  private readonly goals = new Map<string, Goal>();
  private readonly attempts = new Map<string, number>();
  /** The last is the deepest. */
  private readonly unexamined: Stimulus[] = [];
  private tagged: { program: Executable; taint: Taint } | null = null;
  private examined!: Pick<Goal, "stimulus" | "choice">;

  /** The program must not have run yet. */
  constructor(program: Executable, frontier: Frontier, random: Random) {
    this.program = program;
    this.frontier = frontier;
    this.random = random;
    program.probes.push(this.tests);
  }

  /** Takes a stimulus that led somewhere new. */
  add(stimulus: Stimulus): void {
    this.unexamined.push(stimulus);
  }

  /** One attempt. `fallback` is examined if nothing new is left. */
  next(stimuli: Stimuli, budget: number, fallback: Stimulus): Stimulus | undefined {
    let goal = this.best();
    const hasNews = this.unexamined.length !== 0 && !this.frontier.isComplete;
    if (!goal || (goal.rank > BLOCK && hasNews && this.random.chance(0.5))) {
      this.examine(this.unexamined.pop() ?? fallback, budget);
      goal = this.best();
    }
    if (!goal) return undefined;
    const { key, choice, turns } = goal;
    const attempts = this.attempts.get(key) ?? 0;
    this.goals.delete(key);
    this.attempts.set(key, attempts + 1);
    const stimulus = stimuli.kept(goal.stimulus);
    for (const turn of turns) {
      const measure = (): readonly [Bits, Bits] | null => this.measure(stimulus, choice, turn, budget);
      const sides = measure();
      const outcome = sides && new Solver(stimulus, turn, sides, measure, this.random).solve(attempts !== 0);
      if (outcome === "solved") continue;
      if (outcome !== "nearer") return undefined;
      if (goal.rank + 1 < LAST_RANK) this.goals.set(key, { ...goal, rank: goal.rank + 1, stimulus });
      // Beside a tie, a quad may well be divided.
      return turn.wanted === Order.Equal ? stimuli.divided(stimulus) : undefined;
    }
    return stimuli.pinned(stimulus);
  }

  tested(turn: Omit<Turn, "wanted">): void {
    const { test } = turn;
    for (const [wanted, rank] of lacking(test)) {
      const key = `${test.inst.id} ${test.lane} ${test.operands} ${wanted}`;
      this.propose(key, rank, [{ ...turn, wanted }], (): boolean => (test.seen & wanted) === 0);
    }
  }

  branched(from: Block, to: Block, turns: readonly Turn[]): void {
    const isOpen = (): boolean => this.frontier.wants(from, to);
    if (turns.length !== 0 && isOpen()) this.propose(`${from.label.id} ${to.label.id}`, BLOCK, turns, isOpen);
  }

  private propose(key: string, first: number, turns: readonly Turn[], isOpen: () => boolean): void {
    const rank = first + (this.attempts.get(key) ?? 0);
    // Of the times that one run comes by, the first is the cheapest to reach again.
    if (rank < LAST_RANK && this.goals.get(key)?.stimulus !== this.examined.stimulus) {
      this.goals.set(key, { key, rank, turns, isOpen, ...this.examined });
    }
  }

  private best(): Goal | undefined {
    let best: Goal | undefined;
    for (const goal of this.goals.values()) {
      if (!goal.isOpen()) this.goals.delete(goal.key);
      else if (!best || goal.rank <= best.rank) best = goal;
    }
    return best;
  }

  private examine(stimulus: Stimulus, budget: number): void {
    const isLacking = (test: Test): boolean => test.seen !== 0 && lacking(test).length !== 0;
    if (this.frontier.isComplete && !this.tests.all.some(isLacking)) return;
    if (!this.tagged) {
      this.tagged = {
        program: new Executable(this.program.library, this.program.entry),
        taint: new Taint(this.tests, this.random, this),
      };
      this.tagged.program.probes.push(this.tagged.taint);
      this.tagged.program.showsLocals = true;
    }
    const { program, taint } = this.tagged;
    this.examined = { stimulus, choice: this.random.chance(0.5) ? 0 : this.random.below(1024) };
    taint.choose(this.examined.choice);
    const { steps } = execute(program, stimulus, 3 * budget, { observer: (execution) => taint.observe(execution) });
    this.work += RUN_COST + steps * (program.traits.isCooperative ? 1 : TAINT_COST);
  }

  private measure(stimulus: Stimulus, choice: number, { test, occurrence }: Turn, budget: number): [Bits, Bits] | null {
    let [sides, passed]: [[Bits, Bits] | null, number] = [null, 0];
    this.tests.listener = (made, site, invocation): void => {
      if (made !== test || !isChosen(invocation, choice) || passed++ < occurrence) return;
      sides = test.sidesAt(site, invocation);
      throw enough();
    };
    this.work += RUN_COST + execute(this.program, stimulus, budget).steps;
    this.tests.listener = null;
    return sides;
  }
}
