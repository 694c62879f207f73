import {
  type Block,
  branchTo,
  type Constructs,
  type DominatorTree,
  type Instruction,
  incoming,
  LIMITS,
  Op,
  redirect,
  repairStructure,
  setIncoming,
} from "@spirvana/ir";
import { interpose } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass } from "../../runner/pass.js";

/** Each fork nests what follows it one deeper, and gets its own copy of each phi. */
const MOST_FORKS: number = 16;
const MOST_PHIS: number = 64;

/**
 * Turns `if (c) { ...; leave; } rest` into `if (c) ... else rest`, where to leave is to return from an inlined function
 * or to continue a loop. For each jump, a GPU has to keep a mask of those who took it; an `if` needs no more than its own.
 *
 * All of a region's jumps go or none does, and no code is copied, so only one way may lead past an `if` that has one.
 */
export const nestExits: FunctionPass = functionPass("nest-exits", (fn): boolean => {
  const headers = fn.module.isStructured ? fn.order.filter(hasEarlyExits) : [];
  if (headers.length === 0 || fn.constructs.maxDepth * (MOST_FORKS + 1) >= LIMITS.nestingDepth) return false;
  const regions = headers.map((header): Region => new Region(header)).filter((region): boolean => region.findForks());
  for (const region of regions) region.nest();
  if (regions.length !== 0) repairStructure(fn);
  return regions.length !== 0;
});

/** Where the jumps of a loop's body, or of a switch with only a default, lead. */
function endOf({ continueTarget, merge, terminator, targets }: Block): Block | null {
  return continueTarget ?? (terminator.op === Op.Switch && targets.length === 1 ? merge : null);
}

function hasEarlyExits(header: Block): boolean {
  const end = header.merge && endOf(header);
  if (end === null || end.continueTarget !== null || (end.mergeOf !== null && end.continueOf !== null)) return false;
  const ways = end.predecessors.length;
  return ways > 1 && ways <= MOST_FORKS && ways * end.phis().length <= MOST_PHIS && end.indexOfPredecessor(header) < 0;
}

class Region {
  private readonly header: Block;
  private readonly end: Block;
  private readonly constructs: Constructs;
  private readonly dominators: DominatorTree;
  /** The branches on which it depends which jump is taken, each with the blocks that will lead to its new merge block. */
  private readonly forks = new Map<Block, Block[]>();
  /** Merge blocks that do nothing but jump, so that each way into them can jump for itself. */
  private readonly relays: Block[] = [];

  constructor(header: Block) {
    this.header = header;
    this.end = endOf(header) as Block;
    this.constructs = header.fn.constructs;
    this.dominators = header.fn.dominators;
  }

  /** Says whether they make a tree. */
  findForks(): boolean {
    for (const exit of this.end.predecessors) {
      if (!this.dominators.isReachable(exit) || !this.constructs.contains(this.header, exit)) return false;
      let fork =
        exit.successors.length > 1 || exit.merge !== null ? exit : (this.constructs.around(exit).header as Block);
      for (; fork !== this.header && !this.forks.has(fork); fork = this.constructs.around(fork).header as Block) {
        if (!this.addFork(fork)) return false;
      }
    }
    return true;
  }

  private addFork(fork: Block): boolean {
    const { merge, continueTarget, terminator } = fork;
    if (continueTarget !== null || terminator.op !== Op.BranchConditional) return false;
    if (this.forks.set(fork, []).size > MOST_FORKS) return false;
    if (merge === null) return true;
    const isDecided = (from: Block): boolean =>
      this.dominators.isReachable(from) &&
      (from === fork || from.successors.length === 1 || from.successors.includes(this.end));
    if (merge.continueOf !== null || merge.continueTarget !== null || !merge.predecessors.every(isDecided))
      return false;
    if (merge.predecessors.length < 2) return true;
    this.relays.push(merge);
    return merge.first === merge.terminator && merge.targets.length === 1 && merge.targets[0] === this.end;
  }

  nest(): void {
    const { header, end, forks } = this;
    for (const exit of end.predecessors) if (!this.relays.includes(exit)) this.waysOfForkOver(exit)?.push(exit);
    for (const relay of this.relays) {
      for (const from of relay.predecessors.slice()) {
        const exit = interpose(relay, [from]);
        redirect(exit, relay, end);
        setIncoming(end, exit, (phi: Instruction): Instruction => incoming(phi, relay));
        this.waysOfForkOver(from)?.push(exit);
      }
    }
    for (const fork of [...forks.keys()].sort((a, b): number => (this.constructs.precedes(a, b) ? 1 : -1))) {
      const join = interpose(end, forks.get(fork) as Block[]);
      fork.setMerge(join, null, fork.merge !== null ? fork.control : undefined);
      this.waysOfForkOver(this.dominators.parent(fork) as Block)?.push(join);
    }
    if (header.continueTarget !== null) return;
    header.setMerge(null);
    branchTo(header, header.targets[0] as Block);
  }

  private waysOfForkOver(block: Block): Block[] | undefined {
    let at = block;
    while (at !== this.header && !this.forks.has(at)) at = this.dominators.parent(at) as Block;
    return this.forks.get(at);
  }
}
