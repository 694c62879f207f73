import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { decode, decodeFlat } from "@spirvana/ir";
import { cost, ours, table } from "./measure.js";
import { generateSized, SHAPES } from "./shapes.js";

/** The process's memory once its garbage is gone. */
export function liveMemory(): NodeJS.MemoryUsage {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  return process.memoryUsage();
}

/** What a module of 10 MB holds once it is read, and the most that optimizing it takes. */
export function moduleMemory(): void {
  const rows: Record<string, Record<string, number>> = {};
  for (const name of ["arithmetic", "branches", "materials"] as const) {
    const path = generateSized(SHAPES[name], 10 << 20);
    rows[name] = {
      "live bytes an instruction": bytesPerInstruction(readFileSync(path)),
      "peak MB of -O": cost(ours(path, "-o", `${path}.out`)).megabytes,
    };
  }
  table("Memory for a module of 10 MB", rows);
}

function bytesPerInstruction(binary: Uint8Array): number {
  const count = decodeFlat(binary).instructions.length;
  const held = [decode(binary)];
  const withModule = liveBytes();
  held.pop();
  return (withModule - liveBytes()) / count;
}

function liveBytes(): number {
  // One collection finds the dead buffers, and only the next is sure that they are freed.
  liveMemory();
  const { heapUsed, arrayBuffers } = liveMemory();
  return heapUsed + arrayBuffers;
}
