import {
  addPhi,
  type Block,
  Decoration,
  decorate,
  type Effects,
  type Func,
  hasDecoration,
  type Instruction,
  InstructionMap,
  type Module,
  Op,
  removeUnreachableBlocks,
} from "@spirvana/ir";
import { addDebugValue, debugDeclarations, isPlainData, objectList } from "@spirvana/ir/internal";
import { forwardValue } from "../values/forward.js";
import { removeNeedlessPhis } from "../values/phis.js";
import { pointee } from "./accesses.js";
import { PhiSites, type Sites } from "./phi-sites.js";
import { makeAccessesWhole } from "./whole-accesses.js";

/** A variable may always have this many phi arguments for each of its loads and stores. */
const PHI_ARGS_PER_ACCESS: number = 8;
/** Variables that need more share one argument for each instruction of the function, and this many. */
const SPARE_PHI_ARGS: number = 1024;

/**
 * Promotes those of the given local variables that can be. `mayMerge` says which types a phi may have.
 *
 * Where many variables meet at a block with many predecessors, their phis would grow as the square of the code. Those
 * variables stay in memory, unless they hold something that memory may not.
 */
export function promote(
  fn: Func,
  effects: Effects,
  candidates: readonly Instruction[],
  mayMerge: (type: Instruction) => boolean = (type): boolean => isPlainData(fn.module, type),
): boolean {
  const { module } = fn;
  const idBound = module.idBound;
  const variables = candidates.filter((variable): boolean => makeAccessesWhole(module, effects, variable));
  if (variables.length === 0) return false;
  const hadUnreachable = removeUnreachableBlocks(fn);
  return new Promoter(fn, variables).run(mayMerge) || hadUnreachable || module.idBound !== idBound;
}

class Promoter {
  private readonly fn: Func;
  private readonly module: Module;
  private readonly variables: readonly Instruction[];
  /** For the variables and their phis, the variable's place in the lists here. */
  private readonly slots: InstructionMap<number>;
  /** Each variable's value at the point that the walk has reached, or null before anything is stored. */
  private readonly values: (Instruction | null)[];
  private readonly undoSlots: number[] = [];
  private readonly undoValues: (Instruction | null)[] = objectList();
  private readonly phis: Instruction[] = objectList();
  private readonly declarations: ReadonlyMap<Instruction, readonly Instruction[]>;
  private instructionCount: number = 0;

  constructor(fn: Func, variables: readonly Instruction[]) {
    this.fn = fn;
    this.module = fn.module;
    this.variables = variables;
    this.slots = new InstructionMap(fn);
    this.values = variables.map((variable): Instruction | null => variable.optionalArg(0) ?? null);
    this.declarations = debugDeclarations(fn);
    variables.forEach((variable: Instruction, slot: number): void => {
      this.slots.set(variable, slot);
    });
  }

  run(mayMerge: (type: Instruction) => boolean): boolean {
    this.placePhis(mayMerge);
    const promoted = this.variables.filter((variable: Instruction): boolean => this.slots.has(variable));
    if (promoted.length === 0) return false;
    const start = this.fn.entry.firstOrdinary;
    for (let i = 0; i < promoted.length; i++) {
      const variable = promoted[i] as Instruction;
      if (variable.argCount !== 0) this.describe(variable, variable.arg0, start);
    }
    this.rename();
    for (let i = 0; i < promoted.length; i++) (promoted[i] as Instruction).remove();
    removeNeedlessPhis(this.module, this.phis);
    return true;
  }

  private placePhis(mayMerge: (type: Instruction) => boolean): void {
    const { module, slots } = this;
    const firstAccesses = this.firstAccesses();
    const sites = this.affordableSites(firstAccesses);
    for (let i = 0; i < this.variables.length; i++) {
      const variable = this.variables[i] as Instruction;
      const first = firstAccesses[i];
      if (!first) continue;
      const blocks = sites[i]?.blocks;
      const type = pointee(variable);
      const mayBeUnwritten = first.op === Op.Load && variable.argCount === 0;
      if (blocks?.length === 0 && !mayBeUnwritten && isAlwaysWritten(this.fn, variable, first)) continue;
      if (blocks === undefined || !mayMerge(type)) {
        slots.delete(variable);
        continue;
      }
      for (let j = 0; j < blocks.length; j++) {
        const block = blocks[j] as Block;
        const undef = module.constants.undef(type);
        const phi = addPhi(block, type, (): Instruction => undef);
        if (hasDecoration(variable, Decoration.RelaxedPrecision)) decorate(phi, Decoration.RelaxedPrecision);
        slots.set(phi, i);
      }
    }
  }

