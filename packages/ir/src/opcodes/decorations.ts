import { Decoration } from "../grammar/generated/enums.js";

/** What a decoration on a computed value means for passes that move, merge or bypass it. */
export enum Bearing {
  /** It is part of what the instruction means, so it stays, and equal values must agree on it. */
  Meaning,
  /** It gives the driver leave to do less. Doing without it is always right, and adding it never. */
  Leave,
  /** It claims something of the value wherever the instruction runs now, which need not hold on other paths. */
  Claim,
  /** It claims that the invocations which run the instruction together agree on its value. */
  Agreement,
}

export function bearingOf(kind: Decoration): Bearing {
  switch (kind) {
    case Decoration.RelaxedPrecision:
      return Bearing.Leave;
    case Decoration.NoSignedWrap:
    case Decoration.NoUnsignedWrap:
    case Decoration.Alignment:
    case Decoration.AlignmentId:
    case Decoration.MaxByteOffset:
    case Decoration.MaxByteOffsetId:
      return Bearing.Claim;
    case Decoration.Uniform:
    case Decoration.UniformId:
      return Bearing.Agreement;
    default:
      return Bearing.Meaning;
  }
}
