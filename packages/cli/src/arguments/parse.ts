import { type ParseArgsConfig, parseArgs } from "node:util";
import { UsageError } from "../outcome.js";

/** One row of the table that feeds both the parser and `--help`. */
export interface Option {
  /** As it is typed: `-o`, `-Os`, `--jobs`. */
  readonly flag: string;
  readonly alias?: string;
  /** What the help calls its value, if it takes one. */
  readonly value?: string;
  /** Whether the value may be left out, in which case it can only follow `=`. */
  readonly valueIsOptional?: boolean;
  readonly description: string;
  /** The heading that the help lists it under, if not "Options". */
  readonly heading?: string;
}

export const COMMON_OPTIONS: readonly Option[] = [
  { flag: "--help", alias: "-h", description: "Print this help" },
  { flag: "--version", description: "Print the version" },
];

/** One use of a flag, under its full name. */
export interface Given {
  readonly flag: string;
  readonly value: string | undefined;
}

/** A command line whose flags are all known. Where a flag is repeated, its last value counts. */
export class Arguments {
  readonly files: string[] = [];
  /** In the order given, repeats included. */
  readonly given: Given[] = [];
  private readonly values: Map<string, string[]> = new Map();
  /** Those that the arguments were read from. */
  argumentFiles: readonly string[] = [];

  /** The files that say how a command runs, which nothing that it saves may replace. */
  get settingsFiles(): string[] {
    return [...this.argumentFiles, ...this.all("--input")];
  }

  add(flag: string, value: string | undefined): void {
    this.given.push({ flag, value });
    if (!this.has(flag)) this.values.set(flag, []);
    if (value !== undefined) this.values.get(flag)?.push(value);
  }

  has(flag: string): boolean {
    return this.values.has(flag);
  }

  value(flag: string): string | undefined {
    return this.values.get(flag)?.at(-1);
  }

  /** Every value of a flag that may be repeated. */
  all(flag: string): string[] {
    return this.values.get(flag)?.slice() ?? [];
  }

  /** The flag's value, which must be one of `choices`. */
  choice<T extends string>(flag: string, choices: readonly T[]): T | undefined {
    const value = this.value(flag);
    if (value === undefined || choices.includes(value as T)) return value as T | undefined;
    throw new UsageError(`${flag} cannot be '${value}': it takes ${choices.join(", ")}`);
  }

  /** The flag's value, which must be a decimal or hexadecimal whole number. */
  integer(flag: string, least: number): number | undefined {
    const value = this.value(flag);
    if (value === undefined) return undefined;
    const number = /^(\d+|0x[\da-f]+)$/i.test(value) ? Number(value) : Number.NaN;
    if (Number.isSafeInteger(number) && number >= least) return number;
    throw new UsageError(`${flag} takes a whole number from ${least} up, not '${value}'`);
  }
}

/** How many arguments come before `--`, after which all are files. */
export function flagCount(argv: readonly string[]): number {
  return argv.includes("--") ? argv.indexOf("--") : argv.length;
}

function bareName(flag: string): string {
  return flag.slice(flag[1] === "-" ? 2 : 1);
}

/** The resident process parses by the same options again and again. */
const known: WeakMap<readonly Option[], ReadonlyMap<string, Option>> = new WeakMap();

function optionsByName(own: readonly Option[]): ReadonlyMap<string, Option> {
  const found = known.get(own);
  if (found) return found;
  const byName = new Map<string, Option>();
  for (const option of [...own, ...COMMON_OPTIONS]) {
    for (const name of [option.flag, option.alias ?? option.flag].map(bareName)) {
      // `--O` is also a flag, which must not take the place of `-O`.
      if (!byName.has(name)) byName.set(name, option);
    }
  }
  known.set(own, byName);
  return byName;
}

/** The flags among `args` that need a value. Node's parser checks all that it is told of, at every call. */
function needingValues(args: readonly string[], byName: ReadonlyMap<string, Option>): ParseArgsConfig["options"] {
  const options: ParseArgsConfig["options"] = {};
  for (const arg of args) {
    if (arg[0] !== "-") continue;
    // After one dash, each letter may be a flag.
    for (const name of arg[1] === "-" ? [bareName(arg)] : bareName(arg)) {
      const option = byName.get(name);
      if (option?.value && !option.valueIsOptional) options[name] = { type: "string" };
    }
  }
  return options;
}

/** Node's parser does the splitting. Its tokens keep the order of flags, which is the order of passes. */
export async function parseArguments(argv: readonly string[], own: readonly Option[]): Promise<Arguments> {
  const byName = optionsByName(own);
  // `-Os` is one flag, not `-O -s`, and `-o=FILE` has no `=` in its value: both parse right as long options.
  const end = flagCount(argv);
  const args = argv.map((arg, index): string => (index < end && /^-(O|o=)/.test(arg) ? `-${arg}` : arg));
  const options = needingValues(args, byName);

  const parsed = new Arguments();
  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind === "positional") parsed.files.push(token.value);
    if (token.kind !== "option") continue;
    const option = byName.get(token.name);
    if (!option) throw await unknownFlag(argv[token.index] as string, [...byName.values()]);
    const { flag } = option;
    const { value, inlineValue } = token;
    if (!option.value && value !== undefined) {
      // As spirv-dis and spirv-as have it.
      if (value === "true") parsed.add(flag, undefined);
      else if (value !== "false") throw new UsageError(`${flag} takes no value`);
      continue;
    }
    const isMissing = !value || (!inlineValue && /^-\D/.test(value));
    if (option.value && !option.valueIsOptional && isMissing) throw new UsageError(`${flag} needs a value`);
    parsed.add(flag, value);
  }
  return parsed;
}

async function unknownFlag(argument: string, options: readonly Option[]): Promise<UsageError> {
  const { closestMatch } = await import("leven");
  const typed = argument.replace(/=.*/s, "");
  const flags = options.map(({ flag }): string => flag);
  const nearest = closestMatch(typed, flags, { maxDistance: Math.floor(typed.length / 2) });
  return new UsageError(`unknown flag ${typed}${nearest ? `; did you mean ${nearest}?` : ""}`);
}
