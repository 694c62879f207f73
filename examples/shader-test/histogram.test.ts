// A unit test of a compute shader, which needs no GPU.
import { readFileSync } from "node:fs";
import { run } from "@spirvana/interp";
import { expect, test } from "vitest";

const shader = readFileSync("examples/histogram.spv");

/** Counts the pixels of a grey picture that is one row high. */
function histogramOf(levels: number[]) {
  const data = Float32Array.from(levels.flatMap((level) => [level, level, level, 1]));
  const frame = { width: levels.length, height: 1, data };
  const { status, hazards, buffers } = run(shader, {
    inputs: { version: 1, values: { frame, histogram: new Uint32Array(256) }, dispatch: { workgroups: [2, 1, 1] } },
    read: ["histogram"],
  });
  expect({ status, hazards }).toEqual({ status: "finished", hazards: undefined });
  return Array.from(buffers?.histogram?.data ?? [], Number);
}

test("black goes into the first bin, and what is too bright into the last", () => {
  const counts = histogramOf([0, 0, 1000]);
  expect([counts[0], counts[255]]).toEqual([2, 1]);
});

test("every pixel is counted once, across workgroups", () => {
  const counts = histogramOf(Array.from({ length: 20 }, (_, x) => x / 4));
  expect(counts.reduce((sum, count) => sum + count)).toBe(20);
});
