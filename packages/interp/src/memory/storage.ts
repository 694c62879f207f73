import { POISON } from "@spirvana/fold";
import { type Instruction, Op, pointeeOf } from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import type { Bits } from "@spirvana/numeric";
import type { Stimulus } from "../stimulus/stimulus.js";
import { type Datum, Handle, isNumber, type Leaf } from "../values/datum.js";
import { tooLarge, undefinedBehavior } from "../values/fault.js";
import type { ScalarType } from "../values/scalar-type.js";
import { type Layout, type Layouts, MOST_SLOTS, partLayout, partOffset } from "./layout.js";
import { Beyond, HostMemory, type Memory } from "./memory.js";
import { Pointer } from "./pointer.js";

/** The key of what raw addresses lead to. Its offsets are the addresses. */
export const DEVICE_MEMORY: string = "device memory";

/** Hears of each scalar that an instruction reads or writes. */
export interface Monitor {
  /** Gives what the instruction gets instead. */
  read(memory: Memory, offset: number, type: ScalarType, value: Leaf): Leaf;
  write(memory: Memory, offset: number, type: ScalarType, value: Leaf): void;
}

/** The memory of one run, and the ways through it: indexing, loads, stores and addresses. */
export class Storage {
  /** What the host can read afterwards, by key. */
  readonly resources = new Map<string, HostMemory>();
  readonly layouts: Layouts;
  monitor: Monitor | undefined;
  private readonly stimulus: Stimulus;
  private readonly pointerType: ScalarType;
  /** Each memory with an address has a stretch of this many, and starts in the middle of it. */
  private readonly stretch: number;
  private readonly addressed: Memory[] = [];

  constructor(stimulus: Stimulus, layouts: Layouts, pointerType: ScalarType) {
    this.stimulus = stimulus;
    this.layouts = layouts;
    this.pointerType = pointerType;
    this.stretch = pointerType.size === 8 ? 2 ** 36 : 2 ** 23;
  }

  resource(given: string): HostMemory {
    const key = this.stimulus.aliases.get(given) ?? given;
    let memory = this.resources.get(key);
    if (!memory) {
      memory = new HostMemory(this.stimulus.source(key));
      this.resources.set(key, memory);
    }
    return memory;
  }

  /** The elements of the runtime array at `pointer`. Behind a raw address it has no end. */
  runtimeLength({ memory, offset, layout }: Pointer): number {
    if (!(memory instanceof HostMemory) || memory.key === DEVICE_MEMORY) return Number.POSITIVE_INFINITY;
    const size = memory.source.sizeOr(offset + layout.stride * this.stimulus.style.arrayLength);
    return Math.max(0, Math.floor((size - offset) / layout.stride));
  }

  /** The pointer to one part of what `pointer` points at. */
  index(pointer: Pointer, index: number): Pointer {
    const { layout, offset } = pointer;
    let { memory } = pointer;
    const isRuntime = layout.kind === "sequence" && layout.count === Number.POSITIVE_INFINITY;
    if (index < 0 || index >= (isRuntime ? this.runtimeLength(pointer) : layout.count)) {
      if (layout.kind === "sequence" && memory instanceof HostMemory) memory = memory.outside();
      else if (!(memory instanceof Beyond)) undefinedBehavior(`index ${index} is out of range`);
    }
    const part = partLayout(layout, index);
    if (layout.kind !== "descriptors") return new Pointer(memory, offset + partOffset(layout, index), part);
    const element = this.resource(`${memory.key}${offset === 0 ? "" : `+${offset}`}[${index}]`);
    element.layout ??= part;
    element.name = memory.name && `${memory.name}[${index}]`;
    return new Pointer(element, 0, part);
  }

  read(memory: Memory, offset: number, type: ScalarType): Leaf {
    const value = memory.read(offset, type);
    return this.monitor ? this.monitor.read(memory, offset, type, value) : value;
  }

  write(memory: Memory, offset: number, type: ScalarType, value: Leaf): void {
    this.monitor?.write(memory, offset, type, value);
    memory.write(offset, type, value);
  }

  load(memory: Memory, offset: number, layout: Layout): Datum {
    if (layout.kind === "leaf") return this.loadLeaf(memory, offset, layout);
    const { count } = layout;
    if (count > MOST_SLOTS) tooLarge("an array value");
    if (layout.kind === "descriptors") {
      const array = new Pointer(memory, offset, layout);
      return tabulate(count, (i: number): Datum => this.load(this.index(array, i).memory, 0, partLayout(layout, i)));
    }
    const parts = new Array<Datum>(count);
    for (let i = 0; i < count; i++) parts[i] = this.load(memory, offset + partOffset(layout, i), partLayout(layout, i));
    return parts;
  }

  store(memory: Memory, offset: number, layout: Layout, value: Datum): void {
    if (layout.kind === "leaf") {
      const isAddress = layout.scalar.kind === "pointer" && memory.packing === "bytes" && value !== POISON;
      this.write(memory, offset, layout.scalar, isAddress ? this.addressOf(value as Pointer) : (value as Leaf));
      return;
    }
    const parts = value as readonly Datum[];
    for (let i = 0; i < parts.length; i++) {
      this.store(memory, offset + partOffset(layout, i), partLayout(layout, i), parts[i] as Datum);
    }
  }

  /** The same place, as a pointer of another type. */
  cast(memory: Memory, offset: number, pointerType: Instruction): Pointer {
    return new Pointer(memory, offset, this.layouts.of(pointeeOf(pointerType) ?? pointerType, memory.packing));
  }

  addressOf({ memory, offset }: Pointer): Bits {
    if (memory.key === DEVICE_MEMORY || memory instanceof Beyond) return this.pointerType.bits.fromNumber(offset);
    memory.address ??= (this.addressed.push(memory) + 0.5) * this.stretch;
    return this.pointerType.bits.fromNumber(memory.address + offset);
  }

  pointerAt(address: Bits, pointerType: Instruction): Pointer {
    const place = Number(address);
    const memory = this.addressed[Math.floor(place / this.stretch) - 1] ?? this.resource(DEVICE_MEMORY);
    return this.cast(memory, place - (memory.address ?? 0), pointerType);
  }

  private loadLeaf(memory: Memory, offset: number, { scalar, type, isVolatile }: Layout): Leaf {
    if (scalar.kind === "handle" && memory instanceof HostMemory) {
      const key = offset === 0 ? memory.key : `${memory.key}+${offset}`;
      return new Handle(key, type.op === Op.TypeSampledImage ? key : "", isVolatile);
    }
    const value = this.read(memory, offset, scalar);
    return scalar.kind === "pointer" && isNumber(value) ? this.pointerAt(value, type) : value;
  }
}
