import {
  Decoration,
  hasDecoration,
  type Instruction,
  isArrayType,
  Op,
  partCount,
  StorageClass,
  WHOLE,
  widthOf,
} from "@spirvana/ir";
import { innermostElement } from "@spirvana/ir/internal";
import { Holds } from "../../model/contents.js";
import { decorationValue } from "../../model/queries.js";
import * as is from "../../model/shapes.js";
import type { Validation } from "../../model/validation.js";

/** Vulkan's three measures of alignment. Outside Vulkan there is none, and a layout need only be complete. */
type Alignment = "scalar" | "base" | "extended" | "none";

/** A member of a struct, with what its decorations say. */
interface Member {
  readonly index: number;
  readonly type: Instruction;
  offset: number | undefined;
  matrixStride: number | undefined;
  isRowMajor: boolean | undefined;
  /** Whether an id gives its offset, which is then not known. */
  isSpecialized: boolean;
}

interface Extent {
  readonly size: number;
  readonly alignment: number;
}

const roundUp = (value: number, multiple: number): number => Math.ceil(value / multiple) * multiple;

/** Checks that a type in memory of this storage class has its offsets and strides, and that they are allowed. */
export function checkLayout(type: Instruction, storage: StorageClass, v: Validation): void {
  if (!v.isShader || (type.op !== Op.TypeStruct && !isArrayType(type))) return;
  v.once(layoutUnder, alignmentOf(type, storage, v)).checkRoot(type);
}

function layoutUnder(rules: Alignment, v: Validation): Layout {
  return new Layout(rules, v);
}

function alignmentOf(type: Instruction, storage: StorageClass, { isVulkan, options }: Validation): Alignment {
  if (!isVulkan || options.skipBlockLayout) return "none";
  if (storage === StorageClass.Workgroup ? options.workgroupScalarBlockLayout : options.scalarBlockLayout)
    return "scalar";
  const isUniformBlock = storage === StorageClass.Uniform && hasDecoration(type, Decoration.Block);
  return isUniformBlock && !options.uniformBufferStandardLayout ? "extended" : "base";
}

function membersOf(struct: Instruction): Member[] {
  const members = struct.args().map(
    (type, index): Member => ({
      index,
      type,
      offset: undefined,
      matrixStride: undefined,
      isRowMajor: undefined,
      isSpecialized: false,
    }),
  );
  for (const { kind, member: index, literals } of struct.decorations) {
    if (index === WHOLE) continue;
    const member = members[index] as Member;
    if (kind === Decoration.Offset) member.offset = literals[0];
    else if (kind === Decoration.OffsetIdEXT) member.isSpecialized = true;
    else if (kind === Decoration.MatrixStride) member.matrixStride = literals[0];
    else if (kind === Decoration.RowMajor || kind === Decoration.ColMajor)
      member.isRowMajor = kind === Decoration.RowMajor;
  }
  return members.sort((a, b): number => (a.offset ?? 0) - (b.offset ?? 0));
}

/** The layouts of a module under one measure of alignment. Only structs are recursed on, and their depth is limited. */
class Layout {
  private readonly rules: Alignment;
  private readonly v: Validation;
  /** Whether a vector need only be aligned as its lanes are, so long as it does not straddle 16 bytes. */
  private readonly isRelaxed: boolean;
  private readonly extents = new Map<Instruction, Extent>();
  /** For each struct, a bit for each start, modulo 16, at which it has been checked. */
  private readonly checked = new Map<Instruction, number>();

  constructor(rules: Alignment, v: Validation) {
    this.rules = rules;
    this.v = v;
    this.isRelaxed = rules !== "scalar" && (v.environment.release >= 11 || v.options.relaxBlockLayout === true);
  }

  checkRoot(type: Instruction): void {
    if (type.op === Op.TypeStruct) this.checkStruct(type, 0);
    else if (innermostElement(type).op !== Op.TypeMatrix) this.checkInside(type, undefined, 0);
  }

  private checkStruct(struct: Instruction, start: number): void {
    const { v, rules } = this;
    const bit = 1 << (this.isRelaxed ? start % 16 : 0);
    const done = this.checked.get(struct) ?? 0;
    if (done & bit) return;
    this.checked.set(struct, done | bit);
    let end = 0;
    let previous: Member | undefined;
    for (const member of v.once(membersOf, struct)) {
      const { index, type, offset } = member;
      if (offset === undefined && !member.isSpecialized)
        v.report(struct, "missing-layout", { member: index, decoration: "Offset" });
      if (innermostElement(type).op === Op.TypeMatrix) this.checkMatrix(struct, member);
      this.checkInside(type, member, start + (offset ?? 0));
      if (offset === undefined || rules === "none") continue;
      const { size, alignment: whole } = this.extentOf(type, member);
      const isLoose = this.isRelaxed && is.isVector(type);
      const alignment = isLoose ? this.extentOf(type.arg0, member).alignment : whole;
      let fit = roundUp(Math.max(offset, end), alignment);
      if (isLoose && straddles(start + fit, size)) fit = roundUp(start + fit, 16) - start;
      if (previous?.type.op === Op.TypeRuntimeArray) v.report(struct, "runtime-array-place", { array: previous.type });
      else if (offset % alignment !== 0)
        v.report(struct, "member-alignment", { member: index, offset, alignment, rules, fit });
      else if (offset < end)
        v.report(struct, "member-overlap", { member: index, offset, previous: (previous as Member).index, rules, fit });
      else if (offset !== fit) v.report(struct, "member-straddle", { member: index, offset, fit });
      // A member that must move is no reason to move the next.
      if (offset !== fit) continue;
      const isPadded = rules !== "scalar" && !is.isVector(type);
      end = isPadded ? roundUp(offset + size, whole) : offset + size;
      previous = member;
    }
  }

