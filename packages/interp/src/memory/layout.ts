import {
  Decoration,
  decorationOf,
  hasDecoration,
  type Instruction,
  isArrayType,
  isPointerType,
  Op,
  Scope,
} from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import type { Datum, Leaf } from "../values/datum.js";
import { tooLarge, undefinedBehavior, unsupported } from "../values/fault.js";
import { HANDLE, laneTypeOf, type ScalarType } from "../values/scalar-type.js";

/**
 * How offsets are counted. Memory that the host sees, or that pointer casts can reinterpret, counts `bytes`, by its
 * decorations or else by OpenCL's alignment. Other memory counts `slots`, one for each scalar.
 */
export type Packing = "bytes" | "slots";

/** Where the parts of a type lie in memory. */
export interface Layout {
  /** An array of `descriptors` has a memory of its own for each element. */
  readonly kind: "leaf" | "sequence" | "struct" | "descriptors";
  readonly type: Instruction;
  /** Of a leaf. */
  readonly scalar: ScalarType;
  readonly size: number;
  readonly alignment: number;
  /** The number of parts: infinite for a runtime array. */
  readonly count: number;
  readonly stride: number;
  /** The members of a struct, or the one element type of an array, vector or matrix. */
  readonly parts: readonly Layout[];
  readonly offsets: readonly number[];
  readonly isVolatile: boolean;
}

/** What a struct's member says of the matrices in it. */
interface MatrixLayout {
  readonly stride: number;
  readonly isRowMajor: boolean;
}

const roundUp = (value: number, unit: number): number => Math.ceil(value / unit) * unit;

export function partLayout(layout: Layout, index: number): Layout {
  return layout.parts[layout.kind === "struct" ? index : 0] as Layout;
}

/** Whether this is an image, a sampler or the like, or an array of them. */
export function holdsHandles(layout: Layout): boolean {
  if (layout.kind === "descriptors") return holdsHandles(partLayout(layout, 0));
  return layout.kind === "leaf" && layout.scalar === HANDLE;
}

export function partOffset(layout: Layout, index: number): number {
  return layout.kind === "struct" ? (layout.offsets[index] as number) : index * layout.stride;
}

/** A value of the layout's type, from a function that gives each leaf by its offset. */
export function build(layout: Layout, leaf: (layout: Layout, offset: number) => Leaf, offset: number = 0): Datum {
  if (layout.kind === "leaf") return leaf(layout, offset);
  if (layout.count > MOST_SLOTS) tooLarge("an array value");
  return tabulate(
    layout.count,
    (i: number): Datum => build(partLayout(layout, i), leaf, offset + partOffset(layout, i)),
  );
}

/** Visits each scalar in the order of its type. A runtime array goes on as far as it fits before `end`. */
export function forEachScalar(
  layout: Layout,
  offset: number,
  end: number,
  visit: (offset: number, type: ScalarType) => void,
): void {
  if (layout.kind === "leaf") visit(offset, layout.scalar);
  const count = Number.isFinite(layout.count) ? layout.count : Math.floor((end - offset) / layout.stride);
  for (let i = 0; i < count; i++) forEachScalar(partLayout(layout, i), offset + partOffset(layout, i), end, visit);
}

/** The runtime array that a layout is or ends in. */
export function tailOf(layout: Layout): { readonly offset: number; readonly array: Layout } | undefined {
  const isStruct = layout.kind === "struct" && layout.count > 0;
  const array = isStruct ? partLayout(layout, layout.count - 1) : layout;
  if (Number.isFinite(array.count)) return undefined;
  return { offset: isStruct ? partOffset(layout, layout.count - 1) : 0, array };
}

/** The most scalars in one variable that has no explicit layout. */
export const MOST_SLOTS: number = 1 << 22;

export function asVolatile(layout: Layout): Layout {
  return { ...layout, parts: layout.parts.map(asVolatile), isVolatile: true };
}

export function sequence(type: Instruction, element: Layout, count: number, stride: number = element.size): Layout {
  const size = Number.isFinite(count) ? count * stride : 0;
  return { ...element, kind: "sequence", type, size, count, stride, parts: [element], offsets: [] };
}

export function isBlock(type: Instruction): boolean {
  return hasDecoration(type, Decoration.Block) || hasDecoration(type, Decoration.BufferBlock);
}

/** The layouts of one module's types, under one choice of specialization constants. */
export class Layouts {
  private readonly known = { bytes: new Map<Instruction, Layout>(), slots: new Map<Instruction, Layout>() };
  private readonly resources = new Map<Instruction, Layout>();
  private readonly pointer: ScalarType;
  private readonly numberOf: (constant: Instruction) => number;
  private readonly subgroupSize: number;

  constructor(pointer: ScalarType, subgroupSize: number, numberOf: (constant: Instruction) => number) {
    this.pointer = pointer;
    this.subgroupSize = subgroupSize;
    this.numberOf = numberOf;
  }

  of(type: Instruction, packing: Packing): Layout {
    const known = this.known[packing];
    let layout = known.get(type);
    if (!layout) {
      layout = this.compute(type, packing, null);
      known.set(type, layout);
    }
    return layout;
  }

  /** The layout of what a binding holds: as `of`, but arrays around a block or a handle are arrays of descriptors. */
  ofResource(type: Instruction): Layout {
    if (!isArrayType(type)) return this.of(type, "bytes");
    const layout = this.resources.get(type) ?? this.ofResourceArray(type);
    this.resources.set(type, layout);
    return layout;
  }

