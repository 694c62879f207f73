import { check, type Inputs } from "@spirvana/interp";
import { type Block, decode, encode, type Func, type Module } from "@spirvana/ir";
import { validate } from "@spirvana/validate";
import { readValid } from "../../src/transform/fuzz.js";
import type { Optimizer } from "./optimizers.js";
import { newShape } from "./shapes.js";
import type { Settings } from "./trial.js";

/**
 * How a program fared. It is `unchecked` if the interpreter could compare nothing, and `unfit` if it was invalid before
 * the optimizer saw it.
 */
export type Outcome = "same" | "unchecked" | "crash" | "invalid" | "difference" | "shape" | "growth" | "unfit";

export interface Verdict {
  readonly outcome: Outcome;
  readonly detail: string;
  readonly optimized?: Uint8Array;
  /** The inputs that show a difference. */
  readonly inputs?: Inputs | undefined;
}

export function isFailure({ outcome }: Verdict): boolean {
  return outcome !== "same" && outcome !== "unchecked";
}

/** A preset may make a module this many times larger by unrolling, and no more. */
const MOST_GROWTH: number = 4;
const MOST_STEPS: number = 100_000;

/** Optimizes a valid module, validates the bytes that come out, runs both, and looks at their shapes and sizes. */
export function judge(binary: Uint8Array, settings: Settings, optimizer: Optimizer): Verdict {
  let optimized: Uint8Array;
  try {
    optimized = optimizer.run(binary, settings);
  } catch (error) {
    const detail = (error as Error).message;
    return { outcome: detail.includes("made an invalid module") ? "invalid" : "crash", detail };
  }
  let after: Module;
  try {
    after = readValid(optimized);
  } catch (error) {
    return { outcome: "invalid", detail: (error as Error).message, optimized };
  }
  const rejection = validateInFull(binary, optimized, settings) ?? askValidator(binary, optimized, settings);
  if (rejection) return { ...rejection, optimized };
  const before = decode(binary);
  const compared = { ...compare(before, after, settings), optimized };
  if (isFailure(compared) || !settings.flags.every(isPreset)) return compared;
  const shape = newShape(before, after);
  if (shape) return { outcome: "shape", detail: shape, optimized };
  if (!growsByUnrolling(binary, optimized, settings, optimizer)) return compared;
  return { outcome: "growth", detail: `unrolling makes ${optimized.length} bytes of ${binary.length}`, optimized };
}

const isPreset = (flag: string): boolean => flag.startsWith("-O");

/** The input is looked at only once the output has failed. */
function validateInFull(before: Uint8Array, after: Uint8Array, { environment: env }: Settings): Verdict | undefined {
  const [made] = validate(after, { env, rawIds: true });
  if (!made) return undefined;
  const [given] = validate(before, { env, rawIds: true });
  return given
    ? { outcome: "unfit", detail: `the input is invalid: ${given.message}` }
    : { outcome: "invalid", detail: made.message };
}

function askValidator(
  before: Uint8Array,
  after: Uint8Array,
  { validator, environment }: Settings,
): Verdict | undefined {
  const [given, made] = validator?.complaints([before, after].map((binary) => ({ binary, environment }))) ?? [];
  if (given) return { outcome: "unfit", detail: `spirv-val refuses the input: ${given}` };
  return made ? { outcome: "invalid", detail: `spirv-val: ${made}` } : undefined;
}

/** Inlining may grow a module too, so this asks whether it stays small once no loop is marked. */
function growsByUnrolling(
  binary: Uint8Array,
  optimized: Uint8Array,
  settings: Settings,
  optimizer: Optimizer,
): boolean {
  if (optimized.length <= MOST_GROWTH * binary.length) return false;
  const unmarked = decode(binary);
  for (const block of unmarked.functions.flatMap((fn: Func): readonly Block[] => fn.blocks)) {
    if (block.continueTarget) block.setMerge(block.merge, block.continueTarget);
  }
  return optimized.length > MOST_GROWTH * optimizer.run(encode(unmarked), settings).length;
}

const OUTCOMES = { same: "same", different: "difference", inconclusive: "unchecked" } as const;

function compare(before: Module, after: Uint8Array | Module, { seed, float, inputs, runs }: Settings): Verdict {
  if (runs === 0) return { outcome: "unchecked", detail: "it was not run" };
  const result = check(before, after, {
    seed,
    float,
    inputs,
    runs: inputs ? 1 : runs,
    steps: MOST_STEPS,
    minCoverage: 0,
  });
  const showing = result.verdict === "different" ? result.difference.inputs : undefined;
  return { outcome: OUTCOMES[result.verdict], detail: result.message, inputs: showing };
}

/** What failures of one kind have in common, whatever their ids and values. */
export function symptomOf({ outcome, detail }: Verdict): string {
  if (outcome === "difference") {
    if (detail.includes("reconverges")) return "difference in reconvergence";
    if (/\bevent \d/.test(detail)) return "difference in events";
    return /after: +(poison|undefined)/.test(detail) ? "difference: undefined afterwards" : "difference in results";
  }
  return `${outcome}: ${detail.replace(/\[%\w+\]|-(?=\d)/g, "").replace(/\d+/g, "N")}`;
}

/** Names the first pass after which a failing module is invalid or behaves differently, if the optimizer tells. */
export function blame(binary: Uint8Array, settings: Settings, optimizer: Optimizer): string | undefined {
  let culprit: string | undefined;
  try {
    optimizer.run(binary, settings, (name: string, after: Uint8Array): void => {
      if (!culprit && compare(decode(binary), after, settings).outcome === "difference") culprit = name;
    });
  } catch (error) {
    culprit ??= /^the pass (\S+)/.exec((error as Error).message)?.[1];
  }
  return culprit;
}
