import { decode, type Func, type Module, SpirvError, verifyAll } from "@spirvana/ir";
import { readWords } from "@spirvana/ir/internal";
import { environmentNamed } from "./environments.js";
import { type Finding, findingOfError, findingOfFault, located } from "./findings/finding.js";
import { Target } from "./model/target.js";
import { Validation } from "./model/validation.js";
import type { ValidateOptions } from "./options.js";
import { checkPreamble } from "./rules/declarations/environments.js";
import { checkFunctionOrder } from "./rules/declarations/functions.js";
import { checkGraphs } from "./rules/declarations/graphs.js";
import { checkLimits } from "./rules/declarations/limits.js";
import { checkRequirements } from "./rules/declarations/requirements.js";
import { checkRepeatedTypes } from "./rules/declarations/types.js";
import { checkInterfaces } from "./rules/interface/interfaces.js";
import { checkModes } from "./rules/interface/modes.js";
import { Walk } from "./rules/walk.js";

/**
 * Every rule that a binary breaks, in the order of its instructions: none if it is valid. It throws only a
 * `RangeError`, for an environment that it does not know.
 */
export function validate(bytes: Uint8Array, options: ValidateOptions = {}): Finding[] {
  return located(findingsOf(bytes, options), bytes, options.rawIds ?? false);
}

function findingsOf(bytes: Uint8Array, options: ValidateOptions): Finding[] {
  const environment = environmentNamed(options.env ?? "spv1.6");
  let module: Module;
  try {
    module = decode(bytes, { maxIdBound: options.limits?.idBound });
  } catch (error) {
    if (error instanceof SpirvError) return [findingOfError(error)];
    throw error;
  }
  const { words } = readWords(bytes);
  const { errors, sound } = verifyAll(module, { ...options, allowRecursion: environment.api === "spv" });
  const target =
    sound === null
      ? new Target(module, words, environment, options)
      : checkSound(new Validation(module, words, environment, options), sound);
  checkPreamble(target);
  checkRequirements(target);
  if (errors.length === 0) options.onVerified?.(module);
  return [
    ...errors.map(findingOfError),
    ...target.faults.map((fault): Finding => findingOfFault(fault, target.isVulkan)),
  ];
}

/** The rules that rely on `verify`: those of the declarations, and of the functions that it passed. */
function checkSound(v: Validation, functions: readonly Func[]): Validation {
  checkModes(v);
  checkRepeatedTypes(v);
  const walk = new Walk(v);
  walk.globals();
  checkFunctionOrder(functions, v);
  for (const fn of functions) walk.function(fn);
  checkInterfaces(v);
  checkGraphs(v);
  if (v.options.limits !== undefined) checkLimits(v.options.limits, functions, v);
  return v;
}
