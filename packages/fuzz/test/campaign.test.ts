import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Decoration, decode, encode, type Instruction, Op, undecorate } from "@spirvana/ir";
import { describe, expect, test } from "vitest";
import { isFailure, judge } from "../scripts/campaign/judge.js";
import { minimize } from "../scripts/campaign/minimize.js";
import { type Optimizer, SPIRVANA } from "../scripts/campaign/optimizers.js";
import { scratchFolder } from "../scripts/campaign/scratch.js";
import { planTrial } from "../scripts/campaign/trial.js";
import { Validator } from "../scripts/campaign/validator.js";
import { bodyInstructions } from "../src/builder.js";
import { shader, sizeOf } from "./support.js";

test("the optimizer survives a short campaign", () => {
  let checked = 0;
  for (let seed = 0; seed < 200; seed++) {
    const trial = planTrial(seed, SPIRVANA);
    const verdict = judge(trial.binary, trial, SPIRVANA);
    expect(isFailure(verdict), `seed ${seed}: ${verdict.detail}`).toBe(false);
    if (verdict.outcome === "same") checked++;
  }
  expect(checked).toBeGreaterThan(195);
});

/** The optimizer, with `damage` done to each instruction of its output that has this opcode. */
function faulty(op: Op, damage: (inst: Instruction) => void): Optimizer {
  return {
    ...SPIRVANA,
    run(binary, settings) {
      const module = decode(SPIRVANA.run(binary, settings));
      for (const inst of bodyInstructions(module)) if (inst.op === op) damage(inst);
      return encode(module);
    },
  };
}

/** The first trial that the planted fault alone makes fail. */
function firstFailure(optimizer: Optimizer) {
  for (let seed = 0; seed < 200; seed++) {
    const trial = planTrial(seed, optimizer);
    const verdict = judge(trial.binary, trial, optimizer);
    if (isFailure(verdict) && !isFailure(judge(trial.binary, trial, SPIRVANA))) return { trial, verdict };
  }
  return expect.unreachable("no program failed");
}

test.each([
  ["difference", faulty(Op.ShiftRightArithmetic, (inst) => inst.rewrite(Op.ShiftRightLogical, inst.args()))],
  ["invalid", faulty(Op.BitwiseXor, (inst) => Object.assign(inst, { op: Op.FAdd }))],
  ["crash", faulty(Op.Switch, (inst) => inst.arg(9))],
])("a planted %s is found and reduced", async (outcome, optimizer) => {
  const { trial, verdict } = firstFailure(optimizer);
  const finding = await minimize(trial, verdict, optimizer);
  expect(finding.verdict.outcome).toBe(outcome);
  expect(sizeOf(finding.binary)).toBeLessThan(40);
});

test("a lost NonUniform is found", () => {
  const optimizer = faulty(Op.SampledImage, (inst) => undecorate(inst, Decoration.NonUniform));
  expect(firstFailure(optimizer).verdict).toMatchObject({
    outcome: "difference",
    detail: expect.stringContaining("NonUniform"),
  });
});

describe("growth", () => {
  const looping = (trips: number) =>
    shader(
      `OpBranch %header
      %header = OpLabel
      %i = OpPhi %uint %zero %entry %next %header
      %x = OpPhi %uint %u %entry %y %header
      %square = OpIMul %uint %x %x
      %y = OpIAdd %uint %square %u
      %next = OpIAdd %uint %i %one
      %more = OpULessThan %bool %next %trips
      OpLoopMerge %merge %header Unroll
      OpBranchConditional %more %header %merge
      %merge = OpLabel
      OpStore %word %y`,
      `%one = OpConstant %uint 1\n%trips = OpConstant %uint ${trips}`,
    );
  const eager: Optimizer = {
    ...SPIRVANA,
    run: (binary, settings) => SPIRVANA.run(binary, { ...settings, flags: ["--loop-unroll"] }),
  };

  test.each([
    [200, "-O", "growth"],
    [4, "-O", "same"],
    [200, "--loop-unroll", "same"],
  ])("unrolling %i trips under %s is judged %s", (trips, flag, outcome) => {
    const settings = { seed: 0, flags: [flag], float: "exact", runs: 2, environment: "spv1.6" } as const;
    expect(judge(looping(trips), settings, eager).outcome).toBe(outcome);
  });
});

describe("the validator", () => {
  /** A script that stands in for spirv-val. */
  function standIn(script: string) {
    const path = join(scratchFolder(), "validator.cjs");
    writeFileSync(path, `#!/usr/bin/env node\nif (process.argv[2] === "--version") process.exit(0);\n${script}`, {
      mode: 0o755,
    });
    return new Validator(path);
  }
  const submit = (text: string, environment = "spv1.6") => ({ binary: Buffer.from(text), environment });

  test("gives each complaint to its module", () => {
    const validator = standIn(`const fs = require("node:fs"), [, , , environment, folder] = process.argv;
      for (const name of fs.readdirSync(folder)) {
        if (fs.readFileSync(folder + "/" + name, "utf8") !== "bad") continue;
        console.error("error: " + folder + "/" + name + ":12: not for " + environment + "\\n  OpNop\\n");
        process.exitCode = 1;
      }`);
    const complaints = validator.complaints([
      submit("good"),
      submit("bad", "vulkan1.3"),
      submit("bad"),
      submit("good"),
    ]);
    expect(complaints).toEqual([undefined, "not for vulkan1.3", "not for spv1.6", undefined]);
  });

  test("that fails without naming a module passes none", () => {
    expect(() => standIn("process.exit(3)").complaints([submit("good")])).toThrow("exit status 3");
  });

  test("that is missing is named", () => {
    expect(() => new Validator(join(scratchFolder(), "absent"))).toThrow(/cannot run .*absent.*--validate 0/);
  });
});
