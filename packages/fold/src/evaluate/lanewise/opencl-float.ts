import { Op } from "@spirvana/ir";
import { type Bits, elementary, type Float, Rounding } from "@spirvana/numeric";
import { type Builder, inexact, operandType, type Site, type Table } from "../site.js";
import { POISON, type ScalarOperation } from "../values.js";
import { float, onBits } from "./builders.js";
import { readsAsZero } from "./float.js";
import {
  absolute,
  angle,
  clamp,
  isTie,
  maximum,
  minimum,
  multiplyAdd,
  power,
  smoothStep,
  squareRoot,
  step,
  toIntegral,
  transcendental,
} from "./glsl.js";

type Lanewise = Builder<ScalarOperation>;

function roundTiesAway(f: Float, a: Bits): Bits {
  const away = f.isNegative(a) ? Rounding.TowardNegative : Rounding.TowardPositive;
  return f.roundToIntegral(a, isTie(f, a) ? away : Rounding.NearestEven);
}

function byMagnitude(larger: boolean): Lanewise {
  return float((f, { denormals }) => (a, b) => {
    if (f.lt(f.abs(a), f.abs(b), denormals)) return f.flush(larger ? b : a, denormals);
    if (f.lt(f.abs(b), f.abs(a), denormals)) return f.flush(larger ? a : b, denormals);
    return larger ? f.max(a, b, denormals) : f.min(a, b, denormals);
  });
}

function finiteOnly(pick: "min" | "max"): Lanewise {
  return float(
    (f, { denormals }) =>
      (a, b) =>
        f.isFinite(a) && f.isFinite(b) ? f[pick](a, b, denormals) : POISON,
  );
}

function ldexp(site: Site): ScalarOperation | null {
  const f = site.type.float;
  const int = operandType(site, 1).integer;
  return f && int && onBits((a, b) => f.ldexp(a, int.toNumber(b, true), site.rounding, site.denormals));
}

/** Each implementation chooses its own results for zero and NaN. */
function ilogb(site: Site): ScalarOperation | null {
  const f = operandType(site, 0).float;
  const int = site.type.integer;
  if (!f || !int) return null;
  return onBits((a) => {
    const exponent = f.exponent(f.flush(a, site.denormals));
    if (exponent !== undefined) return int.fromNumber(exponent);
    if (site.cautious && !f.isInfinite(a)) return POISON;
    return f.isFinite(a) ? int.minSigned : int.maxSigned;
  });
}

