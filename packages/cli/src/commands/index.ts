import type { Command } from "./command.js";

/** Each subcommand by its name, in the order of the help. Its code runs only when it is asked for. */
export const SUBCOMMANDS: Readonly<Record<string, () => Promise<{ command: Command }>>> = {
  as: () => import("./as.js"),
  dis: () => import("./dis.js"),
  verify: () => import("./verify.js"),
  stats: () => import("./stats.js"),
  cfg: () => import("./cfg.js"),
  run: () => import("./run.js"),
  check: () => import("./check.js"),
  fuzz: () => import("./fuzz.js"),
  reduce: () => import("./reduce.js"),
};
