import {
  addGlobalVariable,
  type Block,
  Capability,
  type EntryPoint,
  type Func,
  type Instruction,
  type Motion,
  Op,
  StorageClass,
} from "@spirvana/ir";
import { localVariables, pointee, usesRayQuery } from "../../shared/memory/accesses.js";
import { isInScope } from "./scopes.js";

/**
 * SPIRV-Cross declares a local ray query at its first use, even if another lies outside that scope. Such a one becomes
 * private, as glslang makes them all. A shader has no recursion, so one variable serves every call.
 */
export function declareQueriesOutside(fn: Func, motion: Motion): boolean {
  const { module } = fn;
  const queries = localVariables(fn).filter((variable): boolean => outgrowsFirstScope(variable, motion));
  // The entry points of other modules could not be made to list it.
  if (queries.length === 0 || module.capabilities.has(Capability.Linkage)) return false;
  const listing = module.version >= 0x10400 ? entryPointsThatRun(fn) : [];
  for (const query of queries) {
    const variable = addGlobalVariable(module, StorageClass.Private, pointee(query));
    variable.names = query.names;
    query.sendUsesTo(variable);
    query.remove();
    for (const entry of listing) entry.interface = [...entry.interface, variable];
  }
  return true;
}

/** Found from the callee upwards, so that the work does not grow with the module. */
function entryPointsThatRun(fn: Func): EntryPoint[] {
  const running = new Set([fn.definition]);
  for (const definition of running) {
    for (const { block } of definition.users()) if (block !== null) running.add(block.fn.definition);
  }
  return fn.module.entryPoints.filter((entry): boolean => running.has(entry.function));
}

function outgrowsFirstScope(variable: Instruction, motion: Motion): boolean {
  if (pointee(variable).op !== Op.TypeRayQueryKHR) return false;
  const users = variable.users();
  if (users.length === 0 || !users.every(usesRayQuery)) return false;
  const { dominators } = (variable.block as Block).fn;
  const blocks = users.map(({ block }: Instruction): Block => block as Block);
  const first = blocks.reduce((a, b): Block => (dominators.position(a) <= dominators.position(b) ? a : b));
  return blocks.some((block): boolean => !dominators.dominates(first, block) || !isInScope(first, block, motion));
}
