import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { build, CASES, STAGES } from "./support/cases.js";
import { run, scratchFile, spirvana } from "./support/programs.js";

/** The header names the tool that made the module, so only instructions are compared. */
const instructionsOf = (binary: string) => readFileSync(binary).subarray(20).toString("hex");

function assembled(assembler: (...args: string[]) => string, text: string, ...flags: string[]) {
  const output = scratchFile("out.spv");
  assembler(...flags, scratchFile("in.spvasm", text), "-o", output);
  return instructionsOf(output);
}

const theirs = (...args: string[]) => run("spirv-as", ...args);
const ours = (...args: string[]) => spirvana("as", ...args);
const isAssembly = ({ name }: { name: string }) => name.endsWith(".spvasm");

test.each([...STAGES, ...CASES.filter(isAssembly)])("$name passes between our text tools and theirs", (shader) => {
  const binary = build(shader, "-gVS");
  const original = instructionsOf(binary);
  expect(assembled(theirs, spirvana("dis", "--raw-id", binary), "--preserve-numeric-ids")).toBe(original);
  expect(assembled(ours, run("spirv-dis", "--raw-id", binary), "--preserve-numeric-ids")).toBe(original);

  const friendly = run("spirv-dis", binary);
  const renumbered = assembled(theirs, friendly);
  expect(assembled(ours, friendly)).toBe(renumbered);
  expect(assembled(theirs, spirvana("dis", binary))).toBe(renumbered);
});
