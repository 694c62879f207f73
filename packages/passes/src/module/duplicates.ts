import {
  type Annotation,
  Decoration,
  hasDecoration,
  type Instruction,
  instructionInfo,
  instructionsOf,
  isConstant,
  type Module,
  Op,
  settleGlobals,
  surviving,
} from "@spirvana/ir";
import { type ModulePass, modulePass } from "../runner/pass.js";

/**
 * Merges types, constants and imports that are declared twice, and drops repeated decorations.
 *
 * Two declarations are the same if their operands, decorations and names are, so neither layout nor reflection can tell
 * them apart; a constant without a name also merges with one that has. Interface blocks stay apart, as do
 * specialization constants, whose defaults are not their values. One walk in the order of declaration.
 */
export const mergeDuplicates: ModulePass = modulePass("merge-duplicates", (module: Module): boolean => {
  const hadRepeats = instructionsOf(module).map(dropRepeatedDecorations).includes(true);
  return mergeGlobals(module, (): boolean => true) || hadRepeats;
});

/** The part of `mergeDuplicates` that is about constants. */
export const mergeConstants: ModulePass = modulePass("merge-constants", (module: Module): boolean =>
  // A type may be the same as another once its dimensions are, and few types may be declared twice.
  mergeGlobals(module, ({ op, type }: Instruction): boolean => type !== null || op >= Op.TypeFunction),
);

/** Merges the duplicates among the declarations that `isChosen` accepts. */
export function mergeGlobals(module: Module, isChosen: (inst: Instruction) => boolean): boolean {
  const byShape = new Map<string, Instruction>();
  const byShapeAndNames = new Map<string, Instruction>();
  const retyped: Instruction[] = [];
  let changed = false;
  for (const inst of [...module.imports, ...module.globals]) {
    if (inst.removed || !isMergeable(inst) || !isChosen(inst)) continue;
    const shape = shapeOf(inst);
    const first = byShape.get(shape);
    if (!first) byShape.set(shape, inst);
    const mayShareName = first && inst.type && !(first.names && inst.names);
    const key = shape + namesOf(inst);
    const original = mayShareName ? first : byShapeAndNames.get(key);
    if (!byShapeAndNames.has(key)) byShapeAndNames.set(key, original ?? inst);
    if (!original) continue;
    original.names ??= inst.names;
    if (!inst.type) retyped.push(inst);
    inst.replaceWith(original);
    changed = true;
  }
  if (!changed) return false;
  module.imports = module.imports.filter((inst: Instruction): boolean => !inst.removed);
  settleGlobals(module);
  if (retyped.length !== 0) instructionsOf(module).forEach(relaxConversion);
  return true;
}

function isMergeable(inst: Instruction): boolean {
  const { op } = inst;
  if (inst.type)
    return isConstant(inst) || op === Op.Undef || op === Op.SpecConstantOp || op === Op.SpecConstantComposite;
  if (op === Op.TypeStruct)
    return !hasDecoration(inst, Decoration.Block) && !hasDecoration(inst, Decoration.BufferBlock);
  // A pointer that is declared forward is used before its shape is known.
  if (op === Op.TypePointer)
    return !inst.users().some((user: Instruction): boolean => user.op === Op.TypeForwardPointer);
  return op === Op.ExtInstImport || (inst.id !== 0 && instructionInfo(op)?.category === "Type-Declaration");
}

/** Text that is the same for two instructions just when their decorations are. */
export function spellDecorations({ decorations }: Instruction): string {
  return decorations.length === 0 ? "" : decorations.map(spell).sort().join(";");
}

function shapeOf(inst: Instruction): string {
  const { op, type, operands, literals } = inst;
  const ids = operands.map(({ value }): number => value.id);
  return `${op} ${type && surviving(type)?.id} ${ids} ${literals} ${spellDecorations(inst)} `;
}

function spell({ kind, member, literals, ids }: Annotation): string {
  return `${kind}/${member}/${literals}/${ids.map((id: Instruction): number | undefined => surviving(id)?.id)}`;
}

function namesOf(inst: Instruction): string {
  const names: string[] = [];
  for (let name = inst.names; name; name = name.next) names.push(`${name.member}/${name.words}`);
  return names.sort().join(";");
}

function dropRepeatedDecorations(inst: Instruction): boolean {
  if (inst.decorations.length < 2) return false;
  const distinct = new Map(inst.decorations.map((annotation): [string, Annotation] => [spell(annotation), annotation]));
  if (distinct.size === inst.decorations.length) return false;
  inst.decorations = [...distinct.values()];
  return true;
}

/** These two need different types on their two sides. */
function relaxConversion(inst: Instruction): void {
  if (inst.op !== Op.CopyLogical && inst.op !== Op.Bitcast) return;
  if (inst.type === inst.arg(0).type) inst.op = Op.CopyObject;
}
