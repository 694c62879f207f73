import { bodyOf, type Func, type Instruction, isOp, isVariable, Op, OpClass } from "@spirvana/ir";
import { firstIndexOf, innermostElement } from "@spirvana/ir/internal";
import type { Validation } from "../../model/validation.js";
import type { Limits } from "../../options.js";

/** Holds a module to the caller's own limits. `verify` sees to the universal ones. */
export function checkLimits(limits: Limits, functions: readonly Func[], v: Validation): void {
  const check = (at: Instruction | null, found: number, name: keyof Limits, what: string): void => {
    const limit = limits[name] ?? Infinity;
    if (found > limit) v.report(at, "own-limit", { found, what, limit });
  };
  const { globals, idBound } = v.module;
  check(null, idBound, "idBound", "as its id bound");
  check(null, globals.filter(isVariable).length, "globalVariables", "global variables");
  const depths = new Map<Instruction, number>();
  for (const type of globals) {
    if (type.op === Op.TypeFunction) check(type, type.argCount - 1, "functionArgs", "parameters");
    if (type.op !== Op.TypeStruct) continue;
    const depth =
      1 + type.args().reduce((most, member): number => Math.max(most, depths.get(innermostElement(member)) ?? 0), 0);
    depths.set(type, depth);
    check(type, type.argCount, "structMembers", "members");
    check(type, depth, "structDepth", "levels of structs");
  }
  for (const fn of functions) {
    if (!fn.hasBody) continue;
    const body = bodyOf(fn);
    check(fn.definition, body.filter(isVariable).length, "localVariables", "local variables");
    check(fn.definition, fn.constructs.maxDepth, "controlFlowNestingDepth", "levels of control flow");
    for (const inst of body) {
      if (inst.op === Op.Switch) check(inst, (inst.block?.targets.length ?? 1) - 1, "switchBranches", "cases");
      if (isOp(inst.op, OpClass.Chain))
        check(inst, inst.argCount - firstIndexOf(inst.op), "accessChainIndexes", "indices");
    }
  }
}
