import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { provideTools } from "./tools.js";

/** Runs once before the tests, which inherit its environment. All their temporary files go in one folder. */
export default function setup(): () => void {
  provideTools();
  const scratch = mkdtempSync(join(tmpdir(), "spirvana-conformance-"));
  process.env.TMPDIR = scratch;
  return (): void => rmSync(scratch, { recursive: true, force: true });
}
