import type { Instruction } from "@spirvana/ir";
import type { Layout } from "../memory/layout.js";
import { type Memory, SlotMemory } from "../memory/memory.js";
import type { Storage } from "../memory/storage.js";
import { coordinates, type Triple } from "../stimulus/stimulus.js";
import type { Datum } from "../values/datum.js";
import type { Execution, ShaderEvent } from "./execution.js";

/** A value that goes with an event. The key is the same in both modules, and the name is for people. */
export interface EventValue {
  readonly key: string;
  readonly name?: string;
  readonly type: Instruction;
  readonly value: Datum;
}

export type Registers = Datum[];

/** Carries out one instruction. */
export type Step = (registers: Registers, invocation: Invocation) => void;

/** An instruction that invocations carry out together. */
export interface Collective {
  readonly scope: "subgroup" | "workgroup";
  /** Runs once for those that arrived, in the order of their indices. */
  readonly apply: (members: readonly Invocation[]) => void;
}

/** Invocations that run together: a workgroup, a patch or a quad. */
export interface Workgroup {
  readonly execution: Execution;
  readonly index: number;
  readonly size: number;
  /** The memory that its invocations share, by declaration or by key. */
  readonly shared: Map<Instruction | string, Memory>;
  /** Those that are run, by seat. */
  readonly invocations: readonly Invocation[];
  seatOf(localIndex: number): number;
}

/** One thread of a shader, as its instructions see it. */
export abstract class Invocation {
  readonly execution: Execution;
  readonly workgroup: Workgroup;
  readonly storage: Storage;
  readonly localIndex: number;
  /** Its place in the order that subgroups and quads are cut from. */
  readonly seat: number;
  /** Among all of the dispatch. */
  readonly index: number;
  registers: Registers = [];
  /** It was discarded or demoted, and writes nothing that others can see. */
  isHelper: boolean = false;
  /** How many control barriers it has passed with its workgroup, and with its subgroup alone. */
  barriers: number = 0;
  subgroupBarriers: number = 0;
  /** How many barriers it has passed that order accesses to images. */
  imageBarriers: number = 0;
  readonly events: ShaderEvent[] = [];
  private readonly globals = new Map<Instruction, Datum>();

  constructor(workgroup: Workgroup, localIndex: number) {
    this.workgroup = workgroup;
    this.execution = workgroup.execution;
    this.storage = workgroup.execution.storage;
    this.localIndex = localIndex;
    this.seat = workgroup.seatOf(localIndex);
    this.index = workgroup.index * workgroup.size + localIndex;
  }

  /** The instruction that it is carrying out, or waits at. */
  abstract get instruction(): Instruction;

  /** Its place in the grid of the whole dispatch, which for a pixel that is drawn is the pixel's. */
  get globalId(): Triple {
    const { localSize, workgroups } = this.execution;
    const [[x, y, z], group] = [coordinates(this.localIndex, localSize), coordinates(this.workgroup.index, workgroups)];
    return [group[0] * localSize[0] + x, group[1] * localSize[1] + y, group[2] * localSize[2] + z];
  }

  /** Its place in its subgroup. */
  get lane(): number {
    return this.seat % this.execution.subgroupSize;
  }

  /** The value of a global variable or of a constant. */
  global(inst: Instruction): Datum {
    if (!this.execution.program.pointerGlobals.has(inst)) return this.execution.constants.of(inst);
    let value = this.globals.get(inst);
    if (value === undefined) {
      value = this.pointerGlobal(inst);
      this.globals.set(inst, value);
    }
    return value;
  }

  layoutOf(type: Instruction): Layout {
    return this.storage.layouts.of(type, "slots");
  }

  record(name: string, values: readonly EventValue[] = []): void {
    const memories = values.map(({ key, name = "", type, value }: EventValue): SlotMemory => {
      const layout = this.layoutOf(type);
      const memory = new SlotMemory(key, layout);
      memory.name = name;
      this.storage.store(memory, 0, layout, value);
      this.execution.stepsLeft -= layout.size;
      return memory;
    });
    this.events.push({ name, values: memories });
  }

  protected abstract pointerGlobal(inst: Instruction): Datum;
}
