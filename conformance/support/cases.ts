import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { compile } from "./programs.js";

/** A shader whose `key: value` comments say how to build it and what must become of it. See ../README.md. */
export interface Case {
  readonly name: string;
  readonly path: string;
  readonly env: string;
  readonly flags: readonly string[];
  readonly compile: readonly string[];
  readonly input: readonly string[];
  readonly spec: readonly string[];
  readonly expect: readonly string[];
  readonly gone: readonly string[];
  readonly kept: readonly string[];
}

function casesIn(folderName: string): Case[] {
  const folder = join(import.meta.dirname, "..", folderName);
  return readdirSync(folder).map((name): Case => {
    const path = join(folder, name);
    const text = readFileSync(path, "utf8");
    const field = (key: string): string[] =>
      [...text.matchAll(new RegExp(`^(?://|;) *${key}: *(.*)$`, "gm"))].flatMap(([, line = ""]): string[] =>
        Array.from(line.matchAll(/(?:"[^"]*"|\S)+/g), ([word]): string => word.replaceAll('"', "")),
      );
    const flags = field("flags");
    return {
      name,
      path,
      env: field("env")[0] ?? "vulkan1.3",
      flags: flags.length > 0 ? flags : ["-O"],
      compile: field("compile"),
      input: field("input"),
      spec: field("spec"),
      expect: field("expect"),
      gone: field("gone"),
      kept: field("kept"),
    };
  });
}

/** Compute shaders with known answers, each a way that optimizers go wrong. */
export const CASES: readonly Case[] = casesIn("cases");

/** Compute shaders with known answers, each for a part of the machine that the interpreter models. */
export const MACHINE: readonly Case[] = casesIn("machine");

/** A shader for every stage, and kernels. */
export const STAGES: readonly Case[] = casesIn("stages");

/** Builds a case and gives its binary's path. */
export function build(shader: Case, ...glslangFlags: string[]): string {
  return compile(shader.path, shader.env, [...shader.compile, ...glslangFlags]);
}
