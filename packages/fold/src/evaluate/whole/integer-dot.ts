import { Op } from "@spirvana/ir";
import { type Bits, i8 } from "@spirvana/numeric";
import { type Builder, operandType, type Site, type Table } from "../site.js";
import { hasPoison, type Operation, POISON, type Value } from "../values.js";
import { regroup } from "./packing.js";

/** A scalar operand is four packed bytes. With a third operand, only the last addition saturates. */
function integerDot(firstSigned: boolean, secondSigned: boolean): Builder<Operation> {
  return (site: Site): Operation | null => {
    const result = site.type.integer;
    const { integer: source, length } = operandType(site, 0);
    if (!result || !source) return null;
    const lane = length === 0 ? i8 : source;
    const read = (value: Value | undefined, signed: boolean): bigint[] =>
      (regroup(source, lane, value as Value) as Bits[]).map((bits) => (lane as typeof source).toBigInt(bits, signed));
    const overflows = (value: bigint): boolean => result.toBigInt(result.fromBigInt(value), firstSigned) !== value;
    return (operands) => {
      if (hasPoison(operands)) return POISON;
      const [a, b, accumulator] = operands;
      const factors = read(b, secondSigned);
      const terms = read(a, firstSigned).map((factor, i) => factor * (factors[i] as bigint));
      const gains = terms.reduce((total, term) => (term > 0n ? total + term : total), 0n);
      const losses = terms.reduce((total, term) => (term < 0n ? total + term : total), 0n);
      if (accumulator === undefined) return result.fromBigInt(gains + losses);
      // An overflow before that, in whatever order the terms are summed, leaves the result undefined.
      if (overflows(gains) || overflows(losses)) return POISON;
      return result.saturate(gains + losses + result.toBigInt(accumulator as Bits, firstSigned), firstSigned);
    };
  };
}

export function integerDotOperations(): Table<Operation> {
  return [
    [Op.SDot, integerDot(true, true)],
    [Op.UDot, integerDot(false, false)],
    [Op.SUDot, integerDot(true, false)],
    [Op.SDotAccSat, integerDot(true, true)],
    [Op.UDotAccSat, integerDot(false, false)],
    [Op.SUDotAccSat, integerDot(true, false)],
  ];
}
