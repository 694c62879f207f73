import { disassemble, encode, type Module } from "@spirvana/ir";
import type { Report } from "@spirvana/passes";

export type Print = (text: string) => void;

/** Prints the input, and gives the hook that prints the module after a pass. */
export function printingPasses(input: Uint8Array, print: Print): (name: string, module: Module) => void {
  const show = (title: string, binary: Uint8Array): void => print(`; ${title}\n${disassemble(binary)}`);
  show("The input", input);
  return (name, module): void => show(`After ${name}`, encode(module));
}

/** A table of the passes in the order in which they first ran, then one of the rules that fired. */
export function timeReport({ passes, rules }: Report): string[] {
  const row = (name: string, ...cells: (string | number)[]): string =>
    `  ${name.padEnd(36)}${cells.map((cell): string => String(cell).padStart(10)).join("")}`;
  const fired = Object.entries(rules).sort(([, a], [, b]): number => b - a);
  return [
    row("PASS", "RUNS", "CHANGES", "MS"),
    ...passes.map(({ name, runs, changes, milliseconds }): string => row(name, runs, changes, milliseconds.toFixed(2))),
    ...(fired.length > 0 ? [row("RULE", "FIRED")] : []),
    ...fired.map(([name, count]): string => row(name, count)),
  ];
}
