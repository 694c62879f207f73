import { readdirSync, readFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { compile, listing, run, scratchFile, spirvana } from "./support/programs.js";
import { Device } from "./support/vulkan/device.js";
import { draw } from "./support/vulkan/draw.js";

const FOLDER = join(import.meta.dirname, "pipelines");

const device = new Device();
afterAll(() => device.close());

/** By stage, the outputs that must be left, built-ins aside. */
const PIPELINES: Record<string, Record<string, string>> = {
  plain: { vert: "screenUv sometimes uv", frag: "colour" },
  packed: { vert: "high surface weights whole", frag: "colour" },
  long: { vert: "uv", tesc: "total uv weight", tese: "uv", geom: "order uv", frag: "colour" },
  meshlets: { task: "", mesh: "shade uv", frag: "colour" },
};

const outputsOf = (binary: string) =>
  (listing(binary).match(/(?<=^%)(?!gl_)[a-z]\w*(?= = OpVariable \S+ Output)/gm) ?? []).sort().join(" ");

const BUILDS = Object.keys(PIPELINES).flatMap((name) => [
  { name, env: "vulkan1.3", debug: [], preset: "-O" },
  { name, env: name === "meshlets" ? "vulkan1.2" : "vulkan1.0", debug: ["-gVS"], preset: "-Os" },
]);

test.each(BUILDS)("$name for $env with $preset loses outputs, and draws the same", ({ name, env, debug, preset }) => {
  const sources = readdirSync(FOLDER).filter((file) => file.startsWith(`${name}.`));
  const before = sources.map((file) => compile(join(FOLDER, file), env, debug));
  const folder = scratchFile("stages");
  spirvana("stages", preset, ...before, "--out-dir", folder);
  const after = before.map((path) => join(folder, basename(path)));
  const byStage = <T>(paths: string[], of: (path: string) => T) =>
    Object.fromEntries(paths.map((path, index) => [extname(sources[index] ?? "").slice(1), of(path)]));

  for (const path of after) run("spirv-val", "--target-env", env, path);
  expect(byStage(after, outputsOf)).toEqual(PIPELINES[name]);
  expect(after.map((path) => listing(path)).join()).not.toMatch(/ (Normalize|Exp) %/);
  // The harness draws vertices, and no mesh tasks.
  if (name === "meshlets") return;
  const [expected = [], pixels = []] = [before, after].map((paths) =>
    draw(
      device,
      byStage(paths, (path) => readFileSync(path)),
    ),
  );
  expect(new Set(expected).size).toBeGreaterThan(100);
  // A constant that was interpolated may have been rounded.
  expect(pixels.filter((value, at) => !(Math.abs(value - (expected[at] as number)) < 1e-5))).toEqual([]);
});
