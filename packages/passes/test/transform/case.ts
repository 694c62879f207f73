import { assemble, disassemble } from "@spirvana/ir";
import { type OptimizeOptions, optimize } from "../../src/index.js";

/** A small module, what is done to it, and what must come of that. */
export interface Case {
  readonly name: string;
  /** Instructions separated by line breaks or ` | `. See `binaryOf`. */
  readonly code: string;
  readonly flags?: string | readonly string[];
  readonly options?: OptimizeOptions;
  readonly model?: string;
  /** The minor version of SPIR-V. The default is 3. */
  readonly minor?: number;
  /** Runs of instructions in the result, written like `code`. `*` stands for any one word. */
  readonly has?: readonly string[];
  readonly lacks?: readonly string[];
  readonly unchanged?: boolean;
  readonly warning?: RegExp;
  readonly error?: RegExp;
  /** Set where the input is not valid until the flag has run. */
  readonly illegal?: boolean;
}

/** Cases that share flags or other fields. */
export function withDefaults(defaults: Partial<Case>, cases: readonly Case[]): Case[] {
  return cases.map((entry) => ({ ...defaults, ...entry }));
}

const SECTIONS = [
  /^OpCapability/,
  /^OpExtension/,
  /OpExtInstImport/,
  /^OpMemoryModel/,
  /^OpEntryPoint/,
  /^OpExecutionMode/,
  /OpString|^OpSource/,
  /^Op(Member)?Name/,
  /^OpModuleProcessed/,
  /^Op\w*Decorat|OpDecorationGroup/,
  /OpType|Op(Spec)?Constant|OpUndef|OpVariable \S+ (?!Function)|^global /,
];
const GLOBALS = SECTIONS.length - 1;

const SCALARS: Record<string, string> = {
  void: "OpTypeVoid",
  action: "OpTypeFunction %void",
  bool: "OpTypeBool",
  true: "OpConstantTrue %bool",
  false: "OpConstantFalse %bool",
  int: "OpTypeInt 32 1",
  uint: "OpTypeInt 32 0",
  ulong: "OpTypeInt 64 0",
  short: "OpTypeInt 16 1",
  half: "OpTypeFloat 16",
  float: "OpTypeFloat 32",
  double: "OpTypeFloat 64",
};

/** The declaration that a name such as `v4float`, `_ptr_Input_int` or `uint_3` implies. */
function implied(name: string): string | undefined {
  const declaration = name
    .replace(/^v(\d)([a-z]+)$/, "OpTypeVector %$2 $1")
    .replace(/^_ptr_([A-Za-z]+)_(\w+)$/, "OpTypePointer $1 %$2")
    .replace(/^(u?int|float)_(\d+)$/, "OpConstant %$1 $2");
  return SCALARS[name] ?? (declaration === name ? undefined : declaration);
}

const linesOf = (code: string) => code.split(/\n| \| /).flatMap((line) => line.trim() || []);

/**
 * Builds a shader. Each instruction goes to its section, and the rest form `%main` until an `OpFunction` begins
 * another. Common types and constants are declared when first named, and what is declared by hand gets an `OpName`.
 */
export function binaryOf({ code, model = "Fragment", minor = 3 }: Pick<Case, "code" | "model" | "minor">): Uint8Array {
  const lines = linesOf(code);
  const firstFunction = lines.findIndex((line) => line.includes("OpFunction "));
  lines.splice(firstFunction < 0 ? lines.length : firstFunction, 0, "OpReturn", "OpFunctionEnd");
  lines.unshift("OpCapability Shader", "%main = OpFunction %void None %action", "%entry = OpLabel");
  const listed = minor < 4 ? /^(%\w+) = OpVariable \S+ (?:In|Out)put/ : /^(%\w+) = OpVariable \S+ (?!Function)/;
  const variables = lines.flatMap((line) => listed.exec(line)?.[1] ?? []);
  if (!code.includes("OpMemoryModel")) lines.push("OpMemoryModel Logical GLSL450");
  lines.unshift(`OpEntryPoint ${model} %main "main" ${variables.join(" ")}`);
  if (model === "Fragment") lines.push("OpExecutionMode %main OriginUpperLeft");
  if (model === "GLCompute" && !code.includes("LocalSize")) lines.push("OpExecutionMode %main LocalSize 1 1 1");

  const declared = new Set(lines.flatMap((line) => /%(\w+) =/.exec(line)?.[1] ?? []));
  for (const name of declared) if (!name.startsWith("_")) lines.push(`OpName %${name} "${name}"`);
  const sections = [...SECTIONS, /./].map((): string[] => []);
  const declareAll = (line: string) => {
    for (const [, name = ""] of line.matchAll(/%(\w+)/g)) {
      const declaration = declared.has(name) ? undefined : implied(name);
      if (!declaration) continue;
      declared.add(name);
      declareAll(declaration);
      sections[GLOBALS]?.push(`%${name} = ${declaration}`);
    }
  };
  const sectionOf = (line: string) => [...SECTIONS, /./].findIndex((pattern) => pattern.test(line));
  const globalsFirst = [...lines].sort((a, b) => Number(sectionOf(a) !== GLOBALS) - Number(sectionOf(b) !== GLOBALS));
  for (const line of globalsFirst) {
    declareAll(line);
    sections[sectionOf(line)]?.push(line.replace(/^global /, ""));
  }
  return assemble(sections.flat().join("\n"), { version: 0x10000 + (minor << 8) });
}

/** Runs a case's flags, verifying after each pass. */
export function runCase(entry: Case) {
  const flags = typeof entry.flags === "string" ? entry.flags.split(" ") : (entry.flags ?? []);
  return optimize(binaryOf(entry), { flags, verifyEach: true, ...entry.options });
}

export const textOf = (binary: Uint8Array) => disassemble(binary, { header: false, indent: false });

/** Matches consecutive instructions, from the start of a word to the end of one. */
export function patternOf(expected: string): RegExp {
  const escaped = linesOf(expected).map((line) => line.replace(/[.[\]()|+]/g, "\\$&").replaceAll("*", "\\S+"));
  return new RegExp(`(?<!\\S)${escaped.join("\\n(?:%\\w+ = )?")}(?!\\S)`);
}
