import { Op } from "@spirvana/ir";
import { type Bits, elementary, type Float, Rounding, type UnaryFunction } from "@spirvana/numeric";
import { Formulas } from "../formulas.js";
import { type Builder, inexact, operandType, type Site, type Table } from "../site.js";
import { POISON, type ScalarOperation } from "../values.js";
import { float, type OnBits, onBits } from "./builders.js";

type Lanewise = Builder<ScalarOperation>;

export function toIntegral(direction: Rounding): Lanewise {
  return float(
    (f, { denormals }) =>
      (a) =>
        f.roundToIntegral(a, direction, denormals),
  );
}

export function isTie(f: Float, a: Bits): boolean {
  return Math.abs(f.toNumber(a) % 1) === 0.5;
}

export function transcendental(fn: UnaryFunction): Lanewise {
  return inexact(
    float(
      (f, { rounding, denormals }) =>
        (a) =>
          fn(f, a, rounding, denormals),
    ),
  );
}

/** Makes an operation's result undefined for some values of its first two operands. */
function undefinedIf(outside: (x: number, y: number) => boolean, builder: Lanewise): Lanewise {
  return (site: Site): ScalarOperation | null => {
    const operation = builder(site);
    const f = operandType(site, 0).float;
    if (!operation || !f) return null;
    const read = (a: Bits | undefined): number => (a === undefined ? 0 : f.toNumber(f.flush(a, site.denormals)));
    return onBits((a, b, c) => (outside(read(a), read(b)) ? POISON : operation(a, b, c)));
  };
}

function formula(make: (m: Formulas, f: Float, site: Site) => OnBits): Lanewise {
  return float((f, site) => make(new Formulas(f, site), f, site));
}

export const absolute: Lanewise = /* @__PURE__ */ float(
  (f, { denormals }) =>
    (a) =>
      f.abs(f.flush(a, denormals)),
);
export const minimum: Lanewise = /* @__PURE__ */ float(
  (f, { denormals }) =>
    (a, b) =>
      f.min(a, b, denormals),
);
export const maximum: Lanewise = /* @__PURE__ */ float(
  (f, { denormals }) =>
    (a, b) =>
      f.max(a, b, denormals),
);
export const clamp: Lanewise = /* @__PURE__ */ formula(
  (m) => (a, low, high) => (m.lt(high, low) ? POISON : m.clamp(a, low, high)),
);
export const step: Lanewise = /* @__PURE__ */ formula((m, f) => (edge, a) => (m.lt(a, edge) ? f.zero : f.one));
export const squareRoot: Lanewise = /* @__PURE__ */ formula((m) => (a) => m.sqrt(a));

export function power(): Lanewise {
  return inexact(
    float(
      (f, { rounding, denormals }) =>
        (a, b) =>
          elementary.pow(f, a, b, rounding, denormals),
    ),
  );
}

export function angle(): Lanewise {
  return inexact(
    float(
      (f, { rounding, denormals }) =>
        (y, x) =>
          elementary.atan2(f, y, x, rounding, denormals),
    ),
  );
}

export function smoothStep(): Lanewise {
  const hermite = formula((m, f) => (low, high, a) => {
    const t = m.clamp(m.div(m.sub(a, low), m.sub(high, low)), f.zero, f.one);
    return m.mul(m.mul(t, t), m.sub(f.fromNumber(3), m.add(t, t)));
  });
  return inexact(undefinedIf((low, high) => low >= high, hermite));
}

/** A multiply and add that a device may fuse or not. Without leave to be inexact, both ways must agree. */
export function multiplyAdd(site: Site): ScalarOperation | null {
  const { rounding, denormals } = site;
  return formula((m, f) => (a, b, c) => {
    const fused = f.fma(a, b, c, rounding, denormals);
    return site.cautious && !site.inexact && fused !== m.add(m.mul(a, b), c) ? POISON : fused;
  })(site);
}

function ldexp(site: Site): ScalarOperation | null {
  const f = site.type.float;
  const int = operandType(site, 1).integer;
  if (!f || !int) return null;
  return onBits((a, b) => {
    const exponent = int.toNumber(b, true);
    const overflows = (f.exponent(a) ?? Number.NEGATIVE_INFINITY) + exponent > f.maxExponent;
    if (overflows || exponent > f.maxExponent + 1) return POISON;
    // A device may form the power of two first, and flush it.
    if (site.cautious && exponent < f.minExponent) return POISON;
    return f.ldexp(a, exponent, site.rounding, site.denormals);
  });
}

