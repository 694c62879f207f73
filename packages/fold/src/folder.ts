import { type Func, type Instruction, isConstant, type Module, Op } from "@spirvana/ir";
import { foldComposite } from "./composites/index.js";
import { PatternIndex } from "./engine/patterns.js";
import { Rewriter } from "./engine/rewriter.js";
import { evaluate } from "./evaluate/index.js";
import { isDefined } from "./facts/poison.js";
import { operatorOf } from "./language/operators.js";
import { Liberties } from "./liberties/liberties.js";
import type { FloatMode } from "./liberties/liberty.js";
import { allRules } from "./rules/index.js";

/** How a `Folder` works. */
export interface FolderOptions {
  readonly float: FloatMode;
  /** The names of rules that must not fire. */
  readonly disabledRules?: ReadonlySet<string> | undefined;
}

let patterns: PatternIndex | undefined;

function isStructural(op: Op): boolean {
  switch (op) {
    case Op.CompositeExtract:
    case Op.CompositeInsert:
    case Op.CompositeConstruct:
    case Op.VectorShuffle:
    case Op.VectorExtractDynamic:
    case Op.VectorInsertDynamic:
    case Op.CopyObject:
    case Op.CopyLogical:
    case Op.AccessChain:
    case Op.InBoundsAccessChain:
    case Op.PtrAccessChain:
    case Op.InBoundsPtrAccessChain:
    case Op.IAddCarry:
    case Op.ISubBorrow:
    case Op.UMulExtended:
    case Op.SMulExtended:
      return true;
    default:
      return false;
  }
}

function hasFixedOperands({ operands }: Instruction): boolean {
  for (const { value } of operands) if (!isConstant(value) && value.op !== Op.Undef) return false;
  return true;
}

/** Simplifies the instructions of a module one at a time: by evaluation, by rules, then by composite structure. */
export class Folder {
  private readonly module: Module;
  private readonly liberties: Liberties;
  private readonly rewriter: Rewriter;

  constructor(module: Module, options: FolderOptions) {
    this.module = module;
    this.liberties = new Liberties(module, options.float);
    this.rewriter = new Rewriter(module, this.liberties, options.disabledRules);
  }

  /** How often each rule has fired. */
  get ruleCounts(): ReadonlyMap<string, number> {
    return this.rewriter.counts;
  }

  /** Starts a walk over a function. Until the next call, its control flow may lose edges but not gain any. */
  enter(fn: Func): void {
    this.liberties.enter(fn);
    this.rewriter.enter(fn);
  }

  /** The constant that `inst` gives on these operands, which stand in for its arguments, or null. Uses no algebra. */
  evaluate(inst: Instruction, operands: readonly Instruction[]): Instruction | null {
    let agreed: Instruction | null = null;
    for (const mode of this.liberties.evaluationModes(inst)) {
      const result = evaluate(this.module, inst, operands, mode);
      if (!result || (agreed && result !== agreed)) return null;
      agreed = result;
    }
    return agreed;
  }

  /** Whether no lane of a value in the current function can be poison. False means that it is not known. */
  isNeverPoison(value: Instruction): boolean {
    return isDefined(value, this.liberties);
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
    if (isFixed ? !result && inst.op === Op.Select : operatorOf(inst.op)) {
      patterns ??= new PatternIndex(allRules());
      result = this.rewriter.rewrite(inst, patterns);
    }
    return result ?? (isStructural(inst.op) ? foldComposite(this.module, inst) : null);
  }
}
