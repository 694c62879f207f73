import { Op } from "../../../grammar/generated/enums.js";
import { isConstant, literalWords } from "../../constant-values.js";
import type { Instruction } from "../../instruction.js";
import * as is from "../demands.js";
import { fail } from "../failure.js";
import type { Define } from "../signature.js";
import { Trait, traitsOf, typeTraits } from "../traits.js";
import { checkParts, checkReplicate } from "./composites.js";

export function defineConstants(define: Define): void {
  define([Op.ConstantTrue, Op.ConstantFalse, Op.SpecConstantTrue, Op.SpecConstantFalse], is.boolScalar, []);
  define([Op.Constant, Op.SpecConstant], is.scalar, [], checkNumber);
  define([Op.ConstantNull], is.data, [], checkNull);
  define([Op.ConstantSampler], is.sampler, []);
  define([Op.ConstantComposite, Op.SpecConstantComposite], is.composite, [], (inst: Instruction): void => {
    checkParts(inst);
    checkPartsAreConstant(inst);
  });
  const replicated = [Op.ConstantCompositeReplicateEXT, Op.SpecConstantCompositeReplicateEXT];
  define(replicated, is.composite, [], (inst: Instruction): void => {
    checkReplicate(inst);
    checkPartsAreConstant(inst);
  });
}

function checkNumber(inst: Instruction): void {
  const type = inst.valueType;
  if (type.op === Op.TypeBool) fail(inst, "needs its result to be a number");
  const width = type.literal(0);
  const words = Math.ceil(width / 32);
  if (inst.literals.length !== words) fail(inst, `has ${inst.literals.length} words for a ${width}-bit number`);
  if (width < 32 && literalWords(type, inst.literal(0))[0] !== inst.literal(0)) {
    fail(inst, `has stray bits above its ${width}`);
  }
}

function checkNull(inst: Instruction): void {
  const type = inst.valueType;
  if (typeTraits(type) & Trait.Handle || type.op === Op.TypeRuntimeArray)
    fail(inst, `cannot be of the type %${type.id}`);
}

function checkPartsAreConstant(inst: Instruction): void {
  if (!isConstant(inst)) return;
  for (let i = 0; i < inst.argCount; i++) {
    const part = inst.arg(i);
    // Kernels keep the addresses of variables and functions in constant tables.
    const isAddress = (traitsOf(part) & (Trait.Pointer | Trait.Sampler)) !== 0;
    if (!isConstant(part) && part.op !== Op.Undef && part.op !== Op.PoisonKHR && !isAddress) {
      fail(inst, `holds %${part.id}, which is not a constant`);
    }
  }
}
