import { Decoration, Op } from "../grammar/generated/enums.js";
import { LIMITS } from "../limits.js";
import { hasDecoration } from "../module/annotations.js";
import type { Block } from "../module/block.js";
import { recordsOf } from "../module/debug.js";
import type { DominatorTree } from "../module/flow/dominators.js";
import type { Func } from "../module/function.js";
import { type Instruction, isVariable } from "../module/instruction.js";
import { expectAtMost, expectType, fail, failBlock } from "../module/signatures/failure.js";
import { expectPassable } from "../module/signatures/likeness.js";
import { checkChoosable } from "../module/signatures/rules/composites.js";
import { checkTypes, type Signature } from "../module/signatures/signature.js";
import { signatureFor } from "../module/signatures/table.js";
import { Trait, traitsOf } from "../module/signatures/traits.js";
import { OpClass } from "../opcodes/classes.js";
import { isOp } from "../opcodes/table.js";
import { type InstructionChecker, whyUnusable } from "./instruction-checker.js";
import { checkStorageClass, checkTerminator, checkUsedInItsBlock } from "./placement.js";
import { checkStructure } from "./structure.js";

/** Checks what callers rely on: that a function's result and parameters are those of its type. */
export function checkPrototype(checker: InstructionChecker, { definition, parameters, hasBody }: Func): void {
  checker.checkShape(definition);
  checker.checkAnnotations(definition);
  const type = definition.arg0;
  if (type.op !== Op.TypeFunction) fail(definition, `needs %${type.id} to be a function type`);
  if (type.mark !== checker.typeMark) fail(definition, `uses ${whyUnusable(type)}`);
  expectType(definition, definition, type.arg0);
  if (parameters.length !== type.argCount - 1) {
    fail(definition, `has ${parameters.length} parameters, but its type has ${type.argCount - 1}`);
  }
  parameters.forEach((parameter: Instruction, index: number): void => {
    if (parameter.removed) fail(parameter, "was removed, but is still a parameter");
    expectType(parameter, parameter, type.arg(index + 1));
    checker.checkAnnotations(parameter);
  });
  if (!hasBody && !hasDecoration(definition, Decoration.LinkageAttributes)) {
    fail(definition, "has no body, and is not imported");
  }
}

/**
 * Checks one function's body in a single walk over its layout.
 *
 * A value is marked once the walk has passed it, so one comparison shows that an operand is alive, is of this
 * function and is listed earlier. Only operands from another block need the dominator tree.
 */
export class FunctionChecker {
  /** The global variables that the function names. */
  readonly variables = new Set<Instruction>();
  private readonly checker: InstructionChecker;
  private readonly fn: Func;
  private readonly localMark: number;
  private readonly dominators: DominatorTree | null;
  private localVariables: number = 0;

  constructor(checker: InstructionChecker, fn: Func) {
    this.checker = checker;
    this.fn = fn;
    this.localMark = fn.module.newMark();
    this.dominators = fn.blocks.length > 1 ? fn.dominators : null;
  }

  check(): void {
    const { fn } = this;
    const { blocks } = fn;
    for (let i = 0; i < fn.parameters.length; i++) (fn.parameters[i] as Instruction).mark = this.localMark;
    if (fn.entry.predecessors.length !== 0) {
      failBlock(fn.entry.predecessors[0] as Block, "branches to its function's entry block");
    }
    for (let i = 0; i < blocks.length; i++) this.checkBlock(blocks[i] as Block);
    for (let i = 0; i < blocks.length; i++) {
      const block = blocks[i] as Block;
      for (let phi = block.first as Instruction; phi.op === Op.Phi; phi = phi.next as Instruction) this.checkPhi(phi);
    }
    if (this.dominators !== null && fn.module.isStructured) checkStructure(fn);
  }

