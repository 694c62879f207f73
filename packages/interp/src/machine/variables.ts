// The memory behind global variables and kernel arguments.

import type { Scalar } from "@spirvana/fold";
import {
  Decoration,
  ExecutionModel,
  hasDecoration,
  type Instruction,
  isPointerType,
  nameOf,
  pointeeOf,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { innermostElement } from "@spirvana/ir/internal";
import { asVolatile, isBlock, type Layout, sequence } from "../memory/layout.js";
import { ByteMemory, type Memory, SlotMemory } from "../memory/memory.js";
import { Pointer } from "../memory/pointer.js";
import { argumentKey, contentsOf, holdsParameters, initializerOf, keyOfCopy } from "../program/keys.js";
import type { Backing } from "../stimulus/cells.js";
import { type Datum, fromNumber, Handle, type Leaf, toNumber } from "../values/datum.js";
import { HANDLE, type ScalarType } from "../values/scalar-type.js";
import { builtInBacking } from "./built-ins.js";
import type { Invocation } from "./invocation.js";
import { rasterBacking } from "./raster.js";

/** The size in bytes of a kernel's buffer, unless the inputs give one. */
const KERNEL_BUFFER_SIZE: number = 2 ** 30;

/** Fresh memory for a variable that the host does not see. */
export function allocate(invocation: Invocation, variable: Instruction, key: string = "", backing?: Backing): Memory {
  const { execution, storage } = invocation;
  const inBytes = execution.program.isKernel && !backing;
  const layout = storage.layouts.of(contentsOf(variable) ?? variable.valueType, inBytes ? "bytes" : "slots");
  execution.stepsLeft -= inBytes ? 0 : layout.size >> 6;
  const memory = inBytes ? new ByteMemory(key, layout, layout.size) : new SlotMemory(key, layout, backing);
  const initializer = initializerOf(variable);
  if (initializer) storage.store(memory, 0, layout, invocation.global(initializer));
  if (!variable.block) memory.name = execution.program.library.identityOf(variable).name;
  return memory;
}

export function pointerTo(memory: Memory, variable: Instruction, layout: Layout = memory.layout as Layout): Pointer {
  return new Pointer(memory, 0, hasDecoration(variable, Decoration.Volatile) ? asVolatile(layout) : layout);
}

/** The memory that several invocations share, which the first of them makes. */
function once<K>(known: Map<K, Memory>, key: K, make: () => Memory): Memory {
  const memory = known.get(key) ?? make();
  memory.isShared = true;
  known.set(key, memory);
  return memory;
}

function slotBacking({ execution }: Invocation, key: string): Backing {
  const source = execution.stimulus.source(key);
  return { read: (slot: number, type: ScalarType): Leaf => source.readSlot(slot, type) };
}

/** The pixels of a quad lie on one primitive: they share flat inputs, and the others mostly differ only a little. */
function inputBacking(invocation: Invocation, variable: Instruction, key: string, ownKey: string): Backing {
  const builtIn = builtInBacking(invocation, variable, key);
  const { program, stimulus } = invocation.execution;
  if (!builtIn && stimulus.raster) return rasterBacking(invocation, stimulus.raster, variable, key);
  if (builtIn || program.entry.model !== ExecutionModel.Fragment || ownKey === key) {
    return builtIn ?? slotBacking(invocation, ownKey);
  }
  const [first, own] = [stimulus.source(key), stimulus.source(ownKey)];
  const isFlat = hasDecoration(variable, Decoration.Flat) || hasDecoration(variable, Decoration.PerVertexKHR);
  const read = (slot: number, type: ScalarType): Leaf => {
    const value = first.readSlot(slot, type) as Scalar;
    if (isFlat || !type.format) return value;
    if (stimulus.style.isSteep) return own.readSlot(slot, type);
    return own.readSlot(slot, type, {
      make: (random) => fromNumber(type, toNumber(type, value) + (random.fraction() - 0.4) / 16),
    });
  };
  return { read };
}

/** Workgroup blocks all alias, so the initializer of one counts even if no instruction names it. */
function workgroupBlocks(invocation: Invocation): Memory {
  const { storage, execution } = invocation;
  const memory = new ByteMemory("", null, Number.MAX_SAFE_INTEGER);
  for (const variable of execution.program.entry.interface) {
    const initializer = !variable.removed && storageOf(variable) === StorageClass.Workgroup && initializerOf(variable);
    if (!initializer || !isBlock(innermostElement(initializer.valueType))) continue;
    storage.store(memory, 0, storage.layouts.of(initializer.valueType, "bytes"), invocation.global(initializer));
  }
  return memory;
}

export function variablePointer(invocation: Invocation, variable: Instruction): Pointer {
  const { execution, workgroup, storage } = invocation;
  const { model } = execution.program.entry;
  const { key, name } = execution.program.library.identityOf(variable);
  const type = contentsOf(variable) ?? variable.valueType;
  const ownKey = keyOfCopy(key, execution.program.sharesMemory ? workgroup.index : invocation.index);
  const own = (backing?: Backing): Memory => allocate(invocation, variable, ownKey, backing);
  const shared = (backing?: Backing): Pointer =>
    pointerTo(
      once(workgroup.shared, variable, (): Memory => own(backing)),
      variable,
    );

  switch (storageOf(variable)) {
    case StorageClass.Input:
      return pointerTo(own(inputBacking(invocation, variable, key, ownKey)), variable);
    case StorageClass.Output:
      return execution.program.sharesMemory ? shared() : pointerTo(own(), variable);
    case StorageClass.HitAttributeKHR:
      return pointerTo(
        own(model === ExecutionModel.IntersectionKHR ? undefined : slotBacking(invocation, ownKey)),
        variable,
      );
    case StorageClass.IncomingRayPayloadKHR:
    case StorageClass.IncomingCallableDataKHR:
      return pointerTo(own(slotBacking(invocation, ownKey)), variable);
    case StorageClass.TaskPayloadWorkgroupEXT:
      return shared(model === ExecutionModel.TaskEXT ? undefined : slotBacking(invocation, ownKey));
    case StorageClass.Workgroup: {
      if (!isBlock(innermostElement(type))) return shared();
      const memory = once(workgroup.shared, "blocks", (): Memory => workgroupBlocks(invocation));
      return pointerTo(memory, variable, storage.layouts.of(type, "bytes"));
    }
    case StorageClass.Private:
    case StorageClass.RayPayloadKHR:
    case StorageClass.CallableDataKHR:
      return pointerTo(allocate(invocation, variable), variable);
    default: {
      const isFixed =
        storageOf(variable) === StorageClass.UniformConstant || hasDecoration(variable, Decoration.Constant);
      if (key === "" || (isFixed && initializerOf(variable))) {
        return pointerTo(
          once(execution.shared, variable, () => allocate(invocation, variable)),
          variable,
        );
      }
      const [memory, layout] = [storage.resource(key), storage.layouts.ofResource(type)];
      memory.layout ??= layout;
      memory.name ||= name;
      memory.isShared = !holdsParameters(variable);
      return pointerTo(memory, variable, layout);
    }
  }
}

/** What a kernel's parameter holds or points at, as the host lays it out. */
export function argumentLayout(layoutOf: (type: Instruction) => Layout, type: Instruction): Layout {
  if (!isPointerType(type)) return layoutOf(type);
  const element = layoutOf(pointeeOf(type) ?? type);
  return type.literal(0) === StorageClass.Function ? element : sequence(type, element, Number.POSITIVE_INFINITY);
}

export function kernelArguments(invocation: Invocation): Datum[] {
  const { execution, workgroup, storage } = invocation;
  return execution.program.root.parameters.map((parameter: Instruction, index: number): Datum => {
    const [key, type] = [argumentKey(index), parameter.valueType];
    if (isPointerType(type) && storageOf(parameter) === StorageClass.Workgroup) {
      return storage.cast(
        once(workgroup.shared, key, () => new ByteMemory("", null, KERNEL_BUFFER_SIZE)),
        0,
        type,
      );
    }
    const memory = storage.resource(key);
    memory.name ||= nameOf(parameter) ?? "";
    const layout = argumentLayout((part: Instruction): Layout => storage.layouts.of(part, "bytes"), type);
    memory.layout ??= layout;
    if (!isPointerType(type)) {
      return layout.kind === "leaf" && layout.scalar === HANDLE ? new Handle(key) : storage.load(memory, 0, layout);
    }
    // A struct that is passed by value is the kernel's own copy.
    if (storageOf(parameter) === StorageClass.Function) {
      return storage.cast(new ByteMemory("", layout, layout.size, memory), 0, type);
    }
    memory.limit = memory.source.size ?? KERNEL_BUFFER_SIZE;
    const pointer = storage.cast(memory, 0, type);
    // Asked for now, so that it does not depend on the order of the kernel's instructions.
    storage.addressOf(pointer);
    return pointer;
  });
}

/** The entry point's variables of some storage classes, with their memory. */
export function memoriesIn(invocation: Invocation, ...classes: StorageClass[]): Memory[] {
  const { entry, traits } = invocation.execution.program;
  // An output's initializer counts even if no instruction names it.
  return (classes.includes(StorageClass.Output) ? entry.interface : [...traits.variables])
    .filter((variable: Instruction): boolean => !variable.removed && classes.includes(storageOf(variable)))
    .map((variable: Instruction): Memory => (invocation.global(variable) as Pointer).memory);
}

/** Hands what an invocation leaves for the next stage to its execution. */
export function publishOutputs(invocation: Invocation): void {
  const { outputs, program } = invocation.execution;
  if (invocation.isHelper || program.isKernel || program.entry.model === ExecutionModel.Geometry) return;
  const memories = [
    ...memoriesIn(invocation, StorageClass.Output),
    ...memoriesIn(
      invocation,
      StorageClass.IncomingRayPayloadKHR,
      StorageClass.IncomingCallableDataKHR,
      StorageClass.TaskPayloadWorkgroupEXT,
    ),
  ];
  for (const memory of memories) outputs.set(memory.key, memory);
}
