import { i8, i16, i32 } from "../integer/narrow.js";
import { i64 } from "../integer/wide.js";
import { Rounding } from "../modes.js";
import { Arithmetic } from "./arithmetic.js";
import { scratch } from "./double.js";
import { Encoding } from "./encoding.js";
import type { Float, FloatFormat } from "./float.js";

class Single extends Arithmetic<number> {
  override toNumber(a: number): number {
    scratch.setUint32(0, a);
    return scratch.getFloat32(0);
  }

  override fromNumber(value: number, rounding: Rounding = Rounding.NearestEven): number {
    if (rounding !== Rounding.NearestEven || Number.isNaN(value)) return super.fromNumber(value, rounding);
    scratch.setFloat32(0, value);
    return scratch.getUint32(0);
  }
}

class Double extends Arithmetic<bigint> {
  override toNumber(a: bigint): number {
    scratch.setBigUint64(0, a);
    return scratch.getFloat64(0);
  }

  override fromNumber(value: number): bigint {
    if (Number.isNaN(value)) return this.nan;
    scratch.setFloat64(0, value);
    return scratch.getBigUint64(0);
  }
}

/** IEEE 754 binary16. */
export const f16: Float<number> = /* @__PURE__ */ new Arithmetic(i16, 11);
/** IEEE 754 binary32. */
export const f32: Float<number> = /* @__PURE__ */ new Single(i32, 24);
/** IEEE 754 binary64. */
export const f64: Float<bigint> = /* @__PURE__ */ new Double(i64, 53);
/** The top half of a binary32. */
export const bfloat16: FloatFormat<number> = /* @__PURE__ */ new Encoding(i16, 8);
/** Eight bits, four of them exponent. It reaches 448 and has no infinity: overflow gives its NaN. */
export const float8e4m3: FloatFormat<number> = /* @__PURE__ */ new Encoding(i8, 4, false);
/** The top half of a binary16. */
export const float8e5m2: FloatFormat<number> = /* @__PURE__ */ new Encoding(i8, 3);
