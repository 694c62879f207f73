import { POISON } from "@spirvana/fold";
import { type Backing, Cells } from "../stimulus/cells.js";
import type { Source } from "../stimulus/stimulus.js";
import { fromNumber, type Leaf } from "../values/datum.js";
import { tooLarge, undefinedBehavior } from "../values/fault.js";
import type { ScalarType } from "../values/scalar-type.js";
import { forEachScalar, type Layout, MOST_SLOTS, type Packing } from "./layout.js";

const UNINITIALIZED: Backing = { read: (): Leaf => POISON };

/** A variable, a buffer or the texels of an image. */
export abstract class Memory implements Backing {
  /** Names it in a way that is the same in both modules. It is empty for memory that nothing outside can name. */
  readonly key: string;
  readonly packing: Packing;
  /** What it holds, where that is declared. */
  layout: Layout | null;
  /** What it held before the run. */
  readonly backing: Backing;
  /** What the module calls it. */
  name: string = "";
  /** Where it starts in the address space, once that was asked for. */
  address: number | null = null;
  /** Whether several invocations can reach it, and any may write. */
  isShared: boolean = false;

  constructor(key: string, packing: Packing, layout: Layout | null, backing: Backing = UNINITIALIZED) {
    this.backing = backing;
    this.key = key;
    this.packing = packing;
    this.layout = layout;
  }

  /** Whether a scalar lies past an end that only the run knows. */
  isOutside(_offset: number, _type: ScalarType): boolean {
    return false;
  }

  abstract read(offset: number, type: ScalarType): Leaf;
  abstract write(offset: number, type: ScalarType, value: Leaf): void;
  /** Whether the run has written the scalar that starts at an offset. */
  abstract isWritten(offset: number): boolean;
  /** Visits at least every scalar that was written. */
  abstract forEachWritten(visit: (offset: number, type: ScalarType) => void): void;
}

/** A variable that is only ever accessed as its own type. */
export class SlotMemory extends Memory {
  private readonly slots: (Leaf | undefined)[];

  constructor(key: string, layout: Layout, backing?: Backing) {
    super(key, "slots", layout, backing);
    if (layout.size > MOST_SLOTS) tooLarge(`a variable of ${layout.size} scalars`);
    this.slots = new Array(layout.size);
  }

  read(offset: number, type: ScalarType): Leaf {
    return this.slots[offset] ?? this.backing.read(offset, type);
  }

  write(offset: number, _type: ScalarType, value: Leaf): void {
    this.slots[offset] = value;
  }

  isWritten(offset: number): boolean {
    return this.slots[offset] !== undefined;
  }

  forEachWritten(visit: (offset: number, type: ScalarType) => void): void {
    forEachScalar(this.layout as Layout, 0, 0, (offset: number, type: ScalarType): void => {
      if (this.isWritten(offset)) visit(offset, type);
    });
  }
}

/** A variable with an explicit layout, or one of a kernel. */
export class ByteMemory extends Memory {
  protected readonly cells = new Cells();
  /** The size in bytes. */
  limit: number;

  constructor(key: string, layout: Layout | null, limit: number, backing?: Backing) {
    super(key, "bytes", layout, backing);
    this.limit = limit;
  }

  read(offset: number, type: ScalarType): Leaf {
    if (this.isOutside(offset, type)) return this.outside().read(offset, type);
    return this.cells.read(offset, type, this.backing);
  }

  write(offset: number, type: ScalarType, value: Leaf): void {
    if (this.isOutside(offset, type)) this.outside().write(offset, type, value);
    else this.cells.write(offset, type, value);
  }

  override isOutside(offset: number, type: ScalarType): boolean {
    return offset < 0 || offset + type.size > this.limit;
  }

  isWritten(offset: number): boolean {
    return this.cells.byOffset.has(offset);
  }

  forEachWritten(visit: (offset: number, type: ScalarType) => void): void {
    for (const [offset, { type }] of this.cells.byOffset) visit(offset, type);
  }

  /** What an access out of range reaches. */
  outside(): Memory {
    return undefinedBehavior("an access lies outside its variable");
  }
}

/** Memory that the host fills beforehand and reads afterwards. */
export class HostMemory extends ByteMemory {
  readonly source: Source;
  private beyond: Beyond | null = null;

  constructor(source: Source) {
    super(source.key, null, Number.MAX_SAFE_INTEGER, source);
    this.source = source;
    this.isShared = true;
  }

  override outside(): Memory {
    this.beyond ??= new Beyond(this);
    return this.beyond;
  }
}

/**
 * What lies out of a buffer's range: reads give zero and writes are dropped. Reading back such a write gives poison,
 * since an optimizer may forward it.
 */
export class Beyond extends Memory {
  readonly buffer: HostMemory;
  private readonly written = new Set<number>();

  constructor(buffer: HostMemory) {
    super(`beyond ${buffer.key}`, "bytes", null);
    this.buffer = buffer;
  }

  isWritten(offset: number): boolean {
    return this.written.has(offset);
  }

  read(offset: number, type: ScalarType): Leaf {
    return this.isWritten(offset) ? POISON : fromNumber(type, 0);
  }

  write(offset: number): void {
    this.written.add(offset);
  }

  forEachWritten(): void {}
}
