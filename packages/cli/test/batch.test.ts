import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { promisify } from "node:util";
import { assemble } from "@spirvana/ir";
import { optimize } from "@spirvana/passes";
import { describe, expect, test } from "vitest";
import { shader } from "../../ir/test/verify/faults.js";
import { threadsThatPay } from "../src/batch/engine.js";
import { dispatch } from "../src/dispatch.js";
import { BIN, exampleBytes, scratch, spirvana } from "./harness.js";

const [a, b] = [exampleBytes("histogram"), exampleBytes("skinning")];
const optimized = (bytes: Uint8Array, flags = ["-O"]) => Buffer.from(optimize(bytes, { flags }).binary);
const run = (cwd: string, line: string, nodeFlags: string[] = []) =>
  spirvana([...line.split(" "), "--quiet"], { cwd, nodeFlags });

function modulesIn(folder: string) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".spv"));
  return Object.fromEntries(names.map((name) => [name.replaceAll(sep, "/"), readFileSync(join(folder, name))]));
}

test("a batch whose caller has gone counts only what it wrote", async () => {
  const cwd = scratch({ "in/a.spv": a, "in/b.spv": b });
  let said = "";
  const host = {
    program: "spirvana",
    workingFolder: cwd,
    startedAt: 0,
    variable: () => undefined,
    terminalWidth: () => undefined,
    write: (_, text) => (said += text),
    isCancelled: () => existsSync(join(cwd, "out/a.spv")),
    expectLongRun: async () => {},
  };
  expect(await dispatch(host, ["-O", "in", "--out-dir", "out"])).not.toBe(0);
  expect(said).toMatch(/1 module written.*; 1 failed/);
  expect(modulesIn(join(cwd, "out"))).toEqual({ "a.spv": optimized(a) });
});

test("a folder's tree is mirrored, and other files go at the top", () => {
  const cwd = scratch({ "in/a.spv": a, "in/deep/b.spv": b, "in/notes.txt": "", "more/c.spv": a, "more/d.spv": b });
  expect(run(cwd, "-O in more/c.spv m*/d.* --out-dir out")).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(modulesIn(join(cwd, "out"))).toEqual({
    "a.spv": optimized(a),
    "deep/b.spv": optimized(b),
    "c.spv": optimized(a),
    "d.spv": optimized(b),
  });
});

test("an output folder inside the input folder is not read back", () => {
  const cwd = scratch({ "a.spv": a, "out/a.spv": b });
  run(cwd, "-O . --out-dir out");
  expect(modulesIn(join(cwd, "out"))).toEqual({ "a.spv": optimized(a) });
});

describe("links", () => {
  function linked(links: Record<string, string>, files = {}) {
    const cwd = scratch({ "in/a.spv": a, ...files });
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(cwd, name));
    return cwd;
  }

  test("a linked subfolder is followed, and a cycle is cut", () => {
    const cwd = linked({ "in/lib": "../common", "common/back": "../in", "in/self": "." }, { "common/b.spv": b });
    expect(run(cwd, "-O in --out-dir out").status).toBe(0);
    expect(modulesIn(join(cwd, "out"))).toEqual({ "a.spv": optimized(a), "lib/b.spv": optimized(b) });
    writeFileSync(join(cwd, "common/b.spv"), "?");
    expect(spirvana(["verify", "in"], { cwd })).toMatchObject({ status: 1, stderr: expect.stringContaining("b.spv") });
  });

  test.each([
    ["the output folder is a link into the input", { out: "in/built" }, "in/built"],
    ["the input has a link to the output folder", { "in/built": "../out" }, "out"],
  ])("results are not read back where %s", (_, links, real) => {
    const cwd = linked(links, { [`${real}/a.spv`]: b });
    expect(run(cwd, "-O in --out-dir out").status).toBe(0);
    expect(modulesIn(join(cwd, real))).toEqual({ "a.spv": optimized(a) });
  });

  test.each([
    ["-O in --out-dir link", "in"],
    ["-O in --out-dir out --report link", "in/a.spv"],
    ["-O in --out-dir out --report link", "out/a.spv"],
    ["-O in/a.spv -o out.spv --report link/a.spv", "in"],
    ["fuzz in/a.spv --seed 1 -o out.spv --log link", "in/a.spv"],
    ["check in/a.spv in/a.spv --save-input link", "in/a.spv"],
  ])("%s is refused if the link leads to %s", (line, target) => {
    const cwd = linked({ link: target });
    expect(spirvana(line.split(" "), { cwd }).status).toBe(2);
    expect([readFileSync(join(cwd, "in/a.spv")), readdirSync(cwd)]).toEqual([a, ["in", "link"]]);
  });

  test("a folder is optimized in place if both have one path", () => {
    const cwd = linked({ link: "in" });
    expect(run(cwd, "-O link --out-dir ./link/").status).toBe(0);
    expect(modulesIn(join(cwd, "in"))).toEqual({ "a.spv": optimized(a) });
  });
});

