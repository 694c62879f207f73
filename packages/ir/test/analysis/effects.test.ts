import { expect, test } from "vitest";
import { Effect, Effects, effectsOfOp, Op, opName } from "../../src/index.js";
import { allOpcodes, instructionInfo } from "../../src/internal.js";
import { shader } from "../shader.js";

test.each([
  [Op.FAdd, Effect.None],
  [Op.GlslSqrt, Effect.None],
  [Op.SDiv, Effect.MayTrap],
  [Op.GlslModf, Effect.MayTrap | Effect.Writes],
  [Op.DPdx, Effect.Derivative],
  [Op.ImageSampleImplicitLod, Effect.MayTrap | Effect.Derivative],
  [Op.ImageSampleExplicitLod, Effect.MayTrap],
  [Op.GroupNonUniformIAdd, Effect.Subgroup],
  [Op.ControlBarrier, Effect.Opaque],
  [0xfff0, Effect.Opaque],
])("opcode %i has the effects %i", (op, effects) => {
  expect(effectsOfOp(op)).toBe(effects);
});

test("no atomic is taken for less than an event", () => {
  const atomics = allOpcodes().filter((op) => instructionInfo(op)?.category === "Atomic");
  expect(atomics).toContain(Op.AtomicLoad);
  expect(atomics.filter((op) => !(effectsOfOp(op) & Effect.Ordered)).map(opName)).toEqual([]);
});

const READS = Effect.MayTrap | Effect.Reads;

test.each([
  ["a uniform block", "OpDecorate %block Block", "", Effect.MayTrap],
  ["a buffer block", "OpDecorate %block BufferBlock", "", READS],
  ["a volatile access", "OpDecorate %block BufferBlock", "Volatile", READS | Effect.Ordered],
  [
    "a coherent member",
    "OpDecorate %block BufferBlock\nOpMemberDecorate %block 0 Coherent",
    "",
    READS | Effect.Ordered,
  ],
  ["a volatile variable", "OpDecorate %block BufferBlock\nOpDecorate %data Volatile", "", READS | Effect.Ordered],
])("a load from %s", (_, decorations, access, expected) => {
  const { module, find } = shader({
    decorations,
    globals: `%block = OpTypeStruct %int
      %to_block = OpTypePointer Uniform %block
      %to_int = OpTypePointer Uniform %int
      %data = OpVariable %to_block Uniform`,
    body: `%member = OpAccessChain %to_int %data %zero\n%load = OpLoad %int %member ${access}\nOpReturn`,
  });
  const effects = new Effects(module);
  expect(effects.of(find("load"))).toBe(expected);
  expect(effects.isObservable(find("load"))).toBe((expected & Effect.Ordered) !== 0);
});
