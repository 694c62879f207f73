import { expect, test } from "vitest";
import {
  type Block,
  Decoration,
  decode,
  disassemble,
  encode,
  hasDecoration,
  nameOf,
  Op,
  verify,
} from "../../src/index.js";
import { shader } from "../shader.js";

const chain = () =>
  shader({
    decorations: "OpDecorate %a RelaxedPrecision",
    body: "%a = OpIAdd %int %n %one\n%b = OpIMul %int %a %a\n%d = OpISub %int %b %a\nOpReturn",
  });

test("lists a user once for each operand, and no name or decoration", () => {
  const { find } = chain();
  expect(
    find("a")
      .users()
      .map((user) => nameOf(user))
      .sort(),
  ).toEqual(["b", "b", "d"]);
  expect([find("a").hasOneUse, find("b").hasOneUse, find("d").isUsed]).toEqual([false, true, false]);
});

test("moves a use when an argument is set", () => {
  const { find } = chain();
  find("d").setArg(0, find("zero"));
  expect(find("b").isUsed).toBe(false);
  expect(find("zero").users()).toEqual([find("d")]);
});

test("replacing a value moves every use, and drops its name and decorations", () => {
  const { module, find } = chain();
  find("a").replaceWith(find("n"));
  expect(find("n").users()).toHaveLength(3);
  expect(find("one").isUsed).toBe(false);
  verify(module);
  expect(disassemble(encode(module))).not.toMatch(/"a"|RelaxedPrecision/);
});

test("rewriting keeps the id and the users", () => {
  const { find } = chain();
  const [b, { id }] = [find("b"), find("b")];
  b.rewrite(Op.SNegate, [find("n")]);
  expect([b.id, b.users(), find("a").users()]).toEqual([id, [find("d")], [find("d")]]);
});

test("a copy has a new id, the same decorations and uses of its own", () => {
  const { module, find } = chain();
  const copy = module.copy(find("a"));
  expect(copy.id).toBe(module.idBound - 1);
  expect(hasDecoration(copy, Decoration.RelaxedPrecision)).toBe(true);
  expect(find("one").users()).toHaveLength(2);
});

test("a phi loses its argument with the edge", () => {
  const { find } = shader({
    body: `OpSelectionMerge %join None
      OpBranchConditional %c %arm %join
      %arm = OpLabel
      OpBranch %join
      %join = OpLabel
      %phi = OpPhi %int %one %arm %zero %entry
      OpReturn`,
  });
  (find("arm").block as Block).setTargets([]);
  expect(find("phi").args()).toEqual([find("zero")]);
  expect(find("one").isUsed).toBe(false);
});

test("finds the types and constants that exist, and declares the rest once", () => {
  const { module, find } = chain();
  const { types, constants } = module;
  expect(types.vector(types.float(32), 4)).toBe(find("vec4"));
  expect(constants.scalar(find("int"), 1)).toBe(find("one"));
  expect(constants.scalar(find("uint"), 1)).not.toBe(find("one"));
  expect(constants.scalar(find("float"), 0x80000000)).not.toBe(constants.zero(find("float")));
  expect(constants.scalar(find("int"), 7)).toBe(constants.scalar(find("int"), 7n));
});

test("compacting ids leaves no gaps", () => {
  const { module, find } = chain();
  const before = module.idBound;
  find("d").remove();
  module.compactIds();
  expect(module.idBound).toBe(before - 1);
  verify(decode(encode(module)));
});

test("a negative literal is written as its low 32 bits", () => {
  const { module, find } = chain();
  module.addGlobal(module.create(Op.Constant, find("int"), [], [-1]));
  expect(disassemble(encode(module))).toContain("OpConstant %int -1");
});

test("refuses an operand from another module", () => {
  expect(() => chain().find("d").setArg(0, chain().find("zero"))).toThrow(/is of another module/);
});

test("an argument that an instruction lacks is not taken from its neighbour", () => {
  const inst = chain().find("d");
  expect(inst.arg(inst.argCount - 1)).toBe(inst.args().at(-1));
  expect(() => inst.arg(inst.argCount + 2)).toThrow(RangeError);
});
