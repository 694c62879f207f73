// A rule and what it may ask for. Everything is data, so the engine and the proof read the same thing.
import { Liberty } from "../liberties/liberty.js";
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
  /** The rewrite leaves fewer instructions. Without this it may leave as many. */
  | { readonly test: "shrinks" };

export interface Rule {
  readonly name: string;
  readonly pattern: Term;
  readonly result: Term;
  readonly conditions: readonly Condition[];
  /** The rule only swaps operands: it is matched as written, and the instruction keeps its decorations. */
  readonly swaps: boolean;
}

/** A boolean term as a condition says that it holds. */
export type Requirement = Condition | Term;

function conditionOf(requirement: Requirement): Condition {
  return "test" in requirement ? requirement : { test: "holds", term: requirement };
}

export function rule(name: string, pattern: Term, result: Operand, ...requirements: Requirement[]): Rule {
  return { name, pattern, result: termOf(result), conditions: requirements.map(conditionOf), swaps: false };
}

export const never = (term: Term, classes: number): Condition => ({ test: "never", term, classes });
export const defined = (term: Term): Condition => ({ test: "defined", term });
export const narrower = (term: Term, other: Term): Condition => ({ test: "narrower", term, other });
export const may = (liberties: number, term: Term | null = null): Condition => ({ test: "may", term, liberties });
export const anyOf = (...choices: Requirement[]): Condition => ({ test: "any", conditions: choices.map(conditionOf) });
export const allOf = (...needs: Requirement[]): Condition => ({ test: "all", conditions: needs.map(conditionOf) });

export const shrinks: Condition = { test: "shrinks" };
export const notNaN: Condition = may(Liberty.NotNaN);
export const notInf: Condition = may(Liberty.NotInf);
export const nsz: Condition = may(Liberty.NSZ);
export const reassoc: Condition = may(Liberty.AllowReassoc);
export const approximate: Condition = may(Liberty.Approximate);
export const library: Condition = may(Liberty.Library);
/** An instruction that must flush a subnormal is never a mere copy. */
export const unflushed: Condition = may(Liberty.KeepSubnormals);
/** The mode that constants in a rule are computed in. */
export const usualMode: Condition = may(Liberty.KeepSubnormals | Liberty.NearestEven);
