// The decorations that a new instruction needs so that it is no freer, and no less precise, than what it stands for.
import { Capability, Decoration, FPFastMathMode, Op } from "../grammar/generated/enums.js";
import { type Annotation, decorate, decorationOf, hasDecoration } from "../module/annotations.js";
import type { Instruction } from "../module/instruction.js";
import type { Module } from "../module/module.js";
import { containsType, widthOf } from "../module/types.js";
import { OpClass } from "../opcodes/classes.js";
import { isOp } from "../opcodes/table.js";

/**
 * Makes a new instruction that only carries values do so whatever they are. Where single instructions can forbid fast
 * math, one that says nothing gets the default liberties, and would turn a NaN that they kept into poison.
 */
export function carryExactly(module: Module, inst: Instruction): Instruction {
  if (!module.capabilities.has(Capability.FloatControls2)) return inst;
  if (holdsFloats(inst)) {
    decorate(inst, Decoration.FPFastMathMode, [FPFastMathMode.None]);
  }
  return inst;
}

/** Gives one step of a computation the precision and the float flags of the `original` that it helps to replace. */
export function inheritManner(inst: Instruction, original: Instruction): void {
  if (inst.type === null) return;
  const inherit = (kind: Decoration): void => {
    const annotation = decorationOf(original, kind);
    if (annotation !== undefined) decorate(inst, kind, annotation.literals);
  };
  if (widthOf(inst.type) === 32) inherit(Decoration.RelaxedPrecision);
  if (!isOp(inst.op, OpClass.Computes) || !(holdsFloats(inst) || inst.someArg(holdsFloats))) return;
  inherit(Decoration.NoContraction);
  inherit(Decoration.FPFastMathMode);
}

/** Gives the last step the name of the `original`, and what its decorations say of the value. */
export function inheritIdentity(inst: Instruction, original: Instruction): void {
  inst.names ??= original.names;
  const carries = ({ kind }: Annotation): boolean =>
    kind === Decoration.NonUniform ||
    // A promise not to wrap was made of other operands.
    (inst.op === original.op && kind !== Decoration.NoSignedWrap && kind !== Decoration.NoUnsignedWrap);
  const missing = original.decorations.filter((old): boolean => carries(old) && !hasDecoration(inst, old.kind));
  if (missing.length !== 0) inst.decorations = [...inst.decorations, ...missing];
}

function holdsFloats({ type }: Instruction): boolean {
  return type !== null && containsType(type, ({ op }: Instruction): boolean => op === Op.TypeFloat);
}
