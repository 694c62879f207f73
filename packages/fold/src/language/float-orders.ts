import { Op } from "@spirvana/ir";

/** How two floats can compare. */
export enum Order {
  Less = 1,
  Equal = 2,
  Greater = 4,
  Unordered = 8,
}

const ORDERED: readonly number[] = [
  Order.Equal,
  Order.Less | Order.Greater,
  Order.Less,
  Order.Greater,
  Order.Less | Order.Equal,
  Order.Greater | Order.Equal,
];

/** The orders in which a comparison is true. */
export function ordersOf(op: Op): number {
  // The twelve opcodes come in pairs: ordered, then unordered.
  const place = op - Op.FOrdEqual;
  const ordered = ORDERED[place >> 1] as number;
  return place & 1 ? ordered | Order.Unordered : ordered;
}
