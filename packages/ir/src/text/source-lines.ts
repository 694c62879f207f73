import type { FlatInstruction } from "../binary/flat.js";
import { commonDebugOp, isDebugOp, setBaseOfImport } from "../grammar/extended-sets.js";
import { Op } from "../grammar/generated/enums.js";
import { wordsToString } from "../strings.js";
import { isExtInst } from "./context.js";

/** Follows a stream of instructions, and knows the source that each came from. The module need not be valid. */
export class SourceLines {
  /** The text of each file that the module has carried so far, by its name. */
  readonly texts: Map<string, string> = new Map();
  /** The operands of the strings, constants and `DebugSource`s that lines refer to, by id. */
  private readonly definitions = new Map<number | undefined, Uint32Array>();
  private readonly debugSets = new Map<number | undefined, number>();
  /** The `OpLine` or `DebugLine` in force. */
  private marker: FlatInstruction | undefined;
  private lastFile: string = "";

  /** Where the last instruction came from. */
  get current(): { readonly file: string; readonly line: number } | undefined {
    if (this.marker === undefined) return undefined;
    const { opcode, operands } = this.marker;
    const operand = (id: number | undefined, index: number): number | undefined => this.definitions.get(id)?.[index];
    const [file, line = 0] = opcode === Op.Line ? operands : [operand(operands[4], 4), operand(operands[5], 2)];
    return { file: this.string(file), line };
  }

  /** Takes the next instruction. Gives its opcode, which for one of a debug set is an `Op.Debug…`. */
  follow(inst: FlatInstruction): Op {
    const { opcode, operands } = inst;
    const base = isExtInst(opcode) ? this.debugSets.get(operands[2]) : undefined;
    const op: Op = base === undefined ? opcode : commonDebugOp(base + (operands[3] ?? 0));
    switch (op) {
      case Op.ExtInstImport: {
        const imported = setBaseOfImport(wordsToString(operands, 1));
        if (imported !== undefined && isDebugOp(imported)) this.debugSets.set(operands[0], imported);
        break;
      }
      case Op.String:
        this.definitions.set(operands[0], operands);
        break;
      case Op.Constant:
        this.definitions.set(operands[1], operands);
        break;
      case Op.Source:
        this.beginFile(this.string(operands[2]), wordsToString(operands, 3));
        break;
      case Op.DebugSource:
        this.definitions.set(operands[1], operands);
        this.beginFile(this.string(operands[4]), this.string(operands[5]));
        break;
      case Op.SourceContinued:
      case Op.DebugSourceContinued: {
        const more = op === Op.SourceContinued ? wordsToString(operands, 0) : this.string(operands[4]);
        this.texts.set(this.lastFile, (this.texts.get(this.lastFile) ?? "") + more);
        break;
      }
      case Op.Line:
      case Op.DebugLine:
        this.marker = inst;
        break;
      case Op.NoLine:
      case Op.DebugNoLine:
      case Op.Label:
      case Op.FunctionEnd:
        this.marker = undefined;
    }
    return op;
  }

  private string(id: number | undefined): string {
    return wordsToString(this.definitions.get(id) ?? [], 1);
  }

  private beginFile(name: string, text: string): void {
    this.lastFile = name;
    if (text !== "") this.texts.set(name, text);
  }
}