/** The float instructions of OpenCL.std that are exact, and those that `numeric` rounds correctly. */
export function openclFloatOperations(): Table<ScalarOperation> {
  const divide = inexact(
    float(
      (f, { rounding, denormals }) =>
        (a, b) =>
          f.div(a, b, rounding, denormals),
    ),
  );
  const reciprocal = inexact(
    float(
      (f, { rounding, denormals }) =>
        (a) =>
          f.div(f.one, a, rounding, denormals),
    ),
  );
  const family = (builder: Lanewise, ...ops: Op[]): Table<ScalarOperation> => ops.map((op: Op) => [op, builder]);
  return [
    [Op.ClCeil, toIntegral(Rounding.TowardPositive)],
    [Op.ClFloor, toIntegral(Rounding.TowardNegative)],
    [Op.ClTrunc, toIntegral(Rounding.TowardZero)],
    [Op.ClRint, toIntegral(Rounding.NearestEven)],
    [Op.ClRound, float((f) => (a) => roundTiesAway(f, a))],
    [Op.ClFabs, absolute],
    [Op.ClCopysign, float((f) => (a, b) => f.copySign(a, b))],
    [
      Op.ClSign,
      float((f, site) => (a) => (f.isNaN(a) ? f.zero : f.copySign(readsAsZero(f, a, site) ? f.zero : f.one, a))),
    ],
    [
      Op.ClFdim,
      float(
        (f, { rounding, denormals }) =>
          (a, b) =>
            f.le(a, b, denormals) ? f.zero : f.sub(a, b, rounding, denormals),
      ),
    ],
    [
      Op.ClFma,
      float(
        (f, { rounding, denormals }) =>
          (a, b, c) =>
            f.fma(a, b, c, rounding, denormals),
      ),
    ],
    [Op.ClMad, multiplyAdd],
    [Op.ClFmin, minimum],
    [Op.ClFmax, maximum],
    [Op.ClFminCommon, finiteOnly("min")],
    [Op.ClFmaxCommon, finiteOnly("max")],
    [Op.ClMinmag, byMagnitude(false)],
    [Op.ClMaxmag, byMagnitude(true)],
    [Op.ClFclamp, clamp],
    [Op.ClStep, step],
    [
      Op.ClFmod,
      float(
        (f, { denormals }) =>
          (a, b) =>
            f.rem(a, b, denormals),
      ),
    ],
    [
      Op.ClRemainder,
      float(
        (f, { denormals }) =>
          (a, b) =>
            f.remainder(a, b, denormals),
      ),
    ],
    [Op.ClNextafter, float((f) => (a, b) => f.nextAfter(a, b))],
    [Op.ClLdexp, ldexp],
    [Op.ClIlogb, ilogb],
    [
      Op.ClLogb,
      float((f, { denormals }) => (a) => {
        if (!f.isFinite(a)) return f.abs(a);
        return f.fromNumber(f.exponent(f.flush(a, denormals)) ?? Number.NEGATIVE_INFINITY);
      }),
    ],
    [Op.ClSqrt, squareRoot],

    [Op.ClSmoothstep, smoothStep()],
    [
      Op.ClMix,
      inexact(
        float((f, { rounding, denormals }) => (a, b, t) => {
          if (f.lt(t, f.zero) || f.lt(f.one, t)) return POISON;
          return f.add(a, f.mul(f.sub(b, a, rounding, denormals), t, rounding, denormals), rounding, denormals);
        }),
      ),
    ],
    [Op.ClRadians, transcendental(elementary.radians)],
    [Op.ClDegrees, transcendental(elementary.degrees)],
    [Op.ClAsin, transcendental(elementary.asin)],
    [Op.ClAcos, transcendental(elementary.acos)],
    [Op.ClAtan, transcendental(elementary.atan)],
    [Op.ClAtan2, angle()],
    [Op.ClSinh, transcendental(elementary.sinh)],
    [Op.ClCosh, transcendental(elementary.cosh)],
    [Op.ClTanh, transcendental(elementary.tanh)],
    [Op.ClAsinh, transcendental(elementary.asinh)],
    [Op.ClAcosh, transcendental(elementary.acosh)],
    [Op.ClAtanh, transcendental(elementary.atanh)],
    [Op.ClPow, power()],
    ...family(transcendental(elementary.sin), Op.ClSin, Op.ClHalfSin, Op.ClNativeSin),
    ...family(transcendental(elementary.cos), Op.ClCos, Op.ClHalfCos, Op.ClNativeCos),
    ...family(transcendental(elementary.tan), Op.ClTan, Op.ClHalfTan, Op.ClNativeTan),
    ...family(transcendental(elementary.exp), Op.ClExp, Op.ClHalfExp, Op.ClNativeExp),
    ...family(transcendental(elementary.exp2), Op.ClExp2, Op.ClHalfExp2, Op.ClNativeExp2),
    ...family(transcendental(elementary.log), Op.ClLog, Op.ClHalfLog, Op.ClNativeLog),
    ...family(transcendental(elementary.log2), Op.ClLog2, Op.ClHalfLog2, Op.ClNativeLog2),
    ...family(transcendental(elementary.inverseSqrt), Op.ClRsqrt, Op.ClHalfRsqrt, Op.ClNativeRsqrt),
    ...family(inexact(squareRoot), Op.ClHalfSqrt, Op.ClNativeSqrt),
    ...family(divide, Op.ClHalfDivide, Op.ClNativeDivide),
    ...family(reciprocal, Op.ClHalfRecip, Op.ClNativeRecip),
  ];
}
