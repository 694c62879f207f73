// Puts values that are written in the shape of their types where a run will look for them.
import { type Instruction, nameOf, Op } from "@spirvana/ir";
import { imageTypeOf } from "../instructions/image-operands.js";
import { type Layout, type Packing, partLayout, partOffset, tailOf } from "../memory/layout.js";
import { CHANNEL_STRIDE, sizeSource, TEXEL_BOUNDS, texelOffset, texelsKey } from "../memory/texels.js";
import { keyOfCopy } from "../program/keys.js";
import type { Program } from "../program/program.js";
import { type Source, type Stimulus, volume } from "../stimulus/stimulus.js";
import type { Picture } from "../textures/texture.js";
import { getScalar } from "../values/bytes.js";
import { InputError } from "../values/error.js";
import { laneFromJson } from "../values/json.js";
import { F32, laneTypeOf, type ScalarType, U32 } from "../values/scalar-type.js";
import { type BulkValue, bytesOf, isBulk } from "./bulk.js";
import { isRecord } from "./fields.js";
import { isPicture, putPicture } from "./pictures.js";
import { type Directory, partNamed } from "./targets.js";

/** JSON in the shape of a type, in which a typed array may stand for a buffer or its part, and a picture for an image. */
export type InputValue =
  | null
  | boolean
  | number
  | string
  | BulkValue
  | Picture
  | readonly InputValue[]
  | { readonly [part: string]: InputValue };

export class Writer {
  private readonly stimulus: Stimulus;
  private readonly packing: Packing;

  constructor(stimulus: Stimulus, packing: Packing) {
    this.stimulus = stimulus;
    this.packing = packing;
  }

  put(source: Source, offset: number, layout: Layout, json: unknown, path: string): void {
    if (json === null) return;
    if (isPicture(json)) {
      const imageType = imageTypeOf(layout.type);
      if (imageType.op !== Op.TypeImage) throw new InputError(`${path} is no image, and cannot be given a picture`);
      putPicture(this.stimulus, source.key, imageType, json, path);
    } else if (isBulk(json)) this.putBulk(source, offset, layout, json, path);
    else if (layout.type.op === Op.TypeImage) this.putImage(source.key, layout.type, json, path);
    else if (layout.kind === "leaf") this.putLane(source, offset, layout.scalar, json, path);
    else {
      const { length, parts } = partsOf(layout, json, path);
      if (layout.kind === "sequence" && !Number.isFinite(layout.count)) source.size = offset + length * layout.stride;
      for (const [index, part] of parts) {
        const inner = layout.kind === "descriptors" ? this.stimulus.source(`${source.key}[${index}]`) : source;
        const name = layout.kind === "struct" && nameOf(layout.type, index);
        this.put(
          inner,
          offset + partOffset(layout, index),
          partLayout(layout, index),
          part,
          name ? `${path}.${name}` : `${path}[${index}]`,
        );
      }
    }
  }

  private putBulk(source: Source, offset: number, layout: Layout, value: BulkValue, path: string): void {
    const isHandle = layout.kind === "leaf" && layout.scalar.kind === "handle";
    if (isHandle || layout.kind === "descriptors") throw new InputError(`${path} is not one buffer`);
    if (this.packing === "slots") throw new InputError(`${path} is no buffer: give it as a list`);
    const bytes = bytesOf(value, layout, path);
    const { byteLength } = bytes;
    const tail = tailOf(layout);
    // Padding at the end may be left out, and a block may be rounded up to 16 bytes.
    if (!tail && byteLength >= layout.size + 16) {
      throw new InputError(`${path} holds ${layout.size} bytes, and is given ${byteLength}`);
    }
    if (tail) source.size = offset + byteLength;
    const end = tail ? byteLength : Math.min(byteLength, layout.size);
    source.bulks.push((at, type) =>
      at >= offset && at + type.size <= offset + end ? getScalar(bytes, at - offset, type) : undefined,
    );
  }

