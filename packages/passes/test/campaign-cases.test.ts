import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { check } from "@spirvana/interp";
import { assemble } from "@spirvana/ir";
import { expect, test } from "vitest";
import { type FloatMode, optimize } from "../src/index.js";
import { expectNoNewFault } from "./validity.js";

const FOLDER = join(import.meta.dirname, "cases", "campaign");

// Each is a module that the campaign reduced, and begins with the flags that it failed under.
test.each(readdirSync(FOLDER).filter((name) => name.endsWith(".spvasm")))("%s", (name) => {
  const source = readFileSync(join(FOLDER, name), "utf8");
  const [, flags = "", mode] = /^; flags: (.*) --float=(\w+)/.exec(source) ?? [];
  const [before, float] = [assemble(source), mode as FloatMode];
  const { binary } = optimize(before, { flags: flags.split(" "), float, verifyEach: true });
  expectNoNewFault(before, binary);
  const { verdict, message } = check(before, binary, { float, runs: 64, minCoverage: 0 });
  expect(verdict, message).toBe("same");
});
