import { decode, encode } from "@spirvana/ir";
import { describe, expect, test } from "vitest";
import { check, checkOptimization, InputError, run } from "../src/index.js";
import { differenceOf, LOCAL_INDEX, shader, variable, verdictOf } from "./shaders.js";

const integer = (lines: string) => shader(`%x = get u 0\n%y = get u 1\n${lines}\nput u 2 %r`);
const guarded = (conditions: string[], value: string) =>
  shader(`%x = get u 0\n%y = get u 1\n%z = get rest 9\n%sum = OpIAdd %uint %y %u77777\nput u 3 %u0
    ${conditions.map((condition, i) => `%c${i} = ${condition}\nOpSelectionMerge %end${i} None\nOpBranchConditional %c${i} %in${i} %end${i}\n%in${i} = OpLabel`).join("\n")}
    put u 2 ${value}
    ${conditions
      .map((_, i) => `OpBranch %end${i}\n%end${i} = OpLabel`)
      .reverse()
      .join("\n")}`);

describe("verdicts", () => {
  const double = integer("%r = OpIMul %uint %x %u2");

  test("equal modules are the same, with what was reached", () => {
    const result = check(double, integer("%r = OpShiftLeftLogical %uint %x %u1"), { runs: 10 });
    expect(result).toMatchObject({ verdict: "same", runs: 10, discarded: 0, results: 10, blocksReached: 1, blocks: 1 });
  });

  test("a difference comes with inputs that replay it through JSON", () => {
    const square = integer("%r = OpIMul %uint %x %x");
    const { what, before, after, inputs } = differenceOf(double, square);
    const replayed = [double, square].map(
      (binary) => run(binary, { inputs: JSON.parse(JSON.stringify(inputs)) }).outputs,
    );
    expect(what).toBe("data.u[2] (binding 0.0)");
    expect(replayed).toMatchObject([{ data: { u: { 2: Number(before) } } }, { data: { u: { 2: Number(after) } } }]);
    expect(check(double, square, { inputs })).toMatchObject({
      verdict: "different",
      runs: 1,
      difference: { before, after },
    });
  });

  test("a module is only read, and a seed gives the same search again", () => {
    const module = decode(double);
    const other = integer("%r = OpIAdd %uint %x %y");
    expect(check(module, other, { seed: 4 })).toEqual(check(double, other, { seed: 4 }));
    expect(encode(module)).toEqual(encode(decode(double)));
  });

  test("a store that is lost or invented differs, and one that changes nothing does not", () => {
    const [without, withStore] = [shader("put u 0 %u1"), shader("put u 0 %u1\nput u 5 %u1")];
    expect([verdictOf(without, withStore), verdictOf(withStore, without)]).toEqual(["different", "different"]);
    expect(verdictOf(shader("put u 0 %u1\n%x = get u 5\nput u 5 %x"), without)).toBe("same");
  });

  test("poison may become any value, but no value may become poison", () => {
    const [open, masked] = ["%y", "%m"].map((count) =>
      integer(`%m = OpBitwiseAnd %uint %y %u31\n%r = OpShiftLeftLogical %uint %x ${count}`),
    );
    expect(verdictOf(open as Uint8Array, masked as Uint8Array)).toBe("same");
    expect(differenceOf(masked as Uint8Array, open as Uint8Array).after).toBe("poison");
  });

  test("undefined behaviour may go, but may not come", () => {
    const [plain, trapping] = [
      integer("%r = OpCopyObject %uint %x"),
      integer("%q = OpUDiv %uint %x %y\n%r = OpCopyObject %uint %x"),
    ];
    const result = check(trapping, plain);
    expect(result.verdict).toBe("same");
    expect(result.discarded).toBeGreaterThan(0);
    expect(differenceOf(plain, trapping).after).toMatch(/^undefined behaviour: a division/);
  });

  const spin = shader(
    "put u 0 %u1\nOpBranch %loop\n%loop = OpLabel\nOpLoopMerge %end %loop None\nOpBranchConditional %true %loop %end\n%end = OpLabel",
  );
  test("a loop that no longer ends differs", () => {
    expect(differenceOf(shader("put u 0 %u1"), spin).after).toMatch(/has not ended/);
  });

  test.each([
    ["never ends", spin, /discarded.*has not ended/],
    ["always traps", integer("%r = OpUDiv %uint %x %u0"), /discarded.*division/],
    ["gives only poison", integer("%r = OpUndef %uint"), /no run of BEFORE gave a defined result/],
    [
      "has an instruction that cannot be run",
      shader("%r = OpSizeOf %uint %data\nput u 0 %r"),
      /cannot run BEFORE: OpSizeOf/,
    ],
  ])("a module that %s is never called the same", (_, binary, message) => {
    expect(check(binary, binary, { steps: 1000, runs: 4 })).toMatchObject({
      verdict: "inconclusive",
      message: expect.stringMatching(message),
    });
  });

  test("bad options are refused", () => {
    for (const [options, cause] of [
      [{ runs: 0 }, "runs must be a whole number of at least 1, not 0"],
      [{ seed: -1 }, "seed must be a whole number of at least 0, not -1"],
      [{ steps: "9" }, 'steps must be a whole number of at least 1, not "9"'],
      [{ entry: "other" }, 'no entry point "other"'],
      [{ float: "Exact" }, 'float must be exact, finite or fast, not "Exact"'],
      [{ keepSpecConstants: "false" }, 'keepSpecConstants must be true or false, not "false"'],
      [{ inputs: null }, "the inputs must be an object"],
    ]) {
      for (const call of [() => check(double, double, options), () => run(double, options)]) {
        expect(call).toThrow(InputError);
        expect(call).toThrow(cause);
      }
    }
  });

  test("an optimization is checked pass by pass only once it is found wrong, and the first wrong pass is named", () => {
    const shift = integer("%r = OpShiftLeftLogical %uint %x %u1");
    const square = integer("%r = OpIMul %uint %x %x");
    const calls = [];
    const through = (results) => (afterPass) => {
      calls.push(afterPass ? "by pass" : "whole");
      for (const [name, binary] of Object.entries(results)) afterPass?.(name, decode(binary));
      return Object.values(results).at(-1);
    };
    expect(checkOptimization(double, through({ shift }))).toMatchObject({ verdict: "same" });
    const result = checkOptimization(double, through({ shift, square, later: square }));
    expect(result).toMatchObject({ verdict: "different", pass: "square" });
    expect(calls).toEqual(["whole", "whole", "by pass"]);
  });
});

