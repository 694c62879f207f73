import {
  type Block,
  builderBefore,
  type DominatorTree,
  Effect,
  type Effects,
  type Func,
  type Instruction,
  isAccessChain,
  laneCount,
  Op,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { decorationsOfWhole, fixedIndex, isPlainData, sameDecorations } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { emitChain, pointee, typeThrough } from "../../shared/memory/accesses.js";
import { removeUnused } from "../../shared/values/unused.js";

/**
 * Reads a read-only vector once where its lanes were read one by one. For anything but an input, the block that reads
 * the first lane must read the last too, so that the wider load reaches no further into the buffer.
 */
export const widenLoads: FunctionPass = functionPass("widen-loads", (fn, { effects }): boolean => {
  const { module } = fn;
  const chosen = groupReads(fn, effects).filter(
    (group): boolean => isWorthwhile(group) && isPlainData(module, group.reads[0]?.type as Instruction),
  );
  for (let i = 0; i < chosen.length; i++) {
    const { reads } = chosen[i] as Group;
    const vector = loadWhole(reads);
    for (const { load, lane } of reads) {
      if (load === vector) continue;
      const pointer = load.arg0;
      load.rewrite(
        lane === undefined ? Op.CopyObject : Op.CompositeExtract,
        [vector],
        lane === undefined ? [] : [lane],
      );
      removeUnused(effects, [pointer]);
    }
  }
  return chosen.length !== 0;
});

/** The first read, if that is plainly of the whole vector, or else a new one before it. */
function loadWhole(reads: readonly Read[]): Instruction {
  const { load: first, address, lane } = reads[0] as Read;
  if (lane === undefined && first.decorations.length === 0) return first;
  const vector = builderBefore(first).load(emitChain(first, address[0] as Instruction, address.slice(1)));
  if (first.decorations.length !== 0 && reads.every(({ load }): boolean => sameDecorations(load, first))) {
    vector.decorations = decorationsOfWhole(first);
  }
  return vector;
}

/** A load of a vector or of one of its lanes. */
interface Read {
  readonly load: Instruction;
  /** A base pointer and the indices that lead to the vector. */
  readonly address: readonly Instruction[];
  readonly type: Instruction;
  readonly lane: number | undefined;
}

/** Reads of one vector, of which the first dominates the rest. */
interface Group {
  readonly block: Block;
  readonly reads: Read[];
}

function groupReads({ dominators }: Func, effects: Effects): Group[] {
  const reads: Read[] = [];
  let hasLanes = false;
  for (let i = 0; i < dominators.preorder.length; i++) {
    const block = dominators.preorder[i] as Block;
    for (let inst = block.first; inst !== null; inst = inst.next) {
      if (inst.op !== Op.Load || inst.literals.length !== 0 || effects.of(inst) !== Effect.MayTrap) continue;
      const read = readOf(inst);
      if (read === null) continue;
      reads.push(read);
      hasLanes ||= read.lane !== undefined;
    }
  }
  return hasLanes ? byVector(reads, dominators) : [];
}

function byVector(reads: readonly Read[], dominators: DominatorTree): Group[] {
  const open = new Map<number | string, Group>();
  const groups: Group[] = [];
  for (const read of reads) {
    const block = read.load.block as Block;
    const { address } = read;
    let key: number | string = (address[0] as Instruction).id;
    for (let i = 1; i < address.length; i++) key = `${key} ${(address[i] as Instruction).id}`;
    const group = open.get(key);
    if (group !== undefined && dominators.dominates(group.block, block)) group.reads.push(read);
    else {
      const fresh = { block, reads: [read] };
      open.set(key, fresh);
      groups.push(fresh);
    }
  }
  return groups;
}

function readOf(load: Instruction): Read | null {
  const pointer = load.arg0;
  const isChain = isAccessChain(pointer);
  if (pointer.valueType.op !== Op.TypePointer || (isChain && pointer.decorations.length !== 0)) return null;
  const address = isChain ? pointer.args() : [pointer];
  if (load.valueType.op === Op.TypeVector) return { load, address, type: load.valueType, lane: undefined };
  if (address.length < 2) return null;
  const index = address.pop() as Instruction;
  const type = typeThrough(pointee(pointer.arg0), address, 1);
  const lane = type.op === Op.TypeVector ? fixedIndex(type, index) : undefined;
  return lane === undefined ? null : { load, address, type, lane };
}

function isWorthwhile({ block, reads }: Group): boolean {
  const { load, address, type } = reads[0] as Read;
  if ((reads.length === 1 && address.length > 1) || reads.every(({ lane }: Read): boolean => lane === undefined))
    return false;
  const reachesEnd = (read: Read): boolean =>
    read.load.block === block && (read.lane === undefined || read.lane === laneCount(type) - 1);
  return storageOf(load.arg0) === StorageClass.Input || reads.some(reachesEnd);
}
