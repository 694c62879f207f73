import { Op } from "../../../grammar/generated/enums.js";
import type { Instruction } from "../../instruction.js";
import * as is from "../demands.js";
import { expectType, fail } from "../failure.js";
import { expectPassable } from "../likeness.js";
import type { Setting } from "../options.js";
import type { Define } from "../signature.js";

/** Calls, and the operands of terminators. */
export function defineControl(define: Define): void {
  define([Op.BranchConditional], is.anything, [is.boolScalar]);
  define([Op.Switch], is.anything, [is.intScalar]);
  define([Op.ReturnValue], is.anything, [is.data]);
  define([Op.FunctionCall], is.anything, [], checkCall, ({ arg0 }: Instruction): Instruction => arg0.valueType);
}

function checkCall(inst: Instruction, setting: Setting): void {
  const callee = inst.arg0;
  const type = callee.arg0;
  expectType(inst, inst, callee.valueType);
  if (inst.argCount !== type.argCount) {
    fail(inst, `passes ${inst.argCount - 1} arguments to %${callee.id}, which takes ${type.argCount - 1}`);
  }
  for (let i = 1; i < inst.argCount; i++) expectPassable(inst, inst.arg(i), type.arg(i), setting);
}
