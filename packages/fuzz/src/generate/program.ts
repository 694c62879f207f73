import {
  BuiltIn,
  Capability,
  Decoration,
  decorate,
  ExecutionMode,
  ExecutionModel,
  type Func,
  type Instruction,
  MemoryModel,
  Module,
  Op,
  partCount,
  StorageClass,
} from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import type { Random } from "@spirvana/numeric/internal";
import { addFunction, addGlobalVariable, arrayOf, structOf } from "../builder.js";
import { EchoingRandom } from "../random.js";
import { type Family, invocationsOf } from "./family.js";
import { chooseFeatures, type Dialect, type Features } from "./features.js";

/** A finished function that later ones may call. */
export interface Callee {
  readonly fn: Func;
  /** About how many instructions a call can run. */
  readonly cost: number;
}

/** A program's descriptors, and its functions that take or give what they hold. */
export interface Textures {
  readonly imageType: Instruction;
  readonly samplerType: Instruction;
  readonly combinedType: Instruction;
  /** Two variables of each of those types. */
  readonly variables: Instruction[];
  readonly array: Instruction;
  readonly storageImage: Instruction;
  /** They take a condition, and return an image or a sampler. */
  readonly choosers: Func[];
  /** They take an image and a sampler, or pointers to them, and a coordinate. */
  readonly readers: Func[];
}

/** The length of each array in the buffer of results. */
export const RESULT_SLOTS: number = 32;

const WIDTH_CAPABILITIES: Readonly<Record<string, Capability>> = {
  i8: Capability.Int8,
  i16: Capability.Int16,
  i64: Capability.Int64,
  f16: Capability.Float16,
  f64: Capability.Float64,
};

/** The module of a random program, with the types and global variables that its functions draw on. */
export class Program {
  readonly module: Module = new Module();
  readonly random: EchoingRandom;
  readonly family: Family;
  readonly dialect: Dialect;
  readonly features: Features;
  readonly invocations: number;
  readonly main: Func;
  /** Few types, so that values meet. Each integer width is here with both signs. */
  readonly integers: Instruction[];
  readonly floats: Instruction[];
  /** The types of variables, parameters and results. */
  readonly types: Instruction[];
  /** The built-in that tells invocations apart: their global id, or a fragment's coordinates. */
  readonly position: Instruction;
  /** A fragment shader's input of two floats, which may be any. */
  readonly varying: Instruction | undefined;
  /** The inputs, which the program also writes. */
  readonly data: Instruction;
  /** Inputs that never change: a block that holds an array of four vectors. */
  readonly table: Instruction;
  readonly results: Instruction;
  /** The global variables that statements read and write. */
  readonly variables: Instruction[] = [];
  /** Workgroup blocks that share their memory. */
  readonly views: Instruction[] = [];
  textures: Textures | undefined;
  /** The acceleration structure, once a ray query needs it. */
  scene: Instruction | undefined;
  readonly callees: Callee[] = [];
  /** Bit patterns that recur, since many rules need one constant twice. */
  readonly favourites: bigint[];
  nextSlot: number = 0;
  private readonly taste: Random;
  private readonly tastes = new Map<object, number[]>();

