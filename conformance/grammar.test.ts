import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, run, scratchFile } from "./support/programs.js";
import { PREFIX } from "./support/tools.js";

const filesIn = (folder: string) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);

test.each([
  ["ir", "generate-grammar.ts"],
  ["validate", "generate-tables.ts"],
])("the tables of %s are what its generator makes of the Khronos grammar", (name, script) => {
  const folder = join(ROOT, "packages", name);
  const output = scratchFile(`generated-${name}`);
  mkdirSync(output);
  const generator = join(folder, "scripts", script);
  run(join(ROOT, "node_modules", ".bin", "tsx"), generator, join(PREFIX, "include", "spirv", "unified1"), output);
  expect(filesIn(join(folder, "src", "grammar", "generated"))).toEqual(filesIn(output));
});
