import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, run, scratchFile } from "./support/programs.js";
import { PREFIX } from "./support/tools.js";

const filesIn = (folder: string) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);

test("the grammar tables are what their generator makes of the Khronos grammar", () => {
  const ir = join(ROOT, "packages", "ir");
  const output = scratchFile("generated");
  mkdirSync(output);
  const generator = join(ir, "scripts", "generate-grammar.ts");
  run(join(ROOT, "node_modules", ".bin", "tsx"), generator, join(PREFIX, "include", "spirv", "unified1"), output);
  expect(filesIn(join(ir, "src", "grammar", "generated"))).toEqual(filesIn(output));
});
