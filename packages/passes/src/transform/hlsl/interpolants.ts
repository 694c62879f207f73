import {
  bodyOf,
  builderBefore,
  type Func,
  type Instruction,
  isOp,
  isPointerType,
  type Module,
  Op,
  OpClass,
  rootOf,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { emitChain, indexConstants } from "../../shared/memory/accesses.js";
import { sink } from "./merged-handles.js";
import { isMerge, webOf } from "./webs.js";

/**
 * Hands each `InterpolateAt…` instruction a pointer to the input, where an HLSL front end gave it the loaded value.
 *
 * A value that was swizzled or put together from several inputs is built again from the interpolated ones.
 */
export const fixInterpolants: FunctionPass = functionPass("interpolate-fixup", (fn: Func): boolean => {
  const pending = bodyOf(fn).filter(isInterpolation);
  let changed = false;
  for (const inst of pending) {
    const value = inst.arg0;
    const pointer = inputPointerTo(fn.module, value, inst);
    if (pointer) inst.setArg(0, pointer);
    else if (isSameAtEverySample(value)) inst.replaceWith(value);
    else if (rearranges(value)) {
      const parts = value.args().map((part: Instruction, index: number): Instruction => {
        if (value.op === Op.VectorExtractDynamic && index === 1) return part;
        pending.push(builderBefore(inst).emitAs(part.valueType, inst.op, [part, ...inst.args().slice(1)]));
        return inst.previous as Instruction;
      });
      inst.rewrite(value.op, parts, value.literals);
    } else continue;
    changed = true;
  }
  return changed;
});

/** Turns a choice between the values of inputs, where that is interpolated, into a choice between the inputs. */
export const chooseInterpolants: FunctionPass = functionPass("choose-interpolants", (fn: Func): boolean => {
  const isRepeatable = (inst: Instruction): boolean => isInputLoad(inst) || rearranges(inst);
  const sinkChoice = ({ arg0: value }: Instruction): boolean =>
    isMerge(value) && !isPointerType(value.valueType) && sink(fn.module, webOf(value), isRepeatable) !== null;
  return bodyOf(fn).filter(isInterpolation).map(sinkChoice).includes(true);
});

export function isInterpolation({ op }: Instruction): boolean {
  return op >= Op.GlslInterpolateAtCentroid && op <= Op.GlslInterpolateAtOffset;
}

/** The local variables from which a value that is interpolated was loaded. */
export function interpolatedVariables(fn: Func): Set<Instruction> {
  const values = new Set(bodyOf(fn).flatMap((inst): Instruction[] => (isInterpolation(inst) ? [inst.arg0] : [])));
  const variables = new Set<Instruction>();
  for (const value of values) {
    if (value.op === Op.Load && rootOf(value.arg0).block) variables.add(rootOf(value.arg0));
    else if (isMerge(value) || value.op === Op.CompositeExtract) for (const part of value.args()) values.add(part);
  }
  return variables;
}

function isSameAtEverySample({ block, op, valueType }: Instruction): boolean {
  return !block && op !== Op.FunctionParameter && !isPointerType(valueType);
}

function isInputLoad({ op, arg0 }: Instruction): boolean {
  return op === Op.Load && storageOf(arg0) === StorageClass.Input;
}

function rearranges(value: Instruction): boolean {
  if (isPointerType(value.valueType)) return false;
  if (value.op === Op.CompositeExtract) return value.arg0.valueType.op === Op.TypeVector;
  return isOp(value.op, OpClass.Move) && value.op !== Op.VectorInsertDynamic;
}

/** A pointer, valid before `anchor`, to the input that `value` was loaded or extracted from. */
function inputPointerTo(module: Module, value: Instruction, anchor: Instruction): Instruction | null {
  let path: number[] = [];
  let load = value;
  for (; load.op === Op.CompositeExtract; load = load.arg0) path = [...load.literals, ...path];
  if (!isInputLoad(load)) return null;
  return emitChain(anchor, load.arg0, indexConstants(module, path));
}
