import { floatOfWidth } from "@spirvana/numeric";
import { Op } from "../grammar/generated/enums.js";
import { opName } from "../grammar/instructions.js";
import { type Bits, literalWords } from "./constant-values.js";
import type { Instruction } from "./instruction.js";
import { NONE } from "./lists.js";
import type { Module } from "./module.js";
import { laneCount, partCount, partType, scalarOf } from "./types.js";

/** A constant as JavaScript spells it. A list gives the parts of a composite. */
export type Literal = number | bigint | boolean | readonly Literal[];

/** Finds or declares constants. Equal ones are `===`, except that a null constant differs from one spelled out. */
export class Constants {
  private readonly module: Module;

  constructor(module: Module) {
    this.module = module;
  }

  bool(value: boolean): Instruction {
    return this.module.intern(value ? Op.ConstantTrue : Op.ConstantFalse, this.module.types.bool(), NONE, NONE);
  }

  /**
   * A constant from its value, which is rounded to the nearest float and must fit an integer. One number serves every
   * lane of a vector.
   */
  of(type: Instruction, value: Literal): Instruction {
    if (typeof value === "object") {
      if (value.length !== partCount(type)) throw misfit(type, value);
      const parts = value.map((part: Literal, index: number): Instruction => this.of(partType(type, index), part));
      return this.composite(type, parts);
    }
    const lane = scalarOf(type);
    if (typeof value !== "boolean") return this.splat(type, this.scalar(lane, bitsOf(lane, value)));
    if (lane.op !== Op.TypeBool) throw misfit(type, value);
    return this.splat(type, this.bool(value));
  }

  /** A constant of an integer or float type, from its bits. Bits beyond the type's width are dropped. */
  scalar(type: Instruction, bits: Bits): Instruction {
    if (typeof bits === "number" && !Number.isInteger(bits)) {
      throw new RangeError(`constants.scalar takes bits, and ${bits} is not whole: constants.of takes a value`);
    }
    return this.module.intern(Op.Constant, type, NONE, literalWords(type, bits));
  }

  composite(type: Instruction, parts: readonly Instruction[]): Instruction {
    return this.module.intern(Op.ConstantComposite, type, parts, NONE);
  }

  /** `scalar` in every lane of a vector type, or `scalar` itself for a scalar type. */
  splat(type: Instruction, scalar: Instruction): Instruction {
    if (type.op !== Op.TypeVector) return scalar;
    return this.composite(type, new Array<Instruction>(laneCount(type)).fill(scalar));
  }

  /** The all-zero value: spelled out for a scalar, and `OpConstantNull` for anything else. */
  zero(type: Instruction): Instruction {
    if (type.op === Op.TypeBool) return this.bool(false);
    if (type.op === Op.TypeInt || type.op === Op.TypeFloat) return this.scalar(type, 0);
    return this.module.intern(Op.ConstantNull, type, NONE, NONE);
  }

  undef(type: Instruction): Instruction {
    return this.module.intern(Op.Undef, type, NONE, NONE);
  }

  /** One part of a composite that is constant or undefined. */
  part(composite: Instruction, index: number): Instruction {
    if (composite.op === Op.ConstantComposite) return composite.arg(index);
    if (composite.op === Op.ConstantCompositeReplicateEXT) return composite.arg0;
    const type = partType(composite.valueType, index);
    return composite.op === Op.Undef ? this.undef(type) : this.zero(type);
  }
}

/** The bits that stand for `value` in a number type. */
function bitsOf(type: Instruction, value: number | bigint): Bits {
  const width = type.literal(0);
  const format = type.op === Op.TypeFloat && type.literals.length === 1 ? floatOfWidth(width) : undefined;
  if (format !== undefined) return typeof value === "bigint" ? format.fromBigInt(value) : format.fromNumber(value);
  if (type.op === Op.TypeInt && (typeof value === "bigint" || Number.isSafeInteger(value))) {
    const whole = BigInt(value);
    if ((type.literal(1) !== 0 ? BigInt.asIntN : BigInt.asUintN)(width, whole) === whole) return whole;
  }
  throw misfit(type, value);
}

function misfit(type: Instruction, value: Literal): RangeError {
  const shown = Array.isArray(value) ? `[${value.join(", ")}]` : value;
  return new RangeError(`${shown} is no value of %${type.id} = ${[opName(type.op), ...type.literals].join(" ")}`);
}
