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
  withGrammar(module.grammar, (): void => verifyModule(module, options));
}

function verifyModule(module: Module, options: VerifyOptions): void {
  const checker = new InstructionChecker(module, options);
  const { functions } = module;
  checkGlobals(checker);
  for (let i = 0; i < functions.length; i++) checkPrototype(checker, functions[i] as Func);
  const variables = new Map<Func, Instruction[]>();
  for (let i = 0; i < functions.length; i++) {
    const fn = functions[i] as Func;
    if (!fn.hasBody) continue;
    const body = new FunctionChecker(checker, fn);
    body.check();
    variables.set(fn, body.variables);
  }
  checkEntryPoints(checker, variables);
  checkTrailer(checker);
}
