import {
  type Block,
  constantIndex,
  type Instruction,
  isOp,
  MemorySemantics,
  Op,
  OpClass,
  Scope,
  type Use,
} from "@spirvana/ir";
import { operandsOfKind } from "./operands.js";

const EXPLICIT_ORDERS: number = MemorySemantics.Acquire | MemorySemantics.Release | MemorySemantics.AcquireRelease;

/** Restates the scope and semantics of an atomic or a barrier. `volatile` has the pointers to volatile memory. */
export function upgradeSynchronization(inst: Instruction, volatile: ReadonlySet<Instruction>): void {
  const semantics = operandsOfKind(inst, "IdMemorySemantics");
  if (semantics.length === 0) return;
  change(operandsOfKind(inst, "IdScope").at(-1), (scope) => (scope === Scope.Device ? Scope.QueueFamily : scope));
  const isAtomic = isOp(inst.op, OpClass.Atomic);
  const added = isAtomic && volatile.has(inst.arg0) ? MemorySemantics.Volatile : 0;
  semantics.forEach((use: Use, index: number): void => {
    change(use, (bits: number): number => {
      if (bits & EXPLICIT_ORDERS) return bits | added;
      // A relaxed atomic orders nothing, and may no longer name the memory that it would.
      if (!(bits & MemorySemantics.SequentiallyConsistent) && (isAtomic || bits === 0)) return added;
      return (bits & ~MemorySemantics.SequentiallyConsistent) | strongestOrder(inst.op, index) | added;
    });
  });
}

/** A barrier in a tessellation control shader publishes the outputs, which now has to be said. */
export function publishOutputs(barrier: Instruction): void {
  change(barrier.operand(1), (scope) => (scope === Scope.Invocation ? Scope.Workgroup : scope));
  const added = MemorySemantics.OutputMemory | MemorySemantics.AcquireRelease;
  change(barrier.operand(2), (bits: number): number => (bits & ~EXPLICIT_ORDERS) | added);
}

function change(use: Use | undefined, update: (value: number) => number): void {
  const value = use && constantIndex(use.value);
  if (!use || value === undefined || update(value) === value) return;
  const { constants, types } = (use.user.block as Block).fn.module;
  use.set(constants.scalar(types.int(32, false), update(value)));
}

/** The Vulkan model has no sequential consistency. A second semantics operand is that of a failed exchange. */
function strongestOrder(op: Op, operand: number): MemorySemantics {
  if (op === Op.AtomicLoad || operand !== 0) return MemorySemantics.Acquire;
  return op === Op.AtomicStore ? MemorySemantics.Release : MemorySemantics.AcquireRelease;
}
