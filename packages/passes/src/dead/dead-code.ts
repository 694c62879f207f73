import {
  type Block,
  branchTo,
  type Constructs,
  type Func,
  type Instruction,
  Op,
  removeUnreachableBlocks,
  rootOf,
} from "@spirvana/ir";
import { describeLoop, isSureToEnd } from "../control/induction.js";
import type { PassContext } from "../runner/context.js";
import { type FunctionPass, functionPass } from "../runner/pass.js";

/**
 * Deletes the instructions, selections and loops that nothing observable depends on.
 *
 * It marks backwards from effects instead of counting uses, so a counter that feeds only itself goes too, as do the
 * stores to a local that nothing reads. Something live in a construct makes its header live, and with that every way
 * out of it. A loop that is not proved to end stays. In a kernel, which has no constructs, every branch is live.
 */
export const deadCode: FunctionPass = functionPass("dead-code", (fn, context): boolean => {
  const hadUnreachable = removeUnreachableBlocks(fn);
  const liveness = new Liveness(fn, context);
  liveness.solve();
  return liveness.sweep() || hadUnreachable;
});

class Liveness {
  private readonly fn: Func;
  private readonly context: PassContext;
  private readonly constructs: Constructs;
  /** Carried by live instructions, and by blocks that must be reached exactly as often as now. */
  private readonly live: number;
  private readonly pending: Instruction[] = [];
  private readonly storesTo = new Map<Instruction, Instruction[]>();

  constructor(fn: Func, context: PassContext) {
    this.fn = fn;
    this.context = context;
    this.constructs = fn.constructs;
    this.live = fn.module.newMark();
  }

  solve(): void {
    const { fn, context } = this;
    const { order } = fn;
    for (let i = 0; i < order.length; i++) {
      const block = order[i] as Block;
      this.markRoots(block);
    }
    this.propagate();
    for (const header of fn.order) {
      if (header.continueTarget === null || header.terminator.mark === this.live) continue;
      context.folder.enter(fn);
      const loop = describeLoop(header);
      if (loop !== null && !isSureToEnd(loop, context.folder)) this.mark(header.terminator);
    }
    this.propagate();
  }

  sweep(): boolean {
    const { fn, live } = this;
    const deadHeaders: Block[] = [];
    let changed = false;
    const { order } = fn;
    for (let i = 0; i < order.length; i++) {
      const block = order[i] as Block;
      const { terminator } = block;
      for (let inst = block.first as Instruction, next = inst; inst !== terminator; inst = next) {
        next = inst.next as Instruction;
        if (inst.mark === live) continue;
        inst.remove();
        changed = true;
      }
      const outer = this.constructs.around(block).header;
      if (block.merge !== null && terminator.mark !== live && (outer === null || outer.terminator.mark === live))
        deadHeaders.push(block);
    }
    for (const header of deadHeaders) {
      const merge = header.merge as Block;
      header.setMerge(null);
      branchTo(header, merge);
    }
    if (deadHeaders.length !== 0) removeUnreachableBlocks(fn);
    return changed || deadHeaders.length !== 0;
  }

  private markRoots(block: Block): void {
    const { effects } = this.context;
    const { terminator } = block;
    for (let inst = block.first as Instruction; inst !== terminator; inst = inst.next as Instruction) {
      if (!effects.isObservable(inst)) continue;
      const target = inst.op === Op.Store && !effects.isSynchronized(inst) ? rootOf(inst.arg0) : null;
      if (target?.op !== Op.Variable || target.block === null) this.mark(inst);
      else if (this.storesTo.has(target)) this.storesTo.get(target)?.push(inst);
      else this.storesTo.set(target, [inst]);
    }
    if (!this.fn.module.isStructured) this.mark(terminator);
    else if (block.targets.length === 0) {
      if (terminator.op !== Op.Unreachable) this.mark(terminator);
    } else if (block.targets.length > 1 && block.merge === null && !this.isExit(block)) this.mark(terminator);
  }

  /** Whether a branch is marked along with a construct that it leaves. */
  private isExit({ successors }: Block): boolean {
    return successors.some((next: Block): boolean => next.mergeOf !== null || next.continueOf !== null);
  }

  private mark(inst: Instruction): void {
    if (inst.mark === this.live || inst.block === null) return;
    inst.mark = this.live;
    this.pending.push(inst);
  }

  private propagate(): void {
    for (let inst = this.pending.pop(); inst !== undefined; inst = this.pending.pop()) {
      const block = inst.block as Block;
      for (let i = 0; i < inst.argCount; i++) this.mark(inst.arg(i));
      if (block.mark !== this.live) {
        block.mark = this.live;
        const { header } = this.constructs.around(block);
        if (header !== null) this.mark(header.terminator);
        if (block.continueTarget !== null) this.mark(block.terminator);
      }
      if (inst.op === Op.Phi) this.markEdgesInto(block);
      else if (inst.op === Op.Variable) this.markStoresTo(inst);
      else if (inst.next === null && block.merge !== null) this.markWaysOut(block, block.merge);
    }
  }

  private markStoresTo(variable: Instruction): void {
    for (const store of this.storesTo.get(variable) ?? []) this.mark(store);
  }

  private markWaysOut(header: Block, merge: Block): void {
    this.markEdgesInto(merge);
    if (header.continueTarget !== null) this.markEdgesInto(header.continueTarget);
    if (header.terminator.op === Op.Switch) for (const entry of header.successors) this.markEdgesInto(entry);
  }

  private markEdgesInto(block: Block): void {
    if (block.label.mark === this.live) return;
    block.label.mark = this.live;
    const { predecessors } = block;
    for (let i = 0; i < predecessors.length; i++) {
      const from = predecessors[i] as Block;
      this.mark(from.terminator);
    }
  }
}
