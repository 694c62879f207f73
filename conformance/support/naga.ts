import { readFileSync } from "node:fs";
import { parseSpirv, parseWgsl, validate, writeWgsl } from "naga-wasm";

/** Why naga cannot translate a binary to WGSL, or null if it can. */
export function nagaRejection(binary: string): string | null {
  try {
    const module = parseSpirv(readFileSync(binary));
    // It can write a name outside its scope without noticing.
    validate(parseWgsl(writeWgsl(module, validate(module))));
    return null;
  } catch (error) {
    return (error as Error).message;
  }
}
