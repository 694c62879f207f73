import { Capability, constantIndex, type Instruction, Op, partCount, Scope, StorageClass, widthOf } from "@spirvana/ir";
import { Holds } from "../../model/contents.js";
import { span } from "../../model/queries.js";
import * as is from "../../model/shapes.js";
import { type Check, type On, signature, type Validation } from "../../model/validation.js";
import { limitScope } from "../memory/scopes.js";

/** The operands of a cooperative matrix type, in their order. */
enum Part {
  Scope = 1,
  Rows,
  Columns,
  Use,
}

enum Use {
  A,
  B,
  Accumulator,
}

enum Reduce {
  Row = 1,
  Column = 2,
  TwoByTwo = 4,
}

const MATRIX: is.Shape = is.shape("cooperative matrix", is.isCooperativeMatrix);
const VECTOR: is.Shape = is.shape("cooperative vector", ({ op }): boolean => op === Op.TypeVectorIdEXT);

function partOf(type: Instruction, part: Part): number | undefined {
  return part < type.argCount ? constantIndex(type.arg(part)) : undefined;
}

/** Cooperative matrices and vectors. */
export function defineCooperative(on: On): void {
  const { anything, bool, i32, u32, i32or64, constant } = is;
  const fixed = constant(i32);
  const memory = is.pointer(
    anything,
    StorageClass.Workgroup,
    StorageClass.StorageBuffer,
    StorageClass.PhysicalStorageBuffer,
  );
  on(
    [Op.TypeCooperativeMatrixKHR, Op.TypeCooperativeMatrixNV],
    signature(anything, [anything, fixed, fixed, fixed, fixed], checkType),
  );
  on([Op.TypeVectorIdEXT], signature(anything, [anything, fixed]));
  on([Op.CooperativeMatrixLoadKHR], signature(MATRIX, [memory, fixed]));
  on([Op.CooperativeMatrixStoreKHR], signature(anything, [memory, MATRIX, fixed]));
  on([Op.CooperativeMatrixLoadNV], signature(MATRIX, [memory, is.int, constant(bool)]));
  on([Op.CooperativeMatrixStoreNV], signature(anything, [memory, MATRIX, is.int, constant(bool)]));
  const lengthOf = (op: Op): Check =>
    signature(u32, [], (inst, v): unknown => v.expectType(inst, inst.arg0, is.declaredBy(op)));
  on([Op.CooperativeMatrixLengthKHR], lengthOf(Op.TypeCooperativeMatrixKHR));
  on([Op.CooperativeMatrixLengthNV], lengthOf(Op.TypeCooperativeMatrixNV));
  on(
    [Op.CooperativeMatrixMulAddKHR, Op.CooperativeMatrixMulAddNV],
    signature(MATRIX, [MATRIX, MATRIX, MATRIX], checkMulAdd),
  );
  on([Op.CooperativeMatrixConvertNV, Op.CooperativeMatrixTransposeNV], signature(MATRIX, [MATRIX], checkConversion));
  on([...span(Op.ConvertFToU, Op.FConvert), Op.Bitcast], checkConversion);
  on([Op.CooperativeMatrixReduceNV], signature(MATRIX, [MATRIX], checkReduce));
  on([Op.CooperativeMatrixPerElementOpNV], signature(MATRIX, [MATRIX], checkPerElement));
  on([Op.CompositeConstruct, Op.ConstantComposite, Op.SpecConstantComposite], checkConstruct);

  const matrixOperands = [anything, i32or64, fixed];
  const sizes = [fixed, fixed, fixed, constant(bool), i32];
  on(
    [Op.CooperativeVectorMatrixMulNV],
    signature(VECTOR, [VECTOR, fixed, ...matrixOperands, ...sizes], checkVectorSizes(5)),
  );
  on(
    [Op.CooperativeVectorMatrixMulAddNV],
    signature(VECTOR, [VECTOR, fixed, ...matrixOperands, ...matrixOperands, ...sizes], checkVectorSizes(8)),
  );
  on([Op.CooperativeVectorReduceSumAccumulateNV], signature(anything, [anything, i32or64, VECTOR]));
  on(
    [Op.CooperativeVectorOuterProductAccumulateNV],
    signature(anything, [anything, i32or64, VECTOR, VECTOR, fixed, fixed, i32], (inst, v): void =>
      v.expectSame(inst, "each lane of B", inst.arg(3).valueType.arg0, inst.arg(2).valueType.arg0),
    ),
  );

  const words = is.array(is.either(i32, is.f32, is.f16));
  on(
    [Op.BitCastArrayQCOM],
    signature(words, [words], (inst, v): void =>
      v.expectCount(inst, "its result's bits", bitsOfArray(inst.valueType), bitsOfArray(inst.arg0.valueType)),
    ),
  );
  on(
    [Op.ExtractSubArrayQCOM],
    signature(words, [words, i32], (inst, v): void =>
      v.expectSame(inst, "each element of its result", inst.valueType.arg0, inst.arg0.valueType.arg0),
    ),
  );
  const numbers = is.array(is.number);
  on(
    [Op.CompositeConstructCoopMatQCOM],
    signature(MATRIX, [numbers], (inst, v): void => checkLine(inst, inst.valueType, inst.arg0.valueType, v)),
  );
  on(
    [Op.CompositeExtractCoopMatQCOM],
    signature(numbers, [MATRIX], (inst, v): void => checkLine(inst, inst.arg0.valueType, inst.valueType, v)),
  );
}

