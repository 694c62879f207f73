import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A new folder that goes when the process ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "spirvana-campaign-"));
  process.on("exit", (): void => rmSync(folder, { recursive: true }));
  return folder;
}
