import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { disassemble } from "@spirvana/ir";
import { optimize, PASS_FLAGS } from "@spirvana/passes";
import { describe, expect, test } from "vitest";
import { example, exampleBytes, scratch, spirvana } from "./harness.js";

const input = exampleBytes("skinning");
const expected = (...flags: string[]) => Buffer.from(optimize(input, { flags }).binary);

describe("as build scripts call it", () => {
  const files = {
    "in.spv": input,
    "-odd name.spv": input,
    "list.rsp": '\ufeff-O\r\n"./-odd name.spv"\r\n-o out.spv\r\n',
    "comments.rsp": '-O # --strip-debug "\n"#a.spv" -o out.spv #',
    "#a.spv": input,
    "lines.txt": "-O\r\n./-odd name.spv\n-o\nout.spv\n",
    "inner.rsp": "-O ./#a.spv -o out.spv",
    "passes.cfg": '# The "usual\n  -O\t--strip-debug',
  };

  test.each([
    ["-O in.spv -o out.spv", ["-O"]],
    ["in.spv -o out.spv -O", ["-O"]],
    ["-o=out.spv --O in.spv", ["-O"]],
    ["-o first.spv -Os in.spv -o out.spv --target-env vulkan1.3 --scalar-block-layout", ["-Os"]],
    ["--Os --target-env=vulkan1.4 --float exact --float=finite in.spv -o out.spv", ["-Os"]],
    ["in.spv -o out.spv", []],
    ["--strip-debug in.spv --ssa-rewrite --ssa-rewrite -o out.spv", ["--strip-debug", "--ssa-rewrite"]],
    ["--scalar-replacement in.spv -o out.spv", ["--scalar-replacement"]],
    ["--scalar-replacement=0 in.spv -o out.spv", ["--scalar-replacement=0"]],
    ["--switch-descriptorset 2:1 in.spv -o out.spv", ["--switch-descriptorset=2:1"]],
    ["-O --validate-after-all --skip-validation --max-id-bound=0x3FFFFF in.spv -o out.spv", ["-O"]],
    ["@list.rsp", ["-O"]],
    ["@comments.rsp", ["-O"]],
    ["-O --strip-debug=false --ssa-rewrite=true in.spv -o out.spv", ["-O", "--ssa-rewrite"]],
    ["--flagfile=lines.txt", ["-O"]],
    ["@inner.rsp", ["-O"]],
    ["-Oconfig passes.cfg in.spv -o out.spv", ["-O", "--strip-debug"]],
    ["-O --Werror in.spv -o out.spv", ["-O"]],
    ["-Oconfig=passes.cfg in.spv -o out.spv", ["-O", "--strip-debug"]],
  ])("%s", (line, flags) => {
    const cwd = scratch(files);
    expect(spirvana(line.split(" "), { cwd })).toMatchObject({ status: 0, stdout: "", stderr: "" });
    expect(readFileSync(join(cwd, "out.spv"))).toEqual(expected(...flags));
  });

  test.each(["-O -o -", "-O - -o -", "-O -o /dev/stdout"])("%s, through pipes", (line) => {
    expect(spirvana(line.split(" "), { input }).bytes).toEqual(expected("-O"));
  });

  test("a file whose name looks like a flag follows --", () => {
    expect(spirvana(["-O", "-o", "-", "--", "-odd name.spv"], { cwd: scratch(files) }).bytes).toEqual(expected("-O"));
  });

  test("a big-endian binary gives the same module", () => {
    expect(spirvana(["-O", "-o", "-"], { input: Buffer.from(input).swap32() }).bytes).toEqual(expected("-O"));
  });
});

