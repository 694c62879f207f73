// Variables, loads, stores and copies.
import { POISON } from "@spirvana/fold";
import { Decoration, hasDecoration, type Instruction, MemoryAccess, Op, pointeeOf, scalarOf } from "@spirvana/ir";
import type { Invocation, Step } from "../machine/invocation.js";
import { each, type Handlers, type Site } from "../machine/site.js";
import { allocate, pointerTo } from "../machine/variables.js";
import type { Layout } from "../memory/layout.js";
import { HostMemory } from "../memory/memory.js";
import type { Pointer } from "../memory/pointer.js";
import { contentsOf } from "../program/keys.js";
import { type Datum, defined, someLane } from "../values/datum.js";
import { laneTypeOf, type ScalarType, U8 } from "../values/scalar-type.js";

export function dereference(value: Datum | undefined): Pointer {
  return defined<Pointer>(value, "a pointer");
}

/** An untyped pointer is accessed as the type of the value. */
export function layoutAt({ storage }: Invocation, { layout, memory }: Pointer, type: Instruction): Layout {
  return layout.type === type ? layout : storage.layouts.of(type, memory.packing);
}

/** Where an access goes, in words that are the same for both modules. */
export function placeOf({ memory, offset }: Pointer): string {
  return memory instanceof HostMemory ? `${memory.key}, byte ${offset}` : memory.key || "its own memory";
}

export function load(invocation: Invocation, pointer: Pointer, type: Instruction, isVolatile: boolean = false): Datum {
  const layout = layoutAt(invocation, pointer, type);
  // Loading a volatile image only finds the image.
  if (isVolatile || (layout.isVolatile && layout.type.op !== Op.TypeImage)) {
    invocation.record(`volatile load from ${placeOf(pointer)}`);
  }
  if (layout.count > 4) invocation.execution.stepsLeft -= layout.count;
  const { memory, offset } = pointer;
  const value = invocation.storage.load(memory, offset, layout);
  const { observer } = invocation.execution;
  // Compilers copy vectors and structs that are only partly set, so only a load of nothing at all is a slip.
  if (observer && !someLane(value, (lane) => lane !== POISON) && layout.size !== 0 && !memory.isWritten(offset)) {
    observer.slipped?.("uninitialized", memory);
  }
  return value;
}

export function store(
  invocation: Invocation,
  pointer: Pointer,
  type: Instruction,
  value: Datum,
  isVolatile: boolean = false,
): void {
  if (invocation.isHelper && pointer.memory instanceof HostMemory) return;
  const layout = layoutAt(invocation, pointer, type);
  if (isVolatile || layout.isVolatile) {
    const isNamed = pointer.memory.key !== "" && layout.scalar.kind !== "pointer";
    invocation.record(`volatile store to ${placeOf(pointer)}`, isNamed ? [{ key: "value", type, value }] : []);
  }
  if (layout.count > 4) invocation.execution.stepsLeft -= layout.count;
  invocation.storage.store(pointer.memory, pointer.offset, layout, value);
}

function isMarkedVolatile({ inst }: Site): boolean {
  return ((inst.literals[0] ?? 0) & MemoryAccess.Volatile) !== 0;
}

/** The float that an integer load is only read as. Making that input a float gives the shader something to work on. */
function disguisedFloat(inst: Instruction): ScalarType | null {
  if (inst.valueType.op !== Op.TypeInt || !inst.hasOneUse) return null;
  const [user] = inst.users();
  if (user?.op !== Op.Bitcast || user.valueType !== scalarOf(user.valueType)) return null;
  const type = laneTypeOf(user.valueType);
  return type?.format ? type : null;
}

/**
 * Whether a local is only ever loaded and stored whole. Its register then holds its value, or `undefined` until it has
 * one, and it needs no memory. Most of a front end's locals are such.
 */
