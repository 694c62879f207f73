// The launcher's Windows side, built by MinGW and run under Wine with Node's Windows build.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, copyFileSync, existsSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ROOT, run, scratchFile, spirvana } from "../conformance/support/programs.js";
import { PREFIX } from "../conformance/support/tools.js";
import { Project } from "../packaging/support/project.js";

const CLI = join(ROOT, "packages", "cli");
const NODE = join(PREFIX, "windows", "node.exe");
const SHADER = join(ROOT, "examples", "histogram.spv");

const project = new Project();
const env = {
  PATH: process.env.PATH,
  LANG: "C.UTF-8",
  WINEPREFIX: project.path("wine"),
  WINEDEBUG: "-all",
  // Wine would offer to download these.
  WINEDLLOVERRIDES: "mscoree,mshtml=",
};

/** The streams are files, because Node cannot open the pipes that Wine passes on. */
async function wine(args: string[], input = "") {
  const paths = [scratchFile("in", input), scratchFile("out", ""), scratchFile("errors", "")];
  const stdio = paths.map((path) => openSync(path, "r+"));
  const [status] = await once(spawn("nice", ["wine", ...args], { cwd: project.folder, env, stdio }), "exit");
  stdio.forEach(closeSync);
  const [, bytes, errors] = paths.map((path) => readFileSync(path));
  return { status, bytes, stdout: String(bytes), stderr: String(errors) };
}

let optimized: Buffer;

beforeAll(async () => {
  if (!existsSync(NODE)) {
    run(
      "micromamba",
      "create",
      "-y",
      "-q",
      "-p",
      join(NODE, ".."),
      "--platform",
      "win-64",
      "-c",
      "conda-forge",
      "nodejs=20",
    );
  }
  const paths = { NODE, SCRIPT: join(CLI, "bin", "spirvana.cjs"), BUNDLE: join(CLI, "dist", "spirvana.cjs") };
  const definitions = Object.entries(paths).map(([name, path]) => `-D${name}="Z:${path}"`);
  const flags = ["-O2", "-Wall", "-Wextra", "-Werror", "-municode", ...definitions];
  run("x86_64-w64-mingw32-gcc", ...flags, join(CLI, "launcher", "launcher.c"), "-o", project.path("spirvana.exe"));
  for (const name of ["spirv-opt", "spirv-dis"])
    copyFileSync(project.path("spirvana.exe"), project.path(`${name}.exe`));
  copyFileSync(SHADER, project.path("é a.spv"));
  spirvana("-O", SHADER, "-o", project.path("expected.spv"));
  optimized = readFileSync(project.path("expected.spv"));
  await wine(["winecfg", "-v", "win10"]);
});

afterAll(() => void spawnSync("wineserver", ["-k"], { env }));

test("launchers that race start one resident process, which serves them all", async () => {
  const outputs = ["1.spv", "2.spv", "3.spv", "4.spv"];
  const results = await Promise.all(outputs.map((name) => wine(["spirv-opt.exe", "-O", "é a.spv", "-o", name])));
  expect(results).toMatchObject(outputs.map(() => ({ status: 0, stderr: "" })));
  for (const name of outputs) expect(readFileSync(project.path(name))).toEqual(optimized);
  expect((await wine(["spirvana.exe", "server", "status"])).stdout).toMatch(/^process \d+.*: 4 commands served.*\n$/);
});

test("the standard streams and the exit status are passed on", async () => {
  expect(await wine(["spirv-opt.exe", "-O", "é a.spv", "-o", "-"])).toMatchObject({ status: 0, bytes: optimized });
  expect(await wine(["spirv-dis.exe", "--no-header", "--no-indent"], "OpNop")).toMatchObject({
    status: 0,
    stdout: "OpNop\n",
  });
  expect(await wine(["spirv-dis.exe", "absent.spv"])).toMatchObject({
    status: 1,
    stderr: "spirvana: absent.spv: cannot read: no such file or directory\n",
  });
});

test("a batch finds its files by a pattern", async () => {
  expect(await wine(["spirvana.exe", "-O", "é*.spv", "--out-dir", "out\\deep", "--quiet"])).toMatchObject({
    status: 0,
    stderr: "",
  });
  expect(readFileSync(project.path("out/deep/é a.spv"))).toEqual(optimized);
});

test("a command that is declined runs plain, under the same name and with the same arguments", async () => {
  expect(await wine(["spirv-dis.exe", "é a.spv", "-o", "reduce"])).toMatchObject({ status: 0, stderr: "" });
  expect(readFileSync(project.path("reduce"), "utf8")).toBe(spirvana("dis", SHADER));
  expect((await wine(["spirvana.exe", "server", "status"])).stdout).toContain("1 declined");
});

test("the process stops when it is told to", async () => {
  expect((await wine(["spirvana.exe", "server", "stop"])).stdout).toMatch(/^process \d+ stopped\n$/);
  expect((await wine(["spirvana.exe", "server", "status"])).stdout).toBe("no resident process is running\n");
});
