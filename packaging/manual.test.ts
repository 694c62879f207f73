// Runs every `sh`, `ts` and `js` block of the manual, a page's blocks in order, in a project that has the packages and
// examples/. A sample may use `bytes` for a shader. A block that cannot run follows the line `<!-- not run -->`.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT } from "../conformance/support/programs.js";
import { Project } from "./support/project.js";
import { manifestIn, PACKAGES } from "./support/workspace.js";

const PAGES = [
  ...[".", "examples", "apps/playground", ...PACKAGES.map((name) => `packages/${name}`)].map((at) => `${at}/README.md`),
  ...readdirSync(join(ROOT, "docs")).flatMap((name) => (name.endsWith(".md") ? [`docs/${name}`] : [])),
];

const BLOCK = /(?<!<!-- not run -->\n\n?)^```(sh|ts|js)\n([\s\S]*?)^```$/gm;

/** `npm start` is the command. CI runs the other scripts and the installs itself, so here they need only exist. */
const SHELL_PRELUDE = `set -euo pipefail
npm() {
  case $1 in
    start) shift; [[ \${1-} == -- ]] && shift; spirvana "$@" ;;
    run) [[ " ${Object.keys(manifestIn(ROOT).scripts ?? {}).join(" ")} " == *" $2 "* ]] ;;
    install | test) ;;
    *) return 1 ;;
  esac
}
tsx() { node --import ${JSON.stringify(import.meta.resolve("tsx"))} "$@"; }
npx() { "$@"; }
`;

const SAMPLE_PRELUDE = `import { readFileSync } from "node:fs";
declare global { var bytes: Uint8Array; }
globalThis.bytes = readFileSync("examples/lighting.spv");
`;

describe.each(PAGES)("%s", (page) => {
  const text = readFileSync(join(ROOT, page), "utf8");
  const blocks = Array.from(text.matchAll(BLOCK), ([, language, code = ""], at) => ({
    language,
    code,
    file: `samples/${at}`,
  }));

  test("links only to files that exist", () => {
    const prose = text.replace(/```[\s\S]*?```|`[^`\n]*`/g, "");
    const targets = Array.from(prose.matchAll(/\]\((?!\w+:)([^)#]+)/g), ([, target = ""]) => target);
    expect(targets.filter((target) => !existsSync(join(ROOT, dirname(page), target)))).toEqual([]);
  });

  if (blocks.length === 0) return;
  test(`has ${blocks.length} samples that run`, () => {
    const project = Project.withExamples();
    project.write("samples/prelude.ts", SAMPLE_PRELUDE);
    for (const { language, code, file } of blocks) {
      project.write(`${file}.${language}`, language === "sh" ? SHELL_PRELUDE + code : code);
    }
    project.compile(["samples"], { types: ["node"], skipLibCheck: true });
    for (const { language, file } of blocks) {
      const command =
        language === "sh" ? ["bash", `${file}.sh`] : ["node", "--import=./samples/prelude.js", `${file}.js`];
      expect(() => project.run(...(command as [string, string]))).not.toThrow();
    }
  });
});
