import { type Instruction, isOp, type Module, nameOf, OpClass, specIdOf } from "@spirvana/ir";
import { OptionError, type Specialization, type SpecializationValue } from "@spirvana/passes";

/** The `SpecId` of each constant that has a name. */
export function idsByName({ globals }: Module): Map<string, string> {
  const ids = new Map<string, string>();
  for (const inst of globals) {
    const name = specIdOf(inst) === undefined ? undefined : nameOf(inst);
    if (name !== undefined && !/^\d+$/.test(name)) ids.set(name, String(specIdOf(inst)));
  }
  return ids;
}

/** The same values with ids for names, since a flag may have stripped those. */
export function keyedById(values: Specialization, ids: ReadonlyMap<string, string>): Specialization {
  const byId = new Map<string, SpecializationValue>();
  for (const [key, value] of Object.entries(values)) {
    const id = ids.get(key) ?? key;
    if (String(byId.get(id) ?? value) !== String(value)) {
      throw new OptionError(`the specialization constant ${key} is given two values`);
    }
    byId.set(id, value);
  }
  return Object.fromEntries(byId);
}

/** The ids of the constants that some type depends on, as an array does on its length. */
export function idsInTypes({ globals }: Module): string[] {
  const reached = new Set(globals.filter(({ op }): boolean => isOp(op, OpClass.Type)));
  for (const inst of reached) for (const part of inst.args()) reached.add(part);
  return [...reached].flatMap((inst: Instruction): string | [] => specIdOf(inst)?.toString() ?? []);
}

/** The values that have one of these keys, and the others. */
export function partition(values: Specialization, keys: readonly string[]): [Specialization, Specialization] {
  const where = (isListed: boolean): Specialization =>
    Object.fromEntries(Object.entries(values).filter(([key]): boolean => keys.includes(key) === isListed));
  return [where(true), where(false)];
}

/** Every id and name by which a module's constants can be given values. */
export function keysOf(module: Module): string[] {
  const ids = module.globals.flatMap((inst): string | [] => specIdOf(inst)?.toString() ?? []);
  return [...ids, ...idsByName(module).keys()];
}
