import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { build, CASES, STAGES } from "./support/cases.js";
import { ROOT, run, scratchFile, spirvana } from "./support/programs.js";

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

// Comments need not line up in the same columns, and blank lines may differ in number.
const loosely = (text: string) => text.replace(/ +; /g, " ; ").replace(/\n\n+/g, "\n\n");

test.each([
  "--comment",
  "--offsets",
  "--nested-indent",
  "--reorder-blocks",
  "--handle-unknown-opcodes",
  "--comment --offsets --nested-indent --reorder-blocks --no-indent",
])("dis %s lays text out as theirs does", (line) => {
  for (const name of ["lighting", "histogram"]) {
    const args = [...line.split(" "), "--no-header", "--raw-id", join(ROOT, "examples", `${name}.spv`)];
    expect(loosely(spirvana("dis", ...args))).toBe(loosely(run("spirv-dis", ...args)));
  }
});

test.each([
  ["spirv-as", ["as"]],
  ["spirv-dis", ["dis"]],
])("every flag in the help of %s is in ours", (program, subcommand) => {
  const flagsIn = (help: string) => help.match(/(?<=^ +(-h, )?)--?[a-z][\w-]*/gm) ?? [];
  const wanted = flagsIn(run(program, "--help"));
  expect(wanted).toContain("-o");
  expect(flagsIn(spirvana(...subcommand, "--help"))).toEqual(expect.arrayContaining(wanted));
});
