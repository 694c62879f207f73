import { type Instruction, Op } from "@spirvana/ir";
import { isDebugOp } from "@spirvana/ir/internal";
import type { Program } from "../program/program.js";
import type { Datum } from "../values/datum.js";
import { unsupported } from "../values/fault.js";
import { laneTypeOf, type ScalarType } from "../values/scalar-type.js";
import type { Collective, Invocation, Registers, Step } from "./invocation.js";

/** Prepares an instruction. Null stands for one that does nothing. */
export type Handler = (site: Site) => Step | Collective | null;
export type Handlers = readonly (readonly [Op, Handler])[];

/** Adds steps around instructions, to watch a run. Phis have only steps after them, and terminators only before. */
export interface Probe {
  before?(site: Site): Step | undefined;
  after?(site: Site): Step | undefined;
}

/** One handler for several opcodes. */
export function each(ops: readonly Op[], handler: Handler): Handlers {
  return ops.map((op: Op): [Op, Handler] => [op, handler]);
}

/** Types, functions and imported sets are arguments too, but have no register. Their handlers skip them. */
export function hasValue(inst: Instruction): boolean {
  return inst.op === Op.String || (inst.type !== null && inst.op !== Op.Function && !isDebugOp(inst.op));
}

/** An instruction with the registers of its arguments and result. */
export class Site {
  readonly program: Program;
  readonly inst: Instruction;
  /** That of an `OpSpecConstantOp` is its operation's. */
  readonly op: Op;
  readonly args: readonly number[];
  readonly out: number;

  constructor(program: Program, inst: Instruction, args: readonly number[], out: number) {
    this.program = program;
    this.inst = inst;
    this.op = inst.op === Op.SpecConstantOp ? inst.literal(0) : inst.op;
    this.args = args;
    this.out = out;
  }

  arg(index: number): number {
    return this.args[index] as number;
  }

  /** The arguments that have values, in step with `args`. */
  get operands(): Instruction[] {
    return this.inst.args().filter(hasValue);
  }

  argType(index: number): Instruction {
    return this.inst.arg(index).valueType;
  }

  /** The lane type of an argument, or of the result, that is made of numbers or booleans. */
  laneType(index?: number): ScalarType {
    const type = index === undefined ? this.inst.valueType : this.argType(index);
    return laneTypeOf(type) ?? unsupported("an operand's type is not supported");
  }

  values(registers: Registers): Datum[] {
    const { args } = this;
    const values = new Array<Datum>(args.length);
    for (let i = 0; i < args.length; i++) values[i] = registers[args[i] as number] as Datum;
    return values;
  }

  /** A step that computes the result from the arguments. */
  computes(compute: (values: Datum[], invocation: Invocation) => Datum): Step {
    const { out } = this;
    return (registers, invocation) => {
      registers[out] = compute(this.values(registers), invocation);
    };
  }

  /** A step without a result. */
  does(act: (values: Datum[], invocation: Invocation) => void): Step {
    return (registers, invocation) => act(this.values(registers), invocation);
  }
}
