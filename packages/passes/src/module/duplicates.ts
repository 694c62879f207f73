import {
  type Annotation,
  Decoration,
  hasDecoration,
  type Instruction,
  instructionsOf,
  isConstant,
  isOp,
  type Module,
  mixHash,
  Op,
  OpClass,
  settleGlobals,
  spellAnnotation,
  surviving,
  WHOLE,
} from "@spirvana/ir";
import { type ModulePass, modulePass } from "../runner/pass.js";

/**
 * Merges types, constants and imports that are declared twice, and drops their repeated decorations.
 *
 * Two declarations are the same if their operands, decorations and names are, so neither layout nor reflection can tell
 * them apart; a constant without a name also merges with one that has. Interface blocks stay apart, as do
 * specialization constants, whose defaults are not their values. One walk in the order of declaration.
 */
export const mergeDuplicates: ModulePass = modulePass("merge-duplicates", (module: Module): boolean => {
  const hadRepeats = dropRepeatsAmong(module.globals);
  return mergeGlobals(module, (): boolean => true) || hadRepeats;
});

/** Drops repeated decorations inside functions too, where they are too rare to be worth a walk in every run. */
export const dropRepeatedDecorations: ModulePass = modulePass("drop-repeated-decorations", (module: Module): boolean =>
  dropRepeatsAmong(instructionsOf(module)),
);

/** The part of `mergeDuplicates` that is about constants. */
export const mergeConstants: ModulePass = modulePass("merge-constants", (module: Module): boolean =>
  // A type may be the same as another once its dimensions are, and few types may be declared twice.
  mergeGlobals(module, ({ op, type }: Instruction): boolean => type !== null || op >= Op.TypeFunction),
);

/** Merges the duplicates among the declarations that `isChosen` accepts. */
export function mergeGlobals(module: Module, isChosen: (inst: Instruction) => boolean): boolean {
  const originals = new Originals();
  let changed = false;
  let hasRetyped = false;
  const declarations = module.imports.concat(module.globals);
  for (let i = 0; i < declarations.length; i++) {
    const inst = declarations[i] as Instruction;
    const original = !inst.removed && isMergeable(inst) && isChosen(inst) ? originals.find(inst) : undefined;
    if (original === undefined) continue;
    original.names ??= inst.names;
    inst.replaceWith(original);
    changed = true;
    hasRetyped ||= !inst.type;
  }
  if (!changed) return false;
  module.imports = module.imports.filter((inst: Instruction): boolean => !inst.removed);
  settleGlobals(module);
  if (hasRetyped) instructionsOf(module).forEach(relaxConversion);
  return true;
}

/** The declarations seen so far. Most are alone with their hash, and are never spelled out. */
class Originals {
  /** The only declaration with each hash, or null once there are more. */
  private readonly byHash = new Map<number, Instruction | null>();
  private readonly byShape = new Map<string, Instruction>();
  private readonly byShapeAndNames = new Map<string, Instruction>();

  /** An earlier declaration that can stand for this one, which is remembered if there is none. */
  find(inst: Instruction): Instruction | undefined {
    const { type, literals } = inst;
    let hash = mixHash(inst.op, type !== null ? (type.replacement ?? type).id : 0);
    for (let i = 0; i < literals.length; i++) hash = mixHash(hash, (literals[i] as number) | 0);
    for (let i = 0; i < inst.argCount; i++) hash = mixHash(hash, inst.arg(i).id);
    const alone = this.byHash.get(hash >> 1);
    this.byHash.set(hash >> 1, alone === undefined ? inst : null);
    if (alone) this.findSpelled(alone);
    return alone === undefined ? undefined : this.findSpelled(inst);
  }

  private findSpelled(inst: Instruction): Instruction | undefined {
    const shape = shapeOf(inst);
    const first = this.byShape.get(shape);
    if (first === undefined) this.byShape.set(shape, inst);
    const key = shape + namesOf(inst);
    const mayShareName = first && inst.type && (first.names === null || inst.names === null);
    const original = mayShareName ? first : this.byShapeAndNames.get(key);
    if (!this.byShapeAndNames.has(key)) this.byShapeAndNames.set(key, original ?? inst);
    return original;
  }
}

function isMergeable(inst: Instruction): boolean {
  switch (inst.op) {
    case Op.ExtInstImport:
    case Op.Undef:
    case Op.SpecConstantOp:
    case Op.SpecConstantComposite:
      return true;
    case Op.TypeStruct:
      return !hasDecoration(inst, Decoration.Block) && !hasDecoration(inst, Decoration.BufferBlock);
    case Op.TypePointer:
      // One that is declared forward is used before its shape is known.
      for (let use = inst.firstUse; use !== null; use = use.next)
        if (use.user.op === Op.TypeForwardPointer) return false;
      return true;
    default:
      if (inst.type !== null) return isConstant(inst);
      return isOp(inst.op, OpClass.Type);
  }
}

/** Text that is the same for two instructions just when their decorations are. */
export function spellDecorations({ decorations }: Instruction): string {
  return decorations.length === 0 ? "" : decorations.map(spellAnnotation).sort().join(";");
}

function shapeOf(inst: Instruction): string {
  const { op, type, literals } = inst;
  const ids = inst.args().map(({ id }): number => id);
  return `${op} ${type && surviving(type)?.id} ${ids} ${literals} ${spellDecorations(inst)} `;
}

function namesOf(inst: Instruction): string {
  const names: string[] = [];
  for (let name = inst.names; name !== null; name = name.next) names.push(`${name.member}/${name.words}`);
  return names.sort().join(";");
}

function dropRepeatsAmong(instructions: readonly Instruction[]): boolean {
  let changed = false;
  for (let i = 0; i < instructions.length; i++) {
    const inst = instructions[i] as Instruction;
    if (inst.decorations.length < 2 || !mayRepeat(inst.decorations)) continue;
    const distinct = new Map(
      inst.decorations.map((annotation): [string, Annotation] => [spellAnnotation(annotation), annotation]),
    );
    changed ||= distinct.size !== inst.decorations.length;
    inst.decorations = [...distinct.values()];
  }
  return changed;
}

/** A quick test that is nearly always false for what compilers write: each member in turn, each kind once. */
function mayRepeat(decorations: readonly Annotation[]): boolean {
  let wholeKinds = 0;
  let memberKinds = 0;
  let last = WHOLE;
  for (let i = 0; i < decorations.length; i++) {
    const { member, kind } = decorations[i] as Annotation;
    // Kinds that share a bit only cost the exact comparison.
    const bit = 1 << (kind % 31);
    if (member === WHOLE) {
      if (wholeKinds & bit) return true;
      wholeKinds |= bit;
    } else {
      if (member < last || (member === last && memberKinds & bit)) return true;
      memberKinds = member === last ? memberKinds | bit : bit;
      last = member;
    }
  }
  return false;
}

/** These two need different types on their two sides. */
function relaxConversion(inst: Instruction): void {
  if (inst.op !== Op.CopyLogical && inst.op !== Op.Bitcast) return;
  if (inst.type === inst.arg0.type) inst.setOp(Op.CopyObject);
}
