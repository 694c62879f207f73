import { Op } from "../../grammar/generated/enums.js";
import { LIMITS } from "../../limits.js";
import type { Block } from "../../module/block.js";
import type { Instruction } from "../../module/instruction.js";
import * as is from "../demands.js";
import { expectAtMost, expectType, fail } from "../failure.js";
import { expectPassable } from "../likeness.js";
import type { Setting } from "../options.js";
import type { Define } from "../signature.js";

/** The operands of terminators. */
export function defineControl(define: Define): void {
  define([Op.BranchConditional], is.anything, [is.boolScalar], checkConditional);
  define([Op.Switch], is.anything, [is.intScalar], checkSwitch);
  define([Op.Return, Op.ReturnValue], is.anything, [is.data], checkReturn);
}

function checkConditional(inst: Instruction, { module }: Setting): void {
  const { targets } = inst.block as Block;
  if (targets[0] === targets[1] && module.version >= 0x10600) fail(inst, "needs two different labels from SPIR-V 1.6");
}

function checkSwitch(inst: Instruction): void {
  const cases = (inst.block as Block).targets.length - 1;
  expectAtMost(inst, cases, LIMITS.switchCases, "cases");
  const words = inst.arg0.valueType.literal(0) > 32 ? 2 : 1;
  if (inst.literals.length !== cases * words) fail(inst, "needs one literal of its selector's width for each case");
  if (cases < 2) return;
  const seen = new Set<number | string>();
  for (let i = 0; i < cases; i++) {
    seen.add(words === 1 ? inst.literal(i) : `${inst.literal(2 * i)} ${inst.literal(2 * i + 1)}`);
  }
  if (seen.size !== cases) fail(inst, "has two cases for one value");
}

function checkReturn(inst: Instruction, setting: Setting): void {
  const type = (inst.block as Block).fn.definition.valueType;
  if (inst.op === Op.ReturnValue) expectPassable(inst, inst.arg0, type, setting);
  else if (type.op !== Op.TypeVoid) fail(inst, `gives no value, but its function returns a %${type.id}`);
}

/** A call's first argument is a function, so no signature fits it. */
export function checkCall(inst: Instruction, setting: Setting): void {
  const callee = inst.arg0;
  const type = callee.op === Op.Function ? callee.arg0 : fail(inst, `calls %${callee.id}, which is not a function`);
  expectType(inst, inst, callee.valueType);
  if (inst.argCount !== type.argCount) {
    fail(inst, `passes ${inst.argCount - 1} arguments to %${callee.id}, which takes ${type.argCount - 1}`);
  }
  for (let i = 1; i < inst.argCount; i++) {
    if (inst.arg(i).op === Op.Function) fail(inst, `passes the function %${inst.arg(i).id}`);
    expectPassable(inst, inst.arg(i), type.arg(i), setting);
  }
}
