import { assemble, Capability, decode } from "@spirvana/ir";
import { expect, test } from "vitest";
import { optimize } from "../../src/index.js";

test("--trim-capabilities keeps a kernel that declared Shader through another capability structured", () => {
  const kernel = assemble(`OpCapability Kernel
    OpCapability Addresses
    OpCapability Linkage
    OpCapability Float64
    OpCapability ClipDistance
    OpMemoryModel Physical32 OpenCL`);
  const { capabilities } = decode(optimize(kernel, { flags: ["--trim-capabilities"] }).binary);
  expect([capabilities.has(Capability.Shader), capabilities.has(Capability.Float64)]).toEqual([true, false]);
});

test.each([
  { source: "%pair", stays: true },
  { source: "%long", stays: false },
])("--trim-capabilities keeps the extension for a cast to a pointer from $source: $stays", ({ source, stays }) => {
  const text = `OpCapability Kernel
    OpCapability Addresses
    OpCapability Linkage
    OpCapability Int64
    OpExtension "SPV_KHR_physical_storage_buffer"
    OpMemoryModel Physical64 OpenCL
    %uint = OpTypeInt 32 0
    %long = OpTypeInt 64 0
    %pair = OpTypeVector %uint 2
    %pointer = OpTypePointer CrossWorkgroup %uint
    %signature = OpTypeFunction %pointer ${source}
    %cast = OpFunction %pointer None %signature
    %address = OpFunctionParameter ${source}
    %entry = OpLabel
    %result = OpBitcast %pointer %address
    OpReturnValue %result
    OpFunctionEnd`;
  const { binary } = optimize(assemble(text, { version: 0x10300 }), { flags: ["--trim-capabilities"] });
  expect(decode(binary).extensions.has("SPV_KHR_physical_storage_buffer")).toBe(stays);
});
