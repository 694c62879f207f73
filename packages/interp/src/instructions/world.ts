// What lies outside the shader, as smooth functions. The operands of a request are weighed and summed to a phase, and
// each lane of the answer is a wave over that phase. So a small change of any operand changes the answer a little.
import { POISON, type Scalar } from "@spirvana/fold";
import { hashText, mix, toFraction } from "@spirvana/numeric/internal";
import { build, type Layout } from "../memory/layout.js";
import { type Datum, fromNumber, Handle, type Leaf, lanesOf, toNumber } from "../values/datum.js";
import type { ScalarType } from "../values/scalar-type.js";

/** One operand's part of a phase: NaN if it is poison, and nothing if it is zero. `role` tells operands apart. */
export function weigh(seed: number, role: number, type: ScalarType | null, value: Datum): number {
  if (value instanceof Handle) return toFraction(hashText(hashText(mix(seed, role), value.key), value.sampler)) * 16;
  let phase = 0;
  lanesOf(value).forEach((lane, index: number): void => {
    if (lane === POISON) phase = Number.NaN;
    else if (type) {
      const number = toNumber(type, lane);
      // An integer is taken by its low bits, whichever signedness its type has.
      const amount = type.format ? (Number.isFinite(number) ? number : 0) : Number(BigInt.asIntN(16, BigInt(lane)));
      phase += amount * (0.15 + 0.5 * toFraction(mix(mix(seed, role), index)));
    }
  });
  return phase;
}

/** Rises from 0 to 1 and falls again, once for each unit, with no corner. */
function wave(phase: number): number {
  const ramp = Math.abs(2 * (phase - Math.floor(phase)) - 1);
  return ramp * ramp * (3 - 2 * ramp);
}

/** Most worlds answer between 0 and 1. Some rest at both ends, as masks do, and some go beyond them. */
function stretch(seed: number, level: number): number {
  switch (mix(seed, 0) % 8) {
    case 0:
    case 1:
      return Math.min(1, Math.max(0, 2 * level - 0.5));
    case 2:
      return 4 * level - 1;
    default:
      return 0.02 + 0.96 * level;
  }
}

function answerLane(seed: number, type: ScalarType, level: number): Scalar {
  if (type.format) return fromNumber(type, stretch(seed, level));
  const step = Math.floor(level * (type.kind === "bool" ? 1.99 : 3.99));
  // Integers are small, as indices must be. Some worlds add the high bits that flags are kept in.
  const flags =
    type.kind !== "bool" && step !== 0 && mix(seed, 1) % 4 === 0
      ? mix(seed, step) & (mix(seed, 2) % 2 === 0 ? 0x80000000 : 0xfffffffc)
      : 0;
  return fromNumber(type, step | flags);
}

/** The answer to a request, as a value with this layout. `topic` tells requests with the same operands apart. */
export function answer(seed: number, topic: number, phase: number, layout: Layout): Datum {
  return build(layout, ({ scalar }: Layout, slot: number): Leaf => {
    if (!Number.isFinite(phase) || scalar.kind === "pointer" || scalar.kind === "handle") return POISON;
    const hash = mix(mix(seed, topic), slot);
    return answerLane(seed, scalar, wave(phase * (0.5 + toFraction(hash)) + toFraction(mix(hash, 1))));
  });
}
