import { expect, test } from "vitest";
import {
  addLocalVariable,
  builderBefore,
  builderReplacing,
  Capability,
  Decoration,
  decorate,
  decorationOf,
  defineFunction,
  hasDecoration,
  IllTypedEdit,
  nameOf,
  Op,
  scalarBits,
  verify,
} from "../../src/index.js";
import { shader } from "../shader.js";

function setUp() {
  const { module, main, find } = shader({
    globals: `%vec3 = OpTypeVector %float 3
      %bvec2 = OpTypeVector %bool 2
      %mat4x3 = OpTypeMatrix %vec3 4
      %mat3x4 = OpTypeMatrix %vec4 3
      %mat3 = OpTypeMatrix %vec3 3
      %mat2x3 = OpTypeMatrix %vec3 2
      %pair = OpTypeStruct %int %mat4x3
      %to_pair = OpTypePointer Private %pair
      %to_matrix = OpTypePointer Private %mat4x3
      %both = OpVariable %to_pair Private
      %x = OpUndef %float
      %v2 = OpUndef %vec2
      %v3 = OpUndef %vec3
      %v4 = OpUndef %vec4
      %m = OpUndef %mat4x3
      %t = OpUndef %mat3x4
      %u = OpUndef %uint`,
    body: "%sum = OpIAdd %int %n %one\n%half = OpConvertSToF %float %sum\nOpReturn",
  });
  return { module, find, builder: builderBefore(main.entry.terminator) };
}

test.each([
  ["FAdd", ["v2", "v2"], [], "vec2"],
  ["IMul", ["u", "n"], [], "uint"],
  ["FOrdLessThan", ["v2", "v2"], [], "bvec2"],
  ["Dot", ["v3", "v3"], [], "float"],
  ["GlslLength", ["v4"], [], "float"],
  ["MatrixTimesVector", ["m", "v4"], [], "vec3"],
  ["VectorTimesMatrix", ["v3", "m"], [], "vec4"],
  ["MatrixTimesMatrix", ["m", "t"], [], "mat3"],
  ["OuterProduct", ["v3", "v2"], [], "mat2x3"],
  ["Transpose", ["m"], [], "mat3x4"],
  ["VectorShuffle", ["v4", "v2"], [5, 0, 1], "vec3"],
  ["CompositeExtract", ["m"], [3], "vec3"],
  ["CompositeInsert", ["x", "m"], [3, 1], "mat4x3"],
  ["Load", ["both"], [], "pair"],
  ["AccessChain", ["both", "one"], [], "to_matrix"],
])("the result type of %s follows from its operands", (op, args, literals, type) => {
  const { module, find, builder } = setUp();
  expect(builder.emit(Op[op], args.map(find), literals).type).toBe(find(type));
  verify(module);
});

test.each([
  ["operands of two types", ({ builder, find }) => builder.emit(Op.FAdd, [find("v2"), find("v3")]), "result's type"],
  [
    "sizes that do not fit",
    ({ builder, find }) => builder.emit(Op.MatrixTimesVector, [find("m"), find("v3")]),
    "sizes",
  ],
  ["too few operands", ({ builder, find }) => builder.emit(Op.FAdd, [find("x")]), "OpFAdd"],
  ["a type for a value", ({ builder, find }) => builder.emit(Op.FNegate, [find("float")]), "to be a value"],
  ["an open result type", ({ builder, find }) => builder.emit(Op.ConvertFToS, [find("x")]), "leave open"],
  ["an index past the end", ({ builder, find }) => builder.extract(find("m"), [4]), "past the end"],
  ["a copy between matrices", ({ builder, find }) => builder.copyAs(find("mat3"), find("m")), "struct or array"],
  ["a store of another type", ({ builder, find }) => builder.store(find("both"), find("m")), "to have the type"],
  ["a rewrite", ({ find }) => find("sum").rewrite(Op.FAdd, find("sum").args()), "to be a float"],
  ["a new operand", ({ find }) => find("sum").setArg(1, find("x")), "to be an integer"],
  ["a replacement", ({ find }) => find("sum").replaceWith(find("u")), "cannot replace OpIAdd"],
  ["a constant", ({ module, find }) => module.constants.composite(find("vec2"), [find("one"), find("one")]), "type"],
])("%s fails where the edit is made", (_, edit, message) => {
  expect(() => edit(setUp())).toThrow(IllTypedEdit);
  expect(() => edit(setUp())).toThrow(message);
});

