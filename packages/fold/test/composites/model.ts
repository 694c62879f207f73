import { isConstant, Op, partCount, partType, scalarBits } from "@spirvana/ir";
import { expect } from "vitest";

export const UNDEFINED_LANE = 0xffffffff;

const spread = (type, leaf, path = []) =>
  partCount(type) === undefined
    ? leaf(path)
    : Array.from({ length: partCount(type) }, (_, i) => spread(partType(type, i), leaf, [...path, i]));

const withPart = (whole, [index, ...rest], part) =>
  index === undefined ? part : whole.with(index, withPart(whole[index], rest, part));

/** Where each scalar in a value comes from, as nested lists of names. Null is undefined. It shares no code with fold. */
export function origins(value) {
  const args = value.op === Op.Load ? [] : value.args().map(origins);
  switch (value.op) {
    case Op.Undef:
      return spread(value.type, () => null);
    case Op.ConstantNull:
      return spread(value.type, () => "0");
    case Op.Load:
      return spread(value.type, (path) => `%${value.id}[${path}]`);
    case Op.CompositeExtract:
      return value.literals.reduce((whole, index) => whole[index], args[0]);
    case Op.CompositeInsert:
      return withPart(args[1], value.literals, args[0]);
    case Op.VectorShuffle:
      return value.literals.map((pick) => (pick === UNDEFINED_LANE ? null : args.flat()[pick]));
    case Op.CompositeConstruct:
    case Op.ConstantComposite:
      return value.type.op === Op.TypeVector ? args.flat() : args;
    case Op.CopyObject:
      return args[0];
    default:
      expect(isConstant(value)).toBe(true);
      return String(scalarBits(value));
  }
}