  private checkMatrix(struct: Instruction, member: Member): void {
    const { v, rules } = this;
    const { index, matrixStride: stride } = member;
    if (member.isRowMajor === undefined)
      v.report(struct, "missing-layout", { member: index, decoration: "RowMajor or ColMajor" });
    if (stride === undefined) v.report(struct, "missing-layout", { member: index, decoration: "MatrixStride" });
    if (stride === undefined || rules === "none") return;
    const { alignment } = this.extentOf(innermostElement(member.type), member);
    if (stride % alignment !== 0)
      v.report(struct, "matrix-stride", { member: index, stride, alignment, rules, fit: roundUp(stride, alignment) });
  }

  /** Checks the strides of the arrays that a type is, and then the struct at the bottom of them. */
  private checkInside(type: Instruction, member: Member | undefined, start: number): void {
    const { v, rules } = this;
    const arrays: Instruction[] = [];
    let element = type;
    for (; isArrayType(element); element = element.arg0) arrays.push(element);
    let extent = arrays.length === 0 || rules === "none" ? undefined : this.extentOf(element, member);
    for (const array of arrays.toReversed()) {
      const stride = decorationValue(array, Decoration.ArrayStride);
      const mayLack = rules === "none" && array.op === Op.TypeRuntimeArray;
      if (
        stride === undefined &&
        !mayLack &&
        !(v.holds(array) & (Holds.Block | Holds.Descriptor)) &&
        !hasDecoration(array, Decoration.ArrayStrideIdEXT)
      )
        v.report(array, "missing-stride");
      if (extent === undefined) continue;
      const { size } = extent;
      extent = this.arrayExtent(array, extent);
      const fit = roundUp(Math.max(stride ?? 0, size, 1), extent.alignment);
      if (stride !== undefined && stride !== fit)
        v.report(array, "array-stride", { stride, size, alignment: extent.alignment, rules, fit });
    }
    if (element.op !== Op.TypeStruct) return;
    const innermost = arrays.at(-1);
    const stride = innermost === undefined ? 0 : (decorationValue(innermost, Decoration.ArrayStride) ?? 0);
    const count = innermost === undefined || stride % 16 === 0 ? 1 : Math.min(partCount(innermost) ?? 1, 16);
    for (let i = 0; i < count; i++) this.checkStruct(element, start + i * stride);
  }

  private extentOf(type: Instruction, member: Member | undefined): Extent {
    if (isArrayType(type)) {
      const arrays: Instruction[] = [];
      for (let array = type; isArrayType(array); array = array.arg0) arrays.push(array);
      const element = this.extentOf(innermostElement(type), member);
      return arrays.reduceRight((inner, array): Extent => this.arrayExtent(array, inner), element);
    }
    if (type.op === Op.TypeStruct) return this.extents.get(type) ?? this.structExtent(type);
    if (type.op !== Op.TypeMatrix) return this.lanesExtent(is.componentOf(type), is.lanesOf(type) ?? 1);
    const [columns, rows] = [type.literal(0), type.arg0.literal(0)];
    const { size, alignment } = this.lanesExtent(type.arg0.arg0, member?.isRowMajor ? columns : rows);
    const count = member?.isRowMajor ? rows : columns;
    return { size: (count - 1) * (member?.matrixStride ?? size) + size, alignment: this.widened(alignment) };
  }

  private lanesExtent(scalar: Instruction, lanes: number): Extent {
    // The size of a descriptor is the device's to say.
    const bytes =
      scalar.op === Op.TypePointer || scalar.op === Op.TypeUntypedPointerKHR ? 8 : Math.ceil(widthOf(scalar) / 8);
    const factor = this.rules === "scalar" ? 1 : lanes > 2 ? 4 : Math.max(lanes, 1);
    return { size: bytes * lanes, alignment: Math.max(bytes, 1) * factor };
  }

  /** An array whose length is not known counts as empty. */
  private arrayExtent(array: Instruction, element: Extent): Extent {
    const length = partCount(array);
    const stride = decorationValue(array, Decoration.ArrayStride) ?? element.size;
    return {
      size: length === undefined ? 0 : (length - 1) * stride + element.size,
      alignment: this.widened(element.alignment),
    };
  }

  private structExtent(struct: Instruction): Extent {
    let size = 0;
    let alignment = 1;
    for (const member of this.v.once(membersOf, struct)) {
      const extent = this.extentOf(member.type, member);
      size = Math.max(size, (member.offset ?? 0) + extent.size);
      alignment = Math.max(alignment, extent.alignment);
    }
    const extent = { size, alignment: this.widened(alignment) };
    this.extents.set(struct, extent);
    return extent;
  }

  private widened(alignment: number): number {
    return this.rules === "extended" ? roundUp(alignment, 16) : alignment;
  }
}

function straddles(start: number, size: number): boolean {
  return size > 16 ? start % 16 !== 0 : (start % 16) + size > 16;
}
