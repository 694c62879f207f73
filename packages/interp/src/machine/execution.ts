import type { ScalarOperation } from "@spirvana/fold";
import type { Block, Instruction } from "@spirvana/ir";
import type { Bits } from "@spirvana/numeric";
import type { Memory, SlotMemory } from "../memory/memory.js";
import { Storage } from "../memory/storage.js";
import type { Constants } from "../program/constants.js";
import type { Program } from "../program/program.js";
import type { Stimulus, Triple } from "../stimulus/stimulus.js";
import type { Fault } from "../values/fault.js";
import type { ScalarType } from "../values/scalar-type.js";
import type { Chooser } from "./chooser.js";

/** Is told of each test of one scalar against another. */
export interface Watcher {
  compared(stimulus: Stimulus, inst: Instruction, type: ScalarType, test: ScalarOperation, a: Bits, b: Bits): void;
}

/** Something that left the shader, or whose order matters. */
export interface ShaderEvent {
  readonly name: string;
  readonly values: readonly SlotMemory[];
}

/** Who has a part in a run besides the program. */
export interface Company {
  readonly chooser?: Chooser;
  readonly watcher?: Watcher;
}

/** One run of a program, and what it left behind. */
export class Execution {
  readonly program: Program;
  readonly stimulus: Stimulus;
  readonly chooser: Chooser | undefined;
  readonly watcher: Watcher | undefined;
  readonly constants: Constants;
  readonly storage: Storage;
  readonly subgroupSize: number;
  readonly workgroups: Triple;
  readonly budget: number;
  localSize: Triple = [1, 1, 1];
  stepsLeft: number;
  /** What ended it early. */
  fault: Fault | null = null;
  /** Stage outputs and payloads, by key. Buffers and images are the storage's. */
  readonly outputs = new Map<string, Memory>();
  /** By invocation. */
  readonly events = new Map<number, readonly ShaderEvent[]>();
  readonly reached: Block[] = [];
  /** How often invocations gave way to each other without a barrier, which decides who wins a race. */
  subgroupMeetings: number = 0;
  /** The first subgroup operation that all reached together without a promise that they would. */
  chanceMeeting: Instruction | null = null;
  /** The variables that all workgroups share and the host does not see. */
  readonly shared = new Map<object | string, Memory>();

  constructor(program: Program, stimulus: Stimulus, budget: number, { chooser, watcher }: Company) {
    this.watcher = watcher;
    this.program = program;
    this.stimulus = stimulus;
    this.chooser = chooser;
    this.budget = budget;
    this.stepsLeft = budget;
    this.subgroupSize = stimulus.dispatch.subgroupSize ?? 32;
    this.workgroups = stimulus.dispatch.workgroups ?? [1, 1, 1];
    this.constants = program.library.constants(stimulus.specialization);
    this.storage = new Storage(stimulus, this.constants.layouts, this.constants.pointerType);
  }

  /** Whether the run is one that a check compares. */
  get isChecked(): boolean {
    return this.watcher !== undefined || this.chooser !== undefined;
  }

  get steps(): number {
    return this.budget - this.stepsLeft;
  }
}
