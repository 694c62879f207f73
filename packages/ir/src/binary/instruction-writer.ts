import { importNameOfSet, SET_SIZE, setBaseOfImport, setBaseOfOp } from "../grammar/extended-sets.js";
import { Op } from "../grammar/generated/enums.js";
import { FIRST_EXTENDED_OP, writtenOp } from "../grammar/opcode-ranges.js";
import { LIMITS } from "../limits.js";
import { type Annotation, type Name, WHOLE } from "../module/annotations.js";
import type { Instruction } from "../module/instruction.js";
import type { Module } from "../module/module.js";
import { stringToWords, wordsToString } from "../strings.js";
import { continuationOf } from "./sections.js";
import { WordWriter } from "./word-writer.js";

const MOST_PARTS: number = LIMITS.instructionWords - 3;

/** Writes instructions to `body`, and gathers for the earlier sections their imports, names and decorations. */
export class InstructionWriter {
  readonly module: Module;
  readonly addedImports = new WordWriter();
  readonly names = new WordWriter();
  readonly decorations = new WordWriter();
  readonly body = new WordWriter();
  /** Grows past the module's own bound with the ids that only the binary needs. */
  idBound: number;
  private readonly importIds = new Map<number, number>();
  private readonly writtenMark: number;

  constructor(module: Module) {
    this.module = module;
    this.idBound = module.idBound;
    this.writtenMark = module.newMark();
    for (let i = 0; i < module.imports.length; i++) {
      const { id, literals } = module.imports[i] as Instruction;
      const base = setBaseOfImport(wordsToString(literals));
      if (base !== undefined && !this.importIds.has(base)) this.importIds.set(base, id);
    }
  }

  isWritten(inst: Instruction): boolean {
    return inst.mark === this.writtenMark;
  }

  write(inst: Instruction, out: WordWriter = this.body): void {
    this.begin(inst, out, Op.ExtInst);
    if (inst.argCount > MOST_PARTS) writeInParts(inst, out);
    else out.operandsOf(inst);
    out.end();
  }

  /** Writes an instruction up to its operands. */
  begin(inst: Instruction, out: WordWriter = this.body, extInst: Op = Op.ExtInst): void {
    inst.mark = this.writtenMark;
    if (inst.mayBeAnnotated) {
      if (inst.names !== null) this.writeNames(inst.id, inst.names);
      this.writeDecorations(inst);
    }
    if (writtenOp(inst.op) >= FIRST_EXTENDED_OP) this.beginExtended(inst.op, inst.valueType, inst.id, extInst);
    else out.beginCore(inst);
  }

  beginExtended(op: Op, type: Instruction, id: number, extInst: Op = Op.ExtInst): void {
    const { body } = this;
    body.begin(extInst);
    body.push(type.id);
    body.push(id);
    body.push(this.importId(setBaseOfOp(op)));
    body.push(op % SET_SIZE);
  }

  private importId(base: number): number {
    let id = this.importIds.get(base);
    if (id === undefined) {
      id = this.idBound++;
      this.importIds.set(base, id);
      this.addedImports.instruction(Op.ExtInstImport, [id, ...stringToWords(importNameOfSet(base))]);
    }
    return id;
  }

  private writeNames(id: number, newest: Name): void {
    if (newest.next === null) {
      this.writeName(id, newest);
      return;
    }
    const all: Name[] = [];
    for (let name: Name | null = newest; name !== null; name = name.next) all.push(name);
    for (const name of all.reverse()) this.writeName(id, name);
  }

  private writeName(id: number, { member, words }: Name): void {
    const { names } = this;
    names.begin(member === WHOLE ? Op.Name : Op.MemberName);
    names.push(id);
    if (member !== WHOLE) names.push(member);
    names.pushAll(words);
    names.end();
  }

  private writeDecorations(target: Instruction): void {
    const { decorations } = this;
    for (let i = 0; i < target.decorations.length; i++) {
      const { op, member, kind, literals, ids } = target.decorations[i] as Annotation;
      decorations.begin(op);
      decorations.push(target.id);
      if (member !== WHOLE) decorations.push(member);
      decorations.push(kind);
      for (let j = 0; j < ids.length; j++) decorations.push((ids[j] as Instruction).id);
      decorations.pushAll(literals);
      decorations.end();
    }
  }
}

/** Writes the operands, in further instructions if the opcode has a way to continue. The caller ends the last. */
function writeInParts(inst: Instruction, out: WordWriter): void {
  const continuation = continuationOf(inst.op);
  const args = inst.args();
  out.operands(inst.op, continuation ? args.slice(0, MOST_PARTS) : args, inst.literals);
  for (let at = MOST_PARTS; continuation && at < args.length; at += MOST_PARTS) {
    out.end();
    out.begin(continuation);
    out.operands(continuation, args.slice(at, at + MOST_PARTS), inst.literals);
  }
}
