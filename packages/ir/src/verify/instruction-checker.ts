import { debugOpBeside, isDebugOp } from "../grammar/extended-sets.js";
import { Op } from "../grammar/generated/enums.js";
import { LIMITS } from "../limits.js";
import { type Annotation, WHOLE } from "../module/annotations.js";
import type { SourceLocation } from "../module/debug.js";
import { type Instruction, surviving } from "../module/instruction.js";
import type { Module } from "../module/module.js";
import { expectAtMost, fail } from "./failure.js";
import { isType, type OpcodeRule, ruleOf } from "./opcode-rules.js";
import type { Setting, VerifyOptions } from "./options.js";
import { checkSignature } from "./signature.js";
import { Trait } from "./traits.js";

/** The checks that are the same for an instruction inside a function and outside. */
export class InstructionChecker implements Setting {
  readonly module: Module;
  readonly options: VerifyOptions;
  /** The mark of the types declared so far. */
  readonly typeMark: number;
  /** The mark of all else that every function may use. */
  readonly globalMark: number;
  private lastLocation: SourceLocation | null = null;

  constructor(module: Module, options: VerifyOptions) {
    this.options = options;
    this.module = module;
    this.typeMark = module.newMark();
    this.globalMark = module.newMark();
  }

  isGlobal(inst: Instruction): boolean {
    return inst.mark === this.globalMark || inst.mark === this.typeMark;
  }

  /** Checks the result type and the numbers of operands. */
  checkShape(inst: Instruction, rule: OpcodeRule): void {
    const { type } = inst;
    if (type !== null) {
      if (type.mark !== this.typeMark) this.failType(inst, type);
      if (type.op === Op.TypeFunction || !rule.hasType) fail(inst, `cannot have the result type %${type.id}`);
    } else if (rule.hasType) fail(inst, "has no result type");
    const count = inst.argCount;
    if (count < rule.fewestArgs || count > rule.mostArgs || inst.literals.length < rule.fewestLiterals) {
      fail(inst, "has the wrong number of operands");
    }
    if (count > LIMITS.parameters) checkLength(inst);
  }

  /** Checks an operand that is known to be defined, for an opcode that takes only values. */
  checkValue(inst: Instruction, value: Instruction): void {
    const { type } = value;
    if (type === null || value.op === Op.Function) fail(inst, `needs %${value.id} to be a value`);
    if (type.slot & Trait.StorageOnly && !movesOrWidens(inst.op)) {
      fail(inst, `computes with %${value.id}, whose 8- or 16-bit type is enabled for storage alone`);
    }
  }

  checkTypes(inst: Instruction, rule: OpcodeRule): void {
    checkSignature(inst, rule.signature, this);
  }

  /** Checks what an instruction's decorations and source line refer to. All globals must have been marked. */
  checkAnnotations(inst: Instruction): void {
    const { decorations } = inst;
    for (let i = 0; i < decorations.length; i++) {
      const { member, ids } = decorations[i] as Annotation;
      if (member !== WHOLE && (inst.op !== Op.TypeStruct || member >= inst.argCount)) {
        fail(inst, `has a decoration for member ${member}, which it lacks`);
      }
      for (let j = 0; j < ids.length; j++) {
        const operand = ids[j] as Instruction;
        if (!this.isGlobal(operand)) fail(inst, `has a decoration that refers to ${whyUnusable(operand)}`);
      }
    }
    const { location } = inst;
    if (location !== null && location !== this.lastLocation) this.checkLocation(inst, location);
  }

  /** Debug information outside functions, and in locations, may lose a value but never names a local one. */
  checkDebugOperands(inst: Instruction, mayBeGone: boolean): void {
    this.checkShape(inst, ruleOf(inst));
    for (const value of inst.args()) {
      const current = surviving(value);
      if (current !== null ? !this.isGlobal(current) : !mayBeGone) fail(inst, `uses ${whyUnusable(current ?? value)}`);
      if (!mayBeGone && current?.op === Op.Function) fail(inst, `cannot name the function %${current.id}`);
    }
  }

  /** The inliner follows this operand from one call site to the next, so the chain must end. */
  checkInlinedAt(inst: Instruction, index: number): void {
    if (inst.argCount <= index) return;
    const site = inst.arg(index);
    const isSite = site.op === debugOpBeside(inst.op, Op.DebugInlinedAt) && this.isGlobal(site);
    if (!isSite) fail(inst, `needs %${site.id} to be an earlier DebugInlinedAt`);
  }

  private checkLocation(inst: Instruction, location: SourceLocation): void {
    this.lastLocation = location;
    if (location.debugLine !== null) this.checkDebugOperands(location.debugLine, false);
    if (location.scope !== null) {
      this.checkDebugOperands(location.scope, false);
      this.checkInlinedAt(location.scope, 1);
    }
    const file = location.line?.arg0;
    if (file !== undefined && (file.op !== Op.String || file.mark !== this.globalMark)) {
      fail(inst, `has an OpLine whose file %${file.id} is no OpString of the module`);
    }
  }

  private failType(inst: Instruction, type: Instruction): never {
    if (!isType(type)) fail(inst, `has the result type %${type.id}, which is not a type`);
    fail(inst, `has the result type ${whyUnusable(type)}`);
  }
}

/** Names an operand that is not among those defined so far, and says why. */
export function whyUnusable(value: Instruction): string {
  if (value.removed) return `%${value.id}, which was removed`;
  if (value.op === Op.Label) return `%${value.id}, which is a label`;
  return `%${value.id}, which is not defined before it`;
}

function checkLength(inst: Instruction): void {
  const { op, argCount } = inst;
  if (op >= Op.GlslRound && !isDebugOp(op)) expectAtMost(inst, argCount, LIMITS.parameters, "arguments");
  // The writer continues these in further instructions.
  if (op === Op.TypeStruct || op === Op.ConstantComposite || op === Op.SpecConstantComposite) return;
  const words = 3 + (op === Op.Phi ? 2 * argCount : argCount) + inst.literals.length;
  expectAtMost(inst, words, LIMITS.instructionWords, "words");
}

function movesOrWidens(op: Op): boolean {
  return op === Op.Store || op === Op.CopyObject || (op >= Op.UConvert && op <= Op.FConvert);
}
