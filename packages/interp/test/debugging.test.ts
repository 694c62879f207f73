// What `run` tells of a shader beyond its outputs.
import { describe, expect, test } from "vitest";
import { InputError, run } from "../src/index.js";
import { LOCAL_INDEX, runOn, shader, variable } from "./shaders.js";

const line = (number: number) => `OpLine %file ${number} 0`;
const BARRIER = "OpControlBarrier %u2 %u2 %u72";

describe("hazards", () => {
  const passingOn = (between: string) =>
    shader(
      `%me = OpLoad %uint %index
      %other = OpBitwiseXor %uint %me %u1
      ${line(10)}\nput u %me %me
      ${between}
      ${line(12)}\n%x = get u %other
      put rest %me %x`,
      { ...LOCAL_INDEX, modes: "LocalSize 4 1 1" },
    );

  test("a race is told once, with both lines", () => {
    const { hazards } = runOn(passingOn(""), { rest: [0, 0, 0, 0] });
    expect(hazards).toMatchObject([{ kind: "race", places: ["test.glsl:10", "test.glsl:12"] }]);
    expect(hazards?.[0]?.count).toBeGreaterThan(1);
  });

  test("a barrier between the two leaves none", () => {
    const { hazards, data } = runOn(passingOn(BARRIER), { rest: [0, 0, 0, 0] });
    expect([hazards, data.rest]).toEqual([undefined, [1, 0, 3, 2]]);
  });

  test("atomics on one word do not race", () => {
    const counting = "%at = OpAccessChain %to_uint %data %u0 %u0\n%old = OpAtomicIAdd %uint %at %u1 %u0 %u1";
    const { hazards, data } = runOn(shader(counting, { modes: "LocalSize 4 1 1" }));
    expect([hazards, data.u[0]]).toEqual([undefined, 4]);
  });

  test("an access out of range names its line and that of its index", () => {
    const reading = shader(`${line(3)}\n%i = get u 0\n${line(5)}\n%x = get rest %i\nput u 1 %x`);
    expect(runOn(reading, { u: [2], rest: [7, 8] }).hazards).toMatchObject([
      { kind: "out-of-range", places: ["test.glsl:5", "test.glsl:3"], count: 1 },
    ]);
    expect(runOn(reading, { u: [1], rest: [7, 8] }).hazards).toBeUndefined();
  });

  test("a read of shared memory is told only before a write", () => {
    const reading = (before: string) =>
      shader(`${before}\n${line(7)}\n%x = OpLoad %uint %tile\nput u 0 %x`, {
        globals: variable("tile", "Workgroup", "%uint"),
      });
    expect(runOn(reading("")).hazards).toMatchObject([
      { kind: "uninitialized", message: expect.stringMatching(/test\.glsl:7.*reads tile before/) },
    ]);
    expect(runOn(reading("OpStore %tile %u1")).hazards).toBeUndefined();
  });
});

test("a poison result names the instruction that made it, not those that passed it on", () => {
  const shifting = shader(`%x = get u 0
    ${line(4)}\n%wide = OpShiftLeftLogical %uint %u1 %x
    ${line(6)}\n%sum = OpIAdd %uint %wide %u1
    put u 1 %sum`);
  expect(runOn(shifting, { u: [40] }).poison).toEqual([
    { what: "data.u[1]", cause: expect.stringMatching(/OpShiftLeftLogical.*test\.glsl:4/), count: 1 },
  ]);
  expect(runOn(shifting, { u: [3] }).poison).toBeUndefined();
});

describe("a trace", () => {
  const squaring = shader(`%me = OpLoad %uint %index\n${line(9)}\n%r = OpIMul %uint %me %me\nput u %me %r`, {
    ...LOCAL_INDEX,
    modes: "LocalSize 4 1 1",
  });

  test("has the values of one invocation, by line and name", () => {
    const { trace = [] } = run(squaring, { trace: 3 });
    expect(trace.filter(({ name }) => name.startsWith("data"))).toEqual([
      { at: "test.glsl:9", name: "data.u[3]", value: 9 },
    ]);
  });

  test("of an invocation that does not run is refused", () => {
    expect(() => run(squaring, { trace: 4 })).toThrow(InputError);
  });
});

describe("expectations", () => {
  const halving = shader("%x = get f 0\n%r = OpFMul %float %x %f0_5\nput f 1 %r");
  const compared = (expected: unknown, tolerance?: number) =>
    run(halving, {
      inputs: { version: 1, values: { data: { f: [3] } } },
      expect: { data: { f: { 1: expected as number } } },
      tolerance,
    }).comparison;

  test.each([
    [1.5, undefined, 0],
    [1.501, undefined, 1],
    [1.501, 1e-3, 0],
    [1.51, 1e-3, 1],
    ["NaN", 1, 1],
  ])("of %s within %s leave %i different", (expected, tolerance, different) => {
    expect(compared(expected, tolerance)).toMatchObject({ compared: 1, different });
  });

  test("name what differs", () => {
    expect(compared(2)?.first).toEqual([{ what: "data.f[1]", expected: 2, found: 1.5 }]);
  });

  test("that hold nothing are refused, since they could not fail", () => {
    expect(() => compared(null)).toThrow(/no value to compare/);
  });
});
