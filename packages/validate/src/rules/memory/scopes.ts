import {
  Capability,
  constantIndex,
  GroupOperation,
  type Instruction,
  MemoryModel,
  MemorySemantics,
  Op,
  Scope,
} from "@spirvana/ir";
import { enumerantName } from "@spirvana/ir/internal";
import { isConstantInstruction, isPowerOfTwo, span } from "../../model/queries.js";
import * as is from "../../model/shapes.js";
import { Stage } from "../../model/stages.js";
import { type On, signature, type Validation } from "../../model/validation.js";

const ACQUIRES: number = MemorySemantics.Acquire | MemorySemantics.AcquireRelease;
const RELEASES: number = MemorySemantics.Release | MemorySemantics.AcquireRelease;
const ORDERS: number = ACQUIRES | RELEASES | MemorySemantics.SequentiallyConsistent;
const VULKAN_MEMORIES: number =
  MemorySemantics.UniformMemory |
  MemorySemantics.WorkgroupMemory |
  MemorySemantics.ImageMemory |
  MemorySemantics.OutputMemory;
const VULKAN_MODEL_BITS: number =
  MemorySemantics.OutputMemory | MemorySemantics.MakeAvailable | MemorySemantics.MakeVisible | MemorySemantics.Volatile;

/** A way for memory semantics to be wrong. */
type Misuse = readonly [problem: string, vuid: string, applies: (bits: number, op: Op) => unknown];

const MISUSES: readonly Misuse[] = [
  ["more than one memory order", "10865", (bits): unknown => bits & ORDERS && !isPowerOfTwo(bits & ORDERS)],
  ["an order that acquires", "", (bits, op): unknown => op === Op.AtomicFlagClear && bits & ACQUIRES],
  [
    "MakeAvailable without a release",
    "10872",
    (bits): unknown => bits & MemorySemantics.MakeAvailable && !(bits & RELEASES),
  ],
  [
    "MakeVisible without an acquire",
    "10873",
    (bits): unknown => bits & MemorySemantics.MakeVisible && !(bits & ACQUIRES),
  ],
  ["Volatile on a barrier", "13551", (bits, op): unknown => bits & MemorySemantics.Volatile && isBarrier(op)],
];

const VULKAN_MISUSES: readonly Misuse[] = [
  ["sequential consistency", "10866", (bits): unknown => bits & MemorySemantics.SequentiallyConsistent],
  ["an order that acquires", "10867", (bits, op): unknown => op === Op.AtomicStore && bits & ACQUIRES],
  ["an order that releases", "10868", (bits, op): unknown => op === Op.AtomicLoad && bits & RELEASES],
  ["no memory order", "10869", (bits, op): unknown => op === Op.MemoryBarrier && !(bits & ORDERS)],
  ["a memory order but no storage class", "10870", (bits): unknown => bits & ORDERS && !(bits & VULKAN_MEMORIES)],
  ["a storage class but no memory order", "10871", (bits): unknown => bits & VULKAN_MEMORIES && !(bits & ORDERS)],
];

const NON_UNIFORM: readonly Op[] = [
  ...span(Op.GroupNonUniformElect, Op.GroupNonUniformQuadSwap),
  Op.GroupNonUniformRotateKHR,
];

function isBarrier(op: Op): boolean {
  return op === Op.ControlBarrier || op === Op.MemoryBarrier || op === Op.MemoryNamedBarrier;
}

