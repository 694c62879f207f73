import type { Block, Instruction } from "@spirvana/ir";
import type { Memory, SlotMemory } from "../memory/memory.js";
import { type Monitor, Storage } from "../memory/storage.js";
import type { Constants } from "../program/constants.js";
import { type Program, SUBGROUP_SIZE } from "../program/program.js";
import type { Stimulus, Triple } from "../stimulus/stimulus.js";
import type { Fault } from "../values/fault.js";
import type { Chooser } from "./chooser.js";
import type { Invocation, Workgroup } from "./invocation.js";

/** An access to a descriptor that an index picks. */
export interface Pick {
  readonly access: Instruction;
  /** Whether `NonUniform` is on nothing that leads to it (0), on something (1), or on its very operand (2). */
  readonly care: number;
  /** Whether invocations may pick different ones. */
  readonly varies: boolean;
}

/** Something that left the shader, or whose order matters. */
export interface ShaderEvent {
  readonly name: string;
  readonly values: readonly SlotMemory[];
}

/** Follows a run, to find what is amiss in it or to tell of it. The instruction at hand is `execution.active`'s. */
export interface Observer extends Monitor {
  /** An instruction did something that has no defined result, and that its accesses do not show. */
  slipped?(slip: "uninitialized" | "divided-quad" | "out-of-range", memory?: Memory): void;
  /** The invocation passed a memory barrier. */
  fenced?(): void;
}

/** Who has a part in a run besides the program. */
export interface Company {
  readonly chooser?: Chooser;
  /** Whether the run is one that a check compares. */
  readonly isChecked?: boolean;
  /** Whether `FMin`, `FMax` and `FClamp` of a NaN are poison. */
  readonly distrustsBounds?: boolean;
  readonly observer?: ((execution: Execution) => Observer) | undefined;
  /** Is given each workgroup that has ended. Their outputs and events are then not kept. */
  readonly collect?: ((workgroup: Workgroup) => void) | undefined;
}

/** One run of a program, and what it left behind. */
export class Execution {
  readonly program: Program;
  readonly stimulus: Stimulus;
  readonly chooser: Chooser | undefined;
  readonly isChecked: boolean;
  readonly distrustsBounds: boolean;
  readonly observer: Observer | undefined;
  readonly collect: Company["collect"];
  readonly constants: Constants;
  readonly storage: Storage;
  readonly subgroupSize: number;
  readonly workgroups: Triple;
  readonly budget: number;
  localSize: Triple = [1, 1, 1];
  stepsLeft: number;
  /** The invocation that is running. There is one whenever an instruction does anything. */
  active!: Invocation;
  /** What ended it early. */
  fault: Fault | null = null;
  /** Stage outputs and payloads, by key. Buffers and images are the storage's. */
  readonly outputs = new Map<string, Memory>();
  /** By invocation. */
  readonly events = new Map<number, readonly ShaderEvent[]>();
  readonly reached: Block[] = [];
  /** The headers of the loops that got through their body twice in a row. */
  readonly rounded = new Set<Block>();
  /** For each element of an array of descriptors, the access that took least care. */
  readonly picks = new Map<string, Pick>();
  /** How often invocations gave way to each other without a barrier, which decides who wins a race. */
  subgroupMeetings: number = 0;
  /** The first subgroup operation that all reached together without a promise that they would. */
  chanceMeeting: Instruction | null = null;
  /** Whether a NaN met `FMin`, `FMax` or `FClamp`. */
  hasBoundedNaN: boolean = false;
  /** The variables that all workgroups share and the host does not see. */
  readonly shared = new Map<object | string, Memory>();

  constructor(program: Program, stimulus: Stimulus, budget: number, company: Company) {
    this.isChecked = company.isChecked ?? company.chooser !== undefined;
    this.distrustsBounds = company.distrustsBounds ?? false;
    this.collect = company.collect;
    this.program = program;
    this.stimulus = stimulus;
    this.chooser = company.chooser;
    this.budget = budget;
    this.stepsLeft = budget;
    this.subgroupSize = stimulus.dispatch.subgroupSize ?? SUBGROUP_SIZE;
    this.workgroups = stimulus.dispatch.workgroups ?? [1, 1, 1];
    this.constants = program.library.constants(stimulus.specialization, this.subgroupSize);
    this.storage = new Storage(stimulus, this.constants.layouts, this.constants.pointerType);
    this.observer = company.observer?.(this);
    this.storage.monitor = this.observer;
  }

  get steps(): number {
    return this.budget - this.stepsLeft;
  }
}
