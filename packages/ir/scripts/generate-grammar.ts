/**
 * Writes src/grammar/generated from the Khronos grammar.
 *
 * Usage: generate-grammar.ts GRAMMAR_FOLDER [OUTPUT_FOLDER], where the first is `include/spirv/unified1` of
 * SPIRV-Headers 1.4.350.0.
 */
import {
  extensionRows,
  type KhronosGrammar as Grammar,
  type KhronosOperand as Operand,
} from "../src/grammar/khronos.js";
import { GrammarFolder } from "./grammar-folder.js";

/**
 * Import name (a final `*` stands for a version), grammar file, and the prefix of the set's members of `Op`.
 * A set's position fixes its opcodes, which are public: only append.
 */
const SETS: readonly (readonly [name: string, file: string, prefix?: string])[] = [
  ["GLSL.std.450", "glsl.std.450", "Glsl"],
  ["OpenCL.std", "opencl.std.100", "Cl"],
  ["NonSemantic.Shader.DebugInfo.*", "nonsemantic.shader.debuginfo", ""],
  ["OpenCL.DebugInfo.100", "opencl.debuginfo.100"],
  ["DebugInfo", "debuginfo"],
  ["NonSemantic.DebugPrintf", "nonsemantic.debugprintf", ""],
  ["SPV_AMD_gcn_shader", "spv-amd-gcn-shader", ""],
  ["SPV_AMD_shader_ballot", "spv-amd-shader-ballot", ""],
  ["SPV_AMD_shader_explicit_vertex_parameter", "spv-amd-shader-explicit-vertex-parameter", ""],
  ["SPV_AMD_shader_trinary_minmax", "spv-amd-shader-trinary-minmax", ""],
  ["NonSemantic.DebugBreak", "nonsemantic.debugbreak"],
  ["NonSemantic.ClspvReflection.*", "nonsemantic.clspvreflection"],
  ["NonSemantic.VkspReflection*", "nonsemantic.vkspreflection"],
  ["TOSA.001000.1", "tosa.001000.1"],
  ["Arm.MotionEngine.100", "arm.motion-engine.100"],
];

const ENUMS: readonly string[] = [
  "AddressingModel",
  "BuiltIn",
  "Capability",
  "Decoration",
  "Dim",
  "ExecutionMode",
  "ExecutionModel",
  "FPEncoding",
  "FPFastMathMode",
  "FPRoundingMode",
  "FunctionControl",
  "FunctionParameterAttribute",
  "GroupOperation",
  "ImageFormat",
  "ImageOperands",
  "LinkageType",
  "LoopControl",
  "MemoryAccess",
  "MemoryModel",
  "MemorySemantics",
  "Scope",
  "SelectionControl",
  "StorageClass",
];

const files = new GrammarFolder(import.meta.url, "../src/grammar/generated");
const opMembers: string[] = [];
const instructionRows: string[] = [];
const kindRows: string[] = [];
const enums: string[] = [];

function pascalCase(name: string): string {
  return name.replace(/(?:^|_)(.)/g, (_: string, letter: string): string => letter.toUpperCase());
}

/** A template literal with a row on each line. */
function textOf(rows: readonly string[]): string {
  return `\`${rows.join("\n")}\n\``;
}

/** `scope` keeps apart the operand kinds that several sets define under one name. */
function addTables(grammar: Grammar, base: number, scope: string, prefix: string | undefined): void {
  const ownKinds = new Set(grammar.operand_kinds?.map(({ kind }): string => kind));
  const scoped = (kind: string): string => (ownKinds.has(kind) ? scope + kind : kind);
  const spell = (operands: Operand[] = []): string[] =>
    operands.map(({ kind, quantifier = "" }): string => scoped(kind) + quantifier);

  for (const { opname, opcode, aliases = [], operands, class: category = "Extended" } of grammar.instructions) {
    const names = [opname, ...aliases].join("/");
    instructionRows.push([base + opcode, names, category, ...spell(operands)].join(" "));
    if (prefix === undefined) continue;
    opMembers.push(`  ${base === 0 ? opname.slice(2) : prefix + pascalCase(opname)} = ${base + opcode},`);
  }
  for (const { kind, category, enumerants } of grammar.operand_kinds ?? []) {
    if (!enumerants) continue;
    const rows = enumerants.map(({ enumerant, aliases = [], value, parameters }): string =>
      [Number(value), [enumerant, ...aliases].join("/"), ...spell(parameters)].join(" "),
    );
    kindRows.push(`  "${scoped(kind)}": ${textOf([category, ...rows])},`);
    if (base !== 0 || !ENUMS.includes(kind)) continue;
    const members = enumerants.map(
      ({ enumerant, value }): string => `  ${/^\d/.test(enumerant) ? kind : ""}${enumerant} = ${value},`,
    );
    enums.push(`/** The specification's ${kind} operand. */\nexport const enum ${kind} {\n${members.join("\n")}\n}`);
  }
}

addTables(files.load("spirv.core"), 0, "", "");
const setRows: string[] = SETS.map(([name, file, prefix], index): string => {
  const base = 0x10000 + 0x100 * index;
  addTables(files.load(`extinst.${file}`), base, `${index}.`, prefix);
  return `  ["${name}", ${base}],`;
});

function impliedCapabilityRows({ operand_kinds: kinds }: Grammar): string[] {
  const all = kinds?.find(({ kind }): boolean => kind === "Capability")?.enumerants ?? [];
  const numberOf = (name: string): number | string | undefined =>
    all.find(({ enumerant, aliases }): boolean => enumerant === name || !!aliases?.includes(name))?.value;
  return all.flatMap(({ value, capabilities = [] }): string[] =>
    capabilities.length === 0 ? [] : [[value, ...capabilities.map(numberOf)].join(" ")],
  );
}

files.write("enums.ts", [
  "/** Core opcodes, then extended instructions, each of which has an opcode of its own above 0xffff. */\n" +
    `export const enum Op {\n${opMembers.join("\n")}\n}`,
  ...enums,
]);
files.write("tables.ts", [
  "/** Rows of `opcode name/alias class operand...`. */\n" +
    `export const INSTRUCTION_ROWS: string = ${textOf(["", ...instructionRows])};`,
  "/** By kind: its category, then rows of `value name/alias parameter...`. */\n" +
    `export const ENUM_ROWS: Readonly<Record<string, string>> = {\n${kindRows.join("\n")}\n};`,
  "/** Rows of an extension or a version, then the capabilities that it brings. */\n" +
    `export const EXTENSION_ROWS: string = ${textOf(["", ...extensionRows(files.loaded)])};`,
  "/** Rows of a capability, then those that declaring it declares too. */\n" +
    `export const IMPLIED_CAPABILITY_ROWS: string = ${textOf(["", ...impliedCapabilityRows(files.loaded[0] as Grammar)])};`,
  "/** Each extended set's import name and first opcode. */\n" +
    `export const SET_ROWS: readonly (readonly [string, number])[] = [\n${setRows.join("\n")}\n];`,
]);
