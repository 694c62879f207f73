import { type Block, Effect, type Instruction, Motion } from "@spirvana/ir";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { costOf } from "../../shared/values/speculation.js";

/**
 * Moves out of a loop the pure arithmetic that runs on every trip and gives the same each time. A hoisted value holds a
 * register throughout the loop, so it must save more than one cheap instruction, or free the register of an operand.
 */
export const hoistInvariants: FunctionPass = functionPass("hoist-invariants", (fn, { effects }): boolean => {
  if (!fn.module.isStructured) return false;
  const { constructs, dominators } = fn;
  const motion = new Motion(fn, effects);
  /** `costs` has the invariants that are still in the loop, each with what it and its operands cost there. */
  const loops = new Map<Block, { latch: Block; costs: Map<Instruction, number> }>();
  let changed = false;
  for (let j = 0; j < dominators.preorder.length; j++) {
    const block = dominators.preorder[j] as Block;
    const header = block.continueTarget !== null ? block : constructs.around(block).loop;
    if (header === null) continue;
    const entry = dominators.parent(header) as Block;
    if (header === block && block.predecessors.length === 2 && entry.successors.length === 1) {
      const latch = block.predecessors[block.predecessors[0] === entry ? 1 : 0] as Block;
      if (dominators.dominates(header, latch)) loops.set(header, { latch, costs: new Map() });
    }
    const loop = loops.get(header);
    if (loop === undefined || !dominators.dominates(block, loop.latch)) continue;
    const { costs } = loop;
    const isOutside = ({ block: home }: Instruction): boolean => home === null || !constructs.contains(header, home);
    for (let inst = block.first as Instruction, next = inst.next; next !== null; inst = next, next = inst.next) {
      // A load may be speculated too, but costs less to repeat than to keep.
      if (effects.of(inst) !== Effect.None || !motion.maySpeculate(inst)) continue;
      let cost = costOf(inst);
      for (let i = 0; i < inst.argCount && cost !== Infinity; i++) {
        if (!isOutside(inst.arg(i))) cost += costs.get(inst.arg(i)) ?? Infinity;
      }
      if (cost === Infinity) continue;
      const freesRegister = inst.someArg(
        (value): boolean => value.block !== null && value.hasOneUse && isOutside(value),
      );
      if (cost > (freesRegister ? 0 : 1)) {
        moveWithOperands(motion, inst, entry, isOutside);
        changed = true;
      } else costs.set(inst, cost);
    }
  }
  return changed;
});

function moveWithOperands(
  motion: Motion,
  root: Instruction,
  to: Block,
  isOutside: (value: Instruction) => boolean,
): void {
  const pending = [root];
  for (let inst = pending.at(-1); inst !== undefined; inst = pending.at(-1)) {
    const inside = inst.args().find((value): boolean => !isOutside(value));
    if (inside !== undefined) pending.push(inside);
    else motion.speculate(pending.pop() as Instruction, to.terminator);
  }
}
