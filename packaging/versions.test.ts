import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../conformance/support/programs.js";
import { Project, tool } from "./support/project.js";
import { manifestIn, manifestOf, PACKAGES } from "./support/workspace.js";

/** The packages whose versions `changeset version` changes, in a copy of the manifests with one patch pending. */
function bumpedBy(changed: string): string[] {
  const copy = new Project();
  const manifests = [".", "apps/playground", ...PACKAGES.map((name) => `packages/${name}`)].map(
    (at) => `${at}/package.json`,
  );
  for (const file of [...manifests, "pnpm-workspace.yaml", ".changeset/config.json"])
    cpSync(join(ROOT, file), copy.path(file));
  symlinkSync(join(ROOT, "node_modules"), copy.path("node_modules"));
  copy.write(".changeset/fix.md", `---\n"@spirvana/${changed}": patch\n---\n\nFix a fault.\n`);
  copy.run(tool("changeset"), "version");
  expect(readFileSync(copy.path(`packages/${changed}/CHANGELOG.md`), "utf8")).toContain("Fix a fault.");
  return PACKAGES.filter((name) => manifestIn(copy.path(`packages/${name}`)).version !== manifestOf(name).version);
}

test.each([
  ["cli", ["cli"]],
  ["passes", ["cli", "passes", "program"]],
  ["fold", ["cli", "fold", "interp", "passes", "program"]],
  ["numeric", PACKAGES],
])("a change to %s bumps it and its dependents, and nothing else", (changed, bumped) => {
  expect(bumpedBy(changed)).toEqual(bumped);
});
