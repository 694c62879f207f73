import {
  type Block,
  Decoration,
  Effect,
  effectsOfOp,
  hasDecoration,
  type Instruction,
  Op,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { innermostElement } from "@spirvana/ir/internal";
import { pointee } from "../../shared/memory/accesses.js";
import type { Web } from "./webs.js";

/** Who must agree: all invocations of a draw or dispatch, or the four that make a derivative. */
export type Company = "all" | "quad";

/** Past this many values and blocks the answer is no, which keeps each question constant time. */
const MOST_STEPS: number = 4096;

/** Whether the invocations that reach a web together are sure to take the same ways through it. */
export function choosesAlike(web: Web, company: Company): boolean {
  const values = new Set<Instruction>();
  let steps = 0;
  const addDeciders = (merge: Instruction): void => {
    if (merge.op === Op.Select) values.add(merge.arg0);
    else {
      for (const { terminator, successors } of blocksBefore(merge.block as Block)) {
        if (successors.length > 1) values.add(terminator.arg0);
        steps++;
      }
    }
  };
  for (const merge of web) if (steps < MOST_STEPS) addDeciders(merge);
  for (const value of values) {
    if (++steps > MOST_STEPS || !addsNoDifference(value, company)) return false;
    if (value.op === Op.Phi) addDeciders(value);
    if (value.block) for (const operand of value.args()) values.add(operand);
  }
  return steps < MOST_STEPS;
}

/** The blocks on the ways from a block's dominator to it, which for a loop's header are the whole loop too. */
function blocksBefore(block: Block): Set<Block> {
  const start = block.fn.dominators.parent(block);
  const blocks = new Set(block.predecessors);
  for (const each of blocks) if (each !== start) for (const from of each.predecessors) blocks.add(from);
  return blocks;
}

/** Whether a value is the same throughout the company if its operands are. A variable stands for its contents. */
function addsNoDifference(value: Instruction, company: Company): boolean {
  if (value.op === Op.FunctionParameter || value.op === Op.UntypedVariableKHR) return false;
  if (value.op !== Op.Variable) {
    return !value.block || value.op === Op.Phi || value.op === Op.Load || effectsOfOp(value.op) <= Effect.MayTrap;
  }
  switch (storageOf(value)) {
    case StorageClass.PushConstant:
      return true;
    case StorageClass.Uniform:
      return !hasDecoration(innermostElement(pointee(value)), Decoration.BufferBlock);
    case StorageClass.Input:
      return company === "quad" && hasDecoration(value, Decoration.Flat) && !hasDecoration(value, Decoration.BuiltIn);
    default:
      return false;
  }
}
