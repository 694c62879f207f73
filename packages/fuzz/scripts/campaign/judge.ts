import { check, type Inputs } from "@spirvana/interp";
import { decode, type Module } from "@spirvana/ir";
import { readValid } from "../../src/transform/fuzz.js";
import type { Optimizer } from "./optimizers.js";
import type { Settings } from "./trial.js";

/** How a program fared. It is `unchecked` if the interpreter could compare nothing. */
export type Outcome = "same" | "unchecked" | "crash" | "invalid" | "difference";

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

/** Optimizes a valid module, verifies the bytes that come out, and runs both. */
export function judge(binary: Uint8Array, settings: Settings, optimizer: Optimizer): Verdict {
  let optimized: Uint8Array;
  try {
    optimized = optimizer.run(binary, settings);
  } catch (error) {
    const detail = (error as Error).message;
    return { outcome: detail.includes("made an invalid module") ? "invalid" : "crash", detail };
  }
  let module: Module;
  try {
    module = readValid(optimized);
  } catch (error) {
    return { outcome: "invalid", detail: (error as Error).message, optimized };
  }
  return { ...compare(binary, module, settings), optimized };
}

const OUTCOMES = { same: "same", different: "difference", inconclusive: "unchecked" } as const;

/** Few runs of many programs find more than many runs of few. */
const EFFORT = { runs: 24, steps: 100_000 };

function compare(binary: Uint8Array, after: Uint8Array | Module, { seed, float, inputs }: Settings): Verdict {
  const result = check(decode(binary), after, { seed, float, inputs, ...EFFORT });
  const showing = result.verdict === "different" ? result.difference.inputs : undefined;
  return { outcome: OUTCOMES[result.verdict], detail: result.message, inputs: showing };
}

/** What failures of one kind have in common, whatever their ids and values. */
export function symptomOf({ outcome, detail }: Verdict): string {
  if (outcome === "difference") return `difference in ${/\bevent \d/.test(detail) ? "events" : "results"}`;
  return `${outcome}: ${detail.replace(/\d+/g, "N")}`;
}

/** Names the first pass after which a failing module is invalid or behaves differently, if the optimizer tells. */
export function blame(binary: Uint8Array, settings: Settings, optimizer: Optimizer): string | undefined {
  let culprit: string | undefined;
  try {
    optimizer.run(binary, settings, (name: string, after: Uint8Array): void => {
      if (!culprit && compare(binary, after, settings).outcome === "difference") culprit = name;
    });
  } catch (error) {
    culprit ??= /^the pass (\S+)/.exec((error as Error).message)?.[1];
  }
  return culprit;
}