/** Barriers, and the operations of groups. */
export function defineScopes(on: On): void {
  const { anything, i32 } = is;
  on([Op.ControlBarrier], checkControlBarrier);
  on([Op.MemoryBarrier], (inst, v): void => checkOrdering(inst, 0, v));
  const barrier = is.declaredBy(Op.TypeNamedBarrier);
  on([Op.NamedBarrierInitialize], signature(barrier, [i32]));
  on(
    [Op.MemoryNamedBarrier],
    signature(anything, [barrier], (inst, v): void => checkOrdering(inst, 1, v)),
  );
  on([...NON_UNIFORM, ...span(Op.GroupAsyncCopy, Op.GroupSMax)], (inst, v): void =>
    checkExecutionScope(inst, inst.arg0, v),
  );
  on([Op.GroupNonUniformBroadcast, Op.GroupNonUniformQuadBroadcast], (inst, v): void => {
    if (v.module.version < 0x10500) v.expect(inst, inst.arg(2), is.constant(is.int));
  });
  on([Op.GroupNonUniformQuadSwap], signature(anything, [anything, anything, is.constant(is.int)]));
  on([Op.GroupNonUniformBallotBitCount], (inst, v): void => {
    if (v.isVulkan && inst.literal(0) > GroupOperation.ExclusiveScan) v.report(inst, "ballot-operation");
  });
  on(span(Op.GroupNonUniformIAdd, Op.GroupNonUniformLogicalXor), (inst, v): void => {
    if (inst.literal(0) !== GroupOperation.ClusteredReduce) return;
    if (inst.argCount < 3) v.report(inst, "missing-operand", { operand: "ClusterSize" });
    else v.expect(inst, inst.arg(2), is.constant(is.int));
  });
  on([Op.GroupIAdd, Op.GroupUMin, Op.GroupSMin, Op.GroupUMax, Op.GroupSMax], signature(is.lanes(is.int), []));
  on([Op.GroupFAdd, Op.GroupFMin, Op.GroupFMax], signature(is.lanes(is.float), []));
  const ticks = is.either(is.unsigned(is.integer(64)), is.vector(is.u32, 2));
  on([Op.ReadClockKHR], signature(ticks, [], checkClock));
}

/** The value of a scope or of semantics, if it is well formed and known now. */
function settledValue(inst: Instruction, operand: Instruction, v: Validation): number | undefined {
  if (!v.expect(inst, operand, is.i32)) return undefined;
  const value = constantIndex(operand);
  if (value !== undefined || !v.isShader) return value;
  const maySpecialize = v.has(Capability.CooperativeMatrixNV) || v.has(Capability.CooperativeMatrixKHR);
  if (!maySpecialize || !isConstantInstruction(operand)) v.report(inst, "unsettled-scope", { operand });
  return undefined;
}

function scopeOf(inst: Instruction, operand: Instruction, v: Validation): Scope | undefined {
  const scope = settledValue(inst, operand, v);
  if (scope === undefined || scope <= Scope.ShaderCallKHR) return scope;
  v.report(inst, "unknown-scope", { operand, found: scope });
  return undefined;
}

export function limitScope(
  inst: Instruction,
  scope: Scope,
  allowed: readonly Scope[],
  vuid: string,
  v: Validation,
): void {
  if (allowed.includes(scope)) return;
  const name = (value: Scope): string => enumerantName("Scope", value);
  v.report(inst, "scope", { found: name(scope), allowed: allowed.map(name), vuid });
}

export function checkExecutionScope(inst: Instruction, operand: Instruction, v: Validation): void {
  const scope = scopeOf(inst, operand, v);
  if (scope === undefined || scope === Scope.Subgroup) return;
  const isNonUniform = NON_UNIFORM.includes(inst.op);
  if (v.isVulkan && isNonUniform) limitScope(inst, scope, [Scope.Subgroup], "None-04642", v);
  else if (v.isVulkan || isNonUniform) limitScope(inst, scope, [Scope.Workgroup, Scope.Subgroup], "None-04636", v);
  if (v.isVulkan && scope === Scope.Workgroup) {
    v.onlyIn(inst, Stage.Workgroups | Stage.Control, "the execution scope Workgroup", "None-04637");
  }
}