  private putLane({ cells }: Source, offset: number, type: ScalarType, json: unknown, path: string): void {
    if (type.kind === "handle")
      throw new InputError(
        `${path} cannot be given as a value: a texture takes a picture, and what is traced comes from the seed`,
      );
    const value = laneFromJson(type, json);
    if (value === undefined) throw new InputError(`${path}: ${JSON.stringify(json)} is no ${type.name}`);
    if (this.packing === "bytes") cells.write(offset, type, value);
    else cells.put(offset, type, value);
  }

  private putImage(key: string, imageType: Instruction, json: unknown, path: string): void {
    const expected = `${path} must be an object such as { "size": [8, 8], "0,0": [1, 0, 0, 1] }`;
    if (!isRecord(json)) throw new InputError(expected);
    const [type, texels] = [laneTypeOf(imageType.arg0) ?? F32, this.stimulus.source(texelsKey(key))];
    for (const [place, given] of Object.entries(json)) {
      const lanes: unknown[] = Array.isArray(given) ? given : [given];
      const numbers = place === "size" ? lanes : place.split(",").map((at) => (/^\d+$/.test(at) ? Number(at) : -1));
      const fits = (at: unknown, axis: number): boolean =>
        Number.isInteger(at) && Number(at) >= 0 && Number(at) < (TEXEL_BOUNDS[axis] ?? 0);
      if (!numbers.every(fits) || lanes.length > 4) throw new InputError(expected);
      for (const [i, lane] of lanes.entries()) {
        if (place === "size") sizeSource(this.stimulus, key).cells.put(i, U32, lane as number);
        else
          this.putLane(
            texels,
            texelOffset(numbers as number[]) + i * CHANNEL_STRIDE,
            type,
            lane,
            `${path}["${place}"]`,
          );
      }
    }
  }
}

/** A composite is a list of its first parts, or an object of some parts by name or index with perhaps a `length`. */
function partsOf(layout: Layout, json: unknown, path: string): { length: number; parts: [number, unknown][] } {
  if (!Array.isArray(json) && !isRecord(json)) throw new InputError(`${path} must be a list or an object`);
  const isStruct = layout.kind === "struct";
  const given = isStruct ? undefined : (json as { length?: unknown }).length;
  if (given !== undefined && !(Number.isSafeInteger(given) && Number(given) >= 0))
    throw new InputError(`${path}.length must be a whole number`);
  const parts = Object.entries(json)
    .filter(([field]) => isStruct || field !== "length")
    .map(([field, part]): [number, unknown] => {
      const index = partNamed(layout, field);
      if (index < 0) throw new InputError(`${path} has no part ${JSON.stringify(field)}`);
      return [index, part];
    });
  return { length: Number(given ?? parts.reduce((most, [index]) => Math.max(most, index + 1), 0)), parts };
}

/** `uv #2` is the copy of `uv` that invocation 2 has. */
export function splitLabel(label: string): { name: string; copy: number | undefined } {
  const [, name = label, copy] = /^(.*) #(\d+)$/.exec(label) ?? [];
  return { name, copy: copy === undefined ? undefined : Number(copy) };
}

/** A stage input serves every invocation, unless its name ends in the number of one. */
export function putValues(
  stimulus: Stimulus,
  program: Program,
  directory: Directory,
  values: Readonly<Record<string, unknown>>,
): void {
  const entries = Object.entries(values).map(([label, json]) => ({ ...splitLabel(label), json }));
  const constants = program.library.constants(stimulus.specialization);
  const isOwn = ({ copy }: { copy: number | undefined }): number => Number(copy !== undefined);
  for (const { name, copy, json } of entries.sort((a, b): number => isOwn(a) - isOwn(b))) {
    const { target, key, offset, layout } = directory.find(name);
    const isShared = target.packing === "bytes" || program.hasWorkgroups;
    const copies = isShared ? 1 : volume(program.localSize(constants, stimulus.dispatch));
    for (const index of copy === undefined ? Array(copies).keys() : [copy]) {
      new Writer(stimulus, target.packing).put(stimulus.source(keyOfCopy(key, index)), offset, layout, json, name);
    }
  }
}