function checkType(type: Instruction, v: Validation): void {
  v.expectType(type, type.arg0, is.number);
  const holds = v.holds(type.arg0);
  if (holds & Holds.BFloat16) v.need(type, "bfloat16", Capability.BFloat16CooperativeMatrixKHR);
  if (holds & Holds.Float8) v.need(type, "8-bit floats", Capability.Float8CooperativeMatrixEXT);
  const scope = partOf(type, Part.Scope);
  if (v.isVulkan && scope !== undefined && type.op === Op.TypeCooperativeMatrixKHR) {
    limitScope(type, scope, [Scope.Workgroup, Scope.Subgroup], "Scope-12243", v);
  }
}

/** Requires a part of one matrix to equal a part of another. */
function expectPart(
  inst: Instruction,
  [first, part]: [Instruction, Part],
  [second, other]: [Instruction, Part],
  v: Validation,
): void {
  const what = `the ${Part[part]} of %${first.id}, to fit the ${Part[other]} of %${second.id},`;
  v.expectCount(inst, what, partOf(first.valueType, part), partOf(second.valueType, other));
}

function checkMulAdd(inst: Instruction, v: Validation): void {
  const [a, b, c] = [inst.arg0, inst.arg1, inst.arg(2)];
  for (const operand of [a, b, c]) expectPart(inst, [operand, Part.Scope], [inst, Part.Scope], v);
  for (const operand of [a, c]) expectPart(inst, [operand, Part.Rows], [inst, Part.Rows], v);
  for (const operand of [b, c]) expectPart(inst, [operand, Part.Columns], [inst, Part.Columns], v);
  expectPart(inst, [b, Part.Rows], [a, Part.Columns], v);
}

function checkConversion(inst: Instruction, v: Validation): void {
  const from = inst.arg0;
  if (inst.valueType.op === Op.TypeVectorIdEXT) {
    if (inst.op !== Op.Bitcast)
      v.expectCount(inst, "its result's lanes", is.lanesOf(inst.valueType), is.lanesOf(from.valueType));
  }
  if (!is.isCooperativeMatrix(inst.valueType) || !v.expect(inst, from, MATRIX)) return;
  const swaps = inst.op === Op.CooperativeMatrixTransposeNV;
  expectPart(inst, [inst, Part.Scope], [from, Part.Scope], v);
  expectPart(inst, [inst, Part.Rows], [from, swaps ? Part.Columns : Part.Rows], v);
  expectPart(inst, [inst, Part.Columns], [from, swaps ? Part.Rows : Part.Columns], v);
  const mayChangeUse =
    v.has(Capability.CooperativeMatrixConversionsNV) && partOf(from.valueType, Part.Use) === Use.Accumulator;
  if (!mayChangeUse) expectPart(inst, [inst, Part.Use], [from, Part.Use], v);
  if (swaps || inst.op === Op.CooperativeMatrixConvertNV)
    v.expectSame(inst, "each component", inst.valueType.arg0, from.valueType.arg0);
}

