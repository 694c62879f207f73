// How operators relate to one another. The proof checks these tables as it does rules.
import type { Op } from "@spirvana/ir";
import type { Maker } from "./maker.js";
import * as o from "./operators.js";
import type { Operator } from "./terms.js";

type Pairs = readonly (readonly [Maker, Maker])[];

function bothWays(left: readonly Maker[], right: readonly Maker[]): Pairs {
  return left.flatMap(
    (a: Maker, i: number): Pairs => [
      [a, right[i] as Maker],
      [right[i] as Maker, a],
    ],
  );
}

/** Each operator with the one that gives the same result from swapped operands. The matcher tries both. */
export function mirrors(): Pairs {
  const commutative = [o.iadd, o.imul, o.and, o.or, o.xor, o.umin, o.umax, o.smin, o.smax, o.ieq, o.ine];
  commutative.push(o.both, o.either, o.same, o.differ, o.addCarry, o.umulExtended, o.smulExtended);
  commutative.push(o.fadd, o.fmul, o.fmin, o.fmax, o.nmin, o.nmax, o.clFmin, o.feq, o.fne, o.fueq, o.fune, o.dot);
  const less = [o.ult, o.ule, o.slt, o.sle, o.flt, o.fle, o.fult, o.fule];
  const greater = [o.ugt, o.uge, o.sgt, o.sge, o.fgt, o.fge, o.fugt, o.fuge];
  return [...commutative.map((maker: Maker) => [maker, maker] as const), ...bothWays(less, greater)];
}

/** Each comparison with the one that is true exactly when it is false. */
export function opposites(): Pairs {
  return bothWays(
    [o.ieq, o.ult, o.ule, o.slt, o.sle, o.same, o.feq, o.fne, o.flt, o.fle, o.fgt, o.fge],
    [o.ine, o.uge, o.ugt, o.sge, o.sgt, o.differ, o.fune, o.fueq, o.fuge, o.fugt, o.fule, o.fult],
  );
}

let operatorByOp: Map<Op, Operator> | undefined;
let mirrorByOp: Map<Op, Op> | undefined;
let oppositeByOp: Map<Op, Op> | undefined;

function opMap(pairs: Pairs): Map<Op, Op> {
  const map = new Map<Op, Op>();
  for (const pair of pairs) map.set(pair[0].operator.op, pair[1].operator.op);
  return map;
}

export function allOperators(): Operator[] {
  return Object.values(o)
    .flat()
    .map(({ operator }: Maker): Operator => operator);
}

/** One of the operators that have this opcode. */
export function operatorOf(op: Op): Operator | undefined {
  operatorByOp ??= new Map(allOperators().map((operator: Operator) => [operator.op, operator]));
  return operatorByOp.get(op);
}

export function mirrorOf(op: Op): Op | undefined {
  mirrorByOp ??= opMap(mirrors());
  return mirrorByOp.get(op);
}

export function oppositeOf(op: Op): Op | undefined {
  oppositeByOp ??= opMap(opposites());
  return oppositeByOp.get(op);
}
