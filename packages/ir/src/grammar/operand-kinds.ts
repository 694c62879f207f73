import { ENUM_ROWS } from "./generated/tables.js";

/** How an operand is laid out in words. */
export enum Form {
  Id,
  /** One literal word. */
  Word,
  String,
  /** A literal as wide as the result type; it ends its instruction. */
  TypedNumber,
  /** One enumerant, then its parameters. */
  Value,
  /** A set of bits, then the parameters of each from the lowest up. */
  Mask,
  /** The opcode inside `OpSpecConstantOp`, then that opcode's operands. */
  Opcode,
  Pair,
}

export interface Enumerant {
  /** The canonical name, then its aliases. */
  readonly names: readonly string[];
  readonly value: number;
  readonly parameters: readonly OperandSpec[];
}

export interface OperandKind {
  readonly name: string;
  readonly form: Form;
  readonly enumerants: ReadonlyMap<number, Enumerant>;
  /** The two halves of a pair. */
  readonly parts: readonly OperandSpec[];
}

export interface OperandSpec {
  readonly kind: OperandKind;
  readonly quantifier: "" | "?" | "*";
}

const LITERAL_FORMS: Readonly<Record<string, Form>> = {
  LiteralString: Form.String,
  LiteralContextDependentNumber: Form.TypedNumber,
  LiteralSpecConstantOpInteger: Form.Opcode,
};

const kinds = new Map<string, OperandKind>();

export function operandKind(name: string): OperandKind {
  let kind = kinds.get(name);
  if (!kind) {
    kind = parseKind(name);
    kinds.set(name, kind);
  }
  return kind;
}

export function parseOperand(spelling: string): OperandSpec {
  const last = spelling.at(-1);
  return last === "?" || last === "*"
    ? { kind: operandKind(spelling.slice(0, -1)), quantifier: last }
    : { kind: operandKind(spelling), quantifier: "" };
}

function parseKind(key: string): OperandKind {
  const name = key.slice(key.indexOf(".") + 1);
  const enumerants = new Map<number, Enumerant>();
  const [category, ...rows] = ENUM_ROWS[key]?.split(",") ?? [];
  for (const row of rows) {
    const [names = "", digits, ...parameters] = row.split(" ");
    const value = Number(digits);
    enumerants.set(value, { names: names.split("/"), value, parameters: parameters.map(parseOperand) });
  }
  if (category) return { name, form: category === "BitEnum" ? Form.Mask : Form.Value, enumerants, parts: [] };
  if (name.startsWith("Pair")) {
    const parts = name.match(/IdRef|LiteralInteger/g) ?? [];
    return { name, form: Form.Pair, enumerants, parts: parts.map(parseOperand) };
  }
  return { name, form: name.startsWith("Id") ? Form.Id : (LITERAL_FORMS[name] ?? Form.Word), enumerants, parts: [] };
}

/** The specification's name for a value of an enumerated operand such as `"BuiltIn"`, or the number if it has none. */
export function enumerantName(kind: string, value: number): string {
  return operandKind(kind).enumerants.get(value)?.names[0] ?? String(value);
}
