// The constants that each kind of restricted operand may not be.
import {
  Capability,
  constantIndex,
  ExecutionMode,
  type Func,
  type Instruction,
  laneCount,
  MemorySemantics,
  type Module,
  Op,
  partCount,
  partType,
  pointeeOf,
  Scope,
  StorageClass,
  storageOf,
  widthOf,
} from "@spirvana/ir";
import { firstIndexOf, isPlainData, Restriction } from "@spirvana/ir/internal";

/** Whether the constant that `inst` has at `index` is one that a validator or a translator rejects there. */
export function isForbidden(fn: Func, inst: Instruction, index: number, restriction: Restriction): boolean {
  const { module } = fn;
  const operand = inst.arg(index);
  const isShader = module.isStructured;
  if (restriction === Restriction.Divisor) return isShader && someLane(operand, (lane): boolean => lane === 0);
  if (restriction === Restriction.ShiftCount) {
    return isShader && someLane(operand, (lane): boolean => lane >= widthOf(inst.valueType));
  }
  const value = constantIndex(operand);
  if (value === undefined) return false;
  const isNegative = value >= 2 ** (widthOf(operand.valueType) - 1);
  switch (restriction) {
    case Restriction.Index:
      // An address may step anywhere. Every type has a first part, and most indices are that.
      return value !== 0 && !isPlainData(module, inst.valueType) && (isNegative || value >= lengthAt(inst, index));
    case Restriction.Lane:
      return isShader && value >= (partCount(inst.arg0.valueType) ?? Infinity);
    case Restriction.ByteCount:
      return value === 0 || isNegative || (isShader && value % smallestCopy(module, inst) !== 0);
    // A shader's scopes and semantics are constants from the start, and must stay so.
    case Restriction.Scope:
      return !isShader && !isKernelScope(inst, value);
    case Restriction.Semantics:
      return !isShader && !isKernelSemantics(inst, index, value);
    case Restriction.VertexCount:
      return value > declaredMost(fn, ExecutionMode.OutputVertices);
    case Restriction.PrimitiveCount:
      return value > declaredMost(fn, ExecutionMode.OutputPrimitivesEXT);
    case Restriction.None:
      return false;
  }
}

function someLane(constant: Instruction, test: (lane: number) => boolean): boolean {
  if (constant.op === Op.ConstantNull) return test(0);
  const lanes = laneCount(constant.valueType) === 1 && constant.argCount === 0 ? [constant] : constant.args();
  return lanes.map(constantIndex).some((lane): boolean => lane !== undefined && test(lane));
}

/** The number of parts of the type that a chain's argument at `index` indexes. */
function lengthAt(chain: Instruction, index: number): number {
  let type = chain.arg0.type === null ? chain.arg0 : (pointeeOf(chain.arg0.type) as Instruction);
  for (let i = firstIndexOf(chain.op); i < index; i++) type = partType(type, constantIndex(chain.arg(i)) ?? 0);
  return partCount(type) ?? Infinity;
}

/** In bytes, the narrowest number that both sides of a copy can hold. */
function smallestCopy({ capabilities }: Module, copy: Instruction): number {
  const smallestIn = (pointer: Instruction): number => {
    const [bytes, halves] = NARROW_ACCESS[storageOf(pointer)] ?? [];
    const has = (capability?: Capability): boolean => capability !== undefined && capabilities.enables(capability);
    return has(Capability.Int8) || has(bytes) ? 1 : has(Capability.Int16) || has(halves) ? 2 : 4;
  };
  return Math.max(smallestIn(copy.arg0), smallestIn(copy.arg1));
}

const NARROW_ACCESS: Readonly<Partial<Record<StorageClass, readonly [bytes: Capability, halves: Capability]>>> = {
  [StorageClass.StorageBuffer]: [Capability.StorageBuffer8BitAccess, Capability.StorageBuffer16BitAccess],
  [StorageClass.Uniform]: [Capability.UniformAndStorageBuffer8BitAccess, Capability.UniformAndStorageBuffer16BitAccess],
  [StorageClass.PushConstant]: [Capability.StoragePushConstant8, Capability.StoragePushConstant16],
  [StorageClass.Workgroup]: [
    Capability.WorkgroupMemoryExplicitLayout8BitAccessKHR,
    Capability.WorkgroupMemoryExplicitLayout16BitAccessKHR,
  ],
};

function isKernelScope({ op }: Instruction, scope: Scope): boolean {
  if (op === Op.ReadClockKHR) return scope >= Scope.Device && scope <= Scope.Subgroup;
  const isOfGroup = op >= Op.GroupNonUniformElect && op <= Op.GroupNonUniformQuadSwap;
  return isOfGroup || op === Op.GroupNonUniformRotateKHR
    ? scope === Scope.Workgroup || scope === Scope.Subgroup
    : scope <= Scope.Invocation;
}

const ACQUIRING: number = MemorySemantics.Acquire | MemorySemantics.AcquireRelease;
const RELEASING: number = MemorySemantics.Release | MemorySemantics.AcquireRelease;
const ORDERS: number = ACQUIRING | RELEASING | MemorySemantics.SequentiallyConsistent;
const OF_SHADERS: number =
  MemorySemantics.UniformMemory |
  MemorySemantics.OutputMemory |
  MemorySemantics.MakeAvailable |
  MemorySemantics.MakeVisible |
  MemorySemantics.Volatile;

function isKernelSemantics(inst: Instruction, index: number, semantics: number): boolean {
  const { op } = inst;
  const order = semantics & ORDERS;
  const namesTwoOrders = (order & (order - 1)) !== 0;
  if (namesTwoOrders || semantics & OF_SHADERS) return false;
  if (op === Op.AtomicStore || op === Op.AtomicFlagClear) return !(order & ACQUIRING);
  const isOnFailure = index === 3 && (op === Op.AtomicCompareExchange || op === Op.AtomicCompareExchangeWeak);
  // spirv-val takes a computed order, as a hidden one is, for a relaxed one.
  if (isOnFailure && isStronger(order, constantIndex(inst.arg(2)) ?? 0)) return false;
  return !(order & RELEASING && (op === Op.AtomicLoad || isOnFailure));
}

/** An exchange may not be more ordered when it fails than when it succeeds. */
function isStronger(onFailure: number, onSuccess: number): boolean {
  if (onFailure === 0) return false;
  return !(onSuccess & (onFailure === MemorySemantics.SequentiallyConsistent ? onFailure : ORDERS));
}

/** A function that is no entry point must suit whichever of them calls it. */
function declaredMost({ module, definition }: Func, kind: ExecutionMode): number {
  const modes = module.modes.filter(({ op, literals }): boolean => op === Op.ExecutionMode && literals[0] === kind);
  const own = modes.filter(({ arg0 }: Instruction): boolean => arg0 === definition);
  return (own.length !== 0 ? own : modes).reduce((most, mode): number => Math.min(most, mode.literal(1)), Infinity);
}
