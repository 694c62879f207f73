import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Sends the temporary files of this process and its children to one new folder, and gives the way to remove it. */
export function useScratchFolder(): () => void {
  const scratch = mkdtempSync(join(tmpdir(), "spirvana-"));
  process.env.TMPDIR = scratch;
  // Resident processes that are started and stopped here must not be the developer's own.
  process.env.SPIRVANA_SERVER_FOLDER = join(scratch, "servers");
  return (): void => rmSync(scratch, { recursive: true, force: true });
}
