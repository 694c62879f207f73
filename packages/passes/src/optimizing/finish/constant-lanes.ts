import { type Instruction, isConstant, Op } from "@spirvana/ir";
import { type ModulePass, modulePass } from "../../runner/pass.js";

/**
 * Fills the undefined lanes of a constant vector with a value that it has anyway. A driver would make a zero for them,
 * in a register of its own.
 */
export const fillConstantLanes: ModulePass = modulePass("fill-constant-lanes", (module): boolean => {
  const vectors = module.globals.filter(isPartlyDefined);
  for (const vector of vectors) {
    const filler = vector.args().find(isConstant) as Instruction;
    const lanes = vector.args().map((lane: Instruction): Instruction => (lane.op === Op.Undef ? filler : lane));
    const filled = module.constants.composite(vector.valueType, lanes);
    for (const use of vector.uses()) if (use.user.block !== null) use.set(filled);
  }
  return vectors.length !== 0;
});

function isPartlyDefined(inst: Instruction): boolean {
  if (inst.op !== Op.ConstantComposite || inst.valueType.op !== Op.TypeVector) return false;
  return inst.someArg(isUndefined) && inst.someArg(isConstant) && inst.someUser(({ block }): boolean => block !== null);
}

function isUndefined({ op }: Instruction): boolean {
  return op === Op.Undef;
}
