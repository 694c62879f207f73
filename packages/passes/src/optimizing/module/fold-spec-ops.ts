import { Folder } from "@spirvana/fold";
import { Decoration, hasDecoration, type Instruction, isConstant, type Module, Op, scalarBits } from "@spirvana/ir";
import { isConstantOrUndef, settleGlobals } from "@spirvana/ir/internal";
import { type ModulePass, modulePass, type PassContext } from "../../runner/pass.js";
import { checkArraySizes } from "../../shared/array-sizes.js";
import { mergeGlobals } from "../../shared/duplicates.js";

/**
 * Turns specialization operations and composites whose operands are all fixed into ordinary constants, and skips an
 * operation that its fixed operands reduce to one of the others, such as a select on a known condition.
 *
 * One walk in the order of declaration does it, since operands come first. A constant keeps its id, name and
 * decorations. An operation whose result is undefined stays.
 */
export const foldSpecOps: ModulePass = modulePass("fold-spec-ops", (module: Module, context: PassContext): boolean => {
  const computed = module.globals.filter(isComputed);
  if (computed.length === 0) return false;
  const folder = new Folder(module, { float: "exact" });
  const firstNewId = module.idBound;
  const folded: Instruction[] = [];
  let skipped = false;
  for (const inst of computed) {
    if (inst.op !== Op.SpecConstantOp) {
      if (!inst.args().every(isConstantOrUndef)) continue;
      inst.setOp(inst.op === Op.SpecConstantComposite ? Op.ConstantComposite : Op.ConstantCompositeReplicateEXT);
      folded.push(inst);
      continue;
    }
    const value = folder.evaluate(inst, inst.args()) ?? decidingOperand(inst);
    if (value?.type !== inst.type) continue;
    if (isConstant(value)) {
      inst.rewrite(value.op, value.args(), value.literals);
      folded.push(inst);
      if (value.id >= firstNewId && !value.isUsed) value.remove();
    } else if (inst.decorations.length === 0 && value.op !== Op.Undef) {
      inst.replaceWith(value);
      skipped = true;
    }
  }
  if (module.idBound === firstNewId && folded.length === 0 && !skipped) return false;
  // Types whose dimensions are ids may have become the same, and few types may be declared twice.
  if (skipped) mergeGlobals(module, ({ op, type }: Instruction): boolean => !type && op >= Op.TypeFunction);
  settleGlobals(module);
  checkArraySizes(module, folded, context);
  return true;
});

function isComputed({ op, removed }: Instruction): boolean {
  if (removed) return false;
  return op === Op.SpecConstantOp || op === Op.SpecConstantComposite || op === Op.SpecConstantCompositeReplicateEXT;
}

/** The operand, or the part of one, that an operation equals whatever the open constants turn out to be. */
function decidingOperand(inst: Instruction): Instruction | undefined {
  const [op, ...indices] = inst.literals;
  switch (op) {
    case Op.Select: {
      const condition = scalarBits(inst.arg0);
      return condition === undefined ? undefined : inst.arg(condition ? 1 : 2);
    }
    case Op.CompositeExtract: {
      const part = indices.reduce(partOf, inst.arg0);
      // In GLSL an open lane of the workgroup size has no name of its own, and SPIRV-Cross would make one up.
      return part && !isConstant(part) && hasDecoration(inst.arg0, Decoration.BuiltIn) ? undefined : part;
    }
    case Op.LogicalAnd:
    case Op.IMul:
      return withValue(inst, 0) ?? otherThan(inst, withValue(inst, 1));
    case Op.LogicalOr:
      return withValue(inst, 1) ?? otherThan(inst, withValue(inst, 0));
    case Op.BitwiseAnd:
      return withValue(inst, 0);
    case Op.IAdd:
    case Op.BitwiseOr:
    case Op.BitwiseXor:
      return otherThan(inst, withValue(inst, 0));
    default:
      return undefined;
  }
}

function partOf(whole: Instruction | undefined, index: number): Instruction | undefined {
  const isListed = whole?.op === Op.SpecConstantComposite || whole?.op === Op.ConstantComposite;
  return isListed ? whole.optionalArg(index) : undefined;
}

function withValue(inst: Instruction, value: number): Instruction | undefined {
  return inst.args().find((operand: Instruction): boolean => Number(scalarBits(operand)) === value);
}

function otherThan(inst: Instruction, operand: Instruction | undefined): Instruction | undefined {
  return operand && inst.arg(inst.arg0 === operand ? 1 : 0);
}
