import { chmodSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, sep } from "node:path";
import { pause } from "../host/pause.js";

/** Sets apart the temporary files of each process and thread. */
const WRITER: string = `${process.pid}-${Math.random().toString(36).slice(2)}`;

/** What Windows answers while a virus scanner or an indexer has either file open. */
const HELD: readonly (string | undefined)[] = ["EPERM", "EACCES", "EBUSY"];
const PATIENCE_MILLISECONDS: number = 10_000;
const LONGEST_PAUSE_MILLISECONDS: number = 100;

/** Puts a whole file in place, or leaves what was there. */
export function replaceFile(path: string, data: Uint8Array | string, mode?: number): void {
  const temporary = `${dirname(path)}${sep}.spirvana-${WRITER}.tmp`;
  try {
    writeFileSync(temporary, data, { flag: "wx" });
    if (mode !== undefined) chmodSync(temporary, mode);
    renameOnceFree(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

function renameOnceFree(from: string, to: string): void {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  for (let wait = 1; ; wait = Math.min(2 * wait, LONGEST_PAUSE_MILLISECONDS)) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      const isHeld = process.platform === "win32" && HELD.includes((error as NodeJS.ErrnoException).code);
      if (!isHeld || Date.now() > deadline) throw error;
      pause(wait);
    }
  }
}
