// Holds each edit to the signatures as it is made, so that the stack of a failure leads to the pass at fault.
import { SpirvError } from "../../errors.js";
import { Op } from "../../grammar/generated/enums.js";
import { opName } from "../../grammar/instructions.js";
import type { Instruction } from "../instruction.js";
import type { Module } from "../module.js";
import { isPointerType, laneCount } from "../types.js";
import { fail } from "./failure.js";
import { matchLogically } from "./likeness.js";
import { checkCounts, checkRole } from "./operands.js";
import type { VerifyOptions } from "./options.js";
import { checkTypes, componentOf, type Signature, Tie } from "./signature.js";
import { signatureFor } from "./table.js";
import { Trait } from "./traits.js";

/** An edit that no valid module could hold. It is the fault of the code that made it, and not of the input. */
export class IllTypedEdit extends Error {
  override readonly name: string = "IllTypedEdit";
}

/** An edit cannot know whether its module is legal yet, so what a front end may leave is left to the verifier. */
const LENIENT: VerifyOptions = { relaxStructStore: true, beforeHlslLegalization: true };

/** Holds a new or changed instruction to its signature. One that lacks its result type is given the one that follows. */
export function checkEdit(module: Module, inst: Instruction): void {
  try {
    const signature = signatureFor(inst);
    for (let i = 0; i < inst.argCount; i++) checkRole(inst, i, signature);
    if (inst.type === null && signature.hasType && inst.argCount >= signature.fewestArgs) {
      inst.type = inferType(module, inst, signature) ?? fail(inst, "has a result type that its operands leave open");
    }
    checkCounts(inst, signature);
    checkTypes(inst, signature, { module, options: LENIENT });
  } catch (error) {
    throw error instanceof SpirvError && error.kind === "invalid" ? new IllTypedEdit(error.reason) : error;
  }
}

/** Refuses to let a value take the place of one of another type. Only pointers and aggregates can be alike enough. */
export function checkReplacement(old: Instruction, value: Instruction): void {
  const wanted = old.type?.replacement ?? old.type;
  const given = value.type?.replacement ?? value.type;
  if (wanted === given || (wanted !== null && given !== null && areAlike(wanted, given))) return;
  throw new IllTypedEdit(`${describe(value)} cannot replace ${describe(old)}`);
}

function areAlike(left: Instruction, right: Instruction): boolean {
  if (left.op === Op.TypePointer && right.op === Op.TypePointer) return matchLogically(left.arg0, right.arg0);
  return (isPointerType(left) && left.op === right.op) || matchLogically(left, right);
}

function describe({ op, id, type }: Instruction): string {
  return `${opName(op)} %${id}${type === null ? "" : ` of the type %${type.id}`}`;
}

function inferType({ types }: Module, inst: Instruction, { result, operands, infer }: Signature): Instruction | null {
  if (infer !== null) return infer(inst, types);
  for (let i = 0; i < Math.min(operands.length, inst.argCount); i++) {
    const type = inst.arg(i).valueType;
    const { tie, anyOf } = operands[i] as Signature["result"];
    if (tie === Tie.Result || (tie === Tie.ResultShape && anyOf === result.anyOf)) return type;
    if (tie === Tie.ComponentIsResult) return componentOf(type);
    if (tie === Tie.ResultLanes && result.anyOf === Trait.Bool) return types.vector(types.bool(), laneCount(type));
  }
  return result.anyOf === Trait.BoolScalar ? types.bool() : null;
}
