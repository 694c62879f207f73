// Only a kernel may compute the order of an atomic or the size of a copy, which have rules once they are constants.
import {
  AddressingModel,
  Capability,
  ExecutionMode,
  ExecutionModel,
  type Instruction,
  MemoryModel,
  MemorySemantics,
  Module,
  Op,
  Scope,
  StorageClass,
  terminate,
} from "@spirvana/ir";
import type { Random } from "@spirvana/numeric/internal";
import { addFunction, Builder } from "../builder.js";
import { foldable } from "../transform/out-of-range.js";
import { addDeadArm } from "../transform/regions.js";

/** `runs`: whether the access will be carried out, and so must have operands that it allows. */
type Access = (b: Builder, random: Random, target: Instruction, source: Instruction, runs: boolean) => void;

const ORDERS: readonly number[] = [
  MemorySemantics.Relaxed,
  MemorySemantics.Acquire,
  MemorySemantics.Release,
  MemorySemantics.AcquireRelease,
  MemorySemantics.Acquire | MemorySemantics.Release,
];

function atomic(op: Op, orders: number, values: number, hasResult: boolean): Access {
  return (b, random, target, source, runs) => {
    const computed = (value: number): Instruction => foldable(b, random, b.uint, value);
    const scope = computed(runs || random.chance(0.7) ? Scope.Device : random.pick([9, -1]));
    const semantics = Array.from(
      { length: orders },
      (): Instruction =>
        computed(runs ? MemorySemantics.Relaxed : random.pick(ORDERS) | MemorySemantics.CrossWorkgroupMemory),
    );
    const operands = Array.from({ length: values }, (): Instruction => b.load(source));
    const result = b.emit(op, hasResult ? b.uint : null, [target, scope, ...semantics, ...operands]);
    if (hasResult) b.store(source, result);
  };
}

const copy: Access = (b, random, target, source, runs) => {
  const size = foldable(b, random, b.uint, random.pick(runs ? [0, 2, 4, 8] : [0, 0, -1]));
  b.emit(Op.CopyMemorySized, null, [target, source, size]);
};

const ACCESSES: readonly Access[] = [
  atomic(Op.AtomicLoad, 1, 0, true),
  atomic(Op.AtomicStore, 1, 1, false),
  atomic(Op.AtomicFlagClear, 1, 0, false),
  atomic(Op.AtomicIAdd, 1, 1, true),
  atomic(Op.AtomicCompareExchange, 2, 2, true),
  copy,
  copy,
];

/** A kernel for one work item, whose arguments are two buffers of at least 8 bytes. */
export function kernel(random: Random): Module {
  const module = new Module();
  const { types } = module;
  module.version = random.pick([0x10200, 0x10400]);
  module.capabilities.add(Capability.Addresses).add(Capability.Kernel);
  module.addressingModel = AddressingModel.Physical32;
  module.memoryModel = MemoryModel.OpenCL;
  const pointer = types.pointer(StorageClass.CrossWorkgroup, types.int(32, false));
  const main = addFunction(module, types.void(), [pointer, pointer]);
  module.entryPoints.push({ model: ExecutionModel.Kernel, name: "main", function: main.definition, interface: [] });
  module.modes.push(module.create(Op.ExecutionMode, null, [main.definition], [ExecutionMode.LocalSize, 1, 1, 1]));
  terminate(main.entry, Op.Return, [], []);
  const end = main.entry.terminator;
  const [first, second] = main.parameters as [Instruction, Instruction];
  const opening = new Builder(end);
  opening.store(first, opening.with(Op.IAdd, opening.load(second), 1));
  for (let count = random.between(1, 3); count > 0; count--) {
    const runs = random.chance(0.5);
    const [target, source] = random.shuffled([first, second]) as [Instruction, Instruction];
    random.pick(ACCESSES)(new Builder(runs ? end : addDeadArm(end, random).terminator), random, target, source, runs);
  }
  return module;
}
