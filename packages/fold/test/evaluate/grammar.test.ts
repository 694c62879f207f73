import { Effect, effectsOfOp, Op, opName } from "@spirvana/ir";
import { allOpcodes, instructionInfo } from "@spirvana/ir/internal";
import { expect, test } from "vitest";
import { isEvaluable } from "../../src/evaluate/index.js";

/** Why an instruction has no evaluator, by its name. */
const REASONS = [
  ["has no operands", /^Op(Nop|Undef)$/],
  [
    "is about pointers, which have no constant value",
    /^Op(Convert(PtrToU|UToPtr)|PtrCastToGeneric|GenericCastToPtr\w*|SizeOf|Ptr(Equal|NotEqual|Diff)|\w*AccessChain(KHR)?|(Untyped)?ArrayLength(KHR)?|BufferPointerEXT)$/,
  ],
  [
    "works on an opaque resource",
    /^Op(Image\w*|SampledImage|UntypedImageTexelPointerEXT|ConvertUToAccelerationStructureKHR)$/,
  ],
  ["exists to feed cooperative matrices, whose layout is the device's", /^Op(BitCastArray|ExtractSubArray)QCOM$/],
  ["rounds as the device likes", /^OpRoundFToTF32INTEL$/],
  ["indexes a table in a bit order that is unconfirmed, and a guess could miscompile", /^OpBitwiseFunctionINTEL$/],
  ["stores through a pointer; its struct form is evaluated", /^(Modf|Frexp)$/],
  ["reads an input at another position", /^InterpolateAt(Centroid|Sample|Offset)$/],
  ["is reserved, and has no definition", /^IMix$/],
];

const isGlsl = (op) => op >= Op.GlslRound && op <= Op.GlslNClamp;
const isPureCore = (op) => instructionInfo(op).category !== "Extended" && (effectsOfOp(op) & ~Effect.MayTrap) === 0;
const hasReason = (op) => REASONS.some(([, names]) => names.test(opName(op)));
const required = allOpcodes().filter((op) => isGlsl(op) || isPureCore(op));

test("every pure core and GLSL.std.450 instruction has an evaluator or a reason, and not both", () => {
  expect(required.length).toBeGreaterThan(200);
  expect(required.filter((op) => isEvaluable(op) === hasReason(op)).map(opName)).toEqual([]);
});

test.each(REASONS)("some instruction %s", (_, names) => {
  expect(required.some((op) => names.test(opName(op)))).toBe(true);
});

test("nothing with an effect has an evaluator", () => {
  expect(
    allOpcodes()
      .filter((op) => isEvaluable(op) && effectsOfOp(op) & ~Effect.MayTrap)
      .map(opName),
  ).toEqual([]);
});
