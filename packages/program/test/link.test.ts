import { check, run } from "@spirvana/interp";
import { assemble } from "@spirvana/ir";
import { describe, expect, test } from "vitest";
import { type LinkOptions, link, type ProgramError } from "../src/index.js";
import { compute, main, TYPES, validText } from "./modules.js";

const LINKAGE = 'OpCapability Linkage\nOpExtension "SPV_KHR_linkonce_odr"';

const library = (notes: string, rest: string, version = 0x10300) =>
  assemble(`OpCapability Shader\n${LINKAGE}\nOpMemoryModel Logical GLSL450\n${notes}\n${TYPES}\n${rest}`, { version });

const define = (type: string, body: string, result = "%int") => `%unary = OpTypeFunction ${result} ${type}
  %f = OpFunction ${result} None %unary\n%x = OpFunctionParameter ${type}\n${body && `%top = OpLabel\n${body}\nOpReturnValue %y`}\nOpFunctionEnd`;

const symbol = (linkage: string, name = "triple") => `OpDecorate %f LinkageAttributes "${name}" ${linkage}`;
const triple = (linkage = "Export", version?: number) =>
  library(symbol(linkage), define("%int", "%y = OpIMul %int %x %i3"), version);
const caller = compute({
  head: LINKAGE,
  notes: symbol("Import"),
  functions: define("%int", ""),
  body: "%y = OpFunctionCall %int %f %in\nOpStore %out %y",
});

const linked = (binaries: Uint8Array[], options?: LinkOptions) =>
  link(
    binaries.map((binary, at) => ({ name: "abcd"[at], binary })),
    options,
  );
const result = (binary: Uint8Array) =>
  Object.values(run(binary, { inputs: { version: 1, values: { data: [5, 0] } } }).outputs.data as object)[1];

function problems(binaries: Uint8Array[], options?: LinkOptions) {
  try {
    linked(binaries, options);
    return [];
  } catch (error) {
    return (error as ProgramError).problems;
  }
}

describe("symbols", () => {
  test.each([[[caller, triple()]], [[triple(), caller]]])("an import becomes its export, in either order", (inputs) => {
    const { binary } = linked(inputs);
    expect(validText(binary)).not.toMatch(/Linkage/);
    expect(result(binary)).toBe(15);
  });

  test("a library keeps its exports, and can be linked again", () => {
    const { binary } = linked([triple(), library("", "")], { createLibrary: true });
    expect(result(linked([caller, binary]).binary)).toBe(15);
  });

  test("partial linkage keeps an import, and declares it before any definition", () => {
    const other = library(symbol("Export", "other"), define("%int", "%y = OpIAdd %int %x %x"));
    expect(problems([other, caller])).toEqual(['"triple" is imported by b, and no module exports it']);
    const { binary } = linked([other, caller], { allowPartialLinkage: true });
    expect(validText(binary, "spv1.3")).toMatch(/"triple" Import/);
    expect(result(linked([binary, triple()]).binary)).toBe(15);
  });

  test("two definitions are an error once they are imported, unless both may be merged", () => {
    expect(problems([caller, triple(), triple()])).toEqual(['"triple" is defined in b and in c']);
    expect(linked([triple(), triple()]).warnings).toEqual(['"triple" is defined in a and in b']);
    expect(problems([triple(), triple("LinkOnceODR")])).toHaveLength(1);
    const { binary } = linked([caller, triple("LinkOnceODR"), triple("LinkOnceODR")]);
    expect(validText(binary).match(/OpIMul/g)).toHaveLength(1);
  });

  test("every problem is named, with both types", () => {
    const ofFloats = library(symbol("Export"), define("%vec2", "%y = OpCompositeExtract %float %x 0", "%float"));
    expect(problems([caller, ofFloats, library(symbol("Import", "lost"), define("%int", ""))])).toEqual([
      '"lost" is imported by c, and no module exports it',
      '"triple" is (i32) -> i32 in a, but (vec2<f32>) -> f32 in b',
    ]);
  });

  test("structs match by shape and layout, not by name", () => {
    const user = compute({
      head: LINKAGE,
      notes: `OpName %S "Mine"\n${symbol("Import")}`,
      globals: "%S = OpTypeStruct %int %int",
      functions: define("%S", ""),
      body: "%s = OpCompositeConstruct %S %i0 %in\n%y = OpFunctionCall %int %f %s\nOpStore %out %y",
    });
    const second = (notes: string) =>
      library(
        `OpName %S "Theirs"\n${symbol("Export")}\n${notes}`,
        `%S = OpTypeStruct %int %int\n${define("%S", "%y = OpCompositeExtract %int %x 1")}`,
      );
    const { binary } = linked([user, second("")]);
    validText(binary);
    expect(result(binary)).toBe(5);
    expect(problems([user, second("OpMemberDecorate %S 0 Offset 0\nOpMemberDecorate %S 1 Offset 8")])).toHaveLength(1);
  });

  test("an imported variable becomes the exported one, and joins the interface from SPIR-V 1.4", () => {
    const pointer = "%p = OpTypePointer Private %int";
    const user = compute({
      head: LINKAGE,
      notes: symbol("Import"),
      globals: `${pointer}\n%f = OpVariable %p Private`,
      body: "%y = OpLoad %int %f\nOpStore %out %y",
    });
    const holder = library(symbol("Export"), `${pointer}\n%f = OpVariable %p Private %i3`, 0x10500);
    expect(problems([user, holder])).toEqual(["a is SPIR-V 1.3, but b is SPIR-V 1.5"]);
    const { binary } = linked([user, holder], { useHighestVersion: true });
    expect(validText(binary)).toMatch(/OpVariable \S+ StorageBuffer/);
    expect(result(binary)).toBe(3);
  });
});

