import { type Module, specIdOf } from "@spirvana/ir";
import { settleGlobals } from "@spirvana/ir/internal";
import { OptionError } from "../../runner/options.js";
import { type ModulePass, modulePass, type PassContext } from "../../runner/pass.js";
import { checkArraySizes } from "../../shared/array-sizes.js";
import { freeze, setDefault, specConstantsOf } from "./values.js";

/** Sets the defaults of specialization constants from `ID:VALUE` pairs. An id that the module lacks is a warning. */
export function setSpecDefaults(pairs: string): ModulePass {
  const values = new Map<number | undefined, string>();
  for (const pair of pairs.match(/\S+/g) ?? []) {
    const [, id, value] = /^(\d+|0x[\da-f]+):([^:]+)$/i.exec(pair) ?? [];
    if (!value) throw new OptionError(`expected a specialization id, a colon and a value, but found ${pair}`);
    if (values.has(Number(id))) throw new OptionError(`the specialization id ${id} is given two values`);
    values.set(Number(id), value);
  }
  return modulePass("set-spec-const-default-value", (module: Module, context: PassContext): boolean => {
    const constants = specConstantsOf(module);
    const ids = new Set(constants.map(specIdOf));
    for (const id of values.keys()) if (!ids.has(id)) context.warn(`there is no specialization constant ${id}`);
    let changed = false;
    for (const constant of constants) {
      const value = values.get(specIdOf(constant));
      if (value === undefined) continue;
      setDefault(constant, value);
      changed = true;
    }
    return changed;
  });
}

/** Makes every scalar specialization constant an ordinary one. What is computed from them is left to `foldSpecOps`. */
export const freezeSpecConstants: ModulePass = modulePass(
  "freeze-spec-const",
  (module: Module, context: PassContext): boolean => {
    const constants = specConstantsOf(module);
    if (constants.length === 0) return false;
    constants.forEach(freeze);
    settleGlobals(module);
    checkArraySizes(module, constants, context);
    return true;
  },
);
