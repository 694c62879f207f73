// A thread, and the form that it runs a function in: closures over an array of registers.
import { type Block, type Instruction, isVariable, Op } from "@spirvana/ir";
import { prepareInstruction } from "../instructions/table.js";
import { type Collective, Invocation, type Registers, type Step } from "../machine/invocation.js";
import { Site } from "../machine/site.js";
import { variablePointer } from "../machine/variables.js";
import { build, type Layout } from "../memory/layout.js";
import { type Constants, zeroOf } from "../program/constants.js";
import type { Datum, Leaf } from "../values/datum.js";
import { Fault } from "../values/fault.js";

/** A collective instruction at its place in a function. */
export interface Rendezvous extends Collective {
  readonly site: Site;
  readonly next: Segment;
}

/** Steps that run without a break: a block, or the part of one up to a call or a collective instruction. */
export class Segment {
  readonly block: Block;
  readonly steps: Step[] = [];
  /** The instruction of each step, and then that of the exit. */
  readonly sites: Site[] = [];
  /** Gives the segment to go on with, or null if the invocation has ended or must wait. */
  exit: (registers: Registers, thread: Thread) => Segment | null = (): null => null;
  /** Where it comes in its function's structured order, and in its block. */
  position: readonly number[] = [];
  /** The loops around it, outermost first. */
  loops: readonly Loop[] = [];
  /** The last execution that reached it. */
  reachedBy: object | null = null;

  constructor(block: Block) {
    this.block = block;
  }
}

export interface Loop {
  /** Of its header, in the structured order. */
  readonly position: number;
  /** The register that counts its trips. */
  readonly counter: number;
}

/** A prepared function. */
export interface Routine {
  readonly entry: Segment;
  readonly registerCount: number;
  readonly parameters: readonly number[];
  /** The registers that hold globals. */
  readonly constants: readonly (readonly [number, Instruction])[];
  readonly pointerGlobals: readonly (readonly [number, Instruction])[];
  /** Its registers with the constants in place, for each choice of specialization constants. */
  readonly templates: WeakMap<Constants, Registers>;
}

function registersFor(routine: Routine, constants: Constants): Registers {
  let template = routine.templates.get(constants);
  if (!template) {
    template = new Array(routine.registerCount).fill(false) as Registers;
    for (const [register, inst] of routine.constants) template[register] = constants.of(inst);
    routine.templates.set(constants, template);
  }
  return template.slice();
}

/** A call that has not returned. */
interface Frame {
  readonly registers: Registers;
  readonly out: number;
  readonly next: Segment;
  readonly course: number;
}

const DEEPEST_CALL: number = 1000;

/** An invocation with its place in the code. It runs on its own until it ends or must wait for others. */
export class Thread extends Invocation {
  /** What to run when it is resumed. */
  next: Segment | null = null;
  waitingAt: Rendezvous | null = null;
  /** A hash of the branches that it has taken and that no merge block or return has closed, where that matters. */
  course: number = 0;
  private readonly frames: Frame[] = [];
  /** Where it is, or was last. */
  private sites: readonly Site[] = [];
  private at: number = 0;

  get instruction(): Instruction {
    return this.sites[this.at]?.inst ?? this.execution.program.root.definition;
  }

  enter(routine: Routine, args: readonly Datum[]): Segment {
    const registers = registersFor(routine, this.execution.constants);
    for (const [register, inst] of routine.pointerGlobals) registers[register] = this.global(inst);
    for (let i = 0; i < args.length; i++) registers[routine.parameters[i] as number] = args[i] as Datum;
    this.registers = registers;
    return routine.entry;
  }

  call(routine: Routine, args: readonly Datum[], out: number, next: Segment): Segment {
    if (this.frames.length === DEEPEST_CALL) throw new Fault("out-of-steps", `calls nest ${DEEPEST_CALL} deep`);
    this.frames.push({ registers: this.registers, out, next, course: this.course });
    return this.enter(routine, args);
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

  resume(): void {
    const { execution } = this;
    let segment = this.next;
    this.next = null;
    execution.active = this;
    try {
      while (segment) {
        const { registers } = this;
        const { steps, sites } = segment;
        this.sites = sites;
        if (segment.reachedBy !== execution) {
          segment.reachedBy = execution;
          execution.reached.push(segment.block);
        }
        for (let at = 0; at < steps.length; at++) {
          this.at = at;
          (steps[at] as Step)(registers, this);
        }
        this.at = steps.length;
        execution.stepsLeft -= steps.length + 1;
        if (execution.stepsLeft < 0)
          throw new Fault("out-of-steps", `it has not ended after ${execution.budget} steps`);
        segment = segment.exit(registers, this);
      }
    } catch (error) {
      if (error instanceof Fault) error.instruction ??= this.instruction;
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

  protected pointerGlobal(inst: Instruction): Datum {
    if (isVariable(inst)) return variablePointer(this, inst);
    if (inst.op === Op.ConstantNull) {
      return build(
        this.layoutOf(inst.valueType),
        ({ scalar, type }: Layout): Leaf =>
          scalar.kind === "pointer" ? this.storage.pointerAt(0, type) : zeroOf(scalar),
      );
    }
    const values = inst.args().map((arg: Instruction): Datum => this.global(arg));
    if (inst.op !== Op.SpecConstantOp) return values;
    const out = values.length;
    (prepareInstruction(new Site(this.execution.program, inst, [...values.keys()], out)) as Step)(values, this);
    return values[out] as Datum;
  }
}
