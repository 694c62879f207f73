import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Host, temporaryFolderOf } from "../host/host.js";
import { Refusal, Status } from "../outcome.js";

const IS_WINDOWS: boolean = process.platform === "win32";
const USUAL_COMPILERS: readonly string[] = IS_WINDOWS ? ["cl", "clang", "gcc"] : ["cc", "gcc", "clang"];

/** The launcher for this installation and this Node, from the first C compiler that is there. */
export function compileLauncher(host: Host): Uint8Array {
  const chosen = host.variable("CC");
  const compilers = chosen ? [chosen] : USUAL_COMPILERS;
  const folder = mkdtempSync(join(temporaryFolderOf(host), "spirvana-"));
  try {
    writeFileSync(join(folder, "launcher.c"), launcherSource());
    for (const compiler of compilers) {
      // As in a makefile, `CC` may be `ccache gcc`. It may also be a path with blanks in it.
      const [program = "", ...words] = existsSync(compiler) ? [resolve(compiler)] : compiler.split(/ +/);
      const compile = (args: readonly string[]): SpawnSyncReturns<string> =>
        spawnSync(program, [...words, ...args], { cwd: folder, encoding: "utf8" });
      const args = argumentsFor(program);
      // Loading the C library would be a quarter of the launcher's time, but not every system has a static one.
      let result = process.platform === "linux" ? compile([...args, "-static"]) : undefined;
      if (result?.status !== 0) result = compile(args);
      if (result.status === 0) return readFileSync(join(folder, "launcher.exe"));
      if (result.error) continue;
      const lines = `${result.stdout}${result.stderr}`.trim().split("\n");
      throw new Refusal(Status.BadInput, `${compiler} cannot build the launcher:`, lines);
    }
    const reason = `the launcher needs a C compiler, and there is no ${compilers.join(", ")}; CC names another`;
    throw new Refusal(Status.BadInput, `${reason}. The plain command works without it`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function argumentsFor(compiler: string): string[] {
  if (/(^|[\\/-])cl(\.exe)?$/i.test(compiler)) return ["/nologo", "/O2", "launcher.c"];
  return ["-O2", ...(IS_WINDOWS ? ["-municode"] : []), "launcher.c", "-o", "launcher.exe"];
}

function launcherSource(): string {
  // Bundled, this file is in dist.
  const root = join(import.meta.dirname, "..");
  const paths = { NODE: process.execPath, SCRIPT: join(root, "bin", "spirvana.cjs"), BUNDLE: import.meta.filename };
  const definitions = Object.entries(paths).map(([name, path]): string => `#define ${name} ${cString(path)}\n`);
  return `${definitions.join("")}#line 1\n${readFileSync(join(root, "launcher", "launcher.c"), "utf8")}`;
}

/** Every byte is escaped, so that no path can be taken for code. */
function cString(text: string): string {
  return `"${Array.from(Buffer.from(text), (byte): string => `\\${byte.toString(8).padStart(3, "0")}`).join("")}"`;
}
