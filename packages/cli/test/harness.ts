import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export const BIN = join(import.meta.dirname, "..", "bin", "spirvana.cjs");

export const example = (name: string) => join(import.meta.dirname, "..", "..", "..", "examples", `${name}.spv`);
export const exampleBytes = (name: string) => readFileSync(example(name));

/** Runs the built command. `nodeFlags` go to Node itself. */
export function spirvana(args: readonly string[], options: SpawnSyncOptions & { nodeFlags?: string[] } = {}) {
  const command = [...(options.nodeFlags ?? []), BIN, ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { maxBuffer: 1 << 30, ...options });
  return { status, bytes: stdout as Buffer, stdout: String(stdout), stderr: String(stderr) };
}

/** What a command shows on a terminal, which util-linux's `script` provides. */
export function onTerminal(command: readonly string[], env: object) {
  const line = command.map((word) => `'${word}'`).join(" ");
  const { stdout } = spawnSync("script", ["-qec", line, devNull], { env: { PATH: process.env.PATH, ...env } });
  return String(stdout).replaceAll("\r\n", "\n");
}

/** A folder that holds these files and goes when the test ends. */
export function scratch(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "spirvana-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}
