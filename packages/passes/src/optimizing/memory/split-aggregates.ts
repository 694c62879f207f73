import {
  addLocalVariable,
  builderBefore,
  Decoration,
  decorate,
  type Effects,
  type Func,
  hasDecoration,
  type Instruction,
  isAccessChain,
  isConstant,
  LIMITS,
  type Module,
  Op,
  partCount,
  partType,
} from "@spirvana/ir";
import { debugDeclarations, declarePart, fixedIndex, fixedPath, isPlainData } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import {
  everyAccess,
  isLifetimeHint,
  isPlainAccess,
  localVariables,
  pointee,
  pointersInto,
  removeLifetimeHint,
} from "../../shared/memory/accesses.js";
import { expandCopy, isPlainCopy } from "../../shared/memory/whole-accesses.js";

/** Each load or store of a whole aggregate becomes one for each part, so the parts must be few. */
const MOST_PARTS: number = 64;

/**
 * Splits a local struct, array or matrix into one variable for each part that is used, and those in turn.
 *
 * Every chain into it must begin with a constant. `onlyWhereNeeded` leaves alone a variable that is written whole and
 * read at constant places, which promotion turns into fewer instructions directly.
 */
export function aggregateSplitter(mostParts: number, onlyWhereNeeded: boolean): FunctionPass {
  return functionPass("split-aggregates", (fn, { effects }): boolean => {
    const { module } = fn;
    const pending = localVariables(fn);
    let room = LIMITS.localVariables - pending.length;
    let declarations: Map<Instruction, Instruction[]> | null = null;
    for (let variable = pending.pop(); variable !== undefined; variable = pending.pop()) {
      if (!canSplit(module, effects, variable, Math.min(mostParts, room), onlyWhereNeeded ? 1 : 0)) continue;
      if (onlyWhereNeeded && isOnlyWrittenWhole(effects, variable)) continue;
      declarations ??= debugDeclarations(fn);
      for (const [index, part] of new Splitter(fn, variable).split()) {
        const declared = declarations.get(variable);
        if (declared !== undefined)
          declarations.set(
            part,
            declared.flatMap((whole): Instruction[] => declarePart(fn, whole, part, index)),
          );
        pending.push(part);
        room--;
      }
    }
    return declarations !== null;
  });
}

/** Splits the local arrays and structs that promotion cannot take whole. */
export const splitAggregates: FunctionPass = aggregateSplitter(MOST_PARTS, true);

/** Up to `freeStores` stores of the whole are split whatever its size: each makes only the parts that are used anyway. */
function canSplit(
  module: Module,
  effects: Effects,
  variable: Instruction,
  mostParts: number,
  freeStores: number,
): boolean {
  const type = pointee(variable);
  const count = type.op === Op.TypeVector ? undefined : partCount(type);
  if (!count || !variable.isUsed || (variable.argCount !== 0 && !isConstant(variable.arg0))) return false;
  let wholeStores = 0;
  for (const user of variable.users()) {
    if (isAccessChain(user)) {
      if (user.argCount < 2 || fixedIndex(type, user.arg1) === undefined) return false;
    } else if (isPlainAccess(effects, user, variable) || isPlainCopy(effects, user)) {
      if (count > mostParts && (user.op !== Op.Store || ++wholeStores > freeStores)) return false;
    } else if (!isLifetimeHint(user)) return false;
  }
  if (variable.argCount !== 0 && !isPlainData(module, type)) return false;
  // A kernel may step from one part to the next, by a pointer that escapes or an index that runs past its array.
  return module.isStructured || isConfined(effects, variable);
}

function isConfined(effects: Effects, variable: Instruction): boolean {
  return (
    hasOnlyFixedChains(variable) &&
    everyAccess(variable, (user, pointer): boolean => isPlainAccess(effects, user, pointer) || isLifetimeHint(user))
  );
}

function hasOnlyFixedChains(variable: Instruction): boolean {
  return pointersInto(variable).every((pointer): boolean => pointer === variable || fixedPath(pointer) !== null);
}

function isOnlyWrittenWhole(effects: Effects, variable: Instruction): boolean {
  const isReadOrWhole = (user: Instruction, pointer: Instruction): boolean =>
    isPlainAccess(effects, user, pointer) && (user.op === Op.Load || pointer === variable);
  return everyAccess(variable, isReadOrWhole) && hasOnlyFixedChains(variable);
}

class Splitter {
  private readonly fn: Func;
  private readonly module: Module;
  private readonly variable: Instruction;
  private readonly type: Instruction;
  private readonly parts = new Map<number, Instruction>();

  constructor(fn: Func, variable: Instruction) {
    this.fn = fn;
    this.module = fn.module;
    this.variable = variable;
    this.type = pointee(variable);
  }

  split(): ReadonlyMap<number, Instruction> {
    const { variable } = this;
    for (const user of variable.users()) if (user.op === Op.CopyMemory) expandCopy(user);
    const stores: Instruction[] = [];
    for (const user of variable.users()) {
      if (isAccessChain(user)) this.splitChain(user);
      else if (user.op === Op.Load) this.splitLoad(user);
      else if (user.op === Op.Store) stores.push(user);
      else removeLifetimeHint(user);
    }
    // Stores come last, so that a part that nothing reads is never made.
    for (const store of stores) this.splitStore(store);
    variable.remove();
    return this.parts;
  }

  private part(index: number): Instruction {
    let part = this.parts.get(index);
    if (part !== undefined) return part;
    const { module, variable } = this;
    const initializer = variable.argCount === 0 ? null : module.constants.part(variable.arg0, index);
    // A variable cannot be initialized by `OpUndef`, and need not be.
    part = addLocalVariable(this.fn, partType(this.type, index), initializer?.op === Op.Undef ? null : initializer);
    if (hasDecoration(variable, Decoration.RelaxedPrecision)) decorate(part, Decoration.RelaxedPrecision);
    this.parts.set(index, part);
    return part;
  }

  private splitChain(chain: Instruction): void {
    const part = this.part(fixedIndex(this.type, chain.arg1) as number);
    if (chain.argCount === 2 && chain.type === part.type) chain.replaceWith(part);
    else chain.setArgs([part, ...chain.args().slice(2)]);
  }

  private splitLoad(load: Instruction): void {
    const values: Instruction[] = [];
    const loadPart = (index: number): Instruction => {
      values[index] ??= builderBefore(load).load(this.part(index));
      return values[index];
    };
    for (const user of load.users()) {
      if (user.op !== Op.CompositeExtract) continue;
      const part = loadPart(user.literal(0));
      if (user.literals.length === 1) user.rewrite(Op.CopyObject, [part]);
      else user.rewrite(Op.CompositeExtract, [part], user.literals.slice(1));
    }
    if (!load.isUsed) load.remove();
    else
      load.rewrite(
        Op.CompositeConstruct,
        Array.from({ length: partCount(this.type) as number }, (_, i): Instruction => loadPart(i)),
      );
  }

  private splitStore(store: Instruction): void {
    const builder = builderBefore(store);
    const whole = store.arg1;
    for (const [index, part] of this.parts) {
      const value =
        whole.op === Op.CompositeConstruct && whole.decorations.length === 0
          ? whole.arg(index)
          : builder.extract(whole, [index]);
      builder.store(part, value);
    }
    store.remove();
  }
}
