import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const ROOT: string = join(import.meta.dirname, "..", "..");
export const SPIRVANA: string = join(ROOT, "packages", "cli", "bin", "spirvana.cjs");

/** Runs a program and gives its standard output. It throws, with all that was printed, unless the program succeeds. */
export function run(program: string, ...args: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8", maxBuffer: 1 << 30 });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")}\n${error ?? stdout + stderr}`);
  return stdout;
}

/** Runs the built command. */
export function spirvana(...args: string[]): string {
  return run(process.execPath, SPIRVANA, ...args);
}

/** A fresh path that ends in `name`, with these contents if any are given. */
export function scratchFile(name: string, contents?: string | Uint8Array): string {
  const path = join(tmpdir(), `${randomUUID()}-${name}`);
  if (contents !== undefined) writeFileSync(path, contents);
  return path;
}

/** Builds a source file with spirv-as or glslang, as its extension says, and gives the binary's path. */
export function compile(source: string, env: string = "vulkan1.3", glslangFlags: readonly string[] = []): string {
  const output = scratchFile("in.spv");
  const args = ["--target-env", env, source, "-o", output];
  if (source.endsWith(".spvasm")) run("spirv-as", ...args);
  else run("glslang", "-V", ...glslangFlags, ...args);
  return output;
}

/** Optimizes a binary, requires spirv-val to accept the result, and gives its path. */
export function optimized(input: string, flags: readonly string[] = ["-O"], env: string = "vulkan1.3"): string {
  const output = scratchFile("out.spv");
  spirvana(...flags, input, "-o", output);
  run("spirv-val", "--target-env", env, "--scalar-block-layout", output);
  return output;
}

/** A binary's instructions as spirv-dis spells them. */
export function listing(binary: string, ...flags: string[]): string {
  return run("spirv-dis", "--no-header", "--no-indent", ...flags, binary);
}

/** The opcodes, enumerants and numbers in a binary, repeats included. */
export function wordsOf(binary: string): string[] {
  return listing(binary, "--raw-id")
    .replace(/"(?:[^"\\]|\\.)*"/gs, "")
    .split(/[\s|]+/);
}
