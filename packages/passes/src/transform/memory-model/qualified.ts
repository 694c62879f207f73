import {
  type Annotation,
  constantIndex,
  type Decoration,
  decorationOf,
  hasDecoration,
  type Instruction,
  isAccessChain,
  isArrayType,
  type Module,
  Op,
  partType,
  pointeeOf,
} from "@spirvana/ir";
import { derivedFrom } from "./pointer-flow.js";

/**
 * The pointers and images through which an access may touch memory that has a decoration, whether that is on a
 * variable, a parameter or a member. `all` is every instruction of the module.
 */
export function qualifiedBy(module: Module, all: readonly Instruction[], kind: Decoration): Set<Instruction> {
  const sources = all.filter(
    (inst: Instruction): boolean => inst.type !== null && (hasDecoration(inst, kind) || entersMember(inst, kind)),
  );
  const qualified = derivedFrom(module, sources);

  // An access to a whole aggregate touches each member, but a chain from it may lead to one that lacks the decoration.
  const holders = new Set<Instruction | null>();
  for (const inst of all) {
    if (inst.op === Op.TypeStruct || isArrayType(inst)) {
      const isMarked = inst.decorations.some((annotation: Annotation): boolean => annotation.kind === kind);
      if (isMarked || inst.someArg((value): boolean => holders.has(value))) holders.add(inst);
    } else if (inst.type && holders.has(pointeeOf(inst.type))) qualified.add(inst);
  }
  return qualified;
}

function entersMember(chain: Instruction, kind: Decoration): boolean {
  const isUntyped = chain.op === Op.UntypedAccessChainKHR || chain.op === Op.UntypedInBoundsAccessChainKHR;
  if (!isAccessChain(chain) && !isUntyped && chain.op !== Op.PtrAccessChain) return false;
  let type = isUntyped ? chain.arg0 : chain.arg0.valueType.arg0;
  for (const index of chain.args().slice(isAccessChain(chain) ? 1 : 2)) {
    const member = constantIndex(index) ?? 0;
    if (type.op === Op.TypeStruct && decorationOf(type, kind, member)) return true;
    type = partType(type, member);
  }
  return false;
}
