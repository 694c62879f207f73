import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assemble, withGrammar } from "@spirvana/ir";
import { expect, test } from "vitest";
import { FUTURE, FUTURE_CORE, FUTURE_FILES, futureShader } from "../../ir/test/supplied-grammar.js";
import { scratch, spirvana } from "./harness.js";

const text = futureShader({ body: "%result = OpTwiddleXYZ %int %n Plain" });
const binary = Buffer.from(withGrammar(FUTURE, () => assemble(text)));
const FOLDER = "sdk/x86_64/include/spirv/unified1";

function project(more: Record<string, string | Uint8Array> = {}) {
  const grammars = Object.entries(FUTURE_FILES).map(([name, json]) => [`${FOLDER}/${name}`, JSON.stringify(json)]);
  const cwd = scratch({ ...Object.fromEntries(grammars), "in.spv": binary, "in.spvasm": text, ...more });
  return { cwd, run: (line: string) => spirvana(line.split(" "), { cwd }) };
}

test("a newer module is copied without --grammar, and optimized with it, whatever the cache holds", () => {
  const { cwd, run } = project();
  const line = "-O in.spv -o - --cache cache";
  expect(run(line)).toMatchObject({ status: 0, bytes: binary, stderr: expect.stringContaining("--grammar") });
  const optimized = run(`${line} --grammar sdk`);
  expect(optimized).toMatchObject({ status: 0, stderr: "" });
  expect(optimized.bytes.length).toBeLessThan(binary.length);
  expect(run(`-O in.spvasm -o - --grammar ${FOLDER}`).bytes).toEqual(optimized.bytes);
  writeFileSync(join(cwd, FOLDER, "spirv.core.grammar.json"), JSON.stringify({ ...FUTURE_CORE, instructions: [] }));
  expect(run(`${line} --grammar sdk`).status).toBe(1);
});

test("it reaches the thread that a large module gets", () => {
  const source = `OpSourceExtension "${"x".repeat(200_000)}" | `.repeat(25);
  const large = withGrammar(FUTURE, () => assemble(futureShader({ modes: source })));
  const { cwd, run } = project({ "large.spv": large });
  expect(run("-O large.spv in.spv --out-dir out --grammar sdk --quiet")).toMatchObject({ status: 0, stderr: "" });
  expect(readFileSync(join(cwd, "out", "large.spv")).length).toBeLessThan(large.length);
});

test.each([
  ["as in.spvasm -o -", 0, "main"],
  ["dis in.spv", 0, "OpTwiddleXYZ"],
  ["verify in.spv", 0, ""],
  ["stats in.spv", 0, "in.spv"],
  ["cfg in.spv", 0, "digraph"],
  ["run in.spv", 3, "OpTwiddleXYZ"],
  ["check in.spv in.spv", 3, "OpTwiddleXYZ"],
  ["fuzz in.spv --seed 1 --count 5 -o -", 0, "main"],
  ["reduce in.spv -o small.spv", 0, "reduced to"],
])("%s takes --grammar", (line, status, shown) => {
  const { cwd } = project();
  const command = line.startsWith("reduce") ? ["--", process.execPath, "--version"] : [];
  const result = spirvana([...line.split(" "), "--grammar", "sdk", ...command], { cwd });
  expect(result.status, result.stderr).toBe(status);
  expect(result.stdout + result.stderr).toContain(shown);
});

test.each([
  ["absent", "absent: cannot read"],
  ["empty", "--grammar empty: there is no spirv.core.grammar.json"],
  ["bad", "--grammar bad: spirv.core.grammar.json is not a grammar: it is not JSON"],
])("--grammar %s is an error", (folder, message) => {
  const { run } = project({ "empty/notes.txt": "", "bad/spirv.core.grammar.json": "{" });
  const stderr = expect.stringContaining(message);
  expect(run(`-O in.spv -o - --grammar ${folder}`)).toMatchObject({ status: 1, stdout: "", stderr });
});