test("an operand may change its type where the signature allows that", () => {
  const { module, find } = setUp();
  find("sum").setArg(1, find("u"));
  find("sum").replaceWith(find("n"));
  verify(module);
  expect(find("half").arg0).toBe(find("n"));
});

test("before SPIR-V 1.4, a select of vectors gets a condition for each lane", () => {
  const { module, find, builder } = setUp();
  expect(builder.select(find("c"), find("v2"), find("v2")).arg0.type).toBe(find("bvec2"));
  module.version = 0x10400;
  expect(builder.select(find("c"), find("v2"), find("v2")).arg0).toBe(find("c"));
});

test("what only carries floats takes no liberties with them, where a module can say so", () => {
  const { module, find, builder } = setUp();
  const flagsOf = (inst) => decorationOf(inst, Decoration.FPFastMathMode)?.literals;
  expect(flagsOf(builder.copy(find("x")))).toBeUndefined();
  module.capabilities.add(Capability.FloatControls2);
  expect([flagsOf(builder.copy(find("x"))), flagsOf(builder.copy(find("n")))]).toEqual([[0], undefined]);
});

test("numbers take the type that their place calls for", () => {
  const { module, find, builder: b } = setUp();
  const { constants, types } = module;
  const of = (type: string, value: number | number[]) => constants.of(find(type), value);
  const member = b.chain(find("both"), 0);
  expect(member.arg1).toBe(of("uint", 0));
  expect(b.store(member, -2).arg1).toBe(of("int", -2));
  expect(b.add(find("v2"), 0.5).arg1).toBe(of("vec2", [0.5, 0.5]));
  expect(b.sub(1, find("u")).arg0).toBe(of("uint", 1));
  expect(b.dot(b.swizzle(find("v4"), "bgr"), [1, 2, 3]).arg1).toBe(of("vec3", [1, 2, 3]));
  expect(b.select(find("c"), 2, find("x")).arg1).toBe(of("float", 2));
  expect(b.construct(find("vec2"), [find("x"), 3]).arg1).toBe(of("float", 3));
  expect(b.emit(Op.GlslLdexp, [find("v2"), 3]).arg1.type).toBe(types.vector(find("uint"), 2));
  expect(b.emit(Op.AtomicIAdd, [member, 1, 0, 1]).args().slice(1)).toEqual([
    of("uint", 1),
    of("uint", 0),
    of("int", 1),
  ]);
  expect(() => b.add(find("u"), 0.5)).toThrow(/0.5 is no value of %\d+ = OpTypeInt 32 0/);
  expect(() => b.add(find("v2"), [1, 2, 3])).toThrow(/\[1, 2, 3\] is no value/);
  expect(() => b.add(1, 2)).toThrow(/nothing says what type 1 and 2 have/);
  expect(() => b.select(find("c"), 1, 2)).toThrow(/nothing in this OpSelect says what type 1 has/);
  expect(() => b.swizzle(find("v2"), "xz")).toThrow(/"xz" does not name lanes/);
});

test.each([
  ["x", "x", "FMul"],
  ["n", "n", "IMul"],
  ["v2", "v2", "FMul"],
  ["v2", "x", "VectorTimesScalar"],
  ["x", "v2", "VectorTimesScalar"],
  ["x", "m", "MatrixTimesScalar"],
  ["m", "v4", "MatrixTimesVector"],
  ["v3", "m", "VectorTimesMatrix"],
  ["m", "t", "MatrixTimesMatrix"],
] as const)("%s * %s is Op%s", (left, right, op) => {
  const { find, builder } = setUp();
  expect(builder.mul(find(left), find(right)).op).toBe(Op[op]);
});

test("division and comparison follow the signedness", () => {
  const { find, builder: b } = setUp();
  const ops = ["x", "n", "u"].flatMap((name) => [b.div(find(name), 2).op, b.lessThan(find(name), 2).op]);
  expect(ops).toEqual([Op.FDiv, Op.FOrdLessThan, Op.SDiv, Op.SLessThan, Op.UDiv, Op.ULessThan]);
});

