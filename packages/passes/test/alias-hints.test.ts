import { assemble, disassemble } from "@spirvana/ir";
import { expect, test } from "vitest";
import { optimize } from "../src/index.js";

test("renumbering takes the alias hints off a copy, and leaves its alignment and the hints of a load", () => {
  const kernel = assemble(`OpCapability Addresses
    OpCapability Kernel
    OpCapability MemoryAccessAliasingINTEL
    OpExtension "SPV_INTEL_memory_access_aliasing"
    OpMemoryModel Physical64 OpenCL
    OpEntryPoint Kernel %main "main"
    %domain = OpAliasDomainDeclINTEL
    %scope = OpAliasScopeDeclINTEL %domain
    %list = OpAliasScopeListDeclINTEL %scope
    %void = OpTypeVoid
    %uint = OpTypeInt 32 0
    %global = OpTypePointer CrossWorkgroup %uint
    %signature = OpTypeFunction %void %global %global
    %main = OpFunction %void None %signature
    %to = OpFunctionParameter %global
    %from = OpFunctionParameter %global
    %entry = OpLabel
    OpCopyMemory %to %from Aligned|NoAliasINTELMask 4 %list
    %word = OpLoad %uint %from AliasScopeINTELMask %list
    OpReturn
    OpFunctionEnd`);
  const text = disassemble(optimize(kernel, { flags: ["--compact-ids"] }).binary);
  expect(text).toMatch(/OpCopyMemory %\w+ %\w+ Aligned 4\n.*OpLoad .* AliasScopeINTELMask %/);
});
