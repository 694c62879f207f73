import { type AssembleOptions, assemble, disassemble, isBinary, locateInAssembly, SpirvError } from "@spirvana/ir";

/** What the editor holds, with the binary that it was read from until it is edited. */
export interface Source {
  readonly text: string;
  readonly binary?: Uint8Array;
}

/** So that `%12` in the editor is `%12` in every view. */
const SAME_IDS: AssembleOptions = { preserveNumericIds: true };

/** A fault names the file, since the editor goes on showing what it had. */
export function readSource(name: string, bytes: Uint8Array): Source {
  try {
    return sourceOf(bytes);
  } catch (error) {
    throw error instanceof SpirvError ? new SpirvError(error.kind, `${name}: ${error.message}`) : error;
  }
}

function sourceOf(bytes: Uint8Array): Source {
  if (isBinary(bytes)) return { text: disassemble(bytes), binary: bytes };
  if (bytes.includes(0)) {
    throw new SpirvError("malformed", "not SPIR-V: it has no magic number, and assembly must be UTF-8 text");
  }
  return { text: new TextDecoder().decode(bytes) };
}

/** Calls `use` on the source's binary. A fault is reported at its line of the text. */
export function withBinary<T>({ text, binary }: Source, use: (binary: Uint8Array) => T): T {
  const bytes = binary ?? assemble(text, SAME_IDS);
  try {
    return use(bytes);
  } catch (error) {
    if (!(error instanceof SpirvError)) throw error;
    if (!binary) throw locateInAssembly(error, text, SAME_IDS);
    // The text numbers its named ids differently, so only a fault found in the text can be put in its terms.
    withBinary({ text }, use);
    throw error;
  }
}
