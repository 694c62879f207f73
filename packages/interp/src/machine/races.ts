// Finds data races in one order of the invocations, from what orders two accesses in every other.
import { constantIndex, type Instruction, isOp, MemorySemantics, OpClass } from "@spirvana/ir";
import type { Memory } from "../memory/memory.js";
import type { Leaf } from "../values/datum.js";
import type { ScalarType } from "../values/scalar-type.js";
import type { Execution, Observer } from "./execution.js";
import type { Invocation } from "./invocation.js";

/** What a workgroup has handed over and taken with atomics, in the time that `Access.time` counts. */
interface Handover {
  releasedUpTo: number;
  acquiredAt: number;
}

/** An invocation at an instruction, between two barriers. */
export interface Access {
  readonly instruction: Instruction;
  readonly invocation: number;
  readonly time: number;
  readonly isAtomic: boolean;
  readonly workgroup: Handover;
  readonly subgroup: number;
  readonly barriers: number;
  readonly subgroupBarriers: number;
}

/** Two accesses to a scalar that nothing orders. */
export interface Race {
  readonly memory: Memory;
  readonly offset: number;
  readonly write: Access;
  readonly other: Access;
  readonly kind: "read" | "write" | "same write";
}

/** The last write of a scalar, and reads by two invocations: a later writer is not both of them. */
interface History {
  write: Access | null;
  value: Leaf;
  read: Access | null;
  otherRead: Access | null;
}

const RELEASING: number =
  MemorySemantics.Release | MemorySemantics.AcquireRelease | MemorySemantics.SequentiallyConsistent;

function isOrdered(earlier: Access, later: Access): boolean {
  if (earlier.invocation === later.invocation) return true;
  if (earlier.time < earlier.workgroup.releasedUpTo && earlier.time < later.workgroup.acquiredAt) return true;
  if (earlier.workgroup !== later.workgroup) return false;
  const isInSubgroup = earlier.subgroup === later.subgroup;
  return earlier.barriers !== later.barriers || (isInSubgroup && earlier.subgroupBarriers !== later.subgroupBarriers);
}

function conflicts(earlier: Access | null, later: Access): earlier is Access {
  return earlier !== null && !(earlier.isAtomic && later.isAtomic) && !isOrdered(earlier, later);
}

/**
 * A control barrier orders the accesses of those that meet at it. So does an atomic that releases, or that follows a
 * memory barrier, with any later atomic: which variable they share is not followed, so that no lock is taken for a race.
 */
export class RaceDetector implements Observer {
  private readonly execution: Execution;
  private readonly report: (race: Race) => void;
  private readonly histories = new WeakMap<Memory, Map<number, History>>();
  private readonly handovers: Handover[] = [];
  private readonly fences = new WeakMap<Invocation, number>();
  private time: number = 0;
  protected latest: Access | null = null;

  constructor(execution: Execution, report: (race: Race) => void) {
    this.execution = execution;
    this.report = report;
  }

  fenced(): void {
    this.fences.set(this.execution.active, ++this.time);
    this.latest = null;
  }

  read(memory: Memory, offset: number, _type: ScalarType, value: Leaf): Leaf {
    if (!memory.isShared) return value;
    const [access, history] = [this.access(), this.historyOf(memory, offset)];
    if (conflicts(history.write, access))
      this.report({ memory, offset, write: history.write, other: access, kind: "read" });
    if (history.read?.invocation !== access.invocation) history.otherRead = history.read;
    history.read = access;
    return value;
  }

  write(memory: Memory, offset: number, _type: ScalarType, value: Leaf): void {
    if (!memory.isShared) return;
    const [write, history] = [this.access(), this.historyOf(memory, offset)];
    if (conflicts(history.write, write)) {
      this.report({
        memory,
        offset,
        write,
        other: history.write,
        kind: history.value === value ? "same write" : "write",
      });
    }
    for (const other of [history.read, history.otherRead]) {
      if (conflicts(other, write)) this.report({ memory, offset, write, other, kind: "read" });
    }
    history.write = write;
    history.value = value;
    if (write.isAtomic) this.release(write);
  }

  /** The access that the running invocation is making. */
  private access(): Access {
    const { active } = this.execution;
    const { instruction, index, barriers, subgroupBarriers } = active;
    const { latest } = this;
    const isSame = latest?.instruction === instruction && latest.invocation === index && !latest.isAtomic;
    if (isSame && latest.barriers === barriers && latest.subgroupBarriers === subgroupBarriers) return latest;
    this.handovers[active.workgroup.index] ??= { releasedUpTo: 0, acquiredAt: 0 };
    const workgroup = this.handovers[active.workgroup.index] as Handover;
    const [time, isAtomic, subgroup] = [++this.time, isOp(instruction.op, OpClass.Atomic), active.seat - active.lane];
    if (isAtomic) workgroup.acquiredAt = time;
    this.latest = { instruction, invocation: index, time, isAtomic, workgroup, subgroup, barriers, subgroupBarriers };
    return this.latest;
  }

  private release({ instruction, workgroup, time }: Access): void {
    const releases = (constantIndex(instruction.arg(2)) ?? RELEASING) & RELEASING;
    const upTo = releases ? time : (this.fences.get(this.execution.active) ?? 0);
    workgroup.releasedUpTo = Math.max(workgroup.releasedUpTo, upTo);
  }

  private historyOf(memory: Memory, offset: number): History {
    let byOffset = this.histories.get(memory);
    if (!byOffset) {
      byOffset = new Map();
      this.histories.set(memory, byOffset);
    }
    let history = byOffset.get(offset);
    if (!history) {
      history = { write: null, value: false, read: null, otherRead: null };
      byOffset.set(offset, history);
    }
    return history;
  }
}
