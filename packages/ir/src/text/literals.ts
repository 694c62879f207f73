import { floatOfWidth } from "@spirvana/numeric";
import { Op } from "../grammar/generated/enums.js";
import { literalWords } from "../module/constant-values.js";
import type { Instruction } from "../module/instruction.js";
import { floatSyntax, integerSyntax } from "./numbers.js";

/**
 * The words of a constant of an integer or float type, or `undefined` if the type cannot hold the value. Text is read
 * as the assembler reads it, and a number is rounded to the nearest float.
 */
export function parseLiteral(type: Instruction, value: string | number | bigint): number[] | undefined {
  const width = type.literal(0);
  if (type.op === Op.TypeInt) return integerSyntax(width, type.literal(1) !== 0)?.parse(String(value));
  const format = typeof value === "number" && type.literals.length === 1 ? floatOfWidth(width) : undefined;
  if (!format) return floatSyntax(width, type.literals[1])?.parse(String(value));
  const bits = format.fromNumber(Number(value));
  const overflows = Number.isFinite(value) && !Number.isFinite(format.toNumber(bits));
  return overflows ? undefined : literalWords(type, bits);
}
