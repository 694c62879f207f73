import { Op } from "../grammar/generated/enums.js";
import type { Instruction } from "./instruction.js";

/** A scalar's bits, never negative: a `number` up to 32 bits and a `bigint` for 64. */
export type Bits = number | bigint;

/** The words that spell a number of this type. Under 32 bits, a signed integer is sign-extended. */
export function literalWords(type: Instruction, bits: Bits): number[] {
  const width = type.literal(0);
  if (width > 32) {
    const wide = BigInt.asUintN(64, BigInt(bits));
    return [Number(wide & 0xffffffffn), Number(wide >> 32n)];
  }
  const spare = 32 - width;
  const high = (typeof bits === "bigint" ? Number(BigInt.asUintN(32, bits)) : bits) << spare;
  return [(type.op === Op.TypeInt && type.literal(1) !== 0 ? high >> spare : high >>> spare) >>> 0];
}

/**
 * Whether this is a value that is known now. A specialization constant is not, and neither is `OpUndef`, though
 * parts of a constant composite may be undefined.
 */
export function isConstant(inst: Instruction): boolean {
  switch (inst.op) {
    case Op.Constant:
    case Op.ConstantTrue:
    case Op.ConstantFalse:
    case Op.ConstantNull:
    case Op.ConstantComposite:
    case Op.ConstantCompositeReplicateEXT:
      return true;
    default:
      return false;
  }
}

/** Whether this is a constant or `OpUndef`: a value whose parts `constants.part` can give. */
export function isConstantOrUndef(inst: Instruction): boolean {
  return inst.op === Op.Undef || isConstant(inst);
}

/** The bits of a constant scalar (1 or 0 for a boolean), or `undefined` for any other instruction. */
export function scalarBits(inst: Instruction): Bits | undefined {
  switch (inst.op) {
    case Op.Constant: {
      const width = inst.valueType.literal(0);
      if (width > 64) return undefined;
      if (width > 32) return (BigInt(inst.literal(1)) << 32n) | BigInt(inst.literal(0));
      return width === 32 ? inst.literal(0) : inst.literal(0) & ((1 << width) - 1);
    }
    case Op.ConstantTrue:
      return 1;
    case Op.ConstantFalse:
      return 0;
    case Op.ConstantNull: {
      const type = inst.valueType;
      if (type.op === Op.TypeBool) return 0;
      if (type.op !== Op.TypeInt && type.op !== Op.TypeFloat) return undefined;
      return type.literal(0) > 32 ? 0n : 0;
    }
    default:
      return undefined;
  }
}

/** A constant integer of any width as an unsigned number, for use as an index or a length. */
export function constantIndex(inst: Instruction): number | undefined {
  const bits = inst.type?.op === Op.TypeInt ? scalarBits(inst) : undefined;
  return bits === undefined ? undefined : Number(bits);
}
