import type { Bits, Rounding } from "../modes.js";
import { bitLength, type Dyadic, decode, encodeMagnitude, magnitudeOf, quotient } from "./exact.js";
import type { FloatFormat } from "./float.js";

const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
const HEXADECIMAL = /^([+-]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)$/i;

/** No rounding boundary of a double has more significant decimal digits than this. */
const DECISIVE_DIGITS = 800;
/** Every format has overflowed or underflowed by ten to this power. */
const DECIMAL_RANGE = 400;
const BINARY_RANGE = 2 ** 40;

const clamp = (value: number, limit: number): number => Math.max(-limit, Math.min(value, limit));

/** `digits * 10 ** exponent`, near enough to round like it, at a cost that no exponent or length can raise. */
function decimalValue(negative: boolean, allDigits: string, exponent: number): Dyadic {
  let digits = allDigits.replace(/^0+/, "");
  const order = clamp(exponent + digits.length, DECIMAL_RANGE);
  if (digits.length > DECISIVE_DIGITS) {
    digits = digits.slice(0, DECISIVE_DIGITS) + (/[1-9]/.test(digits.slice(DECISIVE_DIGITS)) ? "1" : "");
  }
  const scale = order - digits.length;
  const significand = negative ? -BigInt(digits) : BigInt(digits);
  const power = 10n ** BigInt(Math.abs(scale));
  if (scale >= 0) return { significand: significand * power, exponent: 0 };
  return quotient({ significand, exponent: 0 }, { significand: power, exponent: 0 });
}

export function parseLiteral<B extends Bits>(format: FloatFormat<B>, text: string, rounding: Rounding): B | undefined {
  const hex = HEXADECIMAL.exec(text);
  const match = hex ?? DECIMAL.exec(text);
  if (!match) return undefined;
  const [, sign, whole = "", fraction = "", exponent = "0"] = match;
  const negative = sign === "-";
  const value: Dyadic = hex
    ? {
        significand: BigInt(`0x${whole}${fraction}`) * (negative ? -1n : 1n),
        exponent: clamp(Number(exponent), BINARY_RANGE) - 4 * fraction.length,
      }
    : decimalValue(negative, whole + fraction, Number(exponent) - fraction.length);
  const magnitude = encodeMagnitude(format, value, rounding);
  if (magnitude > format.maxFinite && !(hex && spellsSpecial(format, value, magnitude))) return undefined;
  const bits = format.bits.fromBigInt(magnitude);
  return negative ? format.neg(bits) : bits;
}

/** Whether a literal names an infinity or NaN, as opposed to being a number that rounds up to one. */
function spellsSpecial(format: FloatFormat, value: Dyadic, magnitude: bigint): boolean {
  if (magnitude > format.bits.maxSigned) return false;
  const firstSpecial = decode(format, format.infinity);
  return magnitudeOf(value.significand) >> BigInt(firstSpecial.exponent - value.exponent) >= firstSpecial.significand;
}

export function printHex<B extends Bits>(format: FloatFormat<B>, a: B): string {
  const sign = format.isNegative(a) ? "-" : "";
  if (format.isZero(a)) return `${sign}0x0p+0`;
  const { significand, exponent } = decode(format, format.abs(a));
  const fractionBits = bitLength(significand) - 1;
  const fraction = (significand << BigInt(-fractionBits & 3)).toString(16).slice(1).replace(/0+$/, "");
  const power = exponent + fractionBits;
  return `${sign}0x1${fraction && "."}${fraction}p${power < 0 ? "" : "+"}${power}`;
}

/** A positive value in scientific notation with `digits` digits. `toExponential` alone would round ties up. */
function scientific(value: number, digits: number): string {
  const longer = value.toExponential(digits);
  const evenThenFive = /^(.*[02468])\.?5(e.*)$/.exec(longer);
  if (evenThenFive && value.toExponential(100).replace(/0+e/, "e") === longer) {
    return `${evenThenFive[1]}${evenThenFive[2]}`;
  }
  return value.toExponential(digits - 1);
}

/** Lays out scientific notation as `%g` does, positionally for exponents from -4 up to below `limit`. */
function general(notation: string, limit: number): string {
  const [mantissa = "", power = ""] = notation.split("e");
  const digits = mantissa.replace(".", "").replace(/0+$/, "");
  const exponent = Number(power);
  const pointAfter = (count: number): string =>
    digits.length > count ? `${digits.slice(0, count)}.${digits.slice(count)}` : digits.padEnd(count, "0");
  if (exponent < -4 || exponent >= limit) return `${pointAfter(1)}e${power[0]}${power.slice(1).padStart(2, "0")}`;
  return exponent < 0 ? `0.${"0".repeat(-exponent - 1)}${digits}` : pointAfter(exponent + 1);
}

const DOUBLE_DIGITS = 17;

export function printDecimal<B extends Bits>(format: FloatFormat<B>, a: B, digits: number | undefined): string {
  if (!format.isFinite(a)) return printHex(format, a);
  const sign = format.isNegative(a) ? "-" : "";
  const value = Math.abs(format.toNumber(a));
  if (digits !== undefined) return sign + general(scientific(value, digits), digits);
  for (let count = 1; ; count++) {
    const text = sign + general(scientific(value, count), DOUBLE_DIGITS);
    if (count === DOUBLE_DIGITS || format.parse(text) === a) return text;
  }
}
