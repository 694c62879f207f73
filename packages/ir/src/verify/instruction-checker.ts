import { SpirvError } from "../errors.js";
import { debugOpBeside, isDebugOp } from "../grammar/extended-sets.js";
import { Op } from "../grammar/generated/enums.js";
import { LIMITS } from "../limits.js";
import { type Annotation, WHOLE } from "../module/annotations.js";
import type { SourceLocation } from "../module/debug.js";
import { type Instruction, surviving } from "../module/instruction.js";
import type { Module } from "../module/module.js";
import { expectAtMost, fail } from "../module/signatures/failure.js";
import { checkCounts, checkRole } from "../module/signatures/operands.js";
import type { Setting, VerifyOptions } from "../module/signatures/options.js";
import type { Signature } from "../module/signatures/signature.js";
import { signatureFor } from "../module/signatures/table.js";
import { OpClass } from "../opcodes/classes.js";
import { isOp } from "../opcodes/table.js";

/** The checks that are the same for an instruction inside a function and outside. */
export class InstructionChecker implements Setting {
  readonly module: Module;
  readonly options: VerifyOptions;
  /** The mark of the types declared so far. */
  readonly typeMark: number;
  /** The mark of all else that every function may use. */
  readonly globalMark: number;
  /** The types that hold 8- or 16-bit numbers which the module may move and widen, but not compute with. */
  readonly storageOnly = new Set<Instruction>();
  /** The faults so far, or null if the first is to be thrown. */
  readonly errors: SpirvError[] | null;
  private lastLocation: SourceLocation | null = null;

  constructor(module: Module, options: VerifyOptions, errors: SpirvError[] | null) {
    this.errors = errors;
    this.options = options;
    this.module = module;
    this.typeMark = module.newMark();
    this.globalMark = module.newMark();
  }

  /** Notes a fault that was thrown, if faults are being gathered, and else throws it on. */
  recover(error: unknown): void {
    if (this.errors === null || !(error instanceof SpirvError)) throw error;
    this.errors.push(error);
  }

  isGlobal(inst: Instruction): boolean {
    return inst.mark === this.globalMark || inst.mark === this.typeMark;
  }

  /** Checks the result type and the numbers of operands. */
  checkShape(inst: Instruction, signature: Signature = signatureFor(inst)): void {
    const { type } = inst;
    if (type !== null && type.mark !== this.typeMark) this.failType(inst, type);
    checkCounts(inst, signature);
    if (inst.argCount > LIMITS.parameters) checkLength(inst);
  }

  /** Checks that an operand, which is known to be defined, is the kind of thing that its place asks for. */
  checkOperand(inst: Instruction, index: number, value: Instruction, signature: Signature): void {
    const { type } = value;
    if (signature.roles !== null || type === null || value.op === Op.Function) checkRole(inst, index, signature);
    else if (this.storageOnly.size !== 0 && this.storageOnly.has(type) && !movesOrWidens(inst.op)) {
      fail(inst, `computes with %${value.id}, whose 8- or 16-bit type is enabled for storage alone`);
    }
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
    this.checkShape(inst);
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
    if (!isOp(type.op, OpClass.Type)) fail(inst, `has the result type %${type.id}, which is not a type`);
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