  constructor(random: EchoingRandom, family: Family, dialect: Dialect) {
    const { module } = this;
    const { types } = module;
    this.random = random;
    this.family = family;
    this.dialect = dialect;
    this.invocations = invocationsOf(family);
    this.taste = new EchoingRandom(random.word());
    module.version = random.pick([0x10300, 0x10300, 0x10400, 0x10500, 0x10600]);
    module.capabilities.add(Capability.Shader);
    this.main = addFunction(module, types.void(), []);
    this.features = chooseFeatures(random, family, dialect, module.version);
    this.declareEntryPoint();

    const integerWidths = [32, ...[8, 16, 64].filter((): boolean => random.chance(0.35))];
    const { textures, matrices, nanGuards } = this.features;
    const needsFloats = family === "fragment" || textures || matrices || nanGuards;
    const floatWidths =
      random.chance(0.3) && !needsFloats ? [] : [32, ...[16, 64].filter((): boolean => random.chance(0.4))];
    for (const name of [...integerWidths.map((n) => `i${n}`), ...floatWidths.map((n) => `f${n}`)]) {
      const capability = WIDTH_CAPABILITIES[name];
      if (capability) module.capabilities.add(capability);
    }
    if (dialect === "ieee") for (const width of floatWidths) this.declareFloatControls(width);
    this.integers = integerWidths.flatMap((width): Instruction[] => [types.int(width, false), types.int(width, true)]);
    this.floats = floatWidths.map((width: number): Instruction => types.float(width));
    this.types = this.chooseTypes();
    this.favourites = tabulate(3, (): bigint => BigInt(random.between(-4, 17)));

    const uint = types.int(32, false);
    if (family === "fragment") {
      this.position = this.addInput(BuiltIn.FragCoord, types.vector(types.float(32), 4));
      this.varying = addGlobalVariable(module, StorageClass.Input, types.vector(types.float(32), 2));
      decorate(this.varying, Decoration.Location, [0]);
    } else this.position = this.addInput(BuiltIn.GlobalInvocationId, types.vector(uint, 3));
    const row = this.laidOutArray(uint, 4, 4);
    const members = [this.laidOutArray(row, 3, 16), this.laidOutArray(types.vector(uint, 4), 2, 16), row];
    this.data = this.addRecords(0, members, [0, 48, 80], 96);
    const slots = [uint, types.float(32), ...(floatWidths.includes(64) ? [types.float(64)] : [])];
    const arrays = slots.map((type): Instruction => this.laidOutArray(type, RESULT_SLOTS, type.literal(0) / 8));
    this.results = this.addRecords(1, arrays, [0, 4 * RESULT_SLOTS, 8 * RESULT_SLOTS], 16 * RESULT_SLOTS);
    // What a divided quad reports is undefined, and must not come back through a buffer that is bound to the same memory.
    if (family === "fragment") decorate(this.results, Decoration.Restrict);
    this.table = this.bind(2, StorageClass.Uniform, this.block([this.laidOutArray(types.vector(uint, 4), 4, 16)], [0]));
  }

  require(capability: Capability, extension?: string): void {
    this.module.capabilities.add(capability);
    if (extension) this.module.extensions.add(extension);
  }

  laidOutArray(element: Instruction, length: number, stride: number): Instruction {
    const { module } = this;
    const type = module.create(Op.TypeArray, null, [
      element,
      module.constants.scalar(module.types.int(32, false), length),
    ]);
    decorate(type, Decoration.ArrayStride, [stride]);
    return module.addGlobal(type);
  }

  block(members: readonly Instruction[], offsets: readonly number[]): Instruction {
    const type = this.laidOutStruct(members, offsets);
    decorate(type, Decoration.Block);
    return type;
  }

  /** Declares a resource in set 0. */
  bind(binding: number, storage: StorageClass, type: Instruction): Instruction {
    const variable = addGlobalVariable(this.module, storage, type);
    decorate(variable, Decoration.DescriptorSet, [0]);
    decorate(variable, Decoration.Binding, [binding]);
    return variable;
  }

  /**
   * An entry of a table of weighted choices. Each program scales the weights in its own way, because a fault often
   * needs much of one feature and none of another.
   */
  choose<T>(table: readonly (readonly [number, T])[]): T {
    let weights = this.tastes.get(table);
    if (!weights) {
      weights = table.map(([weight]): number => weight * this.taste.pick([0.05, 0.3, 1, 1, 1, 4]));
      this.tastes.set(table, weights);
    }
    return (table[this.random.weighted(weights)] as readonly [number, T])[1];
  }

  private chooseTypes(): Instruction[] {
    const { random, module, floats } = this;
    const { types } = module;
    const scalars = [types.int(32, false), ...tabulate(3, (): Instruction => random.pick(this.integers)), ...floats];
    const chosen = [...scalars, ...scalars, types.bool()];
    const lanes = random.between(2, 4);
    const vector = (): Instruction =>
      types.vector(random.pick(chosen), random.chance(0.7) ? lanes : random.between(2, 4));
    chosen.push(...tabulate(random.below(5), vector));
    if (floats.length !== 0 && random.chance(0.25)) {
      const column = types.vector(random.pick(floats), lanes);
      chosen.push(column, module.intern(Op.TypeMatrix, null, [column], [random.between(2, 3)]));
    }
    for (let count = random.below(4); count > 0; count--) {
      const part = (): Instruction => random.pick(random.chance(0.3) ? chosen.slice(-2) : chosen);
      const size = random.between(1, 4);
      chosen.push(random.chance(0.5) ? arrayOf(module, part(), size) : structOf(module, tabulate(size, part)));
    }
    return this.features.matrices ? [...chosen, ...this.relatedAggregates(chosen)] : chosen;
  }

