import { Decoration, Op } from "../grammar/generated/enums.js";
import { nameOf } from "../module/annotations.js";
import type { Instruction } from "../module/instruction.js";
import type { Module } from "../module/module.js";
import { laneCount, widthOf } from "../module/types.js";
import { wordsToString } from "../strings.js";
import { dataType, stageSlot } from "./data-types.js";
import type { DataType, MemberLayout, StructLayout } from "./reflection.js";

/** Pointers in a block are physical addresses, which Vulkan fixes at 64 bits. */
const POINTER_BYTES: number = 8;

type UnsizedMember = Omit<MemberLayout, "size">;

/** Numbers the structs that described types lead to, and lays them out. */
export class StructTable {
  private readonly indices = new Map<Instruction, number>();

  describe(type: Instruction): DataType {
    return dataType(type, (struct: Instruction): number => {
      if (!this.indices.has(struct)) this.indices.set(struct, this.indices.size);
      return this.indices.get(struct) as number;
    });
  }

  layouts(module: Module): StructLayout[] {
    const members: UnsizedMember[][] = [];
    // Describing a member may add structs, which this loop then reaches.
    for (const struct of this.indices.keys()) members.push(this.membersOf(struct));
    const layouts = new Array<StructLayout>(members.length);
    // A struct is declared after those that it holds, so their sizes are known by then.
    for (const struct of module.globals) {
      const index = this.indices.get(struct);
      if (index === undefined) continue;
      const sized = (members[index] as UnsizedMember[]).map(
        (member, at): MemberLayout => ({ ...member, size: sizeOf(member, struct.arg(at), layouts) }),
      );
      layouts[index] = { name: nameOf(struct) ?? null, size: endOf(sized), members: sized };
    }
    return layouts;
  }

  /** Sorts names and decorations by member in one walk: a search for each would be quadratic. */
  private membersOf(struct: Instruction): UnsizedMember[] {
    const names = new Map<number, string>();
    for (let name = struct.names; name; name = name.next) names.set(name.member, wordsToString(name.words));
    const decorations = struct.args().map((): Map<Decoration, number> => new Map());
    for (const { member, kind, literals } of struct.decorations) decorations[member]?.set(kind, literals[0] ?? 0);
    return decorations.map((own, member): UnsizedMember => {
      const read = (kind: Decoration): number | null => own.get(kind) ?? null;
      return {
        name: names.get(member) ?? null,
        type: this.describe(struct.arg(member)),
        offset: read(Decoration.Offset),
        matrixStride: read(Decoration.MatrixStride),
        isRowMajor: own.has(Decoration.RowMajor),
        ...stageSlot(read),
      };
    });
  }
}

function sizeOf(member: UnsizedMember, declared: Instruction, layouts: readonly StructLayout[]): number | null {
  const { type, offset, matrixStride, isRowMajor } = member;
  if (offset === null) return null;
  const [outermost] = type.dimensions;
  if (outermost) return outermost.isRuntime ? 0 : product(outermost.value, outermost.stride);
  switch (type.kind) {
    case "scalar":
    case "vector":
      return declared.op === Op.TypeBool ? null : (laneCount(declared) * widthOf(declared)) / 8;
    case "matrix":
      return product(isRowMajor ? type.rows : type.columns, matrixStride);
    case "struct":
      return layouts[type.struct]?.size ?? null;
    case "pointer":
      return POINTER_BYTES;
    default:
      return null;
  }
}

function product(count: number | null, stride: number | null): number | null {
  return count === null || stride === null ? null : count * stride;
}

function endOf(members: readonly MemberLayout[]): number | null {
  let end = 0;
  for (const { offset, size } of members) {
    if (offset === null || size === null) return null;
    end = Math.max(end, offset + size);
  }
  return end;
}
