import { type Instruction, nameOf, SpirvError } from "@spirvana/ir";

/** Gives up on a module that a transformation cannot be made on. `reason` completes a sentence about `inst`. */
export function refuse(inst: Instruction, reason: string): never {
  const name = nameOf(inst);
  const subject = inst.id === 0 ? "this instruction" : `%${inst.id}${name ? ` (${JSON.stringify(name)})` : ""}`;
  const { wordOffset } = inst;
  throw new SpirvError("invalid", `${subject} ${reason}`, wordOffset === 0 ? undefined : { wordOffset });
}
