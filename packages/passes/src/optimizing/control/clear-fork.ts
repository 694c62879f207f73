import { type Block, type DominatorTree, Effect, type Effects, type Instruction, type Motion, Op } from "@spirvana/ir";

/** The most instructions that are moved from between two `if`s. */
const MOST_MOVED: number = 32;

/**
 * Empties the block that ends one `if` and heads the next, so that the two can become one, and says whether it could.
 * Each instruction goes to before the first `if`, into the one arm of the second that needs it, or to after the second.
 */
export function clearFork(fork: Block, dominators: DominatorTree, effects: Effects, motion: Motion): boolean {
  const header = fork.mergeOf as Block;
  const work: Instruction[] = [];
  for (let inst = fork.firstOrdinary; inst.next !== null; inst = inst.next) {
    if (effects.of(inst) > Effect.MayTrap || work.push(inst) > MOST_MOVED) return false;
  }
  const hoisted = new Set<Instruction>();
  for (const inst of work) {
    const isEarlier = (value: Instruction): boolean => value.block !== fork || hoisted.has(value);
    const isAtHand = ({ block }: Instruction): boolean =>
      block === null || block === fork || dominators.dominates(block, header);
    if (inst.everyArg(isEarlier) && inst.everyArg(isAtHand) && motion.maySpeculate(inst)) hoisted.add(inst);
  }
  const starts = [...new Set([...fork.targets, fork.merge as Block])];
  const homes = new Map<Instruction, Block>();
  for (const inst of work.toReversed()) {
    const places = inst.uses().map(({ user, index }): Block => {
      const block = homes.get(user) ?? (user.block as Block);
      return user.op === Op.Phi ? (block.predecessors[index] as Block) : block;
    });
    const home = starts.find((start): boolean => places.every((place): boolean => dominators.dominates(start, place)));
    if (home !== undefined && motion.mayMove(inst, home)) homes.set(inst, home);
    else if (!hoisted.has(inst)) return false;
  }
  for (const inst of work) if (!homes.has(inst)) motion.speculate(inst, header.terminator);
  for (const [inst, home] of homes) motion.move(inst, home.firstOrdinary);
  return true;
}
