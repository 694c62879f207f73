// The one table of what each opcode does and is. A row is made when it is first asked for, from the grammar and `rows.ts`.
import { Op } from "../grammar/generated/enums.js";
import { type InstructionInfo, instructionInfo, ownInfo } from "../grammar/instructions.js";
import { FIRST_EXTENDED_OP } from "../grammar/opcode-ranges.js";
import { OpClass } from "./classes.js";
import { Effect } from "./effect.js";
import { sayClasses, sayEffects } from "./rows.js";

/** The bits of a row that are effects. */
export const EFFECTS: number = OpClass.Type - 1;
/** Set in each row that has been made, and in each that `rows.ts` gives effects. */
const MADE: number = 1 << 30;
const HAS_EFFECTS: number = 1 << 29;

const DECLARED: OpClass = OpClass.OnlyGlobal | OpClass.MayBeGlobal | OpClass.TakesAnyId;
/** The row of an instruction whose meaning is not known, such as one that only a supplied grammar has. */
const UNKNOWN: number = Effect.Opaque | OpClass.MayBeGlobal | OpClass.TakesAnyId;

/** Effects and classes, by an opcode's class in the grammar. Any other class is opaque. */
const BY_CATEGORY: Readonly<Record<string, number>> = {
  Arithmetic: OpClass.Computes,
  Bit: OpClass.Computes,
  Conversion: OpClass.Computes,
  Relational_and_Logical: OpClass.Computes,
  Composite: Effect.None,
  Derivative: Effect.Derivative,
  "Non-Uniform": Effect.Subgroup,
  Atomic: Effect.Opaque | OpClass.Atomic,
  "Type-Declaration": Effect.Opaque | DECLARED | OpClass.Type,
  "Constant-Creation": Effect.Opaque | DECLARED | OpClass.Constant,
  Extension: UNKNOWN,
  Extended: UNKNOWN,
  Graph: UNKNOWN,
};

const table: Int32Array = new Int32Array(FIRST_EXTENDED_OP + 0x1000);
let hasOwnRows: boolean = false;

/** An opcode's effects and classes as one word. */
export function rowOfOp(op: Op): number {
  const row = table[op] as number;
  return row & MADE ? row : makeRow(op);
}

/** The effects that an opcode always has. One that is not listed is opaque. */
export function effectsOfOp(op: Op): Effect {
  return rowOfOp(op) & EFFECTS;
}

/** Whether an opcode belongs to any of these classes. */
export function isOp(op: Op, classes: OpClass): boolean {
  return (rowOfOp(op) & classes) !== 0;
}

function makeRow(op: Op): number {
  if (!hasOwnRows) addOwnRows();
  const info = op < table.length ? ownInfo(op) : undefined;
  if (info === undefined) return isSuppliedType(op) ? UNKNOWN | DECLARED | OpClass.Type : UNKNOWN;
  const own = table[op] as number;
  const derived = rowFromGrammar(op, info);
  const row = MADE | own | (own & HAS_EFFECTS ? derived & ~EFFECTS : derived);
  table[op] = row;
  return row;
}

/** A supplied grammar may file a vendor's type under any class, but names it as every type is named. */
function isSuppliedType(op: Op): boolean {
  const info = instructionInfo(op);
  return info?.hasResult === true && (info.names[0] as string).startsWith("OpType");
}

function addOwnRows(): void {
  hasOwnRows = true;
  sayEffects((effects, ...lists): void => {
    for (const ops of lists) for (const op of ops) table[op] = HAS_EFFECTS | effects;
  });
  sayClasses((classes, ...lists): void => {
    for (const ops of lists) for (const op of ops) table[op] = (table[op] as number) | classes;
  });
}

function rowFromGrammar(op: Op, { category, operands, hasResult }: InstructionInfo): number {
  const isMathematics = op >= Op.GlslRound && op < Op.DebugInfoNone;
  let row = isMathematics ? OpClass.Computes : (BY_CATEGORY[category] ?? Effect.Opaque);
  // A forward pointer and the continuation of a long declaration declare nothing themselves.
  if (!hasResult) row &= ~(OpClass.Type | OpClass.Constant);
  for (const { kind } of operands) {
    if (kind.name === "ImageOperands") row |= OpClass.HasTexelMask;
    else if (kind.name === "MemoryAccess") row |= OpClass.HasAccessMask;
    else if (kind.name === "IdScope" || kind.name === "IdMemorySemantics") row |= OpClass.Restricted;
  }
  return row;
}
