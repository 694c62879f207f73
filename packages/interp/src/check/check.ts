import type { FloatMode } from "@spirvana/fold";
import { chooseEntryPoint, type EntryPoint, type Module } from "@spirvana/ir";
import { hashText, Random } from "@spirvana/numeric/internal";
import { Executable } from "../control/prepare.js";
import { validateOptions } from "../inputs/fields.js";
import { type Inputs, inputsOf, stimulusOf, validateInputs } from "../inputs/file.js";
import { entryPointsOf, libraryOf } from "../program/load.js";
import type { Library, Program } from "../program/program.js";
import { attempt, Fault } from "../values/fault.js";
import { compareEntryInterfaces, compareModuleInterfaces } from "./interface.js";
import { type Effort, Search } from "./search.js";
import { Stimuli } from "./stimuli.js";
import { type Finding, Pair } from "./trial.js";

/** How `check` compares. */
export interface CheckOptions {
  /** The liberties that the second module may have taken with floats. The default is `finite`. */
  readonly float?: FloatMode | undefined;
  /** Decides the inputs. The default is 0. */
  readonly seed?: number | undefined;
  /** How many runs of each entry point to compare. By default up to 1,024, by their cost and what they reach. */
  readonly runs?: number | undefined;
  /** Check only the entry points of this name. With `NAME:NEW`, the second module calls them `NEW`. */
  readonly entry?: string | undefined;
  /** The most instructions that one run of the first module may carry out. The default is 4 million. */
  readonly steps?: number | undefined;
  /** Leave specialization constants at their defaults. */
  readonly keepSpecConstants?: boolean | undefined;
  /** Compare on these inputs alone, such as those of an earlier difference. */
  readonly inputs?: Inputs | undefined;
}

/** Something that the second module does and the first could not. */
export interface Difference {
  /** The name of the entry point, unless the modules differ outside any. */
  readonly entry?: string;
  /** The output, event or part of the interface. */
  readonly what: string;
  readonly before: string;
  readonly after: string;
  /** What `run` needs to show it. A difference in the interface needs none. */
  readonly inputs?: Inputs;
}

/** How much a check saw. */
export interface CheckStatistics {
  /** The runs that were compared. */
  readonly runs: number;
  /** Those that were not, because the first module had undefined behaviour or did not end. */
  readonly discarded: number;
  /** The defined scalars and the events that were found alike. */
  readonly results: number;
  /** The first module's blocks that the compared runs reached, of those that a path leads to. */
  readonly blocksReached: number;
  readonly blocks: number;
}

/** What `check` gives. `message` says it in a sentence. */
export type CheckResult = CheckStatistics & { readonly message: string } & (
    | { readonly verdict: "same" }
    | { readonly verdict: "different"; readonly difference: Difference }
    | { readonly verdict: "inconclusive" }
  );

const RUNS: number = 256;
/** The steps that a module's entry points share, unless a number of runs is asked for. */
const WORK: number = 1_000_000;
const STEPS: number = 4_000_000;

/**
 * Runs two modules on the same inputs, and says whether the second gives only what the first could.
 *
 * It throws a `SpirvError` on a binary that is not valid, and an `InputError` on bad options.
 *
 * @example
 * const result = check(original, optimized, { float: "exact" });
 * if (result.verdict === "different") console.log(result.message, run(optimized, { inputs: result.difference.inputs }));
 */
export function check(
  before: Module | Uint8Array,
  after: Module | Uint8Array,
  options: CheckOptions = {},
): CheckResult {
  validateOptions(options);
  const checker = new Checker(libraryOf(before), libraryOf(after), options);
  const outcome = attempt((): Difference | string | null => checker.run());
  const statistics = checker.statistics();
  if (outcome === null) {
    const { runs, blocksReached, blocks } = statistics;
    const share = Math.floor((100 * blocksReached) / blocks);
    const message = `no difference in ${runs} ${runs === 1 ? "run, which" : "runs, which"} reached ${share}% of the blocks (${blocksReached} of ${blocks})`;
    return { verdict: "same", message, ...statistics };
  }
  if (outcome instanceof Fault)
    return { verdict: "inconclusive", message: `cannot run it: ${outcome.describe()}`, ...statistics };
  if (typeof outcome === "string") return { verdict: "inconclusive", message: outcome, ...statistics };
  const message = `${checker.prefix(outcome.entry)}${outcome.what} differs\n  before: ${outcome.before}\n  after:  ${outcome.after}`;
  return { verdict: "different", message, difference: outcome, ...statistics };
}

class Checker {
  private readonly before: Library;
  private readonly after: Library;
  private readonly options: CheckOptions;
  private readonly totals = { runs: 0, discarded: 0, results: 0 };
  private readonly blocks = new Set<object>();
  private readonly reached = new Set<object>();

  constructor(before: Library, after: Library, options: CheckOptions) {
    this.before = before;
    this.after = after;
    this.options = options;
  }

  statistics(): CheckStatistics {
    return { ...this.totals, blocksReached: this.reached.size, blocks: this.blocks.size };
  }

  prefix(entry: string | undefined): string {
    return entry === undefined || this.before.module.entryPoints.length === 1 ? "" : `in ${JSON.stringify(entry)}, `;
  }

  /** A difference, the reason why there is no verdict, or null. */
  run(): Difference | string | null {
    const { options } = this;
    const inputs = options.inputs === undefined ? undefined : validateInputs(options.inputs);
    const choice = options.entry === undefined ? undefined : chooseEntryPoint(this.before.module, options.entry);
    const entries = entryPointsOf(this.before.module, choice?.name ?? inputs?.entry, inputs?.stage);
    const renamed = (entry: EntryPoint): EntryPoint => ({ ...entry, name: choice?.newName ?? entry.name });
    const { runs } = options;
    const effort: Effort = {
      runs: runs ?? RUNS,
      runsWhileIncomplete: runs ?? 4 * RUNS,
      work: runs === undefined ? WORK / entries.length : runs * (WORK / 8),
      steps: options.steps ?? STEPS,
    };
    const seed = options.seed ?? 0;
    const finding = compareModuleInterfaces(this.before, this.after, choice && entries.map(renamed));
    if (finding) return finding;
    if (entries.length === 0) return "the module has no entry point";

    const twins = new Map(this.after.module.entryPoints.map((entry) => [`${entry.model} ${entry.name}`, entry]));
    let shortfall: string | null = null;
    for (const entry of entries) {
      const [first, second] = [
        new Executable(this.before, entry),
        new Executable(this.after, twins.get(`${entry.model} ${renamed(entry).name}`) as EntryPoint),
      ];
      const changed: Finding | undefined = compareEntryInterfaces(first, second);
      if (changed) return { entry: entry.name, ...changed };
      const search = new Search(new Pair(first, second, options.float ?? "finite"));
      const random = new Random(hashText(seed, entry.name));
      if (inputs) search.try(stimulusOf(inputs, first), effort.steps);
      else search.explore(new Stimuli(first, second, random, !options.keepSpecConstants), random, effort);
      this.count(first, search);
      if (search.found)
        return { entry: entry.name, ...search.found.finding, inputs: inputsOf(search.found.stimulus, first) };
      shortfall ??= search.shortfall && this.prefix(entry.name) + search.shortfall;
    }
    return shortfall;
  }

  private count({ traits }: Program, search: Search): void {
    this.totals.runs += search.runs;
    this.totals.discarded += search.discarded;
    this.totals.results += search.results;
    for (const block of traits.blocks) this.blocks.add(block);
    for (const block of search.reached) this.reached.add(block);
  }
}
