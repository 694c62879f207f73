import { assemble } from "@spirvana/ir";
import { describe, expect, test } from "vitest";
import { InputError, type Inputs, run } from "../src/index.js";
import { LOCAL_INDEX, runOn, shader, variable } from "./shaders.js";

const divide = shader("%a = get u 0\n%b = get u 1\nOpLine %file 12 0\n%q = OpUDiv %uint %a %b\nput u 2 %q");

describe("arithmetic and control flow", () => {
  test("outputs have the shape and the names of their types", () => {
    expect(runOn(divide, { u: [17, 5], f: [1.5, "-0", "NaN", "0x7f800000"], rest: [9] }).data).toEqual({
      u: [17, 5, 3, 0, 0, 0, 0, 0],
      f: [1.5, "-0", "NaN", "Infinity", 0, 0, 0, 0],
      rest: [9],
    });
  });

  test("phis that swap each other are read before they are written", () => {
    const swap = shader(`
      %n = get u 0
      OpBranch %loop
      %loop = OpLabel
      %a = OpPhi %uint %u1 %entry %b %loop
      %b = OpPhi %uint %u2 %entry %a %loop
      %i = OpPhi %uint %u0 %entry %next %loop
      %next = OpIAdd %uint %i %u1
      %more = OpULessThan %bool %i %n
      OpLoopMerge %end %loop None
      OpBranchConditional %more %loop %end
      %end = OpLabel
      put u 1 %a
      put u 2 %b`);
    expect(runOn(swap, { u: [3] }).data.u.slice(1, 3)).toEqual([2, 1]);
    expect(runOn(swap, { u: [4] }).data.u.slice(1, 3)).toEqual([1, 2]);
    expect(runOn(swap, { u: [4e9] })).toMatchObject({
      status: "out-of-steps",
      message: expect.stringContaining("100000 steps"),
    });
  });

  test("the entry point's rounding mode is used", () => {
    const body = "%a = get f 0\n%b = get f 1\n%s = OpFAdd %float %a %b\n%w = OpBitcast %uint %s\nput u 0 %w";
    const truncating = shader(body, { capabilities: "RoundingModeRTZ", modes: "LocalSize 1 1 1; RoundingModeRTZ 32" });
    expect(runOn(shader(body), { f: [1, 1e-7] }).data.u[0]).toBe(0x3f800001);
    expect(runOn(truncating, { f: [1, 1e-7] }).data.u[0]).toBe(0x3f800000);
  });

  test("specialization constants reach the operations on them", () => {
    const binary = shader("put u 0 %twice", {
      decorations: "%n SpecId 3",
      globals: "%n = OpSpecConstant %uint 4\n%twice = OpSpecConstantOp %uint IMul %n %u2",
    });
    expect(runOn(binary).data.u[0]).toBe(8);
    expect(runOn(binary, {}, { specialization: { 3: 21 } }).data.u[0]).toBe(42);
  });
});

describe("poison and undefined behaviour", () => {
  test("undefined behaviour names the instruction and its line", () => {
    const { status, message } = runOn(divide, { u: [1, 0] });
    expect(status).toBe("undefined-behavior");
    expect(message).toMatch(/^a division is by zero.*OpUDiv at test\.glsl:12$/);
  });

  const shift = "%n = get u 0\n%p = OpShiftLeftLogical %uint %u1 %n\n%c = OpIEqual %bool %p %u0\n";
  test("poison spreads, but not through the arm that a select leaves", () => {
    const binary = shader(
      `${shift}%s = OpIAdd %uint %p %u1\n%k = OpSelect %uint %false %p %u7\nput u 1 %s\nput u 2 %k`,
    );
    expect(runOn(binary, { u: [32] }).data.u.slice(1, 3)).toEqual(["poison", 7]);
    expect(runOn(binary, { u: [4] }).data.u.slice(1, 3)).toEqual([17, 7]);
  });

  test("branching on poison is undefined behaviour", () => {
    const binary = shader(
      `${shift}OpSelectionMerge %end None\nOpBranchConditional %c %arm %end\n%arm = OpLabel\nOpBranch %end\n%end = OpLabel`,
    );
    expect(runOn(binary, { u: [32] }).status).toBe("undefined-behavior");
    expect(runOn(binary, { u: [31] }).status).toBe("finished");
  });

  test("zero times an undefined value is zero, and zero times poison is poison", () => {
    const binary = shader(
      `${shift}%a = OpIMul %uint %u0 %undef\n%b = OpIMul %uint %u0 %p\n%d = OpIMul %uint %u2 %undef\nput u 1 %a\nput u 2 %b\nput u 3 %d`,
      {
        globals: "%undef = OpUndef %uint",
      },
    );
    expect(runOn(binary, { u: [40] }).data.u.slice(1, 4)).toEqual([0, "poison", "poison"]);
  });

  test("a private array has bounds, and holds poison until it is written", () => {
    const binary = shader("%i = get u 0\n%e = OpAccessChain %to_element %list %i\n%x = OpLoad %uint %e\nput u 1 %x", {
      globals: `%pair = OpTypeArray %uint %u2\n%to_element = OpTypePointer Private %uint\n${variable("list", "Private", "%pair")}`,
    });
    expect(runOn(binary, { u: [1] }).data.u[1]).toBe("poison");
    expect(runOn(binary, { u: [2] }).message).toMatch(/^index 2 is out of range/);
  });

  test("out of a buffer's range, reads give zero and writes are dropped", () => {
    const binary = shader(
      "%i = get u 0\n%x = get rest %i\nput rest %i %u9\n%n = OpArrayLength %uint %data 2\nput u 1 %x\nput u 2 %n",
    );
    expect(runOn(binary, { u: [1], rest: [5, 6] }).data).toMatchObject({ u: [1, 6, 2, 0, 0, 0, 0, 0], rest: [5, 9] });
    expect(runOn(binary, { u: [2], rest: [5, 6] }).data).toMatchObject({ u: [2, 0, 2, 0, 0, 0, 0, 0], rest: [5, 6] });
  });

  test("barriers in two arms are undefined behaviour", () => {
    const binary = shader(
      `%me = OpLoad %uint %index
      %n = get u 0
      %low = OpULessThan %bool %me %n
      OpSelectionMerge %end None
      OpBranchConditional %low %a %b
      %a = OpLabel
      OpControlBarrier %u2 %u2 %u264
      OpBranch %end
      %b = OpLabel
      OpControlBarrier %u2 %u2 %u264
      OpBranch %end
      %end = OpLabel`,
      { ...LOCAL_INDEX, modes: "LocalSize 2 1 1" },
    );
    expect(runOn(binary, { u: [2] }).events.map(({ event }) => event)).toEqual(
      Array(2).fill("ControlBarrier(2, 2, 264)"),
    );
    expect(runOn(binary, { u: [1] }).message).toMatch(/different barriers/);
  });
});

