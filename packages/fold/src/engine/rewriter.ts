import type { Instruction, Module } from "@spirvana/ir";
import type { Facts } from "../facts/facts.js";
import type { Liberties } from "../liberties/liberties.js";
import { build } from "./build.js";
import { Conditions } from "./conditions.js";
import { inheritanceOf } from "./decorations.js";
import { eventFor, type Obstacle, obstacleTo, type RuleEvent } from "./explain.js";
import { Match } from "./match.js";
import type { Candidate, Compiled, Pattern, PatternIndex } from "./patterns.js";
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
    this.conditions = new Conditions(module, this.match, liberties, facts);
    this.planner = new Planner(module, this.match);
  }

  rewrite(inst: Instruction, index: PatternIndex): Instruction | null {
    const candidates = index.candidates(inst);
    if (candidates.length !== 0) this.facts.moveTo(inst);
    for (let i = 0; i < candidates.length; i++) {
      const compiled = (candidates[i] as Candidate).compiledFor(inst);
      const result = compiled && this.attempt(compiled, inst);
      if (result !== null) return result;
    }
    return null;
  }

  private attempt({ rule, patterns }: Compiled, inst: Instruction): Instruction | null {
    const { match, observer } = this;
    let obstacle: Obstacle | null = null;
    for (let i = 0; i < patterns.length; i++) {
      if (!match.attempt(rule, patterns[i] as Pattern, inst)) continue;
      const { name } = rule.rule;
      if (this.disabled?.has(name)) return null;
      const plan = this.conditions.areMet(rule.conditions) && this.planner.plan();
      if (plan) {
        observer?.(eventFor(rule, inst, null));
        this.counts.set(name, (this.counts.get(name) ?? 0) + 1);
        return build(this.module, inst, plan, plan.is === "new" ? inheritanceOf(match, this.liberties) : null);
      }
      if (observer !== undefined) obstacle ??= this.findObstacle(rule, inst);
    }
    if (obstacle !== null) observer?.(eventFor(rule, inst, obstacle));
    return null;
  }

  private findObstacle({ conditions }: Compiled["rule"], inst: Instruction): Obstacle {
    const obstacle = obstacleTo(conditions, this.conditions);
    if (obstacle?.outcome !== "liberty") return obstacle ?? TOO_COSTLY;
    // Moving makes the facts forget their last answers, which held for another mode.
    const allowedBy = this.liberties.looserModeFor((): boolean => {
      this.facts.moveTo(inst);
      return this.conditions.areMet(conditions);
    });
    this.facts.moveTo(inst);
    return { ...obstacle, allowedBy };
  }
}
