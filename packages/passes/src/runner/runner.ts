import { Folder, findSpecialTesters } from "@spirvana/fold";
import { Effects, type EntryPoint, type Func, type Instruction, type Module, verify } from "@spirvana/ir";
import { blame } from "./blame.js";
import { Explanations, type Remark } from "./explanations.js";
import { Growth } from "./growth.js";
import type { PassOptions } from "./options.js";
import type { FunctionPass, ModulePass, Pass, PassContext } from "./pass.js";
import type { PassRecord, PassReport } from "./report.js";
import { codeSize } from "./size.js";
import { hasUndefinedPhis } from "./undefined-phis.js";
import { EVERY_BLOCK, type Worklist } from "./worklist.js";

/** Runs passes on one module, and keeps the record of them. */
export class Runner implements PassContext {
  readonly options: PassOptions;
  readonly sizeBefore: number;
  readonly hadUndefinedPhis: boolean;
  worklist: Worklist = EVERY_BLOCK;
  private readonly module: Module;
  private readonly warnings = new Map<string, (() => boolean) | undefined>();
  private readonly records = new Map<string, PassRecord>();
  private readonly rules: Record<string, number> = {};
  private readonly explanations: Explanations | undefined;
  private readonly growth: Growth | undefined;
  private readonly disabled: readonly string[] | undefined;
  private readonly specialTesters: ReadonlySet<EntryPoint> | undefined;
  private readonly isWatched: boolean;
  private cachedEffects: Effects | null = null;
  private cachedFolder: Folder | null = null;
  private cachedEntryPoints: Map<Instruction, EntryPoint[]> | null = null;
  private timeInSteps: number = 0;

  constructor(module: Module, options: PassOptions) {
    this.module = module;
    this.options = options;
    this.sizeBefore = codeSize(module);
    this.hadUndefinedPhis = hasUndefinedPhis(module);
    this.disabled = options.disabledPasses;
    this.isWatched = Boolean(options.clock || options.afterPass || options.verifyEach || options.explain);
    // Decided before any pass removes a test for NaN, so that their order cannot matter.
    this.specialTesters = (options.float ?? "finite") === "finite" ? findSpecialTesters(module) : undefined;
    this.explanations = options.explain ? new Explanations() : undefined;
    this.growth = options.explain ? new Growth(module, this.sizeBefore) : undefined;
  }

  get effects(): Effects {
    this.cachedEffects ??= new Effects(this.module);
    return this.cachedEffects;
  }

  get folder(): Folder {
    this.cachedFolder ??= this.makeFolder();
    return this.cachedFolder;
  }

  entryPointsOf({ definition }: Func): readonly EntryPoint[] {
    this.cachedEntryPoints ??= byFunction(this.module.entryPoints);
    return this.cachedEntryPoints.get(definition) ?? [];
  }

  warn(message: string, stillHolds?: () => boolean): void {
    this.warnings.set(message, stillHolds);
  }

  explain(inst: Instruction, remark: Remark): void {
    this.explanations?.add(inst, remark);
  }

  run(pass: Pass): boolean {
    if ("runOn" in pass) {
      let changed = false;
      const { functions } = this.module;
      for (let i = 0; i < functions.length; i++) {
        const fn = functions[i] as Func;
        changed = (fn.hasBody && this.runOn(fn, pass)) || changed;
      }
      return changed;
    }
    const changed = this.step(pass, null);
    // They rest on global decorations, entry points and execution modes, which only a module pass may change.
    if (changed) this.dropAnalyses();
    return changed;
  }

  runOn(fn: Func, pass: FunctionPass): boolean {
    return this.runOnPart(fn, pass, EVERY_BLOCK);
  }

  runOnPart(fn: Func, pass: FunctionPass, worklist: Worklist): boolean {
    const outer = this.worklist;
    this.worklist = worklist;
    const changed = this.step(pass, fn);
    this.worklist = outer;
    return changed;
  }

  report(): PassReport {
    this.dropAnalyses();
    const warnings = [...this.warnings.keys()].filter((message): boolean => this.warnings.get(message)?.() ?? true);
    const report = { warnings, passes: [...this.records.values()], rules: this.rules };
    if (this.explanations === undefined || this.growth === undefined) return report;
    return { ...report, explanations: [...this.explanations.list(), ...this.growth.explain()] };
  }

  /** Runs a function pass on `fn`, or a module pass if that is null. */
  private step(pass: Pass, fn: Func | null): boolean {
    const { name } = pass;
    if (this.disabled?.includes(name)) return false;
    const record = this.records.get(name) ?? { name, runs: 0, changes: 0, milliseconds: 0 };
    if (record.runs++ === 0) this.records.set(name, record);
    if (this.isWatched) return this.watch(pass, fn, record);
    const changed = this.apply(pass, fn);
    if (changed) record.changes++;
    return changed;
  }

  private apply(pass: Pass, fn: Func | null): boolean {
    return fn === null ? (pass as ModulePass).run(this.module, this) : (pass as FunctionPass).runOn(fn, this);
  }

  private watch(pass: Pass, fn: Func | null, record: PassRecord): boolean {
    const { name } = pass;
    const { clock, verifyEach, afterPass } = this.options;
    const start = clock?.() ?? 0;
    const timeInEarlierSteps = this.timeInSteps;
    const changed = this.growth?.during(name, fn, (): boolean => this.apply(pass, fn)) ?? this.apply(pass, fn);
    if (clock !== undefined) record.milliseconds += clock() - start - (this.timeInSteps - timeInEarlierSteps);
    if (changed) {
      record.changes++;
      if (verifyEach) blame(`the pass ${name}`, (): void => verify(this.module, this.options));
      afterPass?.(name, this.module);
    }
    if (clock !== undefined) this.timeInSteps = timeInEarlierSteps + clock() - start;
    return changed;
  }

  private makeFolder(): Folder {
    const { float = "finite", disabledRules, rules } = this.options;
    const observer = this.explanations?.observe;
    const { specialTesters } = this;
    const disabled = disabledRules && new Set(disabledRules);
    return new Folder(this.module, { float, disabledRules: disabled, rules, observer, specialTesters });
  }

  private dropAnalyses(): void {
    this.cachedFolder?.ruleCounts.forEach((count: number, name: string): void => {
      this.rules[name] = (this.rules[name] ?? 0) + count;
    });
    this.cachedFolder = null;
    this.cachedEffects = null;
    this.cachedEntryPoints = null;
  }
}

function byFunction(entryPoints: readonly EntryPoint[]): Map<Instruction, EntryPoint[]> {
  const groups = new Map<Instruction, EntryPoint[]>();
  for (const entry of entryPoints) {
    const group = groups.get(entry.function);
    if (group === undefined) groups.set(entry.function, [entry]);
    else group.push(entry);
  }
  return groups;
}
