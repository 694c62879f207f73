import {
  type Block,
  bodyOf,
  builderBefore,
  type Func,
  ImageOperands,
  type Instruction,
  isOp,
  LoopControl,
  laneCount,
  type Module,
  Op,
  OpClass,
  scalarOf,
  widthOf,
} from "@spirvana/ir";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { imageOperand, setImageOperand, useConstantOffset } from "../../shared/image-operands.js";
import { withBits } from "../memory-model/operands.js";

const AT_TEXELS: readonly Op[] = [Op.ImageFetch, Op.ImageSparseFetch, Op.ImageRead, Op.ImageSparseRead, Op.ImageWrite];

/** The `Offset` of a sample, which Vulkan allows only as a constant. */
export function samplingOffset(inst: Instruction): Instruction | undefined {
  return isOp(inst.op, OpClass.Gather) || AT_TEXELS.includes(inst.op)
    ? undefined
    : imageOperand(inst, ImageOperands.Offset);
}

/** Marks `Unroll` the innermost unmarked loop around the computation of each sampling offset. */
export const unrollForOffsets: FunctionPass = functionPass("unroll-for-offsets", (fn: Func): boolean => {
  const { constructs } = fn;
  const loops = new Set<Block>();
  for (const inst of bodyOf(fn)) {
    const block = samplingOffset(inst)?.block;
    let loop = block && (block.continueTarget ? block : constructs.around(block).loop);
    while (loop && (loop.control[0] ?? 0) & (LoopControl.Unroll | LoopControl.DontUnroll))
      loop = constructs.around(loop).loop;
    if (loop) loops.add(loop);
  }
  for (const loop of loops) loop.setMerge(loop.merge, loop.continueTarget, withBits(loop.control, LoopControl.Unroll));
  return loops.size !== 0;
});

/** Makes each `Offset` a `ConstOffset` where it can be, and else adds it to the coordinates where those are texels. */
export const legalizeOffsets: FunctionPass = functionPass("legalize-offsets", (fn: Func): boolean =>
  bodyOf(fn)
    .map((inst: Instruction): boolean => legalizeOffset(fn.module, inst))
    .includes(true),
);

function legalizeOffset(module: Module, inst: Instruction): boolean {
  const offset = imageOperand(inst, ImageOperands.Offset);
  if (!offset) return false;
  const isFixedLane = (lane: Instruction): boolean =>
    laneCount(lane.valueType) === 1 && isOp(lane.op, OpClass.Constant);
  if (offset.op === Op.CompositeConstruct && offset.everyArg(isFixedLane)) {
    const constant = module.addGlobal(module.create(Op.SpecConstantComposite, offset.type, offset.args()));
    setImageOperand(inst, ImageOperands.Offset, [constant]);
  }
  return useConstantOffset(inst) || (AT_TEXELS.includes(inst.op) && addToCoordinates(module, inst, offset));
}

function addToCoordinates(module: Module, inst: Instruction, offset: Instruction): boolean {
  const { arg1: coordinates } = inst;
  const lane = scalarOf(offset.valueType);
  const type = coordinates.valueType;
  if (scalarOf(type).op !== Op.TypeInt || widthOf(type) !== widthOf(lane)) return false;
  // An array's layer has no offset.
  const zeros = Array<Instruction>(Math.max(laneCount(type) - laneCount(offset.valueType), 0)).fill(
    module.constants.zero(lane),
  );
  const wideType = module.types.vector(lane, laneCount(type));
  const b = builderBefore(inst);
  const step = zeros.length === 0 ? offset : b.construct(wideType, [offset, ...zeros]);
  inst.setArg(1, b.emitAs(type, Op.IAdd, [coordinates, step]));
  setImageOperand(inst, ImageOperands.Offset, []);
  return true;
}
