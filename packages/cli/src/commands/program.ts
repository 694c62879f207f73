// What the commands that work on whole programs share.
import { isBinary, withGrammar } from "@spirvana/ir";
import { type NamedBinary, ProgramError } from "@spirvana/program";
import type { Settings } from "../batch/job.js";
import { checkInput } from "../checking/validation.js";
import { readInput, STANDARD_STREAM } from "../files/input.js";
import { withBinary } from "../files/module-input.js";
import { RealPaths } from "../files/real-paths.js";
import { type Host, say } from "../host/host.js";
import { Failure, failure, message, Refusal, Status, UsageError } from "../outcome.js";

/** Reads a module, assembling and validating it as the settings say. `takesNewer` lets a binary pass the target. */
export function readNamed(
  host: Host,
  path: string,
  { target, options, validating }: Settings,
  takesNewer: boolean = false,
): Promise<NamedBinary> {
  return readWith(
    host,
    path,
    (bytes): NamedBinary =>
      withGrammar(
        options.grammar,
        (): NamedBinary =>
          withBinary(bytes, takesNewer && isBinary(bytes) ? undefined : target, (binary, locate): NamedBinary => {
            if (validating) checkInput(binary, path, validating, locate);
            return { name: path === STANDARD_STREAM ? "standard input" : path, binary };
          }),
      ),
  );
}

export async function readWith<T>(host: Host, path: string, parse: (bytes: Uint8Array) => T): Promise<T> {
  const bytes = await readInput(host, path);
  return about(path, (): T => parse(bytes));
}

/** Does some work, whose failure is reported under a file's name. Each problem of a program names its own files. */
export function about<T>(file: string | undefined, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ProgramError)) throw new Failure(failure(error, file));
    throw new Failure({ status: Status.BadInput, messages: error.problems.map((each) => message(undefined, each)) });
  }
}

export function warn(host: Host, file: string | undefined, warnings: readonly string[], settings: Settings): void {
  for (const warning of warnings) say(host, message(file, `warning: ${warning}`));
  if (settings.warningsAreErrors && warnings.length > 0) {
    throw new Refusal(Status.BadInput, "nothing is written, for --Werror makes a warning an error");
  }
}

/** What these commands write cannot stand in for an input, so none of it may take the place of one, or of itself. */
export function requireApart(host: Host, inputs: readonly string[], outputs: readonly string[]): void {
  const real = new RealPaths(host);
  const files = (paths: readonly string[]): string[] => paths.filter((path): boolean => path !== STANDARD_STREAM);
  const taken = new Map(files(inputs).map((path): [string, string] => [real.identity(path), `the input ${path}`]));
  for (const output of files(outputs)) {
    const victim = taken.get(real.identity(output));
    if (victim !== undefined) throw new UsageError(`${output} would be written over ${victim}`);
    taken.set(real.identity(output), output);
  }
}
