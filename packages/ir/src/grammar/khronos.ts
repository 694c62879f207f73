// The JSON in which Khronos publishes a grammar, and how it is spelled as rows. The generator shares this.

export interface KhronosOperand {
  kind: string;
  quantifier?: string;
}

export interface KhronosInstruction {
  opname: string;
  opcode: number;
  class?: string;
  aliases?: string[];
  operands?: KhronosOperand[];
  extensions?: string[];
}

export interface KhronosEnumerant {
  /** For a capability, those that it implies. */
  readonly capabilities?: readonly string[];
  enumerant: string;
  value: number | string;
  aliases?: string[];
  parameters?: KhronosOperand[];
  extensions?: string[];
  version?: string;
}

export interface KhronosKind {
  kind: string;
  category: string;
  enumerants?: KhronosEnumerant[];
  bases?: string[];
}

export interface KhronosGrammar {
  copyright?: string[];
  minor_version?: number;
  instructions: KhronosInstruction[];
  operand_kinds?: KhronosKind[];
}

/** Rows of an extension or a version, then the capabilities that it brings. Each name is followed by a space. */
export function extensionRows(grammars: readonly KhronosGrammar[]): string[] {
  const sources = new Map<string, Set<number>>();
  const add = (source: string): Set<number> => {
    if (!sources.has(source)) sources.set(source, new Set());
    return sources.get(source) as Set<number>;
  };
  for (const { instructions, operand_kinds: kinds = [] } of grammars) {
    for (const { extensions = [] } of instructions) extensions.forEach(add);
    for (const { kind, enumerants = [] } of kinds) {
      for (const { value, extensions = [], version = "1.0" } of enumerants) {
        if (kind !== "Capability") extensions.forEach(add);
        else for (const source of version === "None" ? extensions : [version, ...extensions]) add(source).add(+value);
      }
    }
  }
  return Array.from(sources, ([source, capabilities]): string => `${source} ${[...capabilities].join(" ")}`);
}
