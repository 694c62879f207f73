// Writes a claim as an SMT-LIB script that is unsatisfiable if the claim holds.
import { Op } from "@spirvana/ir";
import { FloatClass } from "../language/float-classes.js";
import { floatOf, Kind, type Operator, type Sort } from "../language/terms.js";
import { type Claim, closure, type Expr } from "./formula.js";
import { rounds } from "./semantics.js";
import { encodings, floatShape, smtSort } from "./smt-operators.js";

/**
 * How numbers are read. `"bits"` is the whole truth. `"outline"` forgets what the costly operators compute, keeping
 * only that equal operands give equal results: with a few lemmas most rules need no more, and what holds then holds
 * of the bits. `"reals"` reads floats as real numbers.
 */
export type Theory = "bits" | "outline" | "reals";

export interface Script {
  readonly text: string;
  /** Whether some operator was left unknown, so that a model need not be a counterexample. */
  readonly isPartial: boolean;
}

const COSTLY: readonly string[] = [
  "fadd",
  "fmul",
  "fdiv",
  "fma",
  "sqrt",
  "utof",
  "stof",
  "ftou",
  "ftos",
  "floor",
  "trunc",
  "udiv",
  "sdiv",
  "umod",
  "srem",
  "smod",
];

function literal(sort: Sort, bits: Expr["bits"]): string {
  if (sort.kind === Kind.Bool) return `${bits === 1}`;
  return asSort(sort, `(_ bv${bits} ${sort.width})`);
}

function asSort(sort: Sort, bits: string): string {
  return sort.kind === Kind.Float ? `((_ to_fp ${floatShape(sort)}) ${bits})` : bits;
}

function among(a: string, sort: Sort, classes: number): string {
  const size = `(fp.abs ${a})`;
  const one = literal(sort, floatOf(sort).one);
  const normal = (test: string): string => `(and (fp.isNormal ${a}) (${test} ${size} ${one}))`;
  const byRank = [
    `(fp.isZero ${a})`,
    `(fp.isSubnormal ${a})`,
    normal("fp.lt"),
    normal("fp.eq"),
    normal("fp.gt"),
    `(fp.isInfinite ${a})`,
  ];
  const tests = byRank.flatMap((test: string, rank: number): string[] => {
    const signs = [
      classes & (FloatClass.PosZero << rank) ? "fp.isPositive" : "",
      classes & (FloatClass.NegZero >> rank) ? "fp.isNegative" : "",
    ].filter(Boolean);
    return signs.length === 2 ? [test] : signs.map((sign: string): string => `(and ${test} (${sign} ${a}))`);
  });
  return `(or false ${tests.join(" ")} ${classes & FloatClass.NaN ? `(fp.isNaN ${a})` : ""})`;
}

/** A float expression over the reals, or `undefined` if it is the same there as anywhere. */
function overReals({ op, sort, args, bits }: Expr, [a, b, c]: readonly string[]): string | undefined {
  if (op === "literal" && sort.kind === Kind.Float) {
    const value = floatOf(sort).toNumber(bits);
    let scale = 1;
    while (!Number.isInteger(value * scale) && Number.isFinite(scale)) scale *= 2;
    return `(/ (- 0.0 ${BigInt(Math.max(-value, 0) * scale)}.0 (- ${BigInt(Math.max(value, 0) * scale)}.0)) ${BigInt(scale)}.0)`;
  }
  if (op === "flush") return a;
  // Only a condition asks about other classes, and it is safe to learn nothing from that.
  if (op === "among") return (Number(bits) & FloatClass.Zero) === FloatClass.Zero ? `(= ${a} 0.0)` : "false";
  if (typeof op === "string" || args[0]?.sort.kind !== Kind.Float) return undefined;
  const forms: Record<string, string> = {
    fadd: `(+ ${a} ${b})`,
    fmul: `(* ${a} ${b})`,
    fdiv: `(/ ${a} ${b})`,
    fneg: `(- ${a})`,
    fma: `(+ (* ${a} ${b}) ${c})`,
    isNan: "false",
    isInf: "false",
  };
  return forms[op.name];
}

