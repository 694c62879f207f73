// Exact operations on the engine's doubles. `**` and `Math.log2` are avoided: engines may approximate them.
import { Rounding, roundsAway } from "../modes.js";

/** Reinterprets bits. Nothing is kept in it between calls. */
export const scratch: DataView = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** By biased exponent, filled as they are asked for: reading a double back from two halves stalls the processor. */
const powersOfTwo: Float64Array = /* @__PURE__ */ new Float64Array(2047);

/** Two to a power from -1022 to 1023. */
export function powerOfTwo(exponent: number): number {
  const biased = exponent + 1023;
  if (powersOfTwo[biased] === 0) {
    scratch.setUint32(0, biased << 20);
    scratch.setUint32(4, 0);
    powersOfTwo[biased] = scratch.getFloat64(0);
  }
  return powersOfTwo[biased] as number;
}

/** `floor(log2(abs(x)))` for a normal double; -1023 below them and 1024 above. */
export function exponentOf(x: number): number {
  scratch.setFloat64(0, x);
  return ((scratch.getUint32(0) >>> 20) & 0x7ff) - 1023;
}

export function hasSignBit(x: number): boolean {
  return x < 0 || (x === 0 && 1 / x < 0);
}

export function roundToWhole(x: number, rounding: Rounding): number {
  if (rounding === Rounding.TowardZero) return Math.trunc(x);
  const magnitude = Math.abs(x);
  const whole = Math.floor(magnitude);
  if (whole === magnitude) return x;
  const rounded = roundsAway(rounding, x < 0, magnitude - whole - 0.5, (whole & 1) === 1) ? whole + 1 : whole;
  return x < 0 ? -rounded : rounded;
}

/**
 * `x + y` rounded to odd: if inexact, the neighbour whose last bit is set. Rounding that to a format at least two
 * bits narrower gives what rounding the exact sum would, in any direction.
 */
export function sumRoundedToOdd(x: number, y: number): number {
  const sum = x + y;
  const yPart = sum - x;
  const error = x - (sum - yPart) + (y - yPart);
  if (error === 0 || !Number.isFinite(sum)) return sum;
  scratch.setFloat64(0, sum);
  if (scratch.getUint32(4) & 1) return sum;
  // Three quarters of a unit reaches the neighbour on either side, even from a power of two.
  return sum + Math.sign(error) * 0.75 * powerOfTwo(exponentOf(sum) - 52);
}