/** The float instructions of GLSL.std.450 and AMD's sets that keep lanes apart. */
export function glslOperations(): Table<ScalarOperation> {
  const median = float((f, { denormals, cautious }) => (a, b, c) => {
    if (cautious && (f.isNaN(a) || f.isNaN(b) || f.isNaN(c))) return POISON;
    return f.max(f.min(a, b, denormals), f.min(f.max(a, b, denormals), c, denormals), denormals);
  });
  return [
    [
      Op.GlslRound,
      float(
        (f, site) => (a) =>
          site.cautious && isTie(f, a) ? POISON : f.roundToIntegral(a, Rounding.NearestEven, site.denormals),
      ),
    ],
    [Op.GlslRoundEven, toIntegral(Rounding.NearestEven)],
    [Op.GlslTrunc, toIntegral(Rounding.TowardZero)],
    [Op.GlslFloor, toIntegral(Rounding.TowardNegative)],
    [Op.GlslCeil, toIntegral(Rounding.TowardPositive)],
    [
      Op.GlslFract,
      formula(
        (m, f, { denormals }) =>
          (a) =>
            m.sub(a, f.roundToIntegral(a, Rounding.TowardNegative, denormals)),
      ),
    ],
    [Op.GlslFAbs, absolute],
    [Op.GlslFSign, formula((m, f) => (a) => (m.lt(a, f.zero) || m.lt(f.zero, a) ? f.copySign(f.one, a) : f.zero))],
    // `FMin` and its kin may return either operand for a NaN; the one that `NMin` must return serves both.
    [Op.GlslFMin, minimum],
    [Op.GlslNMin, minimum],
    [Op.GlslFMax, maximum],
    [Op.GlslNMax, maximum],
    [Op.GlslFClamp, clamp],
    [Op.GlslNClamp, clamp],
    [
      Op.FMin3AMD,
      float(
        (f, { denormals }) =>
          (a, b, c) =>
            f.min(f.min(a, b, denormals), c, denormals),
      ),
    ],
    [
      Op.FMax3AMD,
      float(
        (f, { denormals }) =>
          (a, b, c) =>
            f.max(f.max(a, b, denormals), c, denormals),
      ),
    ],
    [Op.FMid3AMD, median],
    [Op.GlslStep, step],
    [Op.GlslSmoothStep, smoothStep()],
    [Op.GlslFMix, inexact(formula((m, f) => (a, b, t) => m.add(m.mul(a, m.sub(f.one, t)), m.mul(b, t))))],
    [Op.GlslFma, multiplyAdd],
    [Op.GlslLdexp, ldexp],
    [Op.GlslSqrt, undefinedIf((x) => x < 0, squareRoot)],

    [Op.GlslRadians, transcendental(elementary.radians)],
    [Op.GlslDegrees, transcendental(elementary.degrees)],
    [Op.GlslSin, transcendental(elementary.sin)],
    [Op.GlslCos, transcendental(elementary.cos)],
    [Op.GlslTan, transcendental(elementary.tan)],
    [Op.GlslAsin, undefinedIf((x) => Math.abs(x) > 1, transcendental(elementary.asin))],
    [Op.GlslAcos, undefinedIf((x) => Math.abs(x) > 1, transcendental(elementary.acos))],
    [Op.GlslAtan, transcendental(elementary.atan)],
    [Op.GlslAtan2, undefinedIf((y, x) => x === 0 && y === 0, angle())],
    [Op.GlslSinh, transcendental(elementary.sinh)],
    [Op.GlslCosh, transcendental(elementary.cosh)],
    [Op.GlslTanh, transcendental(elementary.tanh)],
    [Op.GlslAsinh, transcendental(elementary.asinh)],
    [Op.GlslAcosh, undefinedIf((x) => x < 1, transcendental(elementary.acosh))],
    [Op.GlslAtanh, undefinedIf((x) => Math.abs(x) >= 1, transcendental(elementary.atanh))],
    [Op.GlslExp, transcendental(elementary.exp)],
    [Op.GlslExp2, transcendental(elementary.exp2)],
    [Op.GlslLog, undefinedIf((x) => x <= 0, transcendental(elementary.log))],
    [Op.GlslLog2, undefinedIf((x) => x <= 0, transcendental(elementary.log2))],
    [Op.GlslPow, undefinedIf((x, y) => x < 0 || (x === 0 && y <= 0), power())],
    [Op.GlslInverseSqrt, undefinedIf((x) => x <= 0, transcendental(elementary.inverseSqrt))],
  ];
}
