// The formulas that a rule is reduced to. Every operation in one is total and deterministic: poison, undefined
// behaviour and the device's choices are spelled out as booleans. Two readers decide them, a program and a solver.
import type { Bits } from "@spirvana/numeric";
import { sortFor } from "../language/lanes.js";
import type { Maker } from "../language/maker.js";
import { floatOf, integerOf, Kind, type Operator, type Sort } from "../language/terms.js";

export const BOOL: Sort = /* @__PURE__ */ sortFor(Kind.Bool, 1);

/** `identical` compares bits, but takes all NaNs as one. `among` tests a float against the class mask in `bits`. */
export type Builtin = "variable" | "literal" | "not" | "and" | "or" | "ite" | "identical" | "flush" | "among";

export interface Expr {
  readonly id: number;
  readonly sort: Sort;
  /** An operator that rounds takes one more argument, which is true for rounding toward zero. */
  readonly op: Builtin | Operator;
  readonly args: readonly Expr[];
  readonly name: string;
  readonly bits: Bits;
}

/** Builds expressions, of which equal ones are `===`. */
export class Formula {
  private readonly known = new Map<string, Expr>();
  readonly true: Expr = this.literal(BOOL, 1);
  readonly false: Expr = this.literal(BOOL, 0);

  variable(name: string, sort: Sort = BOOL): Expr {
    return this.make("variable", sort, [], 0, name);
  }

  literal(sort: Sort, bits: Bits): Expr {
    return this.make("literal", sort, [], bits);
  }

  number(sort: Sort, value: number): Expr {
    return this.literal(sort, (sort.kind === Kind.Float ? floatOf(sort) : integerOf(sort)).fromNumber(value));
  }

  not(a: Expr): Expr {
    if (a.op === "literal") return a === this.true ? this.false : this.true;
    return a.op === "not" ? (a.args[0] as Expr) : this.make("not", BOOL, [a]);
  }

  and(...args: Expr[]): Expr {
    return this.join("and", this.true, args);
  }

  or(...args: Expr[]): Expr {
    return this.join("or", this.false, args);
  }

  ite(condition: Expr, a: Expr, b: Expr): Expr {
    if (condition === this.true || a === b) return a;
    return condition === this.false ? b : this.make("ite", a.sort, [condition, a, b]);
  }

  identical(a: Expr, b: Expr): Expr {
    return a === b ? this.true : this.make("identical", BOOL, [a, b]);
  }

  among(a: Expr, classes: number): Expr {
    return this.make("among", BOOL, [a], classes);
  }

  /** With a subnormal replaced by zero where `when` is true. */
  flush(a: Expr, when: Expr): Expr {
    const isSettled =
      a.op === "literal" ? !floatOf(a.sort).isSubnormal(a.bits) : a.op === "flush" && a.args[1] === when;
    const isWhole = typeof a.op === "object" && (a.op.name === "floor" || a.op.name === "trunc");
    return isSettled || isWhole || when === this.false ? a : this.make("flush", a.sort, [a, when]);
  }

  /** Applies an operator whose result is a boolean or is of its first operand's sort. */
  call({ operator }: Maker, ...args: Expr[]): Expr {
    return this.apply(operator, operator.sorts.endsWith("b") ? BOOL : (args[0] as Expr).sort, args);
  }

  apply(operator: Operator, sort: Sort, args: readonly Expr[]): Expr {
    return this.make(operator, sort, args);
  }

  private join(op: "and" | "or", unit: Expr, given: readonly Expr[]): Expr {
    const all = new Set(given.flatMap((arg: Expr): readonly Expr[] => (arg.op === op ? arg.args : [arg])));
    all.delete(unit);
    const args = [...all].sort((a: Expr, b: Expr): number => a.id - b.id);
    const settles = args.some((arg) => arg.op === "literal" || (arg.op === "not" && all.has(arg.args[0] as Expr)));
    if (settles) return this.not(unit);
    return args.length > 1 ? this.make(op, BOOL, args) : (args[0] ?? unit);
  }

  private make(op: Builtin | Operator, sort: Sort, args: readonly Expr[], bits: Bits = 0, name: string = ""): Expr {
    const key = `${typeof op === "string" ? op : op.op} ${sort.kind} ${sort.width} ${args.map(({ id }) => id)} ${bits} ${name}`;
    const expr = this.known.get(key) ?? { id: this.known.size, sort, op, args, name, bits };
    this.known.set(key, expr);
    return expr;
  }
}

/** Everything that these depend on, each after its arguments. */
export function closure(roots: readonly Expr[]): Expr[] {
  const found = new Set(roots);
  for (const expr of found) for (const arg of expr.args) found.add(arg);
  return [...found].sort((a: Expr, b: Expr): number => a.id - b.id);
}

/** A statement to check: `goal` is true wherever `assumption` is. */
export interface Claim {
  readonly formula: Formula;
  readonly assumption: Expr;
  readonly goal: Expr;
}

export function variablesOf({ assumption, goal }: Claim): Expr[] {
  return closure([assumption, goal]).filter(({ op }: Expr): boolean => op === "variable");
}
