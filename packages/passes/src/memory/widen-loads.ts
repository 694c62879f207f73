import {
  type Block,
  Effect,
  type Instruction,
  isAccessChain,
  isPlainData,
  laneCount,
  Op,
  StorageClass,
  sameDecorations,
  storageOf,
} from "@spirvana/ir";
import { removeUnused } from "../dead/unused.js";
import { type FunctionPass, functionPass } from "../runner/pass.js";
import { emitChain, fixedIndex, pointee, typeThrough } from "./accesses.js";

/**
 * Reads a read-only vector once where its lanes were read one by one. For anything but an input, the block that reads
 * the first lane must read the last too, so that the wider load reaches no further into the buffer.
 */
export const widenLoads: FunctionPass = functionPass("widen-loads", (fn, { effects }): boolean => {
  const { module, dominators } = fn;
  const open = new Map<string, Group>();
  const groups: Group[] = [];
  for (const block of dominators.preorder) {
    for (let inst = block.first; inst; inst = inst.next) {
      if (inst.op !== Op.Load || inst.literals.length !== 0 || effects.of(inst) !== Effect.MayTrap) continue;
      const read = readOf(inst);
      if (!read) continue;
      const key = read.address.map(({ id }: Instruction): number => id).join();
      let group = open.get(key);
      if (!group || !dominators.dominates(group.block, block)) {
        group = { block, reads: [] };
        open.set(key, group);
        groups.push(group);
      }
      group.reads.push(read);
    }
  }
  const chosen = groups.filter(
    (group): boolean => isWorthwhile(group) && isPlainData(module, group.reads[0]?.type as Instruction),
  );
  for (const { reads } of chosen) {
    const { load: first, address, type } = reads[0] as Read;
    const vector = module.emit(first, Op.Load, type, [emitChain(first, address[0] as Instruction, address.slice(1))]);
    if (reads.every(({ load }): boolean => sameDecorations(load, first))) vector.decorations = first.decorations;
    for (const { load, lane } of reads) {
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

function readOf(load: Instruction): Read | null {
  const pointer = load.arg0;
  const isChain = isAccessChain(pointer);
  if (pointer.valueType.op !== Op.TypePointer || (isChain && pointer.decorations.length !== 0)) return null;
  const address = isChain ? pointer.args() : [pointer];
  if (load.valueType.op === Op.TypeVector) return { load, address, type: load.valueType, lane: undefined };
  if (address.length < 2) return null;
  const index = address.pop() as Instruction;
  const type = typeThrough(pointee(pointer.arg0), address.slice(1));
  const lane = type.op === Op.TypeVector ? fixedIndex(type, index) : undefined;
  return lane === undefined ? null : { load, address, type, lane };
}

function isWorthwhile({ block, reads }: Group): boolean {
  const { load, address, type } = reads[0] as Read;
  const lanes = reads.filter(({ lane }: Read): boolean => lane !== undefined).length;
  if (lanes === 0 || (reads.length === 1 && address.length > 1)) return false;
  const reachesEnd = (read: Read): boolean =>
    read.load.block === block && (read.lane === undefined || read.lane === laneCount(type) - 1);
  return storageOf(load.arg0) === StorageClass.Input || reads.some(reachesEnd);
}
