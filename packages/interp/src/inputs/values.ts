// Puts values that are written in the shape of their types where a run will look for them.
import { type Instruction, nameOf, Op, StorageClass, storageOf } from "@spirvana/ir";
import { argumentLayout } from "../machine/variables.js";
import { type Layout, type Layouts, type Packing, partLayout, partOffset } from "../memory/layout.js";
import { CHANNEL_STRIDE, sizeSource, TEXEL_BOUNDS, texelOffset, texelsKey } from "../memory/texels.js";
import { argumentKey, contentsOf, keyOf, keyOfCopy, sourceNameOf } from "../program/keys.js";
import type { Program } from "../program/program.js";
import { type Source, type Stimulus, volume } from "../stimulus/stimulus.js";
import { InputError } from "../values/error.js";
import { laneFromJson } from "../values/json.js";
import { F32, laneTypeOf, type ScalarType, U32 } from "../values/scalar-type.js";

/** An input that can be given by name. */
interface Target {
  readonly key: string;
  readonly name: string;
  readonly packing: Packing;
  readonly layout: (layouts: Layouts) => Layout;
}

export function isRecord(json: unknown): json is Record<string, unknown> {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}

const STAGE_INPUTS: readonly StorageClass[] = [
  StorageClass.Input,
  StorageClass.IncomingRayPayloadKHR,
  StorageClass.IncomingCallableDataKHR,
  StorageClass.HitAttributeKHR,
  StorageClass.TaskPayloadWorkgroupEXT,
];

function targetsOf({ library, entry, root }: Program): Target[] {
  const variables = library.variables.flatMap((variable: Instruction): Target[] => {
    const [key, storage, type] = [keyOf(variable), storageOf(variable), contentsOf(variable)];
    const isForeign = storage === StorageClass.Input && !entry.interface.includes(variable);
    if (key === undefined || !type || storage === StorageClass.Output || isForeign) return [];
    const packing = STAGE_INPUTS.includes(storage) ? "slots" : "bytes";
    const layout = (layouts: Layouts): Layout =>
      packing === "slots" ? layouts.of(type, packing) : layouts.ofResource(type);
    return [{ key, name: sourceNameOf(variable), packing, layout }];
  });
  const parameters = root.parameters.map(
    (parameter: Instruction, index: number): Target => ({
      key: argumentKey(index),
      name: nameOf(parameter) ?? "",
      packing: "bytes",
      layout: (layouts) => argumentLayout((type) => layouts.of(type, "bytes"), parameter.valueType),
    }),
  );
  return [...parameters, ...variables];
}

export function inputKeysOf(program: Program): string[] {
  return [...new Set(targetsOf(program).map(({ key }): string => key))];
}

class Writer {
  private readonly stimulus: Stimulus;
  private readonly packing: Packing;

  constructor(stimulus: Stimulus, packing: Packing) {
    this.stimulus = stimulus;
    this.packing = packing;
  }

  put(source: Source, offset: number, layout: Layout, json: unknown, path: string): void {
    if (json === null) return;
    if (layout.type.op === Op.TypeImage) this.putImage(source.key, layout.type, json, path);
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

  private putLane({ cells }: Source, offset: number, type: ScalarType, json: unknown, path: string): void {
    if (type.kind === "handle")
      throw new InputError(`${path} cannot be given: what is sampled or traced comes from the seed`);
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
      const named = isStruct ? layout.parts.findIndex((_, member) => nameOf(layout.type, member) === field) : -1;
      const index = named < 0 && /^\d+$/.test(field) ? Number(field) : named;
      if (index < 0 || index >= layout.count) throw new InputError(`${path} has no part ${JSON.stringify(field)}`);
      return [index, part];
    });
  return { length: Number(given ?? parts.reduce((most, [index]) => Math.max(most, index + 1), 0)), parts };
}

/** A stage input serves every invocation, unless its name ends in the number of one: `uv #2`. */
export function putValues(stimulus: Stimulus, program: Program, values: Readonly<Record<string, unknown>>): void {
  const entries = Object.entries(values).map(([label, json]) => {
    const [, name = label, copy] = /^(.*) #(\d+)$/.exec(label) ?? [];
    return { name, copy, json };
  });
  if (entries.length === 0) return;
  const targets = targetsOf(program);
  const constants = program.library.constants(stimulus.specialization);
  const copies = program.hasWorkgroups ? 1 : volume(program.localSize(constants, stimulus.dispatch));
  for (const { name, copy, json } of entries.sort((a, b) => Number(Boolean(a.copy)) - Number(Boolean(b.copy)))) {
    const target =
      targets.find(({ key }) => key === name) ?? targets.find((known) => known.name === name && name !== "");
    if (!target) {
      const known = targets.map(({ key, name }: Target): string => (name ? `${name} (${key})` : key));
      throw new InputError(`there is no input ${JSON.stringify(name)}; the inputs are ${known.join(", ") || "none"}`);
    }
    const indices = copy ? [Number(copy)] : [...Array(target.packing === "slots" ? copies : 1).keys()];
    for (const index of indices) {
      const source = stimulus.source(keyOfCopy(target.key, index));
      new Writer(stimulus, target.packing).put(source, 0, target.layout(constants.layouts), json, name);
    }
  }
}
