import { bodyOf, Decoration, decorate, Op, opName, partCount, partType } from "@spirvana/ir";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { foldAll, newShader } from "../rules/harness.js";
import { origins, UNDEFINED_LANE } from "./model.js";

function setUp(options) {
  const shader = newShader(options);
  const { module, emit } = shader;
  const uint = module.types.int(32, false);
  const vector = (lanes) => module.types.vector(uint, lanes);
  return {
    ...shader,
    uint,
    vector,
    number: (value) => module.constants.scalar(uint, value),
    struct: (...members) => module.intern(Op.TypeStruct, null, members, []),
    shuffle: (a, b, picks) => emit(Op.VectorShuffle, vector(picks.length), [a, b], picks),
    extract: (whole, ...path) => emit(Op.CompositeExtract, path.reduce(partType, whole.type), [whole], path),
    insert: (part, whole, ...path) => emit(Op.CompositeInsert, whole.type, [part, whole], path),
    construct: (type, ...parts) => emit(Op.CompositeConstruct, type, parts),
  };
}

const moves = ({ fn }) =>
  bodyOf(fn)
    .map(({ op }) => opName(op))
    .filter((name) => !/^Op(Variable|Load|Store|Return)$/.test(name));

/** Folds, and requires that every scalar comes from where it did, the undefined ones included, with no more work. */
function foldKeeping(shader, ...values) {
  const stores = values.map(shader.output);
  const [before, count] = [values.map(origins), moves(shader).length];
  foldAll(shader, { float: "exact" });
  expect(stores.map((store) => origins(store.arg1))).toEqual(before);
  expect(moves(shader).length).toBeLessThanOrEqual(count);
  return moves(shader);
}

describe("shuffles", () => {
  test("every shuffle of a shuffle of two-lane vectors becomes at most one", () => {
    const picks = [0, 1, 2, 3, UNDEFINED_LANE];
    const pairs = picks.flatMap((first) => picks.map((second) => [first, second]));
    for (const inner of pairs) {
      for (const outer of pairs) {
        const s = setUp();
        const [a, b] = [s.input(s.vector(2)), s.input(s.vector(2))];
        expect(foldKeeping(s, s.shuffle(s.shuffle(a, b, inner), a, outer)).length).toBeLessThanOrEqual(1);
      }
    }
  });

  test("an extracted undefined lane is undefined, and no index", () => {
    const s = setUp();
    const a = s.input(s.vector(4));
    expect(foldKeeping(s, s.extract(s.shuffle(a, a, [UNDEFINED_LANE, 1]), 0))).toEqual([]);
  });

  test("lanes from three vectors need two shuffles", () => {
    const s = setUp();
    const [a, b, c] = [0, 1, 2].map(() => s.input(s.vector(2)));
    expect(foldKeeping(s, s.shuffle(s.shuffle(a, b, [0, 3]), c, [0, 1, 3]))).toHaveLength(2);
  });

  test("a vector that is taken apart and put together is itself", () => {
    const s = setUp();
    const a = s.input(s.vector(3));
    expect(foldKeeping(s, s.construct(a.type, ...[0, 1, 2].map((lane) => s.extract(a, lane))))).toEqual([]);
  });

  test("a copy that carries NonUniform is not looked through", () => {
    const s = setUp();
    const copy = s.emit(Op.CopyObject, s.uint, [s.input(s.uint)]);
    decorate(copy, Decoration.NonUniform);
    expect(foldKeeping(s, copy)).toEqual(["OpCopyObject"]);
  });
});

test("any chain of moves keeps every part where it was", () => {
  const property = fc.property(fc.array(fc.nat(), { minLength: 80, maxLength: 80 }), (choices) => {
    const s = setUp();
    let at = 0;
    const pick = (list) => list[choices[at++ % choices.length] % list.length];
    const pair = s.struct(s.uint, s.vector(2));
    const types = [s.uint, s.vector(2), s.vector(3), s.vector(4), pair, s.struct(pair, pair)];
    const { constants } = s.module;
    const values = [
      s.number(7),
      ...types.flatMap((type) => [s.input(type), constants.undef(type), constants.zero(type)]),
    ];
    const ofType = (type) => pick(values.filter((value) => value.type === type).slice(-4));
    const pathIn = (type) => {
      const index = pick([...Array(partCount(type)).keys()]);
      const part = partType(type, index);
      return partCount(part) && pick([true, false]) ? [index, ...pathIn(part)] : [index];
    };
    for (let step = 0; step < 12; step++) {
      const type = pick(types.slice(1));
      const parts = [...Array(partCount(type)).keys()];
      const path = pathIn(type);
      const shuffle = () => {
        const [a, b] = [0, 1].map(() => ofType(s.vector(pick([2, 3, 4]))));
        const picks = [UNDEFINED_LANE, ...Array(partCount(a.type) + partCount(b.type)).keys()];
        return s.shuffle(
          a,
          b,
          [0, 1, 2, 3].slice(pick([0, 1, 2])).map(() => pick(picks)),
        );
      };
      const make = pick([
        shuffle,
        () => s.extract(ofType(type), ...path),
        () => s.insert(ofType(path.reduce(partType, type)), ofType(type), ...path),
        () => s.construct(type, ...parts.map((index) => ofType(partType(type, index)))),
        () => s.construct(s.vector(3), ofType(s.vector(2)), ofType(s.uint)),
      ]);
      values.push(make());
    }
    foldKeeping(s, ...values.slice(-3));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

describe("a carrying or extended operation", () => {
  const forms = [
    [Op.IAddCarry, "OpIAdd"],
    [Op.ISubBorrow, "OpISub"],
    [Op.UMulExtended, "OpIMul"],
    [Op.SMulExtended, "OpIMul"],
  ];

  test.each(forms)("%d is the plain one when only its low member is read", (op, plain) => {
    const s = setUp();
    const type = s.vector(2);
    s.output(s.extract(s.emit(op, s.struct(type, type), [s.input(type), s.input(type)]), 0));
    foldAll(s, { float: "exact" });
    expect(moves(s)).toEqual([plain]);
  });

  test.each(forms)("%d stays when its high member is read too", (op) => {
    const s = setUp();
    const both = s.emit(op, s.struct(s.uint, s.uint), [s.input(s.uint), s.input(s.uint)]);
    for (const member of [0, 1]) s.output(s.extract(both, member));
    foldAll(s, { float: "exact" });
    expect(moves(s)).toEqual([opName(op), "OpCompositeExtract", "OpCompositeExtract"]);
  });
});

test.each([
  [1, "OpCompositeExtract"],
  [2, "OpVectorExtractDynamic"],
])("lane %d of two, chosen by a constant, is read by %s", (lane, name) => {
  const s = setUp();
  s.output(s.emit(Op.VectorExtractDynamic, s.uint, [s.input(s.vector(2)), s.number(lane)]));
  foldAll(s, { float: "exact" });
  expect(moves(s)).toEqual([name]);
});
