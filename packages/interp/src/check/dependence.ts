// Which values may depend on which, through operands, calls and variables. The order of instructions is ignored.
import {
  type Block,
  bodyOf,
  Decoration,
  type Func,
  hasDecoration,
  type Instruction,
  isOp,
  isPointerType,
  type Module,
  Op,
  OpClass,
  rootOf,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { exportedKernelsOf } from "../program/exports.js";

const OWN_MEMORY: readonly StorageClass[] = [
  StorageClass.Function,
  StorageClass.Private,
  StorageClass.Workgroup,
  StorageClass.Output,
];

export function callsOf(fn: Func): Instruction[] {
  return fn.definition.users().filter(({ op, arg0 }): boolean => op === Op.FunctionCall && arg0 === fn.definition);
}

const isStore = ({ op }: Instruction): boolean => op === Op.Store || op === Op.CopyMemory;

/** The phis and variables whose values a branch chooses. */
function decidedBy({ successors, merge }: Block): Instruction[] {
  const stores = successors.filter((arm) => arm !== merge).flatMap((arm: Block) => arm.instructions().filter(isStore));
  return [...(merge?.phis() ?? []), ...stores.map(({ arg0 }): Instruction => rootOf(arg0))];
}

/** The seeds, and all that they may reach by way of values that `passes` accepts. A variable stands for its contents. */
export function spread(
  module: Module,
  seeds: readonly Instruction[],
  passes: (inst: Instruction) => boolean = (): boolean => true,
): Set<Instruction> {
  const reached = new Set(seeds);
  const add = (inst: Instruction | undefined): void => {
    if (inst && passes(inst)) reached.add(inst);
  };
  /** A store through a parameter is one to what the callers pass. */
  const written = new Set<Instruction>();
  const write = (root: Instruction): void => {
    const pending = [root];
    for (const pointer of pending) {
      if (written.has(pointer) || !OWN_MEMORY.includes(storageOf(pointer))) continue;
      written.add(pointer);
      add(pointer);
      const fn =
        pointer.op === Op.FunctionParameter
          ? module.functions.find((own) => own.parameters.includes(pointer))
          : undefined;
      if (fn) for (const call of callsOf(fn)) pending.push(rootOf(call.arg(1 + fn.parameters.indexOf(pointer))));
    }
  };
  for (const value of reached) {
    for (const user of value.users()) {
      const { op, block } = user;
      if (op === Op.FunctionCall && value !== user.arg0) {
        const { parameters } = module.functionOf(user.arg0);
        for (const [i, parameter] of parameters.entries()) if (user.arg(i + 1) === value) add(parameter);
      } else if (isStore(user)) {
        if (user.arg1 === value) write(rootOf(user.arg0));
      } else if (op === Op.ReturnValue && block) add(block.fn.definition);
      else if (block && user === block.last)
        for (const inst of decidedBy(block)) inst.op === Op.Phi ? add(inst) : write(inst);
      else if (user.type) add(user);
    }
  }
  return reached;
}

function instructionsIn({ functions }: Module): Instruction[] {
  return functions.flatMap(bodyOf);
}

function loadsFrom({ op, arg0 }: Instruction): StorageClass | undefined {
  return (op === Op.Load || isOp(op, OpClass.Atomic)) && isPointerType(arg0.valueType) ? storageOf(arg0) : undefined;
}

/** The values that may depend on what the host or an earlier stage gives. Built-ins do not count. */
export function dependingOnInputs(module: Module, specializes: boolean): Set<Instruction> {
  const isInput = (inst: Instruction): boolean => {
    const storage = loadsFrom(inst);
    if (storage === undefined) return isOp(inst.op, OpClass.ReadsTexels | OpClass.RayQueryGetter);
    const isFixed = storage === StorageClass.UniformConstant || hasDecoration(rootOf(inst.arg0), Decoration.BuiltIn);
    return !isFixed && !OWN_MEMORY.includes(storage);
  };
  return spread(module, [
    ...instructionsIn(module).filter(isInput),
    ...[...module.entryPoints, ...exportedKernelsOf(module)]
      .flatMap((entry) => module.functionOf(entry.function).parameters)
      .filter(({ valueType }) => !isPointerType(valueType)),
    ...module.globals.filter((inst): boolean => specializes && !inst.removed && hasDecoration(inst, Decoration.SpecId)),
  ]);
}

const PER_INVOCATION: readonly (StorageClass | undefined)[] = [
  StorageClass.Input,
  StorageClass.IncomingRayPayloadKHR,
  StorageClass.RayPayloadKHR,
  StorageClass.IncomingCallableDataKHR,
  StorageClass.HitAttributeKHR,
];

/** The values that may differ between the invocations of a draw or a dispatch. */
export function varying(module: Module): Set<Instruction> {
  const varies = (inst: Instruction): boolean =>
    PER_INVOCATION.includes(loadsFrom(inst)) ||
    isOp(inst.op, OpClass.Atomic | OpClass.RayQueryGetter) ||
    hasDecoration(inst, Decoration.NonUniform);
  return spread(module, instructionsIn(module).filter(varies));
}
