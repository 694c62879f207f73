import { Op } from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import { type Bits, f16, f32, f64, type Integer, i8, i16, i32, Rounding } from "@spirvana/numeric";
import { isTie } from "../lanewise/glsl.js";
import { type Builder, operandType, type Site, type Table } from "../site.js";
import type { ValueType } from "../value-types.js";
import { isComposite, type Lane, laneOf, type Operation, POISON, type Value } from "../values.js";

type Lanes = readonly Lane[];

const storageOf = (type: ValueType): Integer | undefined => type.integer ?? type.format?.bits;

/** Regroups bits into lanes of another width. The first lane holds the lowest bits. */
export function regroup(from: Integer, to: Integer, value: Value): Lanes {
  const lanes = (isComposite(value) ? value : [value]) as Lanes;
  return tabulate((lanes.length * from.width) / to.width, (index: number): Lane => {
    const start = index * to.width;
    if (from.width >= to.width) {
      const lane = laneOf(lanes, Math.floor(start / from.width));
      return lane === POISON ? POISON : to.convert(from, from.lshr(lane as Bits, start % from.width) as Bits, false);
    }
    let joined = to.zero;
    for (let offset = 0; offset < to.width; offset += from.width) {
      const lane = laneOf(lanes, (start + offset) / from.width);
      if (lane === POISON) return POISON;
      joined = to.or(joined, to.shl(to.convert(from, lane as Bits, false), offset) as Bits);
    }
    return joined;
  });
}

function bitcast(site: Site): Operation | null {
  const from = storageOf(operandType(site, 0));
  const to = storageOf(site.type);
  if (!from || !to) return null;
  if (from === to) return ([value]) => value as Value;
  return ([value]) =>
    site.type.length === 0 ? laneOf(regroup(from, to, value as Value), 0) : regroup(from, to, value as Value);
}

function pack(field: Integer, encode: (lane: number, site: Site) => Lane): Builder<Operation> {
  return (site) =>
    ([vector]) =>
      laneOf(
        regroup(
          field,
          i32,
          (vector as Lanes).map((lane) => (lane === POISON ? POISON : encode(lane as number, site))),
        ),
        0,
      );
}

function unpack(field: Integer, decode: (lane: number, site: Site) => Lane): Builder<Operation> {
  return (site) =>
    ([word]) =>
      regroup(i32, field, word as Value).map((lane) => (lane === POISON ? POISON : decode(lane as number, site)));
}

const fullScale = (field: Integer<number>, signed: boolean): number => (signed ? field.maxSigned : field.allOnes);

function packNormalized(field: Integer<number>, signed: boolean): Builder<Operation> {
  return pack(field, (lane, { rounding, cautious }) => {
    if (f32.isNaN(lane)) return POISON;
    const clamped = Math.max(signed ? -1 : 0, Math.min(f32.toNumber(lane), 1));
    const scaled = f32.fromNumber(clamped * fullScale(field, signed), rounding);
    if (cautious && isTie(f32, scaled)) return POISON;
    return f32.toIntegerSaturating(field, scaled, signed, Rounding.NearestEven);
  });
}

function unpackNormalized(field: Integer<number>, signed: boolean): Builder<Operation> {
  const scale = f32.fromNumber(fullScale(field, signed));
  return unpack(field, (lane, { rounding }) =>
    f32.max(f32.div(f32.fromInteger(field, lane, signed), scale, rounding), f32.neg(f32.one)),
  );
}

/**
 * Packing and unpacking follow the denormal mode of f16, which is not the mode that these instructions are given, so
 * a subnormal half is left to the device.
 */
const halfIsOpen = (half: number, site: Site): boolean => site.cautious && f16.isSubnormal(half);

function packDouble(site: Site): Operation {
  return ([words]) => {
    const double = laneOf(regroup(i32, f64.bits, words as Value), 0);
    return site.cautious && typeof double === "bigint" && !f64.isFinite(double) ? POISON : double;
  };
}

/** Instructions that move bits between lanes of different widths. */
export function packingOperations(): Table<Operation> {
  return [
    [Op.Bitcast, bitcast],
    [Op.GlslPackDouble2x32, packDouble],
    [Op.GlslUnpackDouble2x32, bitcast],
    [
      Op.GlslPackHalf2x16,
      pack(i16, (lane, site) => (halfIsOpen(f16.convert(f32, lane), site) ? POISON : f16.convert(f32, lane))),
    ],
    [Op.GlslUnpackHalf2x16, unpack(i16, (lane, site) => (halfIsOpen(lane, site) ? POISON : f32.convert(f16, lane)))],
    [Op.GlslPackSnorm4x8, packNormalized(i8, true)],
    [Op.GlslPackUnorm4x8, packNormalized(i8, false)],
    [Op.GlslPackSnorm2x16, packNormalized(i16, true)],
    [Op.GlslPackUnorm2x16, packNormalized(i16, false)],
    [Op.GlslUnpackSnorm4x8, unpackNormalized(i8, true)],
    [Op.GlslUnpackUnorm4x8, unpackNormalized(i8, false)],
    [Op.GlslUnpackSnorm2x16, unpackNormalized(i16, true)],
    [Op.GlslUnpackUnorm2x16, unpackNormalized(i16, false)],
  ];
}
