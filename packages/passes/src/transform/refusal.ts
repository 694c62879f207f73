import { type Instruction, nameOf, opName, SpirvError, sourceLineOf } from "@spirvana/ir";

/** An instruction's debug name, or else its id. */
export function labelOf(inst: Instruction): string {
  return nameOf(inst) || `%${inst.id}`;
}

/** Gives up on a module that a transformation cannot be made on. `reason` completes a sentence about `inst`. */
export function refuse(inst: Instruction, reason: string): never {
  const name = nameOf(inst);
  const source = sourceLineOf(inst);
  const subject = [
    opName(inst.op),
    inst.id !== 0 && `%${inst.id}`,
    name && `(${JSON.stringify(name)})`,
    source && `at ${source.file}:${source.line}`,
  ].filter(Boolean);
  const { wordOffset } = inst;
  throw new SpirvError("invalid", `${subject.join(" ")} ${reason}`, wordOffset === 0 ? undefined : { wordOffset });
}
