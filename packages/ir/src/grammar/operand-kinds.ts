import { grammar, OWN_GRAMMAR, PerGrammar, withGrammar } from "./grammar.js";
import { rowOf, rowsOf } from "./rows.js";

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

/** The enumerants of one kind, each parsed when it is first asked for. */
export class Enumerants {
  private readonly table: string;
  private readonly parsed = new Map<number, Enumerant>();

  constructor(table: string) {
    this.table = table;
  }

  get(value: number): Enumerant | undefined {
    return this.parsed.get(value) ?? this.parse(value);
  }

  values(): Enumerant[] {
    return rowsOf(this.table).map(([value]): Enumerant => this.get(value) as Enumerant);
  }

  private parse(value: number): Enumerant | undefined {
    const row = rowOf(this.table, value);
    if (row === undefined) return undefined;
    const [names = "", ...parameters] = row.split(" ");
    const enumerant = { names: names.split("/"), value, parameters: parameters.map(parseOperand) };
    this.parsed.set(value, enumerant);
    return enumerant;
  }
}

/** A kind of operand in the grammar, such as `StorageClass`. */
export interface OperandKind {
  readonly name: string;
  readonly form: Form;
  readonly enumerants: Enumerants;
  /** The two halves of a pair. */
  readonly parts: readonly OperandSpec[];
}

/** One operand of an instruction or an enumerant, and how often it may come. */
export interface OperandSpec {
  readonly kind: OperandKind;
  readonly quantifier: "" | "?" | "*";
}

const LITERAL_FORMS: Readonly<Record<string, Form>> = {
  LiteralString: Form.String,
  LiteralContextDependentNumber: Form.TypedNumber,
  LiteralSpecConstantOpInteger: Form.Opcode,
};

const parsedKinds: PerGrammar<Map<string, OperandKind>> = new PerGrammar(() => new Map());

function operandKind(name: string): OperandKind {
  const kinds = parsedKinds.get();
  let kind = kinds.get(name);
  if (kind === undefined) {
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
  const table = Object.hasOwn(grammar.enumerants, key) ? (grammar.enumerants[key] as string) : "";
  const enumerants = new Enumerants(table);
  if (table) return { name, form: table.startsWith("BitEnum") ? Form.Mask : Form.Value, enumerants, parts: [] };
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

export function isEnumerant(kind: string, value: number): boolean {
  return operandKind(kind).enumerants.get(value) !== undefined;
}

/** Whether only a supplied grammar has this value of an operand such as `"ExecutionMode"`, so its meaning is unknown. */
export function isSuppliedEnumerant(kind: string, value: number): boolean {
  if (grammar === OWN_GRAMMAR || !isEnumerant(kind, value)) return false;
  return !withGrammar(OWN_GRAMMAR, (): boolean => isEnumerant(kind, value));
}
