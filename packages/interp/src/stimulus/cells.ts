import { type Lane, POISON } from "@spirvana/fold";
import { isNumber, type Leaf } from "../values/datum.js";
import { type ScalarType, U8 } from "../values/scalar-type.js";

export interface Cell {
  readonly type: ScalarType;
  readonly value: Leaf;
}

/** What lies under a sparse memory. */
export interface Backing {
  read(offset: number, type: ScalarType): Leaf;
}

const MIXED: number = -1;
const LARGEST_CELL: number = 8;

function byteOf({ value }: Cell, index: number): Lane {
  if (typeof value === "boolean") return Number(value);
  return isNumber(value) ? Number((BigInt(value) >> BigInt(8 * index)) & 0xffn) : POISON;
}

/**
 * Sparse little-endian memory that keeps each scalar whole, with its type and its poison, and falls back to bytes
 * only where accesses overlap in part.
 */
export class Cells {
  readonly byOffset = new Map<number, Cell>();
  /** While all cells have one size and are aligned to it, that size: then no access of that size straddles any. */
  private grain: number = 0;

  read(offset: number, type: ScalarType, backing: Backing): Leaf {
    const cell = this.byOffset.get(offset);
    if (cell?.type.size === type.size && (cell.type.kind === "bool") === (type.kind === "bool")) return cell.value;
    if (!cell && this.overlapping(offset, type.size).length === 0) return backing.read(offset, type);
    let bits = 0n;
    for (let at = offset + type.size - 1; at >= offset; at--) {
      const [start] = this.overlapping(at, 1);
      const byte = start === undefined ? backing.read(at, U8) : byteOf(this.byOffset.get(start) as Cell, at - start);
      if (typeof byte !== "number") return POISON;
      bits = (bits << 8n) | BigInt(byte);
    }
    return type.kind === "bool" ? bits !== 0n : type.bits.fromBigInt(bits);
  }

  write(offset: number, type: ScalarType, value: Leaf): void {
    if (this.byOffset.get(offset)?.type.size !== type.size) {
      for (const start of this.overlapping(offset, type.size)) {
        const old = this.byOffset.get(start) as Cell;
        this.byOffset.delete(start);
        for (let at = start; at < start + old.type.size; at++) {
          if (at < offset || at >= offset + type.size) this.put(at, U8, byteOf(old, at - start));
        }
      }
    }
    this.put(offset, type, value);
  }

  /** Writes where no other cell overlaps. */
  put(offset: number, type: ScalarType, value: Leaf): void {
    this.grain = this.isOnGrain(offset, type.size) ? type.size : MIXED;
    this.byOffset.set(offset, { type, value });
  }

  private isOnGrain(offset: number, size: number): boolean {
    return (this.grain === 0 || this.grain === size) && offset % size === 0;
  }

  /** Where the cells start that share a byte with a range. The range is known not to be exactly one cell. */
  private overlapping(offset: number, size: number): number[] {
    const starts: number[] = [];
    if (this.isOnGrain(offset, size) && !this.byOffset.has(offset)) return starts;
    for (let start = offset - LARGEST_CELL + 1; start < offset + size; start++) {
      const cell = this.byOffset.get(start);
      if (cell && start + cell.type.size > offset) starts.push(start);
    }
    return starts;
  }
}
