import { describe, expect, test } from "vitest";
import {
  assemble,
  Decoration,
  decode,
  decodeFlat,
  decorationOf,
  disassemble,
  encode,
  encodeFlat,
  Op,
  SpirvError,
  verify,
} from "../../src/index.js";
import { stringToWords, wordsToString } from "../../src/internal.js";
import { binaryOf, NESTED, shader, shaderText } from "../shader.js";

const plain = binaryOf({ body: NESTED });

function faultOf(bytes: Uint8Array): SpirvError {
  try {
    verify(decode(bytes));
  } catch (error) {
    if (error instanceof SpirvError) return error;
    throw error;
  }
  throw new Error("the module was accepted");
}

function withWord(at: number, word: number): Uint8Array {
  const bytes = plain.slice();
  new Uint32Array(bytes.buffer)[at] = word;
  return bytes;
}

describe("reading and writing", () => {
  test("gives back the same bytes", () => {
    expect(encode(decode(plain))).toEqual(plain);
  });

  test("reads big-endian words, strings included, and leaves the input as it was", () => {
    const swapped = new Uint8Array(Buffer.from(plain).swap32());
    const copy = swapped.slice();
    expect(encode(decode(swapped))).toEqual(plain);
    expect(swapped).toEqual(copy);
  });

  test("reads a view at an odd offset", () => {
    const shifted = new Uint8Array(plain.length + 1);
    shifted.set(plain, 1);
    expect(encode(decode(shifted.subarray(1)))).toEqual(plain);
  });

  test.each(["", "abc", "abcd", "größe 😀"])("packs the string %j with its terminator", (text) => {
    const words = stringToWords(text);
    expect(words).toHaveLength(Math.floor(Buffer.byteLength(text) / 4) + 1);
    expect(wordsToString(words)).toBe(text);
  });

  test("keeps source lines", () => {
    const body = "OpLine %file 7 2\n%sum = OpIAdd %int %n %n\nOpNoLine\nOpReturn";
    const bytes = binaryOf({ names: '%file = OpString "a.comp"', body });
    expect(encode(decode(bytes))).toEqual(bytes);
  });

  test("merges a repeated constant, but not a specialization constant", () => {
    const globals = "%again = OpConstant %int 1\n%s = OpSpecConstant %int 1\n%t = OpSpecConstant %int 1";
    const module = decode(binaryOf({ globals, body: "%sum = OpIAdd %int %one %again\nOpReturn" }));
    const sum = module.functions[0]?.entry.first;
    expect(sum?.arg0).toBe(sum?.arg1);
    expect(module.globals.filter(({ op }) => op === Op.SpecConstant)).toHaveLength(2);
  });
});

describe("decoration groups", () => {
  const { module, find } = shader({
    decorations: `OpDecorate %group RelaxedPrecision
      %group = OpDecorationGroup
      OpGroupDecorate %group %a %b
      OpGroupMemberDecorate %group %pair 1`,
    globals: "%pair = OpTypeStruct %int %int",
    body: "%a = OpIAdd %int %n %n\n%b = OpIAdd %int %a %n\n%plain = OpIAdd %int %b %n\nOpReturn",
  });
  const isRelaxed = (name: string, member?: number) => !!decorationOf(find(name), Decoration.RelaxedPrecision, member);

  test("hang on each of their targets", () => {
    expect(["a", "b", "plain"].map((name) => isRelaxed(name))).toEqual([true, true, false]);
    expect([isRelaxed("pair"), isRelaxed("pair", 0), isRelaxed("pair", 1)]).toEqual([false, false, true]);
  });

  test("are written as plain decorations", () => {
    expect(
      disassemble(encode(module))
        .match(/Op\w*(Decorat|Group).*/g)
        ?.sort(),
    ).toEqual([
      "OpDecorate %a RelaxedPrecision",
      "OpDecorate %b RelaxedPrecision",
      "OpMemberDecorate %pair 1 RelaxedPrecision",
    ]);
  });
});

describe("bad input", () => {
  test("is refused wherever it is cut short", () => {
    // Just a capability and a memory model make a whole module, as an empty library is.
    const emptyModule = 40;
    for (let length = 0; length < plain.length; length++) {
      if (length === emptyModule) continue;
      expect(["malformed", "invalid"]).toContain(faultOf(plain.slice(0, length)).kind);
    }
  });

  test("names an id that is never defined", () => {
    const text = shaderText({ body: "%sum = OpIAdd %int %n %99\nOpReturn" });
    const fault = faultOf(assemble(text, { preserveNumericIds: true }));
    expect(fault.reason).toMatch(/undefined id %99/);
    expect(fault.place).toHaveProperty("wordOffset");
  });

  test.each([
    ["an id defined twice", binaryOf({ globals: "%one = OpConstant %int 2" }), "invalid"],
    ["a branch to nowhere", binaryOf({ body: "OpBranch %nowhere" }), "invalid"],
    ["a section out of order", binaryOf({ globals: "OpCapability Int64" }), "invalid"],
    ["a wrong magic number", withWord(0, 1), "malformed"],
    ["a later version with nothing new declared", withWord(1, 0x10700), "malformed"],
    ["an id bound past the limit", withWord(3, 0xffffffff), "limit"],
    ["a word count of 0", withWord(5, Op.Capability), "malformed"],
  ])("reports %s", (_, bytes, kind) => {
    expect(faultOf(bytes).kind).toBe(kind);
  });

  test("tells a newer opcode from a fault", () => {
    const flat = decodeFlat(plain);
    const instructions = flat.instructions.toSpliced(-2, 0, { opcode: 0xfff0, operands: new Uint32Array() });
    const reason = expect.stringContaining("65520");
    expect(faultOf(encodeFlat({ ...flat, instructions }))).toMatchObject({ kind: "malformed", reason });
    instructions.splice(1, 0, { opcode: Op.Extension, operands: new Uint32Array(stringToWords("SPV_XYZ_future")) });
    expect(faultOf(encodeFlat({ ...flat, instructions }))).toMatchObject({ kind: "unknown", reason });
  });
});
