/** Writes dist: the command as one file, the licences of the libraries in it, and its V8 code cache. */
import { isAscii } from "node:buffer";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildResult, build } from "esbuild";
import { ENGINE_FLAGS, HAS_ENGINE_FLAGS } from "../src/host/engine-flags.js";

const root: string = join(import.meta.dirname, "..");
const dist: string = join(root, "dist");

/** bin/spirvana.cjs calls the bundle as this function. */
const OPENING: string = `(function (module, require, __filename, __dirname) {
  "use strict";
  const importMeta = { get url() { return require("node:url").pathToFileURL(__filename).href; } };`;

// From source, not from the packages' builds, so that their const enums become literals across package boundaries.
const result: BuildResult<{ metafile: true; write: false }> = await build({
  absWorkingDir: root,
  entryPoints: ["src/main.ts"],
  outfile: join(dist, "spirvana.cjs"),
  bundle: true,
  platform: "node",
  format: "cjs",
  target: "node20",
  conditions: ["@spirvana/source"],
  tsconfigRaw: { compilerOptions: { strict: true, target: "es2023", useDefineForClassFields: false } },
  define: {
    "import.meta.dirname": "__dirname",
    "import.meta.filename": "__filename",
    "import.meta.url": "importMeta.url",
  },
  banner: { js: OPENING },
  footer: { js: "})" },
  // A `vm.Script` has no `import()`.
  supported: { "dynamic-import": false },
  minify: true,
  legalComments: "none",
  metafile: true,
  write: false,
});

function licenceOf(folder: string): string {
  const file = readdirSync(join(root, folder)).find((name): boolean => /^licen[cs]e/i.test(name));
  if (file === undefined) throw new Error(`${folder} has no licence file`);
  return `${folder.replace(/.*node_modules\//, "")}\n\n${readFileSync(join(root, folder, file), "utf8")}`;
}

const libraries: Set<string> = new Set(
  Object.keys(result.metafile.inputs).flatMap(
    (path): string[] => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  ),
);

const grammarNotice: string = readFileSync(join(root, "..", "ir", "THIRD-PARTY-NOTICES.md"), "utf8");

mkdirSync(dist, { recursive: true });
for (const name of readdirSync(dist)) if (name.endsWith(".cache")) rmSync(join(dist, name), { force: true });
for (const { path, contents } of result.outputFiles) {
  if (!isAscii(contents)) throw new Error("the bundle must be ASCII: escape the others in regular expressions");
  writeFileSync(path, contents);
}
writeFileSync(join(dist, "THIRD-PARTY-NOTICES.txt"), [grammarNotice, ...[...libraries].map(licenceOf)].join("\n\n"));

// The pool starts its threads from this path, beside its own code.
await build({
  absWorkingDir: root,
  entryPoints: ["node_modules/tinypool/dist/entry/worker.js"],
  outfile: join(dist, "entry", "worker.js"),
  bundle: true,
  platform: "node",
  format: "esm",
});

// V8 refuses a cache that was made under other flags, so each kind of run has its own.
const saver: string = join(root, "scripts", "save-code-cache.cjs");
const env: NodeJS.ProcessEnv = { ...process.env, NODE_OPTIONS: "" };
execFileSync(process.execPath, [saver], { stdio: "inherit", env });
if (HAS_ENGINE_FLAGS) {
  const restarted = { stdio: "inherit", env: { ...env, SPIRVANA_PARENT: String(process.pid) } } as const;
  execFileSync(process.execPath, [...ENGINE_FLAGS.batch, saver], restarted);
  // Each start pays for all that its cache holds. Most who call the resident process call it spirv-opt, which validates.
  execFileSync(process.execPath, [...ENGINE_FLAGS.resident, saver, "--validate"], restarted);
}
