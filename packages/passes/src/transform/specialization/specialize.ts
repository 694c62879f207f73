import {
  BuiltIn,
  constantIndex,
  Decoration,
  decorationOf,
  ExecutionMode,
  type Instruction,
  type Module,
  nameOf,
  Op,
  SpirvError,
  specIdOf,
} from "@spirvana/ir";
import { settleGlobals } from "@spirvana/ir/internal";
import { foldSpecOps } from "../../optimizing/module/fold-spec-ops.js";
import { OptionError } from "../../runner/options.js";
import { type ModulePass, modulePass, type PassContext } from "../../runner/pass.js";
import { checkArraySizes } from "../../shared/array-sizes.js";
import { freeze, type SpecializationValue, setDefault, specConstantsOf } from "./values.js";

/** Values for specialization constants. A key of digits is a `SpecId`, and any other is a constant's name. */
export type Specialization = Readonly<Record<string | number, SpecializationValue>>;

/**
 * Fixes the given specialization constants for good and folds the constants computed from them. The others stay open.
 *
 * A key that the module lacks is a warning, since engines give one table to every stage.
 */
export function specialize(values: Specialization): ModulePass {
  return modulePass("specialize", (module: Module, context: PassContext): boolean => {
    const constants = specConstantsOf(module);
    const valuesById = resolveKeys(values, constants, context);
    const chosen = constants.filter((constant: Instruction): boolean => valuesById.has(specIdOf(constant)));
    if (chosen.length === 0) return false;
    for (const constant of chosen) {
      setDefault(constant, valuesById.get(specIdOf(constant)) as SpecializationValue);
      freeze(constant);
    }
    settleGlobals(module);
    checkArraySizes(module, chosen, context);
    context.run(foldSpecOps);
    fixWorkgroupSize(module);
    return true;
  });
}

/** Several constants may share an id, and a name stands for them all. */
function resolveKeys(
  values: Specialization,
  constants: readonly Instruction[],
  context: PassContext,
): Map<number | undefined, SpecializationValue> {
  const ids = new Map<string | undefined, number>();
  for (const constant of constants) {
    const id = specIdOf(constant);
    if (id !== undefined) ids.set(nameOf(constant), id);
  }
  for (const id of constants.map(specIdOf)) if (id !== undefined) ids.set(String(id), id);

  const resolved = new Map<number | undefined, SpecializationValue>();
  for (const [key, value] of Object.entries(values)) {
    const id = ids.get(key);
    if (id === undefined) context.warn(`there is no specialization constant ${key}`);
    else if (String(resolved.get(id) ?? value) === String(value)) resolved.set(id, value);
    else throw new OptionError(`the specialization constant ${key} is given two values`);
  }
  return resolved;
}

/** Writes a size that is now known as `LocalSize`, which is where most reflection looks for it. */
function fixWorkgroupSize(module: Module): void {
  const override = module.globals.find(
    (inst: Instruction): boolean =>
      inst.op !== Op.Variable && decorationOf(inst, Decoration.BuiltIn)?.literals[0] === BuiltIn.WorkgroupSize,
  );
  for (const mode of module.modes) {
    if (mode.literals[0] !== ExecutionMode.LocalSize && mode.literals[0] !== ExecutionMode.LocalSizeId) continue;
    if (override && override.op !== Op.ConstantComposite) continue;
    const size = (override?.args() ?? mode.args().slice(1)).map(constantIndex);
    if (size.includes(0)) throw new SpirvError("invalid", "with these specialization values, the workgroup is empty");
    if (size.length !== 3 || size.includes(undefined)) continue;
    mode.rewrite(Op.ExecutionMode, [mode.arg0], [ExecutionMode.LocalSize, ...(size as number[])]);
  }
}
