export type { Float, FloatFormat } from "./float/float.js";
export { bfloat16, f16, f32, f64, float8e4m3, float8e5m2 } from "./float/formats.js";
export type { Integer } from "./integer/integer.js";
export { i8, i16, i32 } from "./integer/narrow.js";
export { i64 } from "./integer/wide.js";
export { type Bits, Denormals, Rounding } from "./modes.js";
export { type Elementary, elementary, type UnaryFunction } from "./transcendental/functions.js";
export { floatOfWidth, integerOfWidth } from "./widths.js";
