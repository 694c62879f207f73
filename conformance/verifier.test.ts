import { expect, test } from "vitest";
import { assemble } from "../packages/ir/src/index.js";
import { FAULTS } from "../packages/ir/test/verify/faults.js";
import { run, scratchFile } from "./support/programs.js";

function validate(text: string) {
  const binary = scratchFile("module.spv", assemble(text));
  return () => run("spirv-val", "--target-env", "vulkan1.3", binary);
}

// The specification forbids a repeated case, but spirv-val does not look for one.
const shared = FAULTS.filter(({ fault }) => fault !== "two cases for one value");

test.each(shared)("spirv-val agrees with our verifier on $fault", ({ invalid, valid }) => {
  expect(validate(valid)).not.toThrow();
  expect(validate(invalid)).toThrow("error");
});
