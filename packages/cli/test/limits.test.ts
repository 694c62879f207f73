import { assemble, disassemble, LIMITS } from "@spirvana/ir";
import { describe, expect, test } from "vitest";
import { shader } from "../../ir/test/verify/faults.js";
import { spirvana } from "./harness.js";

const times = (count: number, text: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => text(index)).join("\n");
const run = (input: Uint8Array, ...flags: string[]) =>
  spirvana([...flags, "-o", "-"], { input, nodeFlags: ["--max-old-space-size=512"] });

/** A shader that reads `%x0` from a buffer and writes `result` to it, so that its work cannot be dropped. */
function computing(body: string, result: string, functions = "") {
  return shader({
    listed: "%data",
    decorations: "OpDecorate %Data Block OpMemberDecorate %Data 0 Offset 0",
    globals: `%Data = OpTypeStruct %int %toData = OpTypePointer StorageBuffer %Data
      %toWord = OpTypePointer StorageBuffer %int %data = OpVariable %toData StorageBuffer`,
    body: `%word = OpAccessChain %toWord %data %0i %x0 = OpLoad %int %word ${body} OpStore %word ${result}`,
    functions,
  });
}

const nested = (depth: number) =>
  computing(
    times(
      depth,
      (n) => `%bit${n} = OpSLessThan %bool %x${n} %2i OpSelectionMerge %end${n} None
        OpBranchConditional %bit${n} %then${n} %end${n} %then${n} = OpLabel %x${n + 1} = OpAtomicIAdd %int %word %1i %0i %1i`,
    ) + times(depth, (n) => ` OpBranch %end${depth - 1 - n} %end${depth - 1 - n} = OpLabel`),
    "%x0",
  );

const withBound = (bound: number) => {
  const binary = Buffer.from(assemble(shader({})));
  binary.writeUInt32LE(bound, 12);
  return binary;
};

const nestedTypes = (depth: number, kind: (inner: string) => string) =>
  `%t0 = ${kind("%int")} ${times(depth - 1, (n) => `%t${n + 1} = ${kind(`%t${n}`)}`)}`;

// biome-ignore format: a table
const SHAPES: [limit: keyof typeof LIMITS, make: (size: number) => string | Uint8Array][] = [
  ["idBound", withBound],
  ["nestingDepth", nested],
  ["globalVariables", (size) => shader({ globals: `%far = OpTypePointer Private %int ${times(size, (n) => `%g${n} = OpVariable %far Private`)}` })],
  ["localVariables", (size) => shader({ body: times(size - 2, (n) => `%l${n} = OpVariable %toInt Function`) })],
  ["structMembers", (size) => shader({ globals: `%wide = OpTypeStruct ${"%int ".repeat(size)}` })],
  ["structDepth", (size) => shader({ globals: nestedTypes(size, (inner) => `OpTypeStruct ${inner}`) })],
  ["switchCases", (size) => computing(`OpSelectionMerge %end None OpSwitch %x0 %end ${times(size, (n) => `${n} %end`)} %end = OpLabel`, "%1i")],
  ["parameters", (size) => shader({ globals: `%long = OpTypeFunction %void ${"%int ".repeat(size)}` })],
  ["indices", (size) => shader({ globals: `${nestedTypes(size, (inner) => `OpTypeArray ${inner} %1i`)} %deep = OpUndef %t${size - 1}`, body: `%x = OpCompositeExtract %int %deep ${"0 ".repeat(size)}` })],
];

describe.each(SHAPES)("the limit on %s", (limit, make) => {
  const sized = (size: number) => {
    const module = make(size);
    return run(typeof module === "string" ? assemble(module) : module, "-O");
  };
  test("can be reached", () => expect(sized(LIMITS[limit])).toMatchObject({ status: 0, stderr: "" }));
  test("cannot be passed", () => {
    const { status, stderr } = sized(LIMITS[limit] + 1);
    expect([status, stderr]).toEqual([1, expect.stringContaining(`limit of ${LIMITS[limit]}`)]);
  });
});

test("a bare header that claims four billion ids is refused", () => {
  expect(run(withBound(0xffff_ffff).subarray(0, 20)).stderr).toContain("word 3: the id bound 4294967295 is over");
});

test("decoration groups cannot blow a small file up", () => {
  const decorations = `${"OpDecorate %group RelaxedPrecision ".repeat(20_000)} %group = OpDecorationGroup
    OpGroupDecorate %group ${"%1f ".repeat(60_000)}`;
  expect(run(assemble(shader({ decorations }))).stderr).toContain(`limit of ${LIMITS.groupedDecorations}`);
});

function countAfterOptimizing(text: string, opcode: string) {
  const { status, stderr, bytes } = run(assemble(text), "-O");
  expect(status, stderr).toBe(0);
  return disassemble(bytes).split(opcode).length - 1;
}

test("nesting 1,000 deep", () => expect(countAfterOptimizing(nested(1000), "OpAtomicIAdd")).toBe(1000));

test("a chain of 100,000 dependent instructions", () => {
  const chain = times(50_000, (n) => `%y${n} = OpIMul %int %x${n} %x${n} %x${n + 1} = OpBitwiseXor %int %y${n} %x0`);
  expect(countAfterOptimizing(computing(chain, "%x50000"), "OpIMul")).toBe(50_000);
});

test("calls 5,000 deep", () => {
  const step = (n: number) => (n < 4999 ? `OpFunctionCall %int %f${n + 1}` : "OpCopyObject %int");
  const functions = times(
    5000,
    (n) => `%f${n} = OpFunction %int None %unary %p${n} = OpFunctionParameter %int %b${n} = OpLabel
      %s${n} = OpIMul %int %p${n} %p${n} %r${n} = ${step(n)} %s${n} OpReturnValue %r${n} OpFunctionEnd`,
  );
  expect(countAfterOptimizing(computing("%r = OpFunctionCall %int %f0 %x0", "%r", functions), "OpIMul")).toBe(5000);
});

test("recursion is reported in a shader, and left in place in a kernel", () => {
  const recursive = (capabilities: string, model: string, entry: string) => `
    ${capabilities} OpMemoryModel ${model} OpEntryPoint ${entry} %main "main"
    %void = OpTypeVoid %action = OpTypeFunction %void %uint = OpTypeInt 32 0 %two = OpConstant %uint 2
    %main = OpFunction %void None %action %a = OpLabel %1 = OpFunctionCall %void %again OpReturn OpFunctionEnd
    %again = OpFunction %void None %action %b = OpLabel OpControlBarrier %two %two %two
    %2 = OpFunctionCall %void %again OpReturn OpFunctionEnd`;
  const inShader = run(assemble(recursive("OpCapability Shader", "Logical GLSL450", "GLCompute")), "-O");
  expect(inShader).toMatchObject({ status: 1, stderr: expect.stringContaining("is recursive") });
  const kernel = recursive("OpCapability Kernel OpCapability Addresses", "Physical32 OpenCL", "Kernel");
  expect(countAfterOptimizing(kernel, "OpFunctionCall")).toBe(2);
});
