import { type Block, BlockSet, type DominatorTree, type Func, type Instruction, Op } from "@spirvana/ir";

const NO_BLOCKS: readonly Block[] = [];

/** Finds where the variables of one function need phis: the iterated dominance frontier of their stores. */
export class PhiSites {
  private readonly fn: Func;
  private readonly dominators: DominatorTree;
  private frontiers: (Block[] | undefined)[] | null = null;
  private readonly found: BlockSet;

  constructor(fn: Func) {
    this.fn = fn;
    this.dominators = fn.dominators;
    this.found = new BlockSet(fn);
  }

  /**
   * `firstAccess` is the variable's first load or store in dominator order. If it is a store that dominates the rest,
   * as it is for a variable of an inner scope, no block that it does not dominate can need a phi.
   */
  of(variable: Instruction, firstAccess: Instruction): readonly Block[] {
    const { dominators } = this;
    const first = firstAccess.block as Block;
    let scope: Block | null = firstAccess.op === Op.Store ? first : null;
    let isStoredElsewhere = false;
    let isLoadedElsewhere = false;
    for (const user of variable.users()) {
      const block = user.block as Block;
      if (block === first) continue;
      if (scope !== null && !dominators.dominates(scope, block)) scope = null;
      if (user.op === Op.Store) isStoredElsewhere = true;
      else isLoadedElsewhere = true;
    }
    return scope !== null && !(isStoredElsewhere && isLoadedElsewhere)
      ? NO_BLOCKS
      : this.frontierOfStores(variable, scope);
  }

  private frontierOfStores(variable: Instruction, scope: Block | null): Block[] {
    this.frontiers ??= dominanceFrontiers(this.fn);
    this.found.clear();
    const sites: Block[] = [];
    const pending: Block[] = [];
    for (const user of variable.users()) {
      if (user.op === Op.Store) pending.push(user.block as Block);
    }
    for (let block = pending.pop(); block !== undefined; block = pending.pop()) {
      for (const join of this.frontiers[block.index] ?? NO_BLOCKS) {
        const isOutOfScope = scope !== null && (join === scope || !this.dominators.dominates(scope, join));
        if (isOutOfScope || !this.found.add(join)) continue;
        sites.push(join);
        pending.push(join);
      }
    }
    return sites;
  }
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
