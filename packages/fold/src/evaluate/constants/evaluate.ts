import { type Instruction, type Module, Op, partCount, partType, scalarBits } from "@spirvana/ir";
import { isConstantOrUndef, tabulate } from "@spirvana/ir/internal";
import { isEvaluable, operationAt, siteOf } from "../operations.js";
import type { EvaluationMode, Modifier } from "../site.js";
import { type ValueType, valueTypeOf } from "../value-types.js";
import { hasPoison, isComposite, POISON, UNDEFINED_BEHAVIOR, type Value } from "../values.js";
import { canDeclareConstant } from "./declarable.js";
import { compose, move } from "./movement.js";

/** An instruction but for its arguments. An `Instruction` is one. */
export interface Evaluable {
  readonly op: Op;
  readonly type: Instruction | null;
  readonly literals?: readonly number[];
  readonly decorations?: readonly Modifier[];
}

/**
 * The constant that an instruction gives when its arguments are `operands`, or null: if one of those is neither a
 * constant nor `OpUndef`, the mode forbids it, or any lane of the result is undefined or left to the device.
 * The result is or holds `OpUndef` only where an undefined part of an operand or a shuffle put it.
 */
export function evaluate(
  module: Module,
  inst: Evaluable,
  operands: readonly Instruction[],
  mode: EvaluationMode,
): Instruction | null {
  for (let i = 0; i < operands.length; i++) {
    const operand = operands[i] as Instruction;
    if (!isConstantOrUndef(operand)) return null;
  }
  const { type, literals = [], decorations = [] } = inst;
  const wraps = inst.op === Op.SpecConstantOp;
  const op = wraps ? (literals[0] as Op) : inst.op;
  if (type === null || operands.length === 0 || !isEvaluable(op) || !canDeclareConstant(module, type)) return null;
  const ownLiterals = wraps ? literals.slice(1) : literals;
  const moved = move(module, op, type, operands, ownLiterals);
  if (moved !== undefined) return moved;

  if (!operands.every(hasPlainValue)) return null;
  const types = operands.map((operand: Instruction): ValueType => valueTypeOf(operand.valueType));
  const signature = { op, type: valueTypeOf(type), operands: types, literals: ownLiterals, decorations };
  const operation = operationAt(siteOf(signature, mode, true));
  if (operation === null) return null;

  // `undef & 0` is not undefined, so in general an undefined lane is given a value that it could have had.
  const keepsUndefined = reachesEveryValue(op) && decorations.length === 0;
  const result = operation(operands.map((operand) => plainValue(operand, operand.valueType, keepsUndefined)));
  if (result === UNDEFINED_BEHAVIOR || (!keepsUndefined && hasPoison(result))) return null;
  return constantOf(module, type, result);
}

/** Whether one free operand can make a lane of the result anything, whatever the other is. */
function reachesEveryValue(op: Op): boolean {
  switch (op) {
    case Op.IAdd:
    case Op.ISub:
    case Op.SNegate:
    case Op.Not:
    case Op.BitwiseXor:
    case Op.LogicalNot:
    case Op.LogicalEqual:
    case Op.LogicalNotEqual:
      return true;
    default:
      return false;
  }
}

/** Whether this is a scalar, vector or matrix that is not wholly undefined and holds no specialization constant. */
function hasPlainValue(constant: Instruction): boolean {
  const { op } = constant.valueType;
  if (op !== Op.TypeVector && op !== Op.TypeMatrix) return scalarBits(constant) !== undefined;
  return constant.op !== Op.Undef && constant.everyArg((value) => value.op === Op.Undef || hasPlainValue(value));
}

/** A null constant or `OpUndef` stands for each of its own parts, so reading it declares nothing. */
function plainValue(constant: Instruction, type: Instruction, keepsUndefined: boolean): Value {
  const count = partCount(type);
  if (count !== undefined) {
    const last = constant.argCount - 1;
    return tabulate(count, (i) =>
      plainValue(last < 0 ? constant : constant.arg(Math.min(i, last)), type.arg0, keepsUndefined),
    );
  }
  if (keepsUndefined && constant.op === Op.Undef) return POISON;
  if (type.op === Op.TypeBool) return constant.op === Op.ConstantTrue;
  return scalarBits(constant) ?? (type.literal(0) > 32 ? 0n : 0);
}

function constantOf(module: Module, type: Instruction, value: Value): Instruction {
  if (isComposite(value))
    return compose(
      module,
      type,
      value.map((part, i) => constantOf(module, partType(type, i), part)),
    );
  if (value === POISON) return module.constants.undef(type);
  return typeof value === "boolean" ? module.constants.bool(value) : module.constants.scalar(type, value);
}
