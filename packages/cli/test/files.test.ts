import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, truncateSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { assemble, disassemble } from "@spirvana/ir";
import { optimize } from "@spirvana/passes";
import { describe, expect, test } from "vitest";
import { shader } from "../../ir/test/verify/faults.js";
import { BIN, exampleBytes, scratch, spirvana } from "./harness.js";

const input = exampleBytes("histogram");
const optimized = Buffer.from(optimize(input).binary);
const undefinedId = shader({ body: "\nOpStore %count %nowhere" });

describe("bad input gets one line, and the old output stays", () => {
  test.each([
    ["an empty file", "", "word 0: not SPIR-V: it is empty"],
    ["a file cut short", input.subarray(0, input.length - 4), "word \\d+: the module is cut short"],
    ["half a word", input.subarray(0, 1001), "word 250: the module is cut short"],
    ["an undefined id", assemble(undefinedId), "word \\d+: OpStore refers to undefined id %\\d+"],
    ["GLSL", "#version 450\nvoid main() {}", "line 1, column 1: not SPIR-V"],
    ["HLSL", "float4 main() : SV_Target { return 0; }", "line 1, column 1: not SPIR-V"],
    ["a C array", "0x07230203,0x00010000,", "line 1, column 1: not SPIR-V"],
    ["a Git LFS pointer", "version https://git-lfs.github.com/spec/v1\nsize 12\n", "line 1, column 1: not SPIR-V"],
    ["UTF-16", Buffer.from("\ufeffOpCapability Shader", "utf16le"), "word 0: not SPIR-V: .* must be UTF-8"],
  ])("%s", (_, contents, cause) => {
    const cwd = scratch({ "in.spv": contents, "out.spv": "old" });
    const { status, stderr } = spirvana(["-O", "in.spv", "-o", "out.spv"], { cwd });
    expect(stderr).toMatch(new RegExp(`^spirvana: in.spv: ${cause}.*\n$`));
    expect([status, readFileSync(join(cwd, "out.spv"), "utf8")]).toEqual([1, "old"]);
  });
});

test("a missing file, and one past the limit, are refused unread", () => {
  const cwd = scratch({ "huge.spv": input });
  truncateSync(join(cwd, "huge.spv"), (256 << 20) + 4);
  expect(spirvana(["verify", "absent.spv", "huge.spv"], { cwd })).toMatchObject({
    status: 1,
    stderr:
      "spirvana: absent.spv: cannot read: no such file or directory\n" +
      "spirvana: huge.spv: cannot read: it is larger than 256 MB\n",
  });
});

describe("text", () => {
  test("a fault in assembly shows its line and the names of its ids", () => {
    const line = undefinedId.split("\n").findIndex((text) => text.includes("%nowhere")) + 1;
    expect(spirvana(["verify"], { input: undefinedId }).stderr).toBe(
      `spirvana: standard input: line ${line}, column 1: OpStore refers to undefined id %nowhere\n` +
        "  OpStore %count %nowhere\n  ^\n",
    );
  });

  test("dis and as give the instructions back, however the text was saved", () => {
    const listing = spirvana(["dis", "--raw-id"], { input }).stdout;
    const saved = `\ufeff${listing.trimEnd().replaceAll("\n", "\r\n").replaceAll(" = ", "\t=\t")}`;
    const { bytes } = spirvana(["as", "--preserve-numeric-ids", "-o", "-"], { input: saved });
    expect(bytes.subarray(20)).toEqual(input.subarray(20));
  });

  test("assembly is optimized like a binary", () => {
    const listing = disassemble(input);
    const { bytes } = spirvana(["-O", "-o", "-"], { input: listing });
    expect(bytes).toEqual(Buffer.from(optimize(assemble(listing)).binary));
  });

  test("a relaxation flag reaches the verifier", () => {
    const text = shader({ body: "OpStore %both %aTwin" });
    for (const command of [["verify"], ["-O", "-o", devNull]]) {
      expect(spirvana(command, { input: text }).status).toBe(1);
      expect(spirvana([...command, "--relax-struct-store"], { input: text })).toMatchObject({ status: 0, stderr: "" });
    }
  });
});

describe("output", () => {
  test("a file is optimized in place, keeps its mode, and nothing is left beside it", () => {
    const cwd = scratch({ "a.spv": input });
    chmodSync(join(cwd, "a.spv"), 0o640);
    const { mode } = statSync(join(cwd, "a.spv"));
    spirvana(["-O", "a.spv", "-o", "a.spv"], { cwd });
    expect(readFileSync(join(cwd, "a.spv"))).toEqual(optimized);
    expect([statSync(join(cwd, "a.spv")).mode, readdirSync(cwd)]).toEqual([mode, ["a.spv"]]);
  });

  test.each(["present.spv", "absent.spv"])("a link to %s is written through", (target) => {
    const cwd = scratch({ "present.spv": "old" });
    symlinkSync(target, join(cwd, "link.spv"));
    spirvana(["-O", "-o", "link.spv"], { cwd, input });
    expect(lstatSync(join(cwd, "link.spv")).isSymbolicLink()).toBe(true);
    expect(readFileSync(join(cwd, target))).toEqual(optimized);
  });

  test("a write that fails half way, as on a full disk, loses nothing", () => {
    const cwd = scratch({
      "a.spv": input,
      "full.cjs": `const fs = require("node:fs"), write = fs.writeFileSync;
        fs.writeFileSync = (path, data) => { write(path, data.subarray(0, 8)); throw new Error("the disk is full"); };`,
    });
    const result = spirvana(["-O", "a.spv", "-o", "a.spv"], { cwd, nodeFlags: ["--require", "./full.cjs"] });
    expect(result).toMatchObject({ status: 1, stderr: "spirvana: a.spv: cannot write: the disk is full\n" });
    expect([readFileSync(join(cwd, "a.spv")), readdirSync(cwd)]).toEqual([input, ["a.spv", "full.cjs"]]);
  });

  test("a folder that is not there is named", () => {
    const result = spirvana(["-o", join("absent", "a.spv")], { cwd: scratch(), input });
    expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/absent.a\.spv: cannot write: no such/) });
  });

  test("a closed pipe ends quietly", async () => {
    const child = spawn(process.execPath, [BIN, "dis"]);
    child.stdout.destroy();
    child.stdin.end(input);
    expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [0, null]]);
  });
});
