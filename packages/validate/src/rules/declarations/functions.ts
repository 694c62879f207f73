import {
  type Block,
  Decoration,
  decorationOf,
  type Func,
  type Instruction,
  LinkageType,
  LoopControl,
  Op,
  WHOLE,
} from "@spirvana/ir";
import { matchLogically } from "@spirvana/ir/internal";
import type { On, Validation } from "../../model/validation.js";

/** The loop controls that come before `IterationMultiple` and have a parameter. */
const COUNTED: readonly LoopControl[] = [
  LoopControl.DependencyLength,
  LoopControl.MinIterations,
  LoopControl.MaxIterations,
];

export function defineFunctions(on: On): void {
  on([Op.Phi], (phi, v): void => {
    if (phi.block === phi.block?.fn.entry) v.report(phi, "entry-phi");
  });
  on([Op.Function], checkLinkage);
  on([Op.FunctionCall], (call, v): void => {
    if (v.once(entryFunctions, null).has(call.arg0)) v.report(call, "called-entry-point", { callee: call.arg0 });
  });
  on([Op.AbortKHR], (inst, v): void => {
    if (!matchLogically(inst.arg0, inst.arg1.type ?? inst.arg1))
      v.expectSame(inst, "its message", inst.arg1.type, inst.arg0);
  });
}

function checkLinkage(definition: Instruction, v: Validation): void {
  const linkage = decorationOf(definition, Decoration.LinkageAttributes)?.literals.at(-1);
  if (linkage === undefined) return;
  const { hasBody } = v.module.functionOf(definition);
  if (hasBody === (linkage === LinkageType.Import)) v.report(definition, "function-linkage");
  if (v.once(entryFunctions, null).has(definition)) v.report(definition, "linked-entry-point");
}

function entryFunctions(_: null, v: Validation): Set<Instruction> {
  return new Set(v.entries.map((entry): Instruction => entry.function));
}

/** Functions that are only declared come before all that are defined. */
export function checkFunctionOrder(functions: readonly Func[], v: Validation): void {
  let hasSeenBody = false;
  for (const { hasBody, definition } of functions) {
    if (hasSeenBody && !hasBody) v.report(definition, "late-declaration");
    hasSeenBody ||= hasBody;
  }
}

export function checkLoopControl({ control, terminator }: Block, v: Validation): void {
  const [mask = 0] = control;
  if (mask & LoopControl.DontUnroll && mask & (LoopControl.Unroll | LoopControl.PeelCount | LoopControl.PartialCount)) {
    v.report(terminator, "loop-unrolling");
  }
  const at = 1 + COUNTED.filter((bit): boolean => (mask & bit) !== 0).length;
  if (mask & LoopControl.IterationMultiple && control[at] === 0) v.report(terminator, "iteration-multiple");
}

export function checkMemberNames(inst: Instruction, v: Validation): void {
  for (let name = inst.names; name !== null; name = name.next) {
    const { member } = name;
    if (member !== WHOLE && (inst.op !== Op.TypeStruct || member >= inst.argCount))
      v.report(inst, "member-name", { member });
  }
}
