// The input format, which docs/running.md describes.
import type { Scalar } from "@spirvana/fold";
import { ExecutionModel } from "@spirvana/ir";
import { holdsHandles } from "../memory/layout.js";
import { specializationTypes } from "../program/constants.js";
import { stageOf } from "../program/load.js";
import type { Program } from "../program/program.js";
import { type Dispatch, type Source, Stimulus } from "../stimulus/stimulus.js";
import type { Sampling } from "../textures/sampler.js";
import { InputError } from "../values/error.js";
import { type Json, laneFromJson, laneToJson } from "../values/json.js";
import { type ScalarType, scalarTypeNamed } from "../values/scalar-type.js";
import { isCount, isRecord, record, records, type Test, text, validateFields } from "./fields.js";
import { validateSampling } from "./pictures.js";
import { Directory } from "./targets.js";
import { type InputValue, putValues } from "./values.js";

/** A rectangle to draw a fragment shader over. */
export interface Drawing {
  readonly width: number;
  readonly height: number;
  /** Inputs by name, each with its scalars at the top left, the top right, the bottom left and the bottom right. */
  readonly corners?: Readonly<Record<string, readonly (readonly number[])[]>> | undefined;
}

/** The inputs of one run. Whatever a shader reads that is not given here is made from `seed`. */
export interface Inputs {
  readonly version: 1;
  readonly entry?: string | undefined;
  /** The execution model, such as `Fragment`, for a module that has several entry points of one name. */
  readonly stage?: string | undefined;
  readonly seed?: number | undefined;
  /** If given, every float of every texture that has no picture: a number, or a string such as `NaN`. */
  readonly texel?: number | string | undefined;
  readonly dispatch?: Dispatch | undefined;
  /** By `SpecId`. */
  readonly specialization?: Readonly<Record<string, Json>> | undefined;
  /** Variables by name or key, each in the shape of its type. */
  readonly values?: Readonly<Record<string, InputValue>> | undefined;
  /** Memories by key, each with its `size` and with scalars such as `"f32 1.5"` by their offset. */
  readonly memory?: Readonly<Record<string, Readonly<Record<string, string | number>>>> | undefined;
  /** How pictures are read, by the name or key of an image or a sampler. */
  readonly sampling?: Readonly<Record<string, Sampling>> | undefined;
  /** Buffers and images that are bound to the memory of another, both by key. */
  readonly aliases?: Readonly<Record<string, string>> | undefined;
  /** It takes the place of `dispatch`. */
  readonly draw?: Drawing | undefined;
}

const LONGEST_SIDE: number = 4096;

const side: Test = [(value) => isCount(value, 1) && Number(value) <= LONGEST_SIDE, `from 1 to ${LONGEST_SIDE} pixels`];
const isCorner = (value: unknown): boolean => Array.isArray(value) && value.every(Number.isFinite);
const corners: Test = [
  (value) =>
    isRecord(value) &&
    Object.values(value).every((four) => Array.isArray(four) && four.length === 4 && four.every(isCorner)),
  "an object with four lists of numbers for each input",
];
const triple = (least: number): Test => [
  (value) => Array.isArray(value) && value.length === 3 && value.every((lane) => isCount(lane, least) && lane < 65536),
  `three whole numbers from ${least} to 65535`,
];

/** Checks the form of inputs, which may be any parsed JSON. Their values are checked against the module later. */
export function validateInputs(json: unknown): Inputs {
  if (!isRecord(json) || json.version === undefined)
    throw new InputError('the inputs must be an object with "version": 1');
  if (json.version !== 1)
    throw new InputError(`the inputs have version ${JSON.stringify(json.version)}, and only 1 is known`);
  validateFields(json, "", {
    version: [() => true, "1"],
    entry: text,
    stage: text,
    seed: [isCount, "a whole number"],
    texel: [(value) => typeof value === "number" || /^(NaN|-?Infinity)$/.test(String(value)), 'a number or "NaN"'],
    dispatch: record,
    specialization: record,
    values: record,
    memory: records,
    sampling: records,
    aliases: [(value) => isRecord(value) && Object.values(value).every(text[0]), "an object of keys"],
    draw: [
      (value) => isRecord(value) && value.width !== undefined && value.height !== undefined,
      "a width and a height",
    ],
  });
  validateFields((json.draw ?? {}) as Record<string, unknown>, "draw.", { width: side, height: side, corners });
  for (const [name, sampling] of Object.entries(json.sampling ?? {})) validateSampling(sampling, `sampling.${name}.`);
  validateFields((json.dispatch ?? {}) as Record<string, unknown>, "dispatch.", {
    workgroups: triple(1),
    localSize: triple(1),
    subgroupSize: [(value) => [4, 8, 16, 32, 64, 128].includes(value as number), "a power of two from 4 to 128"],
    onlyWorkgroup: triple(0),
    onlyInvocations: [
      (value) =>
        Array.isArray(value) &&
        value.length > 0 &&
        value.every((index, i) => isCount(index, i === 0 ? 0 : value[i - 1] + 1)),
      "a rising list of indices",
    ],
  });
  const { workgroups = [1, 1, 1], onlyWorkgroup = [] } = (json.dispatch ?? {}) as Dispatch;
  if (onlyWorkgroup.some((id: number, axis: number): boolean => id >= (workgroups[axis] as number))) {
    throw new InputError('"dispatch.onlyWorkgroup" lies outside "dispatch.workgroups"');
  }
  return json as unknown as Inputs;
}

