import {
  type Bits,
  Decoration,
  type Instruction,
  isConstant,
  laneCount,
  type Module,
  Op,
  partCount,
  partType,
  scalarBits,
  scalarOf,
  widthOf,
} from "@spirvana/ir";
import { accessesOf } from "./accesses.js";
import { placeOf, type Slot, slotsAt, type Varying } from "./varyings.js";

/** By lane: the bits that it is always given, null if they vary, or nothing if it is never written. */
type Lanes = (Bits | null | undefined)[];

/**
 * What is written to each place. Where a path writes nothing the value is undefined, so it may as well be the constant
 * that the other paths write. A specialization constant is not one: each stage is given its own values. An
 * `Invariant` output is never taken for one, as it must arrive alike in every pipeline.
 */
export function writtenLanes(module: Module, outputs: readonly Varying[]): Map<string, Lanes> {
  const written = new Map<string, Lanes>();
  const note = (slot: Slot, path: readonly number[], value: Instruction | null): void => {
    const lanes = written.get(placeOf(slot)) ?? [];
    written.set(placeOf(slot), lanes);
    for (let lane = 0; lane < laneCount(slot.type); lane++) {
      const route = slot.type.op === Op.TypeVector ? [...slot.path, lane] : slot.path;
      if (path.length === route.length && path.at(-1) !== route.at(-1)) continue;
      const part = route.slice(path.length).reduce((whole, index) => partOf(module, whole, index), value);
      const bits = part === null || slot.decorations.has(Decoration.Invariant) ? null : (scalarBits(part) ?? null);
      lanes[lane] = lanes[lane] === undefined || lanes[lane] === bits ? bits : null;
    }
  };
  for (const output of outputs) {
    const initial = output.variable.optionalArg(0);
    for (const slot of initial ? output.slots : []) note(slot, [], output.isArrayed ? null : (initial as Instruction));
    for (const { inst, kind, path, isExact, slots } of accessesOf(output)) {
      if (kind !== "load") for (const slot of slots) note(slot, path, kind === "store" && isExact ? inst.arg1 : null);
    }
  }
  return written;
}

function partOf(module: Module, whole: Instruction | null, index: number): Instruction | null {
  return whole !== null && isConstant(whole) ? module.constants.part(whole, index) : null;
}

/**
 * Replaces the loads of an input's constant parts, and says whether there were any. `mayPass` has the last word on
 * each slot.
 */
export function passOnConstants(
  module: Module,
  input: Varying,
  written: ReadonlyMap<string, Lanes>,
  mayPass: (slot: Slot, isFiniteNumber: boolean) => boolean,
): boolean {
  const lanesOf = (slot: Slot, path: readonly number[]): Lanes => {
    const lanes = written.get(placeOf(slot)) ?? [];
    const only = path[slot.path.length];
    return only === undefined ? Array.from({ length: laneCount(slot.type) }, (_, lane) => lanes[lane]) : [lanes[only]];
  };
  const isKnown = (slot: Slot, path: readonly number[]): boolean =>
    !slot.decorations.has(Decoration.Volatile) &&
    lanesOf(slot, path).every(
      (bits) => bits !== null && bits !== undefined && mayPass(slot, isFiniteNumber(slot.type, bits)),
    );
  const constantAt = (type: Instruction, path: readonly number[]): Instruction => {
    const count = partCount(type);
    if (count === undefined)
      return module.constants.scalar(type, lanesOf(slotsAt(input, path)[0] as Slot, path)[0] as Bits);
    const parts = Array.from({ length: count }, (_, index) => constantAt(partType(type, index), [...path, index]));
    return module.constants.composite(type, parts);
  };
  let changed = false;
  for (const { inst, kind, path, isExact, slots } of accessesOf(input)) {
    if (kind !== "load" || !isExact || slots.length === 0 || !slots.every((slot) => isKnown(slot, path))) continue;
    inst.replaceWith(constantAt(inst.valueType, path));
    changed = true;
  }
  return changed;
}

const EXPONENT_BITS: Readonly<Record<number, number>> = { 16: 5, 32: 8, 64: 11 };

function isFiniteNumber(type: Instruction, bits: Bits): boolean {
  if (scalarOf(type).op !== Op.TypeFloat) return true;
  const width = widthOf(type);
  const exponent = EXPONENT_BITS[width] ?? width - 1;
  return BigInt.asIntN(exponent, BigInt(bits) >> BigInt(width - 1 - exponent)) !== -1n;
}
