import {
  addPhi,
  type Block,
  branchTo,
  Cloner,
  type Constructs,
  Decoration,
  decorate,
  hasDecoration,
  type Instruction,
  incoming,
  Op,
  redirect,
  terminate,
} from "@spirvana/ir";
import { interpose, makeBreakable } from "@spirvana/ir/internal";
import { placeOf, replaceTrivialPhis } from "../values/phis.js";

/** An isolated loop whose trips are known. */
export interface Unrolling {
  /** The loop's construct in order, the header first. */
  readonly blocks: readonly Block[];
  /** The block that leaves the loop on trip number `trips`, and on no earlier one. */
  readonly test: Block;
  readonly trips: number;
  readonly isTestInBody: boolean;
  readonly hasContinues: boolean;
}

/** Gives a loop a block before it, and a merge block that heads no loop. */
export function isolateLoop(header: Block, before: Constructs): void {
  const merge = header.merge as Block;
  // In this order, since `before` tells a loop's blocks by the merge block that it had.
  addPreheader(header, before);
  if (merge.continueTarget !== null) addPreheader(merge, before);
}

/** The new block takes over what the header was to other constructs. */
function addPreheader(header: Block, before: Constructs): void {
  const entries = header.predecessors.filter((from: Block): boolean => !before.contains(header, from));
  const preheader = interpose(header, entries);
  const { mergeOf, continueOf } = header;
  mergeOf?.setMerge(preheader, mergeOf.continueTarget, mergeOf.control);
  if (continueOf !== header) continueOf?.setMerge(continueOf.merge, preheader, continueOf.control);
}

/** Replaces a loop by a copy of its blocks for each trip. `repairStructure` must follow. */
export function peelAll({ blocks, test, trips, isTestInBody, hasContinues }: Unrolling): void {
  const header = blocks[0] as Block;
  const merge = header.merge as Block;
  const inside = new Set(blocks);
  const preheader = header.predecessors.find((from: Block): boolean => !inside.has(from)) as Block;
  const latch = header.predecessors.find((from: Block): boolean => inside.has(from)) as Block;
  const stay = test.targets[0] === merge ? 1 : 0;
  const exitPhis = closeOver(blocks, merge);
  const phis = header.phis();
  let from = preheader;
  for (let trip = 1; trip <= trips; trip++) {
    const cloner = new Cloner(header.fn);
    for (const phi of phis) cloner.substitute(phi, incoming(phi, from));
    const first = cloner.copyBlocks(blocks);
    redirect(from, header, first);
    const isLast = trip === trips;
    const testCopy = cloner.blockOf(test);
    branchTo(testCopy, isLast ? merge : (testCopy.targets[stay] as Block));
    if (hasContinues && !(isLast && isTestInBody)) makeBreakable(first, cloner.blockOf(header.continueTarget as Block));
    from = cloner.blockOf(latch);
  }
  if (from.successors.includes(header)) terminate(from, Op.Unreachable, [], []);
  for (const block of blocks) block.remove();
  makeBreakable(preheader, merge);
  replaceTrivialPhis(header.fn.module, exitPhis);
}

/** Routes each value that is used after a region through a phi in the block that the way there leads through. */
export function closeOver(blocks: readonly Block[], exit: Block): Instruction[] {
  const inside = new Set(blocks);
  const phis: Instruction[] = [];
  for (const block of blocks) {
    for (let inst = block.first; inst !== null; inst = inst.next) {
      const value = inst;
      let phi: Instruction | null = null;
      for (const use of value.uses()) {
        if (inside.has(placeOf(use))) continue;
        if (phi === null) {
          phi = addPhi(exit, value.valueType, (): Instruction => value);
          if (hasDecoration(value, Decoration.NonUniform)) decorate(phi, Decoration.NonUniform);
          phis.push(phi);
        }
        use.set(phi);
      }
    }
  }
  return phis;
}
