import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, run, scratchFile } from "../conformance/support/programs.js";

const SOURCE = join(ROOT, "packages", "cli", "launcher", "launcher.c");
const PATHS = ["NODE", "SCRIPT", "BUNDLE"].map((name) => `-D${name}="${name}"`);

test.each([
  ["cc", []],
  ["x86_64-w64-mingw32-gcc", ["-municode"]],
])("%s builds the launcher with no warning", (compiler, flags) => {
  const args = ["-O2", "-Wall", "-Wextra", "-Werror", ...flags, ...PATHS, SOURCE, "-o", scratchFile("launcher.exe")];
  expect(() => run(compiler, ...args)).not.toThrow();
});
