import { type EntryPoint, type Func, type Instruction, isOp, type Module, Op, OpClass } from "@spirvana/ir";
import { isConstantOrUndef } from "@spirvana/ir/internal";
import { foldComposite } from "./composites/index.js";
import { foldBlend } from "./engine/blend.js";
import { PatternIndex } from "./engine/patterns.js";
import { Rewriter, type RewriterOptions } from "./engine/rewriter.js";
import { evaluate } from "./evaluate/index.js";
import { Facts } from "./facts/facts.js";
import type { FloatMode } from "./language/liberty.js";
import { resolve } from "./language/resolve.js";
import type { Rule } from "./language/rule.js";
import { Subject, type Table } from "./language/table.js";
import { Liberties } from "./liberties/liberties.js";
import { findSpecialTesters } from "./liberties/special-tests.js";
import { REAL_ALGEBRA, TABLES } from "./rules/index.js";

/** How a `Folder` works. */
export interface FolderOptions extends RewriterOptions {
  readonly float: FloatMode;
  /**
   * Rules of your own, tried before the built-in ones. Each must move toward a cheaper or canonical form, since rules
   * that undo each other never finish. The array must not change afterwards.
   */
  readonly rules?: readonly Rule[] | undefined;
  /** What `findSpecialTesters` gave before any pass ran. Without it, the module is searched as it is now. */
  readonly specialTesters?: ReadonlySet<EntryPoint> | undefined;
}

const NO_RULES: readonly Rule[] = [];
/** An index learns as it is used, so folders with the same rules share one: without the real algebra, then with. */
const indexes = new WeakMap<readonly Rule[], PatternIndex[]>();

function indexWith(extra: readonly Rule[], withReals: boolean): PatternIndex {
  const pair = indexes.get(extra) ?? [];
  const own: Table = { title: "", subjects: Subject.All, rules: () => extra };
  const index = pair[Number(withReals)] ?? new PatternIndex([own, ...TABLES, ...(withReals ? [REAL_ALGEBRA] : [])]);
  pair[Number(withReals)] = index;
  indexes.set(extra, pair);
  return index;
}

function hasFixedOperands(inst: Instruction): boolean {
  for (let i = 0; i < inst.argCount; i++) if (!isConstantOrUndef(inst.arg(i))) return false;
  return true;
}

/** Simplifies the instructions of a module one at a time: by evaluation, by rules, then by composite structure. */
export class Folder {
  private readonly module: Module;
  private readonly liberties: Liberties;
  private readonly facts: Facts;
  private readonly rewriter: Rewriter;
  private readonly extraRules: readonly Rule[];
  /** Outside the fast mode those rules can only be held back, which only an observer cares to hear. */
  private readonly needsReals: boolean;
  private index: PatternIndex | null = null;

  /** Throws an error that names the cause if `options.float` is no mode, or a rule of `options.rules` is malformed. */
  constructor(module: Module, options: FolderOptions) {
    this.module = module;
    // An observer is told what the finite mode would allow, whichever is in force.
    const testers = options.specialTesters ?? (options.observer && findSpecialTesters(module));
    this.liberties = new Liberties(module, options.float, testers);
    this.facts = new Facts(this.liberties);
    this.rewriter = new Rewriter(module, this.liberties, this.facts, options);
    this.extraRules = options.rules ?? NO_RULES;
    this.needsReals = options.float === "fast" || options.observer !== undefined;
    if (!indexes.has(this.extraRules)) this.extraRules.forEach(resolve);
  }

  /** How often each rule has fired. */
  get ruleCounts(): ReadonlyMap<string, number> {
    return this.rewriter.counts;
  }

  /** Starts a walk over a function. Until the next call, its control flow may lose edges but not gain any. */
  enter(fn: Func): void {
    this.liberties.enter(fn);
    this.facts.enter(fn);
  }

  /** The constant that `inst` gives on these operands, which stand in for its arguments, or null. Uses no algebra. */
  evaluate(inst: Instruction, operands: readonly Instruction[]): Instruction | null {
    let agreed: Instruction | null = null;
    for (const mode of this.liberties.evaluationModes(inst)) {
      const result = evaluate(this.module, inst, operands, mode);
      if (result === null || (agreed !== null && result !== agreed)) return null;
      agreed = result;
    }
    return agreed;
  }

  /** Whether no lane of a value in the current function can be poison. False means that it is not known. */
  isNeverPoison(value: Instruction): boolean {
    return this.facts.isDefined(value);
  }

  /** The most that an integer of the current function can be, in any lane, read as unsigned. */
  mostOf(value: Instruction): number {
    this.facts.moveTo(value);
    return Number(this.facts.integer(value).umax);
  }

  /**
   * Takes one step. Gives null if nothing applies, `inst` if it was rewritten in place, and otherwise the value that the
   * caller should replace it with. New instructions go directly before `inst`; removing dead ones is left to the caller.
   */
  fold(inst: Instruction): Instruction | null {
    if (inst.type === null || inst.argCount === 0) return null;
    let result: Instruction | null = null;
    const isFixed = hasFixedOperands(inst);
    if (isFixed) result = this.evaluate(inst, inst.args());
    // What evaluation declined is undefined or the device's to decide, so algebra has no better answer.
    if (!isFixed || (result === null && inst.op === Op.Select)) {
      this.index ??= indexWith(this.extraRules, this.needsReals);
      result = this.rewriter.rewrite(inst, this.index);
    }
    if (result === null && inst.op === Op.Select) return foldBlend(inst);
    return result ?? (isOp(inst.op, OpClass.Move | OpClass.Chain) ? foldComposite(this.module, inst) : null);
  }
}
