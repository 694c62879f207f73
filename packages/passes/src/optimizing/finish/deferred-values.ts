import {
  type Block,
  Effect,
  type Effects,
  type Func,
  type Instruction,
  isOp,
  isPointerType,
  isVariable,
  Op,
  OpClass,
  rootOf,
  type StorageClass,
  storageOf,
} from "@spirvana/ir";
import { isBoundToBlock } from "@spirvana/ir/internal";
import { isBuffer } from "../../shared/memory/aliasing.js";
import { placeOf } from "../../shared/values/phis.js";
import { copyBefore } from "./copies.js";

/** A search that has seen this many values takes the worst for granted. */
const MOST_SEARCHED: number = 64;

/** A variable, or where that is not known a storage class. Any two buffers may be one, and a call may write anything. */
type Memory = Instruction | StorageClass | "buffers" | "anything";

/**
 * SPIRV-Cross gives few values a name. It writes the expression again where the value is used, unless it has seen a part
 * of that change on the way. Where it fails to see that, a copy, which always gets a name, holds the value.
 */
export class DeferredValues {
  private readonly effects: Effects;
  private readonly hasLoops: boolean;
  private readonly written = new Map<Block, ReadonlySet<Memory>>();

  constructor(fn: Func, effects: Effects) {
    this.hasLoops = fn.blocks.some(({ continueTarget }): boolean => continueTarget !== null);
    this.effects = effects;
  }

  /** Copies the value, or those that it may skip, where they need that. */
  pin(value: Instruction): boolean {
    if (mayShortCircuit(value)) {
      const derivatives = this.derivativesUnder(value);
      for (const derivative of derivatives) holdInCopy(derivative);
      return derivatives.length !== 0;
    }
    if (!this.isAtRisk(value)) return false;
    holdInCopy(value);
    return true;
  }

  private isAtRisk(value: Instruction): boolean {
    if (value.op === Op.Phi) return leavesLoopOfOneBlock(value);
    return value.op === Op.FunctionCall ? this.takesChanging(value) : this.isOverwrittenInLoop(value);
  }

  /** In `c ? texture(t, uv) : 0.0`, a neighbour may skip what a derivative needs. */
  private derivativesUnder(choice: Instruction): Instruction[] {
    const derivatives: Instruction[] = [];
    const parts = choice.args().slice(1);
    for (const part of parts) {
      if (part.block !== choice.block || part.op === Op.Phi || !part.hasOneUse) continue;
      if (this.effects.of(part) & Effect.Derivative) derivatives.push(part);
      else if (mayShortCircuit(part)) parts.push(part.arg0);
      else for (const arg of part.args()) parts.push(arg);
    }
    return derivatives;
  }

  /** SPIRV-Cross sees only the stores in the text before a use, so `pivot = row[0]; for (...) row[i] /= pivot;` reads anew. */
  private isOverwrittenInLoop(load: Instruction): boolean {
    if (!this.hasLoops || !this.readsChanging(load) || isBoundToBlock(load)) return false;
    const home = load.block as Block;
    const spellings = new Set([load]);
    for (const value of spellings) {
      if (spellings.size > MOST_SEARCHED) return true;
      for (const use of value.uses()) {
        if (isRespelled(use.user)) spellings.add(use.user);
        const loop = outermostLoopAround(placeOf(use), home);
        const written = loop && this.writtenIn(loop);
        if (written?.has(memoryOf(load.arg0)) || written?.has("anything")) return true;
      }
    }
    return false;
  }

  /** SPIRV-Cross forgets what arguments were computed from, so `i++` or a store may come before `f(i + a[0])`. */
  private takesChanging(call: Instruction): boolean {
    if (!call.isUsed || call.valueType.op === Op.TypeVoid || isBoundToBlock(call)) return false;
    const parts = new Set(call.args());
    for (const part of parts) {
      if (part.block === null) continue;
      if (parts.size > MOST_SEARCHED || this.readsChanging(part)) return true;
      if (part.op === Op.Phi) {
        if (part.block.continueTarget !== null) return true;
      } else if (part.hasOneUse || isRespelled(part)) for (const arg of part.args()) parts.add(arg);
    }
    return false;
  }

  private readsChanging(inst: Instruction): boolean {
    return inst.op === Op.Load && (this.effects.of(inst) & Effect.Reads) !== 0;
  }

  private writtenIn(loop: Block): ReadonlySet<Memory> {
    const known = this.written.get(loop);
    if (known !== undefined) return known;
    const written = new Set<Memory>();
    for (const block of loop.fn.constructs.blocksOf(loop)) {
      for (let inst = block.first; inst !== null; inst = inst.next) {
        if (inst.op === Op.FunctionCall) written.add("anything");
        else if (this.effects.of(inst) & Effect.Writes) {
          for (const arg of inst.args()) if (arg.type !== null && isPointerType(arg.type)) written.add(memoryOf(arg));
        }
      }
    }
    this.written.set(loop, written);
    return written;
  }
}

function holdInCopy(value: Instruction): void {
  const uses = value.uses();
  const after = value.op === Op.Phi ? (value.block as Block).firstOrdinary : (value.next as Instruction);
  const copy = copyBefore(after, value);
  for (const use of uses) use.set(copy);
}

/** Whether SPIRV-Cross spells this with an operator that evaluates only its first operand for certain. */
export function mayShortCircuit({ op, arg0 }: Instruction): boolean {
  return (op === Op.Select || op === Op.LogicalAnd || op === Op.LogicalOr) && arg0.valueType.op === Op.TypeBool;
}

/** If a later loop's continue block reads such a phi, SPIRV-Cross makes it that loop's variable, and a constant in its own. */
function leavesLoopOfOneBlock(phi: Instruction): boolean {
  const home = phi.block as Block;
  return home.continueTarget === home && phi.someUser(({ block }): boolean => block !== home);
}

/** The largest loop that runs `block` and leaves out `home`. */
function outermostLoopAround(block: Block, home: Block): Block | null {
  const { constructs } = block.fn;
  let outermost: Block | null = null;
  let loop = constructs.loopThatRuns(block);
  for (; loop !== null && !constructs.contains(loop, home); loop = constructs.around(loop).loop) outermost = loop;
  return outermost;
}

/** These are written out at every use, however many there are. */
function isRespelled({ op }: Instruction): boolean {
  return op === Op.Load || op === Op.CompositeExtract || op === Op.VectorShuffle || isOp(op, OpClass.Chain);
}

function memoryOf(pointer: Instruction): Memory {
  if (isBuffer(pointer)) return "buffers";
  const root = rootOf(pointer);
  return isVariable(root) ? root : storageOf(root);
}
