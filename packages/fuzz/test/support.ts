import { assemble, decode, disassemble, type Instruction, instructionsOf, type Module, nameOf } from "@spirvana/ir";
import { bodyInstructions } from "../src/builder.js";

/** A compute shader with `%u`, `%s` and `%v` loaded from a buffer, and every id named after itself. */
export function shader(body: string, declarations = "", decorations = ""): Uint8Array {
  const rest = `
    OpDecorate %Block Block
    OpMemberDecorate %Block 0 Offset 0
    OpDecorate %buffer DescriptorSet 0
    OpDecorate %buffer Binding 0
    ${decorations}
    %void = OpTypeVoid
    %bool = OpTypeBool
    %uint = OpTypeInt 32 0
    %int = OpTypeInt 32 1
    %uvec = OpTypeVector %uint 2
    %zero = OpConstant %uint 0
    %Block = OpTypeStruct %uint
    %BlockPointer = OpTypePointer StorageBuffer %Block
    %WordPointer = OpTypePointer StorageBuffer %uint
    %LocalPointer = OpTypePointer Function %uint
    %buffer = OpVariable %BlockPointer StorageBuffer
    %Main = OpTypeFunction %void
    ${declarations}
    %main = OpFunction %void None %Main
    %entry = OpLabel
    %local = OpVariable %LocalPointer Function
    %word = OpAccessChain %WordPointer %buffer %zero
    %u = OpLoad %uint %word
    %s = OpBitcast %int %u
    %v = OpCompositeConstruct %uvec %u %u
    ${body}
    OpReturn
    OpFunctionEnd`;
  const names = [...rest.matchAll(/%(\w+) =/g)].map(([, name]) => `OpName %${name} "${name}"`);
  const opening = `OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main" %buffer
    OpExecutionMode %main LocalSize 1 1 1`;
  return assemble([opening, ...names, rest].join("\n"), { version: 0x10400 });
}

export const named = (module: Module, name: string) =>
  instructionsOf(module).find((inst) => nameOf(inst) === name) as Instruction;

export const sizeOf = (binary: Uint8Array) => bodyInstructions(decode(binary)).length;

export const has = (binary: Uint8Array, text: string) => disassemble(binary).includes(text);
