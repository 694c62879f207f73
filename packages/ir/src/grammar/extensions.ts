import { grammar } from "./grammar.js";

/** These add no opcode or enumerant, so Khronos's grammar does not name them. */
const WORDLESS: readonly string[] = [
  "SPV_KHR_non_semantic_info",
  "SPV_AMD_gpu_shader_half_float",
  "SPV_AMD_gpu_shader_int16",
  "SPV_EXT_relaxed_printf_string_address_space",
];

/** Every extension in the grammar. */
export function allExtensions(): string[] {
  return WORDLESS.concat(grammar.extensions.match(/^[A-Z]\w+/gm) ?? []);
}

export function isKnownExtension(name: string): boolean {
  return WORDLESS.includes(name) || (!/\s/.test(name) && grammar.extensions.includes(`\n${name} `));
}

/** The capabilities that a module of this version with these extensions may declare. */
export function availableCapabilities(version: number, extensions: readonly string[]): number[] {
  return grammar.extensions.split("\n").flatMap((row: string): number[] => {
    const [source = "", ...capabilities] = row.trimEnd().split(" ");
    const isAvailable = source.startsWith("1.")
      ? Number(source.slice(2)) <= ((version >>> 8) & 0xff)
      : extensions.includes(source);
    return isAvailable ? capabilities.map(Number) : [];
  });
}
