import { disassemble, isBinary, SpirvError } from "@spirvana/ir";
import type { Source } from "../../work/work.js";

/** What the editor shows for a file. */
export function readSource(bytes: Uint8Array): Source {
  if (isBinary(bytes)) return { text: disassemble(bytes), binary: bytes };
  if (bytes.includes(0)) {
    throw new SpirvError("malformed", "not SPIR-V: it has no magic number, and assembly or GLSL must be UTF-8 text");
  }
  return { text: new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n") };
}
