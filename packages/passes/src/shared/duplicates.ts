import {
  Decoration,
  decorationOf,
  hasDecoration,
  type Instruction,
  instructionsOf,
  isArrayType,
  isConstant,
  isOp,
  type Module,
  Op,
  OpClass,
} from "@spirvana/ir";
import { mixHash, settleGlobals, spellAnnotation, surviving } from "@spirvana/ir/internal";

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
      return !inst.someUser(({ op }): boolean => op === Op.TypeForwardPointer);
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
  return `${op} ${type && surviving(type)?.id} ${ids} ${literals} ${spellDecorations(inst)} ${op === Op.TypeStruct ? stridesOf(inst) : ""} `;
}

/** For Metal, SPIRV-Cross pads a struct to the stride of the arrays that hold it, so one struct cannot serve two. */
function stridesOf(struct: Instruction): string {
  const arrays = struct.users().filter(isArrayType);
  const strides = arrays.flatMap(
    (array): readonly number[] => decorationOf(array, Decoration.ArrayStride)?.literals ?? [],
  );
  return [...new Set(strides)].sort().join();
}

function namesOf(inst: Instruction): string {
  const names: string[] = [];
  for (let name = inst.names; name !== null; name = name.next) names.push(`${name.member}/${name.words}`);
  return names.sort().join(";");
}

/** These two need different types on their two sides. */
function relaxConversion(inst: Instruction): void {
  if (inst.op !== Op.CopyLogical && inst.op !== Op.Bitcast) return;
  if (inst.type === inst.arg0.type) inst.setOp(Op.CopyObject);
}
