import { spawn, spawnSync } from "node:child_process";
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
    ["hexadecimal words cut short", "0x07230203,0x00010000,", "word 2: the module is cut short"],
    ["numbers that are no module", "0x07230204,0x00010000,", "line 1, column 1: not SPIR-V"],
    ["a Git LFS pointer", "version https://git-lfs.github.com/spec/v1\nsize 12\n", "line 1, column 1: not SPIR-V"],
    ["UTF-16", Buffer.from("\ufeffOpCapability Shader", "utf16le"), "word 0: not SPIR-V: .* must be UTF-8"],
  ])("%s", (_, contents, cause) => {
    const cwd = scratch({ "in.spv": contents, "out.spv": "old" });
    const { status, stderr } = spirvana(["-O", "in.spv", "-o", "out.spv"], { cwd });
    expect(stderr).toMatch(new RegExp(`^spirvana: in.spv: ${cause}.*\n$`));
    expect([status, readFileSync(join(cwd, "out.spv"), "utf8")]).toEqual([1, "old"]);
  });
});

test("a missing file, and those past the limits, are refused before any work", () => {
  const cwd = scratch({ "huge.spv": input, "large.spv": input });
  truncateSync(join(cwd, "huge.spv"), 252 << 20);
  truncateSync(join(cwd, "large.spv"), (32 << 20) + 4);
  expect(spirvana(["verify", "absent.spv", "huge.spv", "large.spv"], { cwd })).toMatchObject({
    status: 1,
    stderr:
      "spirvana: absent.spv: cannot read: no such file or directory\n" +
      "spirvana: huge.spv: cannot read: it is larger than 128 MB\n" +
      "spirvana: large.spv: the module is larger than 32 MB\n",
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

  const hex = (size: 1 | 4, prefix: string, bytes: Buffer = input) =>
    Array.from(
      { length: bytes.length / size },
      (_, n) =>
        prefix +
        bytes
          .readUIntLE(n * size, size)
          .toString(16)
          .padStart(2 * size, "0"),
    );

  test.each([
    ["glslc -mfmt=num", `${hex(4, "0x").join(",")}\n`],
    ["glslc -mfmt=c", `{${hex(4, "0x").join(",\r\n")}}\r\n`],
    ["glslang -x", `\t// 1115.0.0\n\t${hex(4, "0x").join(",")}`],
    ["bare words", hex(4, "").join(" ")],
    ["words of the other byte order", hex(4, "x", Buffer.from(input).swap32()).join(" ")],
    ["xxd -i", hex(1, "0x").join(", ")],
    ["xxd -p", input.toString("hex").replace(/.{60}/g, "$&\n")],
  ])("hexadecimal text is read: %s", (_, text) => {
    expect(spirvana(["-O", "-o", "-"], { input: text }).bytes).toEqual(optimized);
  });

  test("a fault among hexadecimal words is shown", () => {
    expect(spirvana(["dis"], { input: "0x07230203,\n0x0001000g," }).stderr).toContain(
      "line 2, column 1: expected a hexadecimal word, found '0x0001000g'",
    );
  });

  test("Latin-1 is passed over in a comment, and kept byte for byte in a string", () => {
    const text = Buffer.from(`; \xa9 Andr\xe9\n${shader({ decorations: 'OpName %main "caf\xe9"' })}`, "latin1");
    for (const command of [["as"], []]) {
      const { status, bytes } = spirvana([...command, "-o", "-"], { input: text });
      expect([status, bytes.includes("caf\xe9\0", 0, "latin1")]).toEqual([0, true]);
    }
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

  test.each(["-O -o -", "dis", "--help"])("%s fails if standard output takes only a part", (line) => {
    const script = `ulimit -f 1; "$0" "$1" ${line} > out`;
    const { status, stderr } = spawnSync("sh", ["-c", script, process.execPath, BIN], { cwd: scratch(), input });
    expect([status, String(stderr)]).toEqual([1, "spirvana: standard output: cannot write: file too large\n"]);
  });

  test("a read-only file is not replaced", () => {
    const cwd = scratch({ "out.spv": "old" });
    chmodSync(join(cwd, "out.spv"), 0o444);
    const result = spirvana(["-O", "-o", "out.spv"], { cwd, input });
    expect(result).toMatchObject({ status: 1, stderr: "spirvana: out.spv: cannot write: the file is read-only\n" });
    expect(readFileSync(join(cwd, "out.spv"), "utf8")).toBe("old");
  });

  test.each([
    ["win32", 0, ["out.spv", "scanner.cjs"]],
    ["linux", 1, ["scanner.cjs"]],
  ])("on %s, a rename that is refused three times ends with status %i", (platform, status, files) => {
    const cwd = scratch({
      "scanner.cjs": `const fs = require("node:fs"), rename = fs.renameSync;
        let refusals = 3;
        fs.renameSync = (...paths) => {
          Object.defineProperty(process, "platform", { value: "${platform}" });
          if (refusals-- > 0) throw Object.assign(new Error("held"), { code: "EPERM" });
          rename(...paths);
        };`,
    });
    const result = spirvana(["-O", "-o", "out.spv"], { cwd, input, nodeFlags: ["--require", "./scanner.cjs"] });
    expect([result.status, readdirSync(cwd)]).toEqual([status, files]);
  });

  test("a closed pipe ends quietly", async () => {
    const child = spawn(process.execPath, [BIN, "dis"]);
    child.stdout.destroy();
    child.stdin.end(input);
    expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [0, null]]);
  });
});
