import { COMMON_OPTIONS, type Option } from "../arguments/parse.js";
import type { Command } from "./command.js";
import type { SUBCOMMANDS } from "./index.js";

const FLAG_COLUMN: number = 36;

/** Flags are listed whole and one to a line, because build scripts search for them. */
export async function helpText(command: Command, subcommands: typeof SUBCOMMANDS): Promise<string> {
  const sections = new Map<string, string[]>();
  const add = (heading: string, line: string): unknown =>
    sections.set(heading, [...(sections.get(heading) ?? []), line]);
  for (const form of command.usage) add("Usage", `  spirvana ${form}`);
  for (const [name, load] of Object.entries(subcommands)) add("Subcommands", row(name, (await load()).command.summary));
  for (const option of [...command.options, ...COMMON_OPTIONS]) {
    add(option.heading ?? "Options", row(spelling(option), option.description));
  }
  const paragraphs = [
    command.summary,
    ...Array.from(sections, ([heading, lines]): string => [`${heading}:`, ...lines].join("\n")),
    "- is standard input or output. @FILE stands for the arguments in FILE.\n" +
      "Exit status: 0 success, 1 bad input or a difference found, 2 bad usage, 3 cannot be run, 70 internal error.",
  ];
  return `${paragraphs.join("\n\n")}\n`;
}

/** A flag with its alias and value, as the help and the manual show it. */
export function spelling({ flag, alias, value, valueIsOptional }: Option): string {
  const suffix = valueIsOptional ? `[=${value}]` : `${flag.length === 2 ? " " : "="}${value}`;
  return `${alias ? `${alias}, ` : ""}${flag}${value ? suffix : ""}`;
}

function row(term: string, description: string): string {
  return `  ${term.padEnd(FLAG_COLUMN)}  ${description}`;
}
