import { Op } from "../../grammar/generated/enums.js";
import { type InstructionInfo, instructionInfo } from "../../grammar/instructions.js";
import { OpcodeCache } from "../../grammar/opcode-cache.js";
import { Form, type OperandSpec } from "../../grammar/operand-kinds.js";
import { OpClass } from "../../opcodes/classes.js";
import { rolesOf } from "../../opcodes/operands.js";
import { isOp } from "../../opcodes/table.js";
import type { Instruction } from "../instruction.js";
import { anything } from "./demands.js";
import { fail } from "./failure.js";
import { defineArithmetic } from "./rules/arithmetic.js";
import { defineComposites } from "./rules/composites.js";
import { defineConstants } from "./rules/constants.js";
import { defineControl } from "./rules/control.js";
import { defineGlsl, defineOpenCl } from "./rules/extended.js";
import { defineGroups } from "./rules/groups.js";
import { defineImages } from "./rules/images.js";
import { defineMemory } from "./rules/memory.js";
import type { Define, Signature } from "./signature.js";

/** The part of a signature that the grammar does not give. */
type Typing = Pick<Signature, "result" | "operands" | "check" | "infer">;

const UNTYPED: Typing = { result: anything, operands: [], check: null, infer: null };

let typings: Map<Op, Typing> | undefined;
const signatures: OpcodeCache<Signature | undefined> = new OpcodeCache((op: Op): Signature | undefined => {
  const info = instructionInfo(op);
  return info && makeSignature(op, info);
});

/** The signature of an opcode that the grammar has. */
export function signatureOf(op: Op): Signature | undefined {
  return signatures.get(op) ?? undefined;
}

/** The signature of an instruction's opcode. */
export function signatureFor(inst: Instruction): Signature {
  return signatures.get(inst.op) ?? fail(inst, "is not in the grammar");
}

function makeSignature(op: Op, info: InstructionInfo): Signature {
  typings ??= allTypings();
  const typing = typings.get(op);
  const { result, operands, check, infer } = typing ?? UNTYPED;
  // Labels are not arguments.
  const branchArgs = op === Op.Branch ? 0 : op === Op.BranchConditional || op === Op.Switch ? 1 : undefined;
  const isLiteral = ({ kind, quantifier }: OperandSpec): boolean => quantifier === "" && kind.form !== Form.Id;
  return {
    hasType: info.hasType,
    fewestArgs: branchArgs ?? info.leadingIds,
    mostArgs: branchArgs ?? (info.idsComeFirst ? info.leadingIds : 0x3fffffff),
    fewestLiterals: info.operands.filter(isLiteral).length,
    roles: rolesOf(op) ?? (typing === undefined && isOp(op, OpClass.TakesAnyId) ? [] : null),
    result,
    operands,
    check,
    infer,
  };
}

function allTypings(): Map<Op, Typing> {
  const table = new Map<Op, Typing>();
  const define: Define = (ops, result, operands, check, infer): void => {
    const typing = { result, operands, check: check ?? null, infer: infer ?? null };
    for (const op of ops) table.set(op, typing);
  };
  defineArithmetic(define);
  defineComposites(define);
  defineConstants(define);
  defineControl(define);
  defineGlsl(define);
  defineGroups(define);
  defineImages(define);
  defineMemory(define);
  defineOpenCl(define);
  return table;
}
