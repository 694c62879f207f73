import { Op } from "../../grammar/generated/enums.js";
import type { Instruction } from "../../module/instruction.js";
import { laneCount, partCount, scalarOf, widthOf } from "../../module/types.js";

/**
 * The sizes of types with no padding, with four bytes for a boolean and a specialized length at its default. What has no
 * size that a module can tell, such as a pointer, an image or a ray query, counts as nothing.
 */
export class PackedSizes {
  private readonly known = new Map<Instruction, number>();

  bytesOf(type: Instruction): number {
    return this.known.get(type) ?? this.measure(type);
  }

  /** The 32-bit registers that a value takes. */
  registersOf(value: Instruction): number {
    return Math.ceil(this.bytesOf(value.valueType) / 4);
  }

  private measure(type: Instruction): number {
    const { known } = this;
    for (const pending = [type]; !known.has(type); ) {
      const whole = pending.at(-1) as Instruction;
      const parts = partTypesOf(whole);
      const missing = parts.filter((part: Instruction): boolean => !known.has(part));
      for (const part of missing) pending.push(part);
      if (missing.length !== 0) continue;
      const each = parts.reduce((sum, part): number => sum + (known.get(part) as number), bytesOfLanes(whole));
      known.set(pending.pop() as Instruction, each * repeatsOf(whole));
    }
    return known.get(type) as number;
  }
}

function partTypesOf(type: Instruction): Instruction[] {
  if (type.op === Op.TypeStruct) return type.args();
  return type.op === Op.TypeArray || type.op === Op.TypeMatrix ? [type.arg0] : [];
}

function bytesOfLanes(type: Instruction): number {
  return laneCount(type) * (scalarOf(type).op === Op.TypeBool ? 4 : widthOf(type) / 8);
}

function repeatsOf(type: Instruction): number {
  if (type.op !== Op.TypeArray && type.op !== Op.TypeMatrix) return 1;
  return partCount(type) ?? (type.arg1.op === Op.SpecConstant ? type.arg1.literal(0) : 1);
}