function livesInRegister({ program }: Site, variable: Instruction): boolean {
  if (variable.op !== Op.Variable || !variable.block || program.showsLocals) return false;
  let lives = program.localsInRegisters.get(variable);
  if (lives === undefined) {
    const isPlain = ({ op, literals, arg0 }: Instruction): boolean =>
      (op === Op.Load || op === Op.Store) && arg0 === variable && !((literals[0] ?? 0) & MemoryAccess.Volatile);
    const holdsLanes = laneTypeOf(contentsOf(variable) as Instruction) !== null;
    lives = holdsLanes && !hasDecoration(variable, Decoration.Volatile) && variable.users().every(isPlain);
    program.localsInRegisters.set(variable, lives);
  }
  return lives;
}

function prepareVariable(site: Site): Step {
  const { inst, out } = site;
  const [initializer] = site.args;
  if (livesInRegister(site, inst)) {
    return (registers) => {
      registers[out] = (initializer === undefined ? undefined : registers[initializer]) as Datum;
    };
  }
  return (registers, invocation) => {
    registers[out] = pointerTo(allocate(invocation, inst), inst);
  };
}

function uninitialized({ execution }: Invocation, type: Instruction): Datum {
  execution.observer?.slipped?.("uninitialized");
  return execution.constants.poison(type);
}

function prepareLoad(site: Site): Step {
  const { out, inst } = site;
  const [from, type, isVolatile] = [site.arg(0), inst.valueType, isMarkedVolatile(site)];
  if (livesInRegister(site, inst.arg0)) {
    return (registers, invocation) => {
      registers[out] = registers[from] ?? uninitialized(invocation, type);
    };
  }
  const disguised = disguisedFloat(inst);
  return (registers, invocation) => {
    const pointer = dereference(registers[from]);
    if (disguised && pointer.memory instanceof HostMemory) pointer.memory.read(pointer.offset, disguised);
    registers[out] = load(invocation, pointer, type, isVolatile);
  };
}

function prepareStore(site: Site): Step {
  const [to, from, type, isVolatile] = [site.arg(0), site.arg(1), site.argType(1), isMarkedVolatile(site)];
  if (livesInRegister(site, site.inst.arg0)) {
    return (registers) => {
      registers[to] = registers[from] as Datum;
    };
  }
  return (registers, invocation) =>
    store(invocation, dereference(registers[to]), type, registers[from] as Datum, isVolatile);
}

function copy(site: Site): Step {
  const type = (pointeeOf(site.argType(0)) ?? pointeeOf(site.argType(1))) as Instruction;
  const { literals } = site.inst;
  const [targetMask = 0] = literals;
  const sourceMask = literals[targetMask & MemoryAccess.Aligned ? 2 : 1] ?? targetMask;
  return site.does(([to, from], invocation) => {
    const value = load(invocation, dereference(from), type, (sourceMask & MemoryAccess.Volatile) !== 0);
    store(invocation, dereference(to), type, value, isMarkedVolatile(site));
  });
}

function copyBytes(site: Site): Step {
  return site.does(([to, from, size], invocation) => {
    const [target, source] = [dereference(to), dereference(from)];
    const count = Number(defined(size, "the size of a copy"));
    if (isMarkedVolatile(site)) invocation.record(`volatile copy from ${placeOf(source)} to ${placeOf(target)}`);
    if (invocation.isHelper && target.memory instanceof HostMemory) return;
    invocation.execution.stepsLeft -= count;
    const { storage } = invocation;
    for (let i = 0; i < count && invocation.execution.stepsLeft >= 0; i++) {
      storage.write(target.memory, target.offset + i, U8, storage.read(source.memory, source.offset + i, U8));
    }
  });
}

export function accessHandlers(): Handlers {
  return [
    ...each([Op.Variable, Op.UntypedVariableKHR], prepareVariable),
    [Op.Load, prepareLoad],
    [Op.Store, prepareStore],
    [Op.CopyMemory, copy],
    [Op.CopyMemorySized, copyBytes],
    [Op.IsHelperInvocationEXT, (site) => site.computes((_, invocation) => invocation.isHelper)],
  ];
}
