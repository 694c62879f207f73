/** Which of the liberties that a module grants are taken: none, those that leave guards against NaN working, or all. */
export type FloatMode = "exact" | "finite" | "fast";

/** Throws unless `mode` is a `FloatMode`, which a caller in JavaScript may get wrong. */
export function checkFloatMode(mode: unknown): FloatMode {
  if (mode === "exact" || mode === "finite" || mode === "fast") return mode;
  const given = typeof mode === "string" ? `"${mode}"` : String(mode);
  throw new RangeError(`the float mode must be "exact", "finite" or "fast", not ${given}`);
}

/** What a rewrite may assume of a float instruction, as a bit mask. The first seven have `FPFastMathMode`'s bits. */
export enum Liberty {
  None = 0,
  NotNaN = 0x1,
  NotInf = 0x2,
  NSZ = 0x4,
  AllowRecip = 0x8,
  AllowContract = 0x10000,
  AllowReassoc = 0x20000,
  AllowTransform = 0x40000,
  SpecialValues = NotNaN | NotInf | NSZ,
  Rearranging = AllowRecip | AllowContract | AllowReassoc | AllowTransform,
  FastMath = SpecialValues | Rearranging,

  /** A result that is only bounded, as that of `Pow` is, may move within its bound. */
  Approximate = 0x100,
  /** Arithmetic may become a GLSL.std.450 instruction, which may lose a subnormal or the sign of a zero. */
  Library = 0x200,
  /** Nothing demands that subnormals be flushed. */
  KeepSubnormals = 0x400,
  /** Nothing demands a rounding other than nearest-even. */
  NearestEven = 0x800,
  /** Every entry point demands rounding toward zero. */
  TowardZero = 0x1000,
  /** Not `RelaxedPrecision`. */
  FullPrecision = 0x2000,
  /** A NaN may be lost where drivers lose it: a product with zero is zero, and `FMin` gives its other operand. */
  DropNaN = 0x4000,
}
