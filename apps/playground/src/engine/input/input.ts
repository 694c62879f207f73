import { type AssembleOptions, assemble, decodeFlat, SpirvError } from "@spirvana/ir";
import { AssemblyMap, FriendlyNames } from "@spirvana/ir/internal";
import { type Finding, validate } from "@spirvana/validate";
import { isGlsl, type Work } from "../../work/work.js";
import type { Diagnostic } from "./diagnostic.js";

/** A fault of a binary, with its ids as numbers. */
export type Fault = Pick<Finding, "message" | "wordOffset" | "source">;

/** The editor's text as a binary, and the way back. */
export interface Input {
  readonly binary: Uint8Array;
  /** The text's own names for ids. */
  readonly names?: ReadonlyMap<number, string>;
  /** The text, if it was compiled from GLSL. */
  readonly glsl?: string;
  locate(fault: Fault): Diagnostic;
}

/** There is no input if one of the diagnostics is an error. */
export interface Translation {
  readonly input?: Input | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

/** So that `%12` in the editor is `%12` in every view. */
const SAME_IDS: AssembleOptions = { preserveNumericIds: true };
const MOST_FINDINGS: number = 100;

export async function translate(work: Work, target: string): Promise<Translation> {
  const { text } = work;
  if (work.binary) return { input: disassembled(work.binary, text), diagnostics: [] };
  if (isGlsl(text)) {
    const { compileGlsl } = await import("./glsl.js");
    const { binary, diagnostics } = await compileGlsl(work, target);
    return { input: binary && compiled(binary, text), diagnostics };
  }
  try {
    return { input: assembled(text), diagnostics: [] };
  } catch (error) {
    if (!(error instanceof SpirvError)) throw error;
    return { diagnostics: [{ severity: "error", message: error.reason, ...error.place }] };
  }
}

/** What the validator has against the input. */
export function findingsOf({ binary, locate }: Input, target: string): Diagnostic[] {
  const findings = validate(binary, { env: target, rawIds: true }).slice(0, MOST_FINDINGS);
  return findings.map(({ vuid, message, ...place }): Diagnostic => {
    return locate({ ...place, message: vuid ? `${message} [${vuid}]` : message });
  });
}

function assembled(text: string): Input {
  const map = new AssemblyMap(text, SAME_IDS);
  const locate = ({ message, wordOffset = 0 }: Fault): Diagnostic => ({
    severity: "error",
    message: map.withNames(message),
    ...map.placeOf(wordOffset),
  });
  return { binary: assemble(text, SAME_IDS), names: map.names, locate };
}

/** The text numbers its named ids differently, but has each instruction at the same offset. */
function disassembled(binary: Uint8Array, text: string): Input {
  const spell = speller(binary);
  let map: AssemblyMap | undefined;
  const locate = ({ message, wordOffset = 0 }: Fault): Diagnostic => {
    map ??= new AssemblyMap(text, SAME_IDS);
    return { severity: "error", message: spell(message), ...map.placeOf(wordOffset) };
  };
  return { binary, locate };
}

function compiled(binary: Uint8Array, glsl: string): Input {
  const spell = speller(binary);
  const locate = ({ message, source }: Fault): Diagnostic => ({
    severity: "error",
    message: spell(message),
    line: source?.line,
  });
  return { binary, glsl, locate };
}

/** Puts the disassembler's names for ids into messages. */
function speller(binary: Uint8Array): (message: string) => string {
  let names: FriendlyNames | undefined;
  return (message): string =>
    message.replace(/%(\d+)\b/g, (_, id: string): string => {
      names ??= new FriendlyNames().read(decodeFlat(binary).instructions);
      return `%${names.of(Number(id))}`;
    });
}
