import { Op } from "@spirvana/ir";

/** Whether each lane of the result depends on that lane of each vector operand alone, and no value is an error. */
export function isLanewise(op: Op): boolean {
  return (
    (op >= Op.ConvertSToF && op <= Op.QuantizeToF16) ||
    (op >= Op.SNegate && op <= Op.FMul) ||
    op === Op.FDiv ||
    op === Op.FRem ||
    op === Op.FMod ||
    op === Op.VectorTimesScalar ||
    (op >= Op.IsNan && op <= Op.BitwiseAnd) ||
    op === Op.Not ||
    (op >= Op.GlslRound && op <= Op.GlslInverseSqrt) ||
    (op >= Op.GlslFMin && op <= Op.GlslFma) ||
    (op >= Op.GlslNMin && op <= Op.GlslNClamp)
  );
}
