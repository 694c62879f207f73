// Each function's special values, as IEEE 754 gives them, around its correctly rounded ordinary ones.
import { hasSignBit } from "../float/double.js";
import type { Float } from "../float/float.js";
import { type Bits, Denormals, Rounding } from "../modes.js";
import * as estimate from "./estimate.js";
import * as precise from "./precise.js";
import { mirrored, type RealFunction, roundCorrectly } from "./rounding.js";

/** A correctly rounded function of one float. Outside its domain it gives a NaN. */
export type UnaryFunction = <B extends Bits>(format: Float<B>, a: B, rounding?: Rounding, denormals?: Denormals) => B;
/** A correctly rounded function of two floats. */
export type BinaryFunction = <B extends Bits>(
  format: Float<B>,
  a: B,
  b: B,
  rounding?: Rounding,
  denormals?: Denormals,
) => B;

/** The value at an argument where it needs no rounding, and `undefined` elsewhere. */
type Special = (x: number) => number | undefined;

const { NaN: NAN, POSITIVE_INFINITY: INFINITY } = Number;

function unary(special: Special, f: RealFunction): UnaryFunction {
  return (format, a, rounding = Rounding.NearestEven, denormals = Denormals.Keep) => {
    const x = format.toNumber(format.flush(a, denormals));
    const known = Number.isNaN(x) ? x : special(x);
    if (known !== undefined) return format.fromNumber(known);
    return format.flush(roundCorrectly(format, f, x, 0, rounding), denormals);
  };
}

const isInfinite = (x: number): boolean => Math.abs(x) === INFINITY;
const periodicOdd: Special = (x) => (x === 0 ? x : isInfinite(x) ? NAN : undefined);
const unboundedOdd: Special = (x) => (x === 0 || isInfinite(x) ? x : undefined);
const exponential: Special = (x) => (x === 0 ? 1 : isInfinite(x) ? Math.max(x, 0) : undefined);
const logarithmic: Special = (x) => (x < 0 ? NAN : x === 0 ? -INFINITY : x === 1 ? 0 : x === INFINITY ? x : undefined);

const ANGLE: RealFunction = { estimate: estimate.atan2, precise: precise.atan2 };
const POWER: RealFunction = { estimate: estimate.pow, precise: precise.pow, exact: precise.exactPower };

const atan2: BinaryFunction = (format, a, b, rounding = Rounding.NearestEven, denormals = Denormals.Keep) => {
  let y = format.toNumber(format.flush(a, denormals));
  let x = format.toNumber(format.flush(b, denormals));
  if (Number.isNaN(x) || Number.isNaN(y)) return format.nan;
  if (isInfinite(x) || isInfinite(y)) {
    // A finite point in the same direction.
    y = isInfinite(y) ? Math.sign(y) : y * 0;
    x = isInfinite(x) ? Math.sign(x) : x * 0;
  }
  if (y === 0 && !hasSignBit(x)) return format.fromNumber(y);
  return format.flush(roundCorrectly(format, ANGLE, y, y === 0 ? -1 : x, rounding), denormals);
};

const pow: BinaryFunction = (format, a, b, rounding = Rounding.NearestEven, denormals = Denormals.Keep) => {
  const x = format.toNumber(format.flush(a, denormals));
  const y = format.toNumber(format.flush(b, denormals));
  const base = Math.abs(x);
  if (y === 0 || x === 1 || (base === 1 && isInfinite(y))) return format.one;
  if (Number.isNaN(x) || Number.isNaN(y) || (x < 0 && !isInfinite(x) && Math.floor(y) !== y)) return format.nan;
  const negative = hasSignBit(x) && Math.abs(y % 2) === 1;
  if (base === 0 || isInfinite(x) || isInfinite(y)) {
    return format.fromNumber((base > 1 === y > 0 ? INFINITY : 0) * (negative ? -1 : 1));
  }
  const magnitude = format.flush(
    roundCorrectly(format, POWER, base, y, negative ? mirrored(rounding) : rounding),
    denormals,
  );
  return negative ? format.neg(magnitude) : magnitude;
};

