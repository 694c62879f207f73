import { expect, test } from "vitest";
import { assemble, decode, Effect, Effects, effectsOfOp, Op, opName } from "../../src/index.js";
import { allOpcodes, instructionInfo } from "../../src/internal.js";
import { shader, shaderText } from "../shader.js";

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

test.each([
  ["SubgroupLocalInvocationId", "GLCompute", "", Effect.MayTrap],
  ["SubgroupLocalInvocationId", "AnyHitKHR", "", Effect.MayTrap],
  ["SubgroupLocalInvocationId", "ClosestHitKHR", "", READS],
  ["SubgroupLocalInvocationId", "GLCompute", 'OpEntryPoint RayGenerationKHR %main "rays" %input', READS],
  ["SubgroupLocalInvocationId", "GLCompute", "OpCapability Linkage", READS],
  ["LocalInvocationIndex", "GLCompute", "OpCapability Linkage", Effect.MayTrap],
  ["RayTmaxKHR", "IntersectionKHR", "", READS],
  ["RayTmaxKHR", "ClosestHitKHR", "", Effect.MayTrap],
  ["HelperInvocation", "Fragment", "", READS],
])("a load of %s in %s, beside '%s'", (builtIn, stage, other, expected) => {
  const [capability, entry] = other.startsWith("OpCapability") ? [other, ""] : ["", other];
  const text = shaderText({
    entry: `OpEntryPoint ${stage} %main "main" %input\n${entry}`,
    decorations: `OpDecorate %input BuiltIn ${builtIn}`,
    globals: "%to_input = OpTypePointer Input %uint\n%input = OpVariable %to_input Input",
    body: "%load = OpLoad %uint %input\nOpReturn",
  });
  const module = decode(assemble(`${capability}\n${text}`));
  expect(new Effects(module).of(module.functions[0].entry.first)).toBe(expected);
});
