import { type Block, Effect, type Instruction, isAccessChain, Op, StorageClass, storageOf } from "@spirvana/ir";
import { fixedPath } from "../memory/accesses.js";
import type { PassContext } from "../runner/context.js";
import { type CountedLoop, Trips } from "./induction.js";

/**
 * Estimates whether a loop is no larger unrolled, once that is simplified. On each trip, what depends only on the
 * counters is a constant, a local array's element at such an index is a value, and what does not depend on the trip at
 * all is computed once.
 */
export function shrinksWhenUnrolled(loop: CountedLoop, test: Block, trips: number, context: PassContext): boolean {
  const { header } = loop;
  const { constructs } = header.fn;
  const counters = new Trips(loop, context.folder);
  const isInside = (value: Instruction): boolean => value.block !== null && constructs.contains(header, value.block);
  const invariant = new Set<Instruction>();
  const elements = new Set<Instruction>();
  const isFixed = ({ value }: { value: Instruction }): boolean => !isInside(value) || invariant.has(value);
  // The merge instruction, the branch into the loop and its merge block's label.
  let before = 3;
  let after = 0;
  for (const block of constructs.blocksOf(header)) {
    const runs = constructs.precedes(test, block) ? trips - 1 : trips;
    const isStraight = block === header || constructs.around(block).header === header;
    before += 1;
    if (!isStraight || block.predecessors.length > 1 !== (block === header)) after += runs;
    for (let inst = block.first; inst; inst = inst.next) {
      before++;
      if (!inst.next) {
        if (block !== test && (!isStraight || block.successors.length > 1)) after += runs * (block.merge ? 2 : 1);
      } else if (inst.op === Op.Phi ? block === header : counters.valueOf(inst)) {
        // It becomes a constant, or the value of the trip before.
      } else if (isLocalElement(inst, counters)) elements.add(inst);
      else if ((inst.op === Op.Load || inst.op === Op.Store) && elements.has(inst.arg(0))) {
        // The element becomes a value.
      } else if (context.effects.of(inst) <= Effect.MayTrap && isStraight && inst.operands.every(isFixed)) {
        invariant.add(inst);
        after++;
      } else after += runs;
    }
  }
  return after <= before + savedOutside(elements, isInside);
}

function isLocalElement(inst: Instruction, counters: Trips): boolean {
  if (!isAccessChain(inst) || inst.arg(0).op !== Op.Variable || storageOf(inst) !== StorageClass.Function) return false;
  return inst.operands.every(({ value }, index): boolean => index === 0 || counters.valueOf(value) !== null);
}

/** An array whose every index is then constant goes altogether, with its accesses outside the loop. */
function savedOutside(elements: ReadonlySet<Instruction>, isInside: (value: Instruction) => boolean): number {
  let saved = 0;
  for (const variable of new Set([...elements].map((chain): Instruction => chain.arg(0)))) {
    const others = variable.users().filter((user): boolean => !elements.has(user));
    if (others.some((user): boolean => (isAccessChain(user) ? !fixedPath(user) : user.op === Op.FunctionCall)))
      return -Infinity;
    saved += 1;
    for (const user of others) if (!isInside(user)) saved += isAccessChain(user) ? 1 + user.users().length : 1;
  }
  return saved;
}
