import { type Instruction, isPointerType, partCount, partType } from "@spirvana/ir";
import { containsType, tabulate } from "@spirvana/ir/internal";
import type { Random } from "@spirvana/numeric/internal";

/** Random indices that lead from `whole` to a part of type `wanted`, if it has one. */
export function pathTo(random: Random, whole: Instruction, wanted: Instruction): number[] | undefined {
  const holds = (type: Instruction): boolean => containsType(type, (part: Instruction): boolean => part === wanted);
  if (isPointerType(whole) || !holds(whole)) return undefined;
  const path: number[] = [];
  for (let type = whole; type !== wanted; type = partType(type, path.at(-1) as number)) {
    path.push(
      random.pick(tabulate(partCount(type) as number, Number).filter((at): boolean => holds(partType(type, at)))),
    );
  }
  return path;
}

/** Random indices into `whole`, at least `fewest` if its nesting allows, and the type that they lead to. */
export function anyPath(random: Random, whole: Instruction, fewest: number): { path: number[]; part: Instruction } {
  const path: number[] = [];
  let part = whole;
  for (let count = partCount(part); count && (path.length < fewest || random.chance(0.7)); count = partCount(part)) {
    path.push(random.below(count));
    part = partType(part, path.at(-1) as number);
  }
  return { path, part };
}
