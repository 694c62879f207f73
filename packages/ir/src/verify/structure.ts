import { Op } from "../grammar/generated/enums.js";
import { LIMITS } from "../limits.js";
import type { Block } from "../module/block.js";
import { DominatorTree } from "../module/flow/dominators.js";
import type { Func } from "../module/function.js";
import { failBlock } from "../module/signatures/failure.js";

/** A selection, loop, continue or case construct, or the function's top level. */
interface Construct {
  readonly header: Block | null;
  /** The headers of the innermost loop, and of the innermost loop or switch. */
  readonly loop: Block | null;
  readonly breakable: Block | null;
  /** The loop whose continue construct is the innermost one around this, if any. */
  readonly continued: Block | null;
  /** For a case construct, its first block. */
  readonly caseTarget: Block | null;
  readonly depth: number;
}

const TOP_LEVEL: Construct = { header: null, loop: null, breakable: null, continued: null, caseTarget: null, depth: 0 };

/** Checks the rules of structured control flow, for the blocks that structural edges reach. */
export function checkStructure(fn: Func): void {
  new StructureChecker(fn).check();
}

/**
 * A block's construct follows from its structural dominator's, so one walk down that tree places every block. Each
 * edge must then stay in its construct or be one of the allowed ways out.
 */
class StructureChecker {
  private readonly tree: DominatorTree;
  // By block index: the construct around the block, and the one that its edges start in, which differ for a header.
  private readonly around: Construct[];
  private readonly inside: Construct[];
  private readonly backEdgeBlocks: (Block | null)[];
  /** The mark of blocks that a conditional branch or a switch has named. */
  private readonly namedMark: number;
  private readonly switchOf = new Map<Block, Block>();
  private readonly fallsInto = new Map<Block, Block>();

  constructor(fn: Func) {
    this.tree = new DominatorTree(fn, true);
    this.around = new Array<Construct>(fn.blockBound).fill(TOP_LEVEL);
    this.inside = this.around.slice();
    this.backEdgeBlocks = new Array<Block | null>(fn.blockBound).fill(null);
    this.namedMark = fn.module.newMark();
  }

  check(): void {
    const { preorder } = this.tree;
    for (let i = 0; i < preorder.length; i++) this.place(preorder[i] as Block);
    for (let i = 0; i < preorder.length; i++) this.checkExits(preorder[i] as Block);
    for (let i = 0; i < preorder.length; i++) {
      const block = preorder[i] as Block;
      if (block.continueTarget !== null && !this.backEdgeBlocks[block.index])
        failBlock(block, "heads a loop with no back edge");
      if (this.fallsInto.size !== 0 && block.terminator.op === Op.Switch) this.checkCaseOrder(block);
    }
  }

  /** `header`, unless nothing reaches it: then its merge block and continue target are blocks like any other. */
  private live(header: Block | null): Block | null {
    return header !== null && this.tree.isReachable(header) ? header : null;
  }

  private place(block: Block): void {
    const parent = this.tree.parent(block);
    let construct = parent !== null ? (this.inside[parent.index] as Construct) : TOP_LEVEL;
    if (parent?.merge === block) construct = this.around[parent.index] as Construct;
    else if (parent?.continueTarget === block) construct = within(construct, parent, null);
    else if (parent?.merge && this.switchOf.get(block) === parent)
      construct = within(construct, construct.continued, block);
    this.around[block.index] = construct;
    this.inside[block.index] = block.merge !== null ? this.enter(block, block.merge, construct) : construct;
  }

  private enter(header: Block, merge: Block, outer: Construct): Construct {
    const { continueTarget } = header;
    const isSwitch = header.terminator.op === Op.Switch;
    if (merge.mergeOf !== header) failBlock(header, `shares its merge block %${merge.label.id} with another header`);
    this.expectDominated(header, merge, "merge block");
    if (continueTarget !== null && continueTarget !== header)
      this.expectDominated(header, continueTarget, "continue target");
    if (isSwitch) {
      for (const target of header.successors) {
        this.expectDominated(header, target, "case");
        if (target !== merge) this.switchOf.set(target, header);
      }
    }
    if (outer.depth >= LIMITS.nestingDepth) {
      failBlock(header, `nests deeper than the limit of ${LIMITS.nestingDepth}`, "limit");
    }
    return {
      header,
      loop: continueTarget !== null ? header : outer.loop,
      breakable: continueTarget !== null || isSwitch ? header : outer.breakable,
      continued: outer.continued,
      caseTarget: null,
      depth: outer.depth + 1,
    };
  }