class Writer {
  readonly lines: string[] = [];
  readonly unknowns: Expr[] = [];
  private readonly theory: Theory;
  private readonly known: ReturnType<typeof encodings> = encodings();

  constructor(theory: Theory) {
    this.theory = theory;
  }

  /** A variable `v7` is declared as `x7`, whose bits a model gives. */
  define(expr: Expr): void {
    const { id, sort, op } = expr;
    const isReal = this.theory === "reals" && sort.kind === Kind.Float;
    let body: string;
    if (op === "variable") {
      this.lines.push(
        `(declare-const x${id} ${isReal ? "Real" : sort.kind === Kind.Bool ? "Bool" : `(_ BitVec ${sort.width})`})`,
      );
      body = isReal ? `x${id}` : asSort(sort, `x${id}`);
    } else {
      const names = expr.args.map((arg: Expr): string => `v${arg.id}`);
      body = (this.theory === "reals" ? overReals(expr, names) : undefined) ?? this.expression(expr, names);
    }
    this.lines.push(`(define-fun v${id} () ${isReal ? "Real" : smtSort(sort)} ${body})`);
  }

  private expression(expr: Expr, names: string[]): string {
    const { op, sort, args, bits } = expr;
    const [a, b] = names as [string, string];
    switch (op) {
      case "literal":
        return literal(sort, bits);
      case "identical":
        return `(= ${a} ${b})`;
      case "flush": {
        const zero = `(ite (fp.isNegative ${a}) (_ -zero ${floatShape(sort)}) (_ +zero ${floatShape(sort)}))`;
        return `(ite (and ${b} (fp.isSubnormal ${a})) ${zero} ${a})`;
      }
      case "among":
        return among(a, (args[0] as Expr).sort, Number(bits));
      default:
        return typeof op === "string" ? `(${op} ${names.join(" ")})` : this.call(op, expr, names);
    }
  }

  private call(operator: Operator, expr: Expr, names: string[]): string {
    if (operator.op === Op.Bitcast) return this.cast(expr, names[0] as string);
    const encoding = this.known[operator.name];
    if (!encoding || (this.theory === "outline" && COSTLY.includes(operator.name))) return this.outline(expr);
    const operands = rounds(operator) ? names.with(-1, `(ite ${names.at(-1)} RTZ RNE)`) : names;
    const [from, other = from] = expr.args.map((arg: Expr): Sort => arg.sort) as [Sort, Sort?];
    return encoding({ sort: expr.sort, from, other }, ...(operands as [string, string, string, string]));
  }

  /** SMT-LIB has one NaN, so the bits of a float are only some that spell it. */
  private cast(expr: Expr, operand: string): string {
    if (expr.sort.kind === Kind.Float) return asSort(expr.sort, operand);
    const bits = this.outline(expr);
    this.lines.push(`(assert (= ${asSort((expr.args[0] as Expr).sort, bits)} ${operand}))`);
    return bits;
  }

  /** A fresh constant, tied to each earlier one by equal operands. Z3 is far slower with an unknown function. */
  private outline(expr: Expr): string {
    const { id, op, sort, args } = expr;
    this.lines.push(`(declare-const u${id} ${smtSort(sort)})`);
    for (const old of this.unknowns) {
      if (old.op !== op || old.sort !== sort || old.args[0]?.sort !== args[0]?.sort) continue;
      const equal = args.map((arg: Expr, i: number): string => `(= v${arg.id} v${old.args[i]?.id})`);
      this.lines.push(`(assert (=> (and ${equal.join(" ")}) (= u${id} u${old.id})))`);
    }
    this.unknowns.push(expr);
    return `u${id}`;
  }
}

export function scriptFor({ assumption, goal }: Claim, theory: Theory): Script {
  const writer = new Writer(theory);
  for (const expr of closure([assumption, goal])) writer.define(expr);
  const text = [...writer.lines, `(assert v${assumption.id})`, `(assert (not v${goal.id}))`].join("\n");
  return { text, isPartial: writer.unknowns.length !== 0 };
}
