import { isUtf8 } from "node:buffer";
import { assemble, isBinary, locateInAssembly, SpirvError } from "@spirvana/ir";
import type { TargetEnv } from "../arguments/target-env.js";

/** Calls `use` on the binary that a file holds or spells. A fault in assembly is reported at its line. */
export function withBinary<T>(bytes: Uint8Array, target: TargetEnv | undefined, use: (binary: Uint8Array) => T): T {
  if (isBinary(bytes) || bytes.length === 0) {
    if (target) checkVersion(bytes, target);
    return use(bytes);
  }
  const text = assemblyText(bytes);
  const options = { version: target?.version };
  const binary = assemble(text, options);
  try {
    return use(binary);
  } catch (error) {
    throw error instanceof SpirvError ? locateInAssembly(error, text, options) : error;
  }
}

export function assemblyText(bytes: Uint8Array): string {
  if (isUtf8(bytes) && !bytes.includes(0)) return new TextDecoder().decode(bytes);
  const reason = "not SPIR-V: it has no magic number, and assembly must be UTF-8 text";
  throw new SpirvError("malformed", reason, { wordOffset: 0 });
}

function checkVersion(binary: Uint8Array, { name, version: newest }: TargetEnv): void {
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
