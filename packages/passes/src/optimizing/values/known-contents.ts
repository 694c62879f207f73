import {
  type Block,
  Decoration,
  type DominatorTree,
  Effect,
  type Effects,
  type Func,
  hasDecoration,
  type Instruction,
  isAccessChain,
  Op,
} from "@spirvana/ir";
import { fixedPath, isPlainData, mayStandFor } from "@spirvana/ir/internal";

import { Aliasing, isBuffer } from "../../shared/memory/aliasing.js";
import { type Write, WriteHistory } from "./write-history.js";

/** What a load read or a store wrote. */
interface Contents {
  readonly value: Instruction;
  readonly wasLoaded: boolean;
  readonly block: Block;
  readonly since: Write | null;
  /** What was known at the same pointer in a block further up the dominator tree. */
  readonly outer: Contents | undefined;
}

/** Remembers, on a walk down the dominator tree, what writable memory holds, so that a load can be answered. */
export class KnownContents {
  readonly history: WriteHistory;
  private readonly effects: Effects;
  private readonly dominators: DominatorTree;
  private readonly known = new Map<Instruction, Contents>();

  constructor(fn: Func, dominators: DominatorTree, effects: Effects) {
    this.effects = effects;
    this.dominators = dominators;
    this.history = new WriteHistory(fn, dominators, new Aliasing(fn.module, effects));
  }

  /** The value that a plain load gives, the load itself if it was rewritten as an extract, or null. */
  load(load: Instruction): Instruction | null {
    const pointer = load.arg0;
    const block = load.block as Block;
    const whole = this.lookUp(pointer, pointer, block);
    if (whole !== null && whole.value.type === load.type && (!whole.wasLoaded || mayStandFor(whole.value, load))) {
      return whole.value === load ? null : whole.value;
    }
    const outer = isAccessChain(pointer) ? this.lookUp(pointer.arg0, pointer, block) : null;
    const path = outer && (!outer.wasLoaded || mayStandFor(outer.value, load)) && fixedPath(pointer);
    if (path && path.length !== 0 && isPlainData(block.fn.module, load.valueType)) {
      load.rewrite(Op.CompositeExtract, [outer.value], path);
      return load;
    }
    this.remember(pointer, load, true, block);
    return null;
  }

  /** Whether a store would only write what is there. */
  holdsAlready(store: Instruction): boolean {
    const pointer = store.arg0;
    const block = store.block as Block;
    if (this.innermost(pointer, block)?.value !== store.arg1) return false;
    return !this.effects.isSynchronized(store) && this.lookUp(pointer, pointer, block) !== null;
  }

  /** Takes note of an instruction that may change memory. */
  write(inst: Instruction, effects: Effect): void {
    this.history.pass(inst);
    if (inst.op !== Op.Store || effects & Effect.Ordered || isBuffer(inst.arg0)) return;
    // A conversion with a rounding mode may have no users but stores.
    if (hasDecoration(inst.arg1, Decoration.FPRoundingMode)) return;
    this.remember(inst.arg0, inst.arg1, false, inst.block as Block);
  }

  private lookUp(pointer: Instruction, part: Instruction, block: Block): Contents | null {
    const contents = this.innermost(pointer, block);
    return contents !== undefined && !contents.value.removed && this.history.isUnchanged(part, contents.since)
      ? contents
      : null;
  }

  private innermost(pointer: Instruction, block: Block): Contents | undefined {
    const latest = this.known.get(pointer);
    let contents = latest;
    while (contents !== undefined && !this.dominators.dominates(contents.block, block)) contents = contents.outer;
    if (contents !== undefined && contents !== latest) this.known.set(pointer, contents);
    return contents;
  }

  private remember(pointer: Instruction, value: Instruction, wasLoaded: boolean, block: Block): void {
    const previous = this.innermost(pointer, block);
    const outer = previous?.block === block ? previous.outer : previous;
    this.known.set(pointer, { value, wasLoaded, block, since: this.history.latest, outer });
  }
}
