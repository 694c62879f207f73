/** The benchmark. docs/benchmarks.md has its usage and method. */
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { build, CASES, STAGES } from "../../conformance/support/cases.js";
import { useScratchFolder } from "../../conformance/support/scratch.js";
import { provideTools } from "../../conformance/support/tools.js";
import { batchBesideSpirvOpt, threads } from "./batches.js";
import { bazelBuild, ninjaBuild } from "./builds.js";
import { throughput, warmCall } from "./library.js";
import { attempt, theirs } from "./measure.js";
import { moduleMemory } from "./memory.js";
import { breakEven, growth, startUp } from "./processes.js";
import { endurance, perFile, stopResident, warmBatchBesideSpirvOpt, warmThreads } from "./resident.js";
import { generateSized, SHAPES } from "./shapes.js";
import { outputSizes } from "./sizes.js";
import { variantsBesideSpirvOpt, variantsChecked, variantsMemory } from "./variants.js";

const { values, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "3" }, only: { type: "string", multiple: true } },
});
const runs: number = Number(values.runs);

let chosen: string[] | undefined;

/** The modules that spirv-opt can optimize, so that both sides do the same work. */
function modules(): string[] {
  if (chosen) return chosen;
  const all = folders.length > 0 ? folders.flatMap(modulesUnder) : ownModules();
  chosen = all.filter((path): boolean => attempt(theirs(path)) !== undefined);
  if (chosen.length === 0) throw new Error("there is no module that spirv-opt can optimize");
  if (chosen.length < all.length) console.log(`Left out: ${all.length - chosen.length} on which spirv-opt fails.`);
  return chosen;
}

function modulesUnder(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.sort().flatMap((name): string | [] => (name.endsWith(".spv") ? join(folder, name) : []));
}

function ownModules(): string[] {
  const shaders = [...CASES, ...STAGES].filter(({ name }): boolean => !name.startsWith("scale-"));
  const generated = Object.values(SHAPES).flatMap((piece): string[] =>
    [4, 8, 16, 32, 64, 128].map((kilobytes): string => generateSized(piece, kilobytes << 10)),
  );
  return [...shaders.map((shader): string => build(shader)), ...generated];
}

const SECTIONS: Readonly<Record<string, () => void>> = {
  size: (): void => outputSizes(modules()),
  "start-up": (): void => startUp(runs),
  batch: (): void => batchBesideSpirvOpt(modules(), runs),
  threads: (): void => threads(modules(), runs),
  "break-even": (): void => breakEven(modules(), runs),
  "per-file": (): void => perFile(modules(), runs),
  "warm-batch": (): void => warmBatchBesideSpirvOpt(modules(), runs),
  "warm-threads": (): void => warmThreads(modules(), runs),
  ninja: (): void => ninjaBuild(modules(), runs),
  bazel: (): void => bazelBuild(modules(), runs),
  endurance,
  passes: (): void => throughput(modules(), runs),
  warm: (): void => warmCall(modules(), runs),
  growth: (): void => growth(runs),
  "module-memory": moduleMemory,
  variants: variantsBesideSpirvOpt,
  "variants-checked": variantsChecked,
  "variants-memory": variantsMemory,
};

const names: string[] = values.only ?? Object.keys(SECTIONS);
if (!Number.isInteger(runs) || runs < 1 || names.some((name): boolean => !Object.hasOwn(SECTIONS, name))) {
  console.error(`usage: npm run bench -- [FOLDER...] [--runs N] [--only ${Object.keys(SECTIONS).join("|")}]...`);
  process.exit(2);
}

provideTools(["spirv-opt", "glslang", "time", "cc"]);
process.on("exit", stopResident);
process.on("exit", useScratchFolder());
console.log(`${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}`);
for (const name of names) SECTIONS[name]?.();
