import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { assemble } from "@spirvana/ir";
import { describe, expect, test } from "vitest";
import { BIN, example, scratch, spirvana } from "./harness.js";

/** It is valid but for Vulkan's layout rules, and but for the capability that it is given. */
const shader = (capability = "OpCapability Int64") => `; Version: 1.3
OpCapability Shader
${capability}
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
OpName %Light "Light"
OpDecorate %Light Block
OpMemberDecorate %Light 0 Offset 8
OpDecorate %light DescriptorSet 0
OpDecorate %light Binding 0
%void = OpTypeVoid
%action = OpTypeFunction %void
%long = OpTypeInt 64 1
%float = OpTypeFloat 32
%vec3 = OpTypeVector %float 3
%Light = OpTypeStruct %vec3
%pointer = OpTypePointer StorageBuffer %Light
%light = OpVariable %pointer StorageBuffer
%main = OpFunction %void None %action
%entry = OpLabel
OpReturn
OpFunctionEnd`;

const files = () =>
  scratch({ "in/packed.spv": assemble(shader()), "in/twice.spv": assemble(shader("")), "twice.spvasm": shader("") });
const VULKAN = ["--target-env", "vulkan1.1"];

describe("val", () => {
  test("is silent on valid modules, from files and from standard input", () => {
    const silent = { status: 0, stdout: "", stderr: "" };
    expect(spirvana(["val", "--target-env", "vulkan1.3", example("lighting"), example("histogram")])).toMatchObject(
      silent,
    );
    expect(spirvana(["val"], { input: assemble(shader()) })).toMatchObject(silent);
  });

  test("gives every finding of every file in a folder, each with its instruction", () => {
    const { status, stderr } = spirvana(["val", ...VULKAN, "in"], { cwd: files() });
    expect(status).toBe(1);
    expect(stderr.replace(/word \d+/g, "word N").split("\n")).toEqual([
      "spirvana: in/packed.spv: word N: OpTypeStruct %Light has member 0 at offset 8, where it straddles a 16-byte boundary: 16 would do",
      "  %Light = OpTypeStruct %v3float",
      "spirvana: in/twice.spv: word N: OpTypeInt %long needs the capability Int64 for 64-bit integers",
      "  %long = OpTypeInt 64 1",
      expect.stringContaining("in/twice.spv: word N: OpTypeStruct %Light"),
      "  %Light = OpTypeStruct %v3float",
      "",
    ]);
  });

  test("places a finding in assembly at its line", () => {
    expect(spirvana(["val", "twice.spvasm"], { cwd: files() }).stderr).toContain(
      "twice.spvasm: line 14, column 1: OpTypeInt %long",
    );
  });

  test("takes the layout flags and the limits", () => {
    const statusWith = (...flags: string[]) =>
      spirvana(["val", ...VULKAN, ...flags, "in/packed.spv"], { cwd: files() }).status;
    expect(statusWith("--scalar-block-layout", "--max-struct-members", "1")).toBe(0);
    expect(statusWith("--scalar-block-layout", "--max-struct-members", "0")).toBe(1);
    expect(statusWith("--max-struct-members", "many")).toBe(2);
  });

  test("writes JSON for valid, invalid and unreadable modules alike", () => {
    const cwd = scratch({ "a.spv": assemble(shader()), "b.spv": assemble(shader("")), "c.spvasm": "OpBogus" });
    const { status, stdout, stderr } = spirvana(["val", "--json", "a.spv", "b.spv", "c.spvasm"], { cwd });
    expect({ status, stderr }).toEqual({ status: 1, stderr: "" });
    expect(JSON.parse(stdout)).toMatchObject({
      version: 1,
      files: [
        { file: "a.spv", findings: [] },
        { file: "b.spv", findings: [{ rule: "capability", facts: { capabilities: ["Int64"] } }] },
        { file: "c.spvasm", findings: [{ line: 1, column: 1 }] },
      ],
    });
  });
});

test("called as spirv-val it is val, and as spirv-opt it validates unless told not to", () => {
  const cwd = files();
  const statusAs = (name: string, ...args: string[]) => {
    if (!existsSync(join(cwd, name))) symlinkSync(BIN, join(cwd, name));
    return spawnSync(process.execPath, [join(cwd, name), ...args], { cwd }).status;
  };
  expect([statusAs("spirv-val", "in/packed.spv"), statusAs("spirv-val", "in/twice.spv")]).toEqual([0, 1]);
  expect(statusAs("spirv-opt", "-O", "in/packed.spv", "-o", "out.spv")).toBe(0);
  expect(statusAs("spirv-opt", "-O", "in/twice.spv", "-o", "out.spv")).toBe(1);
  expect(statusAs("spirv-opt", "-O", "--skip-validation", "in/twice.spv", "-o", "out.spv")).toBe(0);
});

describe("--validate", () => {
  test.each(["lighting", "skinning"])("changes no byte of %s's result", (name) => {
    const cwd = scratch({});
    spirvana(["-O", example(name), "-o", "plain.spv"], { cwd });
    spirvana(["-O", "--validate", example(name), "-o", "validated.spv"], { cwd });
    expect(readFileSync(join(cwd, "validated.spv"))).toEqual(readFileSync(join(cwd, "plain.spv")));
  });

  test("still refuses a recursive shader as bad input, though SPIR-V itself allows one", () => {
    const cwd = scratch({
      "in.spvasm": shader().replace(
        "OpReturn\nOpFunctionEnd",
        `%first = OpFunctionCall %void %again
        OpReturn
        OpFunctionEnd
        %again = OpFunction %void None %action
        %start = OpLabel
        %next = OpFunctionCall %void %again
        OpReturn
        OpFunctionEnd`,
      ),
    });
    expect(spirvana(["val", "in.spvasm"], { cwd }).status).toBe(0);
    expect(spirvana(["-O", "--validate", "in.spvasm", "-o", "out.spv"], { cwd })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("is recursive"),
    });
  });

  const optimize = (input: string, ...flags: string[]) => {
    const cwd = files();
    const { status, stderr } = spirvana([...flags, input, "-o", "out.spv"], { cwd });
    return { status, stderr, isWritten: existsSync(join(cwd, "out.spv")) };
  };

  test("refuses input that only the full rules catch", () => {
    expect(optimize("in/twice.spv", "-O")).toMatchObject({ status: 0, isWritten: true });
    const refused = { status: 1, stderr: expect.stringContaining("Int64"), isWritten: false };
    expect(optimize("in/twice.spv", "-O", "--validate")).toMatchObject(refused);
  });

  test("gives the layout flags their meaning", () => {
    expect(optimize("in/packed.spv", "--validate", ...VULKAN).status).toBe(1);
    expect(optimize("in/packed.spv", "--validate", ...VULKAN, "--scalar-block-layout").status).toBe(0);
  });

  test("checks the output too", () => {
    const refused = { status: 1, stderr: expect.stringContaining("the result is invalid"), isWritten: false };
    expect(optimize("in/twice.spv", "--validate", "--skip-validation")).toMatchObject(refused);
  });
});
