import type { Folder } from "@spirvana/fold";
import {
  type Block,
  decideBranch,
  type Func,
  type Instruction,
  InstructionMap,
  isConstant,
  Op,
  repairStructure,
} from "@spirvana/ir";
import { objectList, targetWhen } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass } from "../../runner/pass.js";

/**
 * Finds constants optimistically: a block is taken not to run, and a value to be constant, until shown otherwise. That
 * sees through loops and through branches that decide each other. It evaluates instructions and applies no algebra.
 *
 * Each value changes at most twice, so it is linear in the number of operands.
 */
export const propagateConstants: FunctionPass = functionPass("propagate-constants", (fn, { folder }): boolean => {
  folder.enter(fn);
  const solver = new Solver(fn, folder);
  solver.solve();
  return solver.apply();
});

class Solver {
  private readonly fn: Func;
  private readonly folder: Folder;
  /** For each instruction that was reached, the constant that it is taken for, or null if it varies. */
  private readonly constants: InstructionMap<Instruction | null>;
  /** The instructions that were ever taken for a constant. */
  private readonly suspects: Instruction[] = objectList();
  /** By block index: nothing while no edge from it runs, the one target that does, or "all". */
  private readonly exits: (Block | "all" | undefined)[];
  private readonly isRunning: Uint8Array;
  private readonly pendingBlocks: Block[] = objectList();
  private readonly pendingValues: Instruction[] = objectList();
  /** Joins whose phis wait until nothing else does, so that one with many edges is not met again for each. */
  private readonly pendingJoins = new Set<Block>();

  constructor(fn: Func, folder: Folder) {
    this.fn = fn;
    this.folder = folder;
    this.constants = new InstructionMap(fn);
    this.exits = new Array<Block | "all" | undefined>(fn.blockBound).fill(undefined);
    this.isRunning = new Uint8Array(fn.blockBound);
  }

  solve(): void {
    this.reach(this.fn.entry);
    do {
      for (const join of this.pendingJoins) for (const phi of join.phis()) this.visitPhi(phi, join);
      this.pendingJoins.clear();
      for (let block = this.pendingBlocks.pop(); block !== undefined; block = this.pendingBlocks.pop()) {
        for (let inst = block.first; inst !== null; inst = inst.next) this.visit(inst, block);
      }
      for (let value = this.pendingValues.pop(); value !== undefined; value = this.pendingValues.pop()) {
        for (const user of value.users()) {
          if (user.op === Op.Phi) this.pendingJoins.add(user.block as Block);
          else if (this.constants.has(user)) this.visit(user, user.block as Block);
        }
      }
    } while (this.pendingJoins.size !== 0 || this.pendingBlocks.length !== 0);
  }

  apply(): boolean {
    let changed = false;
    let hasDecided = false;
    for (let i = 0; i < this.suspects.length; i++) {
      const inst = this.suspects[i] as Instruction;
      const constant = this.constantOf(inst);
      if (constant !== null) inst.replaceWith(constant);
      changed ||= constant !== null;
    }
    const { preorder } = this.fn.dominators;
    for (let i = 0; i < preorder.length; i++) {
      const block = preorder[i] as Block;
      const exit = this.exits[block.index];
      if (exit === "all" || exit === undefined || block.targets.length < 2) continue;
      hasDecided = true;
      changed = decideBranch(block, exit) || changed;
    }
    return (hasDecided && repairStructure(this.fn)) || changed;
  }

  private reach(block: Block): void {
    if (this.isRunning[block.index]) {
      if (block.first?.op === Op.Phi) this.pendingJoins.add(block);
      return;
    }
    this.isRunning[block.index] = 1;
    this.pendingBlocks.push(block);
  }

  private visit(inst: Instruction, block: Block): void {
    if (inst.op === Op.Phi) this.visitPhi(inst, block);
    else if (inst.next === null) this.visitTerminator(inst, block);
    else if (this.constants.get(inst) !== null) this.settle(inst, this.evaluate(inst));
  }

  private evaluate(inst: Instruction): Instruction | null {
    if (inst.argCount === 0 || inst.type === null) return null;
    const first = this.constantOf(inst.arg0);
    if (first === null) return null;
    if (inst.op === Op.Select && (first.op === Op.ConstantTrue || first.op === Op.ConstantFalse)) {
      return this.constantOf(inst.arg(first.op === Op.ConstantTrue ? 1 : 2));
    }
    for (let i = 1; i < inst.argCount; i++) if (this.constantOf(inst.arg(i)) === null) return null;
    const operands = inst.args();
    for (let i = 0; i < operands.length; i++) operands[i] = this.constantOf(inst.arg(i)) as Instruction;
    return this.folder.evaluate(inst, operands);
  }

  private visitPhi(phi: Instruction, block: Block): void {
    if (!this.isRunning[block.index] || this.constants.get(phi) === null) return;
    let agreed: Instruction | null = null;
    for (let i = 0; i < phi.argCount; i++) {
      const exit = this.exits[(block.predecessors[i] as Block).index];
      if (exit !== "all" && exit !== block) continue;
      const constant = this.constantOf(phi.arg(i));
      if (constant === null || (agreed !== null && agreed !== constant)) {
        agreed = null;
        break;
      }
      agreed = constant;
    }
    this.settle(phi, agreed);
  }

  private visitTerminator(inst: Instruction, block: Block): void {
    this.constants.set(inst, null);
    const before = this.exits[block.index];
    const condition = block.targets.length > 1 ? this.constantOf(inst.arg0) : null;
    const target = condition && targetWhen(block, condition);
    if (before === "all" || (target !== null && before === target)) return;
    this.exits[block.index] = target !== null && before === undefined ? target : "all";
    if (target !== null && before === undefined) this.reach(target);
    else for (const next of block.successors) this.reach(next);
  }

  private constantOf(value: Instruction): Instruction | null {
    if (value.block === null) return isConstant(value) ? value : null;
    return this.constants.get(value) ?? null;
  }

  private settle(inst: Instruction, constant: Instruction | null): void {
    if (!this.constants.has(inst)) {
      this.constants.set(inst, constant);
      if (constant !== null) this.suspects.push(inst);
    } else if (constant !== this.constantOf(inst)) {
      this.constants.set(inst, null);
      this.pendingValues.push(inst);
    }
  }
}
