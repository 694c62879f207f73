import type { Instruction } from "./instruction.js";

/** Where an instruction came from. Neighbours share one, so it is never changed in place. */
export interface SourceLocation {
  /** The `OpLine` in force. */
  readonly line: Instruction | null;
  /** The `DebugLine` in force. */
  readonly debugLine: Instruction | null;
  /** The `DebugScope` in force. */
  readonly scope: Instruction | null;
}

/** The debug records that take effect just before `inst`, in order. */
export function recordsOf(inst: Instruction): Instruction[] {
  const records: Instruction[] = [];
  for (let record = inst.records; record !== null; record = record.next === inst.records ? null : record.next) {
    records.push(record);
  }
  return records;
}

/** Adds a debug record after those that `inst` has. */
export function addRecord(inst: Instruction, record: Instruction): void {
  inst.records = appendRecord(inst.records, record);
}

export function appendRecord(ring: Instruction | null, record: Instruction): Instruction | null {
  record.previous = record;
  record.next = record;
  return joinRings(ring, record);
}

/** Moves the records of `from` in front of those of `to`. Rings make that constant time, however many pile up. */
export function passRecordsOn(from: Instruction, to: Instruction): void {
  to.records = joinRings(from.records, to.records);
  from.records = null;
}

function joinRings(front: Instruction | null, back: Instruction | null): Instruction | null {
  if (front === null || back === null) return front ?? back;
  const frontLast = front.previous as Instruction;
  const backLast = back.previous as Instruction;
  frontLast.next = back;
  back.previous = frontLast;
  backLast.next = front;
  front.previous = backLast;
  return front;
}
