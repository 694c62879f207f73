/** What an instruction does besides computing its result from its arguments. */
export enum Effect {
  /** Pure: it may be removed, merged, moved and run where it did not run before. */
  None = 0,
  /** Some arguments give undefined behaviour, so it must not run on a path that did not run it. */
  MayTrap = 1,
  /** The result depends on memory or on other state that can change. */
  Reads = 2,
  Writes = 4,
  /** It reads its neighbours in the quad, so it must not move into other control flow. */
  Derivative = 8,
  /** The set of invocations that arrive together is a hidden operand. */
  Subgroup = 16,
  /** Each execution is an event of its own: never removed, merged, repeated or reordered. */
  Ordered = 32,
  /** Each is a thing of its own, such as a variable: removed when unused, but never merged or moved. */
  Unique = 64,
  Opaque = MayTrap | Reads | Writes | Subgroup | Ordered,
  /** Running it again may give another result, or is an event in itself. */
  NotRepeatable = Reads | Writes | Subgroup | Ordered | Unique,
}
