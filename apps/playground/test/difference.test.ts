import fc from "fast-check";
import { expect, test } from "vitest";
import { changesBetween } from "../src/engine/difference.js";

const marked = (before: string, after: string) =>
  changesBetween(before, after).map(([fromA, toA, fromB, toB]) => [before.slice(fromA, toA), after.slice(fromB, toB)]);

test("pairs lines by the id that they define, and marks only what differs", () => {
  const before = "%1 = OpLoad %int %x\n%2 = OpIAdd %int %1 %y\nOpReturn\n";
  expect(marked(before, "%2 = OpIAdd %int %7 %y\nOpReturn\n")).toEqual([
    ["%1 = OpLoad %int %x\n", ""],
    ["1", "7"],
  ]);
  expect(marked(before, before)).toEqual([]);
});

test("the changes turn the first text into the second", () => {
  const line = fc.tuple(fc.nat(9), fc.nat(2)).map(([id, value]) => (id < 7 ? `%${id} = ${value}\n` : `Op${value}\n`));
  const text = fc.array(line, { maxLength: 30, size: "max" }).map((lines) => lines.join(""));
  const property = fc.property(text, text, (before, after) => {
    const patched = changesBetween(before, after).reduceRight(
      (text, [fromA, toA, fromB, toB]) => text.slice(0, fromA) + after.slice(fromB, toB) + text.slice(toA),
      before,
    );
    expect(patched).toBe(after);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
