import {
  type Block,
  BlockSet,
  branchTo,
  type Constructs,
  type Func,
  type Instruction,
  Op,
  removeUnreachableBlocks,
  rootOf,
} from "@spirvana/ir";
import { InstructionNumbers, objectList } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass, type PassContext } from "../../runner/pass.js";
import { describeLoop, isSureToEnd } from "../../shared/loops/induction.js";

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

enum State {
  Unseen,
  /** In `suspects`, and not known to be live. */
  Suspect,
  Live,
}

class Liveness {
  private readonly fn: Func;
  private readonly context: PassContext;
  private readonly constructs: Constructs;
  private readonly isStructured: boolean;
  private readonly states: InstructionNumbers;
  /** The blocks that must be reached exactly as often as now. */
  private readonly liveBlocks: BlockSet;
  /** The blocks that must be reached by the same edges too. */
  private readonly liveJoins: BlockSet;
  /** Those that were not live when the walk passed them. Most are live by then, and are never looked at again. */
  private readonly suspects: Instruction[] = objectList();
  private readonly pending: Instruction[] = objectList();
  private readonly storesTo = new Map<Instruction, Instruction[]>();

  constructor(fn: Func, context: PassContext) {
    this.fn = fn;
    this.context = context;
    this.constructs = fn.constructs;
    this.isStructured = fn.module.isStructured;
    this.states = new InstructionNumbers(fn);
    this.liveBlocks = new BlockSet(fn);
    this.liveJoins = new BlockSet(fn);
  }

  solve(): void {
    const { fn, context } = this;
    const { blocks } = fn;
    for (let at = blocks.length - 1; at >= 0; at--) this.walkBack(blocks[at] as Block);
    this.propagate();
    for (const header of this.deadHeaders()) {
      if (header.continueTarget === null) continue;
      context.folder.enter(fn);
      const loop = describeLoop(header);
      if (loop !== null && !isSureToEnd(loop, context.folder, context.effects)) this.mark(header.terminator);
    }
    this.propagate();
  }

  sweep(): boolean {
    const { suspects } = this;
    let changed = false;
    for (let at = suspects.length - 1; at >= 0; at--) {
      const inst = suspects[at] as Instruction;
      if (this.isLive(inst) || inst.next === null) continue;
      inst.remove();
      changed = true;
    }
    const outermost = this.deadHeaders().filter((header: Block): boolean => {
      const outer = this.constructs.around(header).header;
      return outer === null || this.isLive(outer.terminator);
    });
    for (const header of outermost) {
      const merge = header.merge as Block;
      header.setMerge(null);
      branchTo(header, merge);
    }
    if (outermost.length !== 0) removeUnreachableBlocks(this.fn);
    return changed || outermost.length !== 0;
  }

  private isLive(inst: Instruction): boolean {
    return this.states.get(inst) === State.Live;
  }

  private deadHeaders(): Block[] {
    const headers: Block[] = [];
    for (let at = this.suspects.length - 1; at >= 0; at--) {
      const inst = this.suspects[at] as Instruction;
      if (inst.next === null && inst.block?.merge && !this.isLive(inst)) headers.push(inst.block);
    }
    return headers;
  }

  private walkBack(block: Block): void {
    if (this.isRootBranch(block)) this.mark(block.terminator);
    for (let inst = block.last; inst !== null; inst = inst.previous) {
      const isLive = this.isLive(inst) || (inst.next !== null && this.isRoot(inst));
      this.states.set(inst, isLive ? State.Live : State.Suspect);
      if (isLive) this.markNeedsOf(inst);
      else this.suspects.push(inst);
    }
  }

  /** A store to a local is not one: it is noted, to be marked along with its variable. */
  private isRoot(inst: Instruction): boolean {
    const { effects } = this.context;
    if (!effects.isObservable(inst)) return false;
    const target = inst.op === Op.Store && !effects.isSynchronized(inst) ? rootOf(inst.arg0) : null;
    if (target?.op !== Op.Variable || target.block === null) return true;
    if (this.storesTo.has(target)) this.storesTo.get(target)?.push(inst);
    else this.storesTo.set(target, [inst]);
    return false;
  }

  private isRootBranch(block: Block): boolean {
    const { op } = block.terminator;
    if (!this.isStructured) return true;
    if (op === Op.Branch || op === Op.Unreachable) return false;
    return block.targets.length === 0 || (block.targets.length > 1 && block.merge === null && !this.isExit(block));
  }

  /** Whether a branch is marked along with a construct that it leaves. */
  private isExit({ successors }: Block): boolean {
    return successors.some((next: Block): boolean => next.mergeOf !== null || next.continueOf !== null);
  }

  private mark(inst: Instruction): void {
    if (inst.block === null) return;
    const state: State = this.states.get(inst);
    if (state === State.Suspect) this.pending.push(inst);
    if (state !== State.Live) this.states.set(inst, State.Live);
  }

  private propagate(): void {
    for (let inst = this.pending.pop(); inst !== undefined; inst = this.pending.pop()) this.markNeedsOf(inst);
  }

  private markNeedsOf(inst: Instruction): void {
    const block = inst.block as Block;
    for (let i = 0; i < inst.argCount; i++) this.mark(inst.arg(i));
    if (this.liveBlocks.add(block)) {
      const { header } = this.constructs.around(block);
      if (header !== null) this.mark(header.terminator);
      if (block.continueTarget !== null) this.mark(block.terminator);
    }
    if (inst.op === Op.Phi) this.markEdgesInto(block);
    else if (inst.op === Op.Variable) this.markStoresTo(inst);
    else if (inst.next === null && block.merge !== null) this.markWaysOut(block, block.merge);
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
    if (!this.liveJoins.add(block)) return;
    const { predecessors } = block;
    for (let i = 0; i < predecessors.length; i++) this.mark((predecessors[i] as Block).terminator);
  }
}
