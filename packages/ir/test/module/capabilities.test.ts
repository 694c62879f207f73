import { expect, test } from "vitest";
import { Capability, Module } from "../../src/index.js";

test("a capability enables those that it implies, for as long as it is declared", () => {
  const { capabilities } = new Module();
  capabilities.add(Capability.GeometryStreams);
  expect([Capability.Geometry, Capability.Matrix, Capability.Kernel].map((c) => capabilities.enables(c))).toEqual([
    true,
    true,
    false,
  ]);
  capabilities.delete(Capability.GeometryStreams);
  expect(capabilities.enables(Capability.Matrix)).toBe(false);
});

test.each([
  [[Capability.Vector16], false],
  [[Capability.Kernel, Capability.Geometry], true],
  [[Capability.Linkage], true],
])("a module with the capabilities %j is structured: %s", (declared, isStructured) => {
  const module = new Module();
  for (const capability of declared) module.capabilities.add(capability);
  expect(module.isStructured).toBe(isStructured);
});
