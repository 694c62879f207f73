import { isDebugOp } from "../grammar/extended-sets.js";
import { Op } from "../grammar/generated/enums.js";
import type { Annotation } from "../module/annotations.js";
import { type Instruction, surviving } from "../module/instruction.js";
import type { Module } from "../module/module.js";
import { instructionsOf } from "../module/walk.js";

/**
 * Makes a module consistent after globals were replaced, changed in place, or given operands that were declared later.
 *
 * Result types and decorations' operands, which are not uses, follow replacements; a decoration whose operand is gone
 * goes too. Each global moves up as far as is needed to precede what needs it.
 */
export function settleGlobals(module: Module): void {
  for (const inst of instructionsOf(module)) {
    if (inst.type?.removed) inst.type = surviving(inst.type);
    if (inst.decorations.some(hasRemovedOperand)) inst.decorations = inst.decorations.flatMap(withSurvivors);
  }
  module.globals = inOrderOfNeed(module.globals);
  module.forgetInterned();
}

function hasRemovedOperand({ ids }: Annotation): boolean {
  return ids.some((id: Instruction): boolean => id.removed);
}

function withSurvivors(annotation: Annotation): Annotation[] {
  const ids = annotation.ids.map(surviving);
  return ids.includes(null) ? [] : [{ ...annotation, ids: ids as Instruction[] }];
}

function inOrderOfNeed(globals: readonly Instruction[]): Instruction[] {
  const waiting = new Set(globals.filter((inst: Instruction): boolean => !inst.removed));
  const promises = new Map<Instruction, Instruction>();
  for (const inst of waiting) if (inst.op === Op.TypeForwardPointer) promises.set(inst.arg0, inst);

  const ordered: Instruction[] = [];
  const stack: { inst: Instruction; needs: Instruction[] }[] = [];
  const enter = (inst: Instruction): void => {
    if (waiting.delete(inst)) stack.push({ inst, needs: needsOf(inst, promises).reverse() });
  };
  for (const root of globals) {
    enter(root);
    for (let top = stack.at(-1); top !== undefined; top = stack.at(-1)) {
      const need = top.needs.pop();
      if (need !== undefined) enter(need);
      else {
        ordered.push(top.inst);
        stack.pop();
      }
    }
  }
  return ordered;
}

/** `promises` has the `OpTypeForwardPointer` of each pointer type that has one, which is all that a type needs. */
function needsOf(inst: Instruction, promises: ReadonlyMap<Instruction, Instruction>): Instruction[] {
  if (inst.op === Op.TypeForwardPointer) return [];
  const needs = inst.type !== null ? [inst.type] : [];
  const mayLookAhead = isDebugOp(inst.op) || inst.op === Op.ExtInstWithForwardRefsKHR;
  for (const value of inst.args()) {
    const need = surviving(value);
    if (need === null || (mayLookAhead && (isDebugOp(need.op) || need.op === inst.op || need.op === Op.ExtInst)))
      continue;
    needs.push((inst.type === null && promises.get(need)) || need);
  }
  for (let i = 0; i < inst.decorations.length; i++) {
    const { ids } = inst.decorations[i] as Annotation;
    needs.push(...ids);
  }
  return needs;
}
