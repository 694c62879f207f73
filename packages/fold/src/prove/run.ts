// One symbolic execution of a rule's terms.

import { Effect, effectsOfOp, Op } from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import type { Node, ResolvedRule } from "../language/resolve.js";
import { type Extent, readsAcrossLanes } from "../language/shapes.js";
import { Form, Kind, type Sort } from "../language/terms.js";
import type { Expr, Formula } from "./formula.js";
import type { Instance } from "./instances.js";
import { type Lane, Semantics, type Setting } from "./semantics.js";
import { applyWhole, type Whole } from "./whole.js";

/** What all runs of one rule at one choice of types share: its inputs. */
export class Inputs {
  readonly f: Formula;
  private readonly instance: Instance;
  private readonly tracksPoison: boolean;

  constructor(formula: Formula, rule: ResolvedRule, instance: Instance) {
    this.f = formula;
    this.instance = instance;
    // Where every instruction merely spreads poison, a poison input makes the pattern poison, which allows any result.
    const isSpecial = ({ operator }: Node): boolean =>
      operator !== null && (operator.op === Op.Select || (effectsOfOp(operator.op) & Effect.MayTrap) !== 0);
    this.tracksPoison = readsAcrossLanes(rule) || rule.nodes.some(isSpecial);
  }

  sortOf(node: Node): Sort {
    return this.instance.sorts[node.sort] as Sort;
  }

  extentOf(node: Node): Extent {
    return this.instance.extents[node.index] as Extent;
  }

  leaf(node: Node): Whole {
    const { f } = this;
    const sort = this.sortOf(node);
    const { rows, columns } = this.extentOf(node);
    return tabulate(rows * columns, (i: number): Lane => {
      const name = rows === 1 ? node.name : `${node.name}[${i}]`;
      const bits = node.bits?.(sort, i % rows, Math.floor(i / rows), this.sortOf(node.args[0] ?? node));
      const value = bits === undefined ? f.variable(name, sort) : f.literal(sort, bits);
      const poison = node.form === Form.Value && this.tracksPoison ? f.variable(`${name} is poison`) : f.false;
      return { value, poison, signless: f.false };
    });
  }
}

/** Evaluates nodes, each once and in its own setting. `given` supplies those that another run has settled. */
export class Run {
  readonly hazards: Expr[] = [];
  private readonly inputs: Inputs;
  private readonly settingOf: (node: Node) => Setting;
  private readonly given: (node: Node) => Whole | undefined;
  private readonly values = new Map<Node, Whole>();

  constructor(inputs: Inputs, settingOf: (node: Node) => Setting, given: Run["given"] = () => undefined) {
    this.inputs = inputs;
    this.settingOf = settingOf;
    this.given = given;
  }

  value(node: Node): Whole {
    const whole = this.values.get(node) ?? this.given(node) ?? this.compute(node);
    this.values.set(node, whole);
    return whole;
  }

  private compute(node: Node): Whole {
    const { inputs } = this;
    const { operator } = node;
    if (!operator) return inputs.leaf(node);
    const args = node.args.map((arg: Node): Whole => this.value(arg));
    const semantics = new Semantics(inputs.f, this.settingOf(node));
    const whole = applyWhole(inputs.f, semantics, operator, inputs.sortOf(node), args, inputs.extentOf(node));
    // What is computed from constants is never executed.
    if (!node.isConstant) this.hazards.push(...semantics.hazards);
    return whole;
  }
}

export const isFloat = ({ value }: Lane): boolean => value.sort.kind === Kind.Float;
