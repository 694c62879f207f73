import { Op } from "./generated/enums.js";
import { SET_ROWS } from "./generated/tables.js";

/** Instruction N of a set has the opcode `base + N`, for N below this. */
export const SET_SIZE: number = 0x100;

/** The first opcode of the set that `OpExtInstImport` names, or `undefined` for a set outside the grammar. */
export function setBaseOfImport(name: string): number | undefined {
  return SET_ROWS.find(([pattern]): boolean =>
    pattern.endsWith("*") ? name.startsWith(pattern.slice(0, -1)) : name === pattern,
  )?.[1];
}

/** The first opcode of the set that an extended opcode belongs to. */
export function setBaseOfOp(op: Op): number {
  return op - (op % SET_SIZE);
}

/** A name under which the set can be imported. */
export function importNameOfSet(base: number): string {
  return SET_ROWS.find((row): boolean => row[1] === base)?.[0].replace("*", "100") ?? "";
}

/** Whether the opcode is in one of the three debug-information sets. */
export function isDebugOp(op: Op): boolean {
  return op >= Op.DebugInfoNone && op < Op.DebugInfoNone + 3 * SET_SIZE;
}

/** The three debug sets number their common instructions alike: this maps each to its `Op.Debug…` member. */
export function commonDebugOp(op: Op): Op {
  return isDebugOp(op) ? Op.DebugInfoNone + (op % SET_SIZE) : op;
}

/** The instruction `common` in the debug set that `sibling` belongs to. */
export function debugOpBeside(sibling: Op, common: Op): Op {
  return setBaseOfOp(sibling) + (common % SET_SIZE);
}
