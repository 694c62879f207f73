import { Decoration, decorationOf, hasDecoration, type Instruction, LinkageType, type Module } from "@spirvana/ir";
import { wordsToString } from "@spirvana/ir/internal";

/** A function's definition or a variable that is imported or exported. */
export interface LinkSymbol {
  readonly name: string;
  readonly linkage: LinkageType;
  readonly inst: Instruction;
  readonly file: string;
}

/** A symbol that is to become another. */
export interface Binding {
  readonly from: LinkSymbol;
  readonly to: LinkSymbol;
}

/** Which definition each symbol leads to. */
export interface Resolution {
  readonly bindings: Binding[];
  readonly unresolved: LinkSymbol[];
  readonly problems: string[];
  readonly warnings: string[];
}

/** A kernel's built-in variables are imports too, but the device defines them. */
export function symbolsOf(module: Module, fileOf: (inst: Instruction) => string): LinkSymbol[] {
  const candidates = [...module.globals, ...module.functions.map((fn): Instruction => fn.definition)];
  return candidates.flatMap((inst): LinkSymbol | [] => {
    const words = decorationOf(inst, Decoration.LinkageAttributes)?.literals;
    if (words === undefined || hasDecoration(inst, Decoration.BuiltIn)) return [];
    return { name: wordsToString(words), linkage: words.at(-1) as LinkageType, inst, file: fileOf(inst) };
  });
}

/** Of several definitions that may be merged, the first stands for all. Two others matter only if one is imported. */
export function resolve(symbols: readonly LinkSymbol[]): Resolution {
  const byName = new Map<string, LinkSymbol[]>();
  for (const symbol of symbols) byName.get(symbol.name)?.push(symbol) ?? byName.set(symbol.name, [symbol]);
  const resolution: Resolution = { bindings: [], unresolved: [], problems: [], warnings: [] };
  for (const [name, namesakes] of byName) {
    const definitions = namesakes.filter(({ linkage }): boolean => linkage !== LinkageType.Import);
    const mergeable = definitions.filter(({ linkage }): boolean => linkage === LinkageType.LinkOnceODR);
    const [to] = definitions;
    if (to === undefined) resolution.unresolved.push(...namesakes);
    else if (definitions.length === 1 || mergeable.length === definitions.length) {
      for (const from of namesakes) if (from !== to) resolution.bindings.push({ from, to });
    } else {
      const isAmbiguous = definitions.length < namesakes.length || mergeable.length !== 0;
      const files = definitions.map(({ file }): string => file).join(" and in ");
      resolution[isAmbiguous ? "problems" : "warnings"].push(`${JSON.stringify(name)} is defined in ${files}`);
    }
  }
  return resolution;
}
