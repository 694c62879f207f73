import type { Block } from "../module/block.js";
import type { Func } from "../module/function.js";

/**
 * The blocks that can be reached from the entry, in reverse postorder. With `structural`, a header also leads to its
 * merge block and continue target; they are searched first, which puts them after the construct's other blocks.
 */
export function reversePostorder(fn: Func, structural: boolean): Block[] {
  if (!fn.hasBody) return [];
  const postorder: Block[] = [];
  // For each block that was seen, one more than the number of its edges still to follow.
  const remaining = new Array<number>(fn.blockBound).fill(0);
  const stack: Block[] = [];
  const enter = (block: Block): void => {
    remaining[block.index] = 1 + block.successors.length + (structural && block.merge ? 2 : 0);
    stack.push(block);
  };
  enter(fn.entry);
  while (stack.length !== 0) {
    const block = stack[stack.length - 1] as Block;
    const edge = (remaining[block.index] as number) - 2;
    if (edge < 0) {
      postorder.push(block);
      stack.pop();
      continue;
    }
    remaining[block.index] = edge + 1;
    const { successors } = block;
    const next =
      edge < successors.length ? successors[edge] : edge === successors.length ? block.continueTarget : block.merge;
    if (next && remaining[next.index] === 0) enter(next);
  }
  return postorder.reverse();
}
