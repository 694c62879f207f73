import { type Instruction, nameOf, opName, SpirvError, sourceLineOf } from "@spirvana/ir";

/** An instruction's debug name, or else its id. */
export function labelOf(inst: Instruction): string {
  return nameOf(inst) || `%${inst.id}`;
}

/** An instruction's opcode, with its id, its name and its source line where it has them. */
export function describeInstruction(inst: Instruction): string {
  const name = nameOf(inst);
  const source = sourceLineOf(inst);
  const parts = [
    inst.id !== 0 && `%${inst.id}`,
    name && `(${JSON.stringify(name)})`,
    source && `at ${source.file}:${source.line}`,
  ];
  return [opName(inst.op), ...parts.filter(Boolean)].join(" ");
}

/** Gives up on a module that a transformation cannot be made on. `reason` completes a sentence about `inst`. */
export function refuse(inst: Instruction, reason: string): never {
  const { wordOffset } = inst;
  throw new SpirvError(
    "invalid",
    `${describeInstruction(inst)} ${reason}`,
    wordOffset === 0 ? undefined : { wordOffset },
  );
}
