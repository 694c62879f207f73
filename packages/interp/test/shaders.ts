import { assemble } from "@spirvana/ir";
import { expect } from "vitest";
import { type CheckOptions, check, type Inputs, run } from "../src/index.js";

/** The parts of a module that a test cares about. Constants named `%u7`, `%i7` or `%f7_5` are declared on demand. */
export interface Parts {
  stage?: string;
  capabilities?: string;
  modes?: string;
  decorations?: string;
  globals?: string;
  /** Declarations of other functions. */
  functions?: string;
}

const TYPES = `
%void = OpTypeVoid
%fn = OpTypeFunction %void
%bool = OpTypeBool
%true = OpConstantTrue %bool
%false = OpConstantFalse %bool
%uint = OpTypeInt 32 0
%int = OpTypeInt 32 1
%float = OpTypeFloat 32
%vec2 = OpTypeVector %float 2
%vec3 = OpTypeVector %float 3
%vec4 = OpTypeVector %float 4
%ivec2 = OpTypeVector %int 2
%uvec3 = OpTypeVector %uint 3`;

function constantsIn(text: string) {
  const types = { u: "%uint", i: "%int", f: "%float" };
  return [...new Set(text.match(/%[uif]\d+(_\d+)?\b/g))]
    .map((name) => `${name} = OpConstant ${types[name[1] as "u"]} ${name.slice(2).replace("_", ".")}`)
    .join("\n");
}

/**
 * A shader with the storage buffer `data { uint u[8]; float f[8]; uint rest[]; }` at binding 0.0. In its body
 * `%x = get u 2` loads from there and `put f 1 %x` stores.
 */
export function shader(body: string, parts: Parts = {}) {
  const { stage = "GLCompute", capabilities = "", decorations = "", globals = "", functions = "" } = parts;
  const modes = parts.modes ?? { GLCompute: "LocalSize 1 1 1", Fragment: "OriginUpperLeft" }[stage] ?? "";
  let count = 0;
  const chain = (member: string, index: string) => {
    const type = member === "f" ? "float" : "uint";
    const at = index.startsWith("%") ? index : `%u${index}`;
    return `%at${++count} = OpAccessChain %to_${type} %data %u${["u", "f", "rest"].indexOf(member)} ${at}\n`;
  };
  const expand = (text: string) =>
    text
      .replace(
        /(%\w+) = get (\w+) (\S+)/g,
        (_, id, member, index) =>
          `${chain(member, index)}${id} = OpLoad %${member === "f" ? "float" : "uint"} %at${count}`,
      )
      .replace(
        /\bput (\w+) (\S+) (\S+)/g,
        (_, member, index, value) => `${chain(member, index)}OpStore %at${count} ${value}`,
      );
  const code = `${expand(functions)}\n%main = OpFunction %void None %fn\n%entry = OpLabel\n${expand(body)}\nOpReturn\nOpFunctionEnd`;
  const variables = [...globals.matchAll(/(%\w+) = OpVariable/g)].map(([, id]) => id);
  const lines = (prefix: string, list: string) =>
    list
      .split(/\s*[\n;]\s*/)
      .filter(Boolean)
      .map((item) => `${prefix} ${item}`)
      .join("\n");
  return assemble(
    `${lines("OpCapability", `Shader; ${capabilities}`)}
    %glsl = OpExtInstImport "GLSL.std.450"
    OpMemoryModel Logical GLSL450
    OpEntryPoint ${stage} %main "main" %data ${variables.join(" ")}
    ${lines("OpExecutionMode %main", modes)}
    %file = OpString "test.glsl"
    OpName %data "data"
    OpMemberName %Data 0 "u"
    OpMemberName %Data 1 "f"
    OpMemberName %Data 2 "rest"
    ${variables.map((id) => `OpName ${id} "${id?.slice(1)}"`).join("\n")}
    ${lines("OpDecorate", "%Data Block; %data DescriptorSet 0; %data Binding 0")}
    ${lines("OpDecorate", "%uints ArrayStride 4; %floats ArrayStride 4; %rest ArrayStride 4")}
    ${lines("OpMemberDecorate %Data", "0 Offset 0; 1 Offset 32; 2 Offset 64")}
    ${lines("OpDecorate", decorations).replaceAll("OpDecorate member", "OpMemberDecorate")}
    ${TYPES}
    ${constantsIn(`%u8 ${globals} ${code}`)}
    %uints = OpTypeArray %uint %u8
    %floats = OpTypeArray %float %u8
    %rest = OpTypeRuntimeArray %uint
    %Data = OpTypeStruct %uints %floats %rest
    %to_Data = OpTypePointer StorageBuffer %Data
    %to_uint = OpTypePointer StorageBuffer %uint
    %to_float = OpTypePointer StorageBuffer %float
    %data = OpVariable %to_Data StorageBuffer
    ${globals}
    ${code}`,
    { version: 0x10500 },
  );
}

/** Declares `%name`, a variable. */
export const variable = (name: string, storage: string, type: string) =>
  `%to_${name} = OpTypePointer ${storage} ${type}\n%${name} = OpVariable %to_${name} ${storage}\n`;

export const LOCAL_INDEX = {
  decorations: "%index BuiltIn LocalInvocationIndex",
  globals: variable("index", "Input", "%uint"),
};

type Data = { u: unknown[]; f: unknown[]; rest: unknown[] };

/** Runs a shader on a buffer that is zero where `data` is silent. */
export function runOn(binary: Uint8Array, data: Partial<Data> = {}, more: Omit<Inputs, "version"> = {}) {
  const padded = (list: unknown[] = []) => [...list, ...new Array(8 - list.length).fill(0)];
  const values = { data: { u: padded(data.u), f: padded(data.f), rest: data.rest ?? [] }, ...more.values };
  const result = run(binary, { inputs: { version: 1, ...more, values } as Inputs, steps: 100_000 });
  return { ...result, data: result.outputs.data as Data };
}

export function verdictOf(before: Uint8Array, after: Uint8Array, options: CheckOptions = {}) {
  return check(before, after, { runs: 64, minCoverage: 0, ...options }).verdict;
}

/** The difference that `check` must find. */
export function differenceOf(before: Uint8Array, after: Uint8Array, options: CheckOptions = {}) {
  const result = check(before, after, options);
  expect(result.verdict, result.message).toBe("different");
  return (result as typeof result & { verdict: "different" }).difference;
}
