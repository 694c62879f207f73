import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { assemble, disassemble, encode } from "@spirvana/ir";
import { optimize } from "@spirvana/passes";
import { describe, expect, test } from "vitest";
import { constant, op, rule, value } from "../../fold/src/language/index.js";
import { checkerFor } from "../src/checking/optimization.js";
import { failure } from "../src/outcome.js";
import { example, scratch, spirvana } from "./harness.js";

const fragment = (result: string) => `OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main" %in %out
OpExecutionMode %main OriginUpperLeft
OpName %in "in"
OpName %out "out"
OpDecorate %in Location 0
OpDecorate %in Flat
OpDecorate %out Location 0
OpDecorate %k SpecId 0
%void = OpTypeVoid
%fn = OpTypeFunction %void
%uint = OpTypeInt 32 0
%twelve = OpConstant %uint 12
%k = OpSpecConstant %uint 5
%input = OpTypePointer Input %uint
%output = OpTypePointer Output %uint
%in = OpVariable %input Input
%out = OpVariable %output Output
%main = OpFunction %void None %fn
%entry = OpLabel
%x = OpLoad %uint %in
%r = ${result}
OpStore %out %r
OpReturn
OpFunctionEnd
`;

// As an HLSL front end leaves it: the function is given the input's value instead of its address.
const NOT_YET_LEGAL = fragment("OpExtInst %uint %glsl InterpolateAtCentroid %x")
  .replace("OpMemoryModel", '%glsl = OpExtInstImport "GLSL.std.450"\nOpMemoryModel')
  .replace("OpTypeInt 32 0", "OpTypeFloat 32");

const FILES = {
  "hlsl.spvasm": NOT_YET_LEGAL,
  "legal.spvasm": NOT_YET_LEGAL.replace("Centroid %x", "Centroid %in"),
  "add.spvasm": fragment("OpIAdd %uint %x %twelve"),
  "commuted.spvasm": fragment("OpIAdd %uint %twelve %x"),
  "divide.spvasm": fragment("OpUDiv %uint %twelve %x"),
  "special.spvasm": fragment("OpIMul %uint %x %k"),
  "undefined.spvasm": fragment("OpUndef %uint"),
  "four.json": '\uFEFF{\r\n"version": 1, "values": { "in": 4 } }\r\n',
  "zero.json": '{ "version": 1, "values": { "location 0": 0 } }',
  "strange.json": JSON.stringify({
    version: 1,
    specialization: { 0: 2, 7: 1 },
    memory: { "location 0": { 0: "u32 3" }, "location 0 #1": {}, "location 01": {} },
  }),
  "newer.json": '{ "version": 2 }',
  "broken.json": '{ "version": 1,',
};

function inFolder() {
  const cwd = scratch(FILES);
  return { cwd, command: (line: string) => spirvana(line.split(" "), { cwd, env: { ...process.env, TMPDIR: cwd } }) };
}

describe("run", () => {
  test("warns of a specialization constant or a memory that the module lacks, and runs all the same", () => {
    const { status, stdout, stderr } = inFolder().command("run special.spvasm --input strange.json");
    expect([status, JSON.parse(stdout).outputs]).toEqual([0, { out: 6 }]);
    expect(stderr).toBe(
      "spirvana: strange.json: warning: there is no specialization constant 7; the module has 0\n" +
        'spirvana: strange.json: warning: there is no memory "location 01"; the module has location 0\n',
    );
  });

  test("prints the outputs for a file of inputs, as an editor saves it", () => {
    const { status, stdout } = inFolder().command("run divide.spvasm --input four.json");
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toEqual({
      version: 1,
      entry: "main",
      status: "finished",
      outputs: { out: 3 },
      events: [],
    });
  });

  test.each([
    ["divide.spvasm --input zero.json", 1, /divide.spvasm: undefined behaviour: a division .*OpUDiv/],
    ["add.spvasm --input newer.json", 1, /newer.json: the inputs have version 2/],
    ["add.spvasm --input broken.json", 1, /broken.json: .*not JSON/],
    ["add.spvasm --input missing.json", 1, /missing.json: cannot read/],
    ["add.spvasm --entry other", 1, /no entry point "other"; the module has "main" \(Fragment\)/],
    ["add.spvasm --steps 1", 3, /has not ended/],
    ["hlsl.spvasm", 3, /must be legalized first/],
    ["add.spvasm --seed x", 2, /--seed takes a whole number/],
  ])("run %s ends with %i", (line, status, message) => {
    expect(inFolder().command(`run ${line}`)).toMatchObject({ status, stderr: expect.stringMatching(message) });
  });
});

