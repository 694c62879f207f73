import { ExecutionMode, type Instruction } from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import { type Company, Execution } from "../machine/execution.js";
import type { Workgroup } from "../machine/invocation.js";
import { kernelArguments, publishOutputs } from "../machine/variables.js";
import type { Memory } from "../memory/memory.js";
import { coordinates, type Stimulus, volume } from "../stimulus/stimulus.js";
import { attempt, Fault, undefinedBehavior } from "../values/fault.js";
import type { Executable } from "./prepare.js";
import { meetsByChance } from "./reconvergence.js";
import { type Rendezvous, Thread } from "./thread.js";

function compareProgress(a: readonly number[], b: readonly number[]): number {
  for (let i = 0; i < a.length && i < b.length; i++) if (a[i] !== b[i]) return (a[i] as number) - (b[i] as number);
  return a.length - b.length;
}

/** A quad on the edge of a rectangle of odd size is made up with helpers. */
function isDrawn(invocation: Thread): boolean {
  const { raster } = invocation.execution.stimulus;
  return !raster || (invocation.globalId[0] < raster.width && invocation.globalId[1] < raster.height);
}

/**
 * Each invocation runs in turn until it must wait. Then in each subgroup those that lag furthest behind carry out their
 * instruction together, which is maximal reconvergence. A barrier opens when nobody else can move.
 */
class Scheduler implements Workgroup {
  readonly execution: Execution;
  readonly index: number;
  readonly size: number;
  readonly shared = new Map<Instruction | string, Memory>();
  readonly invocations: readonly Thread[];

  private readonly hasSquareQuads: boolean;

  constructor(execution: Execution, index: number) {
    this.execution = execution;
    this.index = index;
    this.hasSquareQuads = execution.program.mode(ExecutionMode.DerivativeGroupQuadsKHR) !== undefined;
    this.size = volume(execution.localSize);
    const indices = execution.stimulus.dispatch.onlyInvocations?.filter((local: number): boolean => local < this.size);
    this.invocations = (indices ?? tabulate(this.size, Number))
      .map((local: number): Thread => new Thread(this, local))
      .sort((a: Thread, b: Thread): number => a.seat - b.seat);
  }

  /** A quad is four seats in a row. A compute shader may ask for quads of two invocations by two. */
  seatOf(localIndex: number): number {
    if (!this.hasSquareQuads) return localIndex;
    const [width, height] = this.execution.localSize;
    const [x, y, z] = coordinates(localIndex, this.execution.localSize);
    return (z * height + (y & ~1)) * width + 2 * (x & ~1) + 2 * (y & 1) + (x & 1);
  }

  run(program: Executable): void {
    const { execution, invocations } = this;
    for (const invocation of invocations) {
      execution.active = invocation;
      invocation.isHelper = !isDrawn(invocation);
      invocation.next = invocation.enter(program.routine(program.root), kernelArguments(invocation));
    }
    const turns = execution.chooser?.reversesTurns ? invocations.toReversed() : invocations;
    for (;;) {
      for (const invocation of turns) invocation.resume();
      const waiting = invocations.filter((invocation: Thread): boolean => invocation.waitingAt !== null);
      if (waiting.length === 0) break;
      execution.stepsLeft -= waiting.length;
      if (!this.advanceSubgroups(waiting)) this.release(waiting);
    }
    if (execution.collect) {
      execution.collect(this);
      return;
    }
    for (const invocation of invocations) {
      publishOutputs(invocation);
      execution.events.set(invocation.index, invocation.events);
    }
  }

  private advanceSubgroups(waiting: readonly Thread[]): boolean {
    const tangles = new Map<number, { progress: number[]; members: Thread[] }>();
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
      if (meetsByChance(members)) this.execution.chanceMeeting ??= members[0]?.instruction ?? null;
      this.release(members);
    }
    this.execution.subgroupMeetings += tangles.size;
    return tangles.size !== 0;
  }

  private release(members: readonly Thread[]): void {
    const rendezvous = members[0]?.waitingAt as Rendezvous;
    try {
      if (members.some((member: Thread): boolean => member.waitingAt !== rendezvous)) {
        undefinedBehavior("invocations of one workgroup wait at different barriers");
      }
      rendezvous.apply(members);
    } catch (error) {
      if (error instanceof Fault) error.instruction ??= rendezvous.site.inst;
      throw error;
    }
    for (const member of members) {
      member.waitingAt = null;
      member.next = rendezvous.next;
    }
  }
}

const LARGEST_WORKGROUP: number = 1 << 14;

function dispatch(program: Executable, execution: Execution): void {
  const { constants, stimulus, workgroups } = execution;
  const localSize = program.localSize(constants, stimulus.dispatch);
  execution.localSize = localSize;
  if (localSize.some((size: number): boolean => size < 1) || volume(localSize) > LARGEST_WORKGROUP) {
    undefinedBehavior(`a workgroup cannot have the size ${localSize.join(" x ")}`);
  }
  const [width, height] = workgroups;
  const only = stimulus.dispatch.onlyWorkgroup;
  if (only) new Scheduler(execution, only[0] + width * (only[1] + height * only[2])).run(program);
  else for (let index = 0; index < volume(workgroups); index++) new Scheduler(execution, index).run(program);
}

/** Runs a program once, for at most `budget` steps. */
export function execute(program: Executable, stimulus: Stimulus, budget: number, company: Company = {}): Execution {
  const execution = new Execution(program, stimulus, budget, company);
  const ending = attempt((): void => dispatch(program, execution));
  if (ending instanceof Fault) execution.fault = ending;
  return execution;
}
