// Decides a claim by running it, on the arithmetic that the folder itself evaluates constants with.
import { Op } from "@spirvana/ir";
import { type Bits, Rounding } from "@spirvana/numeric";
import type { Scalar, ScalarOperation } from "../evaluate/index.js";
import { classOf } from "../language/float-classes.js";
import { laneOperation, USUAL_MODE } from "../language/lanes.js";
import { floatOf, Kind, type Operator } from "../language/terms.js";
import { type Claim, closure, type Expr, variablesOf } from "./formula.js";
import { Sampler } from "./samples.js";
import { rounds } from "./semantics.js";

export type Assignment = ReadonlyMap<Expr, Scalar>;

export interface Trial {
  /** Whether any input met the assumption. */
  readonly applied: boolean;
  readonly counterexample: Assignment | null;
}

/** Turns expressions into JavaScript, so that 2^24 inputs take a fraction of a second. No text of a rule enters it. */
class Code {
  private readonly helpers: unknown[] = [];

  statement(expr: Expr): string {
    return `const v${expr.id} = ${this.expression(expr)};`;
  }

  compile<T>(body: string): T {
    return new Function(...this.helpers.map((_, i: number): string => `h${i}`), `return (input) => {${body}}`)(
      ...this.helpers,
    );
  }

  private helper(value: unknown): string {
    return `h${this.helpers.push(value) - 1}`;
  }

  private expression({ op, sort, args, bits }: Expr): string {
    const names = args.map(({ id }: Expr): string => `v${id}`);
    const [a, b, c] = names;
    const operandSort = args[0]?.sort ?? sort;
    switch (op) {
      case "literal":
        return sort.kind === Kind.Bool ? `${bits === 1}` : `${bits}${sort.width > 32 ? "n" : ""}`;
      case "not":
        return `!${a}`;
      case "and":
      case "or":
        return names.join(op === "and" ? " && " : " || ");
      case "ite":
        return `${a} ? ${b} : ${c}`;
      case "identical": {
        if (operandSort.kind !== Kind.Float) return `${a} === ${b}`;
        const float = this.helper(floatOf(operandSort));
        return `${a} === ${b} || (${float}.isNaN(${a}) && ${float}.isNaN(${b}))`;
      }
      case "flush":
        return `${b} ? ${this.helper(floatOf(sort))}.flush(${a}) : ${a}`;
      case "among":
        return `(${this.helper(classOf)}(${this.helper(floatOf(operandSort))}, ${a}) & ${bits}) !== 0`;
      default:
        return this.call(op as Operator, sort, args, names);
    }
  }

  private call(operator: Operator, sort: Expr["sort"], args: readonly Expr[], names: readonly string[]): string {
    if (operator.op === Op.Bitcast) return names[0] as string;
    const count = operator.sorts.length - 1;
    const sorts = args.slice(0, count).map((arg: Expr) => arg.sort);
    const invoke = (rounding: Rounding): string => {
      const operation = laneOperation(operator, sort, sorts, { ...USUAL_MODE, rounding }) as ScalarOperation;
      return `${this.helper(operation)}(${names.slice(0, count)})`;
    };
    const nearest = invoke(Rounding.NearestEven);
    const result = rounds(operator) ? `${names[count]} ? ${invoke(Rounding.TowardZero)} : ${nearest}` : nearest;
    // Where there is no defined result, the claim has said so itself and reads none.
    return `(typeof (t = ${result}) === "symbol" ? ${sort.width > 32 ? "0n" : "0"} : t)`;
  }
}

/** Compiles expressions to a function from the values of `variables` to theirs. */
export function evaluator(variables: readonly Expr[], roots: readonly Expr[]): (input: readonly Scalar[]) => Scalar[] {
  const code = new Code();
  const lines = closure(roots).map((expr: Expr): string =>
    expr.op === "variable" ? `const v${expr.id} = input[${variables.indexOf(expr)}];` : code.statement(expr),
  );
  return code.compile(`let t; ${lines.join("\n")} return [${roots.map(({ id }) => `v${id}`)}];`);
}

const assign = (variables: readonly Expr[], values: readonly Scalar[]): Assignment =>
  new Map(variables.map((variable: Expr, i: number) => [variable, values[i] as Scalar]));

export function inputBits(claim: Claim): number {
  return variablesOf(claim).reduce((total: number, { sort }: Expr): number => total + sort.width, 0);
}

/** Tries every input, in nested loops. Each expression sits in the outermost loop that has all it needs. */
export function exhaust(claim: Claim): Trial {
  const exprs = closure([claim.assumption, claim.goal]);
  // Booleans that only guard poison go innermost, where they repeat no arithmetic.
  const feedsNumbers = new Set(closure(exprs.filter(({ sort }: Expr): boolean => sort.kind !== Kind.Bool)));
  const rank = (v: Expr): number => (v.sort.kind !== Kind.Bool ? 1 : feedsNumbers.has(v) ? 0 : 2);
  const variables = variablesOf(claim).sort((a: Expr, b: Expr): number => rank(a) - rank(b));
  const needs = claim.assumption.op === "and" ? claim.assumption.args : [claim.assumption];

  const code = new Code();
  const levels = new Map<Expr, number>();
  const loops = [
    [],
    ...variables.map(({ id, sort }: Expr): string[] => {
      const value = sort.kind === Kind.Bool ? `i${id} === 1` : `i${id}`;
      return [`for (let i${id} = 0; i${id} < ${2 ** sort.width}; i${id}++) { const v${id} = ${value};`];
    }),
  ];
  for (const expr of exprs) {
    const level = Math.max(
      variables.indexOf(expr) + 1,
      ...expr.args.map((arg: Expr): number => levels.get(arg) as number),
    );
    levels.set(expr, level);
    if (expr.op !== "variable") loops[level]?.push(code.statement(expr));
    if (needs.includes(expr)) loops[level]?.push(`if (!v${expr.id}) ${level === 0 ? "return false" : "continue"};`);
  }
  const check = `applied = true; if (!v${claim.goal.id}) return [${variables.map(({ id }) => `v${id}`)}];`;
  const body = `let t, applied = false; ${loops.flat().join("\n")} ${check} ${"}".repeat(variables.length)} return applied;`;
  const outcome = code.compile<() => boolean | Scalar[]>(body)();
  if (typeof outcome === "boolean") return { applied: outcome, counterexample: null };
  return { applied: true, counterexample: assign(variables, outcome) };
}

/** Tries edge values and seeded random ones. */
export function sample(claim: Claim, count: number): Trial {
  const variables = variablesOf(claim);
  const run = evaluator(variables, [claim.assumption, claim.goal]);
  const sampler = new Sampler();
  const values = variables.map((): Scalar => false);
  let applied = false;
  for (let round = 0; round < count; round++) {
    // Booleans are set sparsely in some rounds and densely in others, since rules need many flags and no poison.
    const density = 1 + sampler.below(7);
    variables.forEach(({ sort, name }: Expr, i: number): void => {
      const twin = sampler.below(4 * variables.length);
      if (sort.kind === Kind.Bool) values[i] = sampler.below(8) < (name.endsWith("poison") ? 1 : density);
      else values[i] = twin < i && variables[twin]?.sort === sort ? (values[twin] as Bits) : sampler.number(sort);
    });
    const [assumed, holds] = run(values);
    if (assumed && !holds) return { applied: true, counterexample: assign(variables, values) };
    applied ||= assumed as boolean;
  }
  return { applied, counterexample: null };
}