describe("inputs", () => {
  test("a seed decides what is not given", () => {
    expect(run(divide, { seed: 5 })).toEqual(run(divide, { seed: 5 }));
    expect(run(divide, { seed: 5 }).outputs).not.toEqual(run(divide, { seed: 6 }).outputs);
  });

  test("a variable goes by its key too, and its parts by index", () => {
    const { outputs } = run(divide, { inputs: { version: 1, values: { "binding 0.0": { 0: { 0: 8, 1: 2 } } } } });
    expect(outputs).toMatchObject({ data: { u: { 2: 4 } } });
  });

  test("bytes that were given as one type are read as another", () => {
    const memory = { "binding 0.0": { 0: "u8 1", 1: "u8 2", 2: "u16 0", 4: "u64 4294967298" } };
    expect(run(divide, { inputs: { version: 1, memory } }).outputs).toMatchObject({
      data: { u: { 0: 513, 1: 2, 2: 256 } },
    });
  });

  test("every workgroup of a dispatch runs", () => {
    const count = shader("%at = OpAccessChain %to_uint %data %u0 %u0\n%old = OpAtomicIAdd %uint %at %u1 %u0 %u1", {
      modes: "LocalSize 3 1 1",
    });
    expect(runOn(count, {}, { dispatch: { workgroups: [2, 2, 1] } }).data.u[0]).toBe(12);
  });

  test.each([
    [[], /"version": 1/],
    [{ version: 2 }, /version 2/],
    [{ version: 1, value: {} }, /unknown field "value"/],
    [{ version: 1, entry: "other" }, /no entry point "other".*"main"/],
    [{ version: 1, dispatch: { workgroups: [0, 1, 1] } }, /dispatch.workgroups/],
    [{ version: 1, values: { dat: [] } }, /no input "dat"; the inputs are data \(binding 0.0\)/],
    [{ version: 1, values: { data: { v: [] } } }, /data has no part "v"/],
    [{ version: 1, values: { data: { u: [-1] } } }, /data.u\[0\]: -1 is no u32/],
    [{ version: 1, values: { data: { u: [1.5] } } }, /1.5 is no u32/],
    [{ version: 1, values: { data: { u: Array(9).fill(0) } } }, /data.u has no part "8"/],
    [{ version: 1, memory: { "binding 0.0": { 0: "float 1" } } }, /"f32 1.5" is expected/],
  ])("%j is refused", (inputs, message) => {
    const attempt = () => run(divide, { inputs: inputs as Inputs });
    expect(attempt).toThrow(InputError);
    expect(attempt).toThrow(message);
  });
});

test("a buffer device address leads to memory of its own", () => {
  const binary = assemble(`
    OpCapability Shader
    OpCapability PhysicalStorageBufferAddresses
    OpMemoryModel PhysicalStorageBuffer64 GLSL450
    OpEntryPoint GLCompute %main "main" %push
    OpExecutionMode %main LocalSize 1 1 1
    OpDecorate %Push Block
    OpMemberDecorate %Push 0 Offset 0
    OpDecorate %far ArrayStride 8
    %void = OpTypeVoid
    %fn = OpTypeFunction %void
    %uint = OpTypeInt 32 0
    %zero = OpConstant %uint 0
    %two = OpConstant %uint 2
    %far = OpTypePointer PhysicalStorageBuffer %uint
    %Push = OpTypeStruct %far
    %to_Push = OpTypePointer PushConstant %Push
    %to_far = OpTypePointer PushConstant %far
    %push = OpVariable %to_Push PushConstant
    %main = OpFunction %void None %fn
    %entry = OpLabel
    %at = OpAccessChain %to_far %push %zero
    %first = OpLoad %far %at
    %third = OpPtrAccessChain %far %first %two
    %x = OpLoad %uint %first Aligned 4
    OpStore %third %x Aligned 4
    OpReturn
    OpFunctionEnd`);
  const inputs = {
    version: 1,
    values: { "push constants": ["0x1000"] },
    memory: { "device memory": { 4096: "u32 7" } },
  } as const;
  expect(run(binary, { inputs }).outputs).toEqual({ "device memory": { 4112: "u32 7" } });
});
