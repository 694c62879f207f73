import { SpirvError } from "../errors.js";
import type { KhronosGrammar } from "./khronos.js";

/** Says what is wrong with a value and where, as `.instructions[3].opcode must be ...`, or nothing. */
type Shape = (value: unknown) => string | undefined;

function leaf(description: string, test: (value: unknown) => boolean): Shape {
  return (value: unknown): string | undefined => (test(value) ? undefined : ` must be ${description}`);
}

function text(description: string, pattern: RegExp): Shape {
  return leaf(description, (value: unknown): boolean => typeof value === "string" && pattern.test(value));
}

function upTo(most: number): Shape {
  return leaf(`a whole number up to ${most}`, (value: unknown): boolean => {
    const number = typeof value === "string" && /^(0x[\da-f]+|\d+)$/i.test(value) ? Number(value) : value;
    return typeof number === "number" && Number.isInteger(number) && number >= 0 && number <= most;
  });
}

function optional(shape: Shape): Shape {
  return (value: unknown): string | undefined => (value === undefined ? undefined : shape(value));
}

function list(shape: Shape): Shape {
  return (value: unknown): string | undefined => {
    if (!Array.isArray(value)) return " must be a list";
    const index = value.findIndex(shape);
    return index < 0 ? undefined : `[${index}]${shape(value[index])}`;
  };
}

function record(fields: Readonly<Record<string, Shape>>): Shape {
  const shapes = Object.entries(fields);
  return (value: unknown): string | undefined => {
    if (typeof value !== "object" || value === null) return " must be an object";
    for (const [key, shape] of shapes) {
      const fault = shape((value as Record<string, unknown>)[key]);
      if (fault !== undefined) return `.${key}${fault}`;
    }
    return undefined;
  };
}

function grammarShape(): Shape {
  const name = text("a name of letters, digits and _", /^\w+$/);
  const names = optional(list(name));
  const operands = optional(list(record({ kind: name, quantifier: optional(text("? or *", /^[?*]?$/)) })));
  const instruction = record({
    opname: name,
    opcode: upTo(0xffff),
    class: optional(text("a word", /^\S+$/)),
    aliases: names,
    operands,
    extensions: names,
  });
  const enumerant = record({
    enumerant: name,
    value: upTo(0xffffffff),
    aliases: names,
    parameters: operands,
    extensions: names,
    version: optional(text("a version or None", /^(\d+\.\d+|None)$/)),
  });
  const kind = record({ kind: name, category: name, enumerants: optional(list(enumerant)), bases: names });
  return record({
    major_version: optional(leaf("1", (value: unknown): boolean => value === 1)),
    minor_version: optional(upTo(0xff)),
    instructions: list(instruction),
    operand_kinds: optional(list(kind)),
  });
}

export function failGrammar(file: string, reason: string): never {
  throw new SpirvError("malformed", `${file} is not a grammar: ${reason}`);
}

/** The grammar that a file holds, given as its text or parsed. */
export function checkedGrammar(file: string, contents: unknown): KhronosGrammar {
  let parsed = contents;
  try {
    if (typeof contents === "string") parsed = JSON.parse(contents.replace(/^\uFEFF/, ""));
  } catch (error) {
    failGrammar(file, `it is not JSON: ${(error as Error).message}`);
  }
  const fault = grammarShape()(parsed);
  if (fault !== undefined) failGrammar(file, fault.startsWith(".") ? fault.slice(1) : `it${fault}`);
  return parsed as KhronosGrammar;
}
