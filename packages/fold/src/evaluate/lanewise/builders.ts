// The tables are written over bits. These wrappers are the one place that narrows a lane to them.
import type { Bits, Float, Integer } from "@spirvana/numeric";
import { type Builder, operandType, type Site } from "../site.js";
import type { ScalarOperation } from "../values.js";

export type OnBits = (a: Bits, b: Bits, c: Bits, d: Bits) => ReturnType<ScalarOperation>;

export function onBits(operation: OnBits): ScalarOperation {
  return operation as ScalarOperation;
}

/** An operation whose first operand is an integer. */
export function integer(make: (int: Integer, site: Site) => OnBits): Builder<ScalarOperation> {
  return (site: Site): ScalarOperation | null => {
    const int = operandType(site, 0).integer;
    return int && onBits(make(int, site));
  };
}

/** An operation from an integer to an integer of any width. */
export function integerTo(make: (from: Integer, to: Integer, site: Site) => OnBits): Builder<ScalarOperation> {
  return (site: Site): ScalarOperation | null => {
    const from = operandType(site, 0).integer;
    return from && site.type.integer && onBits(make(from, site.type.integer, site));
  };
}

/** An operation whose first operand is a float that has arithmetic. */
export function float(make: (f: Float, site: Site) => OnBits): Builder<ScalarOperation> {
  return (site: Site): ScalarOperation | null => {
    const f = operandType(site, 0).float;
    return f && onBits(make(f, site));
  };
}