  private ofResourceArray(type: Instruction): Layout {
    const element = this.ofResource(type.arg0);
    const isDescriptor = element.kind === "descriptors" || isBlock(element.type) || holdsHandles(element);
    if (!isDescriptor) return this.of(type, "bytes");
    return { ...sequence(type, element, this.lengthOf(type), 0), kind: "descriptors" };
  }

  /** The rows and columns of a cooperative matrix. */
  shapeOf(matrix: Instruction): [rows: number, columns: number] {
    const [rows, columns] = [this.numberOf(matrix.arg(2)), this.numberOf(matrix.arg(3))];
    if (rows < 1 || columns < 1) undefinedBehavior("a specialization constant gives a matrix no elements");
    return rows * columns > MOST_SLOTS ? tooLarge("a cooperative matrix") : [rows, columns];
  }

  /** The elements of a cooperative matrix are dealt out to the lanes of a subgroup, row by row. Each gets this many. */
  private shareOf(matrix: Instruction): number {
    if (this.numberOf(matrix.arg1) !== Scope.Subgroup) unsupported("it has matrices that a whole workgroup shares");
    const [rows, columns] = this.shapeOf(matrix);
    return Math.ceil((rows * columns) / this.subgroupSize);
  }

  lengthOf(array: Instruction): number {
    if (array.op === Op.TypeRuntimeArray) return Number.POSITIVE_INFINITY;
    const length = this.numberOf(array.arg1);
    return length >= 1 ? length : undefinedBehavior("a specialization constant gives an array no elements");
  }

  /** A decoration's number, given as a literal or by an id. */
  private parameter(type: Instruction, literal: Decoration, byId: Decoration, member?: number): number | undefined {
    const id = decorationOf(type, byId, member)?.ids[0];
    return id ? this.numberOf(id) : decorationOf(type, literal, member)?.literals[0];
  }

  private compute(type: Instruction, packing: Packing, matrix: MatrixLayout | null): Layout {
    const inBytes = packing === "bytes";
    switch (type.op) {
      case Op.TypeVector: {
        const lanes = sequence(type, this.of(type.arg0, packing), type.literal(0));
        const size = lanes.stride * (lanes.count === 3 ? 4 : lanes.count);
        return inBytes ? { ...lanes, size, alignment: size } : lanes;
      }
      case Op.TypeMatrix: {
        const column = this.of(type.arg0, packing);
        if (!matrix?.isRowMajor) return sequence(type, column, type.literal(0), matrix?.stride);
        const columns = sequence(type, { ...column, stride: matrix.stride }, type.literal(0), column.stride);
        return { ...columns, size: matrix.stride * column.count };
      }
      case Op.TypeArray:
      case Op.TypeRuntimeArray: {
        const element = matrix ? this.compute(type.arg0, packing, matrix) : this.of(type.arg0, packing);
        const stride = inBytes ? this.parameter(type, Decoration.ArrayStride, Decoration.ArrayStrideIdEXT) : undefined;
        return sequence(type, element, this.lengthOf(type), stride);
      }
      case Op.TypeStruct:
        return this.struct(type, packing);
      case Op.TypeCooperativeMatrixKHR:
      case Op.TypeCooperativeMatrixNV:
        return sequence(type, this.of(type.arg0, packing), this.shareOf(type));
      case Op.TypeVectorIdEXT:
        return unsupported("it has cooperative vectors");
      default: {
        const scalar = isPointerType(type) ? this.pointer : (laneTypeOf(type) ?? HANDLE);
        const size = inBytes ? scalar.size : 1;
        return { ...emptyStruct(type), kind: "leaf", scalar, size, alignment: size };
      }
    }
  }

  private struct(type: Instruction, packing: Packing): Layout {
    const isPacked = hasDecoration(type, Decoration.CPacked);
    const offsets: number[] = [];
    let [end, alignment] = [0, 1];
    const parts = type.args().map((memberType: Instruction, index: number): Layout => {
      const has = (kind: Decoration): boolean => decorationOf(type, kind, index) !== undefined;
      const stride = packing === "bytes" ? decorationOf(type, Decoration.MatrixStride, index)?.literals[0] : undefined;
      const member =
        stride === undefined
          ? this.of(memberType, packing)
          : this.compute(memberType, packing, { stride, isRowMajor: has(Decoration.RowMajor) });
      const declared =
        packing === "bytes" ? this.parameter(type, Decoration.Offset, Decoration.OffsetIdEXT, index) : undefined;
      const offset = declared ?? (isPacked ? end : roundUp(end, member.alignment));
      offsets.push(offset);
      end = Math.max(end, offset + member.size);
      if (!isPacked) alignment = Math.max(alignment, member.alignment);
      return has(Decoration.Volatile) ? asVolatile(member) : member;
    });
    const isVolatile = parts.some((part: Layout): boolean => part.isVolatile);
    const size = roundUp(end, alignment);
    return { ...emptyStruct(type), size, alignment, count: parts.length, parts, offsets, isVolatile };
  }
}

function emptyStruct(type: Instruction): Layout {
  return {
    kind: "struct",
    type,
    scalar: HANDLE,
    size: 0,
    alignment: 1,
    count: 0,
    stride: 0,
    parts: [],
    offsets: [],
    isVolatile: false,
  };
}