test.each([
  ["--stirp-debug in.spv -o out.spv", "unknown flag --stirp-debug; did you mean --strip-debug?"],
  ["-O in.spv", "say where the output goes"],
  ["-O in.spv -o", "-o needs a value"],
  ["in.spv -o -O", "-o needs a value"],
  ["--strip-debug=yes in.spv -o out.spv", "--strip-debug takes no value"],
  ["--float=sloppy in.spv -o out.spv", "it takes exact, finite, fast"],
  ["--target-env=vulkan9 in.spv -o out.spv", "--target-env cannot be 'vulkan9'"],
  ["--jobs 0 in.spv --out-dir out", "--jobs takes a whole number from 1 up"],
  ["--scalar-replacement=many in.spv --out-dir out", "many"],
  ["-O --disable-pass nothing in.spv -o out.spv", "nothing"],
  ["-O --disable-rule nothing in.spv -o out.spv", "nothing"],
  ["in.spv in.spv -o out.spv", "use --out-dir for more"],
  ["in.spv -o out.spv --out-dir out", "cannot be used together"],
  ["in.spv -o out.spv -Oconfig", "-Oconfig needs a value"],
  ["chek in.spv in.spv", "chek is neither a file nor a subcommand; did you mean check?"],
  ["verfy in.spv", "did you mean verify?"],
  ["@loop.rsp", "loop.rsp includes itself"],
])("%s is bad usage", (line, cause) => {
  const cwd = scratch({ "in.spv": input, "loop.rsp": "@loop.rsp" });
  const { status, stderr } = spirvana(line.split(" "), { cwd });
  expect({ status, lines: stderr.trimEnd().split("\n") }).toEqual({
    status: 2,
    lines: [expect.stringContaining(cause)],
  });
  expect(readdirSync(cwd)).toEqual(["in.spv", "loop.rsp"]);
});

test("a file of flags that is missing is an error", () => {
  const result = spirvana(["-Oconfig", "absent.cfg", "-o", "-"], { cwd: scratch(), input });
  expect(result).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("absent.cfg: cannot read") });
});

test("a missing input that is like no subcommand is only missing", () => {
  expect(spirvana(["shaders", "--out-dir", "out"], { cwd: scratch() })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("cannot read"),
  });
});

test("a file whose name is nearly a subcommand's is a file", () => {
  expect(spirvana(["chek", "-o", "-"], { cwd: scratch({ chek: input }) }).bytes).toEqual(expected());
});

test("a flag that is ignored gets a warning", () => {
  const first = (wanted: string) => PASS_FLAGS.find(({ kind, value }) => kind === wanted && !value)?.flag ?? "";
  const run = (flag: string) => spirvana([flag, "-o", "-"], { input });
  expect(run(first("ignored"))).toMatchObject({
    status: 0,
    bytes: expected(),
    stderr: expect.stringMatching(/warning/),
  });
});

test("the help lists every pass flag and subcommand on standard output", () => {
  const { status, stdout } = spirvana(["-h"]);
  const terms = stdout.split("\n").map((line) => /^ {2}([\w-]+)/.exec(line)?.[1]);
  expect(status).toBe(0);
  expect(terms).toEqual(expect.arrayContaining([...PASS_FLAGS.map(({ flag }) => flag), "as", "dis", "verify"]));
  expect(spirvana(["dis", "--help"]).stdout).toContain("--raw-id");
  expect(spirvana(["--version"]).stdout).toMatch(/^spirvana \d+\.\d+\.\d+\n$/);
});

describe("options", () => {
  const run = (...flags: string[]) => spirvana([...flags, example("skinning"), "-o", "-"]);

  test("--target-env refuses a newer module", () => {
    expect(run("--target-env=vulkan1.1")).toMatchObject({ status: 1, stderr: expect.stringContaining("SPIR-V 1.6") });
  });

  test("--max-id-bound allows exactly its bound", () => {
    const bound = expected("-O").readUInt32LE(12);
    expect(run("-O", `--max-id-bound=${bound}`).status).toBe(0);
    expect(run("-O", `--max-id-bound=${bound - 1}`)).toMatchObject({ status: 1, stdout: "" });
  });

  test("--print-all shows the input and the last state, and changes nothing", () => {
    const { bytes, stderr } = run("-O", "--print-all");
    expect(bytes).toEqual(expected("-O"));
    expect(stderr).toContain(disassemble(input));
    expect(stderr).toContain(disassemble(bytes));
  });

  test("--time-report names the passes and rules that --disable-pass and --disable-rule take", () => {
    const { passes, rules } = optimize(input).report;
    const pass = passes.findLast(({ changes }) => changes > 0)?.name ?? "";
    const [rule = ""] = Object.keys(rules);
    const named = (...flags: string[]) => run("-O", "--time-report", ...flags).stderr.split(/\s+/);
    expect(named()).toEqual(expect.arrayContaining([pass, rule]));
    expect(named("--disable-pass", pass)).toSatisfy((words) => words.includes("PASS") && !words.includes(pass));
    expect(named("--disable-rule", rule)).toSatisfy((words) => words.includes("PASS") && !words.includes(rule));
  });
});
