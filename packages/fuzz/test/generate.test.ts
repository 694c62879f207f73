import { check } from "@spirvana/interp";
import { bodyOf, containsType, decode, disassemble, isVariable } from "@spirvana/ir";
import { expect, test } from "vitest";
import { DIALECTS, generate } from "../src/index.js";
import { sizeOf } from "./support.js";

test.each(DIALECTS)("%s programs are valid, end, and have no undefined behaviour", (dialect) => {
  for (let seed = 0; seed < 30; seed++) {
    const binary = generate(seed, { dialect });
    const { verdict, discarded } = check(binary, binary, { seed, runs: 8 });
    expect({ verdict, discarded }, `seed ${seed}`).toEqual({ verdict: "same", discarded: 0 });
  }
});

test("no local has a type with a layout, which Vulkan forbids", () => {
  for (let seed = 0; seed < 250; seed++) {
    const locals = decode(generate(seed)).functions.flatMap(bodyOf).filter(isVariable);
    const laidOut = locals.filter(({ valueType }) =>
      containsType(valueType.arg0, (part) => part.decorations.length > 0),
    );
    expect(laidOut.length, `seed ${seed}`).toBe(0);
  }
});

test("the seed decides the program, and the size its length", () => {
  expect(generate(1)).toEqual(generate(1));
  expect(generate(1)).not.toEqual(generate(2));
  expect(generate(1)).not.toEqual(generate(1 + 2 ** 32));
  expect(sizeOf(generate(1, { size: 2000 }))).toBeGreaterThan(4 * sizeOf(generate(1)));
});

test("a few programs cover every width and construct", () => {
  const text = Array.from({ length: 40 }, (_, seed) => disassemble(generate(seed))).join("");
  const types = ["Int 8", "Int 16", "Int 32", "Int 64", "Float 16", "Float 32", "Float 64", "Struct", "Matrix"];
  const features = ["OpSwitch", "OpPhi", "OpFunctionCall", " Unroll", "Aliased", " Private", "OpCopyMemory"];
  for (const wanted of [...types.map((type) => `OpType${type}`), ...features]) expect(text).toContain(wanted);
});
