import { type Block, type Instruction, Op } from "@spirvana/ir";
import { copyBefore } from "./copies.js";

/** A row of inserts that is longer is taken to be read. */
const MOST_INSERTS: number = 64;

/**
 * SPIRV-Cross writes an insert into the variable of its composite, unless the text goes on to read that. If the composite
 * was made before the loop, the next trip finds it changed. Such an insert is given a copy.
 */
export function insertIntoCopy(insert: Instruction): boolean {
  const composite = insert.arg1;
  // A constant has no variable, and that of a phi is never written in this way.
  if (composite.block === null || composite.op === Op.Phi) return false;
  const loop = repeatingLoopOf(insert.block as Block);
  if (loop === null || loop.fn.constructs.contains(loop, composite.block) || !isSeenMidway(composite)) return false;
  insert.setArg(1, copyBefore(insert, composite));
  return true;
}

/** The header of the innermost loop that can run `block` twice. */
function repeatingLoopOf(block: Block): Block | null {
  const { constructs } = block.fn;
  let loop = constructs.loopThatRuns(block);
  while (loop?.continueTarget?.predecessors.length === 0) loop = constructs.around(loop).loop;
  return loop;
}

/** Otherwise one row of inserts is all that reads the value, and each trip writes over what the last has left. */
function isSeenMidway(composite: Instruction): boolean {
  let value = composite;
  const insertsIntoValue = (user: Instruction): boolean => user.op === Op.CompositeInsert && user.arg1 === value;
  for (let steps = 0; steps < MOST_INSERTS && value.hasOneUse && value.someUser(insertsIntoValue); steps++) {
    value = value.firstUser as Instruction;
  }
  return value === composite || value.someUser(insertsIntoValue);
}
