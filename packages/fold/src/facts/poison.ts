import {
  BuiltIn,
  constantIndex,
  Decoration,
  decorationOf,
  Effect,
  effectsOfOp,
  type Instruction,
  isConstant,
  Op,
  rootOf,
  StorageClass,
  storageOf,
  widthOf,
} from "@spirvana/ir";
import { Liberty } from "../language/liberty.js";
import { computesFloats, isGlsl, isOpenCl } from "../language/maker.js";
import { operatorOf } from "../language/relations.js";
import type { Liberties } from "../liberties/liberties.js";
import { DEPTH } from "./limits.js";

/** Whether an instruction gives poison only when an operand is poison. */
function onlySpreads(inst: Instruction, liberties: Liberties): boolean {
  const { op } = inst;
  if (op === Op.ShiftLeftLogical || op === Op.ShiftRightLogical || op === Op.ShiftRightArithmetic) {
    return (constantIndex(inst.arg1) ?? Number.POSITIVE_INFINITY) < widthOf(inst.valueType);
  }
  const operator = operatorOf(op);
  if (operator === undefined || isGlsl(op) || isOpenCl(op) || effectsOfOp(op) & Effect.MayTrap) return false;
  if (op === Op.FMod || op === Op.FConvert) return false;
  if (op === Op.BitFieldInsert || op === Op.BitFieldSExtract || op === Op.BitFieldUExtract) return false;
  return !computesFloats(operator) || !(liberties.granted(inst) & (Liberty.NotNaN | Liberty.NotInf));
}

/** Memory that a shader can write may hold poison, and so may an input that the stage before did not write. */
function isSetByHost(pointer: Instruction): boolean {
  const storage = storageOf(pointer);
  if (storage !== StorageClass.Input) return storage === StorageClass.PushConstant;
  const builtIn = decorationOf(rootOf(pointer), Decoration.BuiltIn)?.literals[0];
  if (builtIn === BuiltIn.VertexIndex || builtIn === BuiltIn.InstanceIndex) return true;
  return builtIn !== undefined && builtIn >= BuiltIn.NumWorkgroups && builtIn <= BuiltIn.LocalInvocationIndex;
}

/** Whether no lane of a value is poison, judging by the instructions within `depth` of it. */
export function isDefined(value: Instruction, liberties: Liberties, depth: number = DEPTH): boolean {
  switch (value.op) {
    case Op.SpecConstant:
    case Op.SpecConstantTrue:
    case Op.SpecConstantFalse:
    case Op.ArrayLength:
      return true;
    case Op.Load:
      return isSetByHost(value.arg0) && !(liberties.granted(value) & (Liberty.NotNaN | Liberty.NotInf));
    default:
      if (isConstant(value)) return true;
      if (depth === 0 || value.decorations.length !== 0 || value.argCount > 4 || !onlySpreads(value, liberties))
        return false;
      return value.everyArg((arg): boolean => isDefined(arg, liberties, depth - 1));
  }
}
