// Finds the entry points whose authors look for NaN or infinity, and so expect arithmetic to hand them on.
import {
  type Block,
  type EntryPoint,
  type Func,
  type Instruction,
  isConstant,
  isOp,
  type Module,
  Op,
  OpClass,
} from "@spirvana/ir";
import { sameWords } from "@spirvana/ir/internal";
import { floatOfWidth } from "@spirvana/numeric";
import { Order, ordersOf } from "../language/float-orders.js";
import { laneBits, sortOf } from "../language/lanes.js";
import { mirrorOf } from "../language/relations.js";
import { Kind } from "../language/terms.js";

/** How deep two operands are compared, and how far back the store that a load reads is sought. */
const DEPTH: number = 4;
const MOST_STEPS_BACK: number = 12;
/** How many earlier comparisons of floats may form one test with a later one. */
const MOST_PARTNERS: number = 4;

const ALL_ORDERED: number = Order.Less | Order.Equal | Order.Greater;

/** Whether a constant is a float that only infinity or NaN lies beyond, or an integer with the bits of infinity. */
function marksInfinity(value: Instruction): boolean {
  if (!isConstant(value)) return false;
  const { kind, width } = sortOf(value.valueType);
  const f = floatOfWidth(width);
  const bits = f ? laneBits(value, 0) : undefined;
  if (!f || bits === undefined) return false;
  return kind === Kind.Float ? f.abs(bits) >= f.maxFinite : f.abs(bits) === f.infinity;
}

function storedFor(load: Instruction): Instruction | null {
  let inst = load.op === Op.Load ? load.previous : null;
  for (let steps = 0; inst !== null && steps < MOST_STEPS_BACK; steps++, inst = inst.previous) {
    if (inst.op === Op.Store && inst.arg0 === load.arg0) return inst.arg1;
  }
  return null;
}

/** A front end spells each side of `x != x` out anew, so the two are alike rather than one value. */
function mayBeOneValue(a: Instruction, b: Instruction, depth: number): boolean {
  if (a === b) return true;
  if (depth === 0 || a.block === null || b.block === null) return false;
  let isAlike = a.op === b.op && a.op !== Op.Variable && a.argCount === b.argCount && sameWords(a.literals, b.literals);
  for (let i = 0; isAlike && i < a.argCount; i++) isAlike = mayBeOneValue(a.arg(i), b.arg(i), depth - 1);
  if (isAlike) return true;
  const [first, second] = [storedFor(a), storedFor(b)];
  return (
    (first !== null && mayBeOneValue(first, b, depth - 1)) || (second !== null && mayBeOneValue(a, second, depth - 1))
  );
}

function isSpecialTest(inst: Instruction): boolean {
  const { op } = inst;
  switch (op) {
    case Op.IsNan:
    case Op.IsInf:
    case Op.IsFinite:
    case Op.IsNormal:
    case Op.LessOrGreater:
    case Op.Ordered:
    case Op.Unordered:
      return true;
    case Op.Bitcast:
      return marksInfinity(inst.arg0);
    default:
      if (op !== Op.BitwiseAnd && !isOp(op, OpClass.FloatComparison | OpClass.IntegerComparison)) return false;
      if (marksInfinity(inst.arg0) || marksInfinity(inst.arg1)) return true;
      return isOp(op, OpClass.FloatComparison) && mayBeOneValue(inst.arg0, inst.arg1, DEPTH);
  }
}

/** The orders for which a comparison answers otherwise than for NaN. */
function ordersUnlikeNaN(op: Op): number {
  const orders = ordersOf(op);
  return orders & Order.Unordered ? ALL_ORDERED & ~orders : orders;
}

/** Whether comparisons of the same two values together tell NaN from every number, as `x < 0 || x > 0 || x == 0` does. */
function singlesOutNaN({ op, arg0, arg1 }: Instruction, earlier: readonly Instruction[]): boolean {
  let orders = ordersUnlikeNaN(op);
  for (const other of earlier) {
    if (mayBeOneValue(arg1, other.arg1, DEPTH) && mayBeOneValue(arg0, other.arg0, DEPTH)) {
      orders |= ordersUnlikeNaN(other.op);
    } else if (mayBeOneValue(arg1, other.arg0, DEPTH) && mayBeOneValue(arg0, other.arg1, DEPTH)) {
      orders |= ordersUnlikeNaN(mirrorOf(other.op) as Op);
    }
  }
  return orders === ALL_ORDERED;
}

function hasSpecialTest({ blocks }: Func): boolean {
  const comparisons: Instruction[] = [];
  for (let i = 0; i < blocks.length; i++) {
    for (let inst = (blocks[i] as Block).first; inst !== null; inst = inst.next) {
      if (isSpecialTest(inst)) return true;
      if (!isOp(inst.op, OpClass.FloatComparison)) continue;
      if (singlesOutNaN(inst, comparisons)) return true;
      if (comparisons.push(inst) > MOST_PARTNERS) comparisons.shift();
    }
  }
  return false;
}

/**
 * The entry points that reach a test for NaN or infinity: `IsNan` and its kin, a comparison of a value with itself, one
 * with infinity, its bits or the largest finite float, or several that leave only NaN over.
 */
export function findSpecialTesters(module: Module): ReadonlySet<EntryPoint> {
  const testing = new Set(module.functions.filter(hasSpecialTest));
  for (const fn of testing) for (const { block } of fn.definition.users()) if (block !== null) testing.add(block.fn);
  return new Set(module.entryPoints.filter((entry): boolean => testing.has(module.functionOf(entry.function))));
}
