import { CallGraph, type Func } from "@spirvana/ir";
import { type ModulePass, modulePass } from "../../runner/pass.js";
import { rootFunctions } from "../../shared/functions.js";

/** Removes the functions that no entry point, export or global leads to. */
export const deadFunctions: ModulePass = modulePass("dead-functions", (module): boolean => {
  const { functions } = module;
  if (functions.length === 1 && module.entryPoints.length !== 0) return false;
  const reached = new CallGraph(module).reachableFrom(rootFunctions(module));
  for (let i = 0; i < functions.length; i++) {
    const fn = functions[i] as Func;
    if (!reached.has(fn)) module.removeFunction(fn);
  }
  return reached.size !== functions.length;
});
