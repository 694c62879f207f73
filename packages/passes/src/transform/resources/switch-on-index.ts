import {
  addPhi,
  type Block,
  bodyOf,
  branchTo,
  Cloner,
  constantIndex,
  Decoration,
  decorate,
  type Func,
  hasDecoration,
  type Instruction,
  isAccessChain,
  isPlainData,
  LIMITS,
  literalWords,
  Op,
  partCount,
  splitBlock,
  terminate,
} from "@spirvana/ir";
import type { PassContext } from "../../runner/context.js";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { keepBesideUsers } from "../../values/forward.js";
import { isResource } from "./descriptors.js";
import { derivesHandle } from "./handles.js";

/**
 * Replaces each access to a descriptor array at a variable index by a switch with a case for every element.
 *
 * Images and pointers cannot pass through a phi, so each case repeats the whole way from the array to the instruction
 * that gives data or has an effect. An index out of range, which was undefined, takes the first element.
 */
export const switchOnDescriptorIndex: FunctionPass = functionPass(
  "replace-desc-array-access-using-var-index",
  (fn: Func, context: PassContext): boolean => {
    const body = bodyOf(fn);
    const chains = body.filter(hasVariableIndex);
    if (chains.length === 0) return false;
    // Taking the last first means that splitting a block never moves an instruction twice.
    const pending = body.slice();
    for (let user = pending.pop(); user; user = pending.pop()) {
      if (user.removed || derivesHandle(user)) continue;
      const steps = stepsTo(user);
      const chain = steps.find(hasVariableIndex);
      if (!chain) continue;
      if (canBranchAround(user)) for (const copy of expand(user, steps, chain)) pending.push(copy);
      else context.warn("an access to a descriptor array keeps its variable index: no phi can carry its result");
    }
    for (const inst of bodyOf(fn)) if (inst.op === Op.SampledImage) keepBesideUsers(fn.module, inst);
    return true;
  },
);

function hasVariableIndex(inst: Instruction): boolean {
  if (!isAccessChain(inst) || inst.argCount < 2 || !isResource(inst.arg0)) return false;
  const type = inst.arg0.valueType.arg0;
  const count = type.op === Op.TypeArray ? partCount(type) : undefined;
  return count !== undefined && count <= LIMITS.switchCases && constantIndex(inst.arg1) === undefined;
}

function canBranchAround({ op, type, next, block }: Instruction): boolean {
  if (op === Op.Phi || !next || !block) return false;
  return !type || type.op === Op.TypeVoid || isPlainData(block.fn.module, type);
}

/** The instructions that derive the handles which `user` takes, each after those that it needs. */
function stepsTo(user: Instruction): Instruction[] {
  const steps: Instruction[] = [];
  const seen = new Set<Instruction>();
  const stack = [user];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const next = top.args().find((arg: Instruction): boolean => !!arg.block && derivesHandle(arg) && !seen.has(arg));
    if (next) {
      seen.add(next);
      stack.push(next);
    } else steps.push(stack.pop() as Instruction);
  }
  return steps.slice(0, -1);
}

/** Puts a copy of `user` in each case of a switch on the chain's index, and returns the copies. */
function expand(user: Instruction, steps: readonly Instruction[], chain: Instruction): Instruction[] {
  const { fn } = user.block as Block;
  const { module } = fn;
  const index = chain.arg1;
  // A loop's header cannot head a selection too.
  if (user.block?.continueTarget) splitBlock(user);
  const header = user.block as Block;
  const merge = splitBlock(user);

  const copies = new Map<Block, Instruction>();
  const literals: number[] = [];
  for (let element = 0; element < (partCount(chain.arg0.valueType.arg0) as number); element++) {
    const block = fn.addBlock();
    branchTo(block, merge);
    const cloner = new Cloner(fn);
    for (const step of [...steps, user]) copies.set(block, block.insert(cloner.copy(step), block.terminator));
    cloner.valueOf(chain).setArg(1, module.constants.scalar(index.valueType, element));
    if (element !== 0) literals.push(...literalWords(index.valueType, element));
  }
  terminate(header, Op.Switch, [index], [...copies.keys()], literals);
  header.setMerge(merge);

  if (!user.isUsed) user.remove();
  else {
    const phi = addPhi(merge, user.valueType, (from: Block): Instruction => copies.get(from) as Instruction);
    if (hasDecoration(user, Decoration.NonUniform)) decorate(phi, Decoration.NonUniform);
    user.replaceWith(phi);
  }
  for (const step of [...steps].reverse()) if (!step.isUsed) step.remove();
  return [...copies.values()];
}
