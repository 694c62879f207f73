import { type ErrorKind, SpirvError } from "../../errors.js";
import { opName } from "../../grammar/instructions.js";
import type { Block } from "../block.js";
import type { Instruction } from "../instruction.js";

/** Refuses the module because of `inst`. The problem continues a sentence that begins with its opcode and id. */
export function fail(inst: Instruction, problem: string, kind: ErrorKind = "invalid"): never {
  const subject = inst.id === 0 ? opName(inst.op) : `${opName(inst.op)} %${inst.id}`;
  throw new SpirvError(kind, `${subject} ${problem}`, inst.wordOffset ? { wordOffset: inst.wordOffset } : undefined);
}

/** Refuses the module because of how a block ends. */
export function failBlock(block: Block, problem: string, kind: ErrorKind = "invalid"): never {
  fail(block.last ?? block.label, `in block %${block.label.id} ${problem}`, kind);
}

export function expectAtMost(inst: Instruction, count: number, limit: number, what: string): void {
  if (count > limit) fail(inst, `has ${count} ${what}, over the limit of ${limit}`, "limit");
}

/** Requires `value`, an operand of `inst` or `inst` itself, to have exactly this type. */
export function expectType(inst: Instruction, value: Instruction, type: Instruction): void {
  if (value.type === type) return;
  const what = value === inst ? "its result" : `%${value.id}`;
  fail(inst, `needs ${what} to have the type %${type.id}, not %${value.type?.id}`);
}
