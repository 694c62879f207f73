import {
  BuiltIn,
  Decoration,
  decorationOf,
  Effects,
  type Instruction,
  instructionsOf,
  type Module,
} from "@spirvana/ir";
import { isDebugOp, isExported } from "@spirvana/ir/internal";
import { bodyInstructions } from "../builder.js";
import { isRoot } from "../transform/transformation.js";

/** Removes the computations and functions that nothing uses. It shares no code with the passes, which may be at fault. */
export function sweepCode(module: Module): void {
  const effects = new Effects(module);
  const pending = bodyInstructions(module);
  for (let inst = pending.pop(); inst; inst = pending.pop()) {
    if (inst.removed || inst.isUsed || !inst.next || effects.isObservable(inst)) continue;
    inst.remove();
    for (const value of inst.args()) if (value.block) pending.push(value);
  }
  for (const fn of module.functions) if (!fn.definition.isUsed && !isRoot(fn)) module.removeFunction(fn);
}

/** Removes the types, constants and variables that nothing refers to. */
export function sweepGlobals(module: Module): void {
  const globals = new Set(module.globals);
  const needed = new Set(instructionsOf(module).filter((inst): boolean => !globals.has(inst) || mattersUnused(inst)));
  for (const inst of needed) {
    const { line, debugLine, scope } = inst.location ?? {};
    const decorating = inst.decorations.flatMap(({ ids }): readonly Instruction[] => ids);
    for (const other of [inst.type, line, debugLine, scope, ...inst.args(), ...decorating])
      if (other) needed.add(other);
  }
  for (const inst of globals) if (!needed.has(inst)) inst.remove();
}

function mattersUnused(inst: Instruction): boolean {
  if (inst.id === 0 || isExported(inst) || isDebugOp(inst.op)) return true;
  return decorationOf(inst, Decoration.BuiltIn)?.literals[0] === BuiltIn.WorkgroupSize;
}

/** Removes names, source text and debug information. */
export function stripDebug(module: Module): void {
  const all = instructionsOf(module);
  for (const inst of all) {
    inst.names = null;
    inst.location = null;
    inst.records = null;
    if (isDebugOp(inst.op)) inst.remove();
  }
  for (const source of module.sources.toReversed()) if (!source.isUsed) source.remove();
  module.sources = module.sources.filter(({ removed }: Instruction): boolean => !removed);
}
