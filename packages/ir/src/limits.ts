/** The largest input we read, and the specification's universal limits. */
export const LIMITS = {
  /** Of a binary: what can be optimized within a heap of 2 GB, Node's default on a small machine. */
  inputBytes: 32 * 1024 * 1024,
  /** Of assembly or other text, which is several times as long as the binary that it spells. */
  textBytes: 128 * 1024 * 1024,
  idBound: 4_194_303,
  nestingDepth: 1023,
  instructionWords: 65_535,
  globalVariables: 65_535,
  localVariables: 524_287,
  structMembers: 16_383,
  switchCases: 16_383,
  structDepth: 255,
  indices: 255,
  parameters: 255,
  /** Ours: how many decorations the decoration groups of a module may stand for. */
  groupedDecorations: 1_048_575,
} as const;
