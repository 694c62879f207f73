import { assemble } from "@spirvana/ir";
import { expect, test } from "vitest";
import { optimize } from "../src/index.js";

const withVector = (lanes: number) =>
  assemble(`OpCapability Shader
    OpCapability Linkage
    OpCapability LongVectorEXT
    OpExtension "SPV_EXT_long_vector"
    OpMemoryModel Logical GLSL450
    %float = OpTypeFloat 32
    %vector = OpTypeVector %float ${lanes}`);

test("a module with a vector of one lane is copied, with a warning", () => {
  const { binary, report } = optimize(withVector(1));
  expect(binary).toEqual(withVector(1));
  expect(report.warnings).toEqual([expect.stringContaining("one lane")]);
});

test("one with a long vector is optimized", () => {
  const { binary, report } = optimize(withVector(5));
  expect(binary.length).toBeLessThan(withVector(5).length);
  expect(report.warnings).toEqual([]);
});

test("a vector too long to write is refused, even without validation", () => {
  expect(() => optimize(withVector(2 ** 31), { skipValidation: true })).toThrow("cannot have 2147483648 parts");
  expect(optimize(withVector(65_535), { skipValidation: true }).report.warnings).toEqual([]);
});
