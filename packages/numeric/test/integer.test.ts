import { describe, expect, test } from "vitest";
import { i8, i16, i32, i64, integerOfWidth } from "../src/index.js";
import { randomBits, same } from "./oracle.js";

describe.each([8, 16, 32, 64])("%i bits", (width) => {
  const int = integerOfWidth(width);
  const size = 1n << BigInt(width);
  const wrap = (n) => (n === undefined ? n : (width > 32 ? BigInt : Number)(((n % size) + size) % size));
  const signed = (n) => (n >= size / 2n ? n - size : n);
  const floorDiv = (a, b) => a / b - (a % b !== 0n && a < 0n !== b < 0n ? 1n : 0n);
  const digits = (n) => n.toString(2).padStart(width, "0");
  const random = randomBits(width);
  const edges = [0n, 1n, 2n, 3n, size / 2n - 1n, size / 2n, size / 2n + 1n, size - 2n, size - 1n];
  const values =
    width === 8
      ? Array.from({ length: 256 }, (_, i) => BigInt(i))
      : [...edges, ...Array.from({ length: 70 }, (_, i) => random(i % 2 ? width : 1 + (i % width)))];

  test("two-operand operations match unbounded integers", () => {
    for (const a of values) {
      for (const b of values) {
        const [x, y] = [signed(a), signed(b)];
        const divides = y !== 0n && x / y < size / 2n;
        const numbers = {
          add: a + b,
          sub: a - b,
          mul: a * b,
          and: a & b,
          or: a | b,
          xor: a ^ b,
          umulHigh: (a * b) / size,
          smulHigh: floorDiv(x * y, size),
          udiv: b ? a / b : undefined,
          umod: b ? a % b : undefined,
          sdiv: divides ? x / y : undefined,
          srem: divides ? x % y : undefined,
          smod: divides ? x - y * floorDiv(x, y) : undefined,
          umin: a - b < 0n ? a : b,
          umax: a - b < 0n ? b : a,
          smin: x < y ? a : b,
          smax: x < y ? b : a,
        };
        const truths = { ult: a < b, ule: a <= b, slt: x < y, sle: x <= y, carries: a + b >= size, borrows: a < b };
        const [p, q] = [wrap(a), wrap(b)];
        for (const name in numbers) same(int[name](p, q), wrap(numbers[name]), name, p, q);
        for (const name in truths) same(int[name](p, q), truths[name], name, p, q);
      }
    }
  });

  test("counts, shifts and conversions match strings of digits", () => {
    for (const a of values) {
      const [p, text] = [wrap(a), digits(a)];
      same(int.popCount(p), text.replaceAll("0", "").length, "popCount", a);
      same(int.leadingZeros(p), /^0*/.exec(text)[0].length, "leadingZeros", a);
      same(int.trailingZeros(p), /0*$/.exec(text)[0].length, "trailingZeros", a);
      same(int.reverse(p), wrap(BigInt(`0b${[...text].reverse().join("")}`)), "reverse", a);
      same(int.not(p), wrap(size - 1n - a), "not", a);
      same(int.neg(p), wrap(-a), "neg", a);
      same(int.abs(p), wrap(signed(a) < 0n ? -a : a), "abs", a);
      for (const count of [0n, 1n, 5n, BigInt(width - 1), BigInt(width), 2n ** 32n, 2n ** 64n - 1n]) {
        const scale = count < width ? 2n ** count : undefined;
        same(int.shl(p, count), wrap(scale && a * scale), "shl", a, count);
        same(int.lshr(p, count), wrap(scale && a / scale), "lshr", a, count);
        same(int.ashr(p, count), wrap(scale && floorDiv(signed(a), scale)), "ashr", a, count);
      }
      for (const target of [i8, i16, i32, i64]) {
        same(BigInt(target.convert(int, p, false)), BigInt.asUintN(target.width, a), "zero-extend", a);
        same(BigInt(target.convert(int, p, true)), BigInt.asUintN(target.width, signed(a)), "sign-extend", a);
      }
      for (const isSigned of [false, true]) same(int.parse(int.toDecimal(p, isSigned), isSigned), p, "literal", a);
    }
  });

  test("every bit field matches a slice of the digits", () => {
    for (let offset = 0; offset <= width + 1; offset++) {
      for (let count = 0; count <= width + 1; count++) {
        const [base, insert] = [random(width), random(width)];
        const [start, end] = [width - offset - count, width - offset];
        const read = (text) => (start < 0 ? undefined : wrap(BigInt(`0b0${text}`)));
        const field = digits(base).slice(start, end);
        const inserted = digits(base).slice(0, start) + digits(insert).slice(width - count) + digits(base).slice(end);
        same(int.extractField(wrap(base), offset, count, false), read(field), offset, count);
        same(
          int.extractField(wrap(base), offset, count, true),
          read(field.padStart(width, field[0] ?? "0")),
          offset,
          count,
        );
        same(int.insertField(wrap(base), wrap(insert), offset, count), read(inserted), offset, count);
      }
    }
  });
});

test("the modulo of large operands does not overflow", () => {
  expect(i32.smod(300000000, 2000000001)).toBe(300000000);
});

test("saturation clamps to the range of the signedness", () => {
  expect([-129n, -128n, 127n, 128n].map((n) => i8.saturate(n, true))).toEqual([0x80, 0x80, 0x7f, 0x7f]);
  expect([-1n, 200n, 256n].map((n) => i8.saturate(n, false))).toEqual([0, 200, 255]);
});

test.each([
  ["0x8000", true, 0x8000],
  ["32768", true, undefined],
  ["-32768", true, 0x8000],
  ["-32769", true, undefined],
  ["-0x1", true, 0xffff],
  ["-1", false, undefined],
  ["65535", false, 0xffff],
  ["0x10000", false, undefined],
  ["017", false, 15],
  ["09", false, undefined],
  ["1.0", false, undefined],
  ["", false, undefined],
])("16-bit literal %j, signed: %s", (text, signed, expected) => {
  expect(i16.parse(text, signed)).toBe(expected);
});
