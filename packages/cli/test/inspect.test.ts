import { readFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { describe, expect, test } from "vitest";
import { BIN, example, exampleBytes, onTerminal, scratch, spirvana } from "./harness.js";

const [lighting, skinning] = [example("lighting"), example("skinning")];
const fraction = `${example("fraction")}asm`;
const readJson = (path: string) => JSON.parse(readFileSync(path, "utf8"));

describe("stats", () => {
  test("lists one module's figures and bindings", () => {
    const { stdout } = spirvana(["stats", lighting]);
    expect(stdout).toMatch(new RegExp(`^bytes +${exampleBytes("lighting").length}$`, "m"));
    expect(stdout).toMatch(
      /^loops +1\ntexture reads +4\nlive values +\d+\nlive varying +\d+\nlocal bytes +\d+\nbindings +4\n {2}set 0, binding 0: uniformBuffer scene$/m,
    );
  });

  test("puts two side by side, with the change and the bindings that only one has", () => {
    const { stdout } = spirvana(["stats", lighting, skinning]);
    expect(stdout).toMatch(/^bindings +4 +2 +-50\.0%$/m);
    expect(stdout).toContain(`storageBuffer skeleton (not in ${lighting})`);
  });

  test("gives more a row each, and goes on after a bad one", () => {
    const cwd = scratch({ "a.spv": exampleBytes("lighting"), "bad.spv": "?", "c.spv": exampleBytes("skinning") });
    const { status, stdout, stderr } = spirvana(["stats", ".", "a.spv"], { cwd });
    expect([status, stderr]).toEqual([1, expect.stringContaining("bad.spv")]);
    expect(stdout.match(/^\S+/gm)).toEqual(["a.spv", "c.spv", "a.spv", "total"]);
  });

  test("writes versioned JSON with the reflection", () => {
    const { version, modules } = JSON.parse(spirvana(["stats", "--json"], { input: exampleBytes("histogram") }).stdout);
    expect(version).toBe(1);
    expect(modules[0].reflection.entryPoints[0].workgroupSize).toMatchObject([
      { value: 16 },
      { value: 16 },
      { value: 1 },
    ]);
  });
});

test("cfg draws every function, or those that are asked for", () => {
  const functionsIn = (...args: string[]) =>
    spirvana(["cfg", lighting, ...args]).stdout.match(/^ {2}subgraph/gm)?.length;
  expect([functionsIn(), functionsIn("--function", "main")]).toEqual([6, 1]);
  expect(spirvana(["cfg", lighting, "--function", "absent"]).status).toBe(2);
});

describe("--report", () => {
  test("has sizes, times and rules", () => {
    const cwd = scratch();
    expect(spirvana(["-O", fraction, "-o", "out.spv", "--report", "r.json"], { cwd })).toMatchObject({
      status: 0,
      stderr: "",
    });
    const { modules, ...settings } = readJson(join(cwd, "r.json"));
    expect(settings).toMatchObject({ version: 1, flags: ["-O"], float: "finite" });
    expect(modules).toMatchObject([{ bytesAfter: readFileSync(join(cwd, "out.spv")).length, rules: { fract: 1 } }]);
    expect(modules[0].passes.some(({ milliseconds }: { milliseconds: number }) => milliseconds > 0)).toBe(true);
  });

  test("never takes a module's place", () => {
    const cwd = scratch({ "in/a.spv": exampleBytes("skinning") });
    for (const path of ["./in/a.spv", "out/a.spv"]) {
      expect(spirvana(["-O", "in", "--out-dir", "out", "--report", path], { cwd }).status).toBe(2);
    }
    expect(readFileSync(join(cwd, "in/a.spv"))).toEqual(exampleBytes("skinning"));
  });
});

test("a batch reports each file in order, and ends with one line unless it is quiet", () => {
  const cwd = scratch({ "in/a.spv": "?", "in/b.spv": exampleBytes("skinning") });
  const batch = (...flags: string[]) => spirvana(["-O", "in", "--out-dir", "out", ...flags], { cwd }).stderr;
  const lastLine = batch("--report", "r.json").trimEnd().split("\n").at(-1);
  const sizes = `${exampleBytes("skinning").length} to ${readFileSync(join(cwd, "out/b.spv")).length} bytes`;
  expect(lastLine).toMatch(new RegExp(`^spirvana: 1 module written, ${sizes} \\(-[\\d.]+%\\), [\\d.]+ s; 1 failed$`));
  expect(readJson(join(cwd, "r.json")).modules).toMatchObject([
    { input: join("in", "a.spv"), error: expect.stringContaining("not SPIR-V") },
    { input: join("in", "b.spv"), warnings: [] },
  ]);
  expect(batch("--quiet")).not.toContain("written");
});

describe("--explain", () => {
  const explained = (...flags: string[]) => spirvana(["-O", fraction, "-o", "-", "--explain", ...flags]);

  test("says at each source line what fired, and what was held back and why", () => {
    expect(explained().stderr).toMatch(/^fraction\.frag:6: .*\) folded to Fract/m);
    expect(explained().stderr).toMatch(/^fraction\.frag:7: .* not folded to Fract: x may be /m);
    expect(explained("--float=exact").stderr).toMatch(/^fraction\.frag:6: .* not folded to Fract/m);
  });

  test("names the function where there are no lines", () => {
    const text = readFileSync(fraction, "utf8").replace(/OpLine .*/g, "");
    expect(spirvana(["-O", "-o", "-", "--explain"], { input: text }).stderr).toMatch(
      /^main, %\d+: .* folded to Fract/m,
    );
  });

  test("changes no result", () => {
    expect(explained().bytes).toEqual(spirvana(["-O", fraction, "-o", "-"]).bytes);
  });
});

describe("dis", () => {
  const shown = (env: object, ...flags: string[]) =>
    onTerminal([process.execPath, BIN, "dis", skinning, ...flags], { TERM: "xterm", ...env });

  test("is coloured on a terminal, unless the user says otherwise", () => {
    const plain = spirvana(["dis", skinning]).stdout;
    expect(shown({})).not.toBe(plain);
    expect(stripVTControlCharacters(shown({}))).toBe(plain);
    expect([shown({ NO_COLOR: "1" }), shown({}, "--no-color")]).toEqual([plain, plain]);
  });

  test("the last of --color and --no-color decides, even for a pipe", () => {
    const piped = (...flags: string[]) => spirvana(["dis", skinning, ...flags]).stdout;
    expect([piped("--no-color", "--color"), piped("--color", "--no-color")]).toEqual([shown({}), piped()]);
  });
});
