import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { ROOT } from "../conformance/support/programs.js";
import { Project, tarballOf, tool } from "./support/project.js";

const SHADER = join(ROOT, "examples", "lighting.spv");

// An install from git takes what is committed, so it does not see changes in the work tree.
test.each([
  ["its tarball", tarballOf("cli"), "@spirvana/cli"],
  ["git", `git+${pathToFileURL(ROOT)}`, "spirvana"],
])("the command installs from %s, with its licences, and optimizes a shader", (from, specifier, name) => {
  const project = new Project();
  project.install(specifier);
  project.run("spirvana", "-O", SHADER, "-o", "out.spv");
  project.run("spirv-val", "--target-env", "vulkan1.3", "out.spv");
  expect(statSync(project.path("out.spv")).size).toBeLessThan(statSync(SHADER).size);

  const read = (file: string) => readFileSync(project.path(`node_modules/${name}/${file}`), "utf8");
  expect(read("LICENSE")).toContain("MIT");
  const notices = read(`${from === "git" ? "packages/cli/" : ""}dist/THIRD-PARTY-NOTICES.txt`);
  for (const owner of ["The Khronos Group", "tinypool"]) expect(notices).toContain(owner);
});

test("the command's tarball passes publint", () => {
  expect(new Project().run(tool("publint", "packaging"), "run", tarballOf("cli"), "--strict")).toContain("All good");
});
