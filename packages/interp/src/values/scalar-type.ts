import { valueTypeOf } from "@spirvana/fold";
import { type Instruction, isSigned, Op } from "@spirvana/ir";
import {
  bfloat16,
  type FloatFormat,
  f16,
  f32,
  f64,
  float8e4m3,
  float8e5m2,
  type Integer,
  i8,
  i16,
  i32,
  i64,
} from "@spirvana/numeric";
import { unsupported } from "./fault.js";

export type ScalarKind = "bool" | "unsigned" | "signed" | "float" | "pointer" | "handle";

/** A type without parts. Each exists once, so that two modules can be compared with `===`. */
export interface ScalarType {
  /** As the input format spells it. */
  readonly name: string;
  readonly kind: ScalarKind;
  /** In bytes. */
  readonly size: number;
  /** The integers of the same width. */
  readonly bits: Integer;
  readonly format: FloatFormat | null;
}

function scalar(name: string, kind: ScalarKind, bits: Integer, format: FloatFormat | null = null): ScalarType {
  return { name, kind, size: bits.width / 8, bits, format };
}

const BOOL: ScalarType = /* @__PURE__ */ scalar("bool", "bool", i8);
export const U8: ScalarType = /* @__PURE__ */ scalar("u8", "unsigned", i8);
export const U32: ScalarType = /* @__PURE__ */ scalar("u32", "unsigned", i32);
export const F16: ScalarType = /* @__PURE__ */ scalar("f16", "float", i16, f16);
export const F32: ScalarType = /* @__PURE__ */ scalar("f32", "float", i32, f32);
export const POINTER32: ScalarType = /* @__PURE__ */ scalar("ptr32", "pointer", i32);
export const POINTER64: ScalarType = /* @__PURE__ */ scalar("ptr64", "pointer", i64);
export const HANDLE: ScalarType = /* @__PURE__ */ scalar("handle", "handle", i64);

let all: readonly ScalarType[] | undefined;

/** Every type that an input can have. */
function scalarTypes(): readonly ScalarType[] {
  all ??= [
    BOOL,
    U8,
    U32,
    ...[i16, i64].map((bits: Integer): ScalarType => scalar(`u${bits.width}`, "unsigned", bits)),
    ...[i8, i16, i32, i64].map((bits: Integer): ScalarType => scalar(`i${bits.width}`, "signed", bits)),
    F16,
    F32,
    scalar("f64", "float", i64, f64),
    scalar("bf16", "float", i16, bfloat16),
    scalar("e4m3", "float", i8, float8e4m3),
    scalar("e5m2", "float", i8, float8e5m2),
    POINTER32,
    POINTER64,
  ];
  return all;
}

export function scalarTypeNamed(name: string | undefined): ScalarType | undefined {
  return scalarTypes().find((type: ScalarType): boolean => type.name === name);
}

export function isCooperativeMatrix(type: Instruction | null): boolean {
  return type?.op === Op.TypeCooperativeMatrixKHR || type?.op === Op.TypeCooperativeMatrixNV;
}

/** The type of each lane of a boolean, number, vector or matrix type, and null for any other type. */
export function laneTypeOf(type: Instruction): ScalarType | null {
  if (type.op === Op.TypeVector || type.op === Op.TypeMatrix || isCooperativeMatrix(type)) return laneTypeOf(type.arg0);
  if (type.op === Op.TypeBool) return BOOL;
  if (type.op !== Op.TypeInt && type.op !== Op.TypeFloat) return null;
  const { integer, format } = valueTypeOf(type);
  const kind = isSigned(type) ? "signed" : "unsigned";
  const matches = (known: ScalarType): boolean =>
    format ? known.format === format : known.bits === integer && known.kind === kind;
  return scalarTypes().find(matches) ?? unsupported(`it has numbers of ${type.literal(0)} bits`);
}