describe("kernels", () => {
  const kernel = (linkage: string, types: string, rest: string) =>
    assemble(
      `OpCapability Addresses\nOpCapability Kernel\nOpCapability Linkage\nOpMemoryModel Physical32 OpenCL
      ${symbol(linkage)}\n%uint = OpTypeInt 32 0\n%float = OpTypeFloat 32\n%zero = OpConstant %uint 0\n${types}\n${rest}`,
      { version: 0x10200 },
    );
  const user = (types: string) =>
    kernel(
      "Import",
      types,
      `${define("%p", "", "%uint")}\n%g = OpFunction %uint None %unary\n%z = OpFunctionParameter %p
      %l = OpLabel\n%r = OpFunctionCall %uint %f %z\nOpReturnValue %r\nOpFunctionEnd`,
    );
  const owner = (types: string) => kernel("Export", types, define("%p", "%y = OpCopyObject %uint %zero", "%uint"));

  test("a type that points at itself matches", () => {
    const list =
      "OpTypeForwardPointer %p CrossWorkgroup\n%Node = OpTypeStruct %uint %p\n%p = OpTypePointer CrossWorkgroup %Node";
    expect(validText(linked([user(list), owner(list)]).binary, "spv1.2").match(/OpTypeStruct/g)).toHaveLength(1);
  });

  test("another pointer is cast only on request", () => {
    const inputs = [user("%p = OpTypePointer CrossWorkgroup %uint"), owner("%p = OpTypePointer CrossWorkgroup %float")];
    expect(problems(inputs)).toHaveLength(1);
    expect(validText(linked(inputs, { allowPointerMismatch: true }).binary, "spv1.2")).toMatch(/OpBitcast/);
  });
});

describe("entry points", () => {
  test("two of one stage need two names", () => {
    const plain = compute({ body: "" });
    expect(problems([plain, plain])).toEqual(['the GLCompute entry point "main" is in a and in b']);
    expect(validText(linked([plain, compute({ body: "", name: "other" })]).binary).match(/OpEntryPoint/g)).toHaveLength(
      2,
    );
  });

  test("one module's WorkgroupSize does not size another's entry point", () => {
    const sized = compute({
      name: "sized",
      notes: "OpDecorate %size BuiltIn WorkgroupSize",
      globals: "%ivec3 = OpTypeVector %int 3\n%size = OpConstantComposite %ivec3 %i3 %i2 %i1",
      body: "",
    });
    const text = validText(linked([sized, compute({ body: "" })]).binary);
    expect(text.match(/LocalSize.*|WorkgroupSize/g)).toEqual(["LocalSize 3 2 1", "LocalSize 1 1 1"]);
    expect(validText(linked([sized]).binary)).toMatch(/WorkgroupSize/);
  });

  test("a size that can be specialized becomes a mode with ids, and a warning", () => {
    const sized = compute({
      name: "sized",
      notes: "OpDecorate %size BuiltIn WorkgroupSize\nOpDecorate %n SpecId 0",
      globals:
        "%ivec3 = OpTypeVector %int 3\n%n = OpSpecConstant %int 8\n%size = OpSpecConstantComposite %ivec3 %n %i1 %i1",
      body: "",
    });
    const { binary, warnings } = linked([sized, compute({ body: "" })]);
    expect(validText(binary).match(/LocalSize\w*|WorkgroupSize/g)).toEqual(["LocalSizeId", "LocalSize"]);
    expect(warnings).toEqual([expect.stringMatching(/^a: .*LocalSizeId/)]);
  });

  test("check compares one of them, whatever resources only the others have", () => {
    const reading = (name: string, value: string) =>
      compute({
        name,
        notes: "OpDecorate %n SpecId 0",
        globals: "%n = OpSpecConstant %int 1",
        body: `OpStore %out ${value}`,
      });
    const plain = compute({ body: "OpStore %out %i1" });
    const verdict = (after: Uint8Array) => check(plain, after, { entry: "main", runs: 2 }).verdict;
    expect(verdict(linked([plain, reading("other", "%n")]).binary)).toBe("same");
    expect(verdict(reading("main", "%n"))).toBe("different");
  });

  test("a built-in that a library reads too is listed once", () => {
    const decoration = "OpDecorate %v BuiltIn FragCoord";
    const variable = "%p = OpTypePointer Input %vec4\n%v = OpVariable %p Input";
    const fragment = assemble(
      `OpCapability Shader\n${LINKAGE}\nOpMemoryModel Logical GLSL450
      OpEntryPoint Fragment %main "main" %v\nOpExecutionMode %main OriginUpperLeft\n${symbol("Import")}\n${decoration}
      ${TYPES}\n${variable}\n${define("%int", "", "%vec4")}\n${main("%a = OpLoad %vec4 %v\n%b = OpFunctionCall %vec4 %f %i0")}`,
      { version: 0x10300 },
    );
    const reader = library(
      `${symbol("Export")}\n${decoration}`,
      `${variable}\n${define("%int", "%y = OpLoad %vec4 %v", "%vec4")}`,
    );
    expect(validText(linked([fragment, reader]).binary).match(/BuiltIn FragCoord/g)).toHaveLength(1);
  });
});

test("a damaged input is named", () => {
  expect(problems([caller, triple().subarray(0, 40)])).toEqual([expect.stringMatching(/^b: word \d+: .*cut short/)]);
});
