import { check } from "@spirvana/interp";
import { assemble, disassemble } from "@spirvana/ir";
import { expect } from "vitest";
import { type OptimizeOptions, optimize } from "../src/index.js";

export interface Parts {
  capabilities?: string;
  model?: string;
  decorations?: string;
  globals?: string;
  /** The variables among `globals`. */
  variables?: string;
  locals?: string;
  /** Follows the loads of %x, %n and %c, which differ between neighbours. It stores to %out, and %main returns. */
  body: string;
  functions?: string;
}

/** A fragment shader with a float and an integer input, a texture, a storage buffer and an output. */
export function fragment(parts: Parts): Uint8Array {
  const text = `OpCapability Shader
    OpCapability GroupNonUniformArithmetic
    ${parts.capabilities ?? ""}
    OpMemoryModel Logical ${parts.model ?? "GLSL450"}
    OpEntryPoint Fragment %main "main" %in_x %in_n %out %texture %buffer ${parts.variables ?? ""}
    OpExecutionMode %main OriginUpperLeft
    OpDecorate %in_x Location 0
    OpDecorate %in_n Location 1
    OpDecorate %in_n Flat
    OpDecorate %out Location 0
    OpDecorate %texture DescriptorSet 0
    OpDecorate %texture Binding 0
    OpDecorate %buffer DescriptorSet 0
    OpDecorate %buffer Binding 1
    OpDecorate %Buffer Block
    OpMemberDecorate %Buffer 0 Offset 0
    OpDecorate %words ArrayStride 4
    ${parts.decorations ?? ""}
    %void = OpTypeVoid
    %action = OpTypeFunction %void
    %bool = OpTypeBool
    %int = OpTypeInt 32 1
    %float = OpTypeFloat 32
    %vec4 = OpTypeVector %float 4
    ${[0, 1, 2, 3, 4, 7, 32, 500].map((n) => `%i${n} = OpConstant %int ${n}\n%f${n} = OpConstant %float ${n}`).join("\n")}
    %minus = OpConstant %int -1
    %words = OpTypeArray %int %i4
    %Buffer = OpTypeStruct %words
    %image = OpTypeImage %float 2D 0 0 0 1 Unknown
    %vec2 = OpTypeVector %float 2
    %ivec2 = OpTypeVector %int 2
    %sampled = OpTypeSampledImage %image
    %to_sampled = OpTypePointer UniformConstant %sampled
    %to_buffer = OpTypePointer StorageBuffer %Buffer
    %to_word = OpTypePointer StorageBuffer %int
    %to_x = OpTypePointer Input %float
    %to_n = OpTypePointer Input %int
    %to_out = OpTypePointer Output %float
    %to_local = OpTypePointer Function %int
    %in_x = OpVariable %to_x Input
    %in_n = OpVariable %to_n Input
    %out = OpVariable %to_out Output
    %texture = OpVariable %to_sampled UniformConstant
    %buffer = OpVariable %to_buffer StorageBuffer
    ${parts.globals ?? ""}
    %main = OpFunction %void None %action
    %entry = OpLabel
    ${parts.locals ?? ""}
    %x = OpLoad %float %in_x
    %n = OpLoad %int %in_n
    %c = OpSLessThan %bool %n %i2
    ${parts.body}
    OpReturn
    OpFunctionEnd
    ${parts.functions ?? ""}`;
  return assemble(text, { version: 0x10500 });
}

/** A loop of `bound` trips with the counter %i. Its body begins the block %body, and the code after it is in %done. */
export function loop(bound: string, body: string, control: string = "None", latch: string = ""): string {
  return `OpBranch %head
    %head = OpLabel
    %i = OpPhi %int %i0 %entry %next %latch
    %more = OpSLessThan %bool %i ${bound}
    OpLoopMerge %done %latch ${control}
    OpBranchConditional %more %body %done
    %body = OpLabel
    ${body}
    OpBranch %latch
    %latch = OpLabel
    ${latch}
    %next = OpIAdd %int %i %i1
    OpBranch %head
    %done = OpLabel`;
}

/** The disassembly of the optimized shader, which the interpreter has not told from the original. */
export function optimizedText(parts: Parts, options: OptimizeOptions = {}): string {
  const before = fragment(parts);
  const { binary } = optimize(before, { ...options, verifyEach: true });
  const { verdict, message } = check(before, binary, { runs: 12, minCoverage: 0 });
  expect(verdict, message).toBe("same");
  return disassemble(binary);
}

export const count = (text: string, word: string): number => text.split(new RegExp(`\\b${word}\\b`)).length - 1;

/** The text of each block, without its label. */
export const blocksOf = (text: string): string[] => text.split(/.* = OpLabel\n/).slice(1);