test.each([
  "-O a.spv -o out.spv @flags --report flags",
  "fuzz a.spv --seed 1 @flags --log flags",
  "reduce a.spv --log steps.json @flags --out-log flags -- true",
])("%s leaves the argument file whole", (line) => {
  const flags = line.includes(" -o ") ? "--quiet" : "-o out.spv";
  const cwd = scratch({ "a.spv": a, flags });
  const result = spirvana(line.split(" "), { cwd });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("would be written over flags") });
  expect(readFileSync(join(cwd, "flags"), "utf8")).toBe(flags);
});

test.each([
  [" --keep-unchanged", [true, false]],
  ["", [false, false]],
])("-O%s leaves these of an unchanged and a changed output alone: %j", (flag, expected) => {
  const changed = optimized(b).fill(1, 40, 41);
  const cwd = scratch({ "in/a.spv": a, "in/b.spv": b, "out/a.spv": optimized(a), "out/b.spv": changed });
  const outputs = ["a", "b"].map((name) => join(cwd, "out", `${name}.spv`));
  for (const path of outputs) utimesSync(path, 1, 1);
  expect(run(cwd, `-O in --out-dir out${flag}`).status).toBe(0);
  expect(outputs.map((path) => statSync(path).mtimeMs === 1000)).toEqual(expected);
  expectAllOptimized(join(cwd, "out"), { "a.spv": a, "b.spv": b });
});

test("--Werror fails a module that gets a warning, even one from the cache", () => {
  const cwd = scratch({ "in/a.spv": a });
  expect(run(cwd, "--loop-peeling in --out-dir first --cache cache").status).toBe(0);
  const result = run(cwd, "--loop-peeling in --out-dir out --cache cache --Werror");
  expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/warning: .*\n.*not written.*\n$/) });
  expect(modulesIn(join(cwd, "out"))).toEqual({});
});

test("the summary counts copies apart, from the cache too", () => {
  const newer = assemble(shader({ opening: "OpCapability !65000" }));
  const cwd = scratch({ "in/a.spv": a, "in/newer.spv": newer });
  const sizes = `${a.length} to ${optimized(a).length} bytes`;
  for (const _ of ["computed", "stored"]) {
    const { stderr } = spirvana(["-O", "in", "--out-dir", "out", "--cache", "cache"], { cwd });
    expect(stderr).toMatch(new RegExp(`1 module written, ${sizes} .*; 1 copied unchanged\n$`));
  }
});

test("two inputs with one output are refused before any work", () => {
  const cwd = scratch({ "x/a.spv": a, "x/b.spv": b, "y/b.spv": a });
  expect(run(cwd, "-O x y --out-dir out")).toMatchObject({ status: 2, stderr: expect.stringContaining("both") });
  expect(existsSync(join(cwd, "out"))).toBe(false);
});

test.each(["empty", "*.nothing"])("%s, which stands for no module, is an error", (argument) => {
  const result = run(scratch({ "empty/notes.txt": "" }), `-O ${argument} --out-dir out`);
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining(argument) });
});

// Source text makes these large enough for threads, and leaves them quick to optimize.
const padded = (n: number) =>
  assemble(shader({ decorations: `OpSourceExtension "${String(n).padEnd(250_000 + 100 * n)}"` }));
const many = Object.fromEntries(Array.from({ length: 100 }, (_, n) => [`${n}.spv`, padded(n)]));
const under = (folder: string, files: Record<string, Uint8Array>) =>
  Object.fromEntries(Object.entries(files).map(([name, bytes]) => [`${folder}/${name}`, bytes]));

function expectAllOptimized(folder: string, inputs: Record<string, Uint8Array>) {
  const outputs = modulesIn(folder);
  expect(Object.keys(outputs).sort()).toEqual(Object.keys(inputs).sort());
  for (const [name, bytes] of Object.entries(inputs)) expect(outputs[name]?.equals(optimized(bytes)), name).toBe(true);
}

test.each([
  [0, 16, 1],
  [3, 16, 1],
  [4, 16, 2],
  [40, 16, 8],
  [120, 16, 10],
  [23, 2, 1],
  [24, 2, 2],
])("%i MB on %i cores is worth %i threads", (megabytes, cores, threads) => {
  expect(threadsThatPay(megabytes << 20, cores)).toBe(threads);
});

test.each([1, 2])("with --jobs %i, one bad file fails the batch and the rest are written", (jobs) => {
  const good = { ...many, "a.spv": a, "b.spv": b };
  const cwd = scratch(under("in", { ...good, "bad.spv": a.subarray(0, 100) }));
  const result = run(cwd, `-O in --out-dir out --jobs ${jobs}`);
  expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/^spirvana: in.bad\.spv: word.*\n$/) });
  expectAllOptimized(join(cwd, "out"), good);
});

