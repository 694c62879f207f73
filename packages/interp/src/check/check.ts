import type { FloatMode } from "@spirvana/fold";
import type { EntryPoint, Instruction, Module } from "@spirvana/ir";
import { chooseEntryPoint } from "@spirvana/ir/internal";
import { hashText, Random } from "@spirvana/numeric/internal";
import { Executable } from "../control/prepare.js";
import { validateOptions } from "../inputs/fields.js";
import { type Inputs, inputsOf, stimulusOf, validateInputs } from "../inputs/file.js";
import { exportedKernelsOf } from "../program/exports.js";
import { entryPointsOf, libraryOf } from "../program/load.js";
import type { Library } from "../program/program.js";
import { type Given, Stimuli } from "../search/stimuli.js";
import type { Stimulus } from "../stimulus/stimulus.js";
import { attempt, Fault } from "../values/fault.js";
import { type Coverage, describeGaps, type ModuleCoverage, moduleCoverage, Survey, shareOf } from "./coverage.js";
import { dependingOnInputs } from "./dependence.js";
import { compareEntryInterfaces, compareModuleInterfaces } from "./interface.js";
import { Picks } from "./picks.js";
import { type Effort, Search } from "./search.js";
import { Pair } from "./trial.js";

/** How `check` compares. */
export interface CheckOptions {
  /** The liberties that the second module may have taken with floats. The default is `finite`. */
  readonly float?: FloatMode | undefined;
  /** Decides the inputs. The default is 0. */
  readonly seed?: number | undefined;
  /**
   * How many runs of each entry point to compare. By default up to 1,024, by their cost and what they reach. A search
   * that is short of `minCoverage` goes on to 1,024 all the same.
   */
  readonly runs?: number | undefined;
  /** Check only the entry points of this name. With `NAME:NEW`, the second module calls them `NEW`. */
  readonly entry?: string | undefined;
  /** The most instructions that one run of the first module may carry out. The default is 4 million, or 100 with `inputs`. */
  readonly steps?: number | undefined;
  /** Leave specialization constants at their defaults. */
  readonly keepSpecConstants?: boolean | undefined;
  /** The share of each module's instructions that `same` needs. The default is 0.9; 0 asks only for one defined result. */
  readonly minCoverage?: number | undefined;
  /**
   * Compare on these inputs alone, such as those of an earlier difference. The first run of each is the one that `run`
   * makes, and later ones vary the values that it leaves open.
   */
  readonly inputs?: Inputs | readonly Inputs[] | undefined;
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
  /** The first module's blocks that the compared runs reached, of those that are not plainly dead. */
  readonly blocksReached: number;
  readonly blocks: number;
  readonly coverage: Coverage;
}

/** What `check` gives. `message` says it in words. */
export type CheckResult = CheckStatistics & { readonly message: string } & (
    | { readonly verdict: "same" }
    | { readonly verdict: "different"; readonly difference: Difference }
    | {
        readonly verdict: "inconclusive";
        /** Whether all runs agreed, and only showed too little. */
        readonly lacksOnlyCoverage: boolean;
      }
  );

const RUNS: number = 256;
/** The steps that a module's entry points share, unless a number of runs is asked for. */
const WORK: number = 1_000_000;
const STEPS: number = 4_000_000;
const STEPS_WITH_INPUTS: number = 100_000_000;
const MIN_COVERAGE: number = 0.9;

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
  if (outcome instanceof Fault || typeof outcome === "string") {
    const message = outcome instanceof Fault ? `cannot run it: ${outcome.describe()}` : outcome;
    return { verdict: "inconclusive", message, lacksOnlyCoverage: false, ...statistics };
  }
  if (outcome) {
    const message = `${checker.prefix(outcome.entry)}${outcome.what} differs\n  before: ${outcome.before}\n  after:  ${outcome.after}`;
    return { verdict: "different", message, difference: outcome, ...statistics };
  }
  const { runs, coverage } = statistics;
  const least = options.minCoverage ?? MIN_COVERAGE;
  const shares = `${percent(shareOf(coverage.before))} of BEFORE's instructions and ${percent(shareOf(coverage.after))} of AFTER's`;
  const summary = `no difference in ${runs} ${runs === 1 ? "run" : "runs"}, which reached ${shares}`;
  const lack = coverage.share < least ? gapsText(coverage, least) : least > 0 && checker.monotony;
  if (!lack) return { verdict: "same", message: summary, ...statistics };
  return { verdict: "inconclusive", message: `${summary}, ${lack}`, lacksOnlyCoverage: true, ...statistics };
}

