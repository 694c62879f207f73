// A race that only the second module has.
import { POISON } from "@spirvana/fold";
import type { Execution } from "../machine/execution.js";
import { type Access, type Race, RaceDetector } from "../machine/races.js";
import type { Memory } from "../memory/memory.js";
import { pathTo } from "../report/paths.js";
import type { Leaf } from "../values/datum.js";
import { cite } from "../values/fault.js";
import type { ScalarType } from "../values/scalar-type.js";
import type { Finding } from "./finding.js";

/** More would show nothing new. */
const MOST_RACES: number = 4096;

/** A workgroup variable has no key, and may lose its name. Its size tells most apart. */
const regionOf = ({ memory: { key, layout } }: Race): string => key || `workgroup ${layout?.size}`;

/** Keeps the races of a run, but for those that write one value twice. */
export class RaceLog extends RaceDetector {
  readonly races: readonly Race[];
  /** The memories that have any. */
  readonly regions: ReadonlySet<string>;

  constructor(execution: Execution) {
    const [races, regions] = [[] as Race[], new Set<string>()];
    super(execution, (race: Race): void => {
      if (race.kind === "same write") return;
      if (races.length < MOST_RACES || !regions.has(regionOf(race))) races.push(race);
      regions.add(regionOf(race));
    });
    this.races = races;
    this.regions = regions;
  }
}

/** The second run's races in memory where the first had none. */
export function newRaces(before: Execution, after: Execution): Race[] {
  const [first, second] = [before.observer, after.observer];
  if (!(first instanceof RaceLog && second instanceof RaceLog)) return [];
  return second.races.filter((race: Race): boolean => !first.regions.has(regionOf(race)));
}

/**
 * Repeats a run with poison for each read that raced. An optimizer may read ahead of a condition, or more lanes than it
 * needs, so such a race is a fault only if the value counts.
 */
export class RacingReads extends RaceDetector {
  private readonly reads: ReadonlySet<string>;

  constructor(execution: Execution, races: readonly Race[]) {
    super(execution, (): void => {});
    this.reads = new Set(races.map(({ other, offset }: Race): string => `${other.time} ${offset}`));
  }

  override read(memory: Memory, offset: number, type: ScalarType, value: Leaf): Leaf {
    super.read(memory, offset, type, value);
    return memory.isShared && this.reads.has(`${this.latest?.time} ${offset}`) ? POISON : value;
  }
}

export function findingOfRace({ memory, offset, write, other, kind }: Race): Finding {
  const who = ({ invocation, instruction }: Access, verb: string): string =>
    `invocation ${invocation} ${verb} it in ${cite(instruction)}`;
  const name = memory.name || memory.key;
  return {
    what: `the order of accesses to ${name ? name + pathTo(memory, offset) : "workgroup memory"}`,
    before: "no data race",
    after: `a data race: ${who(write, "writes")}, and ${who(other, kind === "read" ? "reads" : "writes")}`,
  };
}
