import { addPairType, carryArithmetic } from "./carry.js";
import * as control from "./control-flow.js";
import * as data from "./data.js";
import { deadBlock, deadBreak, deadContinue, deadReturn } from "./dead-code.js";
import { earlyReturn, extraParameter, handleThroughCall, inline, outline, throughCall } from "./functions.js";
import * as numbers from "./numbers.js";
import { deadOutOfRange } from "./out-of-range.js";
import type { Transformation } from "./transformation.js";

/** Saved logs hold these names, and count on what each does with its seed: to change either needs a new version. */
export const TRANSFORMATIONS = {
  "carry-arithmetic": carryArithmetic,
  "add-pair-type": addPairType,

  "dead-block": deadBlock,
  "dead-break": deadBreak,
  "dead-continue": deadContinue,
  "dead-return": deadReturn,
  "dead-out-of-range": deadOutOfRange,
  "split-block": control.splitBlockAt,
  "wrap-in-selection": control.wrapInSelection,
  "wrap-in-switch": control.wrapInSwitch,
  "single-trip-loop": control.singleTripLoop,
  "mark-unroll": control.markUnroll,
  "reorder-blocks": control.reorderBlocks,
  "negate-branch": control.negateBranch,
  "branch-as-switch": control.branchAsSwitch,
  "select-as-branch": control.selectAsBranch,

  outline,
  inline,
  "extra-parameter": extraParameter,
  "early-return": earlyReturn,
  "through-call": throughCall,
  "handle-through-call": handleThroughCall,

  "copy-value": data.copyValue,
  "through-local": data.throughLocal,
  "through-private": data.throughPrivate,
  "through-struct": data.throughStruct,
  "through-array": data.throughArray,
  "through-phi": data.throughPhi,
  "through-select": data.throughSelect,
  "through-shuffle": data.throughShuffle,
  "through-lane": data.throughLane,
  "rebuild-composite": data.rebuildComposite,
  "phi-as-variable": data.phiAsVariable,
  "overwritten-store": data.overwrittenStore,
  "split-access-chain": data.splitAccessChain,
  "swap-operands": data.swapOperands,

  "rebuild-integer": numbers.rebuildInteger,
  "rebuild-by-modulo": numbers.rebuildByModulo,
  "rebuild-boolean": numbers.rebuildBoolean,
  "rebuild-float": numbers.rebuildFloat,
  "rebuild-from-half": numbers.rebuildFromHalf,
  "rebuild-from-bits": numbers.rebuildFromBits,
  "integer-round-trip": numbers.integerRoundTrip,
} as const satisfies Record<string, Transformation>;

/** The name of a kind of transformation. */
export type Kind = keyof typeof TRANSFORMATIONS;

/** Every kind of transformation. */
export const KINDS: readonly Kind[] = Object.keys(TRANSFORMATIONS) as Kind[];
