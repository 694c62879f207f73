import { check } from "@spirvana/interp";
import { decodeFlat, SpirvError } from "@spirvana/ir";
import { OptionError, optimize, type Specialization } from "@spirvana/passes";
import { expect, test } from "vitest";
import { prepare } from "../src/index.js";
import { compute, validText } from "./modules.js";

const shader = (body: string, globals = "") =>
  compute({
    notes: `OpName %A "A"\nOpName %B "B"\nOpName %N "N"
      OpDecorate %A SpecId 0\nOpDecorate %B SpecId 1\nOpDecorate %N SpecId 2`,
    globals: `%A = OpSpecConstantFalse %bool\n%B = OpSpecConstantTrue %bool\n%N = OpSpecConstant %int 2
      %both = OpSpecConstantOp %bool LogicalAnd %A %B\n${globals}`,
    body: `%small = OpSLessThan %bool %in %i2\nOpStore %out %i4\n${body}`,
  });

/** An arm with a store in it stays a branch. */
const step = (name: string, from = "%in") => `%${name} = OpSDiv %int ${from} %i3\nOpStore %from %${name}`;
const when = (condition: string, name: string, arm: string, end = `OpBranch %${name}End`) =>
  `OpSelectionMerge %${name}End None\nOpBranchConditional ${condition} %${name}Then %${name}End
  %${name}Then = OpLabel\n${arm}\n${end}\n%${name}End = OpLabel`;
const loop = (bound: string, body: string) => `OpBranch %head\n%head = OpLabel\n%i = OpPhi %int %i0 %entry %next %latch
  %more = OpSLessThan %bool %i ${bound}\nOpLoopMerge %done %latch None\nOpBranchConditional %more %body %done
  %body = OpLabel\n${body}\nOpBranch %latch\n%latch = OpLabel\n%next = OpIAdd %int %i %i1\nOpBranch %head\n%done = OpLabel`;
const cases = (first: string) => `OpSelectionMerge %end None\nOpSwitch %N %end 1 %c1 2 %c2
  %c1 = OpLabel\n${first}\n%c2 = OpLabel\nOpStore %out %i2\nOpBranch %end\n%end = OpLabel`;

const SHAPES = {
  "a phi": `${when("%A", "a", step("x"))}\n%y = OpPhi %int %x %aThen %in %entry\nOpStore %out %y`,
  "nested selections": when("%B", "b", `${when("%small", "s", when("%both", "a", step("x")))}\nOpStore %out %i1`),
  "a return": `${when("%A", "a", step("x"), "OpReturn")}\nOpStore %out %i1`,
  "a switch": cases(`${step("x")}\nOpBranch %end`),
  "a fall-through": cases(`${step("x")}\nOpBranch %c2`),
  "an early break": cases(`${when("%small", "s", step("x"), "OpBranch %end")}\nOpStore %out %i3\nOpBranch %end`),
  "a count": loop("%N", "%old = OpLoad %int %out\n%new = OpIAdd %int %old %i\nOpStore %out %new"),
  "a break and a continue": loop(
    "%i3",
    `${when("%A", "a", step("x", "%i"), "OpBranch %done")}\n${when("%B", "b", step("y"), "OpBranch %latch")}\nOpStore %out %i`,
  ),
};

const TABLE: Specialization[] = [
  {},
  { A: true },
  ...[0, 1, 2, 3].map((N) => ({ A: N % 2 === 0, B: N < 2, N })),
  { 0: true, 1: true, 2: 1 },
];
const size = (binary: Uint8Array) => decodeFlat(binary).instructions.length;

test.each(Object.entries(SHAPES))("with %s, each variant is right and as small as -O makes it", (_, body) => {
  const bytes = shader(body);
  const prepared = prepare(bytes);
  for (const specialize of TABLE) {
    const { binary } = prepared.specialize(specialize);
    validText(binary);
    expect(check(optimize(bytes, { flags: [], specialize }).binary, binary, { runs: 8 }).message).toMatch(
      /^no difference/,
    );
    expect(size(binary)).toBeLessThanOrEqual(size(optimize(bytes, { specialize }).binary));
  }
});

const nested = shader(SHAPES["nested selections"]);

test("a variant does not depend on those before it, and leaves other constants open", () => {
  const prepared = prepare(nested);
  const { binary } = prepared.specialize({ B: true });
  prepared.specialize({ A: true, B: false });
  expect(prepared.specialize({ B: true }).binary).toEqual(binary);
  expect(validText(binary).match(/SpecId \d/g)).toEqual(["SpecId 0"]);
});

test("a value that nothing depends on changes no byte", () => {
  const prepared = prepare(nested);
  expect(prepared.specialize({ B: false, N: 0 }).binary).toEqual(prepared.specialize({ B: false, N: 9 }).binary);
});

test("names work though a flag strips them, and freezing waits for the values", () => {
  const prepared = prepare(nested, { flags: ["--strip-debug", "--freeze-spec-const", "-Os"] });
  expect(validText(prepared.specialize({ A: true }).binary)).toMatch(/OpSDiv/);
  expect(validText(prepared.specialize({}).binary)).not.toMatch(/OpSDiv|OpName|OpSpec/);
});

test("only a constant that the shader never had is warned of, and a misfit is refused", () => {
  const prepared = prepare(nested);
  expect(prepared.specialize({ N: 1, Z: 1 }).report.warnings).toEqual(["there is no specialization constant Z"]);
  expect(() => prepared.specialize({ A: 7 })).toThrow(OptionError);
  expect(() => prepared.specialize({ A: true, 0: false })).toThrow(/two values/);
});

test("a length that is too short for the code is the value's fault", () => {
  const bytes = shader(
    "%all = OpLoad %Array %table\n%x = OpCompositeExtract %int %all 1\nOpStore %out %x",
    "%Array = OpTypeArray %int %N\n%p = OpTypePointer Workgroup %Array\n%table = OpVariable %p Workgroup",
  );
  expect(validText(prepare(bytes).specialize({ N: 4 }).binary)).toMatch(/OpConstant \S+ 4/);
  expect(() => prepare(bytes).specialize({ N: 0 })).toThrow(SpirvError);
});

test("switches work beside a length, whether that is given or frozen", () => {
  const bytes = shader(
    `%last = OpISub %int %N %i1\n%cell = OpAccessChain %q %table %last\nOpStore %cell %in
    ${when("%A", "a", "%x = OpLoad %int %cell\nOpStore %out %x")}\nOpControlBarrier %i2 %i2 %i0`,
    `%Array = OpTypeArray %int %N\n%p = OpTypePointer Workgroup %Array\n%q = OpTypePointer Workgroup %int
    %table = OpVariable %p Workgroup`,
  );
  for (const flags of [[], ["--freeze-spec-const"]]) {
    for (const specialize of [{ A: true, N: 5 }, { A: true }, { N: 1 }] as Specialization[]) {
      const { binary } = prepare(bytes, { flags }).specialize(specialize);
      const fixed = optimize(bytes, { flags, specialize }).binary;
      validText(binary);
      expect(check(fixed, binary, { runs: 4 }).message).toMatch(/^no difference/);
      expect(size(binary)).toBeLessThanOrEqual(size(optimize(fixed).binary));
    }
  }
});

test("new defaults hold for the constants that are frozen, wherever the flag stands", () => {
  const flags = ["-O", "--set-spec-const-default-value=0:true", "--freeze-spec-const"];
  expect(validText(prepare(nested, { flags }).specialize({}).binary)).toMatch(/OpSDiv/);
  expect(validText(prepare(nested, { flags }).specialize({ A: false }).binary)).not.toMatch(/OpSDiv/);
});
