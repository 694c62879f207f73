import { isDebugOp } from "../grammar/extended-sets.js";
import { Op } from "../grammar/generated/enums.js";
import { type InstructionInfo, instructionInfo, opName } from "../grammar/instructions.js";
import { LIMITS } from "../limits.js";
import type { Block } from "../module/block.js";
import { appendRecord } from "../module/debug.js";
import type { Func } from "../module/function.js";
import { type Instruction, isVariable } from "../module/instruction.js";
import { NONE, wordList } from "../module/lists.js";
import type { Module } from "../module/module.js";
import { OpClass } from "../opcodes/classes.js";
import { isOp } from "../opcodes/table.js";
import type { InstructionReader } from "./instruction-reader.js";
import type { LocationTracker } from "./location-tracker.js";
import { Section, sectionOf } from "./sections.js";

/** Reads one function. Instructions that name labels are read a second time at its end, when every block exists. */
export class FunctionReader {
  private readonly reader: InstructionReader;
  private readonly locations: LocationTracker;
  private readonly fn: Func;
  private readonly branches: Instruction[] = NONE.slice();
  private readonly phis: Instruction[] = NONE.slice();
  private readonly merges: { header: Block; offset: number }[] = NONE.slice();
  private block: Block | null = null;
  private records: Instruction | null = null;
  private expectsBranch: boolean = false;
  private variables: number = 0;

  constructor(module: Module, reader: InstructionReader, locations: LocationTracker) {
    this.reader = reader;
    this.locations = locations;
    this.fn = module.addFunction(reader.read());
    this.fn.definition.location = locations.current;
  }

  read(): void {
    const { reader } = this;
    for (;;) {
      if (!reader.advance()) reader.fail("malformed", "the module is cut short in the middle of a function");
      if (reader.op === Op.FunctionEnd) break;
      this.readInstruction();
    }
    if (this.block !== null) reader.fail("invalid", `block %${this.block.label.id} has no terminator`);
    const end = reader.start;
    for (let i = 0; i < this.branches.length; i++) this.linkBranch(this.branches[i] as Instruction);
    for (const { header, offset } of this.merges) this.linkMerge(header, offset);
    for (let i = 0; i < this.phis.length; i++) this.linkPhi(this.phis[i] as Instruction);
    this.fn.keepLayout();
    reader.seek(end);
  }

  private readInstruction(): void {
    const { reader, block } = this;
    const { op } = reader;
    if (op === Op.Branch || op === Op.BranchConditional || op === Op.Switch) {
      const branch = reader.blank(op, 0);
      branch.wordOffset = reader.start;
      this.expectsBranch = false;
      this.branches.push(this.append(branch));
    } else if (this.expectsBranch && op !== Op.Line && op !== Op.NoLine) {
      reader.fail("invalid", `a merge instruction is followed by ${opName(op)}, not by a branch`);
    } else if (op === Op.Label) {
      if (block !== null) reader.fail("invalid", `block %${block.label.id} has no terminator`);
      this.block = this.fn.addBlock(reader.read());
    } else if (op === Op.Phi) {
      const type = reader.reference();
      const phi = reader.define(reader.word(), op);
      phi.type = type;
      if (block?.last && block.last.op !== Op.Phi) reader.fail("invalid", "OpPhi must come first in its block");
      this.phis.push(this.append(phi));
    } else if (op === Op.SelectionMerge || op === Op.LoopMerge) {
      this.merges.push({ header: this.openBlock(), offset: reader.start });
      this.expectsBranch = true;
    } else this.readOrdinary();
  }

  private readOrdinary(): void {
    const { reader, fn } = this;
    if (sectionOf(reader.op) !== Section.Globals) reader.fail("invalid", `${opName(reader.op)} is inside a function`);
    const inst = reader.read();
    if (this.locations.absorb(inst)) return;
    if (isVariable(inst)) reader.expectAtMost(++this.variables, LIMITS.localVariables, "local variables");
    if (isDebugOp(inst.op)) {
      inst.location = this.locations.current;
      this.records = appendRecord(this.records, inst);
    } else if (inst.op === Op.FunctionParameter) {
      if (fn.hasBody) reader.fail("invalid", "OpFunctionParameter must directly follow OpFunction");
      inst.location = this.locations.current;
      fn.parameters.push(inst);
    } else this.append(inst);
  }

  private openBlock(): Block {
    return this.block ?? this.reader.fail("invalid", `${opName(this.reader.op)} is outside any block`);
  }

  private append(inst: Instruction): Instruction {
    this.openBlock().insert(inst, null);
    inst.location = this.locations.current;
    inst.records = this.records;
    this.records = null;
    if (isOp(inst.op, OpClass.Terminator)) {
      this.block = null;
      this.locations.current = null;
    }
    return inst;
  }

  private target(): Block {
    const label = this.reader.reference();
    if (label.op === Op.Label && label.block?.fn === this.fn) return label.block;
    const what = label.op === Op.Nop ? `undefined id %${label.id}` : `%${label.id}, which is no block of its function`;
    return this.reader.fail("invalid", `${opName(this.reader.op)} refers to ${what}`);
  }

  private linkBranch(branch: Instruction): void {
    const { reader } = this;
    reader.seek(branch.wordOffset);
    if (branch.op !== Op.Branch) branch.addArg(reader.reference());
    const targets = [this.target()];
    if (branch.op === Op.BranchConditional) {
      targets.push(this.target());
      if (reader.hasMore) branch.literals = wordList([reader.word(), reader.word()]);
    } else if (branch.op === Op.Switch) {
      const isWide = (branch.arg0.type?.literals[0] ?? 0) > 32;
      const values: number[] = [];
      while (reader.hasMore) {
        values.push(reader.word());
        if (isWide) values.push(reader.word());
        targets.push(this.target());
      }
      branch.literals = wordList(values);
    }
    reader.finish();
    (branch.block as Block).setTargets(targets);
  }

  private linkMerge(header: Block, offset: number): void {
    const { reader } = this;
    reader.seek(offset);
    const merge = this.target();
    const continueTarget = reader.op === Op.LoopMerge ? this.target() : null;
    if (merge.mergeOf !== null && this.fn.module.isStructured) {
      reader.fail("invalid", `%${merge.label.id} is the merge block of two headers`);
    }
    reader.argCount = reader.literalCount = 0;
    reader.walk((instructionInfo(reader.op) as InstructionInfo).tail);
    reader.finish();
    if (reader.argCount !== 0) reader.unsupported(`${opName(reader.op)} has a control that refers to an id`);
    header.setMerge(merge, continueTarget, reader.literals.slice(0, reader.literalCount));
  }

  /** Puts the phi's values in the order of its block's predecessors. */
  private linkPhi(phi: Instruction): void {
    const { reader } = this;
    const block = phi.block as Block;
    reader.seek(phi.wordOffset);
    reader.word();
    reader.word();
    const named = this.fn.module.newMark();
    let found = 0;
    for (; reader.hasMore; found++) {
      const value = reader.reference();
      const from = this.target();
      const index = from.mark === named ? -1 : block.indexOfPredecessor(from);
      if (index < 0) reader.fail("invalid", `OpPhi names %${from.label.id} twice, or it is no predecessor`);
      from.mark = named;
      phi.repoint(index, value);
    }
    if (found < block.predecessors.length)
      reader.fail("invalid", "OpPhi lacks a value for one of its block's predecessors");
  }
}
