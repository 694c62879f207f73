import { ExecutionMode, Op } from "../grammar/generated/enums.js";
import type { Block } from "../module/block.js";
import { passRecordsOn } from "../module/debug.js";
import type { Instruction } from "../module/instruction.js";
import { NONE } from "../module/lists.js";
import type { Module } from "../module/module.js";
import { keepDefinitionInEntry } from "./debug-edits.js";
import { branchTo, incoming, redirect, setIncoming } from "./edges.js";

/**
 * Moves `inst` and all after it to a new block, which it returns and which the old one branches to. A selection's
 * merge moves with the branch; a loop's stays where the back edge leads. `inst` is neither a phi nor a variable.
 */
export function splitBlock(inst: Instruction): Block {
  const head = inst.block as Block;
  const { fn, merge, control } = head;
  const isOneBlockLoop = head.continueTarget === head && head.successors.includes(head);
  const tail = fn.addBlock();
  tail.takeTail(inst);
  tail.takeTargets(head);
  head.insert(fn.module.create(Op.Branch, null), null).location = inst.location;
  head.setTargets([tail]);
  if (isOneBlockLoop) head.setMerge(merge, tail, control);
  else if (merge !== null && head.continueTarget === null) {
    head.setMerge(null);
    tail.setMerge(merge, null, control);
  }
  if (head === fn.entry) keepDefinitionInEntry(tail);
  return tail;
}

/**
 * Turns a switch that has only a default into a loop that runs once, which its breaks leave alike. Nothing in it may
 * break or continue a loop around it.
 */
export function turnIntoLoop(header: Block): void {
  const loop = splitBlock(header.terminator);
  const latch = loop.fn.addBlock();
  branchTo(latch, loop);
  loop.terminator.rewrite(Op.Branch, NONE);
  loop.setMerge(loop.merge, latch);
  // After an empty header, SPIRV-Cross makes a first break the condition of a `while`, and older releases lose its phis.
  joinWithSuccessor(loop);
}

/** Joins a block with its successor if each leads only to the other and the structured rules allow it. */
export function joinWithSuccessor(block: Block): boolean {
  if (block.terminator.op !== Op.Branch || block.targets.length === 0) return false;
  const next = block.targets[0] as Block;
  if (next === block || next.predecessors.length !== 1) return false;
  if (next.mergeOf !== null || (block.merge !== null && (next.merge !== null || block.continueTarget === null)))
    return false;
  if (block.merge !== null && next.terminator.op !== Op.Branch && next.terminator.op !== Op.BranchConditional)
    return false;
  const loop = next.continueOf;
  if (loop !== null && !mayBecomeContinueTarget(block, next, loop)) return false;

  while (next.first?.op === Op.Phi) next.first.replaceWith(next.first.arg0);
  const branch = block.terminator;
  passRecordsOn(branch, next.first as Instruction);
  branch.remove();
  block.setTargets(NONE);
  block.takeTail(next.first as Instruction);
  block.takeTargets(next);
  const { merge, continueTarget, control } = next;
  next.remove();
  // With one predecessor, a loop header is a kernel's that has lost its back edge, and heads nothing.
  if (merge !== null && continueTarget === null) block.setMerge(merge, null, control);
  loop?.setMerge(loop.merge, block, loop.control);
  return true;
}

/** Only a body of one block may: any other could lie in a nested construct, or has a role already. */
function mayBecomeContinueTarget(block: Block, target: Block, loop: Block): boolean {
  if (reconvergesMaximally(block.fn.module)) return false;
  if (block === loop) return target.successors.includes(loop);
  const from = block.predecessors[0];
  if (
    block.mergeOf !== null ||
    block.continueOf !== null ||
    block.merge !== null ||
    from === undefined ||
    block.predecessors.length !== 1
  )
    return false;
  return from === loop;
}

function reconvergesMaximally(module: Module): boolean {
  if (!module.extensions.has("SPV_KHR_maximal_reconvergence")) return false;
  return module.modes.some(
    ({ literals }: Instruction): boolean => literals[0] === ExecutionMode.MaximallyReconvergesKHR,
  );
}

/**
 * Removes a block that does nothing but branch, by sending its predecessor straight on. The empty cases of a switch all
 * go at once, since each edit costs its whole list of targets. That may leave both ways of a branch the same, so
 * `repairStructure` must follow.
 */
export function bypassBlock(block: Block): boolean {
  if (!isEmptyWay(block)) return false;
  const from = block.predecessors[0] as Block;
  const target = block.targets[0] as Block;
  const isJoined = target.indexOfPredecessor(from) >= 0;
  if (isJoined && !givesSameValues(target, from, block)) return false;
  if (isJoined && from.terminator.op === Op.BranchConditional) {
    // The repair leaves a kernel's selections alone, and a plain branch may not head one.
    if (!from.fn.module.isStructured && from.continueTarget === null) from.setMerge(null);
    branchTo(from, target);
    block.remove();
  } else if (from.terminator.op === Op.Switch) bypassAll(from, from.successors.filter(isEmptyWay));
  else {
    redirect(from, block, target);
    if (!isJoined) setIncoming(target, from, (phi): Instruction => incoming(phi, block));
    block.remove();
  }
  return true;
}

function isEmptyWay(block: Block): boolean {
  if (block.first?.op !== Op.Branch || block.predecessors.length !== 1) return false;
  const from = block.predecessors[0] as Block;
  if (from === block) return false;
  return (
    block.merge === null &&
    block.mergeOf === null &&
    block.continueOf === null &&
    mayBranchDirectly(from, block.targets[0] as Block)
  );
}

function givesSameValues(target: Block, one: Block, other: Block): boolean {
  for (let phi = target.first; phi?.op === Op.Phi; phi = phi.next) {
    if (incoming(phi, one) !== incoming(phi, other)) return false;
  }
  return true;
}

/** A phi has one value for each predecessor, so of the ways to one target only those that agree can go. */
function bypassAll(from: Block, ways: readonly Block[]): void {
  const firstWays = new Map<Block, Block>();
  const shortcuts = new Map<Block, Block>();
  for (let i = 0; i < ways.length; i++) {
    const way = ways[i] as Block;
    const target = way.targets[0] as Block;
    const model = target.indexOfPredecessor(from) >= 0 ? from : firstWays.get(target);
    if (model === undefined) firstWays.set(target, way);
    if (model === undefined || givesSameValues(target, model, way)) shortcuts.set(way, target);
  }
  from.setTargets(from.targets.map((next: Block): Block => shortcuts.get(next) ?? next));
  for (const [target, way] of firstWays) setIncoming(target, from, (phi): Instruction => incoming(phi, way));
  for (const way of shortcuts.keys()) way.remove();
}

function mayBranchDirectly(from: Block, target: Block): boolean {
  if (!from.fn.module.isStructured) return true;
  if (from.terminator.op === Op.Switch) return target === from.merge;
  // An edge to a loop header may be the back edge, whose block has to stay what it is.
  return target.continueTarget === null && (target.mergeOf !== null || target.continueOf !== null);
}
