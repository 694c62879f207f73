import {
  Decoration,
  Effect,
  effectsOfOp,
  hasDecoration,
  type Instruction,
  type Module,
  Op,
  partCount,
} from "@spirvana/ir";
import { containsType, instructionInfo, isPlainData, tabulate } from "@spirvana/ir/internal";
import type { Random } from "@spirvana/numeric/internal";
import { Builder, isBoolean, isFloat, isInteger } from "../builder.js";
import type { Transformation } from "./transformation.js";

/** Saved logs count on this choice, so it does not follow `OpClass.Computes`. */
const COMPUTING: readonly string[] = ["Arithmetic", "Bit", "Composite", "Conversion", "Relational_and_Logical"];

/** Whether a variable, a phi, a parameter or a null constant may have this type. Types with a layout may not. */
export function isOrdinary(module: Module, type: Instruction): boolean {
  const isUnusual = (part: Instruction): boolean =>
    part.decorations.length !== 0 || !(isInteger(part) || isFloat(part) || isBoolean(part) || partCount(part));
  return !containsType(type, isUnusual) && isPlainData(module, type);
}

/** Whether a value may pass through other instructions on the way to its users. */
export function isMovable(module: Module, value: Instruction): boolean {
  return (
    !!value.type &&
    value.op !== Op.Function &&
    isOrdinary(module, value.type) &&
    !hasDecoration(value, Decoration.FPRoundingMode)
  );
}

/** Whether the instruction only computes, from operands none of which has to be a constant. */
export function onlyComputes({ op }: Instruction): boolean {
  if ((effectsOfOp(op) & ~Effect.MayTrap) !== Effect.None) return false;
  return COMPUTING.includes(instructionInfo(op)?.category ?? "") || (op >= Op.GlslRound && op <= Op.GlslNClamp);
}

/** The indices of the operands that any equal value may replace. */
export function freeOperands(inst: Instruction, module: Module): number[] {
  const passesValues = [Op.Store, Op.FunctionCall, Op.ReturnValue, Op.BranchConditional, Op.Switch].includes(inst.op);
  if (!passesValues && !onlyComputes(inst)) return [];
  return tabulate(inst.argCount, Number).filter((index: number): boolean => isMovable(module, inst.arg(index)));
}

/** A transformation that replaces one operand, of those that `suits` accepts, by an equal value. */
export function onOperand(
  suits: (value: Instruction, user: Instruction, module: Module) => boolean,
  equivalent: (b: Builder, value: Instruction, random: Random) => Instruction,
): Transformation {
  const candidates = (inst: Instruction, module: Module): number[] =>
    freeOperands(inst, module).filter((index: number): boolean => suits(inst.arg(index), inst, module));
  return {
    appliesTo: (inst, module) => candidates(inst, module).length !== 0,
    apply(inst, random, module) {
      const index = random.pick(candidates(inst, module));
      inst.setArg(index, equivalent(new Builder(inst), inst.arg(index), random));
    },
  };
}

/** A value that must never be used, and that is likely to show if it is. */
export function decoy(b: Builder, type: Instruction, random: Random): Instruction {
  if (isInteger(type) || isFloat(type)) return b.number(type, random.between(3, 99));
  return b.module.constants.zero(type);
}
