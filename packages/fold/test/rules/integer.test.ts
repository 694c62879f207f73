import { assemble, decode, Op } from "@spirvana/ir";
import { describe, expect, test } from "vitest";
import { Folder } from "../../src/index.js";
import { folded } from "./harness.js";

const STAYS = null;

describe.each(["u8", "u16x2", "u32", "u64x4"])("at %s", (type) => {
  test.each([
    ["IAdd(3, ISub(x, 1))", "IAdd(x, 2)"],
    ["High(IAddCarry(0, x)); Low(ISubBorrow(x, 0)); High(ISubBorrow(x, x))", "0; x; 0"],
    ["High(ISubBorrow(0, x))", "CompositeExtract(ISubBorrow(0, x), 1)"],
    ["High(IAddCarry(UMin(x, 9), UMin(y, 9)))", "0"],
    ["High(IAddCarry(x, 1))", "CompositeExtract(IAddCarry(x, 1), 1)"],
    ["Low(UMulExtended(1, x)); High(UMulExtended(x, 1)); High(SMulExtended(x, 0))", "x; 0; 0"],
    ["High(SMulExtended(1, x))", `ShiftRightArithmetic(x, ${Number.parseInt(type.slice(1), 10) - 1})`],
    ["SMulExtended(1, x)", STAYS],
    ["Low(SMulExtended(x, y))", "IMul(x, y)"],
    ["UMod(x, 8)", "BitwiseAnd(x, 7)"],
    ["UMod(x, 6)", STAYS],
    ["UDiv(x, 0)", STAYS],
    ["SNegate(UDiv(x, 6))", STAYS],
    ["SDiv(SNegate(x), SNegate(y))", STAYS],
    ["ISub(x, IMul(UDiv(x, y), y))", "UMod(x, y)"],
    ["ISub(x, IMul(SDiv(x, y), y))", STAYS],
    ["BitwiseAnd(UMin(x, 15), 15)", "UMin(x, 15)"],
    ["BitwiseAnd(UMin(x, 16), 15)", STAYS],
    ["BitwiseAnd(IAdd(x, 48), 10); BitwiseAnd(10, ISub(x, 16))", "BitwiseAnd(x, 10); BitwiseAnd(x, 10)"],
    ["BitwiseAnd(IAdd(IMul(y, 16), x), 10)", "BitwiseAnd(x, 10)"],
    ["BitwiseAnd(IAdd(y, IAdd(x, 16)), 10)", "BitwiseAnd(IAdd(x, y), 10)"],
    ["BitwiseAnd(IAdd(x, 4), 10); BitwiseAnd(ISub(16, x), 10)", STAYS],
    ["ISub(IAdd(x, 7), ISub(3, y))", "IAdd(IAdd(x, y), 4)"],
    ["IMul(IMul(x, 3), IMul(5, y))", "IMul(IMul(x, y), 15)"],
    ["ULessThan(UClamp(x, 2, 9), 10); SGreaterThan(SClamp(x, 2, 9), 9)", "true; false"],
    ["ULessThan(BitwiseAnd(x, 7), 8)", "true"],
    ["ULessThan(BitwiseAnd(x, 7), 7)", STAYS],
    ["INotEqual(Select(p, 1, 0), 0)", "p"],
    ["IEqual(Select(p, 1, 0), 0)", "LogicalNot(p)"],
    ["Select(p, q, false)", STAYS],
    ["Select(p, x, undef)", STAYS],
    ["Select(p, 5, undef)", "5"],
    ["LogicalNot(ULessThan(x, y))", "UGreaterThanEqual(x, y)"],
    ["LogicalNot(ULessThan(x, y)); ULessThan(x, y)", STAYS],
    ["IAdd[NoSignedWrap](IAdd[NoSignedWrap](x, 100), 27)", "IAdd(x, 127)"],
    ["IAdd[NonUniform](x, 0)", STAYS],
  ])("%s", (text, expected) => {
    expect(folded(text, { type, version: text.includes("Wrap") ? "1.4" : "1.3" })).toBe(expected ?? text);
  });
});

