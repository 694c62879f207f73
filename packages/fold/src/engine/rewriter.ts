import type { Instruction, Module } from "@spirvana/ir";
import type { Facts } from "../facts/facts.js";
import type { ResolvedRule } from "../language/resolve.js";
import type { Liberties } from "../liberties/liberties.js";
import { build } from "./build.js";
import { Conditions } from "./conditions.js";
import { inheritanceOf } from "./decorations.js";
import { eventFor, type Obstacle, obstacleTo, type RuleEvent } from "./explain.js";
import { Match } from "./match.js";
import type { Candidate, PatternIndex } from "./patterns.js";
import { Planner } from "./plan.js";

export interface RewriterOptions {
  /** The names of rules that must not fire. */
  readonly disabledRules?: ReadonlySet<string> | undefined;
  /** Is told of each rule that fires, and of each that matched but was held back. It must not change the module. */
  readonly observer?: ((event: RuleEvent) => void) | undefined;
}

const TOO_COSTLY: Obstacle = { outcome: "cost", text: "it would not be smaller, or does not suit these types" };

/** Applies the first rule that matches an instruction, meets its conditions, and adds no more than it frees. */
export class Rewriter {
  readonly counts = new Map<string, number>();
  private readonly module: Module;
  private readonly liberties: Liberties;
  private readonly disabled: RewriterOptions["disabledRules"];
  private readonly observer: RewriterOptions["observer"];
  private readonly facts: Facts;
  private readonly match: Match;
  private readonly conditions: Conditions;
  private readonly planner: Planner;

  constructor(module: Module, liberties: Liberties, facts: Facts, options: RewriterOptions) {
    this.module = module;
    this.liberties = liberties;
    this.disabled = options.disabledRules;
    this.observer = options.observer;
    this.facts = facts;
    this.match = new Match(module, liberties);
    this.conditions = new Conditions(this.match, liberties, facts);
    this.planner = new Planner(module, this.match);
  }

  rewrite(inst: Instruction, index: PatternIndex): Instruction | null {
    const { match, observer } = this;
    const candidates = index.candidates(inst);
    if (candidates.length === 0) return null;
    this.facts.moveTo(inst);
    let reported: ResolvedRule | null = null;
    for (let i = 0; i < candidates.length; i++) {
      const candidate = candidates[i] as Candidate;
      const { rule, conditions } = candidate.rule;
      if (!match.attempt(candidate, inst) || this.disabled?.has(rule.name)) continue;
      const plan = this.conditions.areMet(conditions) && this.planner.plan();
      if (!plan) {
        // The spellings of one rule are adjacent, and one word about it is enough.
        if (!observer || reported === candidate.rule) continue;
        reported = candidate.rule;
        observer(eventFor(reported, inst, obstacleTo(conditions, this.conditions) ?? TOO_COSTLY));
        continue;
      }
      observer?.(eventFor(candidate.rule, inst, null));
      this.counts.set(rule.name, (this.counts.get(rule.name) ?? 0) + 1);
      return build(this.module, inst, plan, plan.is === "new" ? inheritanceOf(match, this.liberties) : null);
    }
    return null;
  }
}
