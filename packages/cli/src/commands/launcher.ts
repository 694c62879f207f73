import { lstatSync, mkdirSync, readFileSync } from "node:fs";
import type { Arguments } from "../arguments/parse.js";
import { under } from "../files/find.js";
import { replaceFile } from "../files/replace.js";
import { type Host, locate, say } from "../host/host.js";
import { FileError, message, Status, UsageError } from "../outcome.js";
import { compileLauncher } from "../resident/compile-launcher.js";
import type { Command } from "./command.js";
import { PROGRAMS } from "./programs.js";

/** A text that every version of the launcher holds. */
const MARK: string = "SPIRVANA_SERVER_FOLDER";

export const command: Command = {
  summary: "Build a native launcher that spares each command Node's start-up, and put it in FOLDER under each name",
  usage: ["launcher FOLDER"],
  options: [],
  async run({ files }: Arguments, host: Host): Promise<Status> {
    const [folder] = files;
    if (folder === undefined || files.length > 1) throw new UsageError("launcher takes one folder");
    const names = Object.keys(PROGRAMS);
    const paths = names.map((name): string => under(folder, process.platform === "win32" ? `${name}.exe` : name));
    for (const path of paths) writing(path, (): void => requireOurs(locate(host, path)));
    const program = compileLauncher(host);
    writing(folder, (): unknown => mkdirSync(locate(host, folder), { recursive: true }));
    for (const path of paths) writing(path, (): void => replaceFile(locate(host, path), program, 0o755));
    say(host, message(folder, `${names.join(", ")} are there; put it first on PATH`));
    return Status.Success;
  },
};

function writing(path: string, work: () => unknown): void {
  try {
    work();
  } catch (error) {
    throw new FileError(path, "write", error);
  }
}

/** The folder may hold the real spirv-opt, or the link by which npm installed this command. */
function requireOurs(path: string): void {
  const found = lstatSync(path, { throwIfNoEntry: false });
  if (found && !(found.isFile() && readFileSync(path).includes(MARK))) {
    throw new Error("another program is there; give the launcher a folder of its own");
  }
}
