import type { Func, Module } from "@spirvana/ir";
import type { PassContext } from "./context.js";

/** A rewrite of a whole module. It leaves the module valid and says whether it changed it. */
export interface ModulePass {
  readonly name: string;
  /** The passes that it runs as steps of its own, if any. */
  readonly steps?: readonly Pass[];
  run(module: Module, context: PassContext): boolean;
}

/** A rewrite of one function that has a body. It leaves the module valid and says whether it changed the function. */
export interface FunctionPass {
  readonly name: string;
  /** The passes that it runs as steps of its own, if any. */
  readonly steps?: readonly Pass[];
  runOn(fn: Func, context: PassContext): boolean;
}

/** Anything that `runPasses` can run. A function pass runs on each function in turn. */
export type Pass = ModulePass | FunctionPass;

/** Names a rewrite of a whole module. */
export function modulePass(name: string, run: ModulePass["run"]): ModulePass {
  return { name, run };
}

/** Names a rewrite of one function. */
export function functionPass(name: string, runOn: FunctionPass["runOn"]): FunctionPass {
  return { name, runOn };
}

/** These passes and all their steps, by name. */
export function passesByName(passes: readonly Pass[]): Map<string, Pass> {
  const all = new Set(passes);
  for (const pass of all) for (const step of pass.steps ?? []) all.add(step);
  return new Map([...all].map((pass: Pass): [string, Pass] => [pass.name, pass]));
}
