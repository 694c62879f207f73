/**
 * Writes src/grammar/generated from the Khronos grammar: what only validation needs of it, so that `ir` stays small.
 *
 * Usage: generate-tables.ts GRAMMAR_FOLDER [OUTPUT_FOLDER], with the folder that `ir`'s generator is given.
 */
import { GrammarFolder } from "../../ir/scripts/grammar-folder.js";
import { setBaseOfImport } from "../../ir/src/grammar/extended-sets.js";
import type { KhronosGrammar, KhronosOperand } from "../../ir/src/grammar/khronos.js";

interface Requiring {
  version?: string;
  lastVersion?: string;
  capabilities?: readonly string[];
  extensions?: readonly string[];
}

const files = new GrammarFolder(import.meta.url, "../src/grammar/generated");
const { instructions, operand_kinds: kinds = [] }: KhronosGrammar = files.load("spirv.core");

const capabilityValues = new Map<string, number | string>();
for (const { enumerant, aliases = [], value } of kinds.find(({ kind }): boolean => kind === "Capability")?.enumerants ??
  []) {
  for (const name of [enumerant, ...aliases]) capabilityValues.set(name, value);
}

function rowOf(key: number, { version = "1.0", lastVersion, capabilities = [], extensions = [] }: Requiring): string[] {
  const minors = [version, lastVersion].map((dotted): string => dotted?.split(".")[1] ?? "");
  const row = [...minors, capabilities.map((name): unknown => capabilityValues.get(name)), extensions]
    .join(" ")
    .trimEnd();
  return row === "0" || row === "" ? [] : [`    ${key}: "${row}",`];
}

const requirements: string[] = [
  ["Op", instructions.flatMap((inst): string[] => rowOf(inst.opcode, inst))] as const,
  ...kinds.map(({ kind, enumerants = [] }): [string, string[]] => [
    kind,
    enumerants.flatMap((enumerant): string[] => rowOf(Number(enumerant.value), enumerant)),
  ]),
].flatMap(([kind, rows]): string[] => (rows.length === 0 ? [] : [`  ${kind}: {`, ...rows, "  },"]));

function debugRows(set: string, file: string): string[] {
  const isId = ({ kind }: KhronosOperand): boolean => kind === "IdRef";
  const spell = ({ name = "", quantifier }: KhronosOperand & { name?: string }): string =>
    name.replace(/\W/g, "") + (quantifier === "*" ? "*" : "");
  return files
    .load(`extinst.${file}`)
    .instructions.map(
      ({ opcode, operands = [] }): string =>
        `  ${(setBaseOfImport(set) as number) + opcode}: "${operands.filter(isId).map(spell).join(" ")}",`,
    );
}

const debugOperands: string[] = [
  ...debugRows("NonSemantic.Shader.DebugInfo.100", "nonsemantic.shader.debuginfo"),
  ...debugRows("OpenCL.DebugInfo.100", "opencl.debuginfo.100"),
];

files.write("tables.ts", [
  "/** By operand kind and value: the first and last minor versions, the capabilities and the extensions. */\n" +
    `export const REQUIREMENT_ROWS: Readonly<Record<string, Readonly<Record<number, string>>>> = {\n${requirements.join("\n")}\n};`,
  "/** By opcode: the names of a debug instruction's id operands. A star marks one that is repeated. */\n" +
    `export const DEBUG_OPERANDS: Readonly<Record<number, string>> = {\n${debugOperands.join("\n")}\n};`,
]);
