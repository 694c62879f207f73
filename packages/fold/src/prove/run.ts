// One symbolic execution of a rule's terms.
import { Op } from "@spirvana/ir";
import type { Node, ResolvedRule } from "../language/resolve.js";
import { Form, Kind, type LiteralBits, Shape, type Sort } from "../language/terms.js";
import type { Expr, Formula } from "./formula.js";
import { type Lane, Semantics, type Setting } from "./semantics.js";
import { applyWhole, type Whole } from "./whole.js";

/** What all runs of one rule at one choice of widths share: its inputs. */
export class Inputs {
  readonly f: Formula;
  /** The lanes of a vector: 1 if the rule keeps lanes apart, and otherwise as few as it can have. */
  readonly size: number;
  private readonly sorts: readonly Sort[];
  private readonly tracksPoison: boolean;
  private readonly leaves = new Map<Node, Whole>();

  constructor(formula: Formula, { nodes }: ResolvedRule, sorts: readonly Sort[]) {
    this.f = formula;
    this.sorts = sorts;
    const operators = nodes.flatMap(({ operator }: Node) => operator ?? []);
    const mixesLanes = operators.some(({ shapes }) => shapes.includes(Shape.Vector) || shapes.includes(Shape.Matrix));
    this.size = mixesLanes ? Math.max(2, ...operators.map(({ literals }): number => (literals[0] ?? 0) + 1)) : 1;
    // Where every instruction merely spreads poison, a poison input makes the pattern poison, which allows any result.
    this.tracksPoison =
      mixesLanes ||
      operators.some(
        ({ op }) =>
          op === Op.Select || (op >= Op.UDiv && op <= Op.SMod) || op === Op.ConvertFToU || op === Op.ConvertFToS,
      );
  }

  sortOf(node: Node): Sort {
    return this.sorts[node.sort] as Sort;
  }

  count(shape: Shape | undefined, inherited: number): number {
    if (shape === Shape.Vector) return this.size;
    return shape === Shape.Matrix ? this.size ** 2 : shape === Shape.Scalar ? 1 : inherited;
  }

  /** A variable has as many lanes as its first place gives it. */
  leaf(node: Node, count: number): Whole {
    const { f, size } = this;
    const sort = this.sortOf(node);
    const lane = (_: unknown, i: number): Lane => {
      const name = count === 1 ? node.name : `${node.name}[${i}]`;
      const bits = node.bits as LiteralBits;
      const value =
        node.form === Form.Literal
          ? f.literal(sort, bits(sort, i % size, Math.floor(i / size), this.sortOf(node.args[0] ?? node)))
          : f.variable(name, sort);
      const poison = node.form === Form.Value && this.tracksPoison ? f.variable(`${name} is poison`) : f.false;
      return { value, poison, signless: f.false };
    };
    const whole = this.leaves.get(node) ?? Array.from({ length: count }, lane);
    this.leaves.set(node, whole);
    return whole;
  }
}

/** Evaluates nodes, each once and in its own setting. `given` supplies those that another run has settled. */
export class Run {
  readonly hazards: Expr[] = [];
  private readonly inputs: Inputs;
  private readonly settingOf: (node: Node) => Setting;
  private readonly given: (node: Node, count: number) => Whole | undefined;
  private readonly values = new Map<Node, Whole>();

  constructor(inputs: Inputs, settingOf: (node: Node) => Setting, given: Run["given"] = () => undefined) {
    this.inputs = inputs;
    this.settingOf = settingOf;
    this.given = given;
  }

  /** `count` is the number of lanes that the node's place suggests. */
  value(node: Node, count: number = 1): Whole {
    const whole = this.values.get(node) ?? this.given(node, count) ?? this.compute(node, count);
    this.values.set(node, whole);
    return whole;
  }

  private compute(node: Node, count: number): Whole {
    const { inputs } = this;
    const { operator } = node;
    if (!operator) return inputs.leaf(node, count);
    const own = inputs.count(operator.shapes[node.args.length], count);
    const args = node.args.map((arg: Node, i: number): Whole => this.value(arg, inputs.count(operator.shapes[i], own)));
    const semantics = new Semantics(inputs.f, this.settingOf(node));
    const whole = applyWhole(inputs.f, semantics, operator, inputs.sortOf(node), args, inputs.size);
    // What is computed from constants is never executed.
    if (!node.isConstant) this.hazards.push(...semantics.hazards);
    return whole;
  }
}

export const isFloat = ({ value }: Lane): boolean => value.sort.kind === Kind.Float;
