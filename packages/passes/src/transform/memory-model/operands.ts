import type { Instruction, Use } from "@spirvana/ir";
import { instructionInfo } from "@spirvana/ir/internal";

/** The arguments that an instruction always has and that the grammar gives this kind. */
export function operandsOfKind(inst: Instruction, kind: "IdScope" | "IdMemorySemantics"): Use[] {
  const info = instructionInfo(inst.op);
  return inst
    .operands()
    .filter(
      (_: Use, index: number): boolean => index < (info?.leadingIds ?? 0) && info?.operands[index]?.kind.name === kind,
    );
}

/** Sets bits in the mask that is an instruction's first literal, which it may have left out. */
export function addMaskBits(inst: Instruction, bits: number): void {
  inst.literals = withBits(inst.literals, bits);
}

/** A mask and its literal operands, with more bits set. */
export function withBits([mask = 0, ...operands]: readonly number[], bits: number): number[] {
  return [(mask | bits) >>> 0, ...operands];
}
