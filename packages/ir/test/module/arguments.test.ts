import fc from "fast-check";
import { expect, test } from "vitest";
import { Op } from "../../src/index.js";
import { shader } from "../shader.js";

// The first two arguments are stored apart from the rest, so each case crosses that boundary.
const COUNTS = [0, 1, 2, 3, 5];

function withArguments(count: number) {
  const { module, find } = shader({ body: "%a = OpIAdd %int %n %n\nOpReturn" });
  const value = (n: number) => module.constants.scalar(find("int"), 100 + n);
  const values = Array.from({ length: count }, (_, n) => value(n));
  find("a").setArgs(values);
  return { inst: find("a"), values, other: value(-1) };
}

function expectArguments(inst, values) {
  const ids = (list) => list.map((value) => value?.id);
  expect(inst.argCount).toBe(values.length);
  expect(ids(inst.args())).toEqual(ids(values));
  expect(ids(values.map((_, n) => inst.arg(n)))).toEqual(ids(values));
  expect(ids([inst.arg0, inst.arg1])).toEqual(ids([values[0], values[1]]));
  expect(ids(inst.operands().map((use) => use.value))).toEqual(ids(values));
  expect(values.map((value) => value.uses()[0].index)).toEqual(values.map((_, n) => n));
  for (const value of values) expect(ids(value.users())).toEqual([inst.id]);
}

test.each(COUNTS)("%i arguments read the same in every way", (count) => {
  const { inst, values } = withArguments(count);
  expectArguments(inst, values);
  expect([inst.optionalArg(-1), inst.optionalArg(count)]).toEqual([undefined, undefined]);
  expect(inst.optionalArg(count - 1)).toBe(values.at(-1));
  expect(inst.everyArg((value, n) => value === values[n])).toBe(true);
  expect(inst.everyArg((value) => value !== values.at(-1))).toBe(count === 0);
  expect(inst.someArg((value, n) => value !== values[n])).toBe(false);
  expect(inst.someArg((value) => value === values.at(-1))).toBe(count > 0);
});

test.each(COUNTS)("one more can be added to %i", (count) => {
  const { inst, values, other } = withArguments(count);
  inst.addArg(other);
  expectArguments(inst, [...values, other]);
});

test.each(COUNTS.slice(1))("each of %i can be set, or replaced from its definition", (count) => {
  for (let n = 0; n < count; n++) {
    const { inst, values, other } = withArguments(count);
    inst.setArg(n, other);
    expectArguments(inst, values.with(n, other));
    expect(values[n].isUsed).toBe(false);
    other.replaceWith(values[n]);
    expectArguments(inst, values);
  }
});

test.each(COUNTS.slice(1))("each of %i can be removed, and the last takes its place", (count) => {
  for (let n = 0; n < count; n++) {
    const { inst, values, other } = withArguments(count);
    inst.swapRemoveArg(n);
    const left = values.with(n, values.at(-1)).slice(0, -1);
    expectArguments(inst, left);
    expect(values[n].isUsed).toBe(false);
    if (n === left.length) continue;
    left[n].replaceWith(other);
    expectArguments(inst, left.with(n, other));
  }
});

test.each(COUNTS)("new arguments release all %i old ones", (count) => {
  const { inst, values, other } = withArguments(count);
  inst.setArgs([other]);
  expectArguments(inst, [other]);
  expect(values.filter((value) => value.isUsed)).toHaveLength(0);
});

test("edits to neighbours in any order leave arguments and uses as plain lists would be", () => {
  const pick = fc.nat(5);
  const kind = fc.constantFrom("add", "add", "drop", "set", "setAll", "send");
  const edits = fc.array(fc.tuple(kind, fc.nat(2), pick, fc.array(pick, { maxLength: 6 })), { minLength: 30 });
  const property = fc.property(edits, (steps) => {
    const { module, find } = shader({});
    const users = [0, 1, 2].map(() => module.create(Op.Phi, find("int")));
    // A phi may use itself or its neighbour, which must not be taken for owning a slot.
    const values = [...users, ...[2, 3, 4].map((n) => module.constants.scalar(find("int"), n))];
    let model: number[][] = [[], [], []];
    for (const [edit, u, v, many] of steps) {
      const [user, list] = [users[u], model[u]];
      const place = many.length % list.length;
      if (edit === "add") {
        user.addArg(values[v]);
        list.push(v);
      } else if (edit === "setAll") {
        user.setArgs(many.map((n) => values[n]));
        model[u] = [...many];
      } else if (edit === "send" && u !== v) {
        values[v].sendUsesTo(user);
        model = model.map((args) => args.map((n) => (n === v ? u : n)));
      } else if (edit === "set" && list.length > 0) {
        user.setArg(place, values[v]);
        list[place] = v;
      } else if (edit === "drop" && list.length > 0) {
        user.swapRemoveArg(place);
        model[u] = list.with(place, list.at(-1)).slice(0, -1);
      }
    }
    expect(users.map((user) => user.args().map((value) => values.indexOf(value)))).toEqual(model);
    for (const [v, value] of values.entries()) {
      const uses = value.uses().map(({ user, index }) => `${users.indexOf(user)}.${index}`);
      expect(uses.sort()).toEqual(
        model.flatMap((args, u) => args.flatMap((n, at) => (n === v ? `${u}.${at}` : []))).sort(),
      );
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
