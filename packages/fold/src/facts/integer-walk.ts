// Walks from an integer to its operands, a few levels deep, and applies the transfer functions on the way back.
import { type Instruction, isConstant, laneCount, Op } from "@spirvana/ir";
import { laneBits, sortOf } from "../language/lanes.js";
import { mirrorOf, oppositeOf } from "../language/relations.js";
import { Kind } from "../language/terms.js";
import { assume, type Guard } from "./guards.js";
import { isIntegerComparison, refineInteger } from "./integer-compare.js";
import { domainOf, type IntegerDomain, type IntegerFacts } from "./integer-facts.js";
import { integerTransfers, needsBoth, resize, transferInteger } from "./integer-transfer.js";
import { isOpaque, MOST_MERGED } from "./limits.js";

export const domainFor = (value: Instruction): IntegerDomain => domainOf(sortOf(value.valueType));

export function integerFactsOf(value: Instruction, guards: Guard | null, depth: number): IntegerFacts {
  const d = domainFor(value);
  if (isConstant(value)) return constantFacts(d, value);
  if (depth === 0 || value.op === Op.Undef) return d.unknown;
  let facts = isOpaque(value) ? d.unknown : compute(d, value, guards, depth - 1);
  for (let guard = guards; guard !== null; guard = guard.outer) {
    const { condition } = guard;
    if (!isIntegerComparison(condition.op)) continue;
    const isLeft = condition.arg0 === value;
    if (!isLeft && condition.arg1 !== value) continue;
    const op = guard.outcome ? condition.op : (oppositeOf(condition.op) as Op);
    const other = integerFactsOf(condition.arg(isLeft ? 1 : 0), null, 1);
    facts = refineInteger(isLeft ? op : (mirrorOf(op) as Op), d, facts, other);
  }
  return facts;
}

function readsIntegers(value: Instruction): boolean {
  for (let i = 0; i < value.argCount; i++) if (sortOf(value.arg(i).valueType).kind !== Kind.Int) return false;
  return value.argCount !== 0;
}

function compute(d: IntegerDomain, value: Instruction, guards: Guard | null, depth: number): IntegerFacts {
  const { op } = value;
  switch (op) {
    case Op.Select: {
      const taken = integerFactsOf(value.arg1, assume(value.arg0, true, guards), depth);
      return d.join(taken, integerFactsOf(value.arg(2), assume(value.arg0, false, guards), depth));
    }
    case Op.Phi:
    case Op.CompositeConstruct: {
      if (value.argCount > MOST_MERGED || !readsIntegers(value)) return d.unknown;
      // A phi's argument may come from an earlier iteration, which the guards do not describe.
      let facts = integerFactsOf(value.arg0, null, Math.min(depth, 1));
      for (let i = 1; i < value.argCount && facts !== d.unknown; i++) {
        facts = d.join(facts, integerFactsOf(value.arg(i), null, Math.min(depth, 1)));
      }
      return facts;
    }
    case Op.Bitcast:
    case Op.CompositeExtract:
      if (sortOf(value.arg0.valueType) !== sortOf(value.valueType)) return d.unknown;
      return integerFactsOf(value.arg0, op === Op.Bitcast ? guards : null, depth);
    case Op.UConvert:
    case Op.SConvert:
      if (!readsIntegers(value)) return d.unknown;
      return resize(domainFor(value.arg0), d, integerFactsOf(value.arg0, guards, depth), op === Op.SConvert);
    case Op.GlslUClamp:
    case Op.GlslSClamp: {
      const operand = (index: number): IntegerFacts => integerFactsOf(value.arg(index), guards, depth);
      const raised = transferInteger(op === Op.GlslUClamp ? Op.GlslUMax : Op.GlslSMax, d, operand(0), operand(1));
      return transferInteger(op === Op.GlslUClamp ? Op.GlslUMin : Op.GlslSMin, d, raised, operand(2));
    }
    default: {
      if (!integerTransfers().has(op) || !readsIntegers(value)) return d.unknown;
      const first = integerFactsOf(value.arg0, guards, depth);
      if (first === d.unknown && needsBoth(op)) return first;
      return transferInteger(op, d, first, value.argCount > 1 ? integerFactsOf(value.arg1, guards, depth) : first);
    }
  }
}

function constantFacts(d: IntegerDomain, constant: Instruction): IntegerFacts {
  let facts: IntegerFacts | undefined;
  for (let lane = laneCount(constant.valueType) - 1; lane >= 0; lane--) {
    const bits = laneBits(constant, lane);
    if (bits === undefined) return d.unknown;
    facts = facts !== undefined ? d.join(facts, d.exactly(bits)) : d.exactly(bits);
  }
  return facts as IntegerFacts;
}
