import { assemble, Capability, decode } from "@spirvana/ir";
import { expect, test } from "vitest";
import { optimize } from "../../src/index.js";

test("--trim-capabilities does not make a shader of a kernel", () => {
  const kernel = assemble(`OpCapability Kernel
    OpCapability Addresses
    OpCapability Linkage
    OpCapability Float64
    OpCapability ClipDistance
    OpMemoryModel Physical32 OpenCL`);
  const { capabilities } = decode(optimize(kernel, { flags: ["--trim-capabilities"] }).binary);
  expect([capabilities.has(Capability.Shader), capabilities.has(Capability.Float64)]).toEqual([false, false]);
});
