import { readdirSync, statSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { ROOT } from "../conformance/support/programs.js";
import { Project } from "./support/project.js";
import { manifestIn } from "./support/workspace.js";

let project: Project;
beforeAll(() => {
  project = Project.withExamples();
  project.install(`vitest@${manifestIn(ROOT).devDependencies?.vitest}`);
  project.compile(["examples"], { types: ["node"], skipLibCheck: true });
});

test.each([
  ["half-arithmetic", /stored as 0x2e66[\s\S]*NearestEven: 105\.1875\n/],
  ["list-bindings", /set 0, binding 1: camera, uniformBuffer, read\n {2}viewProjection at byte 0\n/],
  ["custom-pass", /Texture reads: [1-9] before, 0 after/],
  ["build-shader", /^finished .*1\.5,4\.5,9\.5/],
  ["count-reads", /As compiled: \D+4\D+\n-O: \D+3\D+\n/],
  ["custom-rule", /i64 z3\nhalve-double: \S+ refuted by x = 0x80\n.* 2 with the built-in rules, 0 with ours/],
  ["specialize", /true: \d+ bytes, may discard\n.*false: \d+ bytes, never discards/],
])("the example %s", (name, output) => {
  expect(project.run("node", `examples/${name}/main.js`)).toMatch(output);
});

test("the example shader-test passes", () => {
  const report = project.run("npx", "vitest", "run", "--reporter=json", "examples/shader-test/histogram.test.ts");
  expect(JSON.parse(report)).toMatchObject({ numPassedTests: 2, numFailedTests: 0 });
});

test("the CMake project optimizes its shaders, and then has nothing to do", () => {
  const prefix = `-DCMAKE_PREFIX_PATH=${project.path("../node_modules/@spirvana/cli")}`;
  project.run("cmake", "-S", "examples/cmake", "-B", "build", "-G", "Ninja", prefix);
  project.run("cmake", "--build", "build");
  expect(readdirSync(project.path("build/optimized/shaders"))).toEqual(["screen.vert.spv", "tonemap.frag.spv"]);
  for (const name of readdirSync(project.path("build/optimized/shaders"))) {
    project.run("spirv-val", `build/optimized/shaders/${name}`);
    const sizeIn = (folder: string) => statSync(project.path(`build/${folder}/shaders/${name}`)).size;
    expect(sizeIn("optimized")).toBeLessThan(sizeIn("optimized.compiled"));
  }
  expect(project.run("cmake", "--build", "build")).toContain("no work to do");
});
