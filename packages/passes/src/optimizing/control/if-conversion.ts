import {
  type Block,
  branchTo,
  builderBefore,
  type Instruction,
  incoming,
  laneCount,
  type Module,
  Motion,
  Op,
  SelectionControl,
  scalarOf,
} from "@spirvana/ir";
import { isPlainData, joinWithSuccessor } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { CostModel, VARYING_BRANCH } from "../../shared/values/cost-model.js";
import { blockCost, speculateBlock } from "../../shared/values/speculation.js";

/** `Flatten` asks for more than a branch costs, though still for nothing that is unsafe. */
const MOST_COST_WHEN_ASKED: number = 64;

/**
 * Turns an `if` whose arms are short, cheap and safe to run into straight code with selects. It works from the inside
 * out, so a nest of them goes in one run. It obeys `DontFlatten`.
 */
export const ifConversion: FunctionPass = functionPass("if-conversion", (fn, { effects, worklist }): boolean => {
  const headers = fn.order.filter((block): boolean => block.terminator.op === Op.BranchConditional);
  const motion = new Motion(fn, effects);
  const model = new CostModel(fn);
  let changed = false;
  for (let header = headers.pop(); header !== undefined; header = headers.pop()) {
    const diamond = header.removed ? null : diamondAt(header);
    if (diamond === null || !worklist.hasAny([header, ...diamond.ends, diamond.join])) continue;
    if (!isWorthwhile(motion, model, diamond)) continue;
    convert(motion, diamond);
    changed = true;
  }
  return changed;
});

/** A two-way branch whose ways meet again after at most one block each. */
interface Diamond {
  readonly header: Block;
  /** The block from which each way, true then false, enters `join`: the header for a way that has none. */
  readonly ends: readonly [Block, Block];
  readonly join: Block;
}

function diamondAt(header: Block): Diamond | null {
  const onTrue = header.targets[0];
  const onFalse = header.targets[1];
  if (header.terminator.op !== Op.BranchConditional || header.continueTarget !== null || onTrue === onFalse)
    return null;
  const after = (arm: Block | undefined): Block | undefined =>
    arm?.predecessors.length === 1 && arm.terminator.op === Op.Branch && arm.merge === null ? arm.targets[0] : arm;
  const join = header.fn.module.isStructured ? header.merge : after(onTrue) === onFalse ? onFalse : after(onFalse);
  if (!join || join === header || join.predecessors.length !== 2) return null;
  const endOf = (arm: Block): Block | null => (arm === join ? header : after(arm) === join ? arm : null);
  const trueEnd = endOf(onTrue as Block);
  const falseEnd = endOf(onFalse as Block);
  return trueEnd !== null && falseEnd !== null ? { header, ends: [trueEnd, falseEnd], join } : null;
}

function isWorthwhile(motion: Motion, model: CostModel, { header, ends, join }: Diamond): boolean {
  const hint = header.control[0] ?? 0;
  if (hint & SelectionControl.DontFlatten) return false;
  const isAsked = (hint & SelectionControl.Flatten) !== 0;
  const most = isAsked ? MOST_COST_WHEN_ASKED : VARYING_BRANCH;
  let cost = 0;
  for (const end of ends) if (end !== header) cost += blockCost(motion, end, most);
  if (isAsked ? cost > most : !model.beatsBranch(cost, header.terminator.arg0)) return false;
  return join.phis().every((phi): boolean => canSelect(header.fn.module, phi.valueType));
}

/** SPIR-V 1.4 can select aggregates too, but WGSL and HLSL cannot. */
function canSelect(module: Module, type: Instruction): boolean {
  const { op } = scalarOf(type);
  if (op === Op.TypeBool || op === Op.TypeInt || op === Op.TypeFloat) return true;
  return op === Op.TypePointer && isPlainData(module, type);
}

function convert(motion: Motion, { header, ends, join }: Diamond): void {
  const { terminator } = header;
  const arms = ends.filter((end: Block): boolean => end !== header);
  for (const arm of arms) speculateBlock(motion, arm, terminator);
  const builder = builderBefore(terminator);
  const conditions = new Map<number, Instruction>();
  for (const phi of join.phis()) {
    const lanes = laneCount(phi.valueType);
    if (!conditions.has(lanes)) conditions.set(lanes, builder.conditionFor(phi.valueType, terminator.arg0));
    phi.rewrite(Op.Select, [conditions.get(lanes) as Instruction, incoming(phi, ends[0]), incoming(phi, ends[1])]);
    header.insert(phi, terminator).location = terminator.location;
  }
  header.setMerge(null);
  branchTo(header, join);
  for (const arm of arms) arm.remove();
  // Joining moves the later block, so along a run of these only a short one may be moved, or the run is quadratic.
  while (header.targets.length === 1 && isShort(header.targets[0] as Block) && joinWithSuccessor(header));
}

function isShort(block: Block): boolean {
  let inst = block.first;
  for (let count = 0; inst !== null && count < MOST_COST_WHEN_ASKED; count++) inst = inst.next;
  return inst === null;
}
