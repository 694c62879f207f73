import {
  Capability,
  type Instruction,
  isArrayType,
  isPointerType,
  isVariable,
  Op,
  pointeeOf,
  rootOf,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { Holds } from "../../model/contents.js";
import { isBlock, isMemoryObject, isPointer, storageName } from "../../model/queries.js";
import type { On, Validation } from "../../model/validation.js";

/** The storage classes that a pointer may be passed to a function in without variable pointers. */
const PASSED: readonly StorageClass[] = [
  StorageClass.UniformConstant,
  StorageClass.Function,
  StorageClass.Private,
  StorageClass.Workgroup,
  StorageClass.AtomicCounter,
  StorageClass.TileImageEXT,
  StorageClass.TileAttachmentQCOM,
  StorageClass.NodePayloadAMDX,
];

/** What may be done with a logical pointer, which has no bits. `verify` sees to the capabilities of phis and selects. */
export function definePointers(on: On): void {
  const relaxable = (ops: readonly Op[], check: (inst: Instruction, v: Validation) => void): void =>
    on(ops, (inst, v): void => {
      if (hasStrictPointers(v)) check(inst, v);
    });
  relaxable([Op.Bitcast, Op.ConvertPtrToU, Op.ConvertUToPtr, Op.CompositeConstruct], refuseLogical);
  relaxable([Op.CompositeInsert, Op.CompositeExtract, Op.ConstantComposite, Op.SpecConstantComposite], refuseLogical);
  relaxable([Op.Load, Op.ConstantNull, Op.PtrAccessChain, Op.UntypedPtrAccessChainKHR], (inst, v): void => {
    if (isLogical(inst.valueType)) checkVariablePointer(inst, inst.valueType, v);
  });
  relaxable([Op.Function], (inst, v): void => {
    if (isLogical(inst.valueType)) needVariablePointers(inst, inst.valueType, v);
  });
  relaxable([Op.Store], (inst, v): void => {
    if (isLogical(inst.arg1.valueType)) needVariablePointers(inst, inst.arg1.valueType, v);
  });
  relaxable([Op.InBoundsPtrAccessChain], refuseLogical);
  relaxable([Op.ArrayLength], (inst, v): void => {
    const { op } = rootOf(inst.arg0);
    const isChosen = op === Op.Phi || op === Op.Select || op === Op.FunctionCall || op === Op.Load;
    if (isChosen && isLogical(inst.arg0.valueType)) v.report(inst, "variable-pointer-length", { pointer: inst.arg0 });
  });
  relaxable([Op.Phi, Op.Select], checkChoice);
  relaxable([Op.FunctionCall], checkArguments);
  on([Op.PtrEqual, Op.PtrNotEqual, Op.PtrDiff], checkComparison);
}

export function hasStrictPointers({ isLogical, options }: Validation): boolean {
  return isLogical && !options.relaxLogicalPointer && !options.beforeHlslLegalization;
}

function isLogical(type: Instruction): boolean {
  return isPointerType(type) && type.literal(0) !== StorageClass.PhysicalStorageBuffer;
}

function refuseLogical(inst: Instruction, v: Validation): void {
  for (let i = -1; i < inst.argCount; i++) {
    const pointer = i < 0 ? inst : inst.arg(i);
    if (pointer.type !== null && isLogical(pointer.type)) v.report(inst, "logical-pointer", { pointer });
  }
}

function needVariablePointers(inst: Instruction, type: Instruction, v: Validation): void {
  const storage = type.literal(0);
  const what = `a variable pointer to ${storageName(storage)}`;
  if (storage === StorageClass.StorageBuffer) v.need(inst, what, Capability.VariablePointersStorageBuffer);
  else if (storage === StorageClass.Workgroup) v.need(inst, what, Capability.VariablePointers);
  else v.report(inst, "variable-pointer-storage", { storage: storageName(storage) });
}

function checkVariablePointer(inst: Instruction, type: Instruction, v: Validation): void {
  const isUntypedStep = inst.op === Op.UntypedPtrAccessChainKHR;
  if (!isUntypedStep || v.isVulkan) needVariablePointers(inst, type, v);
  checkPointee(inst, type, v);
}

function checkPointee(inst: Instruction, type: Instruction, v: Validation): void {
  const pointee = pointeeOf(type);
  if (pointee === null) return;
  if (v.holds(pointee) & Holds.Matrix) v.report(inst, "variable-pointer-target", { what: "a matrix" });
  if (isArrayType(pointee) && isBlock(pointee.arg0))
    v.report(inst, "variable-pointer-target", { what: "an array of blocks" });
}

function checkChoice(inst: Instruction, v: Validation): void {
  if (!isLogical(inst.valueType)) return;
  checkPointee(inst, inst.valueType, v);
  if (v.has(Capability.VariablePointers)) return;
  const [first, second] = new Set(inst.args().filter(isPointer).map(rootOf).filter(isVariable));
  if (first !== undefined && second !== undefined) v.report(inst, "variable-pointer-buffers", { first, second });
}

/** A variable that holds pointers. */
export function checkStoredPointer(variable: Instruction, pointer: Instruction, v: Validation): void {
  if (!hasStrictPointers(v) || !isLogical(pointer) || pointer.literal(0) === StorageClass.NodePayloadAMDX) return;
  needVariablePointers(variable, pointer, v);
  const storage = storageOf(variable);
  if (storage !== StorageClass.Function && storage !== StorageClass.Private) {
    v.report(variable, "storage-contents", { what: "a logical pointer", storage: storageName(storage), vuid: "" });
  }
}

function checkArguments(call: Instruction, v: Validation): void {
  for (let i = 1; i < call.argCount; i++) {
    const pointer = call.arg(i);
    if (!isLogical(pointer.valueType)) continue;
    const storage = storageOf(pointer);
    if (storage === StorageClass.StorageBuffer) needVariablePointers(call, pointer.valueType, v);
    else if (!PASSED.includes(storage)) v.report(call, "argument-storage", { pointer, storage: storageName(storage) });
    else if (!isMemoryObject(pointer) && storage !== StorageClass.UniformConstant) {
      const isVariablePointer = storage === StorageClass.Workgroup && v.has(Capability.VariablePointers);
      if (!isVariablePointer) v.report(call, "not-a-variable", { operand: pointer });
    }
  }
}

function checkComparison(inst: Instruction, v: Validation): void {
  const [left, right] = [inst.arg0.valueType, inst.arg1.valueType];
  if (left.op === Op.TypePointer && right.op === Op.TypePointer) v.expectSame(inst, "its second operand", right, left);
  if (left.literal(0) === StorageClass.PhysicalStorageBuffer) {
    v.report(inst, "variable-pointer-storage", { storage: "PhysicalStorageBuffer" });
  } else if (v.isLogical) needVariablePointers(inst, left, v);
}
