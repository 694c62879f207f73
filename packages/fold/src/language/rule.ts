// A rule and what it may ask for. Everything is data, so the engine and the proof read the same thing.
import { Liberty } from "./liberty.js";
import { type Operand, type Term, termOf } from "./terms.js";

/** A condition on terms of type `T`. */
export type Condition<T = Term> =
  /** A boolean term is true in every lane: by evaluation if it is constant, else by facts. */
  | { readonly test: "holds"; readonly term: T }
  /** A float is in none of these classes. */
  | { readonly test: "never"; readonly term: T; readonly classes: number }
  /** A value is not poison. */
  | { readonly test: "defined"; readonly term: T }
  /** One matched instruction, or without `term` every matched float instruction, has these liberties. */
  | { readonly test: "may"; readonly term: T | null; readonly liberties: number }
  /** The lanes of one term have fewer bits than those of another. */
  | { readonly test: "narrower"; readonly term: T; readonly other: T }
  | { readonly test: "any" | "all"; readonly conditions: readonly Condition<T>[] }
  /** A condition holds in the lanes where a matched boolean has this outcome. */
  | { readonly test: "where"; readonly term: T; readonly outcome: boolean; readonly condition: Condition<T> }
  /** The rewrite leaves fewer instructions. Without this it may leave as many. */
  | { readonly test: "shrinks" };

/** A rewrite, as `rule` makes it. */
export interface Rule {
  readonly name: string;
  readonly pattern: Term;
  readonly result: Term;
  readonly conditions: readonly Condition[];
}

/** A boolean term as a condition says that it holds. */
export type Requirement = Condition | Term;

function conditionOf(requirement: Requirement): Condition {
  return "test" in requirement ? requirement : { test: "holds", term: requirement };
}

/**
 * Says that `pattern` may become `result` when every requirement is met. Commuted operands are tried too. The rules of
 * a family may share a name, and are then counted and disabled together.
 */
export function rule(name: string, pattern: Term, result: Operand, ...requirements: Requirement[]): Rule {
  return { name, pattern, result: termOf(result), conditions: requirements.map(conditionOf) };
}

/** A float is in none of these `FloatClass`es. */
export const never = (term: Term, classes: number): Condition => ({ test: "never", term, classes });
/** A matched value is not poison. */
export const defined = (term: Term): Condition => ({ test: "defined", term });
/** The lanes of `term` have fewer bits than those of `other`. */
export const narrower = (term: Term, other: Term): Condition => ({ test: "narrower", term, other });
/** One matched instruction, or without `term` every matched float instruction, has each `Liberty` of a mask. */
export const may = (liberties: number, term: Term | null = null): Condition => ({ test: "may", term, liberties });
/** At least one requirement is met. */
export const anyOf = (...choices: Requirement[]): Condition => ({ test: "any", conditions: choices.map(conditionOf) });
/** Every requirement is met. */
export const allOf = (...needs: Requirement[]): Condition => ({ test: "all", conditions: needs.map(conditionOf) });
/** A requirement is met in the lanes where the matched boolean `term` has this outcome. */
export function where(term: Term, outcome: boolean, requirement: Requirement): Condition {
  return { test: "where", term, outcome, condition: conditionOf(requirement) };
}

/** The rewrite leaves fewer instructions. Without this it may leave as many, but never more. */
export const shrinks: Condition = { test: "shrinks" };
/** NaNs may be ignored: in the `fast` mode, or where the module spells the flag out. */
export const notNaN: Condition = may(Liberty.NotNaN);
/** A product with zero is zero, whatever its other operand. */
export const dropNaN: Condition = may(Liberty.DropNaN);
/** The sign of zero may be ignored. */
export const nsz: Condition = may(Liberty.NSZ);
/** Every fast-math flag is taken, so the rule need only hold for real numbers. */
export const fastMath: Condition = may(Liberty.FastMath);
/** A result that the specification leaves open may move within what it allows. */
export const approximate: Condition = may(Liberty.Approximate);
/** Arithmetic may become a GLSL.std.450 instruction. */
export const library: Condition = may(Liberty.Library);
/** Subnormals need not be flushed. An instruction that must flush one is never a mere copy. */
export const unflushed: Condition = may(Liberty.KeepSubnormals);
/** The instruction runs in the mode that a rule's constants are computed in: nearest-even, with subnormals kept. */
export const usualMode: Condition = may(Liberty.KeepSubnormals | Liberty.NearestEven);
