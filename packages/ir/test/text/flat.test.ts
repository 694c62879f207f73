import { expect, test } from "vitest";
import { decodeFlat, encodeFlat } from "../../src/index.js";

const binary = (...words: number[]) => new Uint8Array(Uint32Array.of(0x07230203, 0x10300, 7, 99, 3, ...words).buffer);
const unknownOpcode = binary(0x0002_0011, 1, 0x0003_fff0, 5, 6);

test("splits a binary, whatever its opcodes", () => {
  const { instructions, ...header } = decodeFlat(unknownOpcode);
  expect(header).toEqual({ bigEndian: false, version: 0x10300, generator: 7, idBound: 99, schema: 3 });
  expect(instructions.map(({ opcode, operands }) => [opcode, ...operands])).toEqual([
    [17, 1],
    [0xfff0, 5, 6],
  ]);
});

test("gives back the same bytes in either byte order", () => {
  const swapped = new Uint8Array(Buffer.from(unknownOpcode).swap32());
  expect(encodeFlat(decodeFlat(unknownOpcode))).toEqual(unknownOpcode);
  expect(encodeFlat(decodeFlat(swapped))).toEqual(swapped);
  expect(decodeFlat(swapped).instructions).toEqual(decodeFlat(unknownOpcode).instructions);
});

test("refuses an instruction that is not all there, or too long to write", () => {
  expect(() => decodeFlat(binary(0x0003_0011, 1))).toThrow("word 5: the module is cut short");
  expect(() => decodeFlat(binary(0x0000_0011))).toThrow("word count of 0");
  const instructions = [{ opcode: 0, operands: new Uint32Array(65_535) }];
  expect(() => encodeFlat({ ...decodeFlat(binary()), instructions })).toThrow("over 65,535 words");
});