function percent(share: number): string {
  return `${Math.floor(100 * share + 1e-9)}%`;
}

function gapsText({ before, after }: Coverage, least: number): string {
  const linesOf = (name: string, coverage: ModuleCoverage): string[] =>
    Object.entries({ unreached: "not reached", loop: "in loops that did not go round twice" }).flatMap(
      ([reason, words]) => {
        const gaps = coverage.gaps.filter((gap): boolean => gap.reason === reason);
        return gaps.length === 0 || shareOf(coverage) >= least ? [] : [`  ${name}, ${words}: ${describeGaps(gaps)}`];
      },
    );
  return [
    `where ${Number((100 * least).toFixed(4))}% are needed`,
    ...linesOf("BEFORE", before),
    ...linesOf("AFTER", after),
  ].join("\n");
}

/** One of the two modules, with what is worked out once for all its entry points. */
class Subject {
  readonly library: Library;
  readonly surveys: Survey[] = [];
  private readonly specializes: boolean;
  private readonly fromInputs: ReadonlySet<Instruction>;
  private readonly picks: Picks | null;

  constructor(library: Library, specializes: boolean) {
    this.library = library;
    this.specializes = specializes;
    this.fromInputs = dependingOnInputs(library.module, specializes);
    this.picks = Picks.of(library);
  }

  programOf(entry: EntryPoint): Executable {
    const program = new Executable(this.library, entry);
    if (this.picks) program.probes.push(this.picks);
    return program;
  }

  /** Code is dead if the one specialization that all runs have rules it out. */
  survey(program: Executable, given: readonly Stimulus[]): Survey {
    const spellings = new Set(given.map(({ specialization }): string => String([...specialization])));
    const constants = this.specializes || spellings.size > 1 ? null : this.library.constants(given[0]?.specialization);
    const survey = new Survey(program, constants, this.fromInputs);
    this.surveys.push(survey);
    return survey;
  }
}

class Checker {
  /** Set if the results of an entry point never varied with its inputs. */
  monotony: string | null = null;
  private readonly before: Subject;
  private readonly after: Subject;
  private readonly options: CheckOptions;
  private readonly inputs: readonly Inputs[];
  private readonly specializes: boolean;
  private readonly totals = { runs: 0, discarded: 0, results: 0 };

  constructor(before: Library, after: Library, options: CheckOptions) {
    this.options = options;
    this.inputs = options.inputs === undefined ? [] : [options.inputs].flat().map(validateInputs);
    this.specializes = !options.keepSpecConstants && this.inputs.length === 0;
    this.before = new Subject(before, this.specializes);
    this.after = new Subject(after, this.specializes);
  }

  statistics(): CheckStatistics {
    const [before, after] = [moduleCoverage(this.before.surveys), moduleCoverage(this.after.surveys)];
    const blocks = new Set(this.before.surveys.flatMap(({ sizes }: Survey) => [...sizes.keys()])).size;
    const blocksReached = blocks - before.gaps.filter(({ reason }): boolean => reason === "unreached").length;
    const share = this.totals.runs === 0 ? 0 : Math.min(shareOf(before), shareOf(after));
    return { ...this.totals, blocksReached, blocks, coverage: { share, before, after } };
  }

  prefix(entry: string | undefined): string {
    const { entryPoints } = this.before.library.module;
    return entry === undefined || (entryPoints.length === 1 && entryPoints[0]?.name === entry)
      ? ""
      : `in ${JSON.stringify(entry)}, `;
  }

