// Reduces a rule at one choice of types to a claim: wherever its conditions are met, in whatever modes and under
// whatever flags, each thing that the result may do is one that the pattern could have done.
import { Op } from "@spirvana/ir";
import { FloatClass } from "../language/float-classes.js";
import { Liberty } from "../language/liberty.js";
import { computesFloats } from "../language/maker.js";
import type { Node, ResolvedRule } from "../language/resolve.js";
import type { Condition } from "../language/rule.js";
import { Form, show } from "../language/terms.js";
import { type Claim, closure, type Expr, Formula } from "./formula.js";
import type { Instance } from "./instances.js";
import { Inputs, isFloat, Run } from "./run.js";
import type { Lane, Setting } from "./semantics.js";
import { laneAt, type Whole } from "./whole.js";

/** `DenormPreserve` does not bind these. */
const MAY_ALWAYS_FLUSH: readonly string[] = [
  "fdiv",
  "fmod",
  "ftou",
  "ftos",
  "floor",
  "ceil",
  "trunc",
  "roundEven",
  "fract",
  "sqrt",
  "pow",
  "exp2",
];
const MAY_PASS_NAN: readonly string[] = ["fmin", "fmax", "fclamp"];

/** The nodes that a term reaches, itself included. */
function reachable(root: Node): Set<Node> {
  const found = new Set([root]);
  for (const node of found) for (const arg of node.args) found.add(arg);
  return found;
}

function subsets<T>(items: readonly T[]): T[][] {
  return items.reduce((all: T[][], item: T): T[][] => all.flatMap((subset) => [subset, [...subset, item]]), [[]]);
}

class ClaimBuilder {
  private readonly f: Formula = new Formula();
  private readonly towardZero: Expr = this.f.variable("rounding is toward zero");
  private readonly mustFlush: Expr = this.f.variable("DenormFlushToZero");
  private readonly mustPreserve: Expr = this.f.variable("DenormPreserve");
  private readonly deviceFlushes: Expr = this.f.variable("the device flushes subnormals");
  private readonly dropsNaN: Expr = this.f.variable("a product with zero may drop a NaN");
  private readonly rule: ResolvedRule;
  private readonly inputs: Inputs;
  private readonly floats: readonly Node[];
  /** What the device really does, with every choice its own. */
  private readonly actual: Run;

  constructor(rule: ResolvedRule, instance: Instance) {
    this.rule = rule;
    this.inputs = new Inputs(this.f, rule, instance);
    this.floats = rule.nodes.filter(({ isMatched, operator }) => isMatched && operator && computesFloats(operator));
    this.actual = new Run(this.inputs, (node) =>
      this.setting(node, this.deviceFlushes, this.passesNaN(node), this.f.false),
    );
  }

  build(): Claim {
    const { f, rule, actual } = this;
    actual.value(rule.pattern);
    const hazardOfPattern = f.or(...actual.hazards.splice(0));
    const after = actual.value(rule.result);
    const isSafe = f.or(hazardOfPattern, f.not(f.or(...actual.hazards)));

    const used = reachable(rule.result);
    // The engine builds nothing from a constant that it cannot compute.
    const computed = [...used]
      .filter(({ isConstant }) => isConstant)
      .flatMap((node: Node): Whole => actual.value(node));
    const conditions = rule.conditions.map((condition: Condition<Node>): Expr => this.met(condition));
    return {
      formula: f,
      assumption: f.and(
        this.denormalCases(),
        ...conditions,
        ...computed.map(({ poison }: Lane): Expr => f.not(poison)),
      ),
      goal: f.and(isSafe, f.or(...this.excuses(used, after, f.and(...conditions)))),
    };
  }

  /** Of the eight ways to set the three variables, these four are all that differ. */
  private denormalCases(): Expr {
    const { f, mustFlush, mustPreserve } = this;
    if (this.floats.length === 0) return f.true;
    return f.and(f.not(f.and(mustFlush, mustPreserve)), f.or(this.deviceFlushes, f.not(f.or(mustFlush, mustPreserve))));
  }

