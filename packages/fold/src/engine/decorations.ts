// The decorations of what a rule builds: no more freedom than every instruction that it matched had.
import {
  Capability,
  Decoration,
  decorate,
  FPFastMathMode,
  hasDecoration,
  type Instruction,
  type Module,
  Op,
} from "@spirvana/ir";
import { sortOf } from "../language/lanes.js";
import { Liberty } from "../language/liberty.js";
import { computesFloats } from "../language/maker.js";
import { resign } from "../language/operators.js";
import type { Node } from "../language/resolve.js";
import { Kind, type Operator } from "../language/terms.js";
import type { Liberties } from "../liberties/liberties.js";
import type { Match } from "./match.js";

export interface Inheritance {
  readonly isRelaxed: boolean;
  /** Null if no matched instruction has flags of its own, so that the default serves. */
  readonly flags: number | null;
}

const MODULAR: readonly Op[] = [Op.IAdd, Op.ISub, Op.IMul, Op.BitwiseOr, Op.BitwiseXor, Op.BitwiseAnd];

/**
 * A relaxed integer may have only 16 bits. Sums, products and masks are right in those whatever happens above, but a
 * divisor or a shift count that a rule computed might not be.
 */
function needsFullWidth({ rule }: Match): boolean {
  return rule.nodes.some(({ operator, args, isMatched, isConstant }: Node): boolean => {
    if (operator === null || isMatched || isConstant || !operator.sorts.startsWith("i")) return false;
    return !MODULAR.includes(operator.op) && args.some((arg: Node): boolean => arg.isConstant && arg.operator !== null);
  });
}

export function inheritanceOf(match: Match, liberties: Liberties): Inheritance {
  let isRelaxed = hasDecoration(match.root, Decoration.RelaxedPrecision);
  let hasFlags = false;
  const floats: Node[] = [];
  for (let i = 0; i < match.rule.nodes.length; i++) {
    const node = match.rule.nodes[i] as Node;
    if (!node.isMatched || node.operator === null) continue;
    const inst = match.value(node);
    const isFloat = computesFloats(node.operator);
    // Booleans have no precision, and a change of signedness computes nothing.
    const computes = isFloat || (match.sort(node).kind !== Kind.Bool && node.operator !== resign.operator);
    if (computes) isRelaxed &&= hasDecoration(inst, Decoration.RelaxedPrecision);
    hasFlags ||= hasDecoration(inst, Decoration.FPFastMathMode);
    if (isFloat || hasDecoration(inst, Decoration.FPFastMathMode)) floats.push(node);
  }
  isRelaxed &&= !needsFullWidth(match);
  if (!hasFlags) return { isRelaxed, flags: null };
  return {
    isRelaxed,
    flags: floats.reduce((mask, node) => mask & liberties.stated(match.value(node)), Liberty.FastMath),
  };
}

/** Decorates a new instruction, or redecorates a root that became `operator`. */
export function inherit(
  module: Module,
  inst: Instruction,
  operator: Operator,
  { isRelaxed, flags }: Inheritance,
): void {
  if (inst.decorations.length !== 0)
    inst.decorations = inst.decorations.filter(({ kind }) => kind === Decoration.NonUniform);
  if (isRelaxed) decorate(inst, Decoration.RelaxedPrecision);
  if (flags === null) return;
  if (module.capabilities.has(Capability.FloatControls2)) {
    const isFloatSelect = inst.op === Op.Select && sortOf(inst.valueType).kind === Kind.Float;
    if (computesFloats(operator) || isFloatSelect) decorate(inst, Decoration.FPFastMathMode, [flags]);
  } else if (inst.op === Op.FAdd || inst.op === Op.FSub || inst.op === Op.FMul || inst.op === Op.FDiv) {
    // A kernel without that capability can spell only the oldest flags, and only on arithmetic.
    const old = flags === Liberty.FastMath ? FPFastMathMode.Fast : flags & (Liberty.SpecialValues | Liberty.AllowRecip);
    decorate(inst, Decoration.FPFastMathMode, [old]);
  }
}
