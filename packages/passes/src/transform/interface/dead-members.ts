import {
  Capability,
  constantIndex,
  Decoration,
  decorationOf,
  hasDecoration,
  type Instruction,
  instructionsOf,
  isAccessChain,
  type Module,
  Op,
  partType,
  StorageClass,
} from "@spirvana/ir";
import { innermostElement, isDebugOp, settleGlobals } from "@spirvana/ir/internal";
import { type ModulePass, modulePass } from "../../runner/pass.js";
import { keepMembers } from "./members.js";

/** One index into a struct: the argument or literal of `inst` at `position`. */
interface MemberAccess {
  readonly inst: Instruction;
  readonly position: number;
  readonly struct: Instruction;
  readonly member: number;
}

/**
 * Removes the struct members that nothing indexes. Those that stay keep their offsets.
 *
 * A struct stays whole if another stage or the host can read it, if it is nested in a block, or if an instruction does
 * more with it than move it about. So this trims uniform blocks, push constants and the shader's own structs. Linear in the module.
 */
export const eliminateDeadMembers: ModulePass = modulePass("eliminate-dead-members", (module: Module): boolean => {
  // In a kernel a member's place follows from the members before it.
  if (!module.isStructured || module.capabilities.has(Capability.Linkage)) return false;
  const all = instructionsOf(module);
  const accesses = all.flatMap(accessesOf);
  const whole = typesKeptWhole(module, all);
  const used = new Map<Instruction, Set<number>>();
  for (const { struct, member } of accesses) used.set(struct, (used.get(struct) ?? new Set<number>()).add(member));

  const places = new Map<Instruction | null, ReadonlyMap<number, number>>();
  for (const struct of module.globals) {
    if (struct.op !== Op.TypeStruct || struct.removed || whole.has(struct)) continue;
    // Other shading languages have no empty structs.
    const kept = [...(used.get(struct) ?? [0])].sort((a: number, b: number): number => a - b);
    if (kept.length < struct.argCount) places.set(struct, keepMembers(struct, kept));
  }
  if (places.size === 0) return false;

  for (const access of accesses) renumber(module, access, places.get(access.struct)?.get(access.member));
  for (const inst of all) {
    const kept = isBuilder(inst) && places.get(inst.type);
    if (kept) inst.setArgs(inst.args().filter((_: Instruction, member: number): boolean => kept.has(member)));
  }
  settleGlobals(module);
  return true;
});

function accessesOf(inst: Instruction): MemberAccess[] {
  if (inst.op === Op.ArrayLength || inst.op === Op.CompositeExtract || inst.op === Op.CompositeInsert) {
    const { valueType } = inst.arg(inst.argCount - 1);
    return follow(inst, inst.op === Op.ArrayLength ? valueType.arg0 : valueType, inst.literals, 0);
  }
  if (!isAccessChain(inst)) return [];
  return follow(inst, inst.arg0.valueType.arg0, inst.args().slice(1).map(constantIndex), 1);
}

function follow(
  inst: Instruction,
  outermost: Instruction,
  indices: readonly (number | undefined)[],
  firstPosition: number,
): MemberAccess[] {
  const accesses: MemberAccess[] = [];
  let type = outermost;
  for (const [step, member = 0] of indices.entries()) {
    if (type.op === Op.TypeStruct) accesses.push({ inst, position: firstPosition + step, struct: type, member });
    type = partType(type, member);
  }
  return accesses;
}

function renumber(module: Module, { inst, position, member }: MemberAccess, place: number | undefined): void {
  if (place === undefined || place === member) return;
  if (isAccessChain(inst)) inst.setArg(position, module.constants.scalar(inst.arg(position).valueType, place));
  else inst.literals = inst.literals.map((word: number, at: number): number => (at === position ? place : word));
}

function typesKeptWhole(module: Module, all: readonly Instruction[]): Set<Instruction> {
  const whole = new Set<Instruction>();
  for (const inst of all) {
    if (inst.op === Op.TypePointer) {
      if (isSeenOutside(module, inst)) whole.add(inst);
    } else if (isNestedLayout(inst)) whole.add(inst);
    else if (!onlyMovesStructs(inst)) {
      if (inst.type) whole.add(inst.type);
      for (const value of inst.args()) whole.add(value.type ?? value);
    }
  }
  for (const type of whole) for (const value of type.args()) whole.add(value);
  return whole;
}

/** Shading languages state offsets for a block's own members only. Any other struct is laid out by its members. */
function isNestedLayout(type: Instruction): boolean {
  return decorationOf(type, Decoration.Offset, 0) !== undefined && !hasDecoration(type, Decoration.Block);
}

function isSeenOutside(module: Module, pointer: Instruction): boolean {
  switch (pointer.literal(0)) {
    case StorageClass.Function:
    case StorageClass.Private:
    case StorageClass.PushConstant:
      return false;
    case StorageClass.Workgroup:
      return module.capabilities.has(Capability.WorkgroupMemoryExplicitLayoutKHR);
    case StorageClass.Uniform:
      return hasDecoration(innermostElement(pointer.arg0), Decoration.BufferBlock);
    default:
      return true;
  }
}

function isBuilder({ op }: Instruction): boolean {
  return op === Op.CompositeConstruct || op === Op.ConstantComposite || op === Op.SpecConstantComposite;
}

function onlyMovesStructs(inst: Instruction): boolean {
  switch (inst.op) {
    case Op.TypeStruct:
    case Op.TypeArray:
    case Op.TypeRuntimeArray:
    case Op.TypeFunction:
    case Op.Undef:
    case Op.ConstantNull:
    case Op.Variable:
    case Op.Load:
    case Op.Store:
    case Op.CopyObject:
    case Op.Phi:
    case Op.Select:
    case Op.Function:
    case Op.FunctionParameter:
    case Op.FunctionCall:
    case Op.ReturnValue:
    case Op.ArrayLength:
    case Op.CompositeExtract:
    case Op.CompositeInsert:
      return !inst.someArg((value): boolean => value.type?.op === Op.TypeUntypedPointerKHR);
    default:
      return isBuilder(inst) || isAccessChain(inst) || isDebugOp(inst.op);
  }
}
