import {
  type Annotation,
  type BuiltIn,
  Decoration,
  decorationOf,
  hasDecoration,
  type Instruction,
  isOp,
  isPointerType,
  isVariable,
  Op,
  OpClass,
  pointeeOf,
  type StorageClass,
  WHOLE,
} from "@spirvana/ir";
import { enumerantName, innermostElement } from "@spirvana/ir/internal";

/** Whether this is what the specification calls a constant instruction, which specialization constants are too. */
export function isConstantInstruction({ op }: Instruction): boolean {
  return isOp(op, OpClass.Constant);
}

export function isPointer({ type }: Instruction): boolean {
  return type !== null && isPointerType(type);
}

/** A variable or a parameter, or what stands for a buffer in a descriptor heap. */
export function isMemoryObject(inst: Instruction): boolean {
  return isVariable(inst) || inst.op === Op.FunctionParameter || inst.op === Op.BufferPointerEXT;
}

/** The type that a variable holds or a pointer points at, if it says. */
export function heldBy(pointer: Instruction): Instruction | null {
  if (pointer.op === Op.UntypedVariableKHR) return pointer.optionalArg(0) ?? null;
  return pointer.type === null ? null : pointeeOf(pointer.type);
}

/** What a variable holds, or each element of it if it is an array. */
export function elementHeldBy(pointer: Instruction): Instruction | null {
  const held = heldBy(pointer);
  return held === null ? null : innermostElement(held);
}

export function isBlock(type: Instruction): boolean {
  return hasDecoration(type, Decoration.Block) || hasDecoration(type, Decoration.BufferBlock);
}

/** The first parameter of a decoration of the instruction itself. */
export function decorationValue(inst: Instruction, kind: Decoration): number | undefined {
  return decorationOf(inst, kind)?.literals[0];
}

export function builtInOf(inst: Instruction): BuiltIn | undefined {
  return decorationValue(inst, Decoration.BuiltIn);
}

/** One kind of decoration for every member of a struct. Asking member by member would be quadratic. */
export function memberDecorations(struct: Instruction, kind: Decoration): (Annotation | undefined)[] {
  const found = new Array<Annotation | undefined>(struct.argCount).fill(undefined);
  for (const annotation of struct.decorations) {
    if (annotation.kind === kind && annotation.member !== WHOLE) found[annotation.member] = annotation;
  }
  return found;
}

export function storageName(storage: StorageClass): string {
  return enumerantName("StorageClass", storage);
}

export function decorationName(kind: Decoration): string {
  return enumerantName("Decoration", kind);
}

export function isPowerOfTwo(value: number): boolean {
  return value !== 0 && (value & (value - 1)) === 0;
}

/** The opcodes or enumerants from `first` to `last`. */
export function span(first: number, last: number): number[] {
  const all: number[] = [];
  for (let value = first; value <= last; value++) all.push(value);
  return all;
}
