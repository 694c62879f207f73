import { assemble, decode, type Func, type Instruction, type Module, nameOf, verify } from "../src/index.js";

export interface Parts {
  /** Replaces the entry point and its modes. */
  entry?: string;
  names?: string;
  decorations?: string;
  globals?: string;
  /** The blocks of `%main`, after the first label. */
  body?: string;
  functions?: string;
}

/** A compute shader's text, with common types and constants declared. */
export function shaderText(parts: Parts): string {
  return `OpCapability Shader
    OpMemoryModel Logical GLSL450
    ${parts.entry ?? 'OpEntryPoint GLCompute %main "main"\nOpExecutionMode %main LocalSize 1 1 1'}
    ${parts.names ?? ""}
    ${parts.decorations ?? ""}
    %void = OpTypeVoid
    %action = OpTypeFunction %void
    %bool = OpTypeBool
    %int = OpTypeInt 32 1
    %uint = OpTypeInt 32 0
    %float = OpTypeFloat 32
    %vec2 = OpTypeVector %float 2
    %vec4 = OpTypeVector %float 4
    %c = OpUndef %bool
    %n = OpUndef %int
    %zero = OpConstant %int 0
    %one = OpConstant %int 1
    ${parts.globals ?? ""}
    %main = OpFunction %void None %action
    %entry = OpLabel
    ${parts.body ?? "OpReturn"}
    OpFunctionEnd
    ${parts.functions ?? ""}`;
}

/** A binary for SPIR-V 1.3, in which only inputs and outputs are listed by entry points. */
export const binaryOf = (parts: Parts) => assemble(shaderText(parts), { version: 0x10300 });

/** A verified module in which every id is named as in the text, and a way to find each. */
export function shader(parts: Parts): { module: Module; main: Func; find(name: string): Instruction } {
  const ids = Array.from(shaderText(parts).matchAll(/%(\w+) =/g), ([, id]) => `OpName %${id} "${id}"`);
  const module = decode(binaryOf({ ...parts, names: `${ids.join("\n")}\n${parts.names ?? ""}` }));
  verify(module);
  const local = module.functions.flatMap((fn) => [
    fn.definition,
    ...fn.blocks.flatMap((block) => [block.label, ...block.instructions()]),
  ]);
  const byName = new Map([...module.globals, ...local].map((inst) => [nameOf(inst), inst]));
  const find = (name: string) => {
    const inst = byName.get(name);
    if (!inst) throw new Error(`no %${name}`);
    return inst;
  };
  return { module, main: module.functionOf(find("main")), find };
}

/** A loop around a selection, one arm of which breaks. */
export const NESTED = `OpBranch %loop
  %loop = OpLabel
  OpLoopMerge %done %latch None
  OpBranch %test
  %test = OpLabel
  OpSelectionMerge %join None
  OpBranchConditional %c %leave %join
  %leave = OpLabel
  OpBranch %done
  %join = OpLabel
  OpBranch %latch
  %latch = OpLabel
  OpBranch %loop
  %done = OpLabel
  OpReturn`;
