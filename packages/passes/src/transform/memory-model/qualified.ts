import {
  type Annotation,
  constantIndex,
  type Decoration,
  decorationOf,
  hasDecoration,
  type Instruction,
  isArrayType,
  isOp,
  type Module,
  Op,
  OpClass,
  partType,
  pointeeOf,
} from "@spirvana/ir";
import { baseOf, firstIndexOf } from "@spirvana/ir/internal";
import { derivedFrom } from "./pointer-flow.js";

/**
 * The pointers and images through which an access may touch memory that has a decoration, whether that is on a
 * variable, a parameter or a member. `all` is every instruction of the module.
 */
export function qualifiedBy(module: Module, all: readonly Instruction[], kind: Decoration): Set<Instruction> {
  const aggregates = new Set<Instruction | null>();
  for (const type of all) {
    if (type.op !== Op.TypeStruct && !isArrayType(type)) continue;
    const isMarked = type.decorations.some((annotation: Annotation): boolean => annotation.kind === kind);
    if (isMarked || type.someArg((part): boolean => aggregates.has(part))) aggregates.add(type);
  }
  // An access to a whole aggregate touches each member, but a chain from it may lead to one that lacks the decoration.
  const toAggregates = all.filter((inst: Instruction): boolean => aggregates.has(targetTypeOf(inst)));
  const qualified = derivedFrom(module, [
    ...all.filter((inst): boolean => inst.type !== null && (hasDecoration(inst, kind) || entersMember(inst, kind))),
    ...toAggregates.filter(isReinterpreted),
  ]);
  for (const pointer of toAggregates) qualified.add(pointer);
  return qualified;
}

/** The type that a chain starts from, and its indices into that. */
function routeOf(chain: Instruction): [start: Instruction, indices: Instruction[]] | null {
  if (!isOp(chain.op, OpClass.Chain)) return null;
  const start = baseOf(chain) === chain.arg0 ? chain.arg0.valueType.arg0 : chain.arg0;
  return [start, chain.args().slice(firstIndexOf(chain.op))];
}

function typeAt(type: Instruction, index: Instruction): Instruction {
  return partType(type, constantIndex(index) ?? 0);
}

/** What a pointer points at. An untyped one knows that only where it is made. */
function targetTypeOf(inst: Instruction): Instruction | null {
  if (inst.type?.op !== Op.TypeUntypedPointerKHR) return inst.type && pointeeOf(inst.type);
  if (inst.op === Op.UntypedVariableKHR) return inst.optionalArg(0) ?? null;
  const route = routeOf(inst);
  return route ? route[1].reduce(typeAt, route[0]) : null;
}

/** Whether a pointer is passed on as one to something else, so that its members can no longer be told apart. */
function isReinterpreted(pointer: Instruction): boolean {
  return pointer.users().some((user: Instruction): boolean => {
    const route = baseOf(user) === pointer ? routeOf(user) : null;
    if (route) return route[0] !== targetTypeOf(pointer);
    if (pointer.valueType.op === Op.TypeUntypedPointerKHR) return user.op !== Op.UntypedArrayLengthKHR;
    return user.op === Op.Bitcast || user.op === Op.RawAccessChainNV;
  });
}

function entersMember(chain: Instruction, kind: Decoration): boolean {
  const route = routeOf(chain);
  if (!route) return false;
  let [type] = route;
  for (const index of route[1]) {
    if (type.op === Op.TypeStruct && decorationOf(type, kind, constantIndex(index))) return true;
    type = typeAt(type, index);
  }
  return false;
}
