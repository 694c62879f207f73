import { decode, encode, Op, verify } from "@spirvana/ir";
import { optimize } from "@spirvana/passes";
import { expect, test } from "vitest";
import { apply, fuzz, generate, isApplicable } from "../src/index.js";
import { named, shader, sizeOf } from "./support.js";

const PAIRS = `
  %UintPair = OpTypeStruct %uint %uint
  %IntPair = OpTypeStruct %int %int
  %VectorPair = OpTypeStruct %uvec %uvec`;

function setUp(instruction: string, declarations = PAIRS, decorations = "") {
  const module = decode(shader(`%r = ${instruction}\n%user = OpIEqual %bool %u %u`, declarations, decorations));
  const result = named(module, "r");
  return { module, result, step: { kind: "carry-arithmetic", id: result.id, fresh: 100 } as const };
}

test.each([
  ["OpIAdd %uint %u %zero", Op.IAddCarry, "UintPair"],
  ["OpISub %uint %u %zero", Op.ISubBorrow, "UintPair"],
  ["OpIMul %uint %u %zero", Op.UMulExtended, "UintPair"],
  ["OpIMul %int %s %s", Op.SMulExtended, "IntPair"],
  ["OpIAdd %uvec %v %v", Op.IAddCarry, "VectorPair"],
  ["OpIMul %uvec %v %v", Op.UMulExtended, "VectorPair"],
])("%s becomes member 0 of its wide form", (instruction, op, pairType) => {
  const { module, result, step } = setUp(instruction);
  const operands = result.args().map(({ id }) => id);
  const before = encode(module);
  expect(isApplicable(step, module)).toBe(true);
  expect(encode(module)).toEqual(before);

  apply(step, module);
  verify(decode(encode(module)));
  expect([result.id, result.op, result.literals]).toEqual([step.id, Op.CompositeExtract, [0]]);
  const pair = result.arg0;
  expect([pair.id, pair.op, pair.type?.id]).toEqual([100, op, named(module, pairType).id]);
  expect(pair.args().map(({ id }) => id)).toEqual(operands);
});

test("wrap decorations go, and others stay", () => {
  const decorations = "OpDecorate %r NoSignedWrap\nOpDecorate %r NoUnsignedWrap\nOpDecorate %r RelaxedPrecision";
  const { module, result, step } = setUp("OpIAdd %uint %u %u", PAIRS, decorations);
  apply(step, module);
  expect(result.decorations.map(({ kind }) => kind)).toEqual([0]);
  expect(result.arg0.decorations).toEqual([]);
});

test.each([
  ["another operation", "OpUDiv %uint %u %u", PAIRS],
  ["an operand of another type", "OpIAdd %uint %u %s", PAIRS],
  ["a signed add", "OpIAdd %int %s %s", PAIRS],
  ["a signed subtract", "OpISub %int %s %s", PAIRS],
  ["no struct type", "OpIAdd %uint %u %u", "%Mixed = OpTypeStruct %uint %int"],
])("it does not apply to %s", (_, instruction, declarations) => {
  const { module, step } = setUp(instruction, declarations);
  expect(isApplicable(step, module)).toBe(false);
  expect(() => apply(step, module)).toThrow("does not apply");
});

test("the instruction must exist and the id be fresh, which one below the bound can be", () => {
  const { module, step } = setUp("OpIAdd %uint %u %u");
  expect(isApplicable({ ...step, id: 99 }, module)).toBe(false);
  for (const name of ["u", "uint", "entry", "main", "r"]) {
    expect(isApplicable({ ...step, fresh: named(module, name).id }, module)).toBe(false);
  }
  expect(isApplicable({ ...step, fresh: 0 }, module)).toBe(false);
  module.idBound = 200;
  apply(step, module);
  expect(module.idBound).toBe(200);
  verify(decode(encode(module)));
});

test("the driver declares the struct first", () => {
  const { steps } = fuzz(shader("%r = OpIAdd %uint %u %u"), { seed: 1, count: 5, kinds: ["carry-arithmetic"] });
  expect(steps.map(({ kind }) => kind)).toEqual(["add-pair-type", "carry-arithmetic"]);
});

test("-O undoes it", () => {
  for (let seed = 0; seed < 10; seed++) {
    const original = generate(seed);
    const { binary, steps } = fuzz(original, { seed, kinds: ["carry-arithmetic"] });
    expect(steps.length).toBeGreaterThan(0);
    expect(sizeOf(optimize(binary).binary), `seed ${seed}`).toBe(sizeOf(optimize(original).binary));
  }
});