test.each([
  ["IAdd:u32(x:s32, 0)", "Bitcast(x)"],
  ["Bitcast:s32(IAdd(Bitcast:u32(x:s32), y))", "IAdd(x, y)"],
  ["IAdd[RelaxedPrecision](Bitcast:u32(x:s32), y)", "IAdd[RelaxedPrecision](x, y)"],
  ["UDiv(Bitcast:u32(x:s32), y)", "UDiv(Bitcast(x), y)"],
  ["Bitcast:u32(Bitcast:f32(x))", "x"],
  ["SMod(x:s32, Bitcast:s32(y))", "SMod(x, Bitcast(y))"],
  ["Bitcast:s32(ShiftRightLogical(x, y))", "Bitcast(ShiftRightLogical(x, y))"],
  ["ConvertSToF:f32(Bitcast:s32(x))", "ConvertSToF(Bitcast(x))"],
  ["Bitcast:u32(SNegate(x:s32))", "ISub(0, x)"],
  ["ISub(0, x); IMul(x, -1)", "ISub(0, x); IMul(x, 4294967295)"],
  ["ISub(0:s32, x:s32)", "SNegate(x)"],
  ["Select(SLessThan(x, y), x, y)", "Select(SLessThan(x, y), x, y)"],
  ["Select(SLessThan(x:s32, y:s32), x, y)", "SMin(x, y)"],
  ["ShiftRightArithmetic(ShiftRightArithmetic(x, 2), 3)", "ShiftRightArithmetic(x, 5)"],
  [
    "BitwiseAnd(IAdd(x:u32x2, CompositeConstruct:u32x2(16, 4)), CompositeConstruct:u32x2(10, 3))",
    "BitwiseAnd(x, 10|3)",
  ],
  ["UConvert:u32(UConvert:u64(x))", "x"],
  ["UConvert:u32(UConvert:u16(x))", "UConvert(UConvert(x))"],
  ["ShiftLeftLogical(ShiftLeftLogical(x:u64, 20), 20)", "ShiftLeftLogical(x, 40)"],
  ["ShiftLeftLogical(ShiftLeftLogical(x, 20), 20)", "0"],
  ["ShiftLeftLogical[RelaxedPrecision](ShiftLeftLogical[RelaxedPrecision](x, 10), 10)", "ShiftLeftLogical(x, 20)"],
  [
    "ULessThan(BitwiseAnd[RelaxedPrecision](x, 65535), 65536)",
    "ULessThan(BitwiseAnd[RelaxedPrecision](x, 65535), 65536)",
  ],
  ["Select(CompositeConstruct:boolx2(true, false), x:u32x2, y:u32x2)", "VectorShuffle(x, y, 0, 3)"],
])("types: %s", (text, expected) => {
  expect(folded(text, { type: "u32" })).toBe(expected);
});

test.each([
  ["3, 13", "true"],
  ["3, 12", "ULessThan(UClamp(x, y, 2|12), 3|12)"],
])("each lane of a clamp is held against its own limit: %s", (limits, expected) => {
  const lanes = (list) => `CompositeConstruct:u32x2(${list.replace(/\d+/g, "$&:u32")})`;
  expect(folded(`ULessThan(UClamp(x, y, ${lanes("2, 12")}), ${lanes(limits)})`, { type: "u32x2" })).toBe(expected);
});

describe("a branch on x < y", () => {
  function decide(comparison, place) {
    const module = decode(
      assemble(`
      OpCapability Shader
      OpCapability Linkage
      OpMemoryModel Logical GLSL450
      %void = OpTypeVoid
      %bool = OpTypeBool
      %uint = OpTypeInt 32 0
      %last = OpConstant %uint 0xffffffff
      %signature = OpTypeFunction %void %uint %uint
      %f = OpFunction %void None %signature
      %x = OpFunctionParameter %uint
      %y = OpFunctionParameter %uint
      %entry = OpLabel
      %less = OpULessThan %bool %x %y
      OpSelectionMerge %after None
      OpBranchConditional %less %then %else
      ${["then", "else", "after"]
        .map(
          (name) => `%${name} = OpLabel
        ${name === place ? `%asked = ${comparison}` : ""}
        ${name === "after" ? "OpReturn" : "OpBranch %after"}`,
        )
        .join("\n")}
      OpFunctionEnd`),
    );
    const [fn] = module.functions;
    const folder = new Folder(module, { float: "finite" });
    folder.enter(fn);
    const asked = fn.blocks.slice(1).find(({ first }) => first.type).first;
    const result = folder.fold(asked);
    return result && result.op === Op.ConstantTrue;
  }

  test.each([
    ["OpUGreaterThan %bool %y %x", true, false],
    ["OpULessThanEqual %bool %x %y", true, null],
    ["OpIEqual %bool %y %x", false, null],
    ["OpINotEqual %bool %x %last", true, null],
    ["OpSLessThan %bool %x %y", null, null],
  ])("and %s", (comparison, then, otherwise) => {
    expect(["then", "else", "after"].map((place) => decide(comparison, place))).toEqual([then, otherwise, null]);
  });
});
