import type { Func, Instruction } from "@spirvana/ir";
import type { Layout } from "../memory/layout.js";
import { SlotMemory } from "../memory/memory.js";
import type { Storage } from "../memory/storage.js";
import type { Datum } from "../values/datum.js";
import type { Registers, Rendezvous, Segment, Step } from "./code.js";
import type { Execution } from "./execution.js";
import { Fault } from "./fault.js";
import { pointerGlobal } from "./variables.js";
import type { Workgroup } from "./workgroup.js";

/** A call that has not returned. */
interface Frame {
  readonly registers: Registers;
  readonly out: number;
  readonly next: Segment;
  readonly course: number;
}

/** Something that left the shader, or whose order matters. */
export interface ShaderEvent {
  readonly name: string;
  readonly values: readonly SlotMemory[];
}

/** A value that goes with an event. The key is the same in both modules, and the name is for people. */
export interface EventValue {
  readonly key: string;
  readonly name?: string;
  readonly type: Instruction;
  readonly value: Datum;
}

const DEEPEST_CALL: number = 1000;

/** One thread of a shader. It runs on its own until it ends or must wait for others. */
export class Invocation {
  readonly execution: Execution;
  readonly workgroup: Workgroup;
  readonly storage: Storage;
  readonly localIndex: number;
  /** Its place in the order that subgroups and quads are cut from. */
  readonly seat: number;
  /** Among all of the dispatch. */
  readonly index: number;
  registers: Registers = [];
  /** What to run when it is resumed. */
  next: Segment | null = null;
  waitingAt: Rendezvous | null = null;
  /** It was discarded or demoted, and writes nothing that others can see. */
  isHelper: boolean = false;
  /** How many barriers it has passed that order accesses to images. */
  imageBarriers: number = 0;
  /** A hash of the branches that it has taken and that no merge block or return has closed, where that matters. */
  course: number = 0;
  readonly events: ShaderEvent[] = [];
  private readonly frames: Frame[] = [];
  private readonly globals = new Map<Instruction, Datum>();

  constructor(workgroup: Workgroup, localIndex: number) {
    this.workgroup = workgroup;
    this.execution = workgroup.execution;
    this.storage = workgroup.execution.storage;
    this.localIndex = localIndex;
    this.seat = workgroup.seatOf(localIndex);
    this.index = workgroup.index * workgroup.size + localIndex;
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
      value = pointerGlobal(this, inst);
      this.globals.set(inst, value);
    }
    return value;
  }

  layoutOf(type: Instruction): Layout {
    return this.storage.layouts.of(type, "slots");
  }

  enter(fn: Func, args: readonly Datum[]): Segment {
    const { execution } = this;
    const routine = execution.program.routine(fn);
    const registers = execution.program.registersFor(routine, execution.constants);
    for (const [register, inst] of routine.pointerGlobals) registers[register] = this.global(inst);
    for (let i = 0; i < args.length; i++) registers[routine.parameters[i] as number] = args[i] as Datum;
    this.registers = registers;
    return routine.entry;
  }

  call(fn: Func, args: readonly Datum[], out: number, next: Segment): Segment {
    if (this.frames.length === DEEPEST_CALL) throw new Fault("out-of-steps", `calls nest ${DEEPEST_CALL} deep`);
    this.frames.push({ registers: this.registers, out, next, course: this.course });
    return this.enter(fn, args);
  }

  leave(result: Datum): Segment | null {
    const frame = this.frames.pop();
    if (!frame) return null;
    this.registers = frame.registers;
    this.course = frame.course;
    this.registers[frame.out] = result;
    return frame.next;
  }

  wait(rendezvous: Rendezvous): null {
    this.waitingAt = rendezvous;
    return null;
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

  resume(): void {
    const { execution } = this;
    let segment = this.next;
    let at = 0;
    this.next = null;
    try {
      while (segment) {
        const { registers } = this;
        const { steps } = segment;
        if (segment.reachedBy !== execution) {
          segment.reachedBy = execution;
          execution.reached.push(segment.block);
        }
        for (at = 0; at < steps.length; at++) (steps[at] as Step)(registers, this);
        execution.stepsLeft -= at + 1;
        if (execution.stepsLeft < 0)
          throw new Fault("out-of-steps", `it has not ended after ${execution.budget} steps`);
        segment = segment.exit(registers, this);
      }
    } catch (error) {
      if (error instanceof Fault) error.instruction ??= segment?.sources[at] ?? null;
      throw error;
    }
  }

  /**
   * How far a waiting invocation has come: for each call, the trip of each loop and then the place. Those with equal
   * lists are at the same dynamic instance of an instruction, and a lower list may still catch up with a higher one.
   */
  progress(): number[] {
    const progress: number[] = [];
    for (const { registers, next } of [...this.frames, { registers: this.registers, next: this.waitingAt?.next }]) {
      for (const { position, counter } of next?.loops ?? []) progress.push(position, registers[counter] as number);
      progress.push(...(next?.position ?? []));
    }
    return progress;
  }
}
