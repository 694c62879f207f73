import { describe, expect, test } from "vitest";
import { type AssembleOptions, assemble, decodeFlat, locateInAssembly, SpirvError } from "../../src/index.js";

const lastOperands = (text: string, options?: AssembleOptions) => [
  ...(decodeFlat(assemble(text, options)).instructions.at(-1)?.operands ?? []),
];
const constant = (type: string, literal: string) =>
  lastOperands(`%t = OpType${type}\n%c = OpConstant %t ${literal}`).slice(2);

test.each([
  ["Int 32 1", "-1", [0xffffffff]],
  ["Int 32 1", "0x80000000", [0x80000000]],
  ["Int 16 1", "0xfffe", [0xfffffffe]],
  ["Int 16 0", "65535", [0xffff]],
  ["Int 8 0", "010", [8]],
  ["Int 24 1", "-3", [0xfffffffd]],
  ["Int 64 0", "18446744073709551615", [0xffffffff, 0xffffffff]],
  ["Int 64 1", "-9223372036854775808", [0, 0x80000000]],
  ["Float 32", "0.1", [0x3dcccccd]],
  ["Float 32", "-0", [0x80000000]],
  ["Float 32", "0x1p-149", [1]],
  ["Float 32", "-0x1.0002p+128", [0xff800100]],
  ["Float 64", "0x1.8p+1024", [0, 0x7ff80000]],
  ["Float 16", "0.7", [0x3999]],
  ["Float 16 BFloat16KHR", "1.5", [0x3fc0]],
  ["Float 8 Float8E4M3EXT", "448", [0x7e]],
])("%s: %s", (type, literal, words) => expect(constant(type, literal)).toEqual(words));

test.each([
  ["Int 32 1", "2147483648"],
  ["Int 32 0", "-1"],
  ["Int 16 1", "0x10000"],
  ["Int 8 1", "-129"],
  ["Int 32 1", "1.0"],
  ["Float 32", "1e39"],
  ["Float 16", "70000"],
  ["Float 32", "nan"],
])("%s cannot be %s", (type, literal) => expect(() => constant(type, literal)).toThrow(`found '${literal}'`));

test("a mask's parameters follow its bits, not its names", () => {
  expect(lastOperands("OpStore %p %v MakePointerAvailable|Aligned 16 %scope")).toEqual([1, 2, 0xa, 16, 3]);
});

test("a switch's literals are as wide as its selector", () => {
  const text = "%long = OpTypeInt 64 1 %x = OpUndef %long OpSwitch %x %default -2 %case";
  expect(lastOperands(text)).toEqual([2, 3, 0xfffffffe, 0xffffffff, 4]);
});

test("extended and specialization instructions go by name", () => {
  expect(lastOperands('%s = OpExtInstImport "GLSL.std.450" %r = OpExtInst %t %s Floor %x')).toEqual([2, 3, 1, 8, 4]);
  expect(lastOperands('%s = OpExtInstImport "NonSemantic.X" %r = OpExtInst %t %s 7 %x')).toEqual([2, 3, 1, 7, 4]);
  expect(lastOperands("%r = OpSpecConstantOp %t CompositeExtract %v 1")).toEqual([1, 2, 81, 3, 1]);
});

test("raw words set the grammar aside", () => {
  expect(lastOperands('OpDecorate %x !9999 %y -1 1.0 "a"')).toEqual([1, 9999, 2, 0xffffffff, 0x3f800000, 0x61]);
  expect(lastOperands("!0x00020011 5")).toEqual([5]);
  expect(lastOperands("OpUnknown(9999, 3) %x 5")).toEqual([1, 5]);
});

test("numeric ids are kept only on request, and names fill the gaps", () => {
  const text = "%f = OpTypeFunction %7 %1 %x";
  expect(lastOperands(text)).toEqual([1, 2, 3, 4]);
  expect(lastOperands(text, { preserveNumericIds: true })).toEqual([2, 7, 1, 3]);
  expect(decodeFlat(assemble(text, { preserveNumericIds: true })).idBound).toBe(8);
});

test("the version is the option's, else the header comment's, else 1.6", () => {
  const version = (text: string, options?: AssembleOptions) => decodeFlat(assemble(text, options)).version;
  expect(version("; Version: 1.3\nOpNop", { version: 0x10100 })).toBe(0x10100);
  expect(version("; SPIR-V\n; Version: 1.3\nOpNop")).toBe(0x10300);
  expect(version("OpNop\n; Version: 1.3")).toBe(0x10600);
});

describe("as people save it", () => {
  const clean = '; Version: 1.2\n%s = OpString "a;\\"b\\\\\nc"\nOpName %s "é"\n';
  test.each([
    ["CRLF", clean.replaceAll("\n", "\r\n")],
    ["a byte-order mark", `\ufeff${clean}`],
    ["tabs", clean.replaceAll(" ", "\t")],
    ["no last newline", clean.trimEnd()],
    ["names in any script", clean.replaceAll("%s", "%строка")],
    ["comments anywhere", clean.replace(" = ", '; "one\n=;two\n')],
  ])("%s", (_, text) => expect(assemble(text)).toEqual(assemble(clean)));

  test("a carriage return that only a string has is kept", () => {
    expect(lastOperands('OpNop\n%s = OpString "\r\n"\n')).toEqual([1, 0x0a0d]);
  });
});

test.each([
  ["OpNop\r\n  OpFoo", "line 2, column 3: unknown opcode 'OpFoo'"],
  ["\ufeffOpCapability Shadr", "line 1, column 14: expected a name of kind Capability, found 'Shadr'"],
  ["OpStore %a\nOpNop", "line 1, column 11: expected an id, found the end of the instruction"],
  ["OpReturn %a", "line 1, column 10: expected the end of OpReturn, found '%a'"],
  ["OpLabel", "expected '%id =' before OpLabel"],
  ["%a = OpReturn", "OpReturn has no result to name"],
  ["%a =", "expected an opcode, found the end of the text"],
  ['OpName %a "abc', "column 11: this string has no closing quote"],
  ['OpName %a "a\nOpName %b "b"\nOpName %c "c"', "line 1, column 11: this string has no closing quote"],
  ['OpName %a "a\r\n%s = OpString " b"\r\nOpNop', "line 1, column 11: this string has no closing quote"],
  ['%s = OpString "two\nlines"\nOpName %a "a', "line 3, column 11: this string has no closing quote"],
  ['%s = OpString "two\nlines"; and a comment\nOpFoo', "line 3, column 1: unknown opcode"],
  ["%c = OpConstant %t 1", "the result needs an integer or float type"],
  ["%r = OpExtInst %t %s Floor %x", "expected the result of an earlier OpExtInstImport"],
  ["#version 450\nvoid main() {}", "not SPIR-V"],
  [`%s = OpTypeStruct${" %m".repeat(65_534)}`, "over 65,535 words"],
])("error %#", (text, message) => expect(() => assemble(text)).toThrow(message));

test("an error carries its line", () => {
  const place = { line: 2, column: 2, text: "\tOpFoo ; why" };
  expect(() => assemble("OpNop\r\n\tOpFoo ; why\r\nOpNop")).toThrow(expect.objectContaining({ place }));
});

test("an error in the binary is restated in terms of the text", () => {
  const error = new SpirvError("invalid", "%2 is not defined", { wordOffset: 7 });
  const located = locateInAssembly(error, "OpNop\n OpStore %p %value\nOpNop");
  expect(located.message).toBe("line 2, column 2: %value is not defined");
});
