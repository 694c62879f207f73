import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../conformance/support/programs.js";
import { Project, tarballOf } from "../packaging/support/project.js";

test("an installed package builds its launcher with no warning, and Ninja ends though the resident process stays", () => {
  const project = new Project();
  project.install(tarballOf("cli"));
  project.run("env", "CC=cc -Wall -Wextra -Werror", "spirvana", "launcher", "tools");
  project.run("spirvana", "server", "stop");
  project.write(
    "build.ninja",
    `rule optimize\n  command = tools/spirv-opt -O $in -o $out\nbuild out.spv: optimize ${join(ROOT, "examples", "lighting.spv")}\n`,
  );
  project.run("timeout", "60", "ninja");
  project.run("spirv-val", "out.spv");
  expect(project.run("spirvana", "server", "status")).toContain("1 command served");
});
