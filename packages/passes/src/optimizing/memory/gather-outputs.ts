import {
  addLocalVariable,
  type Block,
  builderBefore,
  constantIndex,
  Decoration,
  type Effects,
  type EntryPoint,
  ExecutionModel,
  type Func,
  hasDecoration,
  type Instruction,
  isAccessChain,
  laneCount,
  Op,
  partType,
  StorageClass,
  widthOf,
} from "@spirvana/ir";
import { fixedPath, isPlainData } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { returnsOf } from "../../shared/functions.js";
import { emitChain, everyAccess, isPlainAccess, pointee } from "../../shared/memory/accesses.js";
import { promote } from "../../shared/memory/promotion.js";

/** The stages in which nothing looks at an output until the invocation ends. */
const STAGES: readonly ExecutionModel[] = [
  ExecutionModel.Vertex,
  ExecutionModel.TessellationEvaluation,
  ExecutionModel.Fragment,
];

/**
 * Turns an output that is read back, written in parts or written several times into a value with one store at the end.
 * All its lanes must be written on every path, so that no store is invented.
 */
export const gatherOutputs: FunctionPass = functionPass("gather-outputs", (fn, context): boolean => {
  const { effects } = context;
  if (!fn.module.isStructured) return false;
  const entries = context.entryPointsOf(fn);
  if (entries.length === 0 || !entries.every(({ model }): boolean => STAGES.includes(model))) return false;
  const outputs = (entries[0] as EntryPoint).interface.filter(isSharedOutput);
  if (outputs.length === 0) return false;
  const cells = outputs.flatMap((variable): Cell[] => cellsOf(fn, effects, variable));
  if (cells.length === 0 || fn.definition.users().some(({ block }): boolean => block !== null)) return false;
  const [exit, otherExit] = returnsOf(fn);
  if (exit === undefined || otherExit !== undefined) return false;
  const locals = cells
    .filter((cell): boolean => isWrittenBy(exit, cell))
    .map((cell): Instruction => localize(cell, exit));
  promote(fn, effects, locals);
  return locals.length !== 0;
});

/** A scalar or vector output, or such a member of an output block. */
interface Cell {
  readonly variable: Instruction;
  /** The member's index, if it is one. */
  readonly prefix: readonly Instruction[];
  readonly type: Instruction;
  readonly accesses: Instruction[];
}

/** Whether this is an output that more than one instruction may access. */
function isSharedOutput(variable: Instruction): boolean {
  if (variable.op !== Op.Variable || variable.literal(0) !== StorageClass.Output || variable.argCount !== 0)
    return false;
  let pointer = variable;
  while (pointer.hasOneUse && isAccessChain(pointer.firstUser as Instruction))
    pointer = pointer.firstUser as Instruction;
  return pointer.isUsed && !pointer.hasOneUse;
}

function cellsOf(fn: Func, effects: Effects, variable: Instruction): Cell[] {
  const whole = pointee(variable);
  const depth = whole.op === Op.TypeStruct ? 1 : 0;
  const cells = new Map<number, Cell>();
  const isSimple = everyAccess(variable, (user, pointer): boolean => {
    const path = pointer === variable ? [] : pointer.arg0 === variable ? fixedPath(pointer) : null;
    if (path === null || path.length < depth || user.block?.fn !== fn || !isPlainAccess(effects, user, pointer))
      return false;
    const member = depth === 0 ? -1 : (path[0] as number);
    const cell = cells.get(member) ?? {
      variable,
      prefix: pointer.args().slice(1, 1 + depth),
      type: depth === 0 ? whole : partType(whole, member),
      accesses: [],
    };
    cells.set(member, cell);
    cell.accesses.push(user);
    return user.op === Op.Load || !hasDecoration(user.arg1, Decoration.FPRoundingMode);
  });
  const isWorthwhile = ({ type, accesses }: Cell): boolean =>
    accesses.length > 1 && widthOf(type) !== 0 && isPlainData(fn.module, type);
  return isSimple ? [...cells.values()].filter(isWorthwhile) : [];
}

/** The index of the lane that an access picks, as a list of one or none. */
function laneOf({ prefix }: Cell, access: Instruction): Instruction[] {
  return isAccessChain(access.arg0) ? access.arg0.args().slice(1 + prefix.length) : [];
}

/** A back edge adds no path that writes less, so one walk in order finds the lanes that all paths write. */
function isWrittenBy(exit: Block, cell: Cell): boolean {
  const { fn } = exit;
  const all = 2 ** laneCount(cell.type) - 1;
  const own = new Map<Block | null, number>();
  for (const access of cell.accesses) {
    const [lane] = laneOf(cell, access);
    const lanes = access.op === Op.Load ? 0 : lane !== undefined ? 1 << (constantIndex(lane) as number) : all;
    own.set(access.block, (own.get(access.block) ?? 0) | lanes);
  }
  const written = new Array<number>(fn.blockBound).fill(all);
  const { preorder } = fn.dominators;
  for (let i = 0; i < preorder.length; i++) {
    const block = preorder[i] as Block;
    let lanes = block === fn.entry ? 0 : all;
    const { predecessors } = block;
    for (let j = 0; j < predecessors.length; j++) lanes &= written[(predecessors[j] as Block).index] as number;
    written[block.index] = lanes | (own.get(block) ?? 0);
  }
  return written[exit.index] === all;
}

function localize(cell: Cell, { fn, terminator }: Block): Instruction {
  const local = addLocalVariable(fn, cell.type);
  const lastStore = cell.accesses.find(({ op }: Instruction): boolean => op === Op.Store);
  for (const access of cell.accesses) access.setArg(0, emitChain(access, local, laneOf(cell, access)));
  const builder = builderBefore(terminator);
  const value = builder.load(local);
  const store = builder.store(emitChain(terminator, cell.variable, cell.prefix), value);
  store.location = lastStore?.location ?? null;
  return local;
}
