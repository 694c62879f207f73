import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync } from "node:fs";
import { availableParallelism } from "node:os";
import { ENGINE_FLAGS, HAS_ENGINE_FLAGS, helpersFlag, type LongRun } from "./engine-flags.js";

const PASSED_ON: readonly NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGHUP"];

/**
 * V8's flags may be set only before it starts. So this runs the command again in a Node that has them, and ends as that
 * does. It returns only if there is to be no such Node. `descriptors`, from 3 on, are handed over to it.
 */
export async function restartWithEngineFlags(kind: LongRun, descriptors: readonly number[]): Promise<void> {
  const hasChosenFlags = process.execArgv.length !== 0;
  if (hasChosenFlags || !HAS_ENGINE_FLAGS) return;
  const flags = [...ENGINE_FLAGS[kind], helpersFlag(availableParallelism())];
  const child = spawn(process.execPath, [...flags, ...process.argv.slice(1)], {
    argv0: process.argv0,
    stdio: [0, 1, 2, ...descriptors],
    // Node reads extra certificates as it starts, which can take longer than the rest. The command uses no network.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, SPIRVANA_PARENT: String(process.pid) },
  });
  // Where no more processes may start, this one does the work.
  if (child.pid === undefined) return void child.on("error", (): void => {});
  descriptors.forEach(closeSync);
  for (const name of PASSED_ON) process.on(name, (): boolean => child.kill(name));
  const [status, signal] = await once(child, "exit");
  for (const name of PASSED_ON) process.removeAllListeners(name);
  if (signal !== null) process.kill(process.pid, signal);
  process.exit(status ?? undefined);
}
