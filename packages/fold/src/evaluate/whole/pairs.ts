import { Op } from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import { type Bits, type Integer, Rounding } from "@spirvana/numeric";
import { type Builder, operandType, type Site, type Table } from "../site.js";
import { type Lane, laneOf, type Operation, POISON } from "../values.js";

type Pair = readonly [Lane, Lane];
const UNDEFINED_PAIR: Pair = [POISON, POISON];

/** Applies a function of two results to each lane, and gathers each result into its own member. */
function paired(site: Site, compute: (a: Bits, b: Bits) => Pair): Operation {
  const { length } = operandType(site, 0);
  const onLane = (a: Lane, b: Lane): Pair =>
    a === POISON || b === POISON ? UNDEFINED_PAIR : compute(a as Bits, b as Bits);
  if (length === 0) return ([a, b]) => onLane(a as Lane, b as Lane);
  return ([a, b]) => {
    const pairs = tabulate(length, (i) => onLane(laneOf(a, i), laneOf(b, i)));
    return [pairs.map((pair) => pair[0]), pairs.map((pair) => pair[1])];
  };
}

function extended(compute: (int: Integer, a: Bits, b: Bits) => Pair): Builder<Operation> {
  return (site: Site): Operation | null => {
    const int = operandType(site, 0).integer;
    return int && paired(site, (a, b) => compute(int, a, b));
  };
}

function modf(site: Site): Operation | null {
  const f = operandType(site, 0).float;
  if (!f) return null;
  return paired(site, (a) => {
    const whole = f.roundToIntegral(a, Rounding.TowardZero);
    const fraction = f.isInfinite(a) ? f.zero : f.sub(a, whole, site.rounding, site.denormals);
    return [f.copySign(fraction, a), whole];
  });
}

function frexp(site: Site): Operation | null {
  const f = operandType(site, 0).float;
  const int = site.type.members[1]?.integer;
  if (!f || !int) return null;
  return paired(site, (operand) => {
    if (!f.isFinite(operand)) return UNDEFINED_PAIR;
    const a = f.flush(operand, site.denormals);
    const exponent = (f.exponent(a) ?? -1) + 1;
    return [f.ldexp(a, -exponent), int.fromNumber(exponent)];
  });
}

/** Instructions that give a struct of two members. */
export function pairOperations(): Table<Operation> {
  return [
    [Op.IAddCarry, extended((int, a, b) => [int.add(a, b), int.carries(a, b) ? int.one : int.zero])],
    [Op.ISubBorrow, extended((int, a, b) => [int.sub(a, b), int.borrows(a, b) ? int.one : int.zero])],
    [Op.UMulExtended, extended((int, a, b) => [int.mul(a, b), int.umulHigh(a, b)])],
    [Op.SMulExtended, extended((int, a, b) => [int.mul(a, b), int.smulHigh(a, b)])],
    [Op.GlslModfStruct, modf],
    [Op.GlslFrexpStruct, frexp],
  ];
}
