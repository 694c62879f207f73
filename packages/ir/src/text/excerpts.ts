import type { FlatInstruction, FlatModule } from "../binary/flat.js";
import { Op } from "../grammar/generated/enums.js";
import { TextContext } from "./context.js";
import { FriendlyNames } from "./friendly-names.js";
import { InstructionPrinter } from "./instruction-printer.js";

/** Spells single ids and instructions of a module as `disassemble` does, without the cost of all the others. */
export class Excerpts {
  private readonly context: TextContext = new TextContext();
  private readonly names: FriendlyNames = new FriendlyNames(this.context);
  private readonly printer: InstructionPrinter = new InstructionPrinter(this.context, (id): string =>
    this.names.of(id),
  );
  /** The functions name no id, and decide the spelling only of a switch's literals, so they wait for one. */
  private unread: readonly FlatInstruction[];

  constructor({ instructions }: FlatModule, rawIds: boolean) {
    const end = instructions.findIndex(({ opcode }): boolean => opcode === Op.Function);
    this.unread = end < 0 ? [] : instructions.slice(end);
    for (const instruction of end < 0 ? instructions : instructions.slice(0, end)) {
      this.context.observe(instruction.opcode, instruction.operands);
      if (!rawIds) this.names.observe(instruction);
    }
  }

  /** An id's name, with its `%`. */
  id(id: number): string {
    return `%${this.names.of(id)}`;
  }

  /** One of the module's instructions, on one line. */
  instruction(instruction: FlatInstruction): string {
    if (instruction.opcode === Op.Switch) {
      for (const { opcode, operands } of this.unread) this.context.observe(opcode, operands);
      this.unread = [];
    }
    const { result, body } = this.printer.print(instruction);
    return result + body;
  }
}