export function checkMemoryScope(inst: Instruction, operand: Instruction, v: Validation): Scope | undefined {
  const scope = scopeOf(inst, operand, v);
  if (scope === Scope.QueueFamily) v.need(inst, "the scope QueueFamily", Capability.VulkanMemoryModel);
  if (scope === Scope.Device && v.has(Capability.VulkanMemoryModel)) {
    v.need(inst, "the scope Device", Capability.VulkanMemoryModelDeviceScope);
  }
  if (scope === undefined || !v.isVulkan) return scope;
  if (scope === Scope.CrossDevice) limitScope(inst, scope, span(Scope.Device, Scope.ShaderCallKHR), "None-04638", v);
  if (scope === Scope.ShaderCallKHR) v.onlyIn(inst, Stage.RayTracing, "the scope ShaderCallKHR", "None-04640");
  if (scope === Scope.Subgroup && v.environment.release === 10) {
    v.need(inst, "the memory scope Subgroup", Capability.SubgroupBallotKHR, Capability.SubgroupVoteKHR);
  }
  if (scope === Scope.Workgroup) {
    const stages = Stage.Workgroups | (v.module.memoryModel === MemoryModel.GLSL450 ? 0 : Stage.Control);
    v.onlyIn(inst, stages, "the memory scope Workgroup", "None-07321");
  }
  return scope;
}

/** Checks the memory scope at `index` and the semantics that follow it. */
export function checkOrdering(inst: Instruction, index: number, v: Validation): void {
  const scope = checkMemoryScope(inst, inst.arg(index), v);
  const bits = checkSemantics(inst, inst.arg(index + 1), v);
  const misuse = (problem: string, vuid: string): void => v.report(inst, "memory-semantics", { problem, vuid });
  if (v.isVulkan && scope === Scope.Invocation && (bits ?? 0) & ORDERS) {
    misuse("a memory order at the scope Invocation", "None-04641");
  }
  if (inst.op !== Op.AtomicCompareExchange && inst.op !== Op.AtomicCompareExchangeWeak) return;
  const unequal = checkSemantics(inst, inst.arg(index + 2), v);
  if (unequal === undefined) return;
  if (unequal & RELEASES) misuse("an order that releases on inequality", "UnequalMemorySemantics-10875");
  if (bits === undefined) return;
  if ((bits ^ unequal) & MemorySemantics.Volatile)
    misuse("Volatile on one outcome alone", "UnequalMemorySemantics-10879");
  const isStronger =
    unequal & MemorySemantics.Acquire ? !(bits & ORDERS) : unequal & ~bits & MemorySemantics.SequentiallyConsistent;
  if (isStronger) misuse("a stronger order on inequality", "UnequalMemorySemantics-10876");
  if (!v.isVulkan) return;
  if (unequal & ~bits & VULKAN_MEMORIES) misuse("more storage classes on inequality", "UnequalMemorySemantics-10877");
}

function checkSemantics(inst: Instruction, operand: Instruction, v: Validation): number | undefined {
  const bits = settledValue(inst, operand, v);
  if (bits === undefined) return undefined;
  if (bits & VULKAN_MODEL_BITS) v.need(inst, "its memory semantics", Capability.VulkanMemoryModel);
  if (bits & MemorySemantics.UniformMemory) v.need(inst, "the semantics UniformMemory", Capability.Shader);
  const applies = ([, , test]: Misuse): unknown => test(bits, inst.op);
  const misuse = MISUSES.find(applies) ?? (v.isVulkan ? VULKAN_MISUSES.find(applies) : undefined);
  if (misuse)
    v.report(inst, "memory-semantics", { problem: misuse[0], vuid: misuse[1] && `MemorySemantics-${misuse[1]}` });
  else if (bits & MemorySemantics.SequentiallyConsistent && v.module.memoryModel === MemoryModel.Vulkan) {
    v.report(inst, "memory-semantics", { problem: "sequential consistency", vuid: "" });
  }
  return bits;
}

function checkControlBarrier(inst: Instruction, v: Validation): void {
  if (v.module.version < 0x10300)
    v.onlyIn(inst, Stage.Workgroups | Stage.Control | Stage.Kernel, "a barrier before SPIR-V 1.3");
  checkExecutionScope(inst, inst.arg0, v);
  checkOrdering(inst, 1, v);
}

function checkClock(inst: Instruction, v: Validation): void {
  const scope = scopeOf(inst, inst.arg0, v);
  if (scope === undefined || !(v.isVulkan || v.isOpenCl)) return;
  const allowed = v.isVulkan ? [Scope.Subgroup, Scope.Device] : [Scope.Subgroup, Scope.Workgroup, Scope.Device];
  limitScope(inst, scope, allowed, "OpReadClockKHR-04652", v);
}
