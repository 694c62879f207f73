import {
  Decoration,
  ExecutionModel,
  type Instruction,
  isAccessChain,
  type Module,
  Op,
  StorageClass,
} from "@spirvana/ir";
import { innermostElement, settleGlobals } from "@spirvana/ir/internal";
import { type Access, accessesOf } from "./accesses.js";
import type { Stage } from "./stage.js";
import { placeOf, type Slot, slotsByPlace, type Varying } from "./varyings.js";

/** Where the invocations of a patch or a workgroup see each other's outputs. */
const SHARING: readonly ExecutionModel[] = [
  ExecutionModel.TessellationControl,
  ExecutionModel.MeshEXT,
  ExecutionModel.MeshNV,
];

/**
 * Removes the stores that nothing reads: not the next stage, not transform feedback, and not this stage itself. An
 * output goes altogether unless the next stage still declares its input. It says whether it changed anything.
 */
export function removeUnreadOutputs(
  { module, entry }: Stage,
  outputs: readonly Varying[],
  inputs: readonly Varying[],
  keepsDeclarations: boolean,
): boolean {
  const declared = slotsByPlace(inputs);
  const read = new Set(inputs.flatMap(accessesOf).flatMap(({ slots }): string[] => slots.map(placeOf)));
  const isCaptured = ({ decorations }: Slot): boolean => decorations.has(Decoration.Offset);
  let changed = false;
  for (const output of outputs) {
    const accesses = accessesOf(output);
    const readBack = new Set(accesses.flatMap(({ kind, slots }): readonly Slot[] => (kind === "store" ? [] : slots)));
    const isNeeded = (slot: Slot): boolean => read.has(placeOf(slot)) || isCaptured(slot) || readBack.has(slot);
    const dead = accesses.filter(({ kind, slots }): boolean => kind === "store" && !slots.some(isNeeded));
    for (const { inst } of dead) inst.remove();
    changed ||= dead.length !== 0;

    if (keepsDeclarations || output.slots.some((slot) => declared.has(placeOf(slot)) || isCaptured(slot))) continue;
    if (dead.length === accesses.length) for (const pointer of pointersInto(output)) pointer.remove();
    else if (SHARING.includes(entry.model) || !mayBePrivate(output, accesses)) continue;
    else makePrivate(module, output);
    if (module.version < 0x10400) entry.interface = entry.interface.filter((each): boolean => each !== output.variable);
    changed = true;
  }
  if (changed) settleGlobals(module);
  return changed;
}

function pointersInto({ variable }: Varying): Set<Instruction> {
  const pointers = new Set([variable]);
  for (const pointer of pointers) for (const user of pointer.users().filter(isAccessChain)) pointers.add(user);
  return pointers;
}

/** A block's type is for interfaces only, and a pointer that is passed on must keep its type. */
function mayBePrivate({ type }: Varying, accesses: readonly Access[]): boolean {
  const isPlain = innermostElement(type).decorations.every(({ kind }): boolean => kind === Decoration.RelaxedPrecision);
  return isPlain && accesses.every(({ kind, inst }): boolean => kind !== "other" || inst.op === Op.CopyMemory);
}

function makePrivate(module: Module, output: Varying): void {
  const { variable } = output;
  for (const pointer of pointersInto(output)) {
    pointer.type = module.types.pointer(StorageClass.Private, pointer.valueType.arg0);
  }
  variable.literals = [StorageClass.Private];
  variable.decorations = variable.decorations.filter(({ kind }): boolean => kind === Decoration.RelaxedPrecision);
}
