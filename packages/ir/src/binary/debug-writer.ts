import { commonDebugOp, debugOpBeside, setBaseOfOp } from "../grammar/extended-sets.js";
import { Op } from "../grammar/generated/enums.js";
import type { Block } from "../module/block.js";
import type { SourceLocation } from "../module/debug.js";
import { Instruction, isVariable, sameWords, surviving } from "../module/instruction.js";
import { NONE } from "../module/lists.js";
import type { InstructionWriter } from "./instruction-writer.js";

/**
 * Writes debug information back as instructions. Passes do not see debug uses, so this is where one that has lost its
 * value is dealt with: a record is left out, and a global gets `DebugInfoNone`.
 */
export class DebugWriter {
  private readonly writer: InstructionWriter;
  private readonly noneBySet = new Map<number, Instruction>();
  private line: Instruction | null = null;
  private debugLine: Instruction | null = null;
  private scope: Instruction | null = null;

  constructor(writer: InstructionWriter) {
    this.writer = writer;
  }

  /** Lines and scopes lapse at the end of a block. */
  endBlock(): void {
    this.line = null;
    this.debugLine = null;
    this.scope = null;
  }

  /** Brings `OpLine` up to date. Unlike the rest of a location, it may stand among phis and variables. */
  setLine(location: SourceLocation | null): void {
    const line = location === null ? null : location.line;
    if (line === this.line || isSame(line, this.line)) return;
    if (line !== null) this.writer.write(line);
    else this.writer.body.instruction(Op.NoLine, NONE);
    this.line = line;
  }

  setLocation(location: SourceLocation | null): void {
    if (location === null && this.line === null && this.scope === null && this.debugLine === null) return;
    this.setLine(location);
    this.scope = this.change(this.scope, location !== null ? location.scope : null, Op.DebugNoScope);
    this.debugLine = this.change(this.debugLine, location !== null ? location.debugLine : null, Op.DebugNoLine);
  }

  writeRecord(record: Instruction, block: Block): void {
    const args: Instruction[] = [];
    for (const value of record.args()) {
      const current = surviving(value);
      if (current === null || !this.isAvailable(current, block)) return;
      args.push(current);
    }
    const declared = commonDebugOp(record.op) === Op.DebugDeclare ? args[1] : undefined;
    if (declared !== undefined && !isVariable(declared) && declared.op !== Op.FunctionParameter) return;
    this.setLocation(record.location);
    this.writer.begin(record);
    this.finish(record, args);
  }

  writeGlobal(inst: Instruction): void {
    const args = inst.args().map((value: Instruction): Instruction => surviving(value) ?? this.none(inst));
    const isAhead = (arg: Instruction): boolean => !this.writer.isWritten(arg);
    const needsForwardForm = setBaseOfOp(inst.op) === Op.DebugInfoNone && args.some(isAhead);
    this.writer.begin(inst, this.writer.body, needsForwardForm ? Op.ExtInstWithForwardRefsKHR : Op.ExtInst);
    this.finish(inst, args);
    if (commonDebugOp(inst.op) === Op.DebugInfoNone) this.noneBySet.set(inst.op, inst);
  }

  private isAvailable(value: Instruction, block: Block): boolean {
    if (!this.writer.isWritten(value)) return false;
    const home = value.block;
    return home === null || home === block || (home.fn === block.fn && block.fn.dominators.dominates(home, block));
  }

  private change(old: Instruction | null, next: Instruction | null, reset: Op): Instruction | null {
    if (isSame(old, next)) return next;
    const model = (next ?? old) as Instruction;
    // One location serves many blocks, so each time that it is written it needs a new id.
    this.writer.beginExtended(
      next !== null ? next.op : debugOpBeside(model.op, reset),
      model.valueType,
      this.writer.idBound++,
    );
    if (next !== null)
      this.finish(
        next,
        next.args().map((value: Instruction): Instruction => surviving(value) ?? value),
      );
    else this.writer.body.end();
    return next;
  }

  private finish(inst: Instruction, args: readonly Instruction[]): void {
    this.writer.body.operands(inst.op, args, inst.literals);
    this.writer.body.end();
  }

  private none(user: Instruction): Instruction {
    const op = debugOpBeside(user.op, Op.DebugInfoNone);
    if (!this.noneBySet.has(op))
      this.writeGlobal(new Instruction(this.writer.module.uses, op, this.writer.idBound++, user.type, NONE));
    return this.noneBySet.get(op) as Instruction;
  }
}

function isSame(left: Instruction | null, right: Instruction | null): boolean {
  if (left === right) return true;
  if (left === null || right === null || left.argCount !== right.argCount || !sameWords(left.literals, right.literals))
    return false;
  return left.everyArg((value, index: number): boolean => value === right.arg(index));
}
