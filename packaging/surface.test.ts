import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { expect, test } from "vitest";
import { ROOT } from "../conformance/support/programs.js";
import { entryPointsOf, LIBRARIES } from "./support/workspace.js";

/** The declarations of all that an entry point exports or leads to, each under a line about its doc comment. */
function surfaceOf(name: string, types: string): string {
  const folder = join(ROOT, "packages", name);
  const entry = join(folder, types);
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, "package.json"),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: entry,
      newlineKind: "lf",
      compiler: {
        overrideTsconfig: { compilerOptions: { target: "es2023", module: "nodenext", types: [] }, files: [entry] },
      },
      apiReport: {
        enabled: true,
        reportFolder: tmpdir(),
        reportTempFolder: tmpdir(),
        reportFileName: "surface",
        includeForgottenExports: true,
      },
    },
  });
  Extractor.invoke(config, { localBuild: true, messageCallback: (message) => (message.handled = true) });
  return /```ts\n+(.*)\n\/\/ \(No @packageDoc/s.exec(readFileSync(join(tmpdir(), "surface.api.md"), "utf8"))?.[1] ?? "";
}

const entryPoints = LIBRARIES.flatMap((name) => entryPointsOf(name).map((entry) => ({ name, ...entry }))).filter(
  ({ specifier }) => !specifier.endsWith("/internal"),
);

test.each(entryPoints)("$specifier exports what its listing says, each with a doc comment", async (entry) => {
  const surface = surfaceOf(entry.name, entry.types);
  expect(surface).toMatch(/^\/\/ @public\nexport (function|const|class) /m);
  expect(surface.match(/(?<=^\/\/ @public \(undocumented\)\n)export .*/gm) ?? []).toEqual([]);
  const listing = surface.replace(/^ *\/\/.*\n/gm, "");
  const file = `surface/${entry.specifier.split("/").slice(1).join("-")}.txt`;
  await expect(listing, "if the change is meant, run `npm run surface`").toMatchFileSnapshot(file);
});
