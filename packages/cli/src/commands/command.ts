import { type Grammar, withGrammar } from "@spirvana/ir";
import { grammarOf } from "../arguments/grammar.js";
import type { Arguments, Option } from "../arguments/parse.js";
import { findModules } from "../files/find.js";
import { readInput, STANDARD_STREAM } from "../files/input.js";
import type { Host } from "../host/host.js";
import { failure, report, Status, UsageError } from "../outcome.js";

/** One thing that `spirvana` does. To add one, export it as `command` from a file here, listed in index.ts. */
export interface Command {
  readonly summary: string;
  /** Each way to call it, without the leading `spirvana`. */
  readonly usage: readonly string[];
  readonly options: readonly Option[];
  run(args: Arguments, host: Host): Promise<Status>;
}

/** The one file that a command was given, or standard input. */
export function onlyInput({ files }: Arguments): string {
  if (files.length > 1) throw new UsageError(`expected one input, found ${files.length}`);
  return files[0] ?? STANDARD_STREAM;
}

/** Reads a file for `use`, which runs under `grammar`, and reports any exception under the file's name. */
export async function withInput(
  host: Host,
  path: string,
  grammar: Grammar | undefined,
  use: (bytes: Uint8Array) => void,
): Promise<Status> {
  try {
    const bytes = await readInput(host, path);
    withGrammar(grammar, (): void => use(bytes));
    return Status.Success;
  } catch (error) {
    return report(host, failure(error, path));
  }
}

/** The same for each module that the arguments stand for, or for standard input. A bad one does not stop the rest. */
export async function withEachInput(
  host: Host,
  args: Arguments,
  use: (bytes: Uint8Array, path: string) => void,
): Promise<Status> {
  const { files } = args;
  const grammar = grammarOf(args, host);
  let status = Status.Success;
  for (const argument of files.length > 0 ? files : [STANDARD_STREAM]) {
    for (const { path } of await findModules(host, argument)) {
      status = Math.max(status, await withInput(host, path, grammar, (bytes): void => use(bytes, path)));
    }
  }
  return status;
}

/** A command's code runs only when it is asked for. */
export type CommandLoader = () => Promise<{ command: Command }>;
