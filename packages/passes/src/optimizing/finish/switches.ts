import { type Block, type Constructs, type Func, Op, terminate } from "@spirvana/ir";
import { interpose, literalWords, turnIntoLoop } from "@spirvana/ir/internal";

/**
 * Rewrites the two shapes of switch that others trip over. One with only a default, which is how passes spell a region
 * that a break leaves, is miscompiled by Adreno's drivers and by FXC. And naga takes a case that ends in a conditional
 * break, with no merge block of its own, for one that falls through.
 */
export function reshapeSwitches(fn: Func): boolean {
  const { order, constructs } = fn;
  const lone = order.filter(isLoneSwitch);
  if (lone.length === 0 && !order.some(({ terminator }: Block): boolean => terminator.op === Op.Switch)) return false;
  const leaving = switchesThatLeaveLoops(order, constructs);
  const staysSwitch = (header: Block | null): boolean =>
    header?.terminator.op === Op.Switch && (!isLoneSwitch(header) || leaving.has(header));
  const bareBreaks = order.filter((block): boolean => {
    const { header } = constructs.around(block);
    return isBareFork(block) && staysSwitch(header) && !mayFallThrough(block, header as Block);
  });
  for (const block of bareBreaks) addMerge(block);
  for (const header of lone) {
    if (leaving.has(header)) addCase(header);
    else turnIntoLoop(header);
  }
  return lone.length !== 0 || bareBreaks.length !== 0;
}

function isLoneSwitch({ terminator, targets }: Block): boolean {
  return terminator.op === Op.Switch && targets.length === 1;
}

function isBareFork({ merge, successors }: Block): boolean {
  return merge === null && successors.length === 2;
}

/** No selection may be left for another case. */
function mayFallThrough({ successors }: Block, header: Block): boolean {
  return successors.some((next: Block): boolean => next !== header.merge && next.indexOfPredecessor(header) >= 0);
}

/** The switches from inside which the loop around them is broken or continued, which no inner loop would allow. */
function switchesThatLeaveLoops(order: readonly Block[], constructs: Constructs): Set<Block> {
  const leaving = new Set<Block>();
  for (const block of order) {
    const { loop, breakable } = constructs.around(block);
    if (
      loop === null ||
      !block.successors.some((next): boolean => next === loop.merge || next === loop.continueTarget)
    ) {
      continue;
    }
    let header = block.terminator.op === Op.Switch ? block : breakable;
    for (; header !== null && header !== loop && !leaving.has(header); header = constructs.around(header).breakable) {
      leaving.add(header);
    }
  }
  return leaving;
}

function addCase(header: Block): void {
  const selector = header.terminator.arg0;
  const body = header.targets[0] as Block;
  terminate(header, Op.Switch, [selector], [body, body], literalWords(selector.valueType, 0));
}

/** The way that stays in the case, or failing that the second, becomes what follows the `if`. */
function addMerge(block: Block): void {
  const isOwn = (next: Block): boolean =>
    next.predecessors.length === 1 && next.mergeOf === null && next.continueOf === null;
  const stay = block.targets.find((next): boolean => next.mergeOf === null && next.continueOf === null);
  const way = stay ?? (block.targets[1] as Block);
  block.setMerge(isOwn(way) ? way : interpose(way, [block]));
}
