import { expect, test } from "vitest";
import { builderBefore, Capability, Decoration, decorationOf, IllTypedEdit, Op, verify } from "../../src/index.js";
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
