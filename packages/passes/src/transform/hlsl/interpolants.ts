import { bodyOf, type Func, type Instruction, type Module, Op, StorageClass, storageOf } from "@spirvana/ir";
import { type FunctionPass, functionPass } from "../../runner/pass.js";

/**
 * Hands each `InterpolateAt…` instruction a pointer to the input, where an HLSL front end gave it the loaded value.
 *
 * A value that was swizzled or put together from several inputs is built again from the interpolated ones.
 */
export const fixInterpolants: FunctionPass = functionPass("interpolate-fixup", (fn: Func): boolean => {
  const pending = bodyOf(fn).filter(
    ({ op }: Instruction): boolean => op >= Op.GlslInterpolateAtCentroid && op <= Op.GlslInterpolateAtOffset,
  );
  let changed = false;
  for (const inst of pending) {
    const value = inst.arg0;
    const pointer = inputPointerTo(fn.module, value, inst);
    if (pointer) inst.setArg(0, pointer);
    else if (rearranges(value)) {
      const parts = value.args().map((part: Instruction): Instruction => {
        // A constant is the same at every sample.
        if (!part.block) return part;
        pending.push(fn.module.emit(inst, inst.op, part.type, [part, ...inst.args().slice(1)]));
        return inst.previous as Instruction;
      });
      inst.rewrite(value.op, parts, value.literals);
    } else continue;
    changed = true;
  }
  return changed;
});

function rearranges(value: Instruction): boolean {
  if (value.op === Op.CompositeExtract) return value.arg0.valueType.op === Op.TypeVector;
  return value.op >= Op.VectorShuffle && value.op <= Op.CopyObject;
}

/** A pointer, valid before `anchor`, to the input that `value` was loaded or extracted from. */
function inputPointerTo(module: Module, value: Instruction, anchor: Instruction): Instruction | null {
  let path: number[] = [];
  let load = value;
  for (; load.op === Op.CompositeExtract; load = load.arg0) path = [...load.literals, ...path];
  if (load.op !== Op.Load || storageOf(load.arg0) !== StorageClass.Input) return null;
  if (path.length === 0) return load.arg0;
  const indices = path.map((index: number): Instruction => module.constants.scalar(module.types.int(32, false), index));
  const type = module.types.pointer(StorageClass.Input, value.valueType);
  return module.emit(anchor, Op.AccessChain, type, [load.arg0, ...indices]);
}
