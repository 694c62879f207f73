import { type Module, Op } from "@spirvana/ir";
import type { Bits } from "@spirvana/numeric";
import { traceLane } from "../composites/lanes.js";
import type { Facts } from "../facts/facts.js";
import { compareFloats, isFloatTest } from "../facts/float-compare.js";
import { compareIntegers, isIntegerComparison } from "../facts/integer-compare.js";
import { domainOf, type IntegerFacts } from "../facts/integer-facts.js";
import { integerTransfers, transferInteger } from "../facts/integer-transfer.js";
import { DEPTH } from "../facts/limits.js";
import { classOf, FloatClass } from "../language/float-classes.js";
import { computesFloats } from "../language/maker.js";
import type { Node } from "../language/resolve.js";
import type { Condition } from "../language/rule.js";
import { floatOf } from "../language/terms.js";
import type { Liberties } from "../liberties/liberties.js";
import type { Match } from "./match.js";

/** Decides a rule's conditions for a match. */
export class Conditions {
  private readonly module: Module;
  private readonly match: Match;
  private readonly liberties: Liberties;
  private readonly facts: Facts;

  constructor(module: Module, match: Match, liberties: Liberties, facts: Facts) {
    this.module = module;
    this.match = match;
    this.liberties = liberties;
    this.facts = facts;
  }

  areMet(conditions: readonly Condition<Node>[]): boolean {
    for (let i = 0; i < conditions.length; i++) if (!this.isMet(conditions[i] as Condition<Node>)) return false;
    return true;
  }

  isMet(condition: Condition<Node>): boolean {
    const { match } = this;
    switch (condition.test) {
      case "holds":
        return this.truth(condition.term) === true;
      case "never":
        return (this.classes(condition.term) & condition.classes) === 0;
      case "defined":
        return condition.term.isMatched && this.facts.isDefined(match.value(condition.term));
      case "may":
        return (this.libertiesOf(condition.term) & condition.liberties) === condition.liberties;
      case "narrower":
        return match.sort(condition.term).width < match.sort(condition.other).width;
      case "all":
        return this.areMet(condition.conditions);
      case "any":
        for (const choice of condition.conditions) if (this.isMet(choice)) return true;
        return false;
      case "where":
        return this.isMetWhere(condition.term, condition.outcome, condition.condition);
      case "shrinks":
        return true;
    }
  }

  /** Runs a query as if a boolean were known to have an outcome. */
  where<T>(node: Node, outcome: boolean, query: () => T): T {
    return node.isMatched ? this.facts.supposing(this.match.value(node), outcome, query) : query();
  }

  libertiesOf(only: Node | null): number {
    if (only !== null) return only.isMatched ? this.liberties.of(this.match.value(only)) : 0;
    let mask = -1;
    const { nodes, pattern } = this.match.rule;
    for (let i = 0; i <= pattern.index; i++) {
      const node = nodes[i] as Node;
      if (node.operator !== null && computesFloats(node.operator)) mask &= this.libertiesOf(node);
    }
    return mask === -1 ? 0 : mask;
  }

  classes(node: Node): number {
    const { match } = this;
    if (node.isMatched) return this.facts.classes(match.value(node));
    const vector = node.args[0];
    if (node.operator?.op === Op.CompositeExtract && vector?.isMatched) {
      const { scalar } = traceLane(this.module, match.value(vector), node.operator.literals[0] as number, DEPTH);
      return this.facts.classes(scalar ?? match.value(vector));
    }
    if (!node.isConstant) return FloatClass.All;
    let classes = 0;
    for (let lane = 0; lane < match.constantLanes; lane++) {
      const bits = match.lane(node, lane) as Bits | undefined;
      classes |= bits === undefined ? FloatClass.All : classOf(floatOf(match.sort(node)), bits);
    }
    return classes;
  }

  private isMetWhere(node: Node, outcome: boolean, condition: Condition<Node>): boolean {
    return this.where(node, outcome, () => this.isMet(condition));
  }

  private truth(node: Node): boolean | undefined {
    const { match, facts } = this;
    if (node.isConstant) {
      const first = match.lane(node, 0) as boolean | undefined;
      for (let lane = 1; lane < match.constantLanes; lane++) if (match.lane(node, lane) !== first) return undefined;
      return first;
    }
    if (node.isMatched) return facts.truth(match.value(node));
    const op = node.operator?.op as Op;
    const a = node.args[0] as Node;
    const b = node.args[1] ?? a;
    if (op === Op.LogicalNot) {
      const inner = this.truth(a);
      return inner === undefined ? undefined : !inner;
    }
    if (!isFloatTest(op) && !isIntegerComparison(op)) return undefined;
    if (a.isMatched && b.isMatched) return facts.compare(op, match.value(a), match.value(b));
    if (isFloatTest(op)) return compareFloats(op, this.classes(a), this.classes(b));
    return compareIntegers(op, domainOf(match.sort(a)), this.integer(a), this.integer(b));
  }

  private integer(node: Node): IntegerFacts {
    const { match } = this;
    const d = domainOf(match.sort(node));
    if (node.isMatched) return this.facts.integer(match.value(node));
    if (node.isConstant) {
      let facts: IntegerFacts | undefined;
      for (let lane = 0; lane < match.constantLanes; lane++) {
        const bits = match.lane(node, lane) as Bits | undefined;
        if (bits === undefined) return d.unknown;
        facts = facts !== undefined ? d.join(facts, d.exactly(bits)) : d.exactly(bits);
      }
      return facts as IntegerFacts;
    }
    const op = node.operator?.op as Op;
    if (!integerTransfers().has(op)) return d.unknown;
    const first = this.integer(node.args[0] as Node);
    return transferInteger(op, d, first, node.args[1] !== undefined ? this.integer(node.args[1]) : first);
  }
}
