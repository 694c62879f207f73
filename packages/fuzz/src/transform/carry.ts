import { Decoration, type Instruction, isSigned, Op, undecorate } from "@spirvana/ir";
import { Builder, isInteger, structOf } from "../builder.js";
import type { Transformation } from "./transformation.js";

/** The operation whose member 0 is this instruction's result, if the instruction's types allow one. */
export function carryingForm(inst: Instruction): Op | undefined {
  const { op, type } = inst;
  if (op !== Op.IAdd && op !== Op.ISub && op !== Op.IMul) return undefined;
  if (!type || !isInteger(type) || inst.arg0.type !== type || inst.arg1.type !== type) return undefined;
  if (op === Op.IMul) return isSigned(type) ? Op.SMulExtended : Op.UMulExtended;
  if (isSigned(type)) return undefined;
  return op === Op.IAdd ? Op.IAddCarry : Op.ISubBorrow;
}

export function findPairType(member: Instruction): Instruction | undefined {
  return member
    .users()
    .findLast(
      (user: Instruction): boolean =>
        user.op === Op.TypeStruct && user.argCount === 2 && user.arg0 === user.arg1 && user.decorations.length === 0,
    );
}

export const carryArithmetic: Transformation = {
  isElementary: true,
  appliesTo: (inst) => carryingForm(inst) !== undefined && findPairType(inst.valueType) !== undefined,
  apply(inst) {
    const pair = new Builder(inst).emit(
      carryingForm(inst) as Op,
      findPairType(inst.valueType) as Instruction,
      inst.args(),
    );
    inst.rewrite(Op.CompositeExtract, [pair], [0]);
    undecorate(inst, Decoration.NoSignedWrap);
    undecorate(inst, Decoration.NoUnsignedWrap);
  },
};

export const addPairType: Transformation = {
  isElementary: true,
  isOnType: true,
  appliesTo: (type) => isInteger(type) && !findPairType(type),
  apply(type, _random, module) {
    structOf(module, [type, type]);
  },
};
