import { ExecutionMode, type Instruction } from "@spirvana/ir";
import type { Triple } from "../inputs/stimulus.js";
import type { Memory } from "../memory/memory.js";
import { tabulate } from "../values/datum.js";
import type { Rendezvous } from "./code.js";
import type { Execution } from "./execution.js";
import { Fault, undefinedBehavior } from "./fault.js";
import { Invocation } from "./invocation.js";
import { meetsByChance } from "./reconvergence.js";
import { kernelArguments, publishOutputs } from "./variables.js";

export function volume([x, y, z]: Triple): number {
  return x * y * z;
}

/** The coordinates of the point with this index in a box. */
export function coordinates(index: number, [x, y]: Triple): Triple {
  return [index % x, Math.floor(index / x) % y, Math.floor(index / (x * y))];
}

function compareProgress(a: readonly number[], b: readonly number[]): number {
  for (let i = 0; i < a.length && i < b.length; i++) if (a[i] !== b[i]) return (a[i] as number) - (b[i] as number);
  return a.length - b.length;
}

/**
 * Invocations that run together: a workgroup, a patch or a quad.
 *
 * Each runs in turn until it must wait. Then in each subgroup those that lag furthest behind carry out their
 * instruction together, which is maximal reconvergence. A barrier opens when nobody else can move.
 */
export class Workgroup {
  readonly execution: Execution;
  readonly index: number;
  readonly size: number;
  /** The memory that its invocations share, by declaration or by key. */
  readonly shared = new Map<Instruction | string, Memory>();
  /** Those that are run, by seat. */
  readonly invocations: readonly Invocation[];

  private readonly hasSquareQuads: boolean;

  constructor(execution: Execution, index: number) {
    this.execution = execution;
    this.index = index;
    this.hasSquareQuads = execution.program.mode(ExecutionMode.DerivativeGroupQuadsKHR) !== undefined;
    this.size = volume(execution.localSize);
    const indices = execution.stimulus.dispatch.onlyInvocations?.filter((local: number): boolean => local < this.size);
    this.invocations = (indices ?? tabulate(this.size, Number))
      .map((local: number): Invocation => new Invocation(this, local))
      .sort((a: Invocation, b: Invocation): number => a.seat - b.seat);
  }

  /** A quad is four seats in a row. A compute shader may ask for quads of two invocations by two. */
  seatOf(localIndex: number): number {
    if (!this.hasSquareQuads) return localIndex;
    const [width, height] = this.execution.localSize;
    const [x, y, z] = coordinates(localIndex, this.execution.localSize);
    return (z * height + (y & ~1)) * width + 2 * (x & ~1) + 2 * (y & 1) + (x & 1);
  }

  run(): void {
    const { execution, invocations } = this;
    for (const invocation of invocations) {
      invocation.next = invocation.enter(execution.program.root, kernelArguments(invocation));
    }
    const turns = execution.chooser?.reversesTurns ? invocations.toReversed() : invocations;
    for (;;) {
      for (const invocation of turns) invocation.resume();
      const waiting = invocations.filter((invocation: Invocation): boolean => invocation.waitingAt !== null);
      if (waiting.length === 0) break;
      execution.stepsLeft -= waiting.length;
      if (!this.advanceSubgroups(waiting)) this.release(waiting);
    }
    for (const invocation of invocations) {
      publishOutputs(invocation);
      execution.events.set(invocation.index, invocation.events);
    }
  }

  private advanceSubgroups(waiting: readonly Invocation[]): boolean {
    const tangles = new Map<number, { progress: number[]; members: Invocation[] }>();
    for (const invocation of waiting) {
      if (invocation.waitingAt?.scope !== "subgroup") continue;
      const subgroup = invocation.seat - invocation.lane;
      const progress = invocation.progress();
      const last = tangles.get(subgroup);
      const order = last ? compareProgress(progress, last.progress) : -1;
      if (order < 0) tangles.set(subgroup, { progress, members: [invocation] });
      else if (order === 0) last?.members.push(invocation);
    }
    for (const { members } of tangles.values()) {
      if (meetsByChance(members)) this.execution.chanceMeeting ??= members[0]?.waitingAt?.instruction ?? null;
      this.release(members);
    }
    this.execution.subgroupMeetings += tangles.size;
    return tangles.size !== 0;
  }

  private release(members: readonly Invocation[]): void {
    const rendezvous = members[0]?.waitingAt as Rendezvous;
    try {
      if (members.some((member: Invocation): boolean => member.waitingAt !== rendezvous)) {
        undefinedBehavior("invocations of one workgroup wait at different barriers");
      }
      rendezvous.apply(members);
    } catch (error) {
      if (error instanceof Fault) error.instruction ??= rendezvous.instruction;
      throw error;
    }
    for (const member of members) {
      member.waitingAt = null;
      member.next = rendezvous.next;
    }
  }
}
