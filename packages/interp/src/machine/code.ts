// The form that a function is run in: closures over an array of registers.
import type { Block, Instruction } from "@spirvana/ir";
import type { Datum } from "../values/datum.js";
import type { Invocation } from "./invocation.js";

export type Registers = Datum[];

/** Carries out one instruction. */
export type Step = (registers: Registers, invocation: Invocation) => void;

/** An instruction that invocations carry out together. */
export interface Collective {
  readonly scope: "subgroup" | "workgroup";
  /** Runs once for those that arrived, in the order of their indices. */
  readonly apply: (members: readonly Invocation[]) => void;
}

/** A collective instruction at its place in a function. */
export interface Rendezvous extends Collective {
  readonly instruction: Instruction;
  readonly next: Segment;
}

/** Steps that run without a break: a block, or the part of one up to a call or a collective instruction. */
export class Segment {
  readonly block: Block;
  readonly steps: Step[] = [];
  /** The instruction of each step, and then that of the exit. */
  readonly sources: Instruction[] = [];
  /** Gives the segment to go on with, or null if the invocation has ended or must wait. */
  exit: (registers: Registers, invocation: Invocation) => Segment | null = (): null => null;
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
}
