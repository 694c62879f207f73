import { type CheckResult, check } from "@spirvana/interp";
import type { FloatMode } from "@spirvana/passes";

export function checkRun(reference: Uint8Array, output: Uint8Array, float: FloatMode): CheckResult {
  return check(reference, output, { float });
}
