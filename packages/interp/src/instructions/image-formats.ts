import { type Lane, POISON, type Scalar } from "@spirvana/fold";
import type { ImageFormat } from "@spirvana/ir";
import { enumerantName } from "@spirvana/ir/internal";
import { f16, Rounding } from "@spirvana/numeric";
import { clamp } from "../textures/sampler.js";
import { fromNumber, toNumber } from "../values/datum.js";
import type { ScalarType } from "../values/scalar-type.js";

/** What a read gives for one channel, given a way to get the value that was written to it. */
export type ChannelReader = (channel: number, written: () => Lane) => Lane;

/** A value as a channel of this many bits keeps it. Integers that do not fit are left to the device. */
function kept(value: number, bits: number, encoding: string): number | undefined {
  switch (encoding) {
    case "f": {
      if (bits === 16) return f16.toNumber(f16.fromNumber(value));
      // The small floats are halves without a sign and without their last bits.
      const half = f16.fromNumber(Math.max(0, value), Rounding.TowardZero);
      return f16.toNumber((half >> (15 - bits)) << (15 - bits));
    }
    case "i":
      return value === clamp(value, -(2 ** (bits - 1)), 2 ** (bits - 1) - 1) ? value : undefined;
    case "ui":
      return value === clamp(value, 0, 2 ** bits - 1) ? value : undefined;
    default: {
      const scale = 2 ** (encoding === "Snorm" ? bits - 1 : bits) - 1;
      return Math.round(clamp(value || 0, encoding === "Snorm" ? -1 : 0, 1) * scale) / scale + 0;
    }
  }
}

/** A format is read from its name: `Rgba8Snorm` or `R11fG11fB10f`. An unknown one keeps all that is written. */
export function channelReader(format: ImageFormat, type: ScalarType): ChannelReader {
  const name = enumerantName("ImageFormat", format);
  const encoding = /\d(\D*)$/.exec(name)?.[1];
  if (encoding === undefined) return (_, written) => written();
  const widths = [...name.matchAll(/([rgba]+)(\d+)/gi)].flatMap(([, channels = "", bits]) =>
    [...channels].map((): number => Number(bits)),
  );
  return (channel, written) => {
    const bits = widths[channel];
    if (bits === undefined) return fromNumber(type, channel === 3 ? 1 : 0);
    const lane = written();
    if (lane === POISON || bits >= 32) return lane;
    const value = kept(toNumber(type, lane as Scalar), bits, encoding);
    return value === undefined ? POISON : fromNumber(type, value);
  };
}
