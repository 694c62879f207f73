import { Op } from "../grammar/generated/enums.js";
import { opName } from "../grammar/instructions.js";
import type { Literal } from "../module/constants.js";
import { Instruction } from "../module/instruction.js";
import type { Module } from "../module/module.js";
import { IllTypedEdit } from "../module/signatures/edits.js";
import { type Demand, Tie } from "../module/signatures/signature.js";
import { signatureOf } from "../module/signatures/table.js";
import { Trait, typeTraits } from "../module/signatures/traits.js";
import { laneCount, partType, pointeeOf, scalarOf } from "../module/types.js";
import { OpClass } from "../opcodes/classes.js";
import { isOp } from "../opcodes/table.js";

/** A value, or a constant whose type follows from its place: beside a vector, one number serves every lane. */
export type Operand = Instruction | Literal;

export function isValue(operand: Operand): operand is Instruction {
  return operand instanceof Instruction;
}

/** The operands of an instruction, with a constant declared for each literal. `result` is its type, if that is given. */
export function valuesFor(
  module: Module,
  op: Op,
  result: Instruction | null,
  operands: readonly Operand[],
): readonly Instruction[] {
  if (operands.every(isValue)) return operands;
  return operands.map((operand: Operand, index: number): Instruction => {
    if (isValue(operand)) return operand;
    const type = typeFixedBy(op, index, result, operands) ?? typeAmong(module, op, index, result, operands);
    if (type === null) throw new IllTypedEdit(`nothing in this ${opName(op)} says what type ${operand} has`);
    return module.constants.of(type, operand);
  });
}

/** The type that a declaration gives an operand. */
function typeFixedBy(
  op: Op,
  index: number,
  result: Instruction | null,
  operands: readonly Operand[],
): Instruction | null {
  if (op === Op.CompositeConstruct) return result && partType(result, index);
  const first = operands[0] as Operand;
  return op === Op.FunctionCall && isValue(first) ? (first.arg0.optionalArg(index) ?? null) : null;
}

/** The type of the operand's peers, as far as the signature lets it have that. */
function typeAmong(
  { types }: Module,
  op: Op,
  index: number,
  result: Instruction | null,
  operands: readonly Operand[],
): Instruction | null {
  const literal = operands[index] as Literal;
  const lanes = typeof literal === "object" ? literal.length : 1;
  const sample = typeof literal === "object" ? literal[0] : literal;
  const { anyOf = 0, tie = Tie.None }: Partial<Demand> = signatureOf(op)?.operands[index] ?? {};
  const peer = tie === Tie.Result && result !== null ? result : (peerType(operands, sample) ?? result);
  const isLanewise = peer !== null && tie !== Tie.None;
  const ofLanes = (lane: Instruction): Instruction => types.vector(lane, isLanewise ? laneCount(peer) : lanes);
  const word = (): Instruction => types.int(32, typeof sample !== "boolean" && Number(sample) < 0);

  if (anyOf === Trait.IntScalar || isOp(op, OpClass.Chain)) return word();
  if (peer !== null && tie === Tie.ResultComponent) return scalarOf(peer.op === Op.TypeMatrix ? peer.arg0 : peer);
  if (peer !== null && (anyOf === 0 || typeTraits(peer) & anyOf)) return peer;
  if (typeof sample === "boolean") return ofLanes(types.bool());
  if (anyOf & Trait.Int && !(anyOf & Trait.Float)) return ofLanes(word());
  if (anyOf & Trait.Float && !(anyOf & Trait.Int)) return ofLanes(types.float(32));
  return null;
}

/** The type of the first value, or of what it points at, that is boolean just if `sample` is. */
function peerType(operands: readonly Operand[], sample: Literal | undefined): Instruction | undefined {
  return operands
    .filter(isValue)
    .map(({ valueType }: Instruction): Instruction => pointeeOf(valueType) ?? valueType)
    .find((type: Instruction): boolean => (scalarOf(type).op === Op.TypeBool) === (typeof sample === "boolean"));
}