describe("the search", () => {
  test("passes several tests for one value each", () => {
    const conditions = ["OpIEqual %bool %x %u3735928559", "OpIEqual %bool %sum %u123456", "OpIEqual %bool %u987654 %z"];
    const { inputs } = differenceOf(guarded(conditions, "%u1"), guarded(conditions, "%u2"));
    expect(inputs?.memory?.["binding 0.0"]).toMatchObject({ 0: "u32 3735928559", 4: "u32 45679", 100: "u32 987654" });
  });

  test("finds the one value at which two comparisons part", () => {
    const [below, upTo] = ["OpULessThan", "OpULessThanEqual"].map((op) =>
      guarded([`${op} %bool %sum %u900000`], "%u1"),
    );
    expect(differenceOf(below as Uint8Array, upTo as Uint8Array).inputs?.memory?.["binding 0.0"]?.[4]).toBe(
      "u32 822223",
    );
  });

  test.each([0, 1, 2, 3, 4])("with seed %i tries the lowest integer", (seed) => {
    const negated = integer("%a = OpSNegate %uint %x\n%b = OpSNegate %uint %y\n%r = OpSDiv %uint %a %b");
    expect(
      differenceOf(negated, integer("%r = OpSDiv %uint %x %y"), { seed }).inputs?.memory?.["binding 0.0"]?.[0],
    ).toBe("u32 2147483648");
  });

  test("varies specialization constants, unless it is told not to", () => {
    const [open, frozen] = ["%n", "%u4"].map((value) =>
      shader(`put u 0 ${value}`, { decorations: "%n SpecId 0", globals: "%n = OpSpecConstant %uint 4" }),
    );
    expect(verdictOf(open as Uint8Array, frozen as Uint8Array)).toBe("different");
    expect(verdictOf(open as Uint8Array, frozen as Uint8Array, { keepSpecConstants: true })).toBe("same");
  });
});

