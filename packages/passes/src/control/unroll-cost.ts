import { type Block, Effect, type Instruction, isAccessChain, Op, StorageClass, storageOf } from "@spirvana/ir";
import { fixedPath } from "../memory/accesses.js";
import type { PassContext } from "../runner/context.js";
import { type CountedLoop, Trips } from "./induction.js";

/**
 * Estimates the most trips with which a loop is no larger unrolled, once that is simplified. On each trip, what depends only on the
 * counters is a constant, a local array's element at such an index is a value, and what does not depend on the trip at
 * all is computed once.
 */
export function tripsThatPay(loop: CountedLoop, test: Block, context: PassContext): number {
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
      else if ((inst.op === Op.Load || inst.op === Op.Store) && elements.has(inst.arg0)) {
        // The element becomes a value.
      } else if (context.effects.of(inst) <= Effect.MayTrap && isStraight && inst.everyArg(isFixed)) {
        invariant.add(inst);
        once++;
      } else copied++;
    }
    each += copied;
    // The last trip ends at the test.
    if (constructs.precedes(test, block)) once -= copied;
  }
  const room = before + savedOutside(elements, isInside) - once;
  return room < 0 ? 0 : each === 0 ? Infinity : Math.floor(room / each);
}

function isLocalElement(inst: Instruction, counters: Trips): boolean {
  if (!isAccessChain(inst) || inst.arg0.op !== Op.Variable || storageOf(inst) !== StorageClass.Function) return false;
  return inst.everyArg((value, index): boolean => index === 0 || counters.valueOf(value) !== null);
}

/** An array whose every index is then constant goes altogether, with its accesses outside the loop. */
function savedOutside(elements: ReadonlySet<Instruction>, isInside: (value: Instruction) => boolean): number {
  let saved = 0;
  for (const variable of new Set([...elements].map((chain): Instruction => chain.arg0))) {
    saved += 1;
    for (let use = variable.firstUse; use !== null; use = use.next) {
      const { user } = use;
      if (elements.has(user)) continue;
      if (isAccessChain(user) ? fixedPath(user) === null : user.op === Op.FunctionCall) return -Infinity;
      if (!isInside(user)) saved += isAccessChain(user) ? 1 + user.users().length : 1;
    }
  }
  return saved;
}
