import type { Func, Instruction, Module } from "@spirvana/ir";
import { Facts } from "../facts/facts.js";
import type { Liberties } from "../liberties/liberties.js";
import { build } from "./build.js";
import { Conditions } from "./conditions.js";
import { inheritanceOf } from "./decorations.js";
import { Match } from "./match.js";
import type { PatternIndex } from "./patterns.js";
import { Planner } from "./plan.js";

/** Applies the first rule that matches an instruction, meets its conditions, and adds no more than it frees. */
export class Rewriter {
  readonly counts = new Map<string, number>();
  private readonly module: Module;
  private readonly liberties: Liberties;
  private readonly disabled: ReadonlySet<string> | undefined;
  private readonly facts: Facts;
  private readonly match: Match;
  private readonly conditions: Conditions;
  private readonly planner: Planner;

  constructor(module: Module, liberties: Liberties, disabled: ReadonlySet<string> | undefined) {
    this.module = module;
    this.liberties = liberties;
    this.disabled = disabled;
    this.facts = new Facts(liberties);
    this.match = new Match(module, liberties);
    this.conditions = new Conditions(this.match, liberties, this.facts);
    this.planner = new Planner(module, this.match);
  }

  enter(fn: Func): void {
    this.facts.enter(fn);
  }

  rewrite(inst: Instruction, index: PatternIndex): Instruction | null {
    const { match } = this;
    this.facts.moveTo(inst);
    for (const candidate of index.candidates(inst)) {
      const { rule, conditions } = candidate.rule;
      if (!match.attempt(candidate, inst) || this.disabled?.has(rule.name)) continue;
      const plan = this.conditions.areMet(conditions) && this.planner.plan();
      if (!plan) continue;
      this.counts.set(rule.name, (this.counts.get(rule.name) ?? 0) + 1);
      const inheritance = plan.is === "new" && !rule.swaps ? inheritanceOf(match, this.liberties) : null;
      return build(this.module, inst, plan, inheritance);
    }
    return null;
  }
}
