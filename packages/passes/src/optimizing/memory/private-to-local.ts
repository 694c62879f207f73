import {
  Decoration,
  type Func,
  hasDecoration,
  type Instruction,
  isAccessChain,
  isVariable,
  type Module,
  Op,
  StorageClass,
} from "@spirvana/ir";
import { isExported } from "@spirvana/ir/internal";
import { type ModulePass, modulePass } from "../../runner/pass.js";
import { everyAccess, pointee, pointersInto, usesRayQuery } from "../../shared/memory/accesses.js";

/**
 * Makes a private variable a local of each function that uses it, where all of those are entry points that nothing
 * calls: they run once for each invocation, so no value is carried from one run to another.
 */
export const privateToLocal: ModulePass = modulePass("private-to-local", (module, { options }): boolean => {
  const candidates = module.globals.filter(isUsedPrivate);
  if (candidates.length === 0) return false;
  const entries = new Set(module.entryPoints.map((entry): Func => module.functionOf(entry.function)));
  for (const fn of entries) if (isCalled(fn)) entries.delete(fn);
  const listed = new Set(
    options.preserveInterface ? module.entryPoints.flatMap((entry): Instruction[] => entry.interface) : [],
  );
  const isLocalUse = (user: Instruction, pointer: Instruction): boolean =>
    user.block !== null && entries.has(user.block.fn) && takesAnyStorage(user, pointer);
  const variables = candidates.filter(
    (inst: Instruction): boolean =>
      !listed.has(inst) &&
      !hasDecoration(inst, Decoration.LinkageAttributes) &&
      !inst.someArg(isVariable) &&
      inst.users().every((user: Instruction): boolean => user.block !== null && entries.has(user.block.fn)) &&
      everyAccess(inst, isLocalUse),
  );
  for (let i = 0; i < variables.length; i++) localize(module, variables[i] as Instruction);
  return variables.length !== 0;
});

function isUsedPrivate(inst: Instruction): boolean {
  return inst.op === Op.Variable && inst.literal(0) === StorageClass.Private && inst.isUsed;
}

function isCalled({ definition }: Func): boolean {
  return isExported(definition) || definition.users().some((user: Instruction): boolean => user.block !== null);
}

function takesAnyStorage(user: Instruction, pointer: Instruction): boolean {
  if (user.op === Op.Store) return user.arg1 !== pointer;
  if (usesRayQuery(user)) return true;
  return user.op === Op.Load || user.op === Op.CopyMemory || user.op === Op.GlslModf || user.op === Op.GlslFrexp;
}

function localize(module: Module, variable: Instruction): void {
  const localType = (pointer: Instruction): Instruction =>
    module.types.pointer(StorageClass.Function, pointee(pointer));
  for (const chain of pointersInto(variable).filter(isAccessChain)) chain.type = localType(chain);
  const locals = new Map<Func, Instruction>();
  for (const use of variable.uses()) {
    const fn = use.user.block?.fn as Func;
    let local = locals.get(fn);
    if (local === undefined) {
      local = fn.addVariable(module.copy(variable));
      local.type = localType(variable);
      local.rewrite(Op.Variable, local.args(), [StorageClass.Function]);
      local.location = null;
      locals.set(fn, local);
    }
    use.set(local);
  }
  variable.remove();
}
