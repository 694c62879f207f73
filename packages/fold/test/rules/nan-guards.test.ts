import { assemble, Capability, decode } from "@spirvana/ir";
import { describe, expect, test } from "vitest";
import { findSpecialTesters } from "../../src/index.js";
import { folded } from "./harness.js";

const prepare = (module) => module.capabilities.add(Capability.FloatControls2);

describe.each(["f16", "f32x3", "f64"])("at %s", (type) => {
  test.each([
    ["FSub(x, x)", "0"],
    ["FDiv(x, x)", "1"],
    ["FDiv(0, x)", "0"],
    ["FMod(0, x)", "0"],
    ["NMax(FMul(x, x), 0)", "FMul(x, x)"],
    ["FMax(FAbs(x), 0)", "FAbs(x)"],
    ["NMin(Fract(x), 1)", "Fract(x)"],
    ["FClamp(Fract(x), 0, 1)", "Fract(x)"],
    ["NClamp(Fract(x), 0, 1)", "Fract(x)"],
    ["NMax(NMin(x, 4), 2)", "NClamp(x, 2, 4)"],
    ["FMax(FMin(x, 4), 2)", "FClamp(x, 2, 4)"],
    ["Select(FOrdLessThan(x, 0.5), 0.5, x)", "FMax(x, 0.5)"],
    ["Select(FOrdGreaterThan(x, 0.5), x, 0.5)", "FMax(x, 0.5)"],
    ["Select(FOrdLessThan(x, y), 0, 1)", "Step(y, x)"],
    ["Select(FOrdGreaterThanEqual(x, y), 1, 0)", "Step(y, x)"],
  ])("%s stays, but for the fast mode, spelt-out flags or facts", (text, result) => {
    expect(folded(text, { type })).toBe(text);
    expect(folded(text, { type, float: "fast" })).toBe(result);
    const flagged = text.replace(/(\w)\(/g, "$1[FPFastMathMode 7](");
    expect(folded(flagged, { type, prepare }).replaceAll("[FPFastMathMode 7]", "")).toBe(result);
    const known = (expression) => expression.replace(/\b[xy]\b/g, "NClamp($&, 0.25, 0.75)");
    expect(folded(known(text), { type })).not.toBe(known(text));
  });

  test.each([
    ["FMul(x, 0)", "0"],
    ["FMix(x, y, 0)", "x"],
    ["FMix(x, y, 1)", "y"],
    ["FMix(0, x, y)", "FMul(x, y)"],
    ["Fma(0, x, y)", "y"],
  ])("%s drops an operand, unless the entry point tests for NaN or infinity", (text, result) => {
    expect(folded(`${text}; FOrdEqual(z, w)`, { type })).toBe(`${result}; FOrdEqual(z, w)`);
    for (const tester of ["IsNan(z)", "IsInf(z)", "FUnordNotEqual(z, z)", "FOrdLessThan(z, Infinity)"]) {
      expect(folded(`${text}; ${tester}`, { type })).toBe(`${text}; ${tester}`);
      expect(folded(`${text}; ${tester}`, { type, float: "fast" })).toBe(`${result}; ${tester}`);
    }
  });

  test.each([
    ["FMul[FPFastMathMode 5](x, 0); IsNan(z)", "0; IsNan(z)"],
    ["FMul(NClamp(x, 2, 4), 0); IsNan(z)", "0; IsNan(z)"],
    ["FClamp(FClamp(x, 2, 4), 2, 4)", "FClamp(x, 2, 4)"],
    ["NMin(NMax(x, 2), 4)", "NClamp(x, 2, 4)"],
    ["NMax(FAbs[FPFastMathMode 7](x), 0)", "NMax(FAbs[FPFastMathMode 7](x), 0)"],
  ])("%s", (text, result) => {
    expect(folded(text, { type, prepare })).toBe(result);
  });
});

describe("an entry point's test for NaN or infinity", () => {
  function testers(lines) {
    const module = decode(
      assemble(`
      OpCapability Shader
      OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %caller "caller"
      OpEntryPoint GLCompute %other "other"
      OpExecutionMode %caller LocalSize 1 1 1
      OpExecutionMode %other LocalSize 1 1 1
      %void = OpTypeVoid
      %bool = OpTypeBool
      %uint = OpTypeInt 32 0
      %float = OpTypeFloat 32
      %vec2 = OpTypeVector %float 2
      %to_float = OpTypePointer Function %float
      %to_vec2 = OpTypePointer Function %vec2
      %u0 = OpConstant %uint 0
      %u1 = OpConstant %uint 1
      %exponent = OpConstant %uint 0x7f800000
      %largest = OpConstant %float 0x1.fffffep+127
      %large = OpConstant %float 1e30
      %action = OpTypeFunction %void
      %helper = OpFunction %void None %action
      %start = OpLabel
      %x = OpVariable %to_float Function
      %y = OpVariable %to_float Function
      %v = OpVariable %to_vec2 Function
      %a = OpLoad %float %x
      ${lines.replaceAll("; ", "\n")}
      OpReturn
      OpFunctionEnd
      ${["caller", "other"]
        .map(
          (name) => `%${name} = OpFunction %void None %action
          %${name}_start = OpLabel
          ${name === "caller" ? "%call = OpFunctionCall %void %helper" : ""}
          OpReturn
          OpFunctionEnd`,
        )
        .join("\n")}`),
    );
    return [...findSpecialTesters(module)].map(({ name }) => name);
  }
  const lanes = (second) =>
    `%p = OpAccessChain %to_float %v %u0; %b = OpLoad %float %p; %q = OpAccessChain %to_float %v ${second}; %c = OpLoad %float %q; %t = OpFUnordNotEqual %bool %b %c`;
  /** Each comparison loads its operands anew, as a front end has it. */
  const compared = (...tests) =>
    tests
      .map((each, at) => {
        const [op, ...names] = each.split(" ");
        const loads = names.map((name, side) => `%o${at}_${side} = OpLoad %float %${name}`);
        return [...loads, `%t${at} = OpF${op} %bool %o${at}_0 %o${at}_1`].join("; ");
      })
      .join("; ");

  test.each([
    "%t = OpIsInf %bool %a",
    "%b = OpLoad %float %x; %t = OpFUnordNotEqual %bool %a %b",
    "OpStore %y %a; %b = OpLoad %float %x; %c = OpLoad %float %y; %t = OpFOrdEqual %bool %b %c",
    lanes("%u0"),
    "%t = OpFOrdGreaterThan %bool %a %largest",
    "%b = OpBitcast %uint %a; %t = OpBitwiseAnd %uint %b %exponent",
    compared("OrdLessThan x y", "OrdGreaterThan x y", "OrdEqual x y"),
    compared("OrdLessThan x y", "OrdLessThan y x", "UnordNotEqual x y"),
    compared("OrdLessThanEqual x y", "OrdLessThanEqual y x"),
    compared("UnordLessThan x y", "OrdLessThan x y"),
  ])("is found through a call: %s", (lines) => {
    expect(testers(lines)).toEqual(["caller"]);
  });

  test.each([
    "%b = OpLoad %float %y; %t = OpFUnordNotEqual %bool %a %b",
    lanes("%u1"),
    "%t = OpFOrdGreaterThan %bool %a %large",
    compared("OrdLessThan x y", "OrdGreaterThan x y"),
    compared("OrdLessThan x y", "OrdGreaterThan y x", "OrdEqual x y"),
    compared("OrdLessThan x y", "UnordGreaterThanEqual x y"),
    "%b = OpLoad %float %y; %s = OpFOrdLessThan %bool %a %large; %t = OpFOrdGreaterThanEqual %bool %b %large",
  ])("is not %s", (lines) => {
    expect(testers(lines)).toEqual([]);
  });
});
