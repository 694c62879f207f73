import { parse } from "node:path";
import type { Command } from "./command.js";

/** A command's code runs only when it is asked for. */
export type CommandLoader = () => Promise<{ command: Command }>;

/** Each subcommand by its name, in the order of the help. */
export const SUBCOMMANDS: Readonly<Record<string, CommandLoader>> = {
  as: () => import("./as.js"),
  dis: () => import("./dis.js"),
  val: () => import("./val.js"),
  verify: () => import("./verify.js"),
  stats: () => import("./stats.js"),
  cfg: () => import("./cfg.js"),
  run: () => import("./run.js"),
  check: () => import("./check.js"),
  fuzz: () => import("./fuzz.js"),
  reduce: () => import("./reduce.js"),
  launcher: () => import("./launcher.js"),
  server: () => import("./server.js"),
};

/** Each name that the command answers to, and that the launcher is installed under. Only the first has subcommands. */
export const PROGRAMS: Readonly<Record<string, CommandLoader>> = {
  spirvana: () => import("./optimize.js"),
  "spirv-opt": () => import("./optimize.js"),
  "spirv-val": () => import("./val.js"),
  "spirv-as": () => import("./as.js"),
  "spirv-dis": () => import("./dis.js"),
};

/** The first of these paths that is called like a program, as that program's name. */
export function programNamed(...paths: readonly string[]): string {
  return (
    paths.map((path): string => parse(path).name).find((name): boolean => Object.hasOwn(PROGRAMS, name)) ?? "spirvana"
  );
}
