import { Op } from "@spirvana/ir";
import { f32 } from "@spirvana/numeric";
import { expect, test } from "vitest";
import {
  operationFor,
  POISON,
  scalarOperationFor,
  signatureOf,
  UNDEFINED_BEHAVIOR,
  valueTypes,
} from "../../src/evaluate/index.js";
import { constant, FINITE, module, u32, vec } from "./harness.js";

const int = valueTypes.int(32);
const float = valueTypes.float(32);
const pair = valueTypes.vector(int, 2);
const run = (op, type, operands, values, literals = []) =>
  operationFor({ op, type, operands, literals }, FINITE)(values);

test("poison stays in its lane, and undefined behaviour takes the whole result", () => {
  expect(
    run(
      Op.IMul,
      pair,
      [pair, pair],
      [
        [2, POISON],
        [3, 0],
      ],
    ),
  ).toEqual([6, POISON]);
  expect(
    run(
      Op.ShiftLeftLogical,
      pair,
      [pair, pair],
      [
        [1, 1],
        [1, 32],
      ],
    ),
  ).toEqual([2, POISON]);
  expect(
    run(
      Op.UDiv,
      pair,
      [pair, pair],
      [
        [4, POISON],
        [2, 1],
      ],
    ),
  ).toEqual([2, POISON]);
  for (const values of [
    [1, 0],
    [1, POISON],
    [POISON, 0],
  ])
    expect(run(Op.UDiv, int, [int, int], values)).toBe(UNDEFINED_BEHAVIOR);
  expect(run(Op.Bitcast, valueTypes.vector(valueTypes.int(16), 4), [pair], [[0x20001, POISON]])).toEqual([
    1,
    2,
    POISON,
    POISON,
  ]);
  expect(
    run(
      Op.IAddCarry,
      valueTypes.struct([pair, pair]),
      [pair, pair],
      [
        [1, POISON],
        [2, 2],
      ],
    ),
  ).toEqual([
    [3, POISON],
    [0, POISON],
  ]);
});

test("a select spreads the poison of its condition and of the chosen side only", () => {
  const select = (...values) => run(Op.Select, pair, [valueTypes.bool(), pair, pair], values);
  expect(select(true, [1, 2], [POISON, POISON])).toEqual([1, 2]);
  expect(select(POISON, [1, 2], [1, 2])).toEqual([POISON, POISON]);
  expect(select([false, POISON], [POISON, 2], [3, 4])).toEqual([3, POISON]);
});

test("composites are rearranged without being changed", () => {
  const square = valueTypes.vector(pair, 2);
  const matrix = Object.freeze([Object.freeze([1, 2]), Object.freeze([3, 4])]);
  expect(run(Op.CompositeInsert, square, [int, square], [9, matrix], [1, 0])).toEqual([
    [1, 2],
    [9, 4],
  ]);
  expect(run(Op.CompositeExtract, int, [square], [matrix], [1, 0])).toBe(3);
  expect(run(Op.Transpose, square, [square], [matrix])).toEqual([
    [1, 3],
    [2, 4],
  ]);
  expect(run(Op.CompositeConstruct, square, [pair, pair], matrix)).toEqual(matrix);
  expect(run(Op.CompositeConstruct, valueTypes.vector(int, 3), [pair, int], [[1, 2], 3])).toEqual([1, 2, 3]);
  expect(run(Op.VectorShuffle, pair, [pair, pair], matrix, [2, 0xffffffff])).toEqual([3, POISON]);
  expect(run(Op.VectorInsertDynamic, pair, [pair, int, int], [matrix[0], 9, 1])).toEqual([1, 9]);
  expect(run(Op.VectorExtractDynamic, int, [pair, int], [matrix[0], 2])).toBe(UNDEFINED_BEHAVIOR);
});

test("an operation picks a result where devices may choose", () => {
  const round = scalarOperationFor({ op: Op.GlslRound, type: float, operands: [float] }, FINITE);
  expect(round(f32.fromNumber(2.5))).toBe(f32.fromNumber(2));
});

test("a signature can be read from an instruction", () => {
  const inst = module.create(Op.SpecConstantOp, u32, [constant(vec(u32, 2), [5, 6])], [Op.CompositeExtract, 1]);
  expect(operationFor(signatureOf(inst), FINITE)([[7, 8]])).toBe(8);
  expect(operationFor({ op: Op.Load, type: int, operands: [int] }, FINITE)).toBeNull();
});
