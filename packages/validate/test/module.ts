import { assemble } from "@spirvana/ir";
import { environmentNamed } from "../src/environments.js";

// A small language for test modules. Instructions are separated by `;` or line breaks and go to their own sections.
//   +Int64  +SPV_KHR_abort             a capability, an extension
//   mode LocalSize 1 1 1               an execution mode of %main
//   %x = var Input %f32 @Location 0    a variable; `@` decorates the result, and `@1:Offset 4` a member of it
//   %v4f32 %arr2_f32 %Input_f32 %u32_7 common types, constants and pointers are declared when first named
// All else forms %main, until an OpFunction begins another function.

const SECTIONS = [
  /^OpCapability/,
  /^OpExtension/,
  /OpExtInstImport/,
  /^OpMemoryModel/,
  /^OpSamplerImageAddressingModeNV/,
  /^OpEntryPoint/,
  /^OpExecutionMode/,
  /OpString/,
  /^Op(Member)?Name/,
  /^Op\w*Decorate/,
  /^global |OpType|Op(Spec|Graph)?Constant|OpUndef|Variable(KHR)? \S+ (?!Function)/,
  /./,
];
const GLOBALS = SECTIONS.length - 2;

const IMPLIED: [RegExp, string][] = [
  [/^void$/, "OpTypeVoid"],
  [/^action$/, "OpTypeFunction %void"],
  [/^bool$/, "OpTypeBool"],
  [/^true$/, "OpConstantTrue %bool"],
  [/^sampler$/, "OpTypeSampler"],
  [/^glsl$/, 'OpExtInstImport "GLSL.std.450"'],
  [/^cl$/, 'OpExtInstImport "OpenCL.std"'],
  [/^i(\d+)$/, "OpTypeInt $1 1"],
  [/^u(\d+)$/, "OpTypeInt $1 0"],
  [/^f(\d+)$/, "OpTypeFloat $1"],
  [/^([iuf]\d+)_n(\d+)$/, "OpConstant %$1 -$2"],
  [/^([iuf]\d+)_(\d+)$/, "OpConstant %$1 $2"],
  [/^v(\d+)(\w+)$/, "OpTypeVector %$2 $1"],
  [/^m(\d)(v\w+)$/, "OpTypeMatrix %$2 $1"],
  [/^arr(\d+)_(\w+)$/, "OpTypeArray %$2 %u32_$1"],
  [/^null_(\w+)$/, "OpConstantNull %$1"],
  [/^any_(\w+)$/, "OpUndef %$1"],
  [/^untyped_(\w+)$/, "OpTypeUntypedPointerKHR $1"],
  [/^([A-Z][A-Za-z]+)_(\w+)$/, "OpTypePointer $1 %$2"],
];

const RAYS = "+RayTracingKHR; +SPV_KHR_ray_tracing";
const MESH = "+MeshShadingEXT; +SPV_EXT_mesh_shader; mode LocalSize 1 1 1";

/** What each stage gets, less the lines whose mode or instruction the module has itself. */
const STAGES: Record<string, string> = {
  Fragment: "mode OriginUpperLeft",
  GLCompute: "mode LocalSize 1 1 1",
  Geometry: "+Geometry; mode InputPoints; mode OutputPoints",
  TessellationControl: "+Tessellation",
  Kernel: "+Kernel; +Addresses; OpMemoryModel Physical32 OpenCL",
  MeshEXT: `${MESH}; mode OutputPoints; mode OutputVertices 3; mode OutputPrimitivesEXT 2`,
  TaskEXT: MESH,
  RayGenerationKHR: RAYS,
  IntersectionKHR: RAYS,
  ClosestHitKHR: RAYS,
  MissKHR: RAYS,
};

const linesOf = (code: string) => code.split(/[;\n]/).flatMap((line) => line.trim() || []);

function expanded(line: string): string[] {
  const [instruction = "", ...decorations] = line.split(" @");
  const [target] = instruction.split(" ");
  return [
    instruction
      .replace(/^\+(SPV_\w+)/, 'OpExtension "$1"')
      .replace(/^\+/, "OpCapability ")
      .replace(/^mode (?=.*%)/, "OpExecutionModeId %main ")
      .replace(/^mode /, "OpExecutionMode %main ")
      .replace(/= var (\w+) %(\w+)/, "= OpVariable %$1_$2 $1"),
    ...decorations.map((text) =>
      /^\d+:/.test(text) ? `OpMemberDecorate ${target} ${text.replace(":", " ")}` : `OpDecorate ${target} ${text}`,
    ),
  ];
}

/** `setting` has an environment, a stage, or both. `bare` among its words leaves out the stage's usual modes. */
export function moduleOf(setting: string, code: string): { binary: Uint8Array; env: string } {
  const words = setting.split(" ");
  const env = words.find((word) => /\d/.test(word)) ?? "spv1.3";
  const stage = words.find((word) => /^[A-Z]/.test(word)) ?? "Fragment";
  const { version } = environmentNamed(env);
  const usual = linesOf(
    `${STAGES[stage] ?? ""}; ${stage === "Kernel" ? "" : "+Shader; OpMemoryModel Logical GLSL450"}`,
  ).filter(
    (line) =>
      !(words.includes("bare") && line.startsWith("mode")) && !code.includes(/^(?:mode )?(\S+)/.exec(line)?.[1] ?? ""),
  );
  const lines = [...usual, ...linesOf(code)].flatMap(expanded);
  const end = lines.findIndex(
    (line) => /OpFunction |OpGraph(EntryPoint)?ARM/.test(line) && !line.includes("OpTypeGraph"),
  );
  lines.splice(end < 0 ? lines.length : end, 0, "OpReturn", "OpFunctionEnd");
  const listed =
    version < 0x10400 ? /^(%\w+) = Op\w*Variable\w* \S+ (?:In|Out)put/ : /^(%\w+) = Op\w*Variable\w* \S+ (?!Function)/;
  const variables = lines.flatMap((line) => listed.exec(line)?.[1] ?? []).join(" ");
  lines.unshift(
    `OpEntryPoint ${stage} %main "main" ${variables}`,
    "%main = OpFunction %void None %action",
    "%entry = OpLabel",
  );

  const declared = new Set(lines.flatMap((line) => /%(\w+) =/.exec(line)?.[1] ?? []));
  const sections = SECTIONS.map((): string[] => []);
  const sectionOf = (line: string) => SECTIONS.findIndex((pattern) => pattern.test(line));
  const place = (line: string) => {
    for (const [, name = ""] of line.matchAll(/%(\w+)/g)) {
      const [pattern, declaration = ""] = IMPLIED.find(([candidate]) => candidate.test(name)) ?? [];
      if (!pattern || declared.has(name)) continue;
      declared.add(name);
      place(`%${name} = ${name.replace(pattern, declaration)}`);
    }
    sections[sectionOf(line)]?.push(line.replace(/^global /, ""));
  };
  for (const line of lines) if (sectionOf(line) === GLOBALS) place(line);
  for (const line of lines) if (sectionOf(line) !== GLOBALS) place(line);
  return { binary: assemble(sections.flat().join("\n"), { version }), env };
}
