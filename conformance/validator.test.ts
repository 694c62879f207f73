import { expect, test } from "vitest";
import { pairOf, titleOf } from "../packages/validate/test/cases/case.js";
import { CASES } from "../packages/validate/test/cases/index.js";
import { run, scratchFile } from "./support/programs.js";

function judge({ binary, env }: { binary: Uint8Array; env: string }) {
  return () => run("spirv-val", "--target-env", env, scratchFile("module.spv", binary));
}

test.each(CASES.map((entry) => [titleOf(entry), entry] as const))("spirv-val agrees on %s", (_, entry) => {
  const { valid, invalid } = pairOf(entry);
  expect(judge(valid)).not.toThrow();
  expect(judge(invalid)).toThrow("error");
});
