// Writes a claim about the sizes of integers as one about whole numbers, which the solver decides as quickly at 64 bits
// as at 8. Each integer is its unsigned value.
import { Kind } from "../language/terms.js";
import { type Claim, closure, type Expr } from "./formula.js";

/** What an expression is, given its operands' names, or `undefined` for an operator that works on bits. */
function formOf({ op, sort, args, bits }: Expr, names: readonly string[]): string | undefined {
  if (op === "variable") return undefined;
  if (op === "literal") return sort.kind === Kind.Bool ? `${bits === 1}` : `${bits}`;
  if (typeof op === "string") return `(${op === "identical" ? "=" : op} ${names.join(" ")})`;
  const [a, b] = names as [string, string];
  const size = 1n << BigInt((args[0] as Expr).sort.width);
  const signed = (name: string): string => `(ite (< ${name} ${size / 2n}) ${name} (- ${name} ${size}))`;
  const forms: Record<string, string> = {
    iadd: `(ite (< (+ ${a} ${b}) ${size}) (+ ${a} ${b}) (- (+ ${a} ${b}) ${size}))`,
    isub: `(ite (< ${a} ${b}) (+ (- ${a} ${b}) ${size}) (- ${a} ${b}))`,
    imul: `(ite (< (* ${a} ${b}) ${size}) (* ${a} ${b}) (mod (* ${a} ${b}) ${size}))`,
    umulHigh: `(div (* ${a} ${b}) ${size})`,
    not: `(- ${size - 1n} ${a})`,
    umin: `(ite (< ${a} ${b}) ${a} ${b})`,
    umax: `(ite (< ${a} ${b}) ${b} ${a})`,
    smin: `(ite (< ${signed(a)} ${signed(b)}) ${a} ${b})`,
    smax: `(ite (< ${signed(a)} ${signed(b)}) ${b} ${a})`,
    ieq: `(= ${a} ${b})`,
    ult: `(< ${a} ${b})`,
    ule: `(<= ${a} ${b})`,
    slt: `(< ${signed(a)} ${signed(b)})`,
    sle: `(<= ${signed(a)} ${signed(b)})`,
  };
  return forms[op.name];
}

/** A script that is unsatisfiable only if the claim holds, or null if the claim has anything but arithmetic. */
export function scriptOverNumbers({ assumption, goal }: Claim): string | null {
  const lines: string[] = [];
  for (const expr of closure([assumption, goal])) {
    const { id, op, sort, args } = expr;
    const form = formOf(
      expr,
      args.map((arg: Expr): string => `v${arg.id}`),
    );
    if (sort.kind === Kind.Float || (form === undefined && op !== "variable")) return null;
    lines.push(`(declare-const v${id} ${sort.kind === Kind.Bool ? "Bool" : "Int"})`);
    if (form !== undefined) lines.push(`(assert (= v${id} ${form}))`);
    else if (sort.kind === Kind.Int) lines.push(`(assert (and (<= 0 v${id}) (< v${id} ${1n << BigInt(sort.width)})))`);
  }
  return [...lines, `(assert v${assumption.id})`, `(assert (not v${goal.id}))`].join("\n");
}
