import { disassemble } from "@spirvana/ir";
import { expect, test } from "vitest";
import { optimize } from "../src/index.js";
import { count, fragment, loop } from "./fragment.js";

const WORK = `%k = OpConvertSToF %float %i
  %old = OpLoad %float %out
  %scaled = OpFMul %float %old %x
  %sum = OpFAdd %float %scaled %k
  %at = OpAccessChain %to_word %buffer %i0 %n
  %v = OpAtomicIAdd %int %at %i1 %i0 %i
  OpStore %out %sum`;

const marked = (bound: string, work = WORK) => fragment({ body: `OpStore %out %f0\n${loop(bound, work, "Unroll")}` });

function outcome(binary: Uint8Array, options = {}) {
  const { binary: result, report } = optimize(binary, { explain: true, ...options });
  const text = disassemble(result);
  const reasons = report.explanations?.filter(({ rule }) => rule === "unroll").map(({ reason }) => reason);
  return { loops: count(text, "OpLoopMerge"), hints: count(text, "Unroll"), reasons, warnings: report.warnings };
}

test("-O unrolls a short marked loop, and says why", () => {
  expect(outcome(marked("%i4"))).toMatchObject({
    loops: 0,
    reasons: expect.arrayContaining(["unrolled: it is marked Unroll"]),
  });
});

test("-O leaves a long one to the driver, with its hint and no warning", () => {
  expect(outcome(marked("%i500"))).toEqual({
    loops: 1,
    hints: 1,
    reasons: [expect.stringMatching(/^left to the driver.*unroll limit/)],
    warnings: [],
  });
});

test("--loop-unroll unrolls it, and the report says what made the module grow", () => {
  const { loops, reasons } = outcome(marked("%i500"), { flags: ["--loop-unroll"] });
  expect(loops).toBe(0);
  expect(reasons?.at(-1)).toMatch(/^grew from \d+ to \d+ instructions: unroll added \d{4}$/);
});

test.each([
  ["-O", "%i500", 10_000, 0],
  ["-O", "%i7", 0, 1],
  ["--loop-unroll", "%i500", 1000, 1],
])("with %s, %s trips and a limit of %i, %i loops stay", (flag, bound, unrollLimit, loops) => {
  expect(outcome(marked(bound), { flags: [flag], unrollLimit }).loops).toBe(loops);
});

test("a loop whose trips are not known says so", () => {
  expect(outcome(marked("%n")).reasons).toEqual(["not unrolled: its number of trips is not known"]);
});

test.each([
  ["OpImageSampleExplicitLod %vec4 %tex %uv Lod|Offset %f0 %by", 0],
  ["OpImageGather %vec4 %tex %uv %i0 Offset %by", 1],
])("whatever the limit, a loop is unrolled if only that makes %s legal: %i stay", (read, loops) => {
  const work = `%tex = OpLoad %sampled %texture
    %uv = OpCompositeConstruct %vec2 %x %x
    %by = OpCompositeConstruct %ivec2 %i %i
    %t = ${read}
    %r = OpDot %float %t %t
    ${WORK.replace("%scaled %k", "%scaled %r")}`;
  for (const flag of ["-O", "-Os"])
    expect(outcome(marked("%i7", work), { flags: [flag], unrollLimit: 0 }).loops).toBe(loops);
});

test("each inlined copy of a marked loop is paid for", () => {
  const calls = Array.from({ length: 30 }, (_, n) => `%call${n} = OpFunctionCall %void %work`).join("\n");
  const body = loop("%i7", WORK, "Unroll").replace("%entry", "%start");
  const callee = `%work = OpFunction %void None %action
    %start = OpLabel
    %y = OpLoad %float %in_x
    %m = OpLoad %int %in_n
    ${body.replace(/%x\b/g, "%y").replace(/%n\b/g, "%m")}
    OpReturn
    OpFunctionEnd`;
  const { loops } = outcome(fragment({ body: calls, functions: callee }), { unrollLimit: 100 });
  expect(loops).toBeGreaterThan(20);
  expect(loops).toBeLessThan(30);
});

test.each([
  ["a buffer that it does not write", "%bound = OpLoad %int %at", 0],
  ["arithmetic on that", "%word = OpLoad %int %at\n%bound = OpIMul %int %word %n", 0],
  ["a volatile load", "%bound = OpLoad %int %at Volatile", 1],
  ["its own counter", "%bound = OpIAdd %int %i %n", 1],
])("an idle loop whose bound is %s: %i stay", (_, bound, loops) => {
  const header = `%at = OpAccessChain %to_word %buffer %i0 %i0\n${bound}\n%more =`;
  expect(outcome(fragment({ body: loop("%bound", "").replace("%more =", header) })).loops).toBe(loops);
});

test("of two tests that count, the one that ends the loop first decides", () => {
  const work = `%stop = OpIEqual %bool %i %i3\nOpBranchConditional %stop %done %rest\n%rest = OpLabel\n${WORK}`;
  const shader = fragment({ body: loop("%minus", work, "Unroll").replace("OpSLessThan", "OpINotEqual") });
  expect(outcome(shader, { flags: ["--loop-unroll"] })).toMatchObject({ loops: 0, warnings: [] });
});