test("a worker that runs out of memory fails its file alone", () => {
  const death = "for (const hoard = []; ; ) hoard.push(new Array(1e5).fill(0));";
  const good = { ...many, "a.spv": a, "b.spv": b };
  const cwd = scratch({
    ...under("in", { ...good, "fatal.spv": a }),
    "die.cjs": `const fs = require("node:fs"), open = fs.openSync;
      fs.openSync = (path, ...rest) => { if (/fatal/.test(path)) { ${death} } return open(path, ...rest); };`,
  });
  const result = run(cwd, "-O in --out-dir out --jobs 2", ["--max-old-space-size=128", "--require", "./die.cjs"]);
  expect(result).toMatchObject({
    status: 70,
    stderr: expect.stringMatching(/^spirvana: in.fatal\.spv: out of memory.*\n$/),
  });
  expectAllOptimized(join(cwd, "out"), good);
});

test.each([110_000, 400_000])("with one job too, a module of %i stores that fills the heap fails alone", (count) => {
  const huge = assemble(shader({ body: "OpStore %count %1i ".repeat(count) }));
  const cwd = scratch({ "in/huge.spv": huge, "in/later.spv": a });
  const result = run(cwd, "-O in --out-dir out --jobs 1", ["--max-old-space-size=24"]);
  expect(result).toMatchObject({
    status: 70,
    stderr: expect.stringMatching(/^spirvana: in.huge\.spv: out of memory.*\n$/),
  });
  expectAllOptimized(join(cwd, "out"), { "later.spv": a });
});

describe("--cache", () => {
  const entriesIn = (cwd: string) =>
    readdirSync(join(cwd, "cache", "v1")).map((name) => join(cwd, "cache", "v1", name));
  const build = (cwd: string, flags = "-O") => {
    const { status, stderr } = run(cwd, `${flags} in --out-dir out --cache cache`);
    return { status, stderr, outputs: modulesIn(join(cwd, "out")) };
  };

  test("a rebuild stores only what changed, in the input or the options", () => {
    const cwd = scratch({ "in/a.spv": a, "in/b.spv": a });
    const first = build(cwd);
    const identities = () => entriesIn(cwd).map((path) => statSync(path).ino);
    const stored = identities();
    expect([build(cwd), identities()]).toEqual([first, stored]);
    expect(stored).toHaveLength(1);

    writeFileSync(join(cwd, "in", "b.spv"), b);
    expect(build(cwd).outputs).toEqual({ "a.spv": optimized(a), "b.spv": optimized(b) });
    expect(build(cwd, "--strip-debug").outputs["a.spv"]).toEqual(optimized(a, ["--strip-debug"]));
    expect(entriesIn(cwd)).toHaveLength(4);
  });

  test("a warning is given again", () => {
    const cwd = scratch({ "in/a.spv": a });
    const first = build(cwd, "--loop-peeling");
    expect(first.stderr).toContain("warning");
    expect(build(cwd, "--loop-peeling")).toEqual(first);
  });

  test.each([
    ["emptied", () => Buffer.alloc(0)],
    ["cut short", (entry: Buffer) => entry.subarray(0, -4)],
    ["altered", (entry: Buffer) => entry.fill(1, 100, 101)],
    ["swapped with another", (_: Buffer, other: Buffer) => other],
  ])("an entry that was %s is recomputed", (_, damage) => {
    const cwd = scratch({ "in/a.spv": a, "in/b.spv": b });
    const first = build(cwd);
    const [path = "", other = ""] = entriesIn(cwd);
    const whole = readFileSync(path);
    writeFileSync(path, damage(readFileSync(path), readFileSync(other)));
    expect([build(cwd), readFileSync(path)]).toEqual([first, whole]);
  });

  test("several processes share one", async () => {
    const cwd = scratch(under("in", many));
    const args = (out: string) => [BIN, "-O", "in", "--out-dir", out, "--cache", "cache", "--quiet"];
    const runs = await Promise.all(
      ["x", "y", "z"].map((out) => promisify(execFile)(process.execPath, args(out), { cwd })),
    );
    expect(runs.map(({ stderr }) => stderr)).toEqual(["", "", ""]);
    for (const out of ["x", "y", "z"]) expectAllOptimized(join(cwd, out), many);
    expect(entriesIn(cwd)).toHaveLength(100);
  });

  test("one that cannot be written costs a warning, not the build", () => {
    expect(build(scratch({ "in/a.spv": a, cache: "a file" }))).toEqual({
      status: 0,
      stderr: expect.stringContaining("warning: the cache"),
      outputs: { "a.spv": optimized(a) },
    });
  });
});
