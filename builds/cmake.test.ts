import { appendFileSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { ROOT } from "../conformance/support/programs.js";
import { Project, tarballOf } from "../packaging/support/project.js";

let installed: Project;
beforeAll(() => {
  installed = new Project();
  installed.install(tarballOf("cli"));
});

const LISTS = `cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES NONE)
find_package(Spirvana REQUIRED)
spirvana_add_shaders(shaders SOURCES a.frag "with blank/b.comp" ready.spv FLAGS -Os --strip-debug COMPILE_FLAGS -DSCALE=2.0)
add_custom_command(OUTPUT pack COMMAND \${CMAKE_COMMAND} -E touch pack DEPENDS \${shaders_OUTPUTS} COMMENT "Packing shaders")
add_custom_target(game ALL DEPENDS pack)
add_dependencies(game shaders)
`;

const servedSoFar = () =>
  Number(/(\d+) commands? served/.exec(installed.run("spirvana", "server", "status"))?.[1] ?? 0);

test.each([
  ["Ninja", [], 3],
  ["Unix Makefiles", ["-DSPIRVANA_COMPILER=glslc"], 3],
  ["Ninja", ["-DSPIRVANA_LAUNCHER=OFF"], 0],
])("with %s %j, editing one shader rebuilds one", (generator, options, served) => {
  const project = new Project(installed);
  project.write("CMakeLists.txt", LISTS);
  project.write("tint.glsl", "const float TINT = 0.25;\n");
  project.write(
    "a.frag",
    `#version 450
    #extension GL_GOOGLE_include_directive : require
    #include "tint.glsl"
    layout(location = 0) out float shade;
    void main() { float scaled = TINT * SCALE; shade = scaled; }\n`,
  );
  cpSync(join(ROOT, "examples", "histogram.comp"), project.path("with blank/b.comp"));
  cpSync(join(ROOT, "examples", "lighting.spv"), project.path("ready.spv"));
  const prefix = `-DCMAKE_PREFIX_PATH=${installed.path("node_modules/@spirvana/cli")}`;
  project.run("cmake", "-S", ".", "-B", "build", "-G", generator, prefix, ...options);
  const steps = () =>
    (project.run("cmake", "--build", "build").match(/(Compiling|Optimizing|Packing) .*/g) ?? []).sort();
  const listing = () => project.run("spirvana", "dis", "build/shaders/a.frag.spv");

  const before = servedSoFar();
  expect(steps()).toHaveLength(6);
  expect(servedSoFar() - before).toBe(served);
  for (const name of ["a.frag.spv", "with blank/b.comp.spv", "ready.spv"])
    project.run("spirv-val", `build/shaders/${name}`);
  project.run("spirvana", "-Os", "--strip-debug", "ready.spv", "-o", "direct.spv");
  expect(readFileSync(project.path("build/shaders/ready.spv"))).toEqual(readFileSync(project.path("direct.spv")));
  expect(listing()).toContain("%float 0.5");
  expect(steps()).toEqual([]);

  project.write("tint.glsl", "const float TINT = 0.125;\n");
  expect(steps()).toEqual(["Compiling a.frag", "Optimizing a.frag.spv", "Packing shaders"]);
  expect(listing()).toContain("%float 0.25");

  // An edit that changes no output stops there, where the generator can tell.
  appendFileSync(project.path("a.frag"), "// A comment.\n");
  expect(steps()).toEqual([
    "Compiling a.frag",
    "Optimizing a.frag.spv",
    ...(generator === "Ninja" ? [] : ["Packing shaders"]),
  ]);
  expect(steps()).toEqual([]);
});

test("two sources with one output are refused", () => {
  const project = new Project(installed);
  project.write("CMakeLists.txt", LISTS.replace("ready.spv", "ready.spv ready.spvasm"));
  const prefix = `-DCMAKE_PREFIX_PATH=${installed.path("node_modules/@spirvana/cli")}`;
  expect(() => project.run("cmake", "-S", ".", "-B", "build", prefix, "-DSPIRVANA_LAUNCHER=OFF")).toThrow(
    /written\s+over/,
  );
});
