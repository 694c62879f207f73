import type { ScalarOperation } from "@spirvana/fold";
import type { Block, Instruction } from "@spirvana/ir";
import type { Bits } from "@spirvana/numeric";
import type { Stimulus, Triple } from "../inputs/stimulus.js";
import type { Chooser } from "../instructions/choices.js";
import type { Memory } from "../memory/memory.js";
import { Storage } from "../memory/storage.js";
import type { ScalarType } from "../values/scalar-type.js";
import type { Constants } from "./constants.js";
import { attempt, Fault, undefinedBehavior } from "./fault.js";
import type { ShaderEvent } from "./invocation.js";
import type { Program } from "./program.js";
import { volume, Workgroup } from "./workgroup.js";

/** Is told of each test of one scalar against another. */
export interface Watcher {
  compared(stimulus: Stimulus, inst: Instruction, type: ScalarType, test: ScalarOperation, a: Bits, b: Bits): void;
}

/** Who has a part in a run besides the program. */
export interface Company {
  readonly chooser?: Chooser;
  readonly watcher?: Watcher;
}

const LARGEST_WORKGROUP: number = 1 << 14;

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
  readonly fault: Fault | null;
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

  /** Runs it. */
  constructor(program: Program, stimulus: Stimulus, budget: number, { chooser, watcher }: Company = {}) {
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
    const ending = attempt((): void => this.dispatch());
    this.fault = ending instanceof Fault ? ending : null;
  }

  /** Whether the run is one that a check compares. */
  get isChecked(): boolean {
    return this.watcher !== undefined || this.chooser !== undefined;
  }

  get steps(): number {
    return this.budget - this.stepsLeft;
  }

  private dispatch(): void {
    const { dispatch } = this.stimulus;
    this.localSize = this.program.localSize(this.constants, dispatch);
    if (this.localSize.some((size: number): boolean => size < 1) || volume(this.localSize) > LARGEST_WORKGROUP) {
      undefinedBehavior(`a workgroup cannot have the size ${this.localSize.join(" x ")}`);
    }
    const [width, height] = this.workgroups;
    const only = dispatch.onlyWorkgroup;
    if (only) new Workgroup(this, only[0] + width * (only[1] + height * only[2])).run();
    else for (let index = 0; index < volume(this.workgroups); index++) new Workgroup(this, index).run();
  }
}
