import { constantIndex, type Instruction, isArrayType, Op, partCount } from "@spirvana/ir";
import * as is from "../../model/shapes.js";
import { type Check, type On, signature, type Validation } from "../../model/validation.js";

enum TensorOperand {
  OutOfBoundsValueARM = 2,
  MakeElementAvailableARM = 4,
  MakeElementVisibleARM = 8,
  NonPrivateElementARM = 16,
}

const MOST_DIMENSIONS: number = 5;
const LAST_CLAMP_MODE: number = 4;

const RANKED: is.Shape = is.shape(
  "tensor with a rank",
  (type): boolean => type.op === Op.TypeTensorARM && type.argCount > 1,
);

/** Arm's tensors, and NVIDIA's tensor layouts and views. */
export function defineTensors(on: On): void {
  const { anything, int, i32, constant } = is;
  const scalar = is.either(is.number, is.bool);
  const elements = is.either(scalar, is.array(scalar));
  const indices = is.array(int);
  on(
    [Op.TypeTensorARM],
    signature(anything, [anything, constant(int), constant(indices)], (type, v): void => {
      v.expectType(type, type.arg0, scalar);
      checkShape(type, v);
    }),
  );
  on([Op.TensorReadARM], signature(elements, [RANKED, indices], checkAccess));
  on([Op.TensorWriteARM], signature(anything, [RANKED, indices, elements], checkAccess));
  on(
    [Op.TensorQuerySizeARM],
    signature(int, [RANKED, constant(int)], (inst, v): void =>
      v.expectWithin(inst, inst.arg1, 0, (rankOf(inst.arg0.valueType) ?? Infinity) - 1),
    ),
  );
  on([Op.ConstantComposite, Op.SpecConstantComposite], checkConstant);

  const [layout, view] = [is.declaredBy(Op.TypeTensorLayoutNV), is.declaredBy(Op.TypeTensorViewNV)];
  on(
    [Op.TypeTensorLayoutNV],
    signature(anything, [i32, i32], (type, v): void => {
      v.expectWithin(type, type.arg0, 1, MOST_DIMENSIONS);
      v.expectWithin(type, type.arg1, 0, LAST_CLAMP_MODE);
    }),
  );
  on([Op.TypeTensorViewNV], signature(anything, [i32, is.bool], checkView));
  const perDimension = (shape: is.Shape, each: number): Check =>
    signature(shape, [shape], (inst, v): void => {
      const dimensions = constantIndex(inst.valueType.arg0);
      v.expectCount(inst, "its values", inst.argCount - 1, dimensions && each * dimensions);
    });
  on(
    [Op.TensorLayoutSetDimensionNV, Op.TensorLayoutSetStrideNV, Op.TensorLayoutSetBlockSizeNV],
    perDimension(layout, 1),
  );
  on([Op.TensorLayoutSliceNV], perDimension(layout, 2));
  on([Op.TensorViewSetDimensionNV, Op.TensorViewSetStrideNV], perDimension(view, 1));
  on(
    [Op.CooperativeMatrixLoadTensorNV, Op.CooperativeMatrixStoreTensorNV],
    signature(anything, [anything, anything, layout], (inst, v): void =>
      v.expectSame(inst, "its object", inst.arg1.type, inst.type),
    ),
  );
}

function rankOf(tensor: Instruction): number | undefined {
  return tensor.argCount > 1 ? constantIndex(tensor.arg1) : undefined;
}

function sizesOf(tensor: Instruction): Instruction[] {
  return tensor.optionalArg(2)?.op === Op.ConstantComposite ? tensor.arg(2).args() : [];
}

function checkShape(type: Instruction, v: Validation): void {
  if (type.argCount > 1) v.expectWithin(type, type.arg1, 1, Infinity);
  if (type.argCount > 2) v.expectCount(type, "the length of its shape", partCount(type.arg(2).valueType), rankOf(type));
  for (const size of sizesOf(type)) v.expectWithin(type, size, 1, Infinity);
}

function checkAccess(inst: Instruction, v: Validation): void {
  const tensor = inst.arg0.valueType;
  const reads = inst.op === Op.TensorReadARM;
  const value = (reads ? inst : inst.arg(2)).valueType;
  v.expectCount(inst, "its coordinates", partCount(inst.arg1.valueType) ?? 0, rankOf(tensor));
  v.expectSame(inst, "each element", isArrayType(value) ? value.arg0 : value, tensor.arg0);
  const [mask = 0] = inst.literals;
  const {
    OutOfBoundsValueARM: fallback,
    MakeElementAvailableARM: available,
    MakeElementVisibleARM: visible,
  } = TensorOperand;
  for (const bit of [fallback, available, visible]) {
    if (!(mask & bit)) continue;
    const operand = TensorOperand[bit];
    if (reads === (bit === available)) v.report(inst, "misplaced-operand", { operand });
    else if (bit === fallback) v.expectSame(inst, "its value out of bounds", inst.arg(2).type, tensor.arg0);
    else if (!(mask & TensorOperand.NonPrivateElementARM))
      v.report(inst, "lone-operand", { operand, needed: "NonPrivateElementARM" });
  }
}

function checkConstant(inst: Instruction, v: Validation): void {
  const tensor = inst.valueType;
  if (tensor.op !== Op.TypeTensorARM) return;
  const [outer, ...inner] = sizesOf(tensor).map(constantIndex);
  v.expectCount(inst, "its constituents", inst.argCount, outer);
  for (const part of outer === undefined ? [] : inst.args()) {
    const type = part.valueType;
    if (inner.length === 0) v.expectSame(inst, "each constituent", type, tensor.arg0);
    else if (v.expect(inst, part, RANKED)) {
      v.expectSame(inst, "each element", type.arg0, tensor.arg0);
      v.expectCount(inst, "the rank of each constituent", rankOf(type), inner.length);
      for (const [i, size] of sizesOf(type).entries())
        v.expectCount(inst, `size ${i} of each constituent`, constantIndex(size), inner[i]);
    }
  }
}

function checkView(type: Instruction, v: Validation): void {
  const order = type.args().slice(2);
  v.expectWithin(type, type.arg0, 1, MOST_DIMENSIONS);
  v.expectCount(type, "the distinct dimensions of its permutation", new Set(order).size, constantIndex(type.arg0));
  for (const dimension of order) v.expectWithin(type, dimension, 0, order.length - 1);
}
