// Walks from an integer to its operands, a few levels deep, and applies the transfer functions on the way back.
import { type Instruction, isConstant, laneCount, Op } from "@spirvana/ir";
import type { Integer } from "@spirvana/numeric";
import { laneBits, sortOf } from "../language/lanes.js";
import { mirrorOf, oppositeOf } from "../language/relations.js";
import { integerOf, Kind } from "../language/terms.js";
import { assume, type Guard } from "./guards.js";
import { isIntegerComparison, refineInteger } from "./integer-compare.js";
import { exactly, type IntegerFacts, join, unknown } from "./integer-facts.js";
import { integerTransfers, needsBoth, resize, transferInteger } from "./integer-transfer.js";
import { isOpaque, MOST_MERGED } from "./limits.js";

export const integerFor = (value: Instruction): Integer => integerOf(sortOf(value.valueType));

export function integerFactsOf(value: Instruction, guards: Guard | null, depth: number): IntegerFacts {
  const int = integerFor(value);
  if (isConstant(value)) return constantFacts(int, value);
  if (depth === 0 || value.op === Op.Undef) return unknown(int);
  let facts = isOpaque(value) ? unknown(int) : compute(int, value, guards, depth - 1);
  for (let guard = guards; guard !== null; guard = guard.outer) {
    const { condition } = guard;
    if (!isIntegerComparison(condition.op)) continue;
    const isLeft = condition.arg0 === value;
    if (!isLeft && condition.arg1 !== value) continue;
    const op = guard.outcome ? condition.op : (oppositeOf(condition.op) as Op);
    const other = integerFactsOf(condition.arg(isLeft ? 1 : 0), null, 1);
    facts = refineInteger(isLeft ? op : (mirrorOf(op) as Op), int, facts, other);
  }
  return facts;
}

function readsIntegers(value: Instruction): boolean {
  for (let i = 0; i < value.argCount; i++) if (sortOf(value.arg(i).valueType).kind !== Kind.Int) return false;
  return value.argCount !== 0;
}

function compute(int: Integer, value: Instruction, guards: Guard | null, depth: number): IntegerFacts {
  const { op } = value;
  switch (op) {
    case Op.Select: {
      const taken = integerFactsOf(value.arg1, assume(value.arg0, true, guards), depth);
      return join(int, taken, integerFactsOf(value.arg(2), assume(value.arg0, false, guards), depth));
    }
    case Op.Phi:
    case Op.CompositeConstruct: {
      if (value.argCount > MOST_MERGED || !readsIntegers(value)) return unknown(int);
      // A phi's argument may come from an earlier iteration, which the guards do not describe.
      let facts = integerFactsOf(value.arg0, null, Math.min(depth, 1));
      for (let i = 1; i < value.argCount && facts !== unknown(int); i++) {
        facts = join(int, facts, integerFactsOf(value.arg(i), null, Math.min(depth, 1)));
      }
      return facts;
    }
    case Op.Bitcast:
    case Op.CompositeExtract:
      if (sortOf(value.arg0.valueType) !== sortOf(value.valueType)) return unknown(int);
      return integerFactsOf(value.arg0, op === Op.Bitcast ? guards : null, depth);
    case Op.UConvert:
    case Op.SConvert:
      if (!readsIntegers(value)) return unknown(int);
      return resize(integerFor(value.arg0), int, integerFactsOf(value.arg0, guards, depth), op === Op.SConvert);
    case Op.GlslUClamp:
    case Op.GlslSClamp: {
      const operand = (index: number): IntegerFacts => integerFactsOf(value.arg(index), guards, depth);
      const raised = transferInteger(op === Op.GlslUClamp ? Op.GlslUMax : Op.GlslSMax, int, operand(0), operand(1));
      return transferInteger(op === Op.GlslUClamp ? Op.GlslUMin : Op.GlslSMin, int, raised, operand(2));
    }
    default: {
      if (!integerTransfers().has(op) || !readsIntegers(value)) return unknown(int);
      const first = integerFactsOf(value.arg0, guards, depth);
      if (first === unknown(int) && needsBoth(op)) return first;
      return transferInteger(op, int, first, value.argCount > 1 ? integerFactsOf(value.arg1, guards, depth) : first);
    }
  }
}

function constantFacts(int: Integer, constant: Instruction): IntegerFacts {
  let facts: IntegerFacts | undefined;
  for (let lane = laneCount(constant.valueType) - 1; lane >= 0; lane--) {
    const bits = laneBits(constant, lane);
    if (bits === undefined) return unknown(int);
    facts = facts !== undefined ? join(int, facts, exactly(int, bits)) : exactly(int, bits);
  }
  return facts as IntegerFacts;
}
