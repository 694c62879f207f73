import { isUtf8 } from "node:buffer";
import { assemble, isBinary, locateInAssembly, parseHexWords, SpirvError } from "@spirvana/ir";
import type { Environment } from "@spirvana/validate/environments";

/** Restates an error in a binary in terms of the assembly that it was made from. */
export type Locate = (error: SpirvError) => SpirvError;

/** Calls `use` on the binary that a file holds or spells. A fault in assembly is reported at its line. */
export function withBinary<T>(
  bytes: Uint8Array,
  target: Environment | undefined,
  use: (binary: Uint8Array, locate?: Locate) => T,
): T {
  const useChecked = (binary: Uint8Array): T => {
    if (target) checkVersion(binary, target);
    return use(binary);
  };
  if (isBinary(bytes) || bytes.length === 0) return useChecked(bytes);
  const { text, isByteString } = sourceText(bytes);
  const listed = parseHexWords(text);
  if (listed) return useChecked(listed);
  const options = { version: target?.version, isByteString };
  const binary = assemble(text, options);
  const locate: Locate = (error): SpirvError => locateInAssembly(error, text, options);
  try {
    return use(binary, locate);
  } catch (error) {
    throw error instanceof SpirvError ? locate(error) : error;
  }
}

/** UTF-8 is decoded. Any other encoding is taken byte for byte, as spirv-as takes it. */
export function sourceText(bytes: Uint8Array): { text: string; isByteString: boolean } {
  if (bytes.includes(0)) {
    const reason = "not SPIR-V: it has no magic number, and assembly must be UTF-8 text";
    throw new SpirvError("malformed", reason, { wordOffset: 0 });
  }
  if (isUtf8(bytes)) return { text: new TextDecoder().decode(bytes), isByteString: false };
  const text = Buffer.from(bytes).toString("latin1");
  return { text: text.replace(/^\xef\xbb\xbf/, ""), isByteString: true };
}

function checkVersion(binary: Uint8Array, { name, version: newest }: Environment): void {
  if (binary.length < 8) return;
  const isLittleEndian = binary[0] === 0x03;
  const version = new DataView(binary.buffer, binary.byteOffset).getUint32(4, isLittleEndian);
  if (version <= newest) return;
  const reason = `the module is SPIR-V ${dotted(version)}, and ${name} takes none after ${dotted(newest)}`;
  throw new SpirvError("invalid", reason, { wordOffset: 1 });
}

function dotted(version: number): string {
  return `${version >>> 16}.${(version >>> 8) & 0xff}`;
}
