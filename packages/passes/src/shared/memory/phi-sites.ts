import { type Block, BlockSet, type DominatorTree, type Func, type Instruction, Op } from "@spirvana/ir";

const NO_BLOCKS: readonly Block[] = [];

/** Where one variable needs phis. */
export interface Sites {
  readonly blocks: readonly Block[];
  /** How many arguments those phis have in all. */
  readonly cost: number;
}

const NO_SITES: Sites = { blocks: NO_BLOCKS, cost: 0 };

/**
 * Finds where the variables of one function need phis: the iterated dominance frontier of their stores, less the joins
 * that come after every load.
 */
export class PhiSites {
  private readonly fn: Func;
  private readonly dominators: DominatorTree;
  private frontiers: (Block[] | undefined)[] | null = null;
  private earliest: number[] | null = null;
  private readonly found: BlockSet;

  constructor(fn: Func) {
    this.fn = fn;
    this.dominators = fn.dominators;
    this.found = new BlockSet(fn);
  }

  /**
   * `firstAccess` is the variable's first load or store in dominator order. If it is a store that dominates the rest,
   * as it is for a variable of an inner scope, no block that it does not dominate can need a phi. The search gives up
   * with null once the phis cost more than `mostCost`.
   */
  of(accesses: readonly Instruction[], firstAccess: Instruction, mostCost: number): Sites | null {
    const { dominators } = this;
    const first = firstAccess.block as Block;
    let scope: Block | null = firstAccess.op === Op.Store ? first : null;
    let isStoredElsewhere = false;
    let isLoadedElsewhere = false;
    for (let i = 0; i < accesses.length; i++) {
      const access = accesses[i] as Instruction;
      const block = access.block as Block;
      if (block === first) continue;
      if (scope !== null && !dominators.dominates(scope, block)) scope = null;
      if (access.op === Op.Store) isStoredElsewhere = true;
      else isLoadedElsewhere = true;
    }
    return scope !== null && !(isStoredElsewhere && isLoadedElsewhere)
      ? NO_SITES
      : this.frontierOfStores(accesses, scope, mostCost);
  }

  private frontierOfStores(accesses: readonly Instruction[], scope: Block | null, mostCost: number): Sites | null {
    const { dominators } = this;
    this.frontiers ??= dominanceFrontiers(this.fn);
    this.earliest ??= earliestReachable(dominators);
    this.found.clear();
    const blocks: Block[] = [];
    const pending: Block[] = [];
    let lastLoad = -1;
    let cost = 0;
    for (const { op, block } of accesses) {
      if (op === Op.Store) pending.push(block as Block);
      else lastLoad = Math.max(lastLoad, dominators.position(block as Block));
    }
    for (let block = pending.pop(); block !== undefined; block = pending.pop()) {
      for (const join of this.frontiers[block.index] ?? NO_BLOCKS) {
        const isOutOfScope = scope !== null && (join === scope || !dominators.dominates(scope, join));
        const isAfterLoads = (this.earliest[dominators.position(join)] as number) > lastLoad;
        if (isOutOfScope || isAfterLoads || !this.found.add(join)) continue;
        cost += join.predecessors.length;
        if (cost > mostCost) return null;
        blocks.push(join);
        pending.push(join);
      }
    }
    return { blocks, cost };
  }
}

/** For each position in dominator order, one before which no path from there leads: the start of any loops around it. */
function earliestReachable(dominators: DominatorTree): number[] {
  const { preorder } = dominators;
  const earliest = new Array<number>(preorder.length).fill(0);
  for (let at = preorder.length - 1, lowest = at; at >= 0; at--) {
    lowest = Math.min(lowest, at);
    for (const next of (preorder[at] as Block).successors) lowest = Math.min(lowest, dominators.position(next));
    earliest[at] = lowest;
  }
  // The way back may lead to where another loop goes further back.
  for (let at = 0; at < earliest.length; at++) earliest[at] = earliest[earliest[at] as number] as number;
  return earliest;
}

/** By block index, the joins at which the block's dominance ends. */
function dominanceFrontiers({ dominators, blockBound }: Func): (Block[] | undefined)[] {
  const frontiers = new Array<Block[] | undefined>(blockBound).fill(undefined);
  for (let i = 0; i < dominators.preorder.length; i++) {
    const join = dominators.preorder[i] as Block;
    if (join.predecessors.length < 2) continue;
    const end = dominators.parent(join);
    const { predecessors } = join;
    for (let j = 0; j < predecessors.length; j++) {
      const from = predecessors[j] as Block;
      for (let block: Block | null = from; block !== null && block !== end; block = dominators.parent(block)) {
        const frontier = frontiers[block.index];
        if (frontier === undefined) frontiers[block.index] = [join];
        else if (frontier[frontier.length - 1] !== join) frontier.push(join);
        else break;
      }
    }
  }
  return frontiers;
}
