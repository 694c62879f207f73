import {
  builderBefore,
  Dim,
  ImageOperands,
  type Instruction,
  laneCount,
  type Module,
  Op,
  scalarOf,
  widthOf,
} from "@spirvana/ir";
import { imageOperand, setImageOperand } from "../../shared/image-operands.js";

const EXPLICIT_FORMS: ReadonlyMap<Op, Op> = new Map([
  [Op.ImageSampleImplicitLod, Op.ImageSampleExplicitLod],
  [Op.ImageSampleDrefImplicitLod, Op.ImageSampleDrefExplicitLod],
  [Op.ImageSparseSampleImplicitLod, Op.ImageSparseSampleExplicitLod],
  [Op.ImageSparseSampleDrefImplicitLod, Op.ImageSparseSampleDrefExplicitLod],
]);

/** Whether an image instruction takes its level of detail from the coordinates of neighbouring invocations. */
export function takesDerivatives({ op }: Instruction): boolean {
  const others = [Op.ImageSampleProjImplicitLod, Op.ImageSampleProjDrefImplicitLod, Op.ImageQueryLod];
  return EXPLICIT_FORMS.has(op) || others.includes(op);
}

/** Has a sample take gradients that are computed before it, so that it may go where its neighbours do not. */
export function makeGradientsExplicit(module: Module, sample: Instruction): boolean {
  const op = EXPLICIT_FORMS.get(sample.op);
  const bias = imageOperand(sample, ImageOperands.Bias);
  if (op === undefined || [sample.arg1, bias].some((it): boolean => !!it && widthOf(it.valueType) !== 32)) return false;
  const coordinates = withoutLayer(module, sample);
  const type = coordinates.valueType;
  const b = builderBefore(sample);
  const scale = bias && b.emit(Op.GlslExp2, [bias]);
  const gradients = [Op.DPdx, Op.DPdy].map((derivative: Op): Instruction => {
    const gradient = b.emit(derivative, [coordinates]);
    const product = type.op === Op.TypeVector ? Op.VectorTimesScalar : Op.FMul;
    return scale ? b.emitAs(type, product, [gradient, scale]) : gradient;
  });
  setImageOperand(sample, ImageOperands.Bias, []);
  setImageOperand(sample, ImageOperands.Grad, gradients);
  sample.setOp(op);
  return true;
}

function withoutLayer(module: Module, sample: Instruction): Instruction {
  const coordinates = sample.arg1;
  const dim = sample.arg0.valueType.arg0.literal(0);
  const lanes = dim === Dim.Cube ? 3 : dim + 1;
  if (laneCount(coordinates.valueType) === lanes) return coordinates;
  const type = module.types.vector(scalarOf(coordinates.valueType), lanes);
  const b = builderBefore(sample);
  if (lanes === 1) return b.extract(coordinates, [0]);
  return b.emitAs(type, Op.VectorShuffle, [coordinates, coordinates], [...Array(lanes).keys()]);
}
