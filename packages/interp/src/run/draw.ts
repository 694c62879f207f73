import type { Module } from "@spirvana/ir";
import type { Drawing } from "../inputs/file.js";
import { type RunOptions, type RunResult, run } from "./run.js";

/** What `draw` draws, and how. */
export interface DrawOptions extends RunOptions, Drawing {
  /** The name or key of the output. The default is `location 0`. */
  readonly output?: string | undefined;
}

/** A run's result with its picture, which is ready for `new ImageData(rgba, width, height)`. */
export interface DrawResult extends RunResult {
  readonly width: number;
  readonly height: number;
  readonly rgba: Uint8ClampedArray<ArrayBuffer>;
}

/**
 * Draws a fragment shader over a rectangle. A float input that is not given runs from (0, 0) at the top left to (1, 1)
 * at the bottom right, with 1 in its other lanes. If the run ends early, the picture has what was drawn until then.
 *
 * @example
 * const { rgba, width, height } = draw(bytes, { width: 64, height: 64, inputs: { version: 1, values: { albedo } } });
 */
export function draw(module: Module | Uint8Array, options: DrawOptions): DrawResult {
  const { width, height, corners, output = "location 0", inputs = { version: 1 }, read = [] } = options;
  const drawn = { ...inputs, stage: "Fragment", draw: { width, height, corners: corners ?? inputs.draw?.corners } };
  const result = run(module, { mostEvents: 0, ...options, inputs: drawn, read: [...read, output] });
  const data = result.pictures?.[output]?.data ?? new Float32Array(4 * width * height);
  return { ...result, width, height, rgba: Uint8ClampedArray.from(data, (channel: number): number => 255 * channel) };
}
