import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BIN, scratch, spirvana } from "./harness.js";

function workplace() {
  const cwd = scratch({
    // Exits 0 if the module holds the opcode.
    "has.cjs": `const bytes = require("node:fs").readFileSync(process.argv[3]);
      for (let at = 20; at < bytes.length; at += 4 * bytes.readUInt16LE(at + 2)) {
        if (bytes.readUInt16LE(at) === Number(process.argv[2])) process.exit(0);
      }
      process.exit(1);`,
  });
  const run = (line: string, ...more: string[]) => spirvana([...line.split(" "), ...more], { cwd });
  run("fuzz --seed 7 -o in.spv");
  return { cwd, run, read: (name: string) => readFileSync(join(cwd, name)) };
}

const holds = (opcode: number) => ["--", process.execPath, "has.cjs", String(opcode)];
const [STORE, ADD_CARRY] = [62, 149];

describe("fuzz", () => {
  test("the seed decides the bytes", () => {
    const { run, read } = workplace();
    expect(run("fuzz --seed 7 -o -").bytes).toEqual(read("in.spv"));
    expect(run("fuzz --seed 8 -o -").bytes).not.toEqual(read("in.spv"));
    expect(run("fuzz --seed 7 --dialect ieee -o -").bytes).not.toEqual(read("in.spv"));
    expect(run("fuzz --seed 7 --family fragment -o -").bytes).not.toEqual(read("in.spv"));
    expect(run("verify in.spv").status).toBe(0);
  });

  test("a log replays, also when saved with a BOM and CRLF", () => {
    const { cwd, run, read } = workplace();
    expect(run("fuzz in.spv --seed 1 --count 25 --log steps.json -o a.spv")).toMatchObject({ status: 0, stderr: "" });
    expect(JSON.parse(String(read("steps.json"))).steps.length).toBeGreaterThanOrEqual(25);
    writeFileSync(join(cwd, "steps.json"), `\ufeff${String(read("steps.json")).replaceAll("\n", "\r\n")}`);
    expect(run("fuzz in.spv --replay steps.json -o -").bytes).toEqual(read("a.spv"));
    expect(run("fuzz --seed 7 --replay steps.json -o -").bytes).toEqual(read("a.spv"));
  });

  test("it warns when too little applies", () => {
    const { status, stderr } = workplace().run("fuzz in.spv --seed 1 --count 900 --kinds add-pair-type -o a.spv");
    expect([status, stderr]).toEqual([0, expect.stringMatching(/only \d+ of 900/)]);
  });

  test.each([
    ["fuzz in.spv -o a.spv", 2, "needs --seed"],
    ["fuzz in.spv --seed 1", 2, "needs -o"],
    ["fuzz in.spv --seed 1 --count 10001 -o a.spv", 2, "at most 10000"],
    ["fuzz in.spv --seed 1 --kinds outlaw -o a.spv", 2, "cannot hold 'outlaw'"],
    ["fuzz in.spv --replay has.cjs -o a.spv", 1, "has.cjs: cannot read: not JSON"],
    ["fuzz has.cjs --seed 1 -o a.spv", 1, "has.cjs: line 1"],
    ["reduce in.spv -o a.spv", 2, "then -- and a command"],
    ["reduce in.spv -o a.spv -- ./missing", 1, "./missing: cannot run"],
  ])("%s is refused", (line, status, reason) => {
    const { cwd, run } = workplace();
    expect(run(line)).toMatchObject({ status, stderr: expect.stringContaining(reason) });
    expect(existsSync(join(cwd, "a.spv"))).toBe(false);
  });
});

describe("reduce", () => {
  test("it shrinks a module and shows its progress", () => {
    const { run, read } = workplace();
    const { status, stderr } = run("reduce in.spv -o small.spv", ...holds(STORE));
    expect([status, stderr]).toEqual([0, expect.stringMatching(/run 1: \d+ bytes\n.*reduced to \d+ bytes/s)]);
    expect(read("small.spv").length).toBeLessThan(read("in.spv").length / 8);
    expect(run("dis small.spv").stdout).toContain("OpStore");
    expect(run("verify small.spv").status).toBe(0);
  });

  test("it shrinks a log, which then replays to its output", () => {
    const { run, read } = workplace();
    run("fuzz in.spv --seed 1 --count 20 --kinds carry-arithmetic,copy-value --log all.json -o a.spv");
    expect(run("dis in.spv").stdout).not.toContain("OpIAddCarry");
    const line = "reduce in.spv --log all.json --out-log few.json --steps-only -o small.spv";
    expect(run(line, ...holds(ADD_CARRY)).status).toBe(0);
    expect(JSON.parse(String(read("few.json"))).steps.length).toBeLessThanOrEqual(2);
    expect(run("fuzz in.spv --replay few.json -o -").bytes).toEqual(read("small.spv"));
  });

  test.each([
    ["fails", "process.exit(1)"],
    ["hangs", "setInterval(() => {}, 1000)"],
  ])("it refuses a command that %s from the start", (_, script) => {
    const { status, stderr } = workplace().run("reduce in.spv -o a.spv --timeout 1 --", process.execPath, "-e", script);
    expect([status, stderr]).toEqual([1, expect.stringContaining("does not exit 0")]);
  });

  test("an interrupted run keeps its best result", async () => {
    const { cwd, run, read } = workplace();
    const child = spawn(process.execPath, [BIN, "reduce", "in.spv", "-o", "small.spv", ...holds(STORE)], { cwd });
    let said = "";
    child.stderr.on("data", (text) => {
      said += text;
      if (!child.killed && said.split("\n").length > 2) child.kill("SIGINT");
    });
    expect((await once(child, "close"))[0]).toBe(130);
    expect(said).toContain(`interrupted; kept ${read("small.spv").length} bytes`);
    expect(read("small.spv").length).toBeLessThan(read("in.spv").length);
    expect(run("verify small.spv").status).toBe(0);
  });
});
