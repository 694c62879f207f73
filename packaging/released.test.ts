// What the first release showed its users must run unchanged. released.md holds it, and is never written again.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../conformance/support/programs.js";
import { Project } from "./support/project.js";
import { runSamples, samplesIn } from "./support/samples.js";

const sections = readFileSync(join(import.meta.dirname, "released.md"), "utf8")
  .split(/^## /m)
  .slice(1)
  .map((text) => ({ path: text.slice(0, text.indexOf("\n")), text }));
const files = sections.filter(({ path }) => !path.endsWith(".md"));

function releasedProject(): Project {
  const project = Project.withExamples();
  for (const { path, text } of files) project.write(path, /^```\w*\n(.*)^```$/ms.exec(text)?.[1] ?? "");
  return project;
}

/** A page whose samples are still those of the release is run with today's manual. The examples' page builds them. */
function needsRunning({ path, text }) {
  if (path === "examples/README.md" || !existsSync(join(ROOT, path))) return true;
  return JSON.stringify(samplesIn(readFileSync(join(ROOT, path), "utf8"))) !== JSON.stringify(samplesIn(text));
}

test.each(sections.filter(({ path }) => path.endsWith(".md")).filter(needsRunning))(
  "the samples of $path",
  ({ text }) => {
    expect(samplesIn(text)).not.toEqual([]);
    runSamples(releasedProject(), samplesIn(text));
  },
);

test("the programs among the examples", () => {
  const project = releasedProject();
  const programs = files.map(({ path }) => path).filter((path) => path.endsWith(".ts"));
  project.compile(programs, { types: ["node"], skipLibCheck: true });
  const output = programs.map((path) => project.run("node", path.replace(/ts$/, "js"))).join("");
  for (const words of [
    "before, 0 after",
    "2 with the built-in rules, 0 with ours",
    "NearestEven: 105.1875",
    "set 0, binding 1: camera",
    "never discards",
  ]) {
    expect(output).toContain(words);
  }
});
