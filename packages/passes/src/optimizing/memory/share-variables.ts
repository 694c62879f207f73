import { type Block, type DominatorTree, type Effects, type Instruction, Op } from "@spirvana/ir";
import { isPlainData, type Span, sameDecorations, Timeline } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import {
  everyAccess,
  isPlainAccess,
  localVariables,
  pointee,
  pointersInto,
  usesRayQuery,
} from "../../shared/memory/accesses.js";
import { CostModel } from "../../shared/values/cost-model.js";

/** A driver keeps a smaller array in registers, where another's old contents would only be in the way. */
const LEAST_BYTES: number = 256;
/** How many of the variables that stay are tried for each. */
const MOST_TRIED: number = 32;

/**
 * Lets locals of one type share a variable where their lives do not overlap, since a driver gives each its own scratch
 * memory. It takes only what is sure to be in memory: ray queries, and large arrays at which invocations index apart.
 * A read of what was never written gave poison, so it may as well give what the other left.
 */
export const shareVariables: FunctionPass = functionPass("share-variables", (fn, { effects }): boolean => {
  const locals = fn.module.isStructured ? localVariables(fn).filter(({ argCount }): boolean => argCount === 0) : [];
  if (locals.length < 2) return false;
  const model = new CostModel(fn);
  const candidates = locals.filter((variable): boolean => livesInMemory(variable, model));
  if (candidates.length < 2) return false;
  const timeline = new Timeline(fn);
  const lives = candidates.flatMap((variable): Life[] => {
    const accesses = accessesOf(variable, effects);
    return accesses === null ? [] : [{ variable, ...spanOf(variable, accesses, timeline, fn.dominators) }];
  });
  const kept: Life[] = [];
  for (const life of lives.sort((a, b): number => a.start - b.start)) {
    const { variable } = life;
    const host = kept
      .slice(-MOST_TRIED)
      .find(
        (other): boolean =>
          other.end < life.start && other.variable.type === variable.type && sameDecorations(other.variable, variable),
      );
    if (host === undefined) kept.push(life);
    else {
      // Debug records stay with the variable that goes: the shared one would show a debugger another's contents.
      variable.sendUsesTo(host.variable);
      variable.remove();
      host.end = life.end;
    }
  }
  return kept.length !== lives.length;
});

interface Life {
  readonly variable: Instruction;
  readonly start: number;
  end: number;
}

function livesInMemory(variable: Instruction, model: CostModel): boolean {
  const type = pointee(variable);
  if (type.op === Op.TypeRayQueryKHR) return true;
  if (model.sizes.bytesOf(type) < LEAST_BYTES || !isPlainData((variable.block as Block).fn.module, type)) return false;
  return pointersInto(variable).some((pointer: Instruction): boolean => model.varies(pointer));
}

/** Null if there are none, or if the variable's address goes elsewhere. */
function accessesOf(variable: Instruction, effects: Effects): Instruction[] | null {
  const accesses: Instruction[] = [];
  const isPlain = everyAccess(variable, (user, pointer): boolean => {
    accesses.push(user);
    return usesRayQuery(user) || isPlainAccess(effects, user, pointer);
  });
  return isPlain && accesses.length !== 0 ? accesses : null;
}

/**
 * Contents must last from a write of the whole to each access that it dominates, and through the loops between them. If
 * an access has no such write, they may come from any earlier trip of any loop.
 */
function spanOf(variable: Instruction, accesses: Instruction[], timeline: Timeline, dominators: DominatorTree): Span {
  accesses.sort((a, b): number => timeline.placeOf(a) - timeline.placeOf(b));
  const resets: Instruction[] = [];
  const origins = accesses.map((access: Instruction): number => {
    const isWhole = access.arg0 === variable && (access.op === Op.Store || access.op === Op.RayQueryInitializeKHR);
    if (isWhole) resets.push(access);
    while (resets.length !== 0 && !dominators.dominates(resets.at(-1)?.block as Block, access.block as Block))
      resets.pop();
    return resets.length === 0 ? -1 : timeline.placeOf(resets.at(-1) as Instruction);
  });
  const isAlwaysReset = !origins.includes(-1);
  let [start, end] = [Infinity, -1];
  for (const [at, access] of accesses.entries()) {
    const loop = timeline.loopSince(isAlwaysReset ? (origins[at] as number) : -1, access);
    start = Math.min(start, loop?.start ?? timeline.placeOf(access));
    end = Math.max(end, loop?.end ?? timeline.placeOf(access));
  }
  return { start, end };
}
