import { expect, test } from "vitest";
import { bodyOf, decode, encode, Op, verify } from "../../src/index.js";
import { Arena } from "../../src/internal.js";
import { Block } from "../../src/module/block.js";
import { Instruction, Use } from "../../src/module/instruction.js";
import { binaryOf, NESTED } from "../shader.js";

const large = binaryOf({
  names: 'OpName %a "a"',
  decorations: "OpDecorate %a RelaxedPrecision",
  body: `%a = OpIAdd %int %n %one\n%b = OpSelect %int %c %a %one\n${NESTED}`,
});
const small = binaryOf({ body: "%a = OpIMul %int %n %n\nOpReturn" });

function edit(bytes: Uint8Array) {
  const module = decode(bytes);
  for (const inst of module.functions.flatMap((fn) => [...bodyOf(fn)])) {
    if (inst.op === Op.IAdd) inst.replaceWith(module.emit(inst, Op.ISub, inst.type, inst.args()));
  }
  verify(module);
  return encode(module);
}

const firstBlock = (bytes: Uint8Array) => decode(bytes).functions[0].blocks[0];

test("a module gives the same bytes in an arena, whatever lived there before", () => {
  const arena = new Arena();
  for (const bytes of [large, small, small, large]) expect(arena.run(() => edit(bytes))).toEqual(edit(bytes));
});

test("a second run gets the objects of the first, and work outside gets new ones", () => {
  const arena = new Arena();
  const first = arena.run(() => firstBlock(small));
  expect(arena.run(() => firstBlock(small)) === first).toBe(true);
  expect(firstBlock(small) === first).toBe(false);
  expect(new Arena().run(() => firstBlock(small)) === first).toBe(false);
});

test("a module from outside is untouched by runs", () => {
  const arena = new Arena();
  arena.run(() => edit(large));
  const outside = decode(large);
  arena.run(() => edit(small));
  expect(encode(outside)).toEqual(encode(decode(large)));
});

test("work that throws gives the arena back", () => {
  const arena = new Arena();
  expect(() => arena.run(() => decode(large.subarray(0, large.length - 8)))).toThrow();
  expect(arena.run(() => edit(large))).toEqual(edit(large));
});

test("a run inside a run of the same arena is refused, and one of another arena is not", () => {
  const arena = new Arena();
  expect(() => arena.run(() => arena.run(() => 0))).toThrow("one piece of work at a time");
  const bytes = arena.run(() => {
    const module = decode(large);
    new Arena().run(() => edit(small));
    return encode(module);
  });
  expect(bytes).toEqual(encode(decode(large)));
});

test("what a smaller module does not reuse lets go of the larger one", () => {
  const arena = new Arena();
  const block = arena.run(() => decode(large).functions[0].blocks.at(-1));
  arena.run(() => edit(small));
  expect(block).toStrictEqual(new Block());
});

// A field that `clear` forgets would leak from one module into the next.
test.each(Object.entries({ Instruction, Use, Block }))("clearing resets every field of %s", (_, Class) => {
  const used = new Class();
  expect(Object.keys(used)).not.toHaveLength(0);
  for (const field of Object.keys(used)) used[field] = "stale";
  used.clear();
  expect(used).toStrictEqual(new Class());
});
