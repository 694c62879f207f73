// Images and samplers: where they come from, the calls that they pass through, and the ways to read them.
import {
  Capability,
  Decoration,
  Dim,
  decorate,
  type Func,
  hasDecoration,
  ImageFormat,
  ImageOperands,
  type Instruction,
  MemorySemantics,
  Op,
  pointeeOf,
  Scope,
  StorageClass,
} from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import { addFunction, arrayOf } from "../builder.js";
import { condition, uniformCondition } from "./booleans.js";
import { STORED } from "./constants.js";
import { when } from "./idioms.js";
import { input, observe } from "./memory.js";
import type { Program, Textures } from "./program.js";
import { limited, ranged } from "./ranges.js";
import { below, confine, value } from "./values.js";
import { Writer } from "./writer.js";

/** Every texture has at least this many texels each way, and the array this many textures. */
const SIZE: number = 3;

function declareTextures(program: Program): Textures {
  const { module } = program;
  const image = (scalar: Instruction, sampled: number, format: ImageFormat): Instruction =>
    module.intern(Op.TypeImage, null, [scalar], [Dim.Dim2D, 0, 0, 0, sampled, format]);
  let binding = 3;
  const declare = (type: Instruction): Instruction => program.bind(binding++, StorageClass.UniformConstant, type);
  const imageType = image(module.types.float(32), 1, ImageFormat.Unknown);
  const samplerType = module.intern(Op.TypeSampler, null, [], []);
  const combinedType = module.intern(Op.TypeSampledImage, null, [imageType], []);
  const variables = [imageType, samplerType, combinedType].flatMap((type) => [type, type].map(declare));
  const array = declare(arrayOf(module, imageType, SIZE));
  const storageImage = declare(image(module.types.int(32, false), 2, ImageFormat.R32ui));
  if (!program.features.vulkanMemoryModel) decorate(storageImage, Decoration.Volatile);
  return { imageType, samplerType, combinedType, variables, array, storageImage, choosers: [], readers: [] };
}

const texturesOf = (w: Writer): Textures => w.program.textures as Textures;
const floats = (w: Writer, lanes: number): Instruction => w.module.types.vector(w.module.types.float(32), lanes);

function variableOf(w: Writer, type: Instruction): Instruction {
  return w.random.pick(texturesOf(w).variables.filter(({ valueType }): boolean => pointeeOf(valueType) === type));
}

/** An image or a sampler, which is the same in all invocations. */
function handle(w: Writer, type: Instruction): Instruction {
  const chooser = w.random.pick(texturesOf(w).choosers.filter(({ definition }): boolean => definition.type === type));
  if (!chooser || w.random.chance(0.6)) return w.load(variableOf(w, type));
  return w.call(chooser, [w.random.chance(0.7) ? uniformCondition(w) : w.module.constants.bool(w.random.chance(0.5))]);
}

function nonUniform(value: Instruction): Instruction {
  decorate(value, Decoration.NonUniform);
  return value;
}

function anyImage(w: Writer): Instruction {
  const { array, imageType } = texturesOf(w);
  if (w.random.chance(0.75)) return handle(w, imageType);
  w.program.require(Capability.ShaderNonUniform, "SPV_EXT_descriptor_indexing");
  w.program.require(Capability.SampledImageArrayNonUniformIndexing);
  const index = nonUniform(w.op(Op.CopyObject, confine(w, value(w, w.uint, 0), SIZE)));
  return nonUniform(w.load(nonUniform(w.chain(array, imageType, [index]))));
}

function combine(w: Writer, image: Instruction, sampler: Instruction): Instruction {
  const combined = w.emit(Op.SampledImage, texturesOf(w).combinedType, [image, sampler]);
  return hasDecoration(image, Decoration.NonUniform) ? nonUniform(combined) : combined;
}

export function sampledImage(w: Writer): Instruction {
  const { combinedType, samplerType } = texturesOf(w);
  return w.random.chance(0.4) ? handle(w, combinedType) : combine(w, anyImage(w), handle(w, samplerType));
}

function sampleLevel(w: Writer, texture: Instruction, coordinate: Instruction): Instruction {
  const level = w.number(floats(w, 1), w.random.below(2));
  return w.emit(Op.ImageSampleExplicitLod, floats(w, 4), [texture, coordinate, level], [ImageOperands.Lod]);
}

function texelCoordinate(w: Writer): Instruction {
  return below(w, w.module.types.vector(w.uint, 2), SIZE, 0);
}

function fetch(w: Writer, image: Instruction, coordinate: Instruction, operands: number = 0): Instruction {
  return w.emit(Op.ImageFetch, floats(w, 4), [image, coordinate, w.number(w.uint, 0)], [ImageOperands.Lod | operands]);
}

