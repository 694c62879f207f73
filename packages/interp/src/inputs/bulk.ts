// The contents of buffers as typed arrays.
import type { Scalar } from "@spirvana/fold";
import { forEachScalar, type Layout, partLayout, tailOf } from "../memory/layout.js";
import { getScalar, setScalar } from "../values/bytes.js";
import { fromNumber, toNumber } from "../values/datum.js";
import { InputError } from "../values/error.js";
import { type ScalarType, scalarTypeNamed } from "../values/scalar-type.js";
import { isRecord } from "./fields.js";

/** Any typed array. */
export type TypedArray = ArrayBufferView & ArrayLike<number | bigint> & { readonly BYTES_PER_ELEMENT: number };

/** Numbers with their type and shape, as a `.npy` file has them. */
export interface Elements {
  /** Such as `f32`, `i8` or `u64`. */
  readonly type: string;
  /** Floats of fewer than 32 bits are held as their bits. */
  readonly data: TypedArray;
  /** With a shape whose rows are a buffer's elements, the data has none of the padding between their scalars. */
  readonly shape?: readonly number[] | undefined;
}

/** A `Uint8Array` is the bytes themselves. */
export type BulkValue = TypedArray | ArrayBuffer | Elements;

const TYPE_NAMES: Readonly<Record<string, string>> = { Int: "i", Uint: "u", Float: "f", BigInt: "i", BigUint: "u" };

export function isBulk(value: unknown): value is BulkValue {
  const isElements = isRecord(value) && typeof value.type === "string" && ArrayBuffer.isView(value.data);
  return isElements || ArrayBuffer.isView(value) || value instanceof ArrayBuffer;
}

function elementsOf(value: BulkValue): Elements {
  if (value instanceof ArrayBuffer) return { type: "u8", data: new Uint8Array(value) };
  if (!ArrayBuffer.isView(value)) return value;
  const [, kind = "Uint", width = 8] = /^(\D+)(\d+)/.exec(Reflect.get(value, Symbol.toStringTag)) ?? [];
  return { type: `${TYPE_NAMES[kind]}${width}`, data: value };
}

export function viewOf({ buffer, byteOffset, byteLength }: ArrayBufferView): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}

/** An array whose scalars all have one type, or a block that holds only such an array. Anything else is one row. */
export interface Rows {
  readonly type: ScalarType;
  readonly stride: number;
  /** Of the scalars of the first row. */
  readonly offsets: readonly number[];
}

export function rowsOf(layout: Layout): Rows | undefined {
  if (layout.kind === "struct" && layout.count === 1 && layout.offsets[0] === 0) return rowsOf(partLayout(layout, 0));
  const isArray = layout.kind === "sequence" && partLayout(layout, 0).size <= layout.stride;
  if (!isArray && tailOf(layout)) return undefined;
  const [offsets, types] = [[] as number[], new Set<ScalarType>()];
  forEachScalar(isArray ? partLayout(layout, 0) : layout, 0, 0, (offset, type): void => {
    offsets.push(offset);
    types.add(type);
  });
  const [type] = types;
  return type && types.size === 1 ? { type, stride: isArray ? layout.stride : layout.size, offsets } : undefined;
}

/** Integers may hold the bits of narrow floats or several packed values, and words may hold floats. */
function isReinterpreted(from: ScalarType, to: ScalarType): boolean {
  if (from.name === "u8" || from === to) return true;
  if (to.format) return from.kind === "unsigned" && from.size === to.size && to.size < 4;
  return from.size === to.size || (from.format !== null && from.size < to.size);
}

function converted(from: ScalarType, to: ScalarType, value: Scalar): Scalar | undefined {
  const number = toNumber(from, value);
  if (to.format) return fromNumber(to, number);
  const result = Number.isInteger(number) ? fromNumber(to, number) : undefined;
  return result !== undefined && toNumber(to, result) === number ? result : undefined;
}

/** The bytes that a GPU would be given. Numbers of another type than the buffer's are converted, if they fit. */
export function bytesOf(value: BulkValue, layout: Layout, path: string): DataView {
  const { type, data, shape = [] } = elementsOf(value);
  const [from, given, rows] = [scalarTypeNamed(type), viewOf(data), rowsOf(layout)];
  if (!from || given.byteLength % from.size !== 0)
    throw new InputError(`${path} is no list of ${JSON.stringify(type)}`);
  if (!rows) return given;
  const to = isReinterpreted(from, rows.type) ? from : rows.type;
  const rowLength = shape.slice(1).reduce((product: number, size: number): number => product * size, 1);
  const isDense = shape.length !== 0 && to.size === rows.type.size && rowLength === rows.offsets.length;
  const { stride, offsets } = isDense ? rows : { stride: to.size, offsets: [0] };
  if (to === from && !isDense) return given;
  const count = given.byteLength / from.size;
  const bytes = new DataView(new ArrayBuffer(Math.ceil(count / offsets.length) * stride));
  for (let i = 0; i < count; i++) {
    const scalar = getScalar(given, i * from.size, from);
    const result = to === from ? scalar : converted(from, to, scalar);
    if (result === undefined)
      throw new InputError(`${path}: element ${i}, ${toNumber(from, scalar)}, is no ${to.name}`);
    setScalar(bytes, Math.floor(i / offsets.length) * stride + (offsets[i % offsets.length] as number), to, result);
  }
  return bytes;
}
