import {
  type Annotation,
  builderBefore,
  constantIndex,
  Decoration,
  decorate,
  type Instruction,
  isAccessChain,
  LIMITS,
  type Module,
  nameOf,
  Op,
  partCount,
  partType,
  storageOf,
  WHOLE,
} from "@spirvana/ir";
import { settleGlobals } from "@spirvana/ir/internal";
import { type ModulePass, modulePass, type PassContext } from "../../runner/pass.js";
import { nameAfter } from "../annotations.js";
import { replaceInInterfaces } from "../entry-points.js";
import { labelOf, refuse } from "../refusal.js";
import { BindingHistory } from "./collisions.js";
import { bindingOf, resourcesOf } from "./descriptors.js";

/**
 * Gives each element of an array or member of a struct of descriptors a variable of its own, if it is used.
 *
 * The pieces keep the set and take consecutive bindings from the whole's, counting unused ones. Pieces are split in
 * turn. `isChosen` says which types of array and struct to split. An index that is not constant is an error.
 */
export function descriptorSplitter(name: string, isChosen: (type: Instruction) => boolean): ModulePass {
  return modulePass(name, (module: Module, context: PassContext): boolean => {
    const history = new BindingHistory(module);
    const sizes = bindingCounts(module);
    const pieces = new Map<Instruction, Instruction[]>();
    const pending = new Set(resourcesOf(module));
    for (const variable of pending) {
      const type = variable.op === Op.Variable ? variable.valueType.arg0 : undefined;
      if (!type || !sizes.has(type) || !isChosen(type)) continue;
      const made = new Splitter(module, variable, sizes).split();
      pieces.set(variable, made);
      for (const piece of made) {
        history.notePiece(piece, variable);
        pending.add(piece);
      }
    }
    if (pieces.size === 0) return false;
    replaceInInterfaces(module, pieces);
    settleGlobals(module);
    history.warnOfCollisions(context, "splitting descriptors");
    return true;
  });
}

/** Gives each used descriptor in an array or a struct its own binding. */
export const splitDescriptors: ModulePass = descriptorSplitter(
  "descriptor-scalar-replacement",
  ({ op }): boolean => op === Op.TypeArray || op === Op.TypeStruct,
);

/** The same for arrays alone. */
export const splitDescriptorArrays: ModulePass = descriptorSplitter(
  "descriptor-array-scalar-replacement",
  ({ op }): boolean => op === Op.TypeArray,
);

/** The same for structs alone. */
export const splitDescriptorStructs: ModulePass = descriptorSplitter(
  "descriptor-composite-scalar-replacement",
  ({ op }): boolean => op === Op.TypeStruct,
);

/** The bindings that each type takes once it is split, for the types that can be. */
function bindingCounts(module: Module): Map<Instruction, number> {
  const sizes = new Map<Instruction, number>();
  const sizeOf = (type: Instruction): number => sizes.get(type) ?? 1;
  for (const type of module.globals) {
    const count = type.op === Op.TypeArray ? partCount(type) : undefined;
    if (count !== undefined) sizes.set(type, count * sizeOf(type.arg0));
    else if (type.op === Op.TypeStruct && !type.decorations.some(marksBuffer)) {
      sizes.set(
        type,
        type.args().reduce((sum: number, member: Instruction): number => sum + sizeOf(member), 0),
      );
    }
  }
  return sizes;
}

function marksBuffer({ kind }: Annotation): boolean {
  return kind === Decoration.Offset || kind === Decoration.Block || kind === Decoration.BufferBlock;
}

class Splitter {
  private readonly module: Module;
  private readonly variable: Instruction;
  private readonly type: Instruction;
  private readonly sizes: ReadonlyMap<Instruction, number>;
  private readonly pieces = new Map<number, Instruction>();

  constructor(module: Module, variable: Instruction, sizes: ReadonlyMap<Instruction, number>) {
    this.module = module;
    this.variable = variable;
    this.type = variable.valueType.arg0;
    this.sizes = sizes;
  }

  split(): Instruction[] {
    const { variable } = this;
    for (let user = variable.firstUser; user !== null; user = variable.firstUser) {
      if (user.op === Op.Load) this.splitLoad(user);
      else if (user.op !== Op.CopyObject && !isAccessChain(user)) this.refuseUse(user, "uses it whole");
      else if (user.argCount === 1) user.replaceWith(variable);
      else {
        const index = constantIndex(user.arg1) ?? this.refuseUse(user, "has an index that is not constant");
        takeFirstStep(user, this.piece(index, user), user.args().slice(2), []);
      }
    }
    variable.remove();
    return [...this.pieces.values()];
  }

  private splitLoad(load: Instruction): void {
    const loadPiece = (index: number): Instruction =>
      builderBefore(load).emit(Op.Load, [this.piece(index, load)], load.literals);
    for (const user of load.users()) {
      if (user.op === Op.CompositeExtract) takeFirstStep(user, loadPiece(user.literal(0)), [], user.literals.slice(1));
    }
    if (!load.isUsed) {
      load.remove();
      return;
    }
    const count = partCount(this.type) as number;
    if (count > LIMITS.structMembers) this.refuseUse(load, "uses it whole");
    load.rewrite(Op.CompositeConstruct, [...Array(count).keys()].map(loadPiece));
  }

  private piece(index: number, user: Instruction): Instruction {
    const { module, variable, type } = this;
    const known = this.pieces.get(index);
    if (known) return known;
    if (index >= (partCount(type) as number)) this.refuseUse(user, "has an index out of range");
    const storage = storageOf(variable);
    const piece = module.create(Op.Variable, module.types.pointer(storage, partType(type, index)), [], [storage]);
    const isMember = type.op === Op.TypeStruct;
    const inherited = type.decorations.filter(({ member }: Annotation): boolean => member === index).map(onWhole);
    piece.decorations = [...variable.decorations, ...inherited];
    decorate(piece, Decoration.Binding, [bindingOf(variable) + this.bindingsBefore(index)]);
    nameAfter(piece, variable, isMember ? `.${nameOf(type, index) ?? index}` : `[${index}]`);
    this.pieces.set(index, module.addGlobal(piece));
    return piece;
  }

  private bindingsBefore(index: number): number {
    const { type, sizes } = this;
    if (type.op === Op.TypeArray) return index * (sizes.get(type.arg0) ?? 1);
    let sum = 0;
    for (let member = 0; member < index; member++) sum += sizes.get(type.arg(member)) ?? 1;
    return sum;
  }

  private refuseUse(user: Instruction, reason: string): never {
    return refuse(user, `${reason}, so the descriptor ${labelOf(this.variable)} cannot be split`);
  }
}

/** Starts a chain or an extract from what its first index led to. */
function takeFirstStep(
  access: Instruction,
  piece: Instruction,
  args: readonly Instruction[],
  literals: readonly number[],
): void {
  if (args.length + literals.length === 0) access.replaceWith(piece);
  else access.rewrite(access.op, [piece, ...args], literals);
}

function onWhole(annotation: Annotation): Annotation {
  return { ...annotation, member: WHOLE, op: annotation.op === Op.MemberDecorate ? Op.Decorate : Op.DecorateString };
}
