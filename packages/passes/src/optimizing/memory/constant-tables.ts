import { type Instruction, isConstant, LIMITS, type Module, partCount, partType } from "@spirvana/ir";
import { fixedPath, sameDecorations } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { localVariables, pointee, storesTo } from "../../shared/memory/accesses.js";
import { removeUnused } from "../../shared/values/unused.js";

/** What fits in one instruction. */
const MOST_PARTS: number = LIMITS.instructionWords - 3;

/**
 * Gives a local that only ever holds one constant that constant as its initializer, drops the stores, and shares one
 * such table among equal ones. Before its first store it held poison, which may be anything.
 */
export const constantTables: FunctionPass = functionPass("constant-tables", (fn, { effects }): boolean => {
  const tables = new Map<Instruction, Instruction>();
  let changed = false;
  for (const variable of localVariables(fn)) {
    const stores = storesTo(effects, variable);
    const contents = stores && contentsOf(fn.module, variable, stores);
    if (stores === null || contents === null) continue;
    const pointers = stores.map((store: Instruction): Instruction => store.arg0);
    for (const store of stores) store.remove();
    removeUnused(effects, pointers);
    changed ||= stores.length !== 0;
    const table = tables.get(contents);
    if (variable.removed) continue;
    if (table?.type === variable.type && sameDecorations(table, variable)) {
      variable.replaceWith(table);
      changed = true;
    } else {
      variable.setArgs([contents]);
      tables.set(contents, variable);
    }
  }
  return changed;
});

function contentsOf(module: Module, variable: Instruction, stores: readonly Instruction[]): Instruction | null {
  let whole = variable.optionalArg(0);
  const parts = new Map<number, Instruction>();
  for (const store of stores) {
    const [pointer, value] = [store.arg0, store.arg1];
    if (!isConstant(value)) return null;
    if (pointer === variable) {
      if (value !== (whole ?? value)) return null;
      whole = value;
      continue;
    }
    const index = pointer.arg0 === variable && pointer.argCount === 2 ? fixedPath(pointer)?.[0] : undefined;
    if (index === undefined || value !== (parts.get(index) ?? value)) return null;
    parts.set(index, value);
  }
  if (parts.size === 0) return whole !== undefined && isConstant(whole) ? whole : null;
  const type = pointee(variable);
  const count = partCount(type) as number;
  if (whole !== undefined || parts.size * 2 < count || count > MOST_PARTS) return null;
  const partAt = (_: unknown, index: number): Instruction =>
    parts.get(index) ?? module.constants.zero(partType(type, index));
  return module.constants.composite(type, Array.from({ length: count }, partAt));
}
