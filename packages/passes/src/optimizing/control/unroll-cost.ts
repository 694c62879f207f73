import { type Block, Effect, type Instruction, isAccessChain, Op, StorageClass, storageOf } from "@spirvana/ir";
import { fixedPath } from "@spirvana/ir/internal";
import type { PassContext } from "../../runner/pass.js";

import { type CountedLoop, Trips } from "../../shared/loops/induction.js";

/** How many instructions unrolling a loop adds, once that is simplified: `fixed`, and `each` for each trip. */
export interface UnrollCost {
  readonly fixed: number;
  readonly each: number;
  /** The constants that each trip is likely to add besides. */
  readonly constants: number;
}

/** The most trips with which a loop is no larger unrolled. */
export function tripsThatPay({ fixed, each }: UnrollCost): number {
  return fixed > 0 ? 0 : each === 0 ? Infinity : Math.floor(-fixed / each);
}

/**
 * On each trip, what depends only on the counters is a constant, a local array's element at such an index is a value,
 * and what does not depend on the trip at all is computed once.
 */
export function unrollCost(loop: CountedLoop, test: Block, context: PassContext): UnrollCost {
  const { header } = loop;
  const { constructs } = header.fn;
  const counters = new Trips(loop, context.folder);
  const isInside = (value: Instruction): boolean => value.block !== null && constructs.contains(header, value.block);
  const invariant = new Set<Instruction>();
  const elements = new Set<Instruction>();
  const isFixed = (value: Instruction): boolean => !isInside(value) || invariant.has(value);
  const counted = new Set<Instruction>(header.phis());
  const mayBeCounted = (value: Instruction): boolean => !isInside(value) || counted.has(value);
  const isCounted = (inst: Instruction): boolean => {
    if (!inst.everyArg(mayBeCounted) || counters.valueOf(inst) === null) return false;
    counted.add(inst);
    return true;
  };
  // The merge instruction, the branch into the loop and its merge block's label.
  let before = 3;
  // Afterwards it has `once + trips * each` instructions.
  let once = 0;
  let each = 0;
  let elementAccesses = 0;
  for (const block of constructs.blocksOf(header)) {
    let copied = 0;
    const isStraight = block === header || constructs.around(block).header === header;
    before += 1;
    if (!isStraight || block.predecessors.length > 1 !== (block === header)) copied++;
    for (let inst = block.first; inst !== null; inst = inst.next) {
      before++;
      if (inst.next === null) {
        if (block !== test && (!isStraight || block.successors.length > 1)) copied += block.merge !== null ? 2 : 1;
      } else if (inst.op === Op.Phi ? block === header : isCounted(inst)) {
        // It becomes a constant, or the value of the trip before.
      } else if (isLocalElement(inst, counters)) elements.add(inst);
      else if ((inst.op === Op.Load || inst.op === Op.Store) && elements.has(inst.arg0)) elementAccesses++;
      else if (context.effects.of(inst) <= Effect.MayTrap && isStraight && inst.everyArg(isFixed)) {
        invariant.add(inst);
        once++;
      } else copied++;
    }
    each += copied;
    // The last trip ends at the test.
    if (constructs.precedes(test, block)) once -= copied;
  }
  const saved = savedOutside(elements, isInside);
  if (saved === null) each += elements.size + elementAccesses;
  const isLeftAsConstant = (value: Instruction): boolean => value.users().some((user): boolean => !counted.has(user));
  const constants = [...counted].filter(
    (value): boolean => counters.valueOf(value) !== null && isLeftAsConstant(value),
  );
  return { fixed: once - before - (saved ?? 0), each, constants: constants.length };
}

function isLocalElement(inst: Instruction, counters: Trips): boolean {
  if (!isAccessChain(inst) || inst.arg0.op !== Op.Variable || storageOf(inst) !== StorageClass.Function) return false;
  return inst.everyArg((value, index): boolean => index === 0 || counters.valueOf(value) !== null);
}

/** An array whose every index is then constant goes altogether, with its accesses outside the loop. Null if one stays. */
function savedOutside(elements: ReadonlySet<Instruction>, isInside: (value: Instruction) => boolean): number | null {
  let saved = 0;
  for (const variable of new Set([...elements].map((chain): Instruction => chain.arg0))) {
    saved += 1;
    for (const user of variable.users()) {
      if (elements.has(user)) continue;
      if (isAccessChain(user) ? fixedPath(user) === null : user.op === Op.FunctionCall) return null;
      if (!isInside(user)) saved += isAccessChain(user) ? 1 + user.users().length : 1;
    }
  }
  return saved;
}
