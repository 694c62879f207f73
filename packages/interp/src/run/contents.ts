// Buffers and images as typed arrays, for those who ask for them by name.
import { POISON, type Scalar } from "@spirvana/fold";
import { Op } from "@spirvana/ir";
import { type Elements, rowsOf, type TypedArray, viewOf } from "../inputs/bulk.js";
import type { Part } from "../inputs/targets.js";
import { channelReader } from "../instructions/image-formats.js";
import type { Execution } from "../machine/execution.js";
import { forEachScalar, tailOf } from "../memory/layout.js";
import type { HostMemory } from "../memory/memory.js";
import { CHANNEL_STRIDE, imageSize, sizeSource, texelOffset, texelsKey } from "../memory/texels.js";
import type { Program } from "../program/program.js";
import type { Stimulus } from "../stimulus/stimulus.js";
import type { Picture } from "../textures/texture.js";
import { getScalar, setScalar } from "../values/bytes.js";
import { fromNumber, isNumber, toNumber } from "../values/datum.js";
import { F32, laneTypeOf, type ScalarType, U8, U32 } from "../values/scalar-type.js";

/** What a buffer holds after a run. If its scalars have several types, `data` is its bytes. Poison is zero. */
export interface BufferContents extends Elements {
  readonly shape: readonly number[];
  /** As on a GPU, with the padding. */
  readonly bytes: Uint8Array;
}

/** The size in bytes of a buffer that is asked for and not given. */
const ROOM: number = 2 ** 28;

const ARRAYS: Readonly<Record<string, new (length: number) => TypedArray>> = {
  f32: Float32Array,
  f64: Float64Array,
  i8: Int8Array,
  i16: Int16Array,
  i32: Int32Array,
  i64: BigInt64Array,
};
const UNSIGNED_ARRAYS: readonly (new (length: number) => TypedArray)[] = [
  Uint8Array,
  Uint16Array,
  Uint32Array,
  BigUint64Array,
];

export const isImage = ({ layout }: Part): boolean => layout.type.op === Op.TypeImage;

/**
 * A result that the inputs say nothing of starts as zeros. A buffer is then as long as the run makes it, and an image
 * has a texel for each invocation.
 */
export function makeRoom(stimulus: Stimulus, program: Program, part: Part): void {
  const source = stimulus.source(isImage(part) ? texelsKey(part.key) : part.key);
  source.bulks.push((_, type) => fromNumber(type, 0));
  if (tailOf(part.layout)) source.size ??= ROOM;
  if (!isImage(part)) return;
  const { cells } = sizeSource(stimulus, part.key);
  const { workgroups = [1, 1, 1] } = stimulus.dispatch;
  const localSize = program.localSize(program.library.constants(stimulus.specialization), stimulus.dispatch);
  const isSized = cells.byOffset.size !== 0;
  for (const [axis, size] of localSize.entries()) {
    if (!cells.byOffset.has(axis)) cells.put(axis, U32, isSized ? 1 : size * (workgroups[axis] as number));
  }
}

/** Of a buffer that ends in a runtime array, and whose size the inputs leave open. */
export function usualSizeOf({ style }: Stimulus, { offset, layout }: Part): number {
  const tail = tailOf(layout);
  return offset + (tail ? tail.offset + tail.array.stride * style.arrayLength : layout.size);
}

/** Where a part of a buffer ends. */
export function endOf(memory: HostMemory, { offset, layout }: Part): number {
  const tail = tailOf(layout);
  if (!tail) return offset + layout.size;
  if (memory.source.size !== ROOM) return memory.source.size ?? Number.POSITIVE_INFINITY;
  const [start, { stride }] = [offset + tail.offset, tail.array];
  let count = 0;
  memory.forEachWritten((at: number): void => {
    count = Math.max(count, Math.floor((at - start) / stride) + 1);
  });
  return start + count * stride;
}

export function bufferOf({ storage }: Execution, part: Part): BufferContents {
  const memory = storage.resource(part.key);
  const end = endOf(memory, part);
  const bytes = new Uint8Array(end - part.offset);
  const view = viewOf(bytes);
  const copy = (offset: number, type: ScalarType): void => {
    const value = offset >= part.offset && offset + type.size <= end ? memory.read(offset, type) : POISON;
    if (isNumber(value) || typeof value === "boolean") setScalar(view, offset - part.offset, type, value);
  };
  forEachScalar(part.layout, part.offset, end, copy);
  const rows = rowsOf(part.layout);
  if (!rows) return { type: U8.name, data: bytes, shape: [bytes.length], bytes };

  const { type, stride, offsets } = rows;
  const count = Math.floor(bytes.length / stride);
  const Kind = ARRAYS[type.name] ?? UNSIGNED_ARRAYS[Math.log2(type.size)] ?? Uint8Array;
  const data = new Kind(count * offsets.length);
  const dense = viewOf(data);
  for (let i = 0; i < data.length; i++) {
    const at = Math.floor(i / offsets.length) * stride + (offsets[i % offsets.length] as number);
    setScalar(dense, i * type.size, type, getScalar(view, at, type));
  }
  return { type: type.name, data, shape: offsets.length === 1 ? [count] : [count, offsets.length], bytes };
}

/** A storage image as its format keeps it, with its layers one below the other. */
export function pictureOf({ storage, stimulus }: Execution, { key, layout }: Part): Picture {
  const [width, height, layers] = [0, 1, 2].map((axis) => imageSize(stimulus, key, axis)) as [number, number, number];
  const [memory, type] = [storage.resource(texelsKey(key)), laneTypeOf(layout.type.arg0) ?? F32];
  const readChannel = channelReader(layout.type.literal(5), type);
  const data = new (type.format ? Float32Array : type.kind === "signed" ? Int32Array : Uint32Array)(
    4 * width * height * layers,
  );
  for (let i = 0; i < data.length; i++) {
    const row = Math.floor(i / 4 / width);
    const offset = texelOffset([(i >> 2) % width, row % height, Math.floor(row / height)]) + (i % 4) * CHANNEL_STRIDE;
    const lane = readChannel(i % 4, () => memory.read(offset, type) as Scalar);
    data[i] = lane === POISON ? 0 : toNumber(type, lane);
  }
  return { width, height: height * layers, data };
}
