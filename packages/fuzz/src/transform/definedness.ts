import { type Instruction, isConstant, Op, StorageClass, storageOf } from "@spirvana/ir";
import { containsType } from "@spirvana/ir/internal";
import { isFloat } from "../builder.js";
import { blockOf, functionOf } from "./transformation.js";

/** Integer and boolean operations that give a defined result for defined operands. */
const TOTAL: ReadonlySet<Op> = new Set([
  ...[
    Op.IAdd,
    Op.ISub,
    Op.IMul,
    Op.SNegate,
    Op.UDiv,
    Op.SDiv,
    Op.UMod,
    Op.BitwiseAnd,
    Op.BitwiseOr,
    Op.BitwiseXor,
    Op.Not,
  ],
  ...[Op.UConvert, Op.SConvert, Op.Bitcast, Op.CopyObject, Op.CompositeExtract, Op.CompositeConstruct, Op.Phi],
  ...[Op.SpecConstant, Op.SpecConstantTrue, Op.SpecConstantFalse],
]);

const FROM_THE_HOST: readonly StorageClass[] = [
  StorageClass.Input,
  StorageClass.Uniform,
  StorageClass.PushConstant,
  StorageClass.StorageBuffer,
];

const MOST_VALUES: number = 64;

/** Whether a value is surely neither poison nor undefined. A float never is, since a NaN may count as poison. */
export function isWellDefined(value: Instruction): boolean {
  const seen = new Set([value]);
  for (const inst of seen) {
    const sources = sourcesOf(inst);
    if (!sources || seen.size > MOST_VALUES || containsType(inst.valueType, isFloat)) return false;
    for (const source of sources) seen.add(source);
  }
  return true;
}

function sourcesOf(inst: Instruction): Instruction[] | undefined {
  const isLogic = inst.op >= Op.LogicalEqual && inst.op <= Op.SLessThanEqual;
  if (isLogic || TOTAL.has(inst.op) || isConstant(inst)) return inst.args();
  if (inst.op !== Op.Load) return undefined;
  return FROM_THE_HOST.includes(storageOf(inst.arg0)) ? [] : storedValues(inst);
}

/** All that a local variable can hold, if it is only loaded and stored, and a store comes before this load. */
function storedValues(load: Instruction): Instruction[] | undefined {
  const variable = load.arg0;
  if (variable.op !== Op.Variable || !variable.block) return undefined;
  const stores = variable.users().filter((user: Instruction): boolean => user.op !== Op.Load);
  const comesFirst = (store: Instruction): boolean => {
    if (store.block !== load.block) return functionOf(load).dominators.dominates(blockOf(store), blockOf(load));
    const list = blockOf(load).instructions();
    return list.indexOf(store) < list.indexOf(load);
  };
  const isKnown = stores.every((store: Instruction): boolean => store.op === Op.Store) && stores.some(comesFirst);
  return isKnown ? stores.map((store: Instruction): Instruction => store.arg1) : undefined;
}