function readThroughCall(w: Writer, reader: Func): Instruction {
  const args = reader.parameters.map(({ valueType }: Instruction): Instruction => {
    if (valueType.op === Op.TypeVector) return value(w, valueType, 0);
    return valueType.op === Op.TypePointer ? variableOf(w, valueType.arg0) : handle(w, valueType);
  });
  return w.call(reader, args);
}

function read(w: Writer): Instruction {
  const reader = w.random.pick(texturesOf(w).readers);
  if (reader && w.random.chance(0.35)) return readThroughCall(w, reader);
  if (w.random.chance(0.3)) return fetch(w, anyImage(w), texelCoordinate(w));
  const texture = sampledImage(w);
  // A call may come between the load and its use.
  const coordinate =
    reader && w.random.chance(0.25)
      ? w.emit(Op.VectorShuffle, floats(w, 2), new Array(2).fill(readThroughCall(w, reader)), [0, 1])
      : value(w, floats(w, 2), 1);
  return sampleLevel(w, texture, coordinate);
}

/** Reads a texture in a way that needs no neighbours, and lets later code use the result. */
export function readTexture(w: Writer): void {
  const lane = ranged(w, w.extract(read(w), w.random.below(4)), Number.POSITIVE_INFINITY);
  observe(w, w.offer(limited(w, lane, STORED.bound)));
}

/** Reads one texel again and again, where others may write it, and uses only some of the results. */
export function readSharedTexel(w: Writer): void {
  const { random, program } = w;
  const { storageImage, imageType } = texturesOf(w);
  const { vulkanMemoryModel } = program.features;
  const isFetch = vulkanMemoryModel && random.chance(0.6);
  const usesBarrier = isFetch && program.invocations === 1 && random.chance(0.4);
  const operand = usesBarrier ? ImageOperands.NonPrivateTexel : ImageOperands.VolatileTexel;
  const coordinate = texelCoordinate(w);
  const image = w.load(isFetch ? variableOf(w, imageType) : storageImage);
  for (let count = random.between(usesBarrier ? 2 : 1, 3); count > 0; count--) {
    const texel = isFetch
      ? fetch(w, image, coordinate, operand)
      : w.emit(Op.ImageRead, w.module.types.vector(w.uint, 4), [image, coordinate], vulkanMemoryModel ? [operand] : []);
    if (random.chance(0.7)) observe(w, w.extract(texel, 0));
    if (!usesBarrier) continue;
    const semantics = MemorySemantics.Acquire | MemorySemantics.ImageMemory | MemorySemantics.MakeVisible;
    const operands = [Scope.Workgroup, Scope.QueueFamily, semantics].map((n): Instruction => w.number(w.uint, n));
    w.emit(Op.ControlBarrier, null, operands);
  }
}

function writeChooser({ program, repertoire }: Writer, type: Instruction): Func {
  const w = new Writer(program, repertoire, addFunction(program.module, type, [program.module.types.bool()]));
  const leave = (): void => w.end(Op.ReturnValue, [w.load(variableOf(w, type))], []);
  const returnsEarly = w.random.chance(0.7);
  when(w, w.fn.parameters[0] as Instruction, true, returnsEarly ? leave : (): void => observe(w, input(w, w.uint)));
  leave();
  return w.fn;
}

function writeReader({ program, repertoire }: Writer, { imageType, samplerType }: Textures): Func {
  const { module, random } = program;
  const float = module.types.float(32);
  const byPointer = random.chance(0.5);
  const handles = [imageType, samplerType].map(
    (type): Instruction => (byPointer ? module.types.pointer(StorageClass.UniformConstant, type) : type),
  );
  const fn = addFunction(module, module.types.vector(float, 4), [...handles, module.types.vector(float, 2)]);
  const w = new Writer(program, repertoire, fn);
  const [image, sampler, coordinate] = fn.parameters as [Instruction, Instruction, Instruction];
  const held = (parameter: Instruction): Instruction => (byPointer ? w.load(parameter) : parameter);
  const leave = (): void =>
    w.end(Op.ReturnValue, [sampleLevel(w, combine(w, held(image), held(sampler)), coordinate)], []);
  if (random.chance(0.6)) when(w, condition(w), true, leave);
  leave();
  return fn;
}

export function addTextures(main: Writer): void {
  const { program, random } = main;
  const textures = declareTextures(program);
  program.textures = textures;
  const types = [textures.imageType, textures.samplerType, textures.combinedType];
  textures.choosers.push(...tabulate(random.pick([0, 0, 1, 2]), (): Func => writeChooser(main, random.pick(types))));
  textures.readers.push(...tabulate(random.below(2), (): Func => writeReader(main, textures)));
}
