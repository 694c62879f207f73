import { statSync } from "node:fs";
import { expandArgumentFiles } from "../arguments/argument-files.js";
import { flagCount } from "../arguments/parse.js";
import { isStandardOutput } from "../files/output.js";
import { RealPaths } from "../files/real-paths.js";
import { type Host, locate } from "../host/host.js";

/** These start programs, take signals or never end. */
const STANDALONE: readonly string[] = ["reduce", "launcher", "server", "--persistent_worker"];

const FLAG: RegExp = /^(-o=?|-[^=]*=?)/;

/** Such a path means something else to each process: `/dev/stdin`, `/dev/fd/63`, `/dev/tty`, `/proc/self`. */
const PERSONAL: RegExp = /^\/(proc\/|dev\/(?!null$|shm(\/|$)))/;
const WINDOWS_DEVICE: RegExp = /^(con|conin\$|conout\$|[\\/]{2}\.[\\/].*)$/i;

/** Whether a command could go differently here than in a process that its caller starts. It has no effect. */
export function needsOwnProcess(host: Host, argv: readonly string[], folderIdentity: string): boolean {
  try {
    const { dev, ino } = statSync(host.workingFolder, { bigint: true });
    if (`${dev}:${ino}` !== folderIdentity) return true;
  } catch {
    return true;
  }
  return sharedWords(host, argv)?.some((word): boolean => STANDALONE.includes(word)) ?? true;
}

/** The command line with its argument files read, if all its paths mean the same to every process. */
export function sharedWords(host: Host, argv: readonly string[]): readonly string[] | undefined {
  const real = new RealPaths(host);
  const requireShared = (path: string): void => {
    if (isPersonal(host, real, path)) throw new Error(`${path} is the caller's own`);
  };
  try {
    const words = expandArgumentFiles(host, argv, requireShared);
    // Any word may be a path, and a flag may end with one.
    const end = flagCount(words);
    for (const [at, word] of words.entries()) {
      const path = at < end ? word.replace(FLAG, "") : word;
      if (path !== "" && !(words[at - 1] === "-o" && isStandardOutput(path))) requireShared(path);
    }
    return words;
  } catch {
    // Whatever is amiss, the plain command will say it rightly.
    return undefined;
  }
}

/** A named pipe or a device counts too: a thread that waits on one cannot be interrupted. */
function isPersonal(host: Host, real: RealPaths, path: string): boolean {
  if (process.platform === "win32") return WINDOWS_DEVICE.test(path);
  const hops = real.hops(path);
  if (hops.some((hop): boolean => PERSONAL.test(hop))) return true;
  return statSync(locate(host, path), { throwIfNoEntry: false })?.isFIFO() ?? false;
}
