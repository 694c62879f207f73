import type { Role } from "../../opcodes/operands.js";
import type { Instruction } from "../instruction.js";
import { scalarOf, type Types } from "../types.js";
import { expectType, fail } from "./failure.js";
import type { Setting } from "./options.js";
import { LANES, shape, Trait, traitsOf, typeTraits, WIDTH } from "./traits.js";

/** How an operand's type is tied to another in its instruction. */
export enum Tie {
  None,
  Result,
  ResultShape,
  ResultLanes,
  ResultComponent,
  ComponentIsResult,
  First,
  FirstShape,
}

/** What the type of a result or operand must be. */
export interface Demand {
  readonly description: string;
  /** It needs one of these traits, unless there are none. */
  readonly anyOf: number;
  /** Under `fixedMask`, its traits and shape must be `fixed`. */
  readonly fixedMask: number;
  readonly fixed: number;
  readonly tie: Tie;
}

/** A rule that a table of demands cannot say. It runs after they are met. */
export type Check = (inst: Instruction, setting: Setting) => void;

/** The result type that an instruction's operands call for, or null if they leave it open. */
export type Inference = (inst: Instruction, types: Types) => Instruction | null;

/** What an opcode takes and gives. The verifier, the edits and the builder all read this one statement of it. */
export interface Signature {
  readonly hasType: boolean;
  readonly fewestArgs: number;
  readonly mostArgs: number;
  readonly fewestLiterals: number;
  /** Null if every operand is a value, and empty if each may be anything. */
  readonly roles: readonly Role[] | null;
  readonly result: Demand;
  /** Operands past these may have any type. */
  readonly operands: readonly Demand[];
  readonly check: Check | null;
  /** Null if the result type follows from how the operands are tied to it, or not at all. */
  readonly infer: Inference | null;
}

export function demand(
  description: string,
  anyOf: number,
  tie: Tie = Tie.None,
  fixedMask: number = 0,
  fixed: number = 0,
): Demand {
  return { description, anyOf, fixedMask, fixed, tie };
}

/** `base` with this many lanes and bits in each; 0 leaves either open. */
export function sized(base: Demand, lanes: number, width: number): Demand {
  const description = `${base.description}${lanes ? ` of ${lanes} lanes` : ""}${width ? ` of ${width} bits` : ""}`;
  return demand(description, base.anyOf, base.tie, (lanes ? LANES : 0) | (width ? WIDTH : 0), shape(lanes, width));
}

/** Adds one signature to the table for each of some opcodes. */
export type Define = (
  ops: readonly number[],
  result: Demand,
  operands: readonly Demand[],
  check?: Check,
  infer?: Inference,
) => void;

/** The check and the inference of an opcode whose result type, if its operands say it, is one that exists already. */
export function givesExactly(typeOf: (inst: Instruction) => Instruction | null): [Check, Inference] {
  const check = (inst: Instruction): void => {
    const type = typeOf(inst);
    if (type !== null) expectType(inst, inst, type);
  };
  return [check, typeOf];
}

/** Holds an instruction's types to its signature. Its operands must be as many as that says, and in their roles. */
export function checkTypes(inst: Instruction, { result, operands, check }: Signature, setting: Setting): void {
  const { type, argCount } = inst;
  if (type !== null && !hasTraits(typeTraits(type), result)) {
    fail(inst, `needs its result to be ${result.description}`);
  }
  const count = Math.min(operands.length, argCount);
  for (let i = 0; i < count; i++) {
    const wanted = operands[i] as Demand;
    const value = inst.arg(i);
    const given = value.type as Instruction;
    const { tie } = wanted;
    if (!hasTraits(typeTraits(given), wanted) || (tie !== Tie.None && !isTied(given, tie, inst))) {
      fail(inst, `needs %${value.id} to be ${wanted.description}`);
    }
  }
  if (check !== null) check(inst, setting);
}

function hasTraits(traits: number, { anyOf, fixedMask, fixed }: Demand): boolean {
  return anyOf === 0 || ((traits & anyOf) !== 0 && (traits & fixedMask) === fixed);
}

function isTied(type: Instruction, tie: Tie, inst: Instruction): boolean {
  const result = inst.type as Instruction;
  switch (tie) {
    case Tie.None:
      return true;
    case Tie.Result:
      return type === result;
    case Tie.ResultShape:
      return ((typeTraits(type) ^ typeTraits(result)) & (LANES | WIDTH)) === 0;
    case Tie.ResultLanes:
      return ((typeTraits(type) ^ typeTraits(result)) & LANES) === 0;
    case Tie.ResultComponent:
      return type === componentOf(result);
    case Tie.ComponentIsResult:
      return componentOf(type) === result;
    case Tie.First:
      return type === inst.arg0.type;
    case Tie.FirstShape:
      return ((typeTraits(type) ^ traitsOf(inst.arg0)) & (LANES | WIDTH)) === 0;
  }
}

/** The scalar type that a vector or matrix of any kind is made of. */
export function componentOf(type: Instruction): Instruction {
  return scalarOf(typeTraits(type) & (Trait.Matrix | Trait.Unsized) ? type.arg0 : type);
}