  /** Matrices with one type of column, and a longer form of each array and struct. */
  private relatedAggregates(chosen: readonly Instruction[]): Instruction[] {
    const { random, module } = this;
    const column = module.types.vector(random.pick(this.floats), random.between(2, 4));
    const widths = random.shuffled([2, 3, 4]).slice(1);
    const longer = chosen.flatMap((type: Instruction): Instruction[] => {
      if (type.op === Op.TypeArray) return [arrayOf(module, type.arg0, (partCount(type) as number) + 1)];
      return type.op === Op.TypeStruct ? [structOf(module, [...type.args(), column])] : [];
    });
    return [column, ...widths.map((n): Instruction => module.intern(Op.TypeMatrix, null, [column], [n])), ...longer];
  }

  private declareEntryPoint(): void {
    const { module, features } = this;
    const model = this.family === "fragment" ? ExecutionModel.Fragment : ExecutionModel.GLCompute;
    module.entryPoints.push({ model, name: "main", function: this.main.definition, interface: [] });
    if (this.family === "fragment") this.addMode(ExecutionMode.OriginUpperLeft);
    else this.addMode(ExecutionMode.LocalSize, this.invocations, 1, 1);
    if (features.reconvergence === "at merges") {
      module.extensions.add("SPV_KHR_subgroup_uniform_control_flow");
      this.addMode(ExecutionMode.SubgroupUniformControlFlowKHR);
    } else if (features.reconvergence === "maximal") {
      module.extensions.add("SPV_KHR_maximal_reconvergence");
      this.addMode(ExecutionMode.MaximallyReconvergesKHR);
    }
    if (features.vulkanMemoryModel) {
      module.memoryModel = MemoryModel.Vulkan;
      this.require(Capability.VulkanMemoryModel, "SPV_KHR_vulkan_memory_model");
      this.require(Capability.VulkanMemoryModelDeviceScope);
    }
  }

  private addMode(...literals: number[]): void {
    this.module.modes.push(this.module.create(Op.ExecutionMode, null, [this.main.definition], literals));
  }

  private declareFloatControls(width: number): void {
    const declare = (capability: Capability, mode: ExecutionMode): void => {
      this.module.capabilities.add(capability);
      this.addMode(mode, width);
    };
    this.module.extensions.add("SPV_KHR_float_controls");
    declare(Capability.SignedZeroInfNanPreserve, ExecutionMode.SignedZeroInfNanPreserve);
    if (this.random.chance(0.3)) declare(Capability.DenormPreserve, ExecutionMode.DenormPreserve);
    if (this.random.chance(0.2)) declare(Capability.RoundingModeRTZ, ExecutionMode.RoundingModeRTZ);
  }

  private addInput(builtIn: BuiltIn, type: Instruction): Instruction {
    const input = addGlobalVariable(this.module, StorageClass.Input, type);
    decorate(input, Decoration.BuiltIn, [builtIn]);
    return input;
  }

  private laidOutStruct(members: readonly Instruction[], offsets: readonly number[]): Instruction {
    const type = this.module.create(Op.TypeStruct, null, members);
    type.decorations = members.map((_, member: number) => ({
      op: Op.MemberDecorate,
      member,
      kind: Decoration.Offset,
      literals: [offsets[member] as number],
      ids: [],
    }));
    return this.module.addGlobal(type);
  }

  /** A storage buffer of one record of `size` bytes for each invocation. */
  private addRecords(binding: number, members: readonly Instruction[], offsets: number[], size: number): Instruction {
    const block =
      this.invocations === 1
        ? this.block(members, offsets)
        : this.block([this.laidOutArray(this.laidOutStruct(members, offsets), this.invocations, size)], [0]);
    return this.bind(binding, StorageClass.StorageBuffer, block);
  }
}
