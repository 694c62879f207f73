import { Op } from "@spirvana/ir";
import type { Bits, Float } from "@spirvana/numeric";
import type { Site, Table } from "../site.js";
import { POISON, type ScalarOperation } from "../values.js";
import { float } from "./builders.js";

const unordered = (f: Float, a: Bits, b: Bits): boolean => f.isNaN(a) || f.isNaN(b);

/** Whether `a` is a zero once the mode has flushed it. */
export function readsAsZero(f: Float, a: Bits, site: Site): boolean {
  return f.isZero(f.flush(a, site.denormals));
}

/** The float arithmetic and comparisons of the core. An unordered comparison negates the opposite ordered one. */
export function floatOperations(): Table<ScalarOperation> {
  const lessOrGreater = float(
    (f, { denormals }) =>
      (a, b) =>
        !unordered(f, a, b) && !f.eq(a, b, denormals),
  );
  return [
    [
      Op.FNegate,
      float(
        (f, { denormals }) =>
          (a) =>
            f.neg(f.flush(a, denormals)),
      ),
    ],
    [
      Op.FAdd,
      float(
        (f, { rounding, denormals }) =>
          (a, b) =>
            f.add(a, b, rounding, denormals),
      ),
    ],
    [
      Op.FSub,
      float(
        (f, { rounding, denormals }) =>
          (a, b) =>
            f.sub(a, b, rounding, denormals),
      ),
    ],
    [
      Op.FMul,
      float(
        (f, { rounding, denormals }) =>
          (a, b) =>
            f.mul(a, b, rounding, denormals),
      ),
    ],
    [
      Op.VectorTimesScalar,
      float(
        (f, { rounding, denormals }) =>
          (a, b) =>
            f.mul(a, b, rounding, denormals),
      ),
    ],
    [
      Op.FDiv,
      float(
        (f, { rounding, denormals }) =>
          (a, b) =>
            f.div(a, b, rounding, denormals),
      ),
    ],
    [
      Op.FmaKHR,
      float(
        (f, { rounding, denormals }) =>
          (a, b, c) =>
            f.fma(a, b, c, rounding, denormals),
      ),
    ],
    [Op.FRem, float((f, site) => (a, b) => (readsAsZero(f, b, site) ? POISON : f.rem(a, b, site.denormals)))],
    [
      Op.FMod,
      float((f, site) => (a, b) => (readsAsZero(f, b, site) ? POISON : f.mod(a, b, site.rounding, site.denormals))),
    ],

    [Op.IsNan, float((f) => (a) => f.isNaN(a))],
    [Op.IsInf, float((f) => (a) => f.isInfinite(a))],
    [Op.IsFinite, float((f) => (a) => f.isFinite(a))],
    [Op.IsNormal, float((f) => (a) => f.isNormal(a))],
    [Op.SignBitSet, float((f) => (a) => f.isNegative(a))],
    [Op.Ordered, float((f) => (a, b) => !unordered(f, a, b))],
    [Op.Unordered, float((f) => (a, b) => unordered(f, a, b))],
    [Op.LessOrGreater, lessOrGreater],

    [
      Op.FOrdEqual,
      float(
        (f, { denormals }) =>
          (a, b) =>
            f.eq(a, b, denormals),
      ),
    ],
    [Op.FOrdNotEqual, lessOrGreater],
    [
      Op.FOrdLessThan,
      float(
        (f, { denormals }) =>
          (a, b) =>
            f.lt(a, b, denormals),
      ),
    ],
    [
      Op.FOrdLessThanEqual,
      float(
        (f, { denormals }) =>
          (a, b) =>
            f.le(a, b, denormals),
      ),
    ],
    [
      Op.FOrdGreaterThan,
      float(
        (f, { denormals }) =>
          (a, b) =>
            f.lt(b, a, denormals),
      ),
    ],
    [
      Op.FOrdGreaterThanEqual,
      float(
        (f, { denormals }) =>
          (a, b) =>
            f.le(b, a, denormals),
      ),
    ],
    [
      Op.FUnordEqual,
      float(
        (f, { denormals }) =>
          (a, b) =>
            unordered(f, a, b) || f.eq(a, b, denormals),
      ),
    ],
    [
      Op.FUnordNotEqual,
      float(
        (f, { denormals }) =>
          (a, b) =>
            !f.eq(a, b, denormals),
      ),
    ],
    [
      Op.FUnordLessThan,
      float(
        (f, { denormals }) =>
          (a, b) =>
            !f.le(b, a, denormals),
      ),
    ],
    [
      Op.FUnordLessThanEqual,
      float(
        (f, { denormals }) =>
          (a, b) =>
            !f.lt(b, a, denormals),
      ),
    ],
    [
      Op.FUnordGreaterThan,
      float(
        (f, { denormals }) =>
          (a, b) =>
            !f.le(a, b, denormals),
      ),
    ],
    [
      Op.FUnordGreaterThanEqual,
      float(
        (f, { denormals }) =>
          (a, b) =>
            !f.lt(a, b, denormals),
      ),
    ],
  ];
}
