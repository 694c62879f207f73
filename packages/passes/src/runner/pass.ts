import type { Folder } from "@spirvana/fold";
import type { Effects, EntryPoint, Func, Instruction, Module } from "@spirvana/ir";
import type { Remark } from "./explanations.js";
import type { PassOptions } from "./options.js";
import type { Worklist } from "./worklist.js";

/** What a pass can use besides the module. */
export interface PassContext {
  readonly options: PassOptions;
  /** The instructions that the module's functions had before the first pass. */
  readonly sizeBefore: number;
  /** Whether a phi had an undefined value before the first pass. What consumes the module then copes with that. */
  readonly hadUndefinedPhis: boolean;
  /** What the module's instructions do. */
  readonly effects: Effects;
  /** Simplifies single instructions, in the float mode that the options ask for. */
  readonly folder: Folder;
  /** @internal The blocks in which the function pass that is running may find work. */
  readonly worklist: Worklist;
  /** The entry points that start in `fn`. */
  entryPointsOf(fn: Func): readonly EntryPoint[];
  /** Adds a line to the report's warnings, once. With `stillHolds`, only if that is true after the last pass. */
  warn(message: string, stillHolds?: () => boolean): void;
  /** With the `explain` option, says in the report what the pass did about `inst`, or why it did nothing. */
  explain(inst: Instruction, remark: Remark): void;
  /** Runs another pass as a step of this one, and says whether it changed anything. The module must be valid. */
  run(pass: Pass): boolean;
  /** The same, on one function. */
  runOn(fn: Func, pass: FunctionPass): boolean;
  /** @internal The same, for a pass that need look only at some blocks. */
  runOnPart(fn: Func, pass: FunctionPass, worklist: Worklist): boolean;
}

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

/** Passes in order. A preset may stand among them as it is. */
export type PassList = readonly (Pass | readonly Pass[])[];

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
