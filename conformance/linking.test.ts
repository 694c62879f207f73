// Sets of small libraries, each linked by both linkers.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { compile, run, SPIRVANA, scratchFile } from "./support/programs.js";
import { Device } from "./support/vulkan/device.js";

const device = new Device();
afterAll(() => device.close());

const PRELUDE = `%void = OpTypeVoid\n%proc = OpTypeFunction %void\n%int = OpTypeInt 32 1\n%float = OpTypeFloat 32
  %unary = OpTypeFunction %int %int\n%zero = OpConstant %int 0\n%three = OpConstant %int 3
  %toPrivate = OpTypePointer Private %int`;

const symbol = (name: string, linkage: string) => `OpDecorate %${name} LinkageAttributes "${name}" ${linkage}`;
const declare = (name: string) =>
  `%${name} = OpFunction %int None %unary\n%${name}X = OpFunctionParameter %int\nOpFunctionEnd`;
const define = (name: string, body: string) => `%${name} = OpFunction %int None %unary\n%x = OpFunctionParameter %int
  %top = OpLabel\n${body}\nOpReturnValue %y\nOpFunctionEnd`;

const MAIN = [
  `OpEntryPoint GLCompute %main "main"\nOpExecutionMode %main LocalSize 1 1 1\n${symbol("outer", "Import")}
  OpDecorate %Data BufferBlock\nOpMemberDecorate %Data 0 Offset 0
  OpDecorate %data DescriptorSet 0\nOpDecorate %data Binding 0`,
  `%Data = OpTypeStruct %int\n%toData = OpTypePointer Uniform %Data\n%toInt = OpTypePointer Uniform %int
  %data = OpVariable %toData Uniform\n${declare("outer")}
  %main = OpFunction %void None %proc\n%top = OpLabel\n%cell = OpAccessChain %toInt %data %zero
  %x = OpLoad %int %cell\n%y = OpFunctionCall %int %outer %x\nOpStore %cell %y\nOpReturn\nOpFunctionEnd`,
];
const inner = (linkage: string) => [symbol("inner", linkage), define("inner", "%y = OpIMul %int %x %three")];
const bias = [symbol("bias", "Export"), "%bias = OpVariable %toPrivate Private %three"];

/** Each is its annotations, the rest, and its version if that is not 1.0. Together they compute `3 * x + 3`. */
const UNITS: Record<string, string[]> = {
  main: MAIN,
  outer: [
    [symbol("outer", "Export"), symbol("inner", "Import"), symbol("bias", "Import")].join("\n"),
    `%bias = OpVariable %toPrivate Private\n${declare("inner")}
    ${define("outer", "%a = OpFunctionCall %int %inner %x\n%b = OpLoad %int %bias\n%y = OpIAdd %int %a %b")}`,
  ],
  inner: inner("Export"),
  once: inner("LinkOnceODR"),
  newer: [...inner("Export"), "spv1.3"],
  newest: [...inner("Export"), "spv1.5"],
  bias,
  floatBias: [symbol("bias", "Export"), "%toFloat = OpTypePointer Private %float\n%bias = OpVariable %toFloat Private"],
  nullary: [symbol("inner", "Export"), "%inner = OpFunction %void None %proc\n%top = OpLabel\nOpReturn\nOpFunctionEnd"],
};

const built = new Map<string, string>();

function unit(name: string) {
  const [notes, rest, env = "spv1.0"] = UNITS[name] ?? [];
  const extension = name === "once" ? 'OpExtension "SPV_KHR_linkonce_odr"' : "";
  const source = `OpCapability Shader\nOpCapability Linkage\n${extension}\nOpMemoryModel Logical GLSL450
    ${notes}\n${PRELUDE}\n${rest}`;
  if (!built.has(name)) built.set(name, compile(scratchFile(`${name}.spvasm`, source), env));
  return built.get(name) as string;
}

test.each<[line: string, outcome: "runs" | "links" | RegExp]>([
  ["main outer inner bias", "runs"],
  ["bias inner outer main --verify-ids", "runs"],
  ["main outer once once bias", "runs"],
  ["main outer newer bias --use-highest-version", "runs"],
  ["main outer newest bias --use-highest-version", "runs"],
  ["outer inner bias --create-library", "links"],
  ["outer inner bias", "links"],
  ["inner inner", "links"],
  ["inner inner --create-library", "links"],
  ["main outer --allow-partial-linkage", "links"],
  ["outer bias --allow-partial-linkage --create-library", "links"],
  ["newer --target-env=vulkan1.1", "links"],
  ["newest --target-env=vulkan1.0", "links"],
  ["main outer", /"bias" is imported by .*\n.*"inner" is imported by /],
  ["outer bias --create-library", /"inner" is imported/],
  ["main outer inner inner bias", /"inner" is defined in .* and in /],
  ["main outer inner once bias", /"inner" is defined in .* and in /],
  ["main outer nullary bias", /"inner" is \(i32\) -> i32 in .*, but \(\) -> void in /],
  ["main outer inner floatBias", /"bias" is ptr<Private, i32> in .*, but ptr<Private, f32> in /],
  ["main outer newer bias", /is SPIR-V 1.0, but .* is SPIR-V 1.3/],
  ["main main --allow-partial-linkage", /entry point "main"/],
])("%s", (line, outcome) => {
  const output = scratchFile("linked.spv");
  const args = line.split(" ").flatMap((word) => (word.startsWith("-") ? word.split("=") : unit(word)));
  const theirs = spawnSync("spirv-link", [...args, "-o", scratchFile("theirs.spv")]);
  const ours = spawnSync(process.execPath, [SPIRVANA, "link", ...args, "-o", output], { encoding: "utf8" });
  const status = outcome instanceof RegExp ? 1 : 0;
  expect([theirs.status, ours.status], ours.stderr).toEqual([status, status]);
  if (outcome instanceof RegExp) return expect(ours.stderr).toMatch(outcome);
  run("spirv-val", "--target-env", outcome === "runs" ? "vulkan1.3" : "spv1.6", output);
  if (outcome === "runs") expect(device.run(readFileSync(output), [5], new Map())).toEqual([18]);
});