  /** One expression for each way that the pattern might have run, true if that way gives this result. */
  private excuses(used: ReadonlySet<Node>, after: Whole, assumption: Expr): Expr[] {
    const { f, rule, actual, inputs } = this;
    const isChooser = (node: Node): boolean => MAY_PASS_NAN.includes(node.name) && !node.isConstant;
    const choosers = rule.nodes.filter((node: Node): boolean => node.isMatched && isChooser(node) && !used.has(node));
    // `FMin` is a guard, so a result may let a NaN through only on a device that is seen to do that itself.
    const mayPass = f.or(...[...used].filter(isChooser).map((node) => this.passesNaN(node)));
    const given = (node: Node): Whole | undefined => {
      // An undefined value may be anything, such as the result; and an instruction that stays has made its choices.
      if (node.form === Form.Undefined && node.sort === rule.result.sort && actual.value(node).length >= after.length)
        return actual.value(node).map((_, i: number): Lane => ({ ...laneAt(after, i), poison: f.false }));
      return used.has(node) ? actual.value(node) : undefined;
    };
    // That the pattern might have kept subnormals is of no use to a rule that holds where it must flush them.
    const assumed = closure([assumption]);
    const caresForSubnormals =
      assumed.includes(this.mustFlush) || rule.nodes.some(({ name }) => MAY_ALWAYS_FLUSH.includes(name));
    const flushings = caresForSubnormals ? [this.deviceFlushes, f.false] : [this.deviceFlushes];
    const absorbings = assumed.includes(this.dropsNaN) ? [this.dropsNaN, f.false] : [f.false];
    return flushings.flatMap((flushes: Expr): Expr[] =>
      absorbings.flatMap((absorbs: Expr): Expr[] =>
        subsets(choosers).map((passing: Node[]): Expr => {
          const run = new Run(
            inputs,
            (node) => this.setting(node, flushes, passing.includes(node) ? f.true : f.false, absorbs),
            given,
          );
          const before = run.value(rule.pattern);
          const lanes = before.map((lane: Lane, i: number): Expr => this.refines(lane, laneAt(after, i)));
          return f.and(passing.length === 0 ? f.true : mayPass, ...lanes);
        }),
      ),
    );
  }

  private refines(before: Lane, after: Lane): Expr {
    const { f } = this;
    let agree = f.identical(before.value, after.value);
    if (isFloat(before)) {
      const isZero = f.among(after.value, FloatClass.Zero);
      const eitherZero = f.and(before.signless, isZero, f.among(before.value, FloatClass.Zero));
      agree = f.or(eitherZero, f.and(agree, f.or(before.signless, f.not(after.signless), f.not(isZero))));
    }
    return f.or(before.poison, f.and(f.not(after.poison), agree));
  }

  private passesNaN(node: Node): Expr {
    return this.f.variable(`${show(node)} passes a NaN on`);
  }

  /** A matched instruction has flags of its own, and a new one gets those that all of them have. */
  private flag(node: Node, name: string): Expr {
    const { f } = this;
    return node.isMatched
      ? f.variable(`${name} on ${show(node)}`)
      : f.and(...this.floats.map((old) => this.flag(old, name)));
  }

  private setting(node: Node, deviceFlushes: Expr, passesNaN: Expr, absorbs: Expr): Setting {
    const { f } = this;
    const off = f.false;
    if (node.isConstant)
      return { towardZero: off, flushes: off, notNaN: off, notInf: off, nsz: off, passesNaN: off, absorbs: off };
    const mayFlush = MAY_ALWAYS_FLUSH.includes(node.name) ? f.true : f.not(this.mustPreserve);
    const flushes = f.or(this.mustFlush, f.and(deviceFlushes, mayFlush));
    // A term in a condition is not an instruction, so no flag makes it poison.
    const isReal = node.isMatched || reachable(this.rule.result).has(node);
    const [notNaN, notInf, nsz] = ["NotNaN", "NotInf", "NSZ"].map((name) => (isReal ? this.flag(node, name) : off)) as [
      Expr,
      Expr,
      Expr,
    ];
    return { towardZero: this.towardZero, flushes, notNaN, notInf, nsz, passesNaN, absorbs };
  }