function putCells(source: Source, cells: Readonly<Record<string, unknown>>): void {
  for (const [place, spelling] of Object.entries(cells)) {
    if (place === "size" && isCount(spelling)) {
      source.size = spelling as number;
      continue;
    }
    const [name, literal, ...rest] = String(spelling).split(" ");
    const type = scalarTypeNamed(name);
    const value = type && rest.length === 0 ? laneFromJson(type, literal) : undefined;
    if (!type || value === undefined || !/^\d+$/.test(place)) {
      throw new InputError(
        `memory ${JSON.stringify(source.key)} has ${JSON.stringify(place)}: ${JSON.stringify(spelling)}, where "size": 64 or "16": "f32 1.5" is expected`,
      );
    }
    source.cells.put(Number(place), type, value);
  }
}

/** A constant that the module lacks is ignored, as in Vulkan, since an optimizer may have dropped it. */
function specializationOf(inputs: Inputs, program: Program): Map<number, Scalar> {
  const types = specializationTypes(program.module);
  const values = new Map<number, Scalar>();
  for (const [id, json] of Object.entries(inputs.specialization ?? {})) {
    if (!/^\d+$/.test(id))
      throw new InputError(`specialization constants go by their id, not by ${JSON.stringify(id)}`);
    const type = types.get(Number(id));
    if (!type) continue;
    const value = laneFromJson(type, json);
    if (value === undefined)
      throw new InputError(`specialization constant ${id}: ${JSON.stringify(json)} is no ${type.name}`);
    values.set(Number(id), value);
  }
  return values;
}

export function stimulusOf(inputs: Inputs, program: Program): Stimulus {
  const stimulus = new Stimulus(inputs.seed ?? 0);
  stimulus.dispatch = inputs.dispatch ?? {};
  if (inputs.texel !== undefined) stimulus.texel = Number(inputs.texel);
  stimulus.specialization = specializationOf(inputs, program);
  for (const [key, cells] of Object.entries(inputs.memory ?? {})) putCells(stimulus.source(key), cells);
  const directory = new Directory(program, "input", program.library.constants(stimulus.specialization).layouts);
  const byKey = <T>(named: Readonly<Record<string, T>> = {}): Map<string, T> =>
    new Map(Object.entries(named).map(([name, value]): [string, T] => [directory.find(name).target.key, value]));
  stimulus.aliases = new Map(Object.entries(inputs.aliases ?? {}));
  const stray = Object.keys(inputs.sampling ?? {}).find((name): boolean => !holdsHandles(directory.find(name).layout));
  if (stray !== undefined) throw new InputError(`${stray} is no image or sampler, and cannot be told how to sample`);
  stimulus.sampling = byKey(inputs.sampling);
  if (inputs.draw) {
    if (program.entry.model !== ExecutionModel.Fragment) throw new InputError("only a fragment shader can be drawn");
    const { width, height } = inputs.draw;
    stimulus.raster = { width, height, corners: byKey(inputs.draw.corners) };
    stimulus.dispatch = { localSize: [2, 2, 1], workgroups: [Math.ceil(width / 2), Math.ceil(height / 2), 1] };
  }
  putValues(stimulus, program, directory, inputs.values ?? {});
  return stimulus;
}

/** Inputs that repeat every run made with a stimulus. They go by offset, so they need neither names nor types. */
export function inputsOf(stimulus: Stimulus, program: Program): Inputs {
  const memory: Record<string, Record<string, string | number>> = {};
  for (const [key, { cells, size }] of stimulus.sources) {
    const spelled = [...cells.byOffset].map(([offset, { type, value }]) => [
      offset,
      `${type.name} ${laneToJson(type, value)}`,
    ]);
    if (size !== undefined) spelled.push(["size", size]);
    if (spelled.length !== 0) memory[key] = Object.fromEntries(spelled);
  }
  const types = specializationTypes(program.module);
  const specialization = [...stimulus.specialization].map(([id, value]) => [
    id,
    laneToJson(types.get(id) as ScalarType, value),
  ]);
  const { texel } = stimulus;
  return {
    version: 1,
    entry: program.entry.name,
    stage: stageOf(program.entry),
    seed: stimulus.worldSeed,
    ...(texel !== undefined && { texel: Number.isFinite(texel) ? texel : String(texel) }),
    dispatch: stimulus.dispatch,
    specialization: Object.fromEntries(specialization),
    memory,
    ...(stimulus.aliases.size !== 0 && { aliases: Object.fromEntries(stimulus.aliases) }),
  };
}