/** The result and parameter types of a function that an instruction calls, or none if it is no function. */
function calleeTypes(inst: Instruction, callee: Instruction, v: Validation): Instruction[] {
  if (callee.op === Op.Function) return callee.arg0.args();
  v.report(inst, "operand-type", { operand: callee, expected: "a function", vuid: "" });
  return [];
}

function checkReduce(inst: Instruction, v: Validation): void {
  const [from, mask] = [inst.arg0, inst.literal(0)];
  if (mask & Reduce.TwoByTwo && mask !== Reduce.TwoByTwo)
    v.report(inst, "conflicting-operands", { operands: ["2x2", "Row and Column"] });
  if (mask === Reduce.Row) expectPart(inst, [inst, Part.Rows], [from, Part.Rows], v);
  if (mask === Reduce.Column) expectPart(inst, [inst, Part.Columns], [from, Part.Columns], v);
  for (const part of mask === Reduce.TwoByTwo ? [Part.Rows, Part.Columns] : []) {
    const whole = partOf(from.valueType, part);
    v.expectCount(inst, `its result's ${Part[part]}`, partOf(inst.valueType, part), whole && whole >>> 1);
  }
  for (const type of calleeTypes(inst, inst.arg1, v))
    v.expectSame(inst, "each value of its function", type, from.valueType.arg0);
}

function checkPerElement(inst: Instruction, v: Validation): void {
  const [result = null, row, column, element = null] = calleeTypes(inst, inst.arg1, v);
  for (const type of [result, element]) v.expectSame(inst, "each value of its function", type, inst.valueType.arg0);
  for (const type of [row, column]) if (type !== undefined) v.expectType(inst, type, is.i32);
}

function checkConstruct(inst: Instruction, v: Validation): void {
  const type = inst.valueType;
  const isMatrix = is.isCooperativeMatrix(type);
  if (!isMatrix && type.op !== Op.TypeVectorIdEXT) return;
  let lanes = 0;
  for (const { valueType } of inst.args()) {
    v.expectSame(inst, "each constituent", isMatrix ? valueType : is.componentOf(valueType), type.arg0);
    lanes += is.lanesOf(valueType) ?? Number.NaN;
  }
  if (!Number.isNaN(lanes)) v.expectCount(inst, "its constituents", lanes, isMatrix ? 1 : is.lanesOf(type));
}

function checkVectorSizes(at: number): Check {
  return (inst, v): void => {
    v.expectCount(inst, "its result's lanes", is.lanesOf(inst.valueType), constantIndex(inst.arg(at)));
    // A packed interpretation puts four values in each lane.
    const isPacked = (constantIndex(inst.arg1) ?? Infinity) > 0xff;
    if (!isPacked)
      v.expectCount(inst, "its input's lanes", is.lanesOf(inst.arg0.valueType), constantIndex(inst.arg(at + 1)));
  };
}

function bitsOfArray(array: Instruction): number | undefined {
  const length = partCount(array);
  return length && length * widthOf(array.arg0);
}

/** An array that holds one row of a matrix, or one column of a B matrix, as its components or packed into words. */
function checkLine(inst: Instruction, matrix: Instruction, line: Instruction, v: Validation): void {
  const use = partOf(matrix, Part.Use);
  if (use === undefined) return;
  const component = matrix.arg0;
  v.expectType(inst, component, is.either(is.integer(use === Use.Accumulator ? 32 : 8), is.f16, is.f32));
  if (!is.u32.fits(line.arg0, v.module)) v.expectSame(inst, "each element of its array", line.arg0, component);
  const length = partOf(matrix, use === Use.B ? Part.Rows : Part.Columns);
  const bits = length && length * widthOf(component);
  v.expectCount(inst, "the bits in its array", bitsOfArray(line), bits);
  if (use !== Use.Accumulator) v.expectCount(inst, "the bits in a line of its matrix", bits, 256);
}
