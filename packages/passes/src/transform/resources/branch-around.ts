import {
  addPhi,
  type Block,
  bodyOf,
  branchTo,
  Cloner,
  type Func,
  type Instruction,
  Op,
  partCount,
  splitBlock,
  terminate,
  type Use,
} from "@spirvana/ir";
import { isPlainData, literalWords } from "@spirvana/ir/internal";
import { keepBesideUsers } from "../../shared/values/forward.js";
import { inheritNonUniform } from "../annotations.js";
import { derivesHandle } from "./handles.js";

/** A run-time choice that an instruction depends on, as the cases of a switch. */
export interface Fork {
  readonly selector: Instruction;
  /** The selector's values. The first is also taken for any other. */
  readonly cases: readonly number[];
  /** What stands for an operand in one case, if that differs from the original's. */
  operandIn(value: number, use: Use): Instruction | undefined;
}

/** The fork on one index of an access chain, which picks an element of `array`. */
export function forkOnIndex(index: Use, array: Instruction): Fork {
  const { constants } = (index.user.block as Block).fn.module;
  return {
    selector: index.value,
    cases: [...Array(partCount(array)).keys()],
    operandIn: (element: number, use: Use): Instruction | undefined =>
      use.user === index.user && use.index === index.index
        ? constants.scalar(index.value.valueType, element)
        : undefined,
  };
}

/**
 * Repeats an instruction in each case of a switch wherever `forkOf` finds a fork for it, until it finds none.
 *
 * Images and pointers cannot pass through a phi, so each case repeats the `steps` too: the whole way from the variables
 * to the instruction that gives data or has an effect.
 */
export function branchAroundUses(
  fn: Func,
  forkOf: (user: Instruction, steps: readonly Instruction[]) => Fork | null,
): boolean {
  let changed = false;
  // Taking the last first means that splitting a block never moves an instruction twice.
  const pending = bodyOf(fn);
  for (let user = pending.pop(); user; user = pending.pop()) {
    if (user.removed || derivesHandle(user)) continue;
    const steps = stepsTo(user);
    const fork = forkOf(user, steps);
    if (!fork) continue;
    for (const copy of branchAround(user, steps, fork)) pending.push(copy);
    changed = true;
  }
  if (changed) for (const inst of bodyOf(fn)) if (inst.op === Op.SampledImage) keepBesideUsers(fn.module, inst);
  return changed;
}

/** Whether an instruction can move into the cases of a switch, with a phi for its result. */
export function canBranchAround({ op, type, next, block }: Instruction): boolean {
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

/** Returns the copies of `user`. */
function branchAround(user: Instruction, steps: readonly Instruction[], fork: Fork): Instruction[] {
  const { fn } = user.block as Block;
  // A loop's header cannot head a selection too.
  if (user.block?.continueTarget) splitBlock(user);
  const header = user.block as Block;
  const merge = splitBlock(user);

  const copies = new Map<Block, Instruction>();
  for (const value of fork.cases) {
    const block = fn.addBlock();
    branchTo(block, merge);
    const cloner = new Cloner(fn);
    for (const step of [...steps, user]) {
      const copy = block.insert(cloner.copy(step), block.terminator);
      step.operands().forEach((use: Use, index: number): void => {
        copy.setArg(index, fork.operandIn(value, use) ?? copy.arg(index));
      });
      copies.set(block, copy);
    }
  }
  const literals = fork.cases.slice(1).flatMap((value): number[] => literalWords(fork.selector.valueType, value));
  terminate(header, Op.Switch, [fork.selector], [...copies.keys()], literals);
  header.setMerge(merge);

  if (!user.isUsed) user.remove();
  else {
    const phi = addPhi(merge, user.valueType, (from: Block): Instruction => copies.get(from) as Instruction);
    inheritNonUniform(phi, [user, fork.selector]);
    user.replaceWith(phi);
  }
  for (const step of steps.toReversed()) if (!step.isUsed) step.remove();
  return [...copies.values()];
}
