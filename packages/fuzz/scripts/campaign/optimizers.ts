import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { encode, type Module } from "@spirvana/ir";
import { type FloatMode, optimize, PASS_FLAGS, type PassFlag } from "@spirvana/passes";
import { scratchFolder } from "./scratch.js";
import type { Settings } from "./trial.js";

/** What a campaign tests. */
export interface Optimizer {
  readonly floatModes: readonly FloatMode[];
  /** The flags of single passes that keep a module's meaning. */
  readonly passes: readonly string[];
  /** It throws if the optimizer fails. `afterPass` may be called with the module after each pass. */
  run(binary: Uint8Array, settings: Settings, afterPass?: (name: string, binary: Uint8Array) => void): Uint8Array;
}

const PASSES: readonly string[] = PASS_FLAGS.filter(
  ({ flag, kind, value, valueIsOptional }: PassFlag): boolean =>
    (kind === "optimizes" || flag === "--merge-return") && !/^--?O/.test(flag) && (!value || !!valueIsOptional),
).map(({ flag }: PassFlag): string => flag);

export const SPIRVANA: Optimizer = {
  floatModes: ["exact", "exact", "finite", "finite", "fast"],
  passes: PASSES,
  run(binary, { flags, float }, afterPass) {
    const watch = afterPass && {
      verifyEach: true,
      afterPass: (name: string, module: Module) => afterPass(name, encode(module)),
    };
    return optimize(binary, { flags, float, ...watch }).binary;
  },
};

/** A program with spirv-opt's command line. It is taken to use every liberty with floats. */
export function outsideOptimizer(program: string): Optimizer {
  // Not standard output, where spirv-opt also writes its warnings.
  const output = join(scratchFolder(), "out.spv");
  return {
    floatModes: ["fast"],
    passes: PASSES,
    run(input, { flags }) {
      const { error, status, signal, stderr } = spawnSync(program, [...flags, "-", "-o", output], {
        input,
        timeout: 20_000,
      });
      if (status !== 0)
        throw new Error(error?.message ?? `${signal ?? `exit status ${status}`}: ${String(stderr).split("\n")[0]}`);
      return new Uint8Array(readFileSync(output));
    },
  };
}
