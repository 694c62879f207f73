// Puts into words what a rule did, or why it did not.
import { type Instruction, opName } from "@spirvana/ir";
import { FloatClass } from "../language/float-classes.js";
import { type FloatMode, Liberty } from "../language/liberty.js";
import type { Node, ResolvedRule } from "../language/resolve.js";
import type { Condition } from "../language/rule.js";
import { show } from "../language/terms.js";
import type { Conditions } from "./conditions.js";

/**
 * What became of a rule whose pattern matched. It `"fired"`, or was held back: for want of a float `"liberty"`, which
 * another mode or other flags might grant; for want of a `"fact"` about a run-time value; because constants or widths
 * make it a `"mismatch"`; or by its `"cost"`, when the result would be no smaller or cannot be written at these types.
 */
export type RuleOutcome = "fired" | "liberty" | "fact" | "mismatch" | "cost";

/** What a `Folder` tells its observer. */
export interface RuleEvent {
  readonly rule: string;
  readonly outcome: RuleOutcome;
  /** The root of the match, not yet changed. */
  readonly instruction: Instruction;
  /** The pattern, in the names that `reason` uses: `nmin(fract(x), BELOW_ONE)`. */
  readonly pattern: string;
  /** A phrase such as "folded to x" or "not folded to Fract: x may be infinite". */
  readonly reason: string;
  /** For a rule that is held back, the strictest float mode in which its conditions are met, if there is one. */
  readonly allowedBy?: FloatMode | undefined;
}

export interface Obstacle {
  readonly outcome: RuleOutcome;
  readonly text: string;
  readonly allowedBy?: FloatMode | undefined;
}

function describeClasses(classes: number): string {
  const words: [number, string][] = [
    [FloatClass.Negative, "negative"],
    [FloatClass.Positive, "positive"],
    [FloatClass.Inf, "infinite"],
    [FloatClass.NaN, "NaN"],
    [FloatClass.Zero, "zero"],
    [FloatClass.Subnormal, "subnormal"],
    [FloatClass.NegSmall | FloatClass.NegSubnormal, "just below zero"],
    [FloatClass.NegZero, "-0"],
    [FloatClass.PosLarge, "above 1"],
  ];
  const found: string[] = [];
  let rest = classes;
  for (const whole of [true, false]) {
    for (const [mask, word] of whole ? words : words.toReversed()) {
      if (whole ? (rest & mask) !== mask : (rest & mask) === 0) continue;
      found.push(word);
      rest &= ~mask;
    }
  }
  return found.join(" or ");
}

/** Why the first of these liberties is missing. */
function describeLiberties(missing: number): string {
  if (missing & Liberty.Rearranging) return "arithmetic may not be rearranged";
  if (missing & Liberty.NotNaN) return "NaNs must be kept";
  if (missing & Liberty.DropNaN) return "a product with zero must keep a NaN";
  if (missing & Liberty.NotInf) return "infinities must be kept";
  if (missing & Liberty.NSZ) return "the sign of zero must be kept";
  if (missing & Liberty.Library) return "float controls or Invariant rule out a GLSL.std.450 instruction";
  if (missing & Liberty.Approximate) return "every bit of the result must be kept";
  if (missing & Liberty.KeepSubnormals) return "subnormals must be flushed";
  if (missing & Liberty.FullPrecision) return "the precision is relaxed";
  return missing & Liberty.NearestEven ? "rounding is not to nearest" : "rounding is not toward zero";
}

/** The first thing that stands in the way of these conditions, or null if they are met. */
export function obstacleTo(list: readonly Condition<Node>[], conditions: Conditions): Obstacle | null {
  const condition = list.find((each: Condition<Node>): boolean => !conditions.isMet(each));
  switch (condition?.test) {
    case "holds":
      return condition.term.isConstant
        ? { outcome: "mismatch", text: `${show(condition.term)} is false` }
        : { outcome: "fact", text: `${show(condition.term)} is not known to hold` };
    case "never": {
      const { term } = condition;
      const classes = describeClasses(conditions.classes(term) & condition.classes);
      return term.isConstant
        ? { outcome: "mismatch", text: `${show(term)} is ${classes}` }
        : { outcome: "fact", text: `${show(term)} may be ${classes}` };
    }
    case "defined":
      return { outcome: "fact", text: `${show(condition.term)} may be poison` };
    case "may":
      return {
        outcome: "liberty",
        text: describeLiberties(condition.liberties & ~conditions.libertiesOf(condition.term)),
      };
    case "narrower":
      return { outcome: "mismatch", text: `${show(condition.term)} is not narrower than ${show(condition.other)}` };
    case "all":
      return obstacleTo(condition.conditions, conditions);
    case "where":
      return conditions.where(condition.term, condition.outcome, () => obstacleTo([condition.condition], conditions));
    case "any": {
      const all = condition.conditions.map((choice): Obstacle => obstacleTo([choice], conditions) as Obstacle);
      const outcome = all.some((each: Obstacle): boolean => each.outcome === "liberty") ? "liberty" : all[0]?.outcome;
      return { outcome: outcome ?? "mismatch", text: [...new Set(all.map(({ text }) => text))].join(", and ") };
    }
    default:
      return null;
  }
}

export function eventFor(
  { rule, result }: ResolvedRule,
  instruction: Instruction,
  obstacle: Obstacle | null,
): RuleEvent {
  const { operator } = result;
  const isSimple = operator && !result.isConstant && result.args.every((arg: Node): boolean => arg.operator === null);
  const goal = isSimple ? opName(operator.op) : show(result);
  const reason = obstacle !== null ? `not folded to ${goal}: ${obstacle.text}` : `folded to ${goal}`;
  const event: RuleEvent = {
    rule: rule.name,
    outcome: obstacle?.outcome ?? "fired",
    instruction,
    pattern: show(rule.pattern),
    reason,
  };
  return obstacle?.allowedBy === undefined ? event : { ...event, allowedBy: obstacle.allowedBy };
}
