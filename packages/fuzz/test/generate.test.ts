import { check } from "@spirvana/interp";
import { bodyOf, decode, disassemble, isVariable } from "@spirvana/ir";
import { containsType } from "@spirvana/ir/internal";
import { optimize } from "@spirvana/passes";
import { expect, test } from "vitest";
import { DIALECTS, FAMILIES, fuzz, generate } from "../src/index.js";
import { sizeOf } from "./support.js";

test.each(FAMILIES)("%s programs are valid, end, and have no undefined behaviour", (family) => {
  for (let seed = 0; seed < 45; seed++) {
    const binary = generate(seed, { family, dialect: DIALECTS[seed % 3] });
    const { verdict, discarded } = check(binary, binary, { seed, runs: 4, minCoverage: 0 });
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

test.each([
  [
    "compute",
    ["OpTranspose", "OpOuterProduct", "OpImageFetch", "VolatileTexel", "NonPrivateTexel", "NonUniform", "OpIsNan"],
  ],
  ["compute", ["FPFastMathMode", "WorkgroupMemoryExplicitLayoutKHR", "OpSampledImage"]],
  ["subgroup", ["OpGroupNonUniformIAdd", "OpGroupNonUniformBallot", "MaximallyReconvergesKHR", " Uniform\n"]],
  ["fragment", ["OpDPdx", "ImplicitLod", "OpKill", "OpTerminateInvocation", "OpDemoteToHelperInvocation"]],
  ["kernel", ["OpCopyMemorySized", "OpAtomicFlagClear"]],
] as const)("%s programs have %j", (family, features) => {
  const programs = Array.from({ length: 150 }, (_, seed) => generate(seed, { family, dialect: "finite" }));
  const text = programs.map((binary) => disassemble(binary)).join("");
  expect(features.filter((wanted) => !text.includes(wanted))).toEqual([]);
});

test("programs provoke the passes and rules that weigh a GPU's costs", () => {
  const wanted = [
    "correlate-tests",
    "nest-exits",
    "unswitch",
    "share-variables",
    "hoist-invariants",
    "fneg-outward",
    "fclamp-within",
  ];
  const unprovoked = new Set(wanted);
  for (let seed = 0; seed < 400 && unprovoked.size !== 0; seed++) {
    const { report } = optimize(generate(seed, { family: "compute", dialect: "finite" }), { flags: ["-O"] });
    for (const { name, changes } of report.passes) if (changes !== 0) unprovoked.delete(name);
    for (const name of Object.keys(report.rules)) unprovoked.delete(name);
  }
  expect([...unprovoked]).toEqual([]);
});

test.each([
  [() => generate(0.5), "seed must be a whole number below 2^53, not 0.5"],
  [() => generate(1, { dialect: "IEEE" }), 'dialect cannot be "IEEE": it takes portable, finite, ieee'],
  [() => generate(1, { family: "vertex" }), 'family cannot be "vertex"'],
  [() => generate(1, { size: Number.POSITIVE_INFINITY }), "size must be 0 or more, not Infinity"],
  [() => fuzz(generate(1), {}), "seed must be a whole number below 2^53, not undefined"],
  [() => fuzz(generate(1), { seed: 1, count: "3" }), 'count must be 0 or more, not "3"'],
  [() => fuzz(generate(1), { seed: 1, kinds: ["inlin"] }), 'a kind cannot be "inlin"'],
  [() => fuzz(generate(1), { seed: 1, kinds: "inline" }), "kinds must be a list"],
])("bad option %# is refused with its cause", (call, message) => {
  expect(call).toThrow(message);
});