describe("order", () => {
  const ordered = (...lines: string[]) =>
    shader(
      `%a = OpAccessChain %to_uint %data %u0 %u0\n%b = OpAccessChain %to_uint %data %u0 %u1\n${lines.join("\n")}\nput u 7 %u1`,
    );
  const [addA, addB] = ["%a", "%b"].map((at) => `${at}_old = OpAtomicIAdd %uint ${at} %u1 %u0 %u1`) as [string, string];
  const barrier = "OpControlBarrier %u2 %u2 %u72";

  test.each([
    ["a lost volatile load", ["%v = OpLoad %uint %a Volatile"], []],
    ["a repeated volatile store", ["OpStore %a %u1 Volatile"], ["OpStore %a %u1 Volatile", "OpStore %a %u1 Volatile"]],
    ["swapped atomics", [addA, addB], [addB, addA]],
    ["a lost barrier", [barrier], []],
    ["a weaker memory barrier", ["OpMemoryBarrier %u1 %u72"], ["OpMemoryBarrier %u2 %u72"]],
  ])("%s differs", (_, before, after) => {
    expect(differenceOf(ordered(...before), ordered(...after)).what).toMatch(/^event \d+ of invocation/);
  });

  test("plain accesses may go and may move", () => {
    const before = ordered("%v = OpLoad %uint %a", "OpStore %a %u1", "OpStore %b %u2");
    expect(verdictOf(before, ordered("OpStore %b %u2", "OpStore %a %u1"))).toBe("same");
  });

  test("dropping an unused subgroup operation does not decide a race", () => {
    const racing = (between: string) =>
      shader(
        `%me = OpLoad %uint %index\nput u 0 %me\n${between}\n%x = get u 0\n%at = OpIAdd %uint %me %u1\nput u %at %x`,
        {
          ...LOCAL_INDEX,
          capabilities: "GroupNonUniform",
          modes: "LocalSize 2 1 1",
        },
      );
    expect(verdictOf(racing("%e = OpGroupNonUniformElect %bool %u3"), racing(""))).toBe("inconclusive");
  });

  test("nor does it decide one that only binding two buffers to one memory makes", () => {
    const parts = {
      capabilities: "GroupNonUniform",
      modes: "LocalSize 2 1 1",
      decorations: `${LOCAL_INDEX.decorations}; %twin DescriptorSet 0; %twin Binding 1`,
      globals: `${LOCAL_INDEX.globals}\n%twin = OpVariable %to_Data StorageBuffer`,
    };
    const writing = (between: string, value = "%u2") =>
      shader(
        `%me = OpLoad %uint %index\n%other = OpBitwiseXor %uint %me %u1\nput u %me %u1\n${between}
        %at = OpAccessChain %to_uint %twin %u0 %other\nOpStore %at ${value}`,
        parts,
      );
    const meeting = writing("%e = OpGroupNonUniformElect %bool %u3");
    expect([writing(""), writing("", "%u3")].map((after) => verdictOf(meeting, after))).toEqual(["same", "different"]);
  });
});

describe("the interface", () => {
  const fragment = (decorations: string, modes = "OriginUpperLeft") =>
    shader("put u 0 %u1", {
      stage: "Fragment",
      modes,
      decorations,
      globals:
        (decorations.includes("%in") ? variable("in", "Input", "%float") : "") +
        (decorations.includes("%out") ? variable("out", "Output", "%vec2") : ""),
    });
  const original = fragment("%in Location 0; %out Location 0");

  test.each([
    ["output location 0", fragment("%in Location 0")],
    ["output location 0", fragment("%in Location 0; %out Location 1")],
    ["input location 0", fragment("%in Location 0; %in Flat; %out Location 0")],
    [
      "execution mode EarlyFragmentTests",
      fragment("%in Location 0; %out Location 0", "OriginUpperLeft; EarlyFragmentTests"),
    ],
    ['entry point "main"', shader("put u 0 %u1")],
  ])("a change of %s differs", (what, changed) => {
    const difference = differenceOf(original, changed);
    expect(difference.what).toBe(what);
    expect(difference.inputs).toBeUndefined();
  });

  test("an unused input may go", () => {
    expect(verdictOf(original, fragment("%out Location 0"))).toBe("same");
  });

  test("the workgroup size stays", () => {
    const difference = differenceOf(shader("put u 0 %u1"), shader("put u 0 %u1", { modes: "LocalSize 2 1 1" }));
    expect(difference).toMatchObject({ what: "the workgroup size", before: "1 x 1 x 1", after: "2 x 1 x 1" });
  });
});
