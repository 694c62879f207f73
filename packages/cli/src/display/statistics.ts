import type { Binding, InstructionClass, Reflection, Statistics } from "@spirvana/ir";
import { printable } from "../outcome.js";
import { percentChange, table } from "./figures.js";

/** A module's statistics under its file's name. */
export interface Measured extends Statistics {
  readonly file: string;
}

/** The total of several modules is their sum, unless the figure is a peak. */
type Figure = readonly [label: string, read: (module: Statistics) => number, kind?: "peak"];

const SIZES: readonly Figure[] = [
  ["bytes", ({ bytes }): number => bytes],
  ["instructions", ({ instructions }): number => instructions],
];

const FEATURES: readonly Figure[] = [
  ["functions", ({ functions }): number => functions],
  ["blocks", ({ blocks }): number => blocks],
  ["loops", ({ loops }): number => loops],
  ["texture reads", ({ textureReads }): number => textureReads],
  ["live values", ({ liveValues }): number => liveValues, "peak"],
  ["live varying", ({ liveVaryingValues }): number => liveVaryingValues, "peak"],
  ["local bytes", ({ localBytes }): number => localBytes],
  ["bindings", ({ reflection }): number => reflection.bindings.length],
];

/** One module in full, two side by side, and more as a row each. */
export function statisticsTable(modules: readonly Measured[]): string {
  const lines = modules.length > 2 ? rowPerModule(modules) : columnPerModule(modules);
  return `${lines.map(printable).join("\n")}\n`;
}

function rowPerModule(modules: readonly Measured[]): string[] {
  const figures = [...SIZES, ...FEATURES];
  const total = ([, read, kind]: Figure): number =>
    modules.map(read).reduce((sum, each): number => (kind === "peak" ? Math.max(sum, each) : sum + each), 0);
  return table([
    ["", ...figures.map(([label]): string => label)],
    ...modules.map((module): (string | number)[] => [module.file, ...figures.map(([, read]): number => read(module))]),
    ["total", ...figures.map(total)],
  ]);
}

function columnPerModule(modules: readonly Measured[]): string[] {
  const classes = (Object.keys(modules[0]?.classes ?? {}) as InstructionClass[])
    .filter((name): boolean => modules.some((module): boolean => module.classes[name] !== 0))
    .map((name): Figure => [`  ${name}`, (module): number => module.classes[name]]);
  const row = ([label, read]: Figure): (string | number)[] => {
    const [before = 0, after = before] = modules.map(read);
    return [label, ...modules.map(read), percentChange(before, after)];
  };
  const bindings = modules.map(({ reflection }): Set<string> => {
    return new Set(reflection.bindings.map((binding): string => describeBinding(binding, reflection)));
  });
  const bindingLines = [...new Set(bindings.flatMap((own): string[] => [...own]))].map((line): string => {
    const lacking = modules.find((_, index): boolean => !bindings[index]?.has(line));
    return `  ${line}${lacking ? ` (not in ${lacking.file})` : ""}`;
  });
  const heading = ["", ...modules.map(({ file }): string => file)];
  return [...table([heading, ...[...SIZES, ...classes, ...FEATURES].map(row)]), ...bindingLines];
}

function describeBinding({ set, binding, kind, name, type }: Binding, { structs }: Reflection): string {
  const shown = name || (type.kind === "struct" && structs[type.struct]?.name) || "";
  const lengths = type.dimensions.map(({ value }): string => `[${value ?? ""}]`).join("");
  return `set ${set}, binding ${binding}: ${kind}${lengths} ${shown}`.trimEnd();
}
