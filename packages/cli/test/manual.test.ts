import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { COMMON_OPTIONS } from "../src/arguments/parse.js";
import { spelling } from "../src/commands/help.js";
import { command } from "../src/commands/optimize.js";

const cell = (text: string) => text.replaceAll("|", "\\|");

function tableUnder(wanted: string) {
  const rows = [...command.options, ...COMMON_OPTIONS]
    .filter(({ heading = "Options" }) => heading === wanted)
    .map((option) => `| \`${cell(spelling(option))}\` | ${cell(option.description)} |\n`);
  expect(rows, wanted).not.toEqual([]);
  return `| Flag | Here |\n| --- | --- |\n${rows.join("")}`;
}

// After changing a flag, `npx vitest run manual.test --update` rewrites the tables.
test.each(["command-line.md", "from-spirv-opt.md"])("the tables of flags in %s are those of --help", async (name) => {
  const path = join(import.meta.dirname, "..", "..", "..", "docs", name);
  const page = readFileSync(path, "utf8");
  const marked = /^(<!-- generated: (.*) -->\n)(?:\|.*\n)*/gm;
  expect(page).toMatch(marked);
  await expect(page.replace(marked, (_, mark, heading) => mark + tableUnder(heading))).toMatchFileSnapshot(path);
});
