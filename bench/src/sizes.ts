import { readFileSync } from "node:fs";
import { bodyOf, decode, type Func } from "@spirvana/ir";
import { optimize } from "@spirvana/passes";
import { scratchFile } from "../../conformance/support/programs.js";
import { cost, table, theirs } from "./measure.js";

interface Size {
  readonly instructions: number;
  readonly bytes: number;
}

function sizeOf(binary: Uint8Array): Size {
  const stripped = optimize(binary, { flags: ["--strip-debug", "--strip-nonsemantic"] }).binary;
  const { functions } = decode(stripped);
  const instructions = functions.reduce((sum: number, fn: Func): number => sum + bodyOf(fn).length, 0);
  return { instructions: Math.max(instructions, 1), bytes: stripped.length };
}

function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value): number => sum + Math.log(value), 0) / values.length);
}

/** Our output as a share of spirv-opt's, under each preset. */
export function outputSizes(modules: readonly string[]): void {
  const output = scratchFile("peer.spv");
  const rows = ["-O", "-Os"].map((preset: string) => {
    const ratios = modules.map((path: string): Size => {
      cost(theirs(path, preset, output));
      const own = sizeOf(optimize(readFileSync(path), { flags: [preset] }).binary);
      const peer = sizeOf(readFileSync(output));
      return { instructions: own.instructions / peer.instructions, bytes: own.bytes / peer.bytes };
    });
    const row = {
      instructions: geometricMean(ratios.map(({ instructions }): number => instructions)),
      bytes: geometricMean(ratios.map(({ bytes }): number => bytes)),
      "modules with more instructions": ratios.filter(({ instructions }): boolean => instructions > 1).length,
    };
    return [preset, row];
  });
  table("Output size, as a share of spirv-opt's", Object.fromEntries(rows));
}
