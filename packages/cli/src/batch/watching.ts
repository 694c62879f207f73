import { disassemble, encode, type Module } from "@spirvana/ir";
import type { Report } from "@spirvana/passes";

/** Prints the input, and gives the hook that prints the module after a pass. */
export function printingPasses(input: Uint8Array): (name: string, module: Module) => void {
  const print = (title: string, binary: Uint8Array): void => console.error("; %s\n%s", title, disassemble(binary));
  print("The input", input);
  return (name, module): void => print(`After ${name}`, encode(module));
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
