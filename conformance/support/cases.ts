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
  readonly has: readonly RegExp[];
  readonly lacks: readonly RegExp[];
  /** The most that the output may be, as a multiple of the input's size. */
  readonly bytes: number;
  readonly isIllegal: boolean;
  readonly isForNaga: boolean;
  readonly isForDriverAlone: boolean;
  readonly mayGoUnreached: boolean;
}

const patternOf = (source: string): RegExp => new RegExp(source, "m");

function casesIn(folderName: string): Case[] {
  const folder = join(import.meta.dirname, "..", folderName);
  return readdirSync(folder).map((name): Case => {
    const path = join(folder, name);
    const text = readFileSync(path, "utf8");
    const lines = (key: string): string[] =>
      Array.from(text.matchAll(new RegExp(`^(?://|;) *${key}: *(.*)$`, "gm")), ([, line = ""]): string => line);
    const field = (key: string): string[] =>
      lines(key).flatMap((line: string): string[] =>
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
      has: lines("has").map(patternOf),
      lacks: lines("lacks").map(patternOf),
      bytes: Number(field("bytes")[0] ?? Infinity),
      isIllegal: field("illegal")[0] === "yes",
      isForDriverAlone: lines("driver").length !== 0,
      isForNaga: field("naga")[0] === "yes",
      mayGoUnreached: field("unreached")[0] === "yes",
    };
  });
}

/** Shaders that each show a way that optimizers go wrong. */
export const CASES: readonly Case[] = casesIn("cases");

/** Compute shaders with known answers, each for a part of the machine that the interpreter models. */
export const MACHINE: readonly Case[] = casesIn("machine");

/** A shader for every stage, and kernels. */
export const STAGES: readonly Case[] = casesIn("stages");

/** Shaders that have a fault when `FAULT` is defined. */
export const PAIRS: readonly Case[] = casesIn("pairs");

/** Builds a case and gives its binary's path. */
export function build(shader: Case, ...glslangFlags: string[]): string {
  return compile(shader.path, shader.env, [...shader.compile, ...glslangFlags]);
}
