import type { Bits } from "@spirvana/numeric";
import type { Facts } from "../facts/facts.js";
import { classOf, FloatClass } from "../facts/float-classes.js";
import { compareFloats } from "../facts/float-compare.js";
import { compareIntegers } from "../facts/integer-compare.js";
import { exactly, type IntegerFacts, join, unknown } from "../facts/integer-facts.js";
import { transferInteger } from "../facts/integer-transfer.js";
import { computesFloats } from "../language/operators.js";
import type { Node } from "../language/resolve.js";
import type { Condition } from "../language/rule.js";
import { floatOf, integerOf, Kind } from "../language/terms.js";
import type { Liberties } from "../liberties/liberties.js";
import type { Match } from "./match.js";

/** Decides a rule's conditions for a match. */
export class Conditions {
  private readonly match: Match;
  private readonly liberties: Liberties;
  private readonly facts: Facts;

  constructor(match: Match, liberties: Liberties, facts: Facts) {
    this.match = match;
    this.liberties = liberties;
    this.facts = facts;
  }

  areMet(conditions: readonly Condition<Node>[]): boolean {
    for (const condition of conditions) if (!this.isMet(condition)) return false;
    return true;
  }

  private isMet(condition: Condition<Node>): boolean {
    const { match } = this;
    switch (condition.test) {
      case "holds":
        return this.holds(condition.term);
      case "never":
        return (this.classes(condition.term) & condition.classes) === 0;
      case "defined":
        return this.facts.isDefined(match.value(condition.term));
      case "may":
        return (this.libertiesOf(condition.term) & condition.liberties) === condition.liberties;
      case "narrower":
        return match.sort(condition.term).width < match.sort(condition.other).width;
      case "all":
        return this.areMet(condition.conditions);
      case "any":
        for (const choice of condition.conditions) if (this.isMet(choice)) return true;
        return false;
      case "shrinks":
        return true;
    }
  }

  private libertiesOf(only: Node | null): number {
    if (only) return this.liberties.of(this.match.value(only));
    let mask = -1;
    for (const node of this.match.rule.nodes) {
      if (node.isMatched && node.operator && computesFloats(node.operator)) mask &= this.libertiesOf(node);
    }
    return mask;
  }

  private holds(node: Node): boolean {
    const { match } = this;
    if (node.isConstant) {
      for (let lane = 0; lane < match.constantLanes; lane++) if (match.lane(node, lane) !== true) return false;
      return true;
    }
    if (node.isMatched) return this.facts.truth(match.value(node)) === true;
    const [a, b] = node.args as [Node, Node];
    const op = node.operator?.op ?? 0;
    const sort = match.sort(a);
    if (sort.kind === Kind.Float) return compareFloats(op, this.classes(a), b ? this.classes(b) : 0) === true;
    return compareIntegers(op, integerOf(sort), this.integer(a), this.integer(b)) === true;
  }

  private integer(node: Node): IntegerFacts {
    const { match } = this;
    const int = integerOf(match.sort(node));
    if (node.isMatched) return this.facts.integer(match.value(node));
    if (node.isConstant) {
      let facts: IntegerFacts | undefined;
      for (let lane = 0; lane < match.constantLanes; lane++) {
        const bits = match.lane(node, lane) as Bits | undefined;
        if (bits === undefined) return unknown(int);
        facts = facts ? join(int, facts, exactly(int, bits)) : exactly(int, bits);
      }
      return facts as IntegerFacts;
    }
    const [a, b] = node.args as [Node, Node | undefined];
    const first = this.integer(a);
    return transferInteger(node.operator?.op ?? 0, int, first, b ? this.integer(b) : first);
  }

  private classes(node: Node): number {
    const { match } = this;
    if (node.isMatched) return this.facts.classes(match.value(node));
    if (!node.isConstant) return FloatClass.All;
    let classes = 0;
    for (let lane = 0; lane < match.constantLanes; lane++) {
      const bits = match.lane(node, lane) as Bits | undefined;
      classes |= bits === undefined ? FloatClass.All : classOf(floatOf(match.sort(node)), bits);
    }
    return classes;
  }
}
