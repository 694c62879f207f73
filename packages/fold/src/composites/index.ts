import { constantIndex, type Instruction, laneCount, type Module, Op } from "@spirvana/ir";
import { isTransparent } from "@spirvana/ir/internal";
import { foldAccessChain, foldSteppedChain } from "./access-chains.js";
import { foldAggregateConstruct, foldAggregateInsert } from "./aggregates.js";
import { foldExtract } from "./extracts.js";
import { foldCopyLogical } from "./logical-copies.js";
import { foldTransposed } from "./transposes.js";
import { foldVectorBuild } from "./vectors.js";

/**
 * One step on an instruction that only moves parts of values or pointers about. It returns null if nothing applies,
 * `inst` if that was rewritten in place, and otherwise the value to replace it with.
 *
 * These rewrites follow index paths of any length, which a table of patterns cannot say.
 */
export function foldComposite(module: Module, inst: Instruction): Instruction | null {
  if (!isTransparent(inst)) return null;
  const isVector = inst.valueType.op === Op.TypeVector;
  switch (inst.op) {
    case Op.CompositeExtract:
      return foldExtract(module, inst);
    case Op.CompositeInsert:
      return isVector ? foldVectorBuild(module, inst) : foldAggregateInsert(module, inst);
    case Op.CompositeConstruct:
      if (isVector) return foldVectorBuild(module, inst);
      return (
        foldAggregateConstruct(module, inst) ??
        (inst.valueType.op === Op.TypeMatrix ? foldTransposed(module, inst) : null)
      );
    case Op.VectorShuffle:
      return isVector ? foldVectorBuild(module, inst) : null;
    case Op.VectorExtractDynamic:
    case Op.VectorInsertDynamic:
      return foldDynamicLane(inst);
    case Op.CopyObject:
      return inst.arg0.type === inst.type ? inst.arg0 : null;
    case Op.CopyLogical:
      return foldCopyLogical(inst);
    case Op.AccessChain:
    case Op.InBoundsAccessChain:
      return foldAccessChain(inst);
    case Op.PtrAccessChain:
    case Op.InBoundsPtrAccessChain:
      return foldSteppedChain(inst);
    default:
      return null;
  }
}

function foldDynamicLane(inst: Instruction): Instruction | null {
  const vector = inst.arg0;
  const lane = constantIndex(inst.arg(inst.argCount - 1));
  if (lane === undefined || vector.valueType.op !== Op.TypeVector || lane >= laneCount(vector.valueType)) return null;
  if (inst.op === Op.VectorExtractDynamic) inst.rewrite(Op.CompositeExtract, [vector], [lane]);
  else inst.rewrite(Op.CompositeInsert, [inst.arg1, vector], [lane]);
  return inst;
}
