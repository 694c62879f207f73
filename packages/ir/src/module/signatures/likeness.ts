import { Op } from "../../grammar/generated/enums.js";
import type { Instruction } from "../instruction.js";
import { partCount } from "../types.js";
import { expectType } from "./failure.js";
import type { Setting } from "./options.js";

/** Whether two types are the same but for the identity, and so the layout, of their structs and arrays. */
export function matchLogically(first: Instruction, second: Instruction): boolean {
  const pending: [Instruction, Instruction][] = [[first, second]];
  // Types are graphs, so a pair may be met on exponentially many paths.
  const seen = new Set<string>();
  for (const [left, right] of pending) {
    const key = `${left.id} ${right.id}`;
    if (left === right || seen.has(key)) continue;
    seen.add(key);
    const isAggregate = left.op === Op.TypeStruct || left.op === Op.TypeArray || left.op === Op.TypeRuntimeArray;
    if (!isAggregate || left.op !== right.op || partCount(left) !== partCount(right)) return false;
    const distinctParts = left.op === Op.TypeStruct ? left.argCount : 1;
    for (let i = 0; i < distinctParts; i++) pending.push([left.arg(i), right.arg(i)]);
  }
  return true;
}

/** Like `expectType`, for a value that is passed on. Before legalization a pointer need only point at a like type. */
export function expectPassable(inst: Instruction, value: Instruction, type: Instruction, { options }: Setting): void {
  const given = value.type;
  if (given === type) return;
  const arePointers = given?.op === Op.TypePointer && type.op === Op.TypePointer;
  if (options.beforeHlslLegalization && arePointers && matchLogically(given.arg0, type.arg0)) return;
  expectType(inst, value, type);
}
