import { parse } from "node:path";
import type { CommandLoader } from "./command.js";

/** Each name that the command answers to, and that the launcher is installed under. Only the first has subcommands. */
export const PROGRAMS: Readonly<Record<string, CommandLoader>> = {
  spirvana: () => import("./optimize.js"),
  "spirv-opt": () => import("./optimize.js"),
  "spirv-val": () => import("./val.js"),
  "spirv-as": () => import("./as.js"),
  "spirv-dis": () => import("./dis.js"),
  "spirv-link": () => import("./link.js"),
};

/** The first of these paths that is called like a program, as that program's name. */
export function programNamed(...paths: readonly string[]): string {
  return (
    paths.map((path): string => parse(path).name).find((name): boolean => Object.hasOwn(PROGRAMS, name)) ?? "spirvana"
  );
}
