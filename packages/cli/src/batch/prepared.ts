import { type OptimizeOptions, type OptimizeResult, OptionError, type Specialization } from "@spirvana/passes";
import { type Prepared, prepare } from "@spirvana/program";
import { Refusal, Status } from "../outcome.js";

let latest: { readonly binary: Uint8Array; readonly key: string; readonly shader: Prepared } | undefined;

/** Each thread prepares a module once, and keeps it until it is given another. */
export function preparedFor(binary: Uint8Array, options: OptimizeOptions): Prepared {
  const key = JSON.stringify(options);
  if (latest?.key !== key || Buffer.compare(latest.binary, binary) !== 0) {
    latest = { binary, key, shader: blamingValues(prepare(binary, options)) };
  }
  return latest.shader;
}

/** The values come from a file, so one that does not fit is bad input, not bad usage. */
function blamingValues({ warnings, specialize }: Prepared): Prepared {
  return {
    warnings,
    specialize(values: Specialization): OptimizeResult {
      try {
        return specialize(values);
      } catch (error) {
        throw error instanceof OptionError ? new Refusal(Status.BadInput, error.message) : error;
      }
    },
  };
}