  private checkBlock(block: Block): void {
    const { checker, localMark } = this;
    const dominator = this.dominators?.parent(block);
    if (dominator && dominator.mark !== localMark) {
      fail(block.label, `is listed before %${dominator.label.id}, which dominates it`);
    }
    block.mark = localMark;
    if (block.last === null || !isOp(block.last.op, OpClass.Terminator)) fail(block.label, "has no terminator");
    checkEdges(block);
    let previous: Instruction | null = null;
    for (let inst = block.first; inst !== null; inst = inst.next) {
      const signature = signatureFor(inst);
      if (inst.next !== null && isOp(inst.op, OpClass.OnlyGlobal | OpClass.Terminator)) {
        fail(inst, isOp(inst.op, OpClass.Terminator) ? "is in the middle of its block" : "cannot be inside a function");
      }
      if (inst.removed || inst.block !== block) fail(inst, `is listed in block %${block.label.id}, but is not in it`);
      checker.checkShape(inst, signature);
      if (inst.op === Op.Phi) {
        if (previous !== null && previous.op !== Op.Phi) fail(inst, "must come first in its block");
      } else {
        try {
          if (isVariable(inst)) this.checkPlace(inst, previous);
          this.checkOperands(inst, block, signature);
          checkTypes(inst, signature, checker);
          if (inst.op === Op.SampledImage) checkUsedInItsBlock(inst);
          if (inst.next === null) checkTerminator(block, checker);
        } catch (error) {
          // Its result has a type, which is all that its users ask of it.
          checker.recover(error);
        }
      }
      if (inst.decorations.length !== 0 || inst.location !== null) checker.checkAnnotations(inst);
      if (inst.records !== null) this.checkRecords(inst);
      inst.mark = localMark;
      previous = inst;
    }
  }

  private checkRecords(host: Instruction): void {
    for (const record of recordsOf(host)) {
      this.checker.checkShape(record);
      this.checker.checkAnnotations(record);
    }
  }

  private checkPlace(variable: Instruction, previous: Instruction | null): void {
    if (variable.block !== this.fn.entry || (previous !== null && !isVariable(previous))) {
      fail(variable, "must be among the first instructions of its function");
    }
    checkStorageClass(variable);
    expectAtMost(variable, ++this.localVariables, LIMITS.localVariables, "local variables up to it");
  }

  private checkOperands(inst: Instruction, block: Block, signature: Signature): void {
    for (let i = 0; i < inst.argCount; i++) {
      const value = inst.arg(i);
      if (value.mark !== this.localMark || value.block !== block) this.checkReaches(value, inst, block);
      this.checker.checkOperand(inst, i, value, signature);
    }
  }

  /** Requires `value` to be at hand in `block`. */
  private checkReaches(value: Instruction, user: Instruction, block: Block): void {
    const home = value.block;
    if (value.mark === this.localMark) {
      const { dominators } = this;
      if (home !== null && dominators !== null && !dominators.dominates(home, block) && dominators.isReachable(block)) {
        fail(user, `uses %${value.id}, whose block %${home.label.id} does not dominate %${block.label.id}`);
      }
    } else if (!this.checker.isGlobal(value)) {
      const isForeign = home !== null && home.fn !== this.fn;
      fail(user, `uses ${isForeign ? `%${value.id}, which is in another function` : whyUnusable(value)}`);
    } else if (isVariable(value)) this.variables.add(value);
  }

  private checkPhi(phi: Instruction): void {
    const { predecessors } = phi.block as Block;
    if (phi.argCount !== predecessors.length) {
      fail(phi, `has ${phi.argCount} values for ${predecessors.length} predecessors`);
    }
    if (!(traitsOf(phi) & Trait.Data)) fail(phi, "needs its result to be a value");
    checkChoosable(phi, this.checker);
    for (let i = 0; i < predecessors.length; i++) {
      const value = phi.arg(i);
      this.checkReaches(value, phi, predecessors[i] as Block);
      this.checker.checkOperand(phi, i, value, signatureFor(phi));
      expectPassable(phi, value, phi.valueType, this.checker);
    }
  }
}

/** Checks that a block's targets and merge declaration fit its terminator. Kernels too are bound by this. */
function checkEdges(block: Block): void {
  const { targets, merge, continueTarget } = block;
  const { op } = block.terminator;
  const count = op === Op.Branch ? 1 : op === Op.BranchConditional ? 2 : 0;
  if (op === Op.Switch ? targets.length === 0 : targets.length !== count) {
    failBlock(block, `has ${targets.length} targets`);
  }
  for (let i = 0; i < targets.length; i++) expectBlockOf(block, targets[i] as Block);
  if (merge === null) return;
  expectBlockOf(block, merge);
  if (merge === block) failBlock(block, "is its own merge block");
  if (continueTarget === null) {
    if (op !== Op.BranchConditional && op !== Op.Switch) failBlock(block, "cannot follow OpSelectionMerge");
    return;
  }
  expectBlockOf(block, continueTarget);
  if (count === 0) failBlock(block, "cannot follow OpLoopMerge");
  if (merge === continueTarget) failBlock(block, "has one block as its merge block and its continue target");
}

function expectBlockOf(block: Block, target: Block): void {
  if (target.removed || target.fn !== block.fn) {
    failBlock(block, `refers to %${target.label.id}, which is no block of its function`);
  }
}
