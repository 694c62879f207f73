import { draw, InputError } from "@spirvana/interp";
import { decode, ExecutionModel } from "@spirvana/ir";

type Pixels = Uint8ClampedArray<ArrayBuffer>;

/** A fragment shader's first output over a square, before and after, on the same inputs. */
export interface Pictures {
  readonly side: number;
  readonly pixels: readonly [Pixels, Pixels];
  /** How many pixels are further apart than rounding. */
  readonly different: number;
  /** Why a picture ends early. */
  readonly fault: string | undefined;
}

/** Gives the reason if there is nothing to draw. */
export function drawPictures(before: Uint8Array, after: Uint8Array, side: number, seed: number): Pictures | string {
  const entry = decode(before).entryPoints.find(({ model }): boolean => model === ExecutionModel.Fragment)?.name;
  if (entry === undefined) return "Only a fragment shader can be drawn, and this module has none.";
  try {
    const options = { width: side, height: side, entry, seed };
    const [first, second] = [draw(before, options), draw(after, options)];
    return {
      side,
      pixels: [first.rgba, second.rgba],
      different: countDifferent(first.rgba, second.rgba),
      fault: first.message ?? second.message,
    };
  } catch (error) {
    if (error instanceof InputError) return `This shader cannot be drawn: ${error.message}.`;
    throw error;
  }
}

function countDifferent(first: Pixels, second: Pixels): number {
  const pixels = new Set<number>();
  for (const [at, channel] of first.entries()) if (Math.abs(channel - (second[at] as number)) > 1) pixels.add(at >> 2);
  return pixels.size;
}