  /** What a liberty of one instruction tells us. Those that the model has no word for tell us nothing. */
  private granted(node: Node, liberties: number): Expr {
    const { f } = this;
    const meanings: [Liberty, Expr][] = [
      [Liberty.NotNaN, this.flag(node, "NotNaN")],
      [Liberty.NotInf, this.flag(node, "NotInf")],
      [Liberty.NSZ | Liberty.Library, this.flag(node, "NSZ")],
      [Liberty.DropNaN, this.dropsNaN],
      [Liberty.Library, f.not(this.mustPreserve)],
      [Liberty.KeepSubnormals | Liberty.Library, f.not(this.mustFlush)],
      [Liberty.NearestEven, f.not(this.towardZero)],
      [Liberty.TowardZero, this.towardZero],
    ];
    return f.and(...meanings.filter(([mask]) => mask & liberties).map(([, meaning]) => meaning));
  }

  /** True in at least the cases where the engine finds a condition met. With `at`, it speaks of that lane alone. */
  private met(condition: Condition<Node>, at?: number): Expr {
    const { f, actual, inputs } = this;
    // A fact says nothing of a poison lane, while a constant must have been computed.
    const everyLane = (term: Node, test: (value: Expr) => Expr): Expr => {
      const lanes = at === undefined ? actual.value(term) : [laneAt(actual.value(term), at)];
      return f.and(
        ...lanes.map(({ value, poison }) =>
          term.isConstant ? f.and(f.not(poison), test(value)) : f.or(poison, test(value)),
        ),
      );
    };
    switch (condition.test) {
      case "holds":
        return everyLane(condition.term, (value) => value);
      case "never":
        return everyLane(condition.term, (value) => f.not(f.among(value, condition.classes)));
      case "defined":
        return f.not(f.or(...actual.value(condition.term).map(({ poison }: Lane): Expr => poison)));
      case "may": {
        const nodes = condition.term ? [condition.term] : this.floats;
        return nodes.length === 0 ? f.false : f.and(...nodes.map((node) => this.granted(node, condition.liberties)));
      }
      case "narrower":
        return inputs.sortOf(condition.term).width < inputs.sortOf(condition.other).width ? f.true : f.false;
      case "any":
        return f.or(...condition.conditions.map((inner) => this.met(inner, at)));
      case "all":
        return f.and(...condition.conditions.map((inner) => this.met(inner, at)));
      case "where": {
        const where = ({ value, poison }: Lane, i: number): Expr =>
          f.or(poison, condition.outcome ? f.not(value) : value, this.met(condition.condition, i));
        const guard = actual.value(condition.term);
        return at === undefined ? f.and(...guard.map(where)) : where(laneAt(guard, at), at);
      }
      case "shrinks":
        return f.true;
    }
  }
}

export function claimFor(rule: ResolvedRule, instance: Instance): Claim {
  return new ClaimBuilder(rule, instance).build();
}

/** Whether a rule asks for every fast-math flag, and so need only be an identity of real numbers. */
export function isRealIdentity({ conditions, nodes }: ResolvedRule): boolean {
  const asksForAll = conditions.some(
    (c) => c.test === "may" && !c.term && (c.liberties & Liberty.FastMath) === Liberty.FastMath,
  );
  const arithmetic = [
    Op.FAdd,
    Op.FSub,
    Op.FMul,
    Op.FDiv,
    Op.FNegate,
    Op.GlslFma,
    Op.GlslFMix,
    Op.VectorTimesScalar,
    Op.Dot,
  ];
  return asksForAll && nodes.every(({ operator }: Node): boolean => !operator || arithmetic.includes(operator.op));
}
