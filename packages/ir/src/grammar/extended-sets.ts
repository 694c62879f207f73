import { Op } from "./generated/enums.js";
import { type Grammar, grammar } from "./grammar.js";
import { writtenOp } from "./opcode-ranges.js";

/** Instruction N of a set has the opcode `base + N`, for N below this. */
export const SET_SIZE: number = 0x100;

/** The first opcode of the set that `OpExtInstImport` names, or `undefined` for a set outside the grammar. */
export function setBaseOfImport(name: string): number | undefined {
  return grammar.sets.find(([pattern]): boolean => {
    // A supplied set's file does not give its import name, so it is known by its own: `~arm.motion-engine`.
    if (pattern.startsWith("~")) return areAlike(pattern, name);
    return pattern.endsWith("*") ? name.startsWith(pattern.slice(0, -1)) : name === pattern;
  })?.[1];
}

/** The first opcode of the set that `extinst.NAME.grammar.json` describes, if it is among these. */
export function setBaseOfFile(sets: Grammar["sets"], name: string): number | undefined {
  return sets.find(([pattern]): boolean => areAlike(pattern, name))?.[1];
}

/** Whether two names of sets differ only in case, in punctuation, or in that one has no version. */
function areAlike(left: string, right: string): boolean {
  const [one = "", other = ""] = [left, right].map((name): string => name.toLowerCase().replace(/[^a-z\d]/g, ""));
  return one === other || one === other.replace(/\d+$/, "") || other === one.replace(/\d+$/, "");
}

/** The first opcode of the set that an extended opcode belongs to. */
export function setBaseOfOp(op: Op): number {
  return writtenOp(op) - (op % SET_SIZE);
}

/** A name under which the set can be imported. */
export function importNameOfSet(base: number): string {
  return grammar.sets.find((row): boolean => row[1] === base)?.[0].replace("*", "100") ?? "";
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

/** Whether an import's name is that of a set whose instructions may all be dropped. */
export function isNonSemanticSet(name: string): boolean {
  return name.startsWith("NonSemantic.");
}
