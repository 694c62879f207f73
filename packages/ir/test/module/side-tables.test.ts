import { expect, test } from "vitest";
import { type Block, BlockSet, bodyOf, builderBefore, encode, InstructionMap, verify } from "../../src/index.js";
import { InstructionNumbers, zeros } from "../../src/internal.js";
import { shader } from "../shader.js";

const setUp = () =>
  shader({
    body: "%a = OpIAdd %int %n %one\nOpBranch %next\n%next = OpLabel\n%b = OpIAdd %int %a %one\nOpReturn",
    functions:
      "%other = OpFunction %void None %action\n%start = OpLabel\n%far = OpIAdd %int %n %n\nOpReturn\nOpFunctionEnd",
  });

test("tables are independent of each other, of verifying and of writing", () => {
  const { module, main, find } = setUp();
  const [first, second] = [new InstructionMap<string>(main), new InstructionMap<number>(main)];
  first.set(find("a"), "kept");
  second.set(find("a"), 0);
  verify(module);
  encode(module);
  expect([first.get(find("a")), second.has(find("a")), first.has(find("b"))]).toEqual(["kept", true, false]);
});

test("an entry follows a move, goes with a removal, and can be made for a new instruction", () => {
  const { main, find } = setUp();
  const table = new InstructionMap<number>(main);
  const b = find("b");
  table.set(b, 1);
  main.entry.insert(b, main.entry.terminator);
  const builder = builderBefore(b);
  const [skipped, added] = [builder.add(find("n"), 2), builder.add(find("n"), 3)];
  table.set(added, 2);
  expect([table.get(b), table.get(skipped), table.get(added)]).toEqual([1, undefined, 2]);
  b.remove();
  table.delete(added);
  expect([table.has(b), table.has(added)]).toEqual([false, false]);
});

test("what lies outside the function is never found, and cannot be put in", () => {
  const { main, find } = setUp();
  const table = new InstructionMap<number>(main);
  table.set(find("a"), 1);
  for (const name of ["far", "one", "next"]) {
    expect(table.has(find(name))).toBe(false);
    expect(() => table.set(find(name), 1)).toThrow(/is in no block of the function/);
  }
  main.entry.insert(find("far"), main.entry.terminator);
  expect(table.has(find("far"))).toBe(false);
});

test("a set of blocks says what is new, and can be emptied", () => {
  const { main, find } = setUp();
  const set = new BlockSet(main);
  const [foreign, added] = [find("start").block as Block, main.addBlock()];
  expect([set.add(main.entry), set.add(main.entry), set.add(added), set.has(foreign)]).toEqual([
    true,
    false,
    true,
    false,
  ]);
  expect(() => set.add(foreign)).toThrow(/is no block of the function/);
  set.clear();
  expect([set.has(main.entry), set.add(added)]).toEqual([false, true]);
});

test("numbers are 0 until set, also for what is newer than their table or outside every block", () => {
  const { main, find } = setUp();
  const [numbers, others] = [new InstructionNumbers(main), new InstructionNumbers(main)];
  numbers.set(find("a"), -1);
  const builder = builderBefore(find("b"));
  const [added, skipped] = [builder.add(find("n"), 2), builder.add(find("n"), 3)];
  numbers.set(added, 7);
  expect([find("a"), added, skipped, find("b"), find("one")].map((inst) => numbers.get(inst))).toEqual([
    -1, 7, 0, 0, 0,
  ]);
  expect(bodyOf(main).some((inst) => others.get(inst) !== 0)).toBe(false);
});

test("tables of any length are zeroed and share no entry", () => {
  const tables = Array.from({ length: 60 }, (_, n) => zeros(n * n));
  for (const [n, table] of tables.entries()) {
    expect([table.length, table.some((entry) => entry !== 0)]).toEqual([n * n, false]);
    table.fill(n);
  }
  expect(tables.every((table, n) => table.every((entry) => entry === n))).toBe(true);
});
