import type { Scalar } from "@spirvana/fold";
import { BuiltIn, Decoration, decorationOf, ExecutionMode, ExecutionModel, type Instruction } from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import type { Random } from "@spirvana/numeric/internal";
import { keyOfCopy } from "../program/keys.js";
import type { Backing } from "../stimulus/cells.js";
import { coordinates, type Maker, type Triple } from "../stimulus/stimulus.js";
import { clamp } from "../textures/sampler.js";
import { fromNumber, type Leaf, toNumber } from "../values/datum.js";
import type { ScalarType } from "../values/scalar-type.js";
import type { Invocation } from "./invocation.js";

/** The four words of a set of lanes. */
export function laneMask(size: number, includes: (lane: number) => boolean): number[] {
  const words = [0, 0, 0, 0];
  for (let lane = 0; lane < size; lane++) {
    if (includes(lane)) words[lane >> 5] = ((words[lane >> 5] as number) | (1 << (lane & 31))) >>> 0;
  }
  return words;
}

/** The lanes of a built-in that follows from where the invocation is. */
function derived(invocation: Invocation, builtIn: BuiltIn): readonly number[] | undefined {
  const { execution, workgroup, localIndex, lane } = invocation;
  const { localSize, workgroups, subgroupSize } = execution;
  const perAxis = (compute: (axis: 0 | 1 | 2) => number): Triple => [compute(0), compute(1), compute(2)];
  const globalSize = perAxis((axis) => workgroups[axis] * localSize[axis]);
  const [local, group] = [coordinates(localIndex, localSize), coordinates(workgroup.index, workgroups)];
  const global = invocation.globalId;
  switch (builtIn) {
    case BuiltIn.NumWorkgroups:
      return workgroups;
    case BuiltIn.WorkgroupSize:
    case BuiltIn.EnqueuedWorkgroupSize:
      return localSize;
    case BuiltIn.WorkgroupId:
      return group;
    case BuiltIn.LocalInvocationId:
      return local;
    case BuiltIn.GlobalInvocationId:
      return global;
    case BuiltIn.LocalInvocationIndex:
      return [localIndex];
    case BuiltIn.GlobalSize:
      return globalSize;
    case BuiltIn.GlobalOffset:
      return [0, 0, 0];
    case BuiltIn.GlobalLinearId:
      return [global[0] + globalSize[0] * (global[1] + globalSize[1] * global[2])];
    case BuiltIn.WorkDim:
      return [
        Math.max(
          0,
          globalSize.findLastIndex((size: number): boolean => size > 1),
        ) + 1,
      ];
    case BuiltIn.InvocationId:
      return execution.program.entry.model === ExecutionModel.TessellationControl ? [localIndex] : undefined;
    case BuiltIn.SubgroupSize:
    case BuiltIn.SubgroupMaxSize:
      return [subgroupSize];
    case BuiltIn.NumSubgroups:
    case BuiltIn.NumEnqueuedSubgroups:
      return [Math.ceil(workgroup.size / subgroupSize)];
    case BuiltIn.SubgroupId:
      return [Math.floor(invocation.seat / subgroupSize)];
    case BuiltIn.SubgroupLocalInvocationId:
      return [lane];
    case BuiltIn.SubgroupEqMask:
      return laneMask(subgroupSize, (other) => other === lane);
    case BuiltIn.SubgroupGeMask:
      return laneMask(subgroupSize, (other) => other >= lane);
    case BuiltIn.SubgroupGtMask:
      return laneMask(subgroupSize, (other) => other > lane);
    case BuiltIn.SubgroupLeMask:
      return laneMask(subgroupSize, (other) => other <= lane);
    case BuiltIn.SubgroupLtMask:
      return laneMask(subgroupSize, (other) => other < lane);
    default:
      return undefined;
  }
}

function between(low: number, bound: number): Maker {
  return {
    make: (random: Random, type: ScalarType): Scalar => fromNumber(type, low + random.below(bound - low)),
    fit: (wish: number): number => clamp(wish, low, bound - 1),
  };
}

/** Of the first pixel of a quad. */
const CENTRE: Maker = {
  make: (random, type) => fromNumber(type, 2 * random.below(1 + random.below(24)) + 0.5),
  fit: (wish: number): number => 2 * clamp(Math.floor(wish / 2) || 0, 0, 4095) + 0.5,
};
const DEPTH: Maker = {
  make: (random, type) => fromNumber(type, random.fraction()),
  fit: (wish: number): number => clamp(wish || 0, 0, 1),
};

/** For the inputs that the pipeline keeps within a range. */
function makerFor({ execution }: Invocation, builtIn: BuiltIn): Maker | undefined {
  switch (builtIn) {
    case BuiltIn.InvocationId:
      return between(0, execution.program.mode(ExecutionMode.Invocations)?.literal(1) ?? 1);
    case BuiltIn.ViewIndex:
    case BuiltIn.DeviceIndex:
      return between(0, 2);
    case BuiltIn.SampleId:
      return between(0, 8);
    case BuiltIn.LaunchIdKHR:
      return between(0, 48);
    case BuiltIn.LaunchSizeKHR:
      return between(48, 129);
    default:
      return undefined;
  }
}

/** A quad is two pixels by two, and the inputs give the coordinates of its first. */
function fragCoord({ execution, localIndex }: Invocation, key: string): Backing {
  const source = execution.stimulus.source(key);
  const shifts = tabulate(2, (axis: number): number => (localIndex >> axis) & 1);
  return {
    read: (slot: number, type: ScalarType): Leaf => {
      const first = source.readSlot(slot, type, slot < 2 ? CENTRE : DEPTH);
      return shifts[slot] ? fromNumber(type, toNumber(type, first as Scalar) + 1) : first;
    },
  };
}

/** What a built-in input holds, or `undefined` if it may hold anything. */
export function builtInBacking(invocation: Invocation, variable: Instruction, key: string): Backing | undefined {
  const builtIn = decorationOf(variable, Decoration.BuiltIn)?.literals[0];
  if (builtIn === undefined) return undefined;
  if (builtIn === BuiltIn.HelperInvocation) return { read: (): Leaf => invocation.isHelper };
  const lanes = derived(invocation, builtIn);
  if (lanes) return { read: (slot: number, type: ScalarType): Leaf => fromNumber(type, lanes[slot] ?? 0) };
  if (invocation.execution.stimulus.raster) return undefined;
  if (builtIn === BuiltIn.FragCoord) return fragCoord(invocation, key);
  const maker = makerFor(invocation, builtIn);
  if (!maker) return undefined;
  const source = invocation.execution.stimulus.source(keyOfCopy(key, invocation.index));
  return { read: (slot: number, type: ScalarType): Leaf => source.readSlot(slot, type, maker) };
}
