/** The families that an opcode may belong to. The bits lie above those of `Effect`, so one word holds both. */
export enum OpClass {
  /** It declares a type. */
  Type = 1 << 7,
  /** It declares a constant or a specialization constant. */
  Constant = 1 << 8,
  /** It cannot stand inside a function. */
  OnlyGlobal = 1 << 9,
  /** It can stand outside a function. */
  MayBeGlobal = 1 << 10,
  Terminator = 1 << 11,
  /** Its operands may be ids of any kind, and not only values. */
  TakesAnyId = 1 << 12,
  /** Arithmetic, logic, a comparison, a conversion or a function of a mathematical library. */
  Computes = 1 << 13,
  /** It only takes values apart, puts them together or copies them. */
  Move = 1 << 14,
  /** Each lane of its result depends on that lane of each vector operand alone. */
  Lanewise = 1 << 15,
  Commutative = 1 << 16,
  /** A GPU does it in about one instruction for each lane. */
  Cheap = 1 << 17,
  IntegerComparison = 1 << 18,
  FloatComparison = 1 << 19,
  /** An access chain of any kind: typed or not, and stepping its base or not. */
  Chain = 1 << 20,
  Atomic = 1 << 21,
  /** It samples, fetches, gathers or reads texels. */
  ReadsTexels = 1 << 22,
  Gather = 1 << 23,
  /** Its coordinate has one more lane, by which the others are divided. */
  Projective = 1 << 24,
  RayQueryGetter = 1 << 25,
  /** Its first literal, if it has one, is a mask of `ImageOperands`. */
  HasTexelMask = 1 << 26,
  /** It can have masks of `MemoryAccess`. */
  HasAccessMask = 1 << 27,
  /** Some constants make it invalid where a computed operand would not: see `restrictionOf`. */
  Restricted = 1 << 28,
}
