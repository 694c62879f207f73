import { assemble, disassemble } from "@spirvana/ir";
import { validate } from "@spirvana/validate";
import { expect } from "vitest";

export const TYPES = `%void = OpTypeVoid
  %proc = OpTypeFunction %void
  %bool = OpTypeBool
  %int = OpTypeInt 32 1
  %float = OpTypeFloat 32
  %vec2 = OpTypeVector %float 2
  %vec4 = OpTypeVector %float 4
  %i0 = OpConstant %int 0
  %i1 = OpConstant %int 1
  %i2 = OpConstant %int 2
  %i3 = OpConstant %int 3
  %i4 = OpConstant %int 4
  %one = OpConstant %float 1
  %two = OpConstant %float 2`;

export const main = (body: string) =>
  `%main = OpFunction %void None %proc\n%entry = OpLabel\n${body}\nOpReturn\nOpFunctionEnd`;

/** A compute shader whose `%in` and `%out` are integers in a buffer. */
export function compute(parts: {
  head?: string;
  notes?: string;
  globals?: string;
  body: string;
  functions?: string;
  name?: string;
}) {
  const { head = "", notes = "", globals = "", body, functions = "", name = "main" } = parts;
  const source = `OpCapability Shader
    ${head}
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "${name}"
    OpExecutionMode %main LocalSize 1 1 1
    OpName %data "data"
    ${notes}
    OpDecorate %Data BufferBlock
    OpMemberDecorate %Data 0 Offset 0
    OpMemberDecorate %Data 1 Offset 4
    OpDecorate %data DescriptorSet 0
    OpDecorate %data Binding 0
    ${TYPES}
    %Data = OpTypeStruct %int %int
    %toData = OpTypePointer Uniform %Data
    %toInt = OpTypePointer Uniform %int
    %data = OpVariable %toData Uniform
    ${globals}
    ${functions}
    ${main(`%from = OpAccessChain %toInt %data %i0\n%out = OpAccessChain %toInt %data %i1\n%in = OpLoad %int %from\n${body}`)}`;
  return assemble(source, { version: 0x10300 });
}

/** The listing of a module, which must be valid. */
export function validText(binary: Uint8Array, env = "vulkan1.3") {
  expect(validate(binary, { env })).toEqual([]);
  return disassemble(binary);
}
