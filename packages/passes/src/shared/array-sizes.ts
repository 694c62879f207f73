import { type Instruction, type Module, Op, SpirvError, verify } from "@spirvana/ir";
import type { PassContext } from "../runner/pass.js";

/**
 * A value can leave an array with no elements, or with too few for its initializer or an index. That is a fault of the
 * value, so it is found here, before the runner would blame a pass.
 */
export function checkArraySizes(module: Module, fixed: readonly Instruction[], { options }: PassContext): void {
  const isArray = ({ op }: Instruction): boolean => op === Op.TypeArray;
  if (!fixed.some((constant: Instruction): boolean => constant.users().some(isArray))) return;
  try {
    verify(module, options);
  } catch (error) {
    if (!(error instanceof SpirvError)) throw error;
    throw new SpirvError(error.kind, `with these specialization values, ${error.reason}`, error.place);
  }
}
