import { Op } from "@spirvana/ir";
import { test } from "vitest";
import { exact, float, folds, foldsAlike, half, mat, NULL, vec } from "./harness.js";

test("vectors and matrices", () => {
  const [two, three] = [vec(float, 2), vec(float, 3)];
  const tall = [
    mat(2, 3),
    [
      [1, 2, 3],
      [4, 5, 6],
    ],
  ];
  folds(
    Op.VectorTimesScalar,
    two,
    [
      [two, [1, 2]],
      [float, 3],
    ],
    [3, 6],
    exact,
  );
  folds(
    Op.MatrixTimesScalar,
    mat(2, 3),
    [tall, [float, 2]],
    [
      [2, 4, 6],
      [8, 10, 12],
    ],
    exact,
  );
  folds(
    Op.OuterProduct,
    mat(2, 3),
    [
      [three, [1, 2, 3]],
      [two, [1, 10]],
    ],
    [
      [1, 2, 3],
      [10, 20, 30],
    ],
    exact,
  );
  folds(
    Op.Dot,
    float,
    [
      [two, [1, 2]],
      [two, [3, 4]],
    ],
    11,
  );
  folds(
    Op.Dot,
    float,
    [
      [two, [1, 2]],
      [two, [3, 4]],
    ],
    null,
    exact,
  );
  folds(Op.MatrixTimesVector, three, [tall, [two, [1, 10]]], [41, 52, 63]);
  folds(
    Op.MatrixTimesVector,
    three,
    [
      [mat(2, 3), NULL],
      [two, [1, 10]],
    ],
    [0, 0, 0],
  );
  folds(Op.VectorTimesMatrix, two, [[three, [100, 10, 1]], tall], [123, 456]);
  folds(
    Op.MatrixTimesMatrix,
    mat(2, 3),
    [
      tall,
      [
        mat(2, 2),
        [
          [1, 10],
          [0, 1],
        ],
      ],
    ],
    [
      [41, 52, 63],
      [4, 5, 6],
    ],
  );
  folds(
    Op.GlslDeterminant,
    float,
    [
      [
        mat(4, 4),
        [
          [1, 0, 2, -1],
          [3, 0, 0, 5],
          [2, 1, 4, -3],
          [1, 0, 5, 0],
        ],
      ],
    ],
    30,
  );
  foldsAlike(
    Op.GlslMatrixInverse,
    mat(2, 2),
    [
      [
        [1, 2],
        [3, 4],
      ],
    ],
    [
      [-2, 1],
      [1.5, -0.5],
    ],
  );
  foldsAlike(
    Op.GlslMatrixInverse,
    mat(2, 2),
    [
      [
        [1, 2],
        [2, 4],
      ],
    ],
    null,
  );
  folds(Op.GlslLength, float, [[two, [3, 4]]], 5);
  folds(
    Op.GlslDistance,
    float,
    [
      [two, [4, 5]],
      [two, [1, 1]],
    ],
    5,
  );
  foldsAlike(Op.GlslNormalize, two, [[3, 4]], [0.6, 0.8]);
  foldsAlike(
    Op.GlslCross,
    three,
    [
      [1, 2, 3],
      [4, 5, 7],
    ],
    [-1, 5, -3],
  );
  foldsAlike(
    Op.GlslFaceForward,
    two,
    [
      [1, 2],
      [1, 0],
      [-1, 0],
    ],
    [1, 2],
  );
  foldsAlike(
    Op.GlslFaceForward,
    two,
    [
      [1, 2],
      [1, 0],
      [0, 1],
    ],
    [-1, -2],
  );
  foldsAlike(
    Op.GlslReflect,
    two,
    [
      [1, -1],
      [0, 1],
    ],
    [1, 1],
  );
  folds(
    Op.GlslRefract,
    two,
    [
      [two, [0, -1]],
      [two, [0, 1]],
      [half, 0.5],
    ],
    [0, -1],
  );
  folds(
    Op.GlslRefract,
    two,
    [
      [two, [1, 0]],
      [two, [0, 1]],
      [float, 2],
    ],
    [0, 0],
  );
});
