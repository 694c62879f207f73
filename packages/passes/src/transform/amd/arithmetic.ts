// SPV_AMD_shader_trinary_minmax, and the cube-map functions of SPV_AMD_gcn_shader.
import { type Builder, type Instruction, type Module, Op } from "@spirvana/ir";

/** Builds the value of one of AMD's instructions from others. */
export type Translation = (inst: Instruction, builder: Builder, module: Module) => Instruction;

function twice(op: Op): Translation {
  return (inst: Instruction, builder: Builder): Instruction =>
    builder.emitAs(inst.valueType, op, [builder.emitAs(inst.valueType, op, [inst.arg0, inst.arg1]), inst.arg(2)]);
}

/** The middle of three is the first, clamped between the other two. */
function middle(clamp: Op, min: Op, max: Op): Translation {
  return (inst: Instruction, builder: Builder): Instruction => {
    const bound = (op: Op): Instruction => builder.emitAs(inst.valueType, op, [inst.arg1, inst.arg(2)]);
    return builder.emitAs(inst.valueType, clamp, [inst.arg0, bound(min), bound(max)]);
  };
}

/** A direction, and the face of a cube that it points at. Ties go to z, then to y. */
class Direction {
  readonly axes: readonly [x: Instruction, y: Instruction, z: Instruction];
  /** The magnitude of the major axis. */
  readonly magnitude: Instruction;
  private readonly builder: Builder;
  private readonly isYMajor: Instruction;
  private readonly isZMajor: Instruction;
  private readonly isNegative: readonly Instruction[];

  constructor(vector: Instruction, builder: Builder, module: Module) {
    this.builder = builder;
    this.axes = [builder.extract(vector, [0]), builder.extract(vector, [1]), builder.extract(vector, [2])];
    const size = (axis: 0 | 1 | 2): Instruction => builder.emit(Op.GlslFAbs, [this.axes[axis]]);
    const [x, y, z] = [size(0), size(1), size(2)];
    const planar = builder.emit(Op.GlslFMax, [x, y]);
    this.magnitude = builder.emit(Op.GlslFMax, [planar, z]);
    this.isYMajor = builder.emit(Op.FOrdGreaterThanEqual, [y, x]);
    this.isZMajor = builder.emit(Op.FOrdGreaterThanEqual, [z, planar]);
    this.isNegative = this.axes.map((axis): Instruction => builder.emit(Op.FOrdLessThan, [axis, float(module, 0)]));
  }

  /** The one of six values, for +x, -x, +y, -y, +z and -z, that belongs to the face. */
  choose(values: readonly Instruction[]): Instruction {
    const { builder } = this;
    const along = (axis: number): Instruction => {
      const [positive, negative] = values.slice(2 * axis) as [Instruction, Instruction];
      return positive === negative
        ? positive
        : builder.select(this.isNegative[axis] as Instruction, negative, positive);
    };
    return builder.select(this.isZMajor, along(2), builder.select(this.isYMajor, along(1), along(0)));
  }
}

function float({ constants, types }: Module, value: number): Instruction {
  return constants.scalar(types.float(32), new Uint32Array(Float32Array.of(value).buffer)[0] as number);
}

function cubeFaceIndex({ arg0 }: Instruction, builder: Builder, module: Module): Instruction {
  return new Direction(arg0, builder, module).choose([0, 1, 2, 3, 4, 5].map((face) => float(module, face)));
}

/** As in Vulkan's table of cube map face selection. */
function cubeFaceCoordinates({ arg0 }: Instruction, builder: Builder, module: Module): Instruction {
  const direction = new Direction(arg0, builder, module);
  const [x, y, z] = direction.axes;
  const negated = (axis: Instruction): Instruction => builder.emit(Op.FNegate, [axis]);
  const [minusX, minusY, minusZ] = [negated(x), negated(y), negated(z)];
  const half = float(module, 0.5);
  const onFace = (values: readonly Instruction[]): Instruction => {
    const signed = builder.emit(Op.FDiv, [direction.choose(values), direction.magnitude]);
    return builder.emit(Op.FAdd, [builder.emit(Op.FMul, [signed, half]), half]);
  };
  return builder.vector([onFace([minusZ, z, x, x, x, minusX]), onFace([minusY, minusY, z, minusZ, minusY, minusY])]);
}

export const ARITHMETIC: ReadonlyMap<Op, Translation> = new Map([
  [Op.FMin3AMD, twice(Op.GlslFMin)],
  [Op.UMin3AMD, twice(Op.GlslUMin)],
  [Op.SMin3AMD, twice(Op.GlslSMin)],
  [Op.FMax3AMD, twice(Op.GlslFMax)],
  [Op.UMax3AMD, twice(Op.GlslUMax)],
  [Op.SMax3AMD, twice(Op.GlslSMax)],
  [Op.FMid3AMD, middle(Op.GlslFClamp, Op.GlslFMin, Op.GlslFMax)],
  [Op.UMid3AMD, middle(Op.GlslUClamp, Op.GlslUMin, Op.GlslUMax)],
  [Op.SMid3AMD, middle(Op.GlslSClamp, Op.GlslSMin, Op.GlslSMax)],
  [Op.CubeFaceIndexAMD, cubeFaceIndex],
  [Op.CubeFaceCoordAMD, cubeFaceCoordinates],
]);
