import { statSync } from "node:fs";
import { join } from "node:path";
import { ROOT, scratchFile } from "../../conformance/support/programs.js";
import { attempt, type Cost, cost, costOfOne, medians, ours, PATIENCE_SECONDS, table, theirs } from "./measure.js";
import { generateSized, SHAPES } from "./shapes.js";

const alone = (input: string): string[] => ours(input, "-o", scratchFile("ours.spv"));
const kilobytesOf = (path: string): number => statSync(path).size / 1024;

export function startUp(runs: number): void {
  const shader = join(ROOT, "examples", "histogram.spv");
  const costs = medians(3 * runs, {
    "node -e 0": (): Cost => costOfOne([process.execPath, "-e", "0"]),
    spirvana: (): Cost => costOfOne(alone(shader)),
    "spirv-opt": (): Cost => costOfOne(theirs(shader)),
  });
  const rows = Object.entries(costs).map(([name, { seconds, megabytes }]) => [
    name,
    { ms: 1000 * seconds, "peak MB": megabytes, "times node -e 0": seconds / costs["node -e 0"].seconds },
  ]);
  table("One small shader, whole process", Object.fromEntries(rows));
}

/** One process for each module on both sides, by size. The speed-up passes 1 where the two break even. */
export function breakEven(modules: readonly string[], runs: number): void {
  const rows: Record<string, Record<string, number>> = {};
  for (let least = 0, most = 4; least <= Math.max(...modules.map(kilobytesOf)); least = most, most *= 2) {
    const fitting = modules.filter((path): boolean => kilobytesOf(path) >= least && kilobytesOf(path) < most);
    const sample = fitting.filter((_, index): boolean => index % Math.ceil(fitting.length / 10) === 0);
    if (sample.length === 0) continue;
    const each = (command: (input: string) => string[]) => (): Cost =>
      cost(["xargs", "-0", "-I{}", ...command("{}")], sample.join("\0"));
    const { spirvana, peer } = medians(runs, { spirvana: each(alone), peer: each(theirs) });
    rows[`${least} to ${most} KB`] = {
      modules: sample.length,
      "spirvana ms": (1000 * spirvana.seconds) / sample.length,
      "spirv-opt ms": (1000 * peer.seconds) / sample.length,
      "speed-up": peer.seconds / spirvana.seconds,
    };
  }
  table("One process for each module", rows);
}

/** Each shape at one size and at ten times that. */
export function growth(runs: number): void {
  const subjects = [
    ...Object.entries(SHAPES).map(([name, piece]) => ({ name, piece, bytes: 200 << 10, flags: [] })),
    { name: "materials, 1 MB", piece: SHAPES.materials, bytes: 1 << 20, flags: [] },
    { name: "materials, 1 MB, -gVS", piece: SHAPES.materials, bytes: 1 << 20, flags: ["-gVS"] },
  ];
  const rows: Record<string, Record<string, number | string>> = {};
  for (const { name, piece, bytes, flags } of subjects) {
    const [smallPath, largePath] = [generateSized(piece, bytes, flags), generateSized(piece, 10 * bytes, flags)];
    const { small, large } = medians(runs, {
      small: (): Cost => cost(alone(smallPath)),
      large: (): Cost => cost(alone(largePath)),
    });
    const peer = attempt(["timeout", String(PATIENCE_SECONDS), ...theirs(smallPath)]);
    rows[name] = {
      KB: kilobytesOf(smallPath),
      seconds: small.seconds,
      "speed-up": peer ? peer.seconds / small.seconds : "spirv-opt did not finish",
      "large KB": kilobytesOf(largePath),
      "large seconds": large.seconds,
      "large peak MB": large.megabytes,
      growth: large.seconds / small.seconds,
    };
  }
  table("Growth", rows);
}
