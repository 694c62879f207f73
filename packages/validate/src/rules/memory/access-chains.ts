import {
  BuiltIn,
  constantIndex,
  Decoration,
  hasDecoration,
  type Instruction,
  isArrayType,
  Op,
  pointeeOf,
  rootOf,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { builtInOf, heldBy, isBlock } from "../../model/queries.js";
import * as is from "../../model/shapes.js";
import { type On, signature, type Validation } from "../../model/validation.js";
import { hasExplicitLayout } from "./explicit-layout.js";
import { isInUniformBlock, isNegative } from "./memory.js";
import { hasStrictPointers } from "./pointers.js";

const BUFFERS: readonly StorageClass[] = [StorageClass.StorageBuffer, StorageClass.Uniform];
const PER_COMPONENT: number = 1;
const PER_ELEMENT: number = 2;

/** The instructions that make one pointer from another, or ask an array's length. */
export function defineAccessChains(on: On): void {
  const { anything, i32 } = is;
  const untyped = is.declaredBy(Op.TypeUntypedPointerKHR);
  const length = is.unsigned(is.i32or64);
  const stepping = [Op.UntypedPtrAccessChainKHR, Op.UntypedInBoundsPtrAccessChainKHR];
  on([Op.AccessChain, Op.InBoundsAccessChain], checkIndices);
  on([Op.PtrAccessChain], (inst, v): void => checkStep(inst, 0, v));
  on(
    stepping,
    signature(anything, [anything, anything, is.int], (inst, v): void => checkStep(inst, 1, v)),
  );
  on([Op.UntypedAccessChainKHR, Op.UntypedInBoundsAccessChainKHR, ...stepping], signature(untyped, [], checkUntyped));
  on(
    [Op.ArrayLength],
    signature(length, [], (inst, v): void => checkLength(inst, inst.arg0, v)),
  );
  on([Op.UntypedArrayLengthKHR], signature(length, [anything, untyped], checkUntypedLength));
  const raw = is.pointer(is.lanes(is.number), ...BUFFERS, StorageClass.PhysicalStorageBuffer);
  on([Op.RawAccessChainNV], signature(raw, [anything, is.constant(is.int), i32, i32], checkRobustness));
  on([Op.BufferPointerEXT], signature(is.pointer(anything, ...BUFFERS), [untyped], checkBufferPointer));
}

function checkIndices(inst: Instruction, v: Validation): void {
  if (!hasStrictPointers(v)) return;
  for (let i = 1; i < inst.argCount; i++) {
    const index = inst.arg(i);
    if (isNegative(index)) v.report(inst, "negative-index", { index });
  }
}

/** A chain whose first index steps from its base to a neighbour. */
function checkStep(inst: Instruction, at: number, v: Validation): void {
  const base = inst.arg(at);
  const element = at === 0 ? pointeeOf(base.valueType) : inst.arg0;
  if (element !== null && isBlock(element) && (constantIndex(inst.arg(at + 1)) ?? 0) !== 0)
    v.report(inst, "block-step");
  const needsStride = at === 0 && v.isShader && hasExplicitLayout(storageOf(base), v);
  if (needsStride && !hasDecoration(base.valueType, Decoration.ArrayStride)) v.report(inst, "step-stride", { base });
}

function checkUntyped(inst: Instruction, v: Validation): void {
  const isBlockArray = (type: Instruction): boolean => isArrayType(type) && isBlock(type.arg0);
  const held = heldBy(inst.arg1);
  if (held !== null && (isBlockArray(held) || isBlockArray(inst.arg0)))
    v.expectSame(inst, "its base type", inst.arg0, held);
}

function checkLength(inst: Instruction, pointer: Instruction, v: Validation): void {
  if (v.isVulkan && isInUniformBlock(pointer)) v.report(inst, "uniform-array-length");
}

function checkUntypedLength(inst: Instruction, v: Validation): void {
  const member = inst.literal(0);
  const endsInArray = is.shape(
    `struct that ends in a runtime array, as member ${member}`,
    (type): boolean =>
      type.op === Op.TypeStruct && member === type.argCount - 1 && type.arg(member).op === Op.TypeRuntimeArray,
  );
  v.expectType(inst, inst.arg0, endsInArray);
  checkLength(inst, inst.arg1, v);
}

function checkRobustness(inst: Instruction, v: Validation): void {
  const [mask = 0] = inst.literals;
  if (mask & PER_COMPONENT && mask & PER_ELEMENT) {
    v.report(inst, "conflicting-operands", { operands: ["RobustnessPerComponentNV", "RobustnessPerElementNV"] });
  }
  if (mask & PER_ELEMENT && constantIndex(inst.arg1) === 0) v.report(inst, "zero-stride");
}

function checkBufferPointer(inst: Instruction, v: Validation): void {
  const root = rootOf(inst.arg0);
  if (root.op !== Op.FunctionParameter && builtInOf(root) !== BuiltIn.ResourceHeapEXT) {
    v.report(inst, "wrong-heap", { expected: "ResourceHeapEXT" });
  }
}
