// What a module holds beyond our own grammar can be read and written, but its meaning is not known.

import { isDebugOp } from "../grammar/extended-sets.js";
import { Op } from "../grammar/generated/enums.js";
import { grammar, OWN_GRAMMAR, withGrammar } from "../grammar/grammar.js";
import { instructionInfo, opName, ownInfo } from "../grammar/instructions.js";
import { opaqueTwin } from "../grammar/opcode-ranges.js";
import { enumerantName, isSuppliedEnumerant, type OperandSpec, parseOperand } from "../grammar/operand-kinds.js";
import { walkOperands } from "../grammar/operand-walk.js";
import { type Instruction, isVariable } from "../module/instruction.js";
import type { Writable } from "../module/lists.js";
import type { Module } from "../module/module.js";
import { isPlainData } from "../module/value-kinds.js";
import { bodyOf } from "../module/walk.js";
import { OpClass } from "../opcodes/classes.js";
import { isOp } from "../opcodes/table.js";
import { failOnUnsupported } from "./newer.js";
import { Section, sectionOf } from "./sections.js";
import { HEADER_WORDS, instructionEnd } from "./words.js";

/** The grammar's classes of instructions that shape a module rather than compute in it. */
const SHAPING_CLASSES: RegExp = /^(Annotation|Mode-Setting|Debug|Extension|Control-Flow|Function|Graph)$/;

/** Throws on what cannot be kept opaque: a new way to end a block or describe a module, a new stage or memory model. */
export function checkRepresentable(words: Uint32Array): void {
  for (let at = HEADER_WORDS, end = at; at < words.length; at = end) {
    end = instructionEnd(words, at);
    const what = unrepresentable(
      words.subarray(at, end),
      end < words.length ? (words[end] as number) & 0xffff : Op.Nop,
    );
    if (what !== undefined)
      failOnUnsupported(words, at, `${what} bears on the whole module in a way that is not known`);
  }
}

function unrepresentable([first = 0, second = 0, third = 0]: Uint32Array, next: Op): string | undefined {
  const op = first & 0xffff;
  const supplied = (kind: string, value: number): string | undefined =>
    isSuppliedEnumerant(kind, value) ? `${kind} ${enumerantName(kind, value)}` : undefined;
  if (op === Op.EntryPoint) return supplied("ExecutionModel", second);
  if (op === Op.MemoryModel) return supplied("AddressingModel", second) ?? supplied("MemoryModel", third);
  const info = instructionInfo(op);
  if (info === undefined || ownInfo(op) !== undefined) return undefined;
  const isAmongCode = next !== Op.Label && next !== Op.FunctionEnd && sectionOf(next) >= Section.Globals;
  return isAmongCode && !SHAPING_CLASSES.test(info.category) ? undefined : opName(op);
}

/**
 * Gives its opaque twin's opcode to each instruction that has an opcode, an operand or a decoration from beyond our own
 * grammar, and to each that works on a type, a variable, a function or a handle that has. No pass then needs to know.
 */
export function makeSuppliedOpaque(module: Module): void {
  const strange = new Set<Instruction>();
  const isStrange = (inst: Instruction): boolean =>
    !isKnown(inst) ||
    !hasKnownDecorations(inst) ||
    (inst.type !== null && strange.has(inst.type)) ||
    inst.someArg((value): boolean => strange.has(value) || (value.type !== null && strange.has(value.type)));
  const declare = (inst: Instruction): void => {
    if (isDebugOp(inst.op) || !isStrange(inst)) return;
    module.firstSupplied ??= inst;
    strange.add(inst);
    const isType = inst.type === null && inst.id !== 0;
    if (!isType && (inst.op === Op.SpecConstantOp || instructionInfo(inst.op) === undefined)) {
      makeOpaque(inst);
    }
  };
  withGrammar(OWN_GRAMMAR, (): void => {
    module.modes.concat(module.globals, module.trailer).forEach(declare);
    for (const fn of module.functions) [fn.definition, ...fn.parameters].forEach(declare);
    for (const inst of module.functions.flatMap(bodyOf)) {
      if (!isStrange(inst)) continue;
      module.firstSupplied ??= inst;
      // A number is a number, wherever it came from.
      if (inst.type !== null && !isPlainData(module, inst.type)) strange.add(inst);
      if (!hasFixedRole(inst)) makeOpaque(inst);
    }
  });
}

/** Whether an instruction has a decoration, or is a built-in, whose meaning is not known. */
export function hasSuppliedDecoration(inst: Instruction): boolean {
  return grammar !== OWN_GRAMMAR && !withGrammar(OWN_GRAMMAR, (): boolean => hasKnownDecorations(inst));
}

function hasKnownDecorations({ decorations }: Instruction): boolean {
  return decorations.every(({ kind, ids, literals }): boolean =>
    fits([parseOperand("Decoration")], ids.length, [kind, ...literals]),
  );
}

/** Edits must go on keeping these in their places. */
function hasFixedRole(inst: Instruction): boolean {
  return isVariable(inst) || isOp(inst.op, OpClass.Terminator) || inst.op === Op.Phi || inst.op === Op.SampledImage;
}

function isKnown(inst: Instruction): boolean {
  // Labels are not among their arguments.
  if (inst.op === Op.Phi || isOp(inst.op, OpClass.Terminator)) return true;
  const info = instructionInfo(inst.op);
  return info !== undefined && fits(info.operands, inst.argCount, inst.literals);
}

/** Whether the grammar accounts for exactly so many ids and these literals. */
function fits(operands: readonly OperandSpec[], idCount: number, literals: readonly number[]): boolean {
  let ids = 0;
  let taken = 0;
  const unknown = walkOperands(operands, {
    hasId: (): boolean => ids < idCount,
    hasLiteral: (): boolean => taken < literals.length,
    takeId: (): void => void ids++,
    takeLiteral: (): number => literals[taken++] ?? 0,
  });
  return unknown === undefined && ids === idCount && taken === literals.length;
}

/** No signature describes a twin, so this is not an edit that `setOp` could check. */
function makeOpaque(inst: Writable<Instruction>): void {
  inst.op = opaqueTwin(inst.op);
}
