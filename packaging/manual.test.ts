// Runs every `sh`, `ts` and `js` block of the manual, a page's blocks in order, in a project that has the packages and
// examples/. A sample may use `bytes` for a shader. A block that cannot run follows the line `<!-- not run -->`.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT } from "../conformance/support/programs.js";
import { Project } from "./support/project.js";
import { runSamples, samplesIn } from "./support/samples.js";
import { PACKAGES } from "./support/workspace.js";

const PAGES = [
  ...[".", "examples", "apps/playground", ...PACKAGES.map((name) => `packages/${name}`)].map((at) => `${at}/README.md`),
  ...readdirSync(join(ROOT, "docs")).flatMap((name) => (name.endsWith(".md") ? [`docs/${name}`] : [])),
];

describe.each(PAGES)("%s", (page) => {
  const text = readFileSync(join(ROOT, page), "utf8");
  const samples = samplesIn(text);

  test("links only to files that exist", () => {
    const prose = text.replace(/```[\s\S]*?```|`[^`\n]*`/g, "");
    const targets = Array.from(prose.matchAll(/\]\((?!\w+:)([^)#]+)/g), ([, target = ""]) => target);
    expect(targets.filter((target) => !existsSync(join(ROOT, dirname(page), target)))).toEqual([]);
  });

  if (samples.length === 0) return;
  test(`has ${samples.length} samples that run`, () => runSamples(Project.withExamples(), samples));
});
