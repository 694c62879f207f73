import type { Func } from "../module/function.js";
import { dissolveLoops } from "./dissolve-loops.js";
import { dissolveSelections } from "./dissolve-selections.js";
import { removeUnreachableBlocks } from "./unreachable.js";

/** Makes control flow valid again after edges were dropped: unreachable blocks go, as do constructs with no use left. */
export function repairStructure(fn: Func): boolean {
  const removed = removeUnreachableBlocks(fn);
  if (!fn.module.isStructured) return removed;
  const hadLoops = dissolveLoops(fn);
  const hadSelections = dissolveSelections(fn);
  if (hadSelections) removeUnreachableBlocks(fn);
  return removed || hadLoops || hadSelections;
}