  private expectDominated(header: Block, block: Block, role: string): void {
    if (this.tree.parent(block) !== header) failBlock(header, `does not dominate its ${role} %${block.label.id}`);
  }

  private checkExits(block: Block): void {
    const { successors } = block;
    const construct = this.inside[block.index] as Construct;
    if (successors.length === 0 && construct.continued !== null) {
      failBlock(block, `leaves the continue construct of the loop %${construct.continued.label.id}`);
    }
    const { op } = block.terminator;
    if (op === Op.Switch && block.merge === null) failBlock(block, "needs an OpSelectionMerge");
    let unnamed = 0;
    for (let i = 0; i < successors.length; i++) {
      const target = successors[i] as Block;
      this.checkEdge(block, target, construct);
      if (op === Op.Branch) return;
      if (target.mark !== this.namedMark && target.mergeOf === null && target.continueOf === null) unnamed++;
      target.mark = this.namedMark;
    }
    if (unnamed > 1 && (block.merge === null || block.continueTarget !== null))
      failBlock(block, "needs an OpSelectionMerge");
  }

  private checkEdge(block: Block, target: Block, construct: Construct): void {
    if (this.tree.position(target) <= this.tree.position(block)) {
      this.checkBackEdge(block, target, construct);
      return;
    }
    const left = this.live(target.mergeOf);
    const reached = this.around[target.index] as Construct;
    if (left !== null) {
      if (left !== construct.header && left !== construct.loop && left !== construct.breakable) {
        failBlock(block, `branches to %${target.label.id}, the merge block of a construct that it cannot leave`);
      }
      if (left === construct.continued && !block.successors.includes(left)) {
        failBlock(block, `leaves the continue construct of the loop %${left.label.id} before its back edge`);
      }
    } else if (target.continueOf !== target && this.live(target.continueOf) !== null) {
      if (target.continueOf !== construct.loop) {
        failBlock(block, `branches to %${target.label.id}, which is not its innermost loop's continue target`);
      }
    } else if (reached.caseTarget === target && reached.header === construct.header) {
      if (construct.caseTarget !== null) this.fallThrough(block, construct.caseTarget, target);
    } else if (reached !== construct) {
      failBlock(block, `branches to %${target.label.id}, which is in another construct`);
    }
  }

  private checkBackEdge(block: Block, header: Block, construct: Construct): void {
    const id = header.label.id;
    if (header.continueTarget === null) failBlock(block, `branches back to %${id}, which is not a loop header`);
    const isInContinue = header.continueTarget === header ? block === header : construct.continued === header;
    if (!isInContinue || construct.header !== header) {
      failBlock(block, `branches back to %${id} from outside the top level of its continue construct`);
    }
    if (this.backEdgeBlocks[header.index]) failBlock(block, `is a second back edge of the loop %${id}`);
    this.backEdgeBlocks[header.index] = block;
  }

  private fallThrough(block: Block, from: Block, into: Block): void {
    if ((this.fallsInto.get(from) ?? into) !== into) failBlock(block, "makes its case fall into a second one");
    this.fallsInto.set(from, into);
  }

  /** A case is listed directly before the one that it falls into. The default has no place unless a literal names it. */
  private checkCaseOrder(header: Block): void {
    const { fallsInto } = this;
    const entered = new Set<Block>();
    for (const target of header.successors) {
      const into = target === header.merge ? undefined : fallsInto.get(target);
      if (into === undefined) continue;
      if (entered.has(into)) failBlock(header, `has two cases that fall into %${into.label.id}`);
      entered.add(into);
    }
    const [fallback, ...cases] = header.targets as [Block, ...Block[]];
    const unlisted = cases.includes(fallback) ? null : fallback;
    cases.forEach((target: Block, index: number): void => {
      let into = target === header.merge ? undefined : fallsInto.get(target);
      if (into !== undefined && into === unlisted) into = fallsInto.get(into);
      const next = cases[index + 1];
      if (into !== undefined && next !== target && next !== into) {
        failBlock(header, `does not list %${target.label.id} directly before %${into.label.id}, which it falls into`);
      }
    });
  }
}

function within(outer: Construct, continued: Block | null, caseTarget: Block | null): Construct {
  const { header, loop, breakable, depth } = outer;
  return { header, loop, breakable, continued, caseTarget, depth };
}
