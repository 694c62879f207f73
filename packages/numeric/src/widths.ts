import type { Float } from "./float/float.js";
import { f16, f32, f64 } from "./float/formats.js";
import type { Integer } from "./integer/integer.js";
import { i8, i16, i32 } from "./integer/narrow.js";
import { i64 } from "./integer/wide.js";

/** The integers of 8, 16, 32 or 64 bits. */
export function integerOfWidth(width: number): Integer | undefined {
  return width === 32 ? i32 : width === 64 ? i64 : width === 16 ? i16 : width === 8 ? i8 : undefined;
}

/** The IEEE 754 format of 16, 32 or 64 bits. */
export function floatOfWidth(width: number): Float | undefined {
  return width === 32 ? f32 : width === 64 ? f64 : width === 16 ? f16 : undefined;
}
