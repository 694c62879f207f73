import type { FloatMode } from "@spirvana/fold";
import { Executable } from "../control/prepare.js";
import { execute } from "../control/scheduler.js";
import { Chooser } from "../machine/chooser.js";
import type { Company, Execution } from "../machine/execution.js";
import type { Race } from "../machine/races.js";
import { pathTo } from "../report/paths.js";
import type { Stimulus } from "../stimulus/stimulus.js";
import { cite } from "../values/fault.js";
import { laneToJson } from "../values/json.js";
import { compareEvents, compareValues, eventLabel, type Mismatch, observe, valueAt } from "./compare.js";
import type { Finding } from "./finding.js";
import { findingOfRace, newRaces, RaceLog, RacingReads } from "./new-races.js";
import { comparePicks } from "./picks.js";
import { Doubt } from "./tolerance.js";

/** What came of running both modules on one stimulus. */
export type Trial =
  | {
      readonly kind: "agreed";
      readonly first: Execution;
      readonly second: Execution;
      readonly results: number;
      readonly digest: number;
    }
  | { readonly kind: "differed"; readonly finding: Finding }
  | { readonly kind: "discarded"; readonly first: Execution; readonly reason: string }
  | { readonly kind: "unsupported"; readonly reason: string };

/** How often the original is run with other choices before a mismatch is believed. */
const RERUNS: number = 32;
/** A run that makes choices costs about this many plain ones. */
const RERUN_COST: number = 3;
/** Speculation and unrolling add steps, but not without bound. */
const AFTER_STEPS_FACTOR: number = 16;
/** What setting up and comparing a run costs, in steps. */
const RUN_COST: number = 100;
/** Looking for races is slow, and most show on any inputs. So after this many runs, only one in so many looks. */
const [FIRST_RACES, RACE_PERIOD]: readonly [number, number] = [8, 3];

function findingOf({ key, memory, offset, type, before, after }: Mismatch): Finding {
  const what =
    memory.name === "" ? `${key}${pathTo(memory, offset)}` : `${memory.name}${pathTo(memory, offset)} (${key})`;
  return { what, before: String(laneToJson(type, before)), after: String(laneToJson(type, after)) };
}

/**
 * One entry point in both modules.
 *
 * Both run as plain IEEE 754 first, and nearly always agree. Only if they do not is the original run again with the
 * choices that it leaves to a device, to see whether it could have given the other result as well.
 */
export class Pair {
  readonly before: Executable;
  readonly after: Executable;
  /** The steps spent so far. */
  work: number = 0;
  private readonly float: FloatMode;
  private readonly free = new Map<Executable, Executable>();
  private readonly canRace: boolean;
  private comparisons: number = 0;

  constructor(before: Executable, after: Executable, float: FloatMode) {
    this.before = before;
    this.after = after;
    this.float = float;
    this.canRace = before.sharesMemory;
  }

  try(stimulus: Stimulus, budget: number): Trial {
    const seeksRaces = this.canRace && (this.comparisons < FIRST_RACES || this.comparisons % RACE_PERIOD === 0);
    const company: Company = {
      isChecked: true,
      observer: seeksRaces ? (execution) => new RaceLog(execution) : undefined,
    };
    const first = this.run(this.before, stimulus, budget, company);
    if (first.fault?.kind === "unsupported")
      return { kind: "unsupported", reason: `BEFORE: ${first.fault.describe()}` };
    if (first.fault) return { kind: "discarded", first, reason: first.fault.describe() };
    // What a device does with a NaN at a bound, AFTER may count on only if BEFORE does.
    const distrustsBounds = this.float !== "fast" && !first.hasBoundedNaN;
    const allowance = budget + AFTER_STEPS_FACTOR * first.steps;
    const second = this.run(this.after, stimulus, allowance, { ...company, distrustsBounds });
    if (second.fault?.kind === "unsupported" || second.fault?.kind === "too-large")
      return { kind: "unsupported", reason: `AFTER: ${second.fault.describe()}` };
    this.comparisons++;

    const course = this.courseOf(first, second);
    const { agreements, digest, mismatches } = course
      ? { agreements: 0, digest: 0, mismatches: [] }
      : compareValues(first, second, this.float);
    const doubts = mismatches.map((mismatch: Mismatch): Doubt => new Doubt(mismatch, this.float));
    const excuse = (course || doubts.length !== 0) && this.explain(first, second, doubts, course !== null);
    if (excuse) return { kind: "discarded", first, reason: excuse };
    const unexplained = doubts.find(({ state }: Doubt): boolean => state === "unexplained");
    const finding =
      course ??
      (unexplained && findingOf(unexplained.mismatch)) ??
      comparePicks(first, second) ??
      this.newRace(first, second, mismatches.length);
    if (finding) return { kind: "differed", finding };
    let results = agreements + doubts.filter(({ state }): boolean => state === "near").length;
    for (const events of first.events.values()) results += events.length;
    return { kind: "agreed", first, second, results, digest };
  }