test("a constant is made from its value or its bits, and never from one taken for the other", () => {
  const { module, find } = setUp();
  const { constants } = module;
  expect(scalarBits(constants.of(find("float"), 0.5))).toBe(0x3f000000);
  expect(constants.of(find("float"), 0.5)).toBe(constants.scalar(find("float"), 0x3f000000));
  expect(scalarBits(constants.of(find("int"), -1))).toBe(0xffffffff);
  expect(() => constants.scalar(find("float"), 0.5)).toThrow(/takes bits, and 0.5 is not whole/);
  expect(() => constants.of(find("uint"), -1)).toThrow(RangeError);
  expect(() => constants.of(find("int"), 2 ** 31)).toThrow(RangeError);
  expect(() => constants.of(find("int"), true)).toThrow(RangeError);
});

test("what replaces an instruction keeps its manner, its name and its place in the source", () => {
  const { find } = shader({
    decorations:
      "OpDecorate %product NoContraction\nOpDecorate %product RelaxedPrecision\nOpDecorate %product NonUniform",
    globals: "%x = OpUndef %float",
    body: "%product = OpFMul %float %x %x\n%user = OpFNegate %float %product\nOpReturn",
  });
  const product = find("product");
  product.location = { file: null, line: 7, column: 0, scope: null, debugLine: null } as never;
  const b = builderReplacing(product);
  const step = b.add(find("x"), 1);
  const whole = b.emitAs(find("int"), Op.ConvertFToS, [step]);
  const count = b.add(whole, 1);
  b.replace(b.sub(step, 1));
  const result = find("user").arg0;
  const kinds = [step, count, result].map(({ decorations }) => decorations.map(({ kind }) => Decoration[kind]).sort());
  expect(kinds).toEqual([
    ["NoContraction", "RelaxedPrecision"],
    ["RelaxedPrecision"],
    ["NoContraction", "NonUniform", "RelaxedPrecision"],
  ]);
  expect([nameOf(result), result.location, product.removed]).toEqual(["product", product.location, true]);
  expect(builderBefore(result).add(find("x"), 1).decorations).toEqual([]);
});

test("an older value that replaces a NonUniform one is copied, and a promise not to wrap is dropped", () => {
  const { find } = setUp();
  const [sum, half] = [find("sum"), find("half")];
  decorate(sum, Decoration.NoSignedWrap);
  const b = builderReplacing(sum);
  b.replace(b.add(b.add(find("n"), 2), -1));
  const older = half.arg0.arg0;
  expect(half.arg0.decorations).toEqual([]);
  decorate(half.arg0, Decoration.NonUniform);
  builderReplacing(half.arg0).replace(older);
  expect([half.arg0.op, hasDecoration(half.arg0, Decoration.NonUniform), older.decorations]).toEqual([
    Op.CopyObject,
    true,
    [],
  ]);
});

test("a function is built with a branch, a local and a result", () => {
  const { module, find, builder } = setUp();
  const float = find("float");
  const positive = defineFunction(module, float, [float], (b, x) => {
    const local = addLocalVariable(b.fn, float);
    b.store(local, x);
    b.when(b.lessThan(x, 0), (arm) => arm.store(local, 0));
    return b.load(local);
  });
  builder.emit(Op.FunctionCall, [positive.definition, -1]);
  verify(module);
  expect(positive.blocks.map(({ terminator }) => terminator.op)).toEqual([
    Op.BranchConditional,
    Op.Branch,
    Op.ReturnValue,
  ]);
  expect(() => defineFunction(module, float, [], () => {})).toThrow(/gives no result/);
});

test("a branch can be built in the header of a loop", () => {
  const { module, find } = shader({
    body: `OpBranch %loop
      %loop = OpLabel
      %sum = OpIAdd %int %n %one
      OpLoopMerge %done %loop None
      OpBranchConditional %c %loop %done
      %done = OpLabel
      OpReturn`,
  });
  builderBefore(find("sum")).when(find("c"), (arm) => arm.add(find("n"), 2));
  verify(module);
  expect(module.functions[0]?.blocks).toHaveLength(6);
});