  /** The costly variables are promoted all or none, so that running again cannot promote another share of them. */
  private affordableSites(firstAccesses: readonly (Instruction | null)[]): (Sites | null)[] {
    const finder = new PhiSites(this.fn);
    const costly: number[] = [];
    let spare = this.instructionCount + SPARE_PHI_ARGS;
    const all = this.variables.map((variable: Instruction, slot: number): Sites | null => {
      const first = firstAccesses[slot];
      if (!first) return null;
      const accesses = variable.users();
      const own = isPlainData(this.module, pointee(variable)) ? PHI_ARGS_PER_ACCESS * accesses.length : Infinity;
      const sites = finder.of(accesses, first, own + Math.max(spare, 0));
      if (sites === null) spare = -1;
      else if (sites.cost > own) {
        spare -= sites.cost - own;
        costly.push(slot);
      }
      return sites;
    });
    if (spare < 0) for (const slot of costly) all[slot] = null;
    return all;
  }

  private firstAccesses(): (Instruction | null)[] {
    const accesses = new Array<Instruction | null>(this.variables.length).fill(null);
    const { preorder } = this.fn.dominators;
    for (let i = 0; i < preorder.length; i++) {
      const block = preorder[i] as Block;
      for (let inst = block.first; inst !== null; inst = inst.next) {
        this.instructionCount++;
        const slot = inst.op === Op.Load || inst.op === Op.Store ? this.slots.get(inst.arg0) : undefined;
        if (slot !== undefined) accesses[slot] ??= inst;
      }
    }
    return accesses;
  }

  private rename(): void {
    const { dominators } = this.fn;
    const path: Block[] = [];
    const undoLengths: number[] = [];
    for (let i = 0; i < dominators.preorder.length; i++) {
      const block = dominators.preorder[i] as Block;
      const parent = dominators.parent(block);
      while (path.length !== 0 && path[path.length - 1] !== parent) {
        path.pop();
        this.undoTo(undoLengths.pop() as number);
      }
      path.push(block);
      undoLengths.push(this.undoSlots.length);
      this.renameIn(block);
      const { successors } = block;
      for (let j = 0; j < successors.length; j++) {
        const next = successors[j] as Block;
        if (next.first?.op === Op.Phi) this.fillPhis(next, block);
      }
    }
  }

  private renameIn(block: Block): void {
    for (let inst = block.first, next = inst; inst !== null; inst = next) {
      next = inst.next;
      const { op } = inst;
      if (op !== Op.Phi && op !== Op.Load && op !== Op.Store) continue;
      const slot = this.slots.get(op === Op.Phi ? inst : inst.arg0);
      // A new phi has its variable's slot, and may be a pointer through which other memory is reached.
      if (slot === undefined || (op !== Op.Phi && inst.arg0.op === Op.Phi)) continue;
      if (op === Op.Phi) {
        this.phis.push(inst);
        this.assign(slot, inst, inst);
      } else if (op === Op.Load) {
        forwardValue(this.module, inst, this.values[slot] ?? this.module.constants.undef(inst.valueType));
      } else {
        this.assign(slot, inst.arg1, inst);
        inst.remove();
      }
    }
  }

  /** The new phis come first in their block. */
  private fillPhis(block: Block, from: Block): void {
    const index = block.indexOfPredecessor(from);
    for (let phi = block.first as Instruction; phi.op === Op.Phi; phi = phi.next as Instruction) {
      const slot = this.slots.get(phi);
      if (slot === undefined) return;
      const value = this.values[slot];
      if (value) phi.setArg(index, value);
    }
  }

  private assign(slot: number, value: Instruction, at: Instruction): void {
    this.undoSlots.push(slot);
    this.undoValues.push(this.values[slot] ?? null);
    this.values[slot] = value;
    if (this.declarations.size !== 0) this.describe(this.variables[slot] as Instruction, value, at);
  }

  private undoTo(length: number): void {
    while (this.undoSlots.length > length) this.values[this.undoSlots.pop() as number] = this.undoValues.pop() ?? null;
  }

  private describe(variable: Instruction, value: Instruction, at: Instruction): void {
    for (const declaration of this.declarations.get(variable) ?? []) addDebugValue(this.module, declaration, value, at);
  }
}

/** For a variable that needs no phi: whether no load can see it unwritten, which would take an `OpUndef`. */
function isAlwaysWritten({ dominators }: Func, variable: Instruction, firstStore: Instruction): boolean {
  const home = firstStore.block as Block;
  return (
    variable.argCount !== 0 || !variable.someUser(({ block }): boolean => !dominators.dominates(home, block as Block))
  );
}
