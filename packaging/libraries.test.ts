import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { beforeAll, describe, expect, test } from "vitest";
import { Project, tarballOf, tool } from "./support/project.js";
import { entryPointsOf, LIBRARIES, manifestIn, SOLVER, withDependencies } from "./support/workspace.js";

/** The most that a browser bundle may weigh, minified and gzipped, by what it takes from a package. */
const BUDGETS: [library: string, imports: string, bytes: number][] = [
  ["numeric", "*", 30_000],
  ["ir", "{ decode, encode }", 80_000],
  ["passes", "{ optimize }", 250_000],
  ["passes", "{ deadCode, runPasses }", 140_000],
  ["validate", "{ validate }", 150_000],
];

describe.each(LIBRARIES)("%s, installed alone", (name) => {
  const project = new Project();
  const installed = project.path(`node_modules/@spirvana/${name}`);
  const bundle = (contents: string) =>
    buildSync({
      stdin: { contents, resolveDir: project.folder },
      bundle: true,
      minify: true,
      format: "esm",
      platform: "browser",
      external: ["z3-solver"],
      write: false,
    }).outputFiles[0]?.text ?? "";

  beforeAll(() => project.install(...withDependencies(name).map(tarballOf)));

  test("has its licence and its README, and says that importing it does nothing", () => {
    expect(readdirSync(installed)).toEqual(expect.arrayContaining(["LICENSE", "README.md"]));
    expect(manifestIn(installed)).toMatchObject({ license: "MIT", type: "module", sideEffects: false });
  });

  test("passes publint and are-the-types-wrong", () => {
    expect(project.run(tool("publint", "packaging"), "run", tarballOf(name), "--strict")).toContain("All good");
    expect(() => project.run(tool("attw", "packaging"), tarballOf(name), "--profile", "esm-only")).not.toThrow();
  });

  test("has the same exports from TypeScript, in Node and through a bundler", () => {
    for (const { specifier } of entryPointsOf(name)) {
      // Only the prover may need the optional peer, and it comes last.
      if (specifier === "@spirvana/fold/prove") project.install(SOLVER);
      project.write("main.ts", `import * as all from "${specifier}";\nconsole.log(Object.keys(all).sort().join());`);
      project.compile(["main.ts"], { module: "preserve", types: [], noEmit: true });
      project.compile(["main.ts"], { types: [] });
      project.write("bundle.js", bundle(readFileSync(project.path("main.js"), "utf8")));
      const exported = project.run("node", "main.js");
      expect(exported).toMatch(/^\w+/);
      expect(project.run("node", "bundle.js")).toBe(exported);
    }
  });

  for (const [, imports, bytes] of BUDGETS.filter(([library]) => library === name)) {
    test(`bundles ${imports} to under ${bytes} bytes`, async ({ annotate }) => {
      const { length } = gzipSync(bundle(`export ${imports} from "@spirvana/${name}";`));
      await annotate(`${length} bytes`);
      expect(length).toBeLessThan(bytes);
    });
  }

  if (name === "program") {
    test("adds nothing to a bundle that takes only optimize()", () => {
      const plain = 'export { optimize } from "@spirvana/passes";';
      expect(bundle(`${plain}\nimport "@spirvana/program";`)).toBe(bundle(plain));
      expect(bundle(plain)).not.toMatch(/no module exports it|in one pipeline|after-fixing-constants/);
    });
  }

  if (name === "ir") {
    test("carries the notice of the Khronos grammar", () => {
      expect(readFileSync(`${installed}/THIRD-PARTY-NOTICES.md`, "utf8")).toContain("The Khronos Group");
    });
  }
});
