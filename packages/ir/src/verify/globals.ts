import { commonDebugOp, isDebugOp } from "../grammar/extended-sets.js";
import { Capability, Op } from "../grammar/generated/enums.js";
import { LIMITS } from "../limits.js";
import type { Func } from "../module/function.js";
import { type Instruction, isVariable } from "../module/instruction.js";
import { expectAtMost, fail } from "../module/signatures/failure.js";
import { checkTypes } from "../module/signatures/signature.js";
import { signatureFor } from "../module/signatures/table.js";
import { isPointerType } from "../module/types.js";
import { OpClass } from "../opcodes/classes.js";
import { isOp } from "../opcodes/table.js";
import { type InstructionChecker, whyUnusable } from "./instruction-checker.js";
import { checkStorageClass } from "./placement.js";
import { TypeChecker } from "./types.js";

/** Checks everything that comes before the functions, and marks it as defined. */
export function checkGlobals(checker: InstructionChecker): void {
  const { module, globalMark } = checker;
  const { functions } = module;
  for (let i = 0; i < module.imports.length; i++) (module.imports[i] as Instruction).mark = globalMark;
  for (let i = 0; i < module.sources.length; i++) {
    const inst = module.sources[i] as Instruction;
    if (!inst.removed) inst.mark = globalMark;
  }
  for (let i = 0; i < functions.length; i++) {
    const { definition } = functions[i] as Func;
    definition.mark = globalMark;
  }

  const types = new TypeChecker(checker);
  const promised = new Set<Instruction>();
  let variables = 0;
  for (let i = 0; i < module.globals.length; i++) {
    const inst = module.globals[i] as Instruction;
    if (inst.removed) continue;
    if (inst.op === Op.TypeForwardPointer) {
      declareForward(checker, inst, promised);
      continue;
    }
    if (checker.isGlobal(inst) && !promised.delete(inst)) fail(inst, "is declared twice");
    checkGlobal(checker, types, inst, promised);
    if (isVariable(inst)) expectAtMost(inst, ++variables, LIMITS.globalVariables, "global variables up to it");
  }
  for (const pointer of promised) fail(pointer, "is declared forward, but is not among the module's types");

  for (let i = 0; i < module.globals.length; i++) {
    const inst = module.globals[i] as Instruction;
    if (inst.removed) continue;
    checker.checkAnnotations(inst);
    if (isDebugOp(inst.op)) checker.checkDebugOperands(inst, true);
  }
  for (let i = 0; i < module.sources.length; i++) checkSource(checker, module.sources[i] as Instruction);
  for (let i = 0; i < module.modes.length; i++) checkMode(checker, module.modes[i] as Instruction);
}

function checkSource(checker: InstructionChecker, inst: Instruction): void {
  checkReferences(checker, inst);
  if (inst.argCount !== 0 && inst.arg0.op !== Op.String) fail(inst, `needs %${inst.arg0.id} to be an OpString`);
}

function checkMode(checker: InstructionChecker, inst: Instruction): void {
  checkReferences(checker, inst);
  if (inst.op !== Op.ExecutionModeId && inst.op !== Op.ExecutionMode) return;
  for (const value of inst.args().slice(1)) {
    if (value.op === Op.Function || isVariable(value)) fail(inst, `needs %${value.id} to be a constant`);
  }
}

function declareForward(checker: InstructionChecker, inst: Instruction, promised: Set<Instruction>): void {
  const pointer = inst.arg0;
  if (!isPointerType(pointer)) fail(inst, `needs %${pointer.id} to be a pointer type`);
  if (pointer.mark === checker.typeMark) return;
  pointer.mark = checker.typeMark;
  promised.add(pointer);
}

function checkGlobal(
  checker: InstructionChecker,
  types: TypeChecker,
  inst: Instruction,
  promised: ReadonlySet<Instruction>,
): void {
  const signature = signatureFor(inst);
  if (!isOp(inst.op, OpClass.MayBeGlobal)) fail(inst, "is outside any function");
  checker.checkShape(inst, signature);
  if (promised.size !== 0 && inst.type !== null && promised.has(inst.type)) {
    fail(inst, `has the result type ${whyUnusable(inst.type)}`);
  }
  // Debug instructions hold their operands weakly, and the writer replaces those that are gone.
  if (!isDebugOp(inst.op) && inst.op !== Op.ExtInstWithForwardRefsKHR) {
    for (let i = 0; i < inst.argCount; i++) {
      const operand = inst.arg(i);
      if (!checker.isGlobal(operand) || operand === inst) fail(inst, `uses ${whyUnusable(operand)}`);
      checker.checkOperand(inst, i, operand, signature);
    }
  }
  if (commonDebugOp(inst.op) === Op.DebugInlinedAt) checker.checkInlinedAt(inst, 2 - inst.literals.length);
  const isType = isOp(inst.op, OpClass.Type);
  if (isType) types.check(inst);
  else if (inst.op === Op.SpecConstantOp) checkSpecOperation(checker, inst);
  else checkTypes(inst, signature, checker);
  if (inst.type !== null && checker.storageOnly.size !== 0 && checker.storageOnly.has(inst.type)) {
    fail(inst, "has an 8- or 16-bit type that is enabled for storage alone");
  }
  inst.mark = isType ? checker.typeMark : checker.globalMark;
  if (isVariable(inst)) checkStorageClass(inst);
}

/** Compilers are careless of signedness and width here, so only the operations that index are held to their types. */
function checkSpecOperation(checker: InstructionChecker, inst: Instruction): void {
  const inner = inst.viewAs(inst.literal(0), inst.literals.slice(1));
  const signature = signatureFor(inner);
  checker.checkShape(inner, signature);
  const measures = inner.op === Op.CooperativeMatrixLengthKHR || inner.op === Op.CooperativeMatrixLengthNV;
  if (!measures && !isOp(inner.op, OpClass.Computes | OpClass.Move | OpClass.Chain)) {
    fail(inner, "cannot be a specialization constant's operation");
  }
  for (let i = 0; i < inner.argCount; i++) checker.checkOperand(inner, i, inner.arg(i), signature);
  if (isOp(inner.op, OpClass.Move | OpClass.Chain)) checkTypes(inner, signature, checker);
}

/** Checks the non-semantic instructions after the functions. */
export function checkTrailer(checker: InstructionChecker): void {
  const { trailer, capabilities } = checker.module;
  for (let i = 0; i < trailer.length; i++) {
    const inst = trailer[i] as Instruction;
    if (!inst.removed) inst.mark = checker.globalMark;
  }
  for (let i = 0; i < trailer.length; i++) {
    const inst = trailer[i] as Instruction;
    if (inst.removed) continue;
    if (!isOp(inst.op, OpClass.MayBeGlobal) && !capabilities.has(Capability.GraphARM)) {
      fail(inst, "is outside any function");
    }
    checker.checkShape(inst);
    if (isDebugOp(inst.op)) checker.checkDebugOperands(inst, true);
    else checkReferences(checker, inst);
  }
}

function checkReferences(checker: InstructionChecker, inst: Instruction): void {
  if (inst.removed) return;
  for (const value of inst.args()) if (!checker.isGlobal(value)) fail(inst, `uses ${whyUnusable(value)}`);
}
