import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { ROOT } from "../conformance/support/programs.js";
import { Project, tarballOf } from "../packaging/support/project.js";
import { Workspace } from "./support/bazel.js";
import { startHttpCache } from "./support/http-cache.js";

const BUILD = `load("@spirvana//bazel:defs.bzl", "spirv_optimize")
spirv_optimize(name = "fast", srcs = glob(["shaders/**"]))
spirv_optimize(name = "small", srcs = ["shaders/lighting.spv"], flags = ["-Oconfig=$(location flags)"], data = ["flags"])
spirv_optimize(name = "broken", srcs = ["broken.spv"], tags = ["manual"])
`;
const SHADERS = {
  "lighting.spv": "lighting.spv",
  "deep/with blank.spv": "skinning.spv",
  "fraction.spvasm": "fraction.spvasm",
};

/** Each has an installation of its own, at another path. */
function checkout() {
  const project = new Project();
  project.install(tarballOf("cli"));
  for (const [name, example] of Object.entries(SHADERS))
    cpSync(join(ROOT, "examples", example), project.path(`shaders/${name}`));
  project.write("BUILD", BUILD);
  project.write("flags", "-Os --strip-debug");
  project.write("broken.spv", "?");
  const workspace = new Workspace(project.folder, "node_modules/@spirvana/cli");
  const bytesOf = (path: string) => readFileSync(project.path(path));
  const direct = (...args: string[]) => {
    project.run("spirvana", ...args, "-o", "direct.spv");
    return bytesOf("direct.spv");
  };
  /** Builds, checks every output against the plain command's, and gives Bazel's count of processes. */
  const build = (...flags: string[]) => {
    const { status, stderr } = workspace.bazel("build", "//:all", ...flags);
    expect(status, stderr).toBe(0);
    for (const name of Object.keys(SHADERS)) {
      expect(bytesOf(`bazel-bin/fast/shaders/${name.replace(".spvasm", ".spv")}`)).toEqual(
        direct("-O", `shaders/${name}`),
      );
    }
    expect(bytesOf("bazel-bin/small/shaders/lighting.spv")).toEqual(direct("@flags", "shaders/lighting.spv"));
    return stderr;
  };
  const rebuild = (...flags: string[]) => {
    workspace.bazel("clean");
    return build(...flags);
  };
  return { project, workspace, build, rebuild };
}

let first: ReturnType<typeof checkout>;
beforeAll(() => {
  first = checkout();
});
afterAll(() => first.workspace.close());

test("one multiplex worker optimizes every module, and an edit redoes one", () => {
  const log = first.build("--worker_verbose");
  expect(log).toMatch(/\b4 worker/);
  expect(new Set(log.match(/multiplex-worker-\S*\.log/g)).size, log).toBe(1);
  writeFileSync(first.project.path("flags"), "-Os");
  expect(first.build()).toMatch(/\b1 worker/);
});

test("a bad module fails its action with our message", () => {
  expect(first.workspace.bazel("build", "//:broken")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("spirvana: broken.spv: line 1"),
  });
});

test.each([
  [["--worker_sandboxing", "--experimental_worker_multiplex_sandboxing"], /\b4 worker/],
  [["--noworker_multiplex"], /\b4 worker/],
  [["--spawn_strategy=sandboxed"], /\b4 \S+-sandbox/],
])("it builds with %j", (flags, processes) => {
  expect(first.rebuild(...flags)).toMatch(processes);
});

test("an action runs from copies of its declared inputs alone, as on a remote machine", () => {
  first.rebuild();
  const {
    actions: [action],
  } = JSON.parse(first.workspace.bazel("aquery", "//:small", "--output=jsonproto", "--include_param_files").stdout);
  const inputs = /Inputs: \[(.*)\]/.exec(first.workspace.bazel("aquery", "//:small").stdout)?.[1]?.split(", ") ?? [];
  const root = first.workspace.bazel("info", "execution_root").stdout.trim();
  const remote = new Project();
  for (const path of inputs) cpSync(join(root, path), remote.path(path), { dereference: true });
  const output = action.arguments[action.arguments.indexOf("-o") + 1];
  remote.write(join(dirname(output), "placeholder"), "");
  execFileSync(remote.path(action.arguments[0]), action.arguments.slice(1), { cwd: remote.folder, env: {} });
  expect(readFileSync(remote.path(output))).toEqual(readFileSync(join(root, output)));
});

test("a second checkout gets every result from an HTTP cache", async () => {
  const cache = await startHttpCache();
  onTestFinished(async () => void (await cache.stop()));
  await vi.waitFor(() => fetch(cache.url), { timeout: 30_000 });
  first.project.write("flags", "-Os --strip-debug");
  expect(first.rebuild(`--remote_cache=${cache.url}`)).toMatch(/\b4 worker/);
  const second = checkout();
  onTestFinished(() => second.workspace.close());
  const log = second.build(`--remote_cache=${cache.url}`);
  expect(log).toMatch(/\b4 remote cache hit/);
  expect(log).not.toMatch(/\d worker/);
});
