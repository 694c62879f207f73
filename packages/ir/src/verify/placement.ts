// What an instruction's place adds to its signature: its block's labels, its function's type, where its uses stand.
import { Op, StorageClass } from "../grammar/generated/enums.js";
import { LIMITS } from "../limits.js";
import type { Block } from "../module/block.js";
import type { Instruction } from "../module/instruction.js";
import { expectAtMost, fail } from "../module/signatures/failure.js";
import { expectPassable } from "../module/signatures/likeness.js";
import type { Setting } from "../module/signatures/options.js";

export function checkTerminator({ terminator: inst, targets, fn }: Block, setting: Setting): void {
  const returned = fn.definition.valueType;
  if (inst.op === Op.Switch) checkCases(inst, targets.length - 1);
  else if (inst.op === Op.ReturnValue) expectPassable(inst, inst.arg0, returned, setting);
  else if (inst.op === Op.Return && returned.op !== Op.TypeVoid) {
    fail(inst, `gives no value, but its function returns a %${returned.id}`);
  } else if (inst.op === Op.BranchConditional && targets[0] === targets[1] && fn.module.version >= 0x10600) {
    fail(inst, "needs two different labels from SPIR-V 1.6");
  }
}

function checkCases(inst: Instruction, cases: number): void {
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

export function checkStorageClass(variable: Instruction): void {
  if ((variable.literal(0) === StorageClass.Function) !== (variable.block !== null)) {
    fail(variable, "must have the storage class Function if, and only if, it is in a function");
  }
}

export function checkUsedInItsBlock(sampledImage: Instruction): void {
  for (const user of sampledImage.users()) {
    if (user.block !== sampledImage.block) fail(user, `uses the OpSampledImage %${sampledImage.id} of another block`);
  }
}
