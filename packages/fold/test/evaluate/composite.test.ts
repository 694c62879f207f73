import { Capability, Op } from "@spirvana/ir";
import { expect, test } from "vitest";
import { evaluate } from "../../src/evaluate/index.js";
import {
  array,
  bool,
  constant,
  FINITE,
  float,
  folds,
  foldsAlike,
  mat,
  module,
  NULL,
  newModule,
  struct,
  UNDEF,
  u32,
  u64,
  vec,
} from "./harness.js";

const [two, three] = [vec(u32, 2), vec(u32, 3)];
const at = (...literals) => ({ literals });

test("a shuffle keeps undefined lanes undefined", () => {
  const operands = [
    [three, [1, UNDEF, 3]],
    [two, NULL],
  ];
  folds(Op.VectorShuffle, vec(u32, 4), operands, [3, 0, UNDEF, UNDEF], at(2, 4, 1, 0xffffffff));
  folds(Op.VectorShuffle, two, operands, UNDEF, at(1, 0xffffffff));
});

test("extracting and inserting walk nested and null composites", () => {
  const nested = struct(float, array(two, 2));
  folds(
    Op.CompositeExtract,
    u32,
    [
      [
        nested,
        [
          1,
          [
            [2, 3],
            [4, 5],
          ],
        ],
      ],
    ],
    4,
    at(1, 1, 0),
  );
  folds(Op.CompositeExtract, u32, [[array(u32, 1 << 30), NULL]], 0, at(12345));
  folds(
    Op.CompositeInsert,
    nested,
    [
      [u32, 7],
      [nested, NULL],
    ],
    [0, [NULL, [7, 0]]],
    at(1, 1, 0),
  );
  folds(
    Op.CompositeInsert,
    two,
    [
      [u32, 7],
      [two, UNDEF],
    ],
    [UNDEF, 7],
    at(1),
  );
  folds(
    Op.CompositeInsert,
    array(u32, 1 << 30),
    [
      [u32, 7],
      [array(u32, 1 << 30), NULL],
    ],
    null,
    at(1),
  );
});

test("a dynamic index must be defined and in range", () => {
  for (const [index, part, whole] of [
    [1, 6, [5, 7]],
    [2, null, null],
    [2n ** 32n, null, null],
    [UNDEF, null, null],
  ]) {
    folds(
      Op.VectorExtractDynamic,
      u32,
      [
        [two, [5, 6]],
        [u64, index],
      ],
      part,
    );
    folds(
      Op.VectorInsertDynamic,
      two,
      [
        [two, [5, 6]],
        [u32, 7],
        [u64, index],
      ],
      whole,
    );
  }
});

test("constructing, selecting, transposing and copying", () => {
  folds(
    Op.CompositeConstruct,
    three,
    [
      [two, NULL],
      [u32, 3],
    ],
    [0, 0, 3],
  );
  folds(
    Op.CompositeConstruct,
    array(two, 2),
    [
      [two, [1, 2]],
      [two, UNDEF],
    ],
    [[1, 2], UNDEF],
  );
  folds(Op.CompositeConstructReplicateEXT, three, [[u32, 3]], [3, 3, 3]);
  folds(
    Op.Select,
    two,
    [
      [bool, false],
      [two, [1, 2]],
      [two, [3, 4]],
    ],
    [3, 4],
  );
  folds(
    Op.Select,
    two,
    [
      [vec(bool, 2), [true, false]],
      [two, [1, UNDEF]],
      [two, [UNDEF, 4]],
    ],
    [1, 4],
  );
  folds(
    Op.Transpose,
    mat(3, 2),
    [
      [
        mat(2, 3),
        [
          [1, 2, 3],
          [4, UNDEF, 6],
        ],
      ],
    ],
    [
      [1, 4],
      [2, UNDEF],
      [3, 6],
    ],
  );
  const twin = module.addGlobal(module.create(Op.TypeStruct, null, [u32, two]));
  folds(Op.CopyLogical, twin, [[struct(u32, two), [1, [2, 3]]]], [1, [2, 3]]);
  folds(
    Op.ClShuffle2,
    two,
    [
      [two, [1, 2]],
      [two, [3, 4]],
      [two, [7, 0]],
    ],
    [4, 1],
  );
});

test("an undefined lane stays undefined only where the result could be anything", () => {
  foldsAlike(
    Op.IAdd,
    two,
    [
      [1, UNDEF],
      [2, 2],
    ],
    [3, UNDEF],
  );
  foldsAlike(Op.BitwiseAnd, two, [[1, UNDEF], NULL], [0, 0]);
  foldsAlike(
    Op.BitwiseOr,
    two,
    [
      [1, UNDEF],
      [2, -1],
    ],
    [3, -1],
  );
  foldsAlike(
    Op.UDiv,
    two,
    [
      [4, 4],
      [2, UNDEF],
    ],
    null,
  );
  foldsAlike(Op.IMul, u32, [UNDEF, 2], null);
});

test("a replicated constant is read in every lane", () => {
  const sevens = module.intern(Op.ConstantCompositeReplicateEXT, three, [constant(u32, 7)], []);
  expect(evaluate(module, { op: Op.IAdd, type: three }, [sevens, sevens], FINITE)).toBe(constant(three, [14, 14, 14]));
});

test("a specialization operation folds once its operands are fixed", () => {
  foldsAlike(Op.SpecConstantOp, u32, [2, 3], 6, at(Op.IMul));
  folds(Op.SpecConstantOp, u32, [[two, [5, 6]]], 6, at(Op.CompositeExtract, 1));
  const open = module.addGlobal(module.create(Op.SpecConstant, u32, [], [2]));
  const product = module.create(Op.SpecConstantOp, u32, [open, constant(u32, 3)], [Op.IMul]);
  expect(evaluate(module, product, product.args(), FINITE)).toBeNull();
  expect(evaluate(module, product, [constant(u32, 4), constant(u32, 3)], FINITE)).toBe(constant(u32, 12));
});

test.each([
  [[], false],
  [[Capability.Int16], true],
])("a 16-bit constant with capabilities %j: %s", (capabilities, declared) => {
  const own = newModule([Capability.StorageBuffer16BitAccess, ...capabilities]);
  const one = own.constants.scalar(own.types.int(32, false), 1);
  expect(evaluate(own, { op: Op.UConvert, type: own.types.int(16, false) }, [one], FINITE) !== null).toBe(declared);
});
