// A rule fires only at the types where the prover checks it.
import { Capability, Op } from "@spirvana/ir";
import { expect, test } from "vitest";
import { constant, op, rule, value } from "../../src/language/index.js";
import { proveRules } from "../../src/prove/index.js";
import { foldAll, folded, newShader } from "./harness.js";

const [x, y, c] = [value("x"), value("y"), constant("c")];

/** Whether a rule, or one of that name among the built-in ones, fires on what `build` makes. */
function fires(name, rules, build, options = { version: "1.4" }) {
  const shader = newShader(options);
  const { module } = shader;
  const matrix = (columns, rows) =>
    module.intern(Op.TypeMatrix, null, [module.types.vector(module.types.float(32), rows)], [columns]);
  shader.output(build({ ...shader, types: module.types, constants: module.constants, matrix }));
  return foldAll(shader, { float: "finite", rules }).ruleCounts.has(name);
}

test("two lanes do not stand for all", async () => {
  const [{ status, checks }] = await proveRules([rule("two", op.both(op.lanes[0](x), op.lanes[1](x)), op.allLanes(x))]);
  expect(status).toBe("refuted");
  expect(checks.map(({ sizes, verdict }) => `${sizes} ${verdict}`)).toEqual(["x: 2 exhaustive", "x: 3 refuted"]);
});

test("a square matrix does not stand for all", async () => {
  const [{ status, checks }] = await proveRules([rule("twice", op.transpose(op.transpose(x)), x)]);
  expect(status).toBe("proved");
  expect(new Set(checks.map(({ sizes }) => sizes)).size).toBe(9);
  expect(checks).toContainEqual({ types: ["f32"], sizes: "x: 2x4", verdict: "exhaustive" });
});

test("a sum is not moved across a cast that regroups lanes", async () => {
  const rules = [rule("sum", op.bitcast(op.iadd(x, 1)), op.iadd(op.bitcast(x), 1))];
  const [{ holds, checks }] = await proveRules(rules);
  expect(holds).toBe(true);
  expect(checks.map(({ types }) => types.join())).toEqual(["i8,i8", "i16,i16", "i32,i32", "i64,i64"]);
  expect(folded("Bitcast:u32(IAdd(x, 1))", { type: "u16x2", rules })).toBe("Bitcast(IAdd(x, 1))");
  expect(folded("Bitcast:u16x2(IAdd(x, 1))", { type: "u32", rules })).toBe("Bitcast(IAdd(x, 1))");
  const heard = [];
  folded("Bitcast:s16x2(IAdd(x, 1))", { type: "u16x2", rules, observer: (event) => heard.push(event) });
  expect(heard[0]).toMatchObject({ rule: "sum", outcome: "fired" });
});

test("casts alone collapse between any widths", () => {
  expect(folded("Bitcast:f32(Bitcast:u8x4(x))", { type: "u16x2" })).toBe("Bitcast(x)");
});

test("a cast between a float and an integer is checked", async () => {
  const proofs = await proveRules([
    rule("sum", op.bitcast(op.iadd(x, y)), op.fadd(op.bitcast(x), op.bitcast(y))),
    rule("sign", op.slt(op.bitcast(op.fabs(x)), 0), false),
    rule("zero", op.ieq(op.bitcast(op.fabs(x)), 0), op.feq(x, 1)),
  ]);
  expect(proofs.map(({ status }) => status)).toEqual(["refuted", "sampled", "refuted"]);
});

test("a lane is one of a vector, not a member of a pair or a column of a matrix", async () => {
  const member = rule("member", op.lanes[1](op.addCarry(x, y)), op.lanes[1](op.iadd(x, y)));
  expect((await proveRules([member]))[0].status).toBe("unchecked");
  const rules = [rule("lane", op.fsub(op.lanes[0](x), op.lanes[1](x)), 0)];
  const difference = (typeOf) => (shader) => {
    const whole = shader.input(typeOf(shader));
    const parts = [0, 1].map((i) => shader.emit(Op.CompositeExtract, null, [whole], [i]));
    return shader.emit(Op.FSub, null, parts);
  };
  const ofVector = difference(({ types }) => types.vector(types.float(32), 2));
  const ofMatrix = difference(({ matrix }) => matrix(2, 2));
  expect([fires("lane", rules, ofVector), fires("lane", rules, ofMatrix)]).toEqual([true, false]);
});

test("a condition on lanes is not met by one column of a matrix", () => {
  const rules = [rule("ones", op.matrixScale(c, y), c, op.feq(c, 0))];
  const build = ({ emit, input, types, constants, matrix }) => {
    const type = matrix(2, 2);
    const columns = [0, 0x3f800000].map((bits) => constants.splat(type.arg0, constants.scalar(types.float(32), bits)));
    return emit(Op.MatrixTimesScalar, type, [constants.composite(type, columns), input(types.float(32))]);
  };
  expect(fires("ones", rules, build)).toBe(false);
});

test.each([
  [4, true],
  [8, false],
])("a rule that reads across %i lanes fires: %s", (lanes, expected) => {
  const build = ({ module, emit, input, types }) => {
    module.capabilities.add(Capability.Vector16);
    const splat = emit(
      Op.CompositeConstruct,
      types.vector(types.bool(), lanes),
      Array(lanes).fill(input(types.bool())),
    );
    return emit(Op.All, types.bool(), [splat]);
  };
  expect(fires("splat-reduce", [], build, { kernel: true })).toBe(expected);
});

test("a rule that keeps lanes apart fires on any number", () => {
  const prepare = (module) => module.capabilities.add(Capability.Vector16);
  expect(folded("IAdd(x, 0)", { type: "u32x8", kernel: true, prepare })).toBe("x");
});
