import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { assemble, disassemble } from "@spirvana/ir";
import { optimize } from "@spirvana/passes";
import { prepare } from "@spirvana/program";
import { describe, expect, test } from "vitest";
import { BIN, exampleBytes, scratch, spirvana } from "./harness.js";

const lighting = exampleBytes("lighting");

function project(files: Record<string, string | Uint8Array> = {}) {
  const cwd = scratch({ "frag.spv": lighting, "vert.spv": exampleBytes("skinning"), ...files });
  return {
    cwd,
    run: (line: string) => spirvana(line.split(" "), { cwd }),
    read: (name: string) => new Uint8Array(readFileSync(join(cwd, name))),
  };
}

test("--specialize fixes constants, and --check allows for that", () => {
  const { run, read } = project();
  expect(run("-O --check --specialize 0=false frag.spv -o out.spv")).toMatchObject({ status: 0, stderr: "" });
  expect(read("out.spv")).toEqual(optimize(lighting, { specialize: { 0: false } }).binary);
  for (const given of ["0", "0=", "0=maybe"]) expect(run(`--specialize ${given} frag.spv -o x.spv`).status).toBe(2);
});

describe("variants", () => {
  const variants = (table: string, flags = "") => {
    const { run, ...rest } = project({ "table.json": table });
    return { ...run(`variants frag.spv --table table.json --out-dir out${flags}`), ...rest };
  };

  test("writes each, and says which are the same", () => {
    const table = '\ufeff{\r\n"on": { "0": true }, "off": { "0": false }, "also": { "0": 1 } }';
    const { status, stdout, read } = variants(table, " --check --validate --cache cache");
    expect([status, stdout]).toEqual([0, "identical: on, also\n"]);
    expect(read("out/off.spv")).toEqual(prepare(lighting).specialize({ 0: false }).binary);
    expect(read("out/off.spv")).not.toEqual(read("out/on.spv"));
  });

  test("a bad value fails only its own variant", () => {
    const { status, stderr, cwd } = variants('{ "bad": { "0": 7 }, "good": {} }');
    expect([status, readdirSync(join(cwd, "out"))]).toEqual([1, ["good.spv"]]);
    expect(stderr).toMatch(/frag.spv \(bad\): .* cannot be 7/);
  });

  test.each([
    ['{ "a": {}, "../up": {} }', "plain file name"],
    ['{ "a\\\\b": {} }', "plain file name"],
    ['{ "": {} }', "plain file name"],
    ['{ "a": {}, "a": { "0": true } }', "twice"],
    ['{ "a": { "0": null } }', "must be a boolean"],
    ["[]", "expected an object"],
    ["{", "not JSON"],
    ["{\0}\0", "not UTF-8"],
  ])("refuses the table %s", (table, reason) => {
    const { status, stderr, cwd } = variants(table);
    expect([status, existsSync(join(cwd, "out"))]).toEqual([1, false]);
    expect(stderr).toMatch(new RegExp(`^spirvana: table.json: .*${reason}`));
  });
});

const unit = (model: string, variable: string, body: string) => `OpCapability Shader
  OpMemoryModel Logical GLSL450
  OpEntryPoint ${model} %main "main" %v
  ${model === "Fragment" ? "OpExecutionMode %main OriginUpperLeft" : ""}
  OpDecorate %v Location 0
  %void = OpTypeVoid\n%proc = OpTypeFunction %void\n%float = OpTypeFloat 32\n%vec2 = OpTypeVector %float 2
  %one = OpConstant %float 1\n%p = OpTypePointer ${variable}\n%v = OpVariable %p ${variable.split(" ")[0]}
  %main = OpFunction %void None %proc\n%top = OpLabel\n${body}\nOpReturn\nOpFunctionEnd`;
const PIPELINE = {
  "v.spvasm": unit("Vertex", "Output %float", "OpStore %v %one"),
  "f.spv": assemble(unit("Fragment", "Input %float", "%x = OpLoad %float %v")),
  "wide.spv": assemble(unit("Fragment", "Input %vec2", "%x = OpLoad %vec2 %v")),
};

test("stages writes each under its own name, or none", () => {
  const { run, read, cwd } = project(PIPELINE);
  expect(run("stages v.spvasm wide.spv --out-dir out")).toMatchObject({
    status: 1,
    stderr: "spirvana: location 0: v.spvasm writes f32, but wide.spv reads vec2<f32>\n",
  });
  expect(existsSync(join(cwd, "out"))).toBe(false);
  expect(run("stages v.spvasm f.spv --out-dir out --validate")).toMatchObject({ status: 0, stderr: "" });
  expect(disassemble(read("out/v.spv"))).not.toMatch(/Output/);
  expect(readdirSync(join(cwd, "out"))).toEqual(["f.spv", "v.spv"]);
});

test("stages writes none if one of its outputs is read-only", () => {
  const { run, cwd } = project({ ...PIPELINE, "out/f.spv": "old" });
  chmodSync(join(cwd, "out/f.spv"), 0o444);
  expect(run("stages v.spvasm f.spv --out-dir out")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("read-only"),
  });
  expect(readdirSync(join(cwd, "out"))).toEqual(["f.spv"]);
});

test.each(["-Oconfig=kept", "-O --check --input kept"])("--report does not replace the file of %s", (flags) => {
  const { run, read } = project({ kept: "-O" });
  expect(run(`${flags} frag.spv -o out.spv --report kept`).status).toBe(2);
  expect(read("kept")).toHaveLength(2);
});

test("link joins modules and runs passes, also as spirv-link, and an entry point can be taken out again", () => {
  const { run, read, cwd } = project();
  expect(run("link vert.spv frag.spv -O --check -o both.spv")).toMatchObject({ status: 0, stderr: "" });
  expect(disassemble(read("both.spv")).match(/OpEntryPoint/g)).toHaveLength(2);
  expect(run("link frag.spv frag.spv")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/"main" is in frag.spv and in/),
  });
  expect(run("--entry-point=main:shade frag.spv -o shade.spv").status).toBe(0);
  symlinkSync(BIN, join(cwd, "spirv-link"));
  expect(spawnSync(process.execPath, ["spirv-link", "frag.spv", "shade.spv"], { cwd }).status).toBe(0);
  expect(spawnSync(process.execPath, ["spirv-link", "out.spv", "vert.spv"], { cwd }).status).toBe(0);
  expect(run("--entry-point=main@Vertex out.spv -o back.spv")).toMatchObject({ status: 0, stderr: "" });
  expect(run("check out.spv back.spv --runs 4 --entry main@Vertex").status).toBe(0);
  expect(run("--entry-point=shade:last out.spv -o last.spv").status).toBe(0);
  expect(run("check out.spv last.spv --runs 4").status).toBe(1);
  expect(run("check out.spv last.spv --runs 4 --entry shade").status).toBe(1);
  expect(run("check out.spv last.spv --runs 4 --entry shade:last").status).toBe(0);
});

test.each([
  "link vert.spv frag.spv -o frag.spv",
  "stages vert.spv frag.spv --out-dir .",
  "variants frag.spv --table table.json --out-dir .",
])("%s does not replace its input", (line) => {
  const { run, read } = project({ "table.json": '{ "frag": {} }' });
  expect(run(line)).toMatchObject({ status: 2, stderr: expect.stringMatching(/written over the input/) });
  expect(read("frag.spv")).toEqual(new Uint8Array(lighting));
});
