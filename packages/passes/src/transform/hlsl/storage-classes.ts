import {
  bodyOf,
  builderBefore,
  constantIndex,
  type Func,
  type Instruction,
  isAccessChain,
  LIMITS,
  type Module,
  Op,
  partCount,
  partType,
  pointeeOf,
  storageOf,
} from "@spirvana/ir";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { refuse } from "../refusal.js";

/**
 * Gives each pointer the storage class and the pointee type of what it was derived from.
 *
 * An HLSL front end types a reference before it knows what that refers to, and inlining then puts the real variable in
 * its place. Where the real one has another layout, what is loaded or stored is converted member by member.
 */
export const fixStorageClasses: FunctionPass = functionPass("fix-storage-class", (fn: Func): boolean => {
  const { module } = fn;
  const body = bodyOf(fn);
  const retyped = new Set<Instruction>();
  const pending = body.slice().reverse();
  for (let inst = pending.pop(); inst; inst = pending.pop()) {
    const type = inst.type?.op === Op.TypePointer ? derivedType(module, inst, retyped) : null;
    if (!type || (type.literal(0) === storageOf(inst) && type.arg0 === inst.valueType.arg0)) continue;
    inst.type = type;
    retyped.add(inst);
    for (const user of inst.users()) pending.push(user);
  }
  const converted = body.map((inst: Instruction): boolean => matchPointee(module, inst));
  return retyped.size !== 0 || converted.includes(true);
});

function derivedType(module: Module, inst: Instruction, retyped: ReadonlySet<Instruction>): Instruction | null {
  if (inst.op === Op.CopyObject) return inst.arg0.type;
  if (inst.op === Op.Phi || inst.op === Op.Select) {
    // Once only, or two pointers that disagree would chase each other around a loop.
    if (retyped.has(inst)) return null;
    return (
      inst.args().find(({ type }: Instruction): boolean => type?.op === Op.TypePointer && type !== inst.type)?.type ??
      null
    );
  }
  if (!isAccessChain(inst)) return null;
  const [base, ...indices] = inst.args() as [Instruction, ...Instruction[]];
  const step = (type: Instruction, index: Instruction): Instruction => partType(type, constantIndex(index) ?? 0);
  const pointee = indices.reduce(step, base.valueType.arg0);
  const isRight = storageOf(base) === storageOf(inst) && pointee === inst.valueType.arg0;
  return isRight ? null : module.types.pointer(storageOf(base), pointee);
}

function matchPointee(module: Module, access: Instruction): boolean {
  const pointee = access.op === Op.Load || access.op === Op.Store ? pointeeOf(access.arg0.valueType) : null;
  if (!pointee || pointee === (access.type ?? access.arg1.type)) return false;
  if (access.op === Op.Store) access.setArg(1, convert(module, access, access.arg1, pointee));
  else {
    const load = module.copy(access);
    load.type = pointee;
    access.block?.insert(load, access);
    access.replaceWith(convert(module, access, load, access.valueType));
  }
  return true;
}

/** Builds before `anchor` a value of `type` from one that differs only in layout. */
function convert(
  module: Module,
  anchor: Instruction,
  value: Instruction,
  type: Instruction,
  copies: number = 1,
): Instruction {
  const count = partCount(type);
  if (value.type === type || count === undefined) return value;
  const b = builderBefore(anchor);
  if (module.version >= 0x10400) return b.copyAs(type, value);
  // Counting a level as two at least bounds the depth as well as the size.
  const total = copies * Math.max(count, 2);
  if (total > LIMITS.idBound || count > LIMITS.instructionWords - 3)
    refuse(anchor, "moves a value that is too large to convert");
  const parts = [...Array(count).keys()].map(
    (index: number): Instruction => convert(module, anchor, b.extract(value, [index]), partType(type, index), total),
  );
  return b.construct(type, parts);
}
