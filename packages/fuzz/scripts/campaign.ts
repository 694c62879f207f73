/** Hunts for miscompiles: see docs/fuzzing.md. It exits 1 if any program failed. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { decode, disassemble } from "@spirvana/ir";
import { bodyInstructions } from "../src/builder.js";
import { blame, isFailure, judge, type Outcome, symptomOf, type Verdict } from "./campaign/judge.js";
import { type Finding, minimize } from "./campaign/minimize.js";
import { type Optimizer, outsideOptimizer, SPIRVANA } from "./campaign/optimizers.js";
import { planTrial, type Sample, type Trial } from "./campaign/trial.js";
import { type Submission, Validator, ValidatorError } from "./campaign/validator.js";

/** The trials between two progress lines, and two calls of the validator. */
const BATCH: number = 1000;

const { values: options } = parseArgs({
  options: {
    from: { type: "string", default: "0" },
    count: { type: "string", default: "1000" },
    out: { type: "string", default: "findings" },
    modules: { type: "string" },
    optimizer: { type: "string" },
    validate: { type: "string", default: "10" },
    validator: { type: "string", default: "spirv-val" },
    "keep-every": { type: "string" },
    "reduce-each": { type: "string", default: "2" },
  },
});

function refuse(message: string): never {
  console.error(message);
  return process.exit(2);
}

function wholeNumber(name: keyof typeof options): number {
  const text = options[name] ?? "0";
  return /^\d+$/.test(text) ? Number(text) : refuse(`--${name} takes a whole number, not '${text}'`);
}

const [from, count, keepEvery, reduceEach] = (["from", "count", "keep-every", "reduce-each"] as const).map(
  wholeNumber,
) as [number, number, number, number];
const validatedShare: number = wholeNumber("validate");
if (validatedShare > 100) refuse("--validate takes a percentage, from 0 to 100");
const optimizer: Optimizer = options.optimizer ? outsideOptimizer(options.optimizer) : SPIRVANA;
const samples: Sample[] = options.modules ? readSamples(options.modules) : [];
const tally: Partial<Record<Outcome, number>> = { same: 0, unchecked: 0 };
let validated: number = 0;
const sizes: number[] = [];
const timesSeen = new Map<string, number>();

function readSamples(folder: string): Sample[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name): boolean =>
    name.endsWith(".spv"),
  );
  if (names.length === 0) throw new Error(`${folder} holds no .spv file`);
  return names.sort().map((name: string): Sample => ({ name, binary: readFileSync(join(folder, name)) }));
}

function save(name: string, contents: Uint8Array | string): string {
  mkdirSync(options.out, { recursive: true });
  writeFileSync(join(options.out, name), contents);
  return join(options.out, name);
}

const sizeOf = (binary: Uint8Array): number => bodyInstructions(decode(binary)).length;

async function investigate(trial: Trial, verdict: Verdict): Promise<void> {
  const symptom = `${blame(trial.binary, { ...trial, inputs: verdict.inputs }, optimizer) ?? "the optimizer"}: ${symptomOf(verdict)}`;
  const seen = (timesSeen.get(symptom) ?? 0) + 1;
  timesSeen.set(symptom, seen);
  console.log(`seed ${trial.seed} (${trial.origin}, ${trial.float}): ${symptom}`);
  if (seen > reduceEach) return;
  const finding = await minimize(trial, verdict, optimizer).catch((error: unknown): Finding => {
    // The reducer edits with `ir`, which may have a fault of its own. That must not cost the finding, or the campaign.
    console.log(`  the reducer failed, so the module is saved whole: ${(error as Error).stack}`);
    return { ...trial, inputs: verdict.inputs, verdict };
  });
  const header = [
    `flags: ${finding.flags.join(" ")} --float=${finding.float}`,
    `first wrong after: ${blame(finding.binary, finding, optimizer) ?? "unknown"}`,
    ...`${finding.verdict.outcome}: ${finding.verdict.detail}`.split("\n"),
  ];
  save(`${trial.seed}.spv`, finding.binary);
  if (finding.verdict.inputs) save(`${trial.seed}.inputs.json`, JSON.stringify(finding.verdict.inputs, null, 2));
  const path = save(
    `${trial.seed}.spvasm`,
    header.map((line): string => `; ${line}\n`).join("") + disassemble(finding.binary),
  );
  console.log(`  ${sizeOf(finding.binary)} instructions in ${path}`);
}

function summary(): string {
  const median = sizes.toSorted((a, b): number => a - b)[sizes.length >> 1];
  const outcomes = Object.entries(tally).map(([outcome, times]): string => `${times} ${outcome}`);
  const seconds = Math.round(process.cpuUsage().user / 1e6);
  return `${sizes.length} programs (${outcomes.join(", ")}), ${validated} validated, median ${median} bytes, ${seconds} s of CPU; resume with --from ${from + sizes.length}`;
}

async function settle(trial: Trial, verdict: Verdict): Promise<void> {
  tally[verdict.outcome] = (tally[verdict.outcome] ?? 0) + 1;
  if (isFailure(verdict)) {
    process.exitCode = 1;
    await investigate(trial, verdict);
  } else if (keepEvery !== 0 && trial.seed % keepEvery === 0) {
    const name = samples.length === 0 ? `${trial.seed}.${trial.origin}` : trial.seed;
    save(`${name}.before.spv`, trial.binary);
    save(`${name}.after.spv`, verdict.optimized as Uint8Array);
  }
}

/** Has the validator judge the output of trials that have passed all else. */
async function validate(passed: readonly (readonly [Trial, Verdict])[], validator: Validator): Promise<void> {
  const complaints = validator.complaints(
    passed.map(([{ environment }, { optimized }]): Submission => ({ environment, binary: optimized as Uint8Array })),
  );
  validated += passed.length;
  for (const [at, [trial, verdict]] of passed.entries()) {
    const validating = { ...trial, validator };
    await settle(validating, complaints[at] === undefined ? verdict : judge(trial.binary, validating, optimizer));
  }
}

async function runCampaign(): Promise<void> {
  const validator = validatedShare === 0 ? undefined : new Validator(options.validator);
  const waiting: [Trial, Verdict][] = [];
  for (let seed = from; seed < from + count; seed++) {
    const trial = planTrial(seed, optimizer, samples);
    const verdict = judge(trial.binary, trial, optimizer);
    sizes.push(trial.binary.length);
    // Spread evenly, and the same seeds whichever the campaign starts from.
    const isValidated = (seed * validatedShare) % 100 < validatedShare;
    if (isValidated && !isFailure(verdict)) waiting.push([trial, verdict]);
    else await settle(trial, verdict);
    if (sizes.length % BATCH !== 0 && sizes.length !== count) continue;
    if (validator) await validate(waiting.splice(0), validator);
    console.log(summary());
  }
  for (const [symptom, times] of timesSeen) console.log(`${times} times ${symptom}`);
}

await runCampaign().catch((error: unknown): void => {
  if (!(error instanceof ValidatorError)) throw error;
  refuse(error.message);
});
