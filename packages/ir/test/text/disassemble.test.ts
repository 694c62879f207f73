import fc from "fast-check";
import { expect, test } from "vitest";
import { assemble, decodeFlat, disassemble, encodeFlat, Op, SpirvError } from "../../src/index.js";
import { allOpcodes } from "../../src/internal.js";

const listing = `; SPIR-V
; Version: 1.3
; Generator: 0; 0
; Bound: 19
; Schema: 0
          %1 = OpExtInstImport "GLSL.std.450"
               OpName %a_b "a.b"
               OpName %a_b_0 "a\\"b"
               OpName %_7 "7"
               OpDecorate %gl_FragCoord BuiltIn FragCoord
      %float = OpTypeFloat 32
       %long = OpTypeInt 64 1
    %v4float = OpTypeVector %float 4
%_ptr_Input_v4float = OpTypePointer Input %v4float
%float_0_100000001 = OpConstant %float 0.100000001
%float_0x1_8p_128 = OpConstant %float 0x1.8p+128
%float_0x1pn149 = OpConstant %float 0x1p-149
    %long_n5 = OpConstant %long -5
         %14 = OpLoad %v4float %gl_FragCoord Volatile|Aligned 16
         %15 = OpExtInst %v4float %1 Floor %14
         %16 = OpSpecConstantOp %long SNegate %long_n5
               OpSwitch %16 %17 -4294967296 %18
`;

test("a listing is its own disassembly", () => expect(disassemble(assemble(listing))).toBe(listing));

test("either byte order gives the same text", () => {
  expect(disassemble(Buffer.from(assemble(listing)).swap32())).toBe(listing);
});

test("raw ids, with no header or indent", () => {
  const options = { rawIds: true, header: false, indent: false };
  expect(disassemble(assemble("%void = OpTypeVoid"), options)).toBe("%1 = OpTypeVoid\n");
});

test.each(["OpUnknown(9999, 3) 1 5", "OpUnknown(62, 2) 1", "OpDecorate %1 !9999 !3", "OpName %1 !255"])(
  "what the grammar cannot spell stays as numbers: %s",
  (line) => expect(disassemble(assemble(line), { rawIds: true, header: false }).trim()).toBe(line),
);

test("any instructions survive the trip through text", () => {
  const prelude = decodeFlat(assemble(listing));
  const word = fc.oneof(
    { arbitrary: fc.integer({ min: 1, max: 18 }), weight: 9 },
    fc.integer({ min: 1, max: 2 ** 32 - 2 }),
  );
  const instruction = fc.record({
    opcode: fc.oneof(fc.constantFrom(...allOpcodes().filter((op) => op <= 0xffff)), fc.constantFrom(12, 43, 52, 251)),
    operands: fc.array(word, { maxLength: 7 }).map((words) => Uint32Array.from(words)),
  });
  const property = fc.property(fc.array(instruction, { minLength: 5 }), (added) => {
    const binary = encodeFlat({ ...prelude, instructions: [...prelude.instructions, ...added] });
    const again = assemble(disassemble(binary, { rawIds: true }), { preserveNumericIds: true });
    expect(again.subarray(20).join()).toBe(binary.subarray(20).join());
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("damaged text gives a module or a typed error", () => {
  const edit = fc.tuple(
    fc.nat(listing.length),
    fc.nat(12),
    fc.constantFrom("", "%", '"', "!1 ", "=", "\\", "|", " 9 "),
  );
  const property = fc.property(edit, ([at, removed, inserted]) => {
    try {
      assemble(listing.slice(0, at) + inserted + listing.slice(at + removed));
    } catch (error) {
      expect(error).toBeInstanceOf(SpirvError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

const aids = { comments: true, nestedIndent: true, reorderBlocks: true, rawIds: true, header: false, indent: false };

test("blocks are nested and ordered by their constructs, and one that nothing leads to comes last", () => {
  const text = `OpDecorate %3 UserSemantic "a\nOpNop" %1 = OpTypeInt 64 0 %2 = OpConstant %1 0
    %3 = OpFunction %1 None %1 %4 = OpLabel OpSelectionMerge %5 None OpSwitch %2 %5 8 %6
    %5 = OpLabel OpReturn %8 = OpLabel OpBranch %99 %6 = OpLabel OpBranch %5 OpFunctionEnd`;
  const shown = disassemble(assemble(text, { preserveNumericIds: true }), aids);
  expect(shown.slice(shown.indexOf("; Function"))).toBe(`; Function 3
%3 = OpFunction %1 None %1                          ; UserSemantic "a OpNop"

%4 = OpLabel
  OpSelectionMerge %5 None
  OpSwitch %2 %5 8 %6

%6 =     OpLabel
      OpBranch %5

%5 = OpLabel
  OpReturn

%8 = OpLabel
  OpBranch %99
OpFunctionEnd
`);
});

test("the aids to reading lose no instruction, however wrong the control flow is", () => {
  const flow = fc.record({
    opcode: fc.constantFrom(
      Op.Function,
      Op.FunctionEnd,
      Op.Label,
      Op.Branch,
      Op.BranchConditional,
      Op.Switch,
      Op.LoopMerge,
    ),
    operands: fc.uint32Array({ min: 1, max: 5, maxLength: 4 }),
  });
  const sorted = (binary: Uint8Array) =>
    decodeFlat(binary)
      .instructions.map(({ opcode, operands }) => `${opcode} ${operands}`)
      .sort();
  const losesNothing = fc.property(fc.array(flow, { maxLength: 40, size: "max" }), (instructions) => {
    const binary = encodeFlat({ ...decodeFlat(assemble("")), instructions });
    expect(sorted(assemble(disassemble(binary, aids), { preserveNumericIds: true }))).toEqual(sorted(binary));
  });
  fc.assert(losesNothing, { seed: 1 });
});