/** The elementary functions. `radians` takes degrees, `degrees` takes radians, and `atan2` takes y first. */
export interface Elementary {
  readonly sin: UnaryFunction;
  readonly cos: UnaryFunction;
  readonly tan: UnaryFunction;
  readonly asin: UnaryFunction;
  readonly acos: UnaryFunction;
  readonly atan: UnaryFunction;
  readonly atan2: BinaryFunction;
  readonly sinh: UnaryFunction;
  readonly cosh: UnaryFunction;
  readonly tanh: UnaryFunction;
  readonly asinh: UnaryFunction;
  readonly acosh: UnaryFunction;
  readonly atanh: UnaryFunction;
  readonly exp: UnaryFunction;
  readonly exp2: UnaryFunction;
  readonly log: UnaryFunction;
  readonly log2: UnaryFunction;
  readonly pow: BinaryFunction;
  readonly inverseSqrt: UnaryFunction;
  readonly radians: UnaryFunction;
  readonly degrees: UnaryFunction;
}

function defineElementary(): Elementary {
  return {
    sin: unary(periodicOdd, { estimate: estimate.sin, precise: precise.sin }),
    cos: unary((x) => (x === 0 ? 1 : periodicOdd(x)), { estimate: estimate.cos, precise: precise.cos }),
    tan: unary(periodicOdd, { estimate: estimate.tan, precise: precise.tan }),
    asin: unary((x) => (x === 0 ? x : Math.abs(x) > 1 ? NAN : undefined), {
      estimate: estimate.asin,
      precise: precise.asin,
    }),
    acos: unary((x) => (x === 1 ? 0 : Math.abs(x) > 1 ? NAN : undefined), {
      estimate: estimate.acos,
      precise: precise.acos,
    }),
    atan: (format, a, rounding, denormals) => atan2(format, a, format.one, rounding, denormals),
    atan2,
    sinh: unary(unboundedOdd, { estimate: estimate.sinh, precise: precise.sinh }),
    cosh: unary((x) => exponential(Math.abs(x)), { estimate: estimate.cosh, precise: precise.cosh }),
    tanh: unary((x) => (x === 0 || isInfinite(x) ? Math.sign(x) : undefined), {
      estimate: estimate.tanh,
      precise: precise.tanh,
    }),
    asinh: unary(unboundedOdd, { estimate: estimate.asinh, precise: precise.asinh }),
    acosh: unary((x) => (x < 1 ? NAN : logarithmic(x)), { estimate: estimate.acosh, precise: precise.acosh }),
    atanh: unary((x) => (x === 0 ? x : Math.abs(x) < 1 ? undefined : Math.abs(x) > 1 ? NAN : x * INFINITY), {
      estimate: estimate.atanh,
      precise: precise.atanh,
    }),
    exp: unary(exponential, { estimate: estimate.exp, precise: precise.exp }),
    exp2: unary(exponential, {
      estimate: estimate.exp2,
      precise: (real, x) => precise.pow(real, 2, x),
      exact: (x) => precise.exactPower(2, x),
    }),
    log: unary(logarithmic, { estimate: estimate.log, precise: precise.log }),
    log2: unary(logarithmic, { estimate: estimate.log2, precise: precise.log2, exact: precise.exactLog2 }),
    pow,
    inverseSqrt: unary((x) => (x < 0 ? NAN : x === 0 || x === INFINITY ? 1 / x : undefined), {
      estimate: estimate.inverseSqrt,
      precise: precise.inverseSqrt,
      exact: (x) => precise.exactPower(x, -0.5),
    }),
    radians: unary(unboundedOdd, { estimate: estimate.radians, precise: precise.radians }),
    degrees: unary(unboundedOdd, { estimate: estimate.degrees, precise: precise.degrees }),
  };
}

/**
 * Correctly rounded elementary functions, with the same bits on every engine: `elementary.sin(f32, bits)`. They are
 * quick for f16 and f32; f64 always takes the arbitrary-precision path.
 */
export const elementary: Elementary = /* @__PURE__ */ defineElementary();
