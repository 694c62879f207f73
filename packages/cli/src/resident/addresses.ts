// Where resident processes are found. launcher/launcher.c follows the same rules.
import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Host } from "../host/host.js";
import { Refusal, Status } from "../outcome.js";

export const USES_PIPES: boolean = process.platform === "win32";
const PIPE_PREFIX: string = "\\\\.\\pipe\\spirvana-";

/** Holds an entry for each of this user's processes: its socket, or on Windows an empty file that names its pipe. */
function serverFolderOf(host: Host): string {
  const usual = USES_PIPES
    ? join(host.variable("LOCALAPPDATA") ?? "", "spirvana")
    : `/tmp/spirvana-${process.geteuid?.()}`;
  return host.variable("SPIRVANA_SERVER_FOLDER") || usual;
}

export function entryOf(host: Host, address: string): string {
  return USES_PIPES ? join(serverFolderOf(host), address.slice(PIPE_PREFIX.length)) : address;
}

/** Some may be left over from processes that were killed. */
export function listAddresses(host: Host): string[] {
  const folder = serverFolderOf(host);
  const found = lstatSync(folder, { throwIfNoEntry: false });
  if (!found) return [];
  if (!found.isDirectory() || (!USES_PIPES && (found.uid !== process.geteuid?.() || (found.mode & 0o077) !== 0))) {
    throw new Refusal(
      Status.BadInput,
      `${folder} is not a folder of this user's alone, so the launcher does not use it`,
    );
  }
  return readdirSync(folder)
    .filter((name): boolean => /^[\da-f]{16}$/.test(name))
    .map((name): string => (USES_PIPES ? PIPE_PREFIX + name : join(folder, name)));
}
