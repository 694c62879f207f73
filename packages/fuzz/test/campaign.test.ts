import { decode, encode, type Instruction, Op } from "@spirvana/ir";
import { expect, test } from "vitest";
import { isFailure, judge } from "../scripts/campaign/judge.js";
import { minimize } from "../scripts/campaign/minimize.js";
import { type Optimizer, SPIRVANA } from "../scripts/campaign/optimizers.js";
import { planTrial } from "../scripts/campaign/trial.js";
import { bodyInstructions } from "../src/builder.js";
import { sizeOf } from "./support.js";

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

test.each([
  ["difference", faulty(Op.ShiftRightArithmetic, (inst) => inst.rewrite(Op.ShiftRightLogical, inst.args()))],
  ["invalid", faulty(Op.BitwiseXor, (inst) => inst.rewrite(Op.FAdd, inst.args()))],
  ["crash", faulty(Op.Switch, (inst) => inst.arg(9))],
])("a planted %s is found and reduced", async (outcome, optimizer) => {
  for (let seed = 0; seed < 200; seed++) {
    const trial = planTrial(seed, optimizer);
    const verdict = judge(trial.binary, trial, optimizer);
    if (!isFailure(verdict)) continue;
    const finding = await minimize(trial, verdict, optimizer);
    expect(finding.verdict.outcome).toBe(outcome);
    expect(sizeOf(finding.binary)).toBeLessThan(40);
    return;
  }
  expect.unreachable("no program failed");
});
