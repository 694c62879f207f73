// Lanes as JSON spells them.
import { POISON, type Scalar } from "@spirvana/fold";
import { Handle, isNumber, type Leaf } from "./datum.js";
import type { ScalarType } from "./scalar-type.js";

/** Any value that JSON can hold. */
export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** A number where JSON has one that reads back the same, and otherwise a string. */
export function laneToJson({ kind, bits, format }: ScalarType, lane: Leaf): boolean | number | string {
  if (lane === POISON) return "poison";
  if (typeof lane === "boolean") return lane;
  if (!isNumber(lane)) return lane instanceof Handle ? lane.key : "opaque";
  if (kind === "pointer") return `0x${lane.toString(16)}`;
  if (!format) {
    const value = bits.toNumber(lane, kind === "signed");
    return Number.isSafeInteger(value) ? value : bits.toDecimal(lane, kind === "signed");
  }
  if (lane === format.negativeZero) return "-0";
  if (format.isNaN(lane) && lane !== format.nan) return `0x${lane.toString(16)}`;
  return format.isFinite(lane) ? Number(format.toDecimal(lane)) : String(format.toNumber(lane));
}

/** The lane that `json` spells, or `undefined` if it is none of this type. */
export function laneFromJson({ kind, bits, format }: ScalarType, json: unknown): Scalar | undefined {
  if (kind === "bool")
    return json === true || json === "true" || (json === false || json === "false" ? false : undefined);
  if (typeof json !== "number" && typeof json !== "string") return undefined;
  const text = Object.is(json, -0) && format ? "-0" : String(json);
  if (/^0x[\da-f]+$/i.test(text)) return bits.parse(text, false);
  if (format) return /^(NaN|-?Infinity)$/.test(text) ? format.fromNumber(Number(text)) : format.parse(text);
  const isRounded = typeof json === "number" && !Number.isSafeInteger(json);
  return !isRounded && /^-?(0|[1-9]\d*)$/.test(text) ? bits.parse(text, kind === "signed") : undefined;
}
