import type { CommandLoader } from "./command.js";

/** Each subcommand by its name, in the order of the help. */
export const SUBCOMMANDS: Readonly<Record<string, CommandLoader>> = {
  as: () => import("./as.js"),
  dis: () => import("./dis.js"),
  val: () => import("./val.js"),
  verify: () => import("./verify.js"),
  stats: () => import("./stats.js"),
  cfg: () => import("./cfg.js"),
  variants: () => import("./variants.js"),
  stages: () => import("./stages.js"),
  link: () => import("./link.js"),
  run: () => import("./run.js"),
  check: () => import("./check.js"),
  fuzz: () => import("./fuzz.js"),
  reduce: () => import("./reduce.js"),
  launcher: () => import("./launcher.js"),
  server: () => import("./server.js"),
};
