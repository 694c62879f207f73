import { SpirvError } from "../errors.js";
import { withGrammar } from "../grammar/grammar.js";
import type { Func } from "../module/function.js";
import type { Instruction } from "../module/instruction.js";
import type { Module } from "../module/module.js";
import type { VerifyOptions } from "../module/signatures/options.js";
import { checkEntryPoints } from "./entry-points.js";
import { checkPrototype, FunctionChecker } from "./function-checker.js";
import { checkGlobals, checkTrailer } from "./globals.js";
import { InstructionChecker } from "./instruction-checker.js";

/**
 * Throws a `SpirvError` at the first rule that the module breaks, of those that a pass can break or may rely on: ids,
 * dominance, the types of operands and results, phis, structured control flow, interfaces and the universal limits.
 *
 * Capabilities, layouts and a client API's own rules are not checked. It takes time linear in the module, and uses
 * the `mark` and `slot` of instructions and blocks, so it cannot run in the middle of a pass that does.
 */
export function verify(module: Module, options: VerifyOptions = {}): void {
  withGrammar(module.grammar, (): unknown => verifyModule(new InstructionChecker(module, options, null)));
}

/** All that `verifyAll` found. */
export interface Verification {
  readonly errors: readonly SpirvError[];
  /** The functions whose bodies have no fault. It is null if a fault lies outside all bodies. */
  readonly sound: readonly Func[] | null;
}

/**
 * Like `verify`, but goes on after a fault in a function's body: with the next instruction or, where the fault leaves
 * the rest in doubt, with the next function. All else rests on the declarations, so a fault in those ends it.
 *
 * `allowRecursion` lets a shader call itself, which the client APIs forbid and SPIR-V itself does not.
 */
export function verifyAll(
  module: Module,
  options: VerifyOptions & { readonly allowRecursion?: boolean } = {},
): Verification {
  const errors: SpirvError[] = [];
  try {
    const checker = new InstructionChecker(module, options, errors);
    return { errors, sound: withGrammar(module.grammar, (): Func[] => verifyModule(checker, options.allowRecursion)) };
  } catch (error) {
    if (!(error instanceof SpirvError)) throw error;
    return { errors: [...errors, error], sound: null };
  }
}

function verifyModule(checker: InstructionChecker, allowRecursion: boolean = false): Func[] {
  const { functions } = checker.module;
  checkGlobals(checker);
  for (let i = 0; i < functions.length; i++) checkPrototype(checker, functions[i] as Func);
  const variables = new Map<Func, ReadonlySet<Instruction>>();
  const sound: Func[] = [];
  for (let i = 0; i < functions.length; i++) {
    const fn = functions[i] as Func;
    const earlier = checker.errors?.length;
    if (fn.hasBody) {
      const body = new FunctionChecker(checker, fn);
      try {
        body.check();
      } catch (error) {
        checker.recover(error);
      }
      variables.set(fn, body.variables);
    }
    if (checker.errors?.length === earlier) sound.push(fn);
  }
  checkEntryPoints(checker, variables, allowRecursion);
  checkTrailer(checker);
  return sound;
}
