import type { Block } from "../block.js";
import type { Func } from "../function.js";
import { NONE, zeros } from "../lists.js";

/**
 * The blocks that can be reached from the entry, in reverse postorder. With `structural`, a header also leads to its
 * merge block and continue target; they are searched first, which puts them after the construct's other blocks.
 */
export function reversePostorder(fn: Func, structural: boolean): Block[] {
  const postorder: Block[] = NONE.slice();
  if (!fn.hasBody) return postorder;
  // For each block that was seen, one more than the number of its edges still to follow.
  const remaining = zeros(fn.blockBound);
  const stack: Block[] = NONE.slice();
  for (let next: Block | null = fn.entry; next !== null || stack.length !== 0; ) {
    if (next !== null && remaining[next.index] === 0) {
      remaining[next.index] = next.successors.length + (structural && next.merge !== null ? 3 : 1);
      stack.push(next);
    }
    const block = stack[stack.length - 1] as Block;
    const { index, successors } = block;
    const edge = (remaining[index] as number) - 2;
    if (edge < 0) {
      postorder.push(block);
      stack.pop();
      next = null;
    } else {
      remaining[index] = edge + 1;
      if (edge < successors.length) next = successors[edge] as Block;
      else next = edge === successors.length ? block.continueTarget : block.merge;
    }
  }
  return postorder.reverse();
}
