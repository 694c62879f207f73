import { check } from "@spirvana/interp";
import { assemble, disassemble } from "@spirvana/ir";
import { validate } from "@spirvana/validate";
import { expect, test } from "vitest";
import { optimize } from "../../src/index.js";

const define = (name: string, body: string) =>
  `%${name} = OpFunction %void None %proc\n%${name}Top = OpLabel\n${body}\nOpReturn\nOpFunctionEnd`;

const library = assemble(`OpCapability Shader
  OpCapability Geometry
  OpMemoryModel Logical GLSL450
  OpEntryPoint Vertex %vertex "sky::vertex" %a
  OpEntryPoint Fragment %fragment "main" %b
  OpEntryPoint GLCompute %compute "main"
  OpEntryPoint GLCompute %compute "odd:name"
  OpExecutionMode %fragment OriginUpperLeft
  OpDecorate %a Location 0
  OpDecorate %b Location 1
  OpDecorate %size BuiltIn WorkgroupSize
  %void = OpTypeVoid
  %proc = OpTypeFunction %void
  %uint = OpTypeInt 32 0
  %uvec3 = OpTypeVector %uint 3
  %two = OpConstant %uint 2
  %size = OpConstantComposite %uvec3 %two %two %two
  %out = OpTypePointer Output %uint
  %a = OpVariable %out Output
  %b = OpVariable %out Output
  ${define("helper", "OpStore %a %two")}
  ${define("vertex", "%call = OpFunctionCall %void %helper")}
  ${define("fragment", "OpStore %b %two")}
  ${define("compute", "")}`);

test.each([
  ["sky::vertex", ['"sky::vertex"', "Location 0"]],
  ["sky::vertex:a::b", ['"a::b"', "Location 0"]],
  ["odd:name", ['"odd:name"', "WorkgroupSize"]],
  ["main@Fragment", ['"main"', "OriginUpperLeft", "Location 1"]],
  ["main@GLCompute:run", ['"run"', "WorkgroupSize"]],
  ["main:both", ['"both"', '"both"', "OriginUpperLeft", "WorkgroupSize", "Location 1"]],
])("--entry-point=%s keeps only what that needs", (entry, kept) => {
  const { binary, report } = optimize(library, { flags: [`--entry-point=${entry}`] });
  expect(validate(binary, { env: "vulkan1.3" })).toEqual([]);
  expect(disassemble(binary).match(/".*"|Location \d|Origin\w+|(?<=BuiltIn )\w+|Geometry/g)).toEqual(kept);
  expect(report.warnings).toHaveLength(entry === "main:both" ? 1 : 0);
  expect(check(library, binary, { entry, runs: 2 }).verdict).toBe("same");
  expect(check(library, binary, { runs: 2 }).verdict).toBe("different");
});

test("an entry point that is not there is refused, with those that are", () => {
  expect(() => optimize(library, { flags: ["--entry-point=sky"] })).toThrow(
    /no entry point "sky": it has "sky::vertex@Vertex"/,
  );
});

const variablesAfter = (binary: Uint8Array, entry: string) =>
  disassemble(optimize(binary, { flags: [`--entry-point=${entry}`] }).binary).match(/\w+(?= = OpVariable)/g);

test("ray data that every entry point lists stays only with the one that uses it", () => {
  const names = ["hit", "miss", "idle"];
  const rays = assemble(`OpCapability RayTracingKHR
    OpExtension "SPV_KHR_ray_tracing"
    OpMemoryModel Logical GLSL450
    OpEntryPoint ClosestHitKHR %hit "hit" %a %b
    OpEntryPoint MissKHR %miss "miss" %a %b
    OpEntryPoint MissKHR %idle "idle" %c
    OpName %a "a"\nOpName %b "b"\nOpName %c "c"
    %void = OpTypeVoid\n%proc = OpTypeFunction %void\n%uint = OpTypeInt 32 0\n%two = OpConstant %uint 2
    %p = OpTypePointer IncomingRayPayloadKHR %uint
    ${["a", "b", "c"].map((name) => `%${name} = OpVariable %p IncomingRayPayloadKHR`).join("\n")}
    ${define("hit", "OpStore %a %two")}\n${define("miss", "OpStore %b %two")}\n${define("idle", "")}`);
  expect(names.map((name) => variablesAfter(rays, name))).toEqual([["a"], ["b"], ["c"]]);
});

test("ray data that an instruction names by its location stays", () => {
  const rays = assemble(
    `OpCapability RayTracingNV
    OpExtension "SPV_NV_ray_tracing"
    OpMemoryModel Logical GLSL450
    OpEntryPoint RayGenerationKHR %main "main"
    OpName %a "a"\nOpName %b "b"\nOpDecorate %a Location 1\nOpDecorate %b Location 2
    %void = OpTypeVoid\n%proc = OpTypeFunction %void\n%uint = OpTypeInt 32 0\n%two = OpConstant %uint 2
    %p = OpTypePointer CallableDataKHR %uint
    %a = OpVariable %p CallableDataKHR\n%b = OpVariable %p CallableDataKHR
    ${define("main", "OpExecuteCallableNV %two %two")}`,
    { version: 0x10000 },
  );
  expect(variablesAfter(rays, "main")).toEqual(["b"]);
});