  private newRace(first: Execution, second: Execution, knownMismatches: number): Finding | null {
    const races = newRaces(first, second);
    const race = races.find(({ kind }: Race): boolean => kind === "write") ?? races[0];
    if (race?.kind !== "read") return race ? findingOfRace(race) : null;
    const spoiled = this.run(this.after, first.stimulus, second.budget, {
      isChecked: true,
      observer: (execution) => new RacingReads(execution, races),
    });
    const counts = spoiled.fault || compareValues(first, spoiled, this.float).mismatches.length > knownMismatches;
    return counts ? findingOfRace(race) : null;
  }

  /** A difference in how the runs went, after which their values cannot be matched up. */
  private courseOf(first: Execution, second: Execution): Finding | null {
    if (second.fault) {
      const after = `${second.fault.kind === "out-of-steps" ? "" : "undefined behaviour: "}${second.fault.describe()}`;
      return { what: "how the run ends", before: "it returns", after };
    }
    if (second.chanceMeeting && !first.chanceMeeting) {
      const after = `it need not have reconverged at ${cite(second.chanceMeeting)}`;
      return { what: "how a subgroup reconverges", before: "at merge blocks, as promised", after };
    }
    const event = compareEvents(first, second);
    return event && { what: eventLabel(event.invocation, event.index), before: event.before, after: event.after };
  }

  /** Settles the doubts that can be settled, or gives the reason why this stimulus proves nothing. */
  private explain(
    first: Execution,
    second: Execution,
    doubts: readonly Doubt[],
    courseDiffers: boolean,
  ): string | null {
    let pending = doubts;
    let strain = 0;
    for (let rerun = 0; rerun < RERUNS && (courseDiffers || pending.length !== 0); rerun++) {
      const chooser = new Chooser(rerun);
      const variant = this.run(this.freed(this.before), first.stimulus, first.budget, { chooser });
      if (variant.fault) return `with the liberties that it grants, ${variant.fault.describe()}`;
      if (courseDiffers && compareEvents(first, variant)) return "its course depends on choices that it leaves open";
      strain = Math.max(strain, chooser.strain);
      const observations = observe(variant);
      for (const doubt of pending) doubt.consider(valueAt(observations, doubt.mismatch));
      pending = pending.filter(({ state }: Doubt): boolean => state === "unexplained");
    }
    if (!courseDiffers && pending.length === 0) return null;
    if (this.isRace(first, second, pending)) return "its invocations race";
    if (strain < 1 / 3) return null;
    const chooser = new Chooser(0);
    this.run(this.freed(this.after), first.stimulus, second.budget, { chooser });
    return chooser.strain > 0.95 ? "its floats are so large or small that another order overflows or underflows" : null;
  }

  /** A subgroup operation is no barrier, but adding or dropping one changes the order in which our invocations run. */
  private isRace(first: Execution, second: Execution, doubts: readonly Doubt[]): boolean {
    if (first.subgroupMeetings + second.subgroupMeetings === 0) return false;
    if (first.stimulus.aliases.size !== 0 && this.hasRaces(first)) return true;
    const reversed = this.run(this.before, first.stimulus, first.budget, { chooser: new Chooser(0, true) });
    if (reversed.fault) return true;
    if (doubts.length === 0) return compareEvents(first, reversed) !== null;
    const observations = observe(reversed);
    return doubts.every(({ mismatch }: Doubt): boolean => valueAt(observations, mismatch) !== mismatch.before);
  }

  /** No host may bind two buffers to one memory if the invocations would then race. */
  private hasRaces({ stimulus, budget }: Execution): boolean {
    const { observer } = this.run(this.before, stimulus, budget, { observer: (execution) => new RaceLog(execution) });
    return (observer as RaceLog).races.length !== 0;
  }

  private freed(program: Executable): Executable {
    const free = this.free.get(program) ?? new Executable(program.library, program.entry, this.float);
    this.free.set(program, free);
    return free;
  }

  private run(program: Executable, stimulus: Stimulus, budget: number, company: Company): Execution {
    const execution = execute(program, stimulus, budget, company);
    this.work += RUN_COST + execution.steps * (program.freedom ? RERUN_COST : 1);
    return execution;
  }
}
