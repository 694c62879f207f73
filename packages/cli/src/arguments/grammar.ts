import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { type Grammar, readGrammar, SpirvError } from "@spirvana/ir";
import { readFile } from "../files/input.js";
import { type Host, locate } from "../host/host.js";
import { FileError, Refusal, Status } from "../outcome.js";
import type { Arguments, Option } from "./parse.js";

export const GRAMMAR: Option = {
  flag: "--grammar",
  value: "FOLDER",
  description: "Also read Khronos's JSON grammars from FOLDER, or from a Vulkan SDK there",
};

const CORE_FILE: string = "spirv.core.grammar.json";

/** Where the grammars lie below the root of SPIRV-Headers, of a prefix, or of the SDK for each system. */
const USUAL_FOLDERS: readonly string[] = [
  "unified1",
  "spirv/unified1",
  "include/spirv/unified1",
  "Include/spirv/unified1",
  "Include/spirv-headers",
  "x86_64/include/spirv/unified1",
  "aarch64/include/spirv/unified1",
  "macOS/include/spirv/unified1",
];

/** The grammar that `--grammar` names, if it is given. */
export function grammarOf(args: Arguments, host: Host): Grammar | undefined {
  const given = args.value(GRAMMAR.flag);
  if (given === undefined) return undefined;
  const folder =
    ["", ...USUAL_FOLDERS]
      .map((below) => join(given, below))
      .find((path) => existsSync(locate(host, join(path, CORE_FILE)))) ?? given;
  const text = (name: string): [string, string] => [name, new TextDecoder().decode(readFile(host, join(folder, name)))];
  try {
    return readGrammar(Object.fromEntries(grammarFilesIn(host, folder).map(text)));
  } catch (error) {
    throw error instanceof SpirvError ? new Refusal(Status.BadInput, `--grammar ${folder}: ${error.message}`) : error;
  }
}

function grammarFilesIn(host: Host, folder: string): string[] {
  try {
    return readdirSync(locate(host, folder)).filter((name): boolean =>
      /^(spirv\.core|extinst\.[\w.-]+)\.grammar\.json$/.test(name),
    );
  } catch (error) {
    throw new FileError(folder, "read", error);
  }
}