describe("check", () => {
  test("says how much it reached", () => {
    const { status, stdout } = inFolder().command("check add.spvasm commuted.spvasm --runs 7");
    expect([status, stdout]).toEqual([
      0,
      "no difference in 7 runs, which reached 100% of BEFORE's instructions and 100% of AFTER's\n",
    ]);
  });

  test.each(["", " --save-input mine.json"])("shows a difference with inputs that run replays%s", (flag) => {
    const { command } = inFolder();
    const { status, stdout } = command(`check divide.spvasm add.spvasm${flag}`);
    const [, before, after, path] =
      /^out \(output location 0\) differs.*\n +before: (\d+)\n +after: +(\d+)\n.*--input (.*)\n$/.exec(stdout) ?? [];
    const replay = (name: string) =>
      String(JSON.parse(command(`run ${name}.spvasm --input ${path}`).stdout).outputs.out);
    expect([status, replay("divide"), replay("add")]).toEqual([1, before, after]);
    expect(path).toMatch(flag ? /^mine.json$/ : /inputs.json$/);
  });

  test.each([
    ["undefined.spvasm add.spvasm", 3, /no verdict: no run of BEFORE gave a defined result/],
    ["hlsl.spvasm legal.spvasm", 3, /must be legalized first, in %\d+ = InterpolateAtCentroid/],
    ["hlsl.spvasm hlsl.spvasm", 3, /must be legalized first/],
    ["legal.spvasm hlsl.spvasm", 1, /hlsl.spvasm: line \d+.* to be a pointer/],
    ["add.spvasm four.json", 1, /^spirvana: four.json: /],
    ["add.spvasm", 2, /two modules/],
    ["add.spvasm add.spvasm --float=loose", 2, /--float cannot be/],
  ])("check %s ends with %i", (line, status, message) => {
    expect(inFolder().command(`check ${line}`)).toMatchObject({
      status,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  });
});

describe("check of two folders", () => {
  function compared(after: Record<string, string>, ...flags: string[]) {
    const before = { "a/one.spv": "add", "a/deep/two.spv": "divide" };
    const files = Object.entries({ ...before, ...after }).map(([path, name]) => [
      path,
      assemble(FILES[`${name}.spvasm` as "add.spvasm"]),
    ]);
    const cwd = scratch(Object.fromEntries(files));
    return spirvana(["check", "a", "b", ...flags], { cwd, env: { ...process.env, TMPDIR: cwd } });
  }

  test("sums up pairs that agree", () => {
    expect(compared({ "b/one.spv": "commuted", "b/deep/two.spv": "divide" })).toMatchObject({
      status: 0,
      stdout: "2 modules: 2 same, 0 different, 0 with no verdict, 0 failed\n",
    });
  });

  test("gives each verdict with --json", () => {
    const { status, stdout } = compared({ "b/one.spv": "commuted", "b/deep/two.spv": "add" }, "--json");
    const { version, summary, modules } = JSON.parse(stdout);
    expect([status, version, summary]).toEqual([1, 1, { same: 1, different: 1, inconclusive: 0, failed: 0 }]);
    expect(modules.find(({ verdict }) => verdict === "different").before).toMatch(/two\.spv$/);
  });

  test("fails for a module that has no partner", () => {
    expect(compared({ "b/one.spv": "commuted" })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("two.spv"),
    });
  });
});

describe("--check", () => {
  test("writes what -O writes", () => {
    const { cwd, command } = inFolder();
    expect(command(`-O --check ${example("skinning")} -o out.spv`)).toMatchObject({ status: 0, stderr: "" });
    expect(new Uint8Array(readFileSync(join(cwd, "out.spv")))).toEqual(
      optimize(readFileSync(example("skinning"))).binary,
    );
  });

  test("writes nothing that it could not check, even if a cache has it", () => {
    const { cwd, command } = inFolder();
    expect(command("-O --cache cache undefined.spvasm -o unchecked.spv").status).toBe(0);
    expect(command("-O --cache cache --check undefined.spvasm add.spvasm --out-dir out").status).toBe(3);
    expect(["undefined", "add"].map((name) => existsSync(join(cwd, "out", `${name}.spv`)))).toEqual([false, true]);
  });

  test.each([[["--eliminate-dead-code-aggressive", "--simplify-instructions"]], [["--strip-debug", "-O"]]])(
    "with %j names the first pass at fault",
    async (flags) => {
      const options = { flags, rules: [rule("wrong", op.iadd(value("x"), constant("c")), value("x"))] };
      const input = assemble(FILES["add.spvasm"]);
      const passes: string[] = [];
      const { binary } = optimize(input, {
        ...options,
        afterPass: (name, module) => void (disassemble(encode(module)).includes("OpIAdd") || passes.push(name)),
      });
      let outcome: ReturnType<typeof failure> | undefined;
      try {
        const place = { workingFolder: ".", temporaryFolder: scratch() };
        (await checkerFor(place, { inputFiles: [], keepSpecConstants: false, minCoverage: undefined }))(
          input,
          binary,
          options,
        );
      } catch (error) {
        outcome = failure(error, "add.spvasm");
      }
      expect(outcome?.status).toBe(1);
      expect(outcome?.messages[0]).toBe(
        `spirvana: add.spvasm: not written, for the pass ${passes[0]} changed what it computes:`,
      );
      expect(outcome?.messages[1]).toMatch(/location 0.* differs/);
    },
  );

  test.each(["--before-hlsl-legalization -O", "-O --legalize-hlsl"])(
    "%s has no verdict before legalization",
    (flags) => {
      expect(inFolder().command(`${flags} --check hlsl.spvasm -o out.spv`)).toMatchObject({
        status: 3,
        stderr: expect.stringContaining("must be legalized first"),
      });
    },
  );

  test("lets a flag change the module on purpose", () => {
    expect(inFolder().command("-O --freeze-spec-const -O --check special.spvasm -o out.spv")).toMatchObject({
      status: 0,
      stderr: "",
    });
  });
});
