import { ROOT } from "../../conformance/support/programs.js";
import type { Project } from "./project.js";
import { manifestIn } from "./workspace.js";

/** A block of code in a page of the manual. */
export interface Sample {
  readonly language: string;
  readonly code: string;
}

const BLOCK: RegExp = /(?<!<!-- not run -->\n\n?)^```(sh|ts|js)\n([\s\S]*?)^```$/gm;

/** `npm start` is the command. CI runs the other scripts and the installs itself, so here they need only exist. */
const SHELL_PRELUDE: string = `set -euo pipefail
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

const SAMPLE_PRELUDE: string = `import { readFileSync } from "node:fs";
declare global { var bytes: Uint8Array; }
globalThis.bytes = readFileSync("examples/lighting.spv");
`;

/** A page's `sh`, `ts` and `js` blocks, but for those that follow the line `<!-- not run -->`. */
export function samplesIn(page: string): Sample[] {
  return Array.from(page.matchAll(BLOCK), ([, language = "", code = ""]): Sample => ({ language, code }));
}

/** Type-checks samples and runs them in order, with `bytes` for a shader. It throws unless all succeed. */
export function runSamples(project: Project, samples: readonly Sample[]): void {
  project.write("samples/prelude.ts", SAMPLE_PRELUDE);
  for (const [at, { language, code }] of samples.entries()) {
    project.write(`samples/${at}.${language}`, language === "sh" ? SHELL_PRELUDE + code : code);
  }
  project.compile(["samples"], { types: ["node"], skipLibCheck: true });
  for (const [at, { language }] of samples.entries()) {
    if (language === "sh") project.run("bash", `samples/${at}.sh`);
    else project.run("node", "--import=./samples/prelude.js", `samples/${at}.js`);
  }
}