  /** A difference, the reason why there is no verdict, or null. */
  run(): Difference | string | null {
    const { options, before, after } = this;
    const { module } = before.library;
    const choice = options.entry === undefined ? undefined : chooseEntryPoint(module, options.entry);
    const entriesFor = (inputs?: Inputs): EntryPoint[] =>
      entryPointsOf(module, choice?.name ?? inputs?.entry, choice?.stage ?? inputs?.stage);
    const entries = this.inputs.length === 0 ? entriesFor() : [...new Set(this.inputs.flatMap(entriesFor))];
    const renamed = (entry: EntryPoint): EntryPoint => ({ ...entry, name: choice?.newName ?? entry.name });
    const finding = compareModuleInterfaces(before.library, after.library, choice && entries.map(renamed));
    if (finding) return finding;
    if (!choice && this.inputs.length === 0) entries.push(...exportedKernelsOf(module));
    if (entries.length === 0) return "the module has no entry point";

    const others = [...after.library.module.entryPoints, ...exportedKernelsOf(after.library.module)];
    const twins = new Map(others.map((entry) => [`${entry.model} ${entry.name}`, entry]));
    let shortfall: string | null = null;
    for (const entry of entries) {
      const twin = twins.get(`${entry.model} ${renamed(entry).name}`);
      if (!twin) return { what: entry.name, before: "a function", after: "none" };
      const inputs = this.inputs.filter((own: Inputs): boolean => entriesFor(own).includes(entry));
      const outcome = this.compare(before.programOf(entry), after.programOf(twin), inputs, entries.length);
      if (typeof outcome === "string") shortfall ??= this.prefix(entry.name) + outcome;
      else if (outcome) return { entry: entry.name, ...outcome };
    }
    return shortfall;
  }

  private compare(
    first: Executable,
    second: Executable,
    inputs: readonly Inputs[],
    entryCount: number,
  ): Difference | string | null {
    const changed = compareEntryInterfaces(first, second);
    if (changed) return changed;
    const { runs, steps, float = "finite", seed = 0, minCoverage = MIN_COVERAGE } = this.options;
    const effort: Effort = {
      runs: runs ?? RUNS,
      runsWhileIncomplete: runs ?? 4 * RUNS,
      runsWhileLacking: Math.max(runs ?? 0, 4 * RUNS),
      share: minCoverage,
      work: runs === undefined ? WORK / entryCount : runs * (WORK / 8),
      steps: steps ?? (inputs.length === 0 ? STEPS : STEPS_WITH_INPUTS),
    };
    const given = inputs.map((own: Inputs): Stimulus => stimulusOf(own, first));
    for (const { specialization } of given)
      for (const { library } of [first, second]) library.requireValidTypes(specialization);
    const random = new Random(hashText(seed, first.entry.name));
    const search = new Search(
      new Pair(first, second, float),
      this.before.survey(first, given),
      this.after.survey(second, given),
      random,
    );
    const explore = (pinned?: Given): void =>
      search.explore(new Stimuli(first, second, random, { specializes: this.specializes, given: pinned }), effort);
    let shownBy: Inputs | undefined;
    for (const [index, own] of inputs.entries()) {
      const [stimulus, pristine] = [stimulusOf(own, first), given[index] as Stimulus];
      search.try(stimulus, effort.steps);
      if (stimulus.cellCount > pristine.cellCount) explore({ stimulus: pristine, hasSeed: own.seed !== undefined });
      shownBy = own;
      if (search.found) break;
    }
    if (inputs.length === 0) explore();

    for (const total of ["runs", "discarded", "results"] as const) this.totals[total] += search[total];
    if (search.found)
      return { ...search.found.finding, inputs: { ...shownBy, ...inputsOf(search.found.stimulus, first) } };
    if (search.isMonotonous && inputs.length === 0)
      this.monotony ??= `but ${this.prefix(first.entry.name)}the results never varied with the inputs`;
    return search.shortfall;
  }
}
