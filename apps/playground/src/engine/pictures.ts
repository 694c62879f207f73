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

/** Made-up inputs often leave a picture black or discarded, so each round takes the best of this many small ones. */
const [TRIALS, TRIAL_SIDE]: readonly [number, number] = [24, 6];

/** Gives the reason if there is nothing to draw. Each round has other inputs. */
export function drawPictures(before: Uint8Array, after: Uint8Array, side: number, round: number): Pictures | string {
  const module = decode(before);
  const entry = module.entryPoints.find(({ model }): boolean => model === ExecutionModel.Fragment)?.name;
  if (entry === undefined) return "Only a fragment shader can be drawn, and this module has none.";
  try {
    const seeds = Array.from({ length: TRIALS }, (_, trial: number): number => round * TRIALS + trial);
    const scores = seeds.map((seed: number): number =>
      countShades(draw(module, { width: TRIAL_SIDE, height: TRIAL_SIDE, entry, seed }).rgba),
    );
    const options = { width: side, height: side, entry, seed: seeds[scores.indexOf(Math.max(...scores))] };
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

/** Of those that the eye can tell apart. */
function countShades(pixels: Pixels): number {
  const shades = new Set<string>();
  for (let at = 0; at < pixels.length; at += 4) {
    const alpha = (pixels[at + 3] as number) / 255;
    shades.add(Array.from(pixels.subarray(at, at + 3), (channel): number => (channel * alpha) >> 3).join());
  }
  return shades.size;
}

function countDifferent(first: Pixels, second: Pixels): number {
  const pixels = new Set<number>();
  for (const [at, channel] of first.entries()) if (Math.abs(channel - (second[at] as number)) > 1) pixels.add(at >> 2);
  return pixels.size;
}
