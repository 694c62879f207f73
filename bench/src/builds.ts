// Whole builds, in which only the optimizer differs.
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Workspace } from "../../builds/support/bazel.js";
import { run, SPIRVANA, scratchFile } from "../../conformance/support/programs.js";
import { provideTools } from "../../conformance/support/tools.js";
import { type Cost, cost, medians, table } from "./measure.js";
import { launcher, stopResident } from "./resident.js";

const SHADERS: number = 500;
const NAMES: readonly string[] = Array.from({ length: SHADERS }, (_, index): string => `${index}.spv`);

/** A folder whose `in` has that many of the modules, evenly spread. */
function projectOf(modules: readonly string[]): string {
  const folder = scratchFile("project");
  mkdirSync(join(folder, "in"), { recursive: true });
  for (const [index, name] of NAMES.entries()) {
    copyFileSync(modules[Math.floor((index * modules.length) / SHADERS)] as string, join(folder, "in", name));
  }
  return folder;
}

function compare(system: string, runs: number, works: Record<"ours" | "peer", () => Cost>): void {
  const { ours, peer } = medians(runs, works);
  table(`A clean build of ${SHADERS} shaders`, {
    [system]: { seconds: ours.seconds, "spirv-opt seconds": peer.seconds, "speed-up": peer.seconds / ours.seconds },
  });
}

export function ninjaBuild(modules: readonly string[], runs: number): void {
  provideTools(["ninja"]);
  const folder = projectOf(modules);
  const steps = NAMES.map((name): string => `build out/${name}: optimize in/${name}\n`).join("");
  const build = (program: string) => (): Cost => {
    stopResident();
    rmSync(join(folder, "out"), { recursive: true, force: true });
    const rule = `rule optimize\n  command = "${program}" -O --scalar-block-layout $in -o $out\n`;
    writeFileSync(join(folder, "build.ninja"), rule + steps);
    return cost(["ninja", "--quiet", "-C", folder]);
  };
  compare("Ninja", runs, { ours: build(launcher("spirv-opt")), peer: build("spirv-opt") });
}

/** spirv-opt gets the cheapest rule there is: one action that runs it, with no shell. */
const PEER_RULE: string = `def _peer(ctx):
    outputs = [ctx.actions.declare_file("peer/" + source.basename) for source in ctx.files.srcs]
    for source, output in zip(ctx.files.srcs, outputs):
        arguments = ["-O", "--scalar-block-layout", source.path, "-o", output.path]
        ctx.actions.run(executable = ctx.attr.program, arguments = arguments, inputs = [source], outputs = [output])
    return [DefaultInfo(files = depset(outputs))]

peer = rule(_peer, attrs = {"srcs": attr.label_list(allow_files = True), "program": attr.string()})
`;

export function bazelBuild(modules: readonly string[], runs: number): void {
  provideTools(["bazel"]);
  const folder = projectOf(modules);
  const workspace = new Workspace(folder, dirname(dirname(SPIRVANA)));
  writeFileSync(join(folder, "peer.bzl"), PEER_RULE);
  writeFileSync(
    join(folder, "BUILD"),
    `load("@spirvana//bazel:defs.bzl", "spirv_optimize")
load(":peer.bzl", "peer")
spirv_optimize(name = "ours", srcs = glob(["in/*"]))
peer(name = "peer", srcs = glob(["in/*"]), program = ${JSON.stringify(run("sh", "-c", "command -v spirv-opt").trim())})
`,
  );
  // Cleaning stops the worker too. The analysis is the same work for both, and is left out.
  const build = (target: string) => (): Cost => {
    workspace.bazel("clean");
    workspace.bazel("build", "--nobuild", target);
    return cost(["env", "-C", folder, ...workspace.command("build", target)]);
  };
  try {
    compare("Bazel", runs, { ours: build("//:ours"), peer: build("//:peer") });
  } finally {
    workspace.close();
  }
}
