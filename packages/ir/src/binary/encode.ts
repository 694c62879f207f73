import { SpirvError } from "../errors.js";
import { isDebugOp } from "../grammar/extended-sets.js";
import { Op } from "../grammar/generated/enums.js";
import { withGrammar } from "../grammar/grammar.js";
import type { Block } from "../module/block.js";
import { recordsOf } from "../module/debug.js";
import type { Func } from "../module/function.js";
import { type Instruction, isVariable } from "../module/instruction.js";
import { NONE } from "../module/lists.js";
import type { EntryPoint, Module } from "../module/module.js";
import { stringToWords } from "../strings.js";
import { DebugWriter } from "./debug-writer.js";
import { InstructionWriter } from "./instruction-writer.js";
import { Section, sectionOf } from "./sections.js";
import { WordWriter } from "./word-writer.js";
import { MAGIC } from "./words.js";

/** Writes a module as a little-endian binary. */
export function encode(module: Module): Uint8Array {
  return withGrammar(module.grammar, (): Uint8Array => new ModuleWriter(module).write());
}

class ModuleWriter {
  private readonly module: Module;
  private readonly writer: InstructionWriter;
  private readonly debug: DebugWriter;

  constructor(module: Module) {
    this.module = module;
    this.writer = new InstructionWriter(module);
    this.debug = new DebugWriter(this.writer);
  }

  write(): Uint8Array {
    const { module, writer } = this;
    const [opening, settings, processes] = [new WordWriter(), new WordWriter(), new WordWriter()];
    this.writeOpening(opening);
    this.writeSettings(settings);
    for (let i = 0; i < module.sources.length; i++) {
      const inst = module.sources[i] as Instruction;
      writer.write(inst, inst.op === Op.ModuleProcessed ? processes : settings);
    }
    for (let i = 0; i < module.globals.length; i++) this.writeGlobal(module.globals[i] as Instruction);
    const { functions } = module;
    for (let i = 0; i < functions.length; i++) this.writeFunction(functions[i] as Func);
    for (let i = 0; i < module.trailer.length; i++) this.writeGlobal(module.trailer[i] as Instruction);
    if (writer.idBound > module.maxIdBound)
      throw new SpirvError("limit", `the module needs over ${module.maxIdBound} ids`);

    const parts = [opening, writer.addedImports, settings, writer.names, processes, writer.decorations, writer.body];
    const header = [MAGIC, module.version, module.generator, writer.idBound, 0];
    const words = new Int32Array(parts.reduce((sum, part): number => sum + part.length, header.length));
    words.set(header);
    let at = header.length;
    for (let i = 0; i < parts.length; i++) {
      const part = parts[i] as WordWriter;
      part.finish(words, at);
      at += part.length;
    }
    return new Uint8Array(words.buffer);
  }

  private writeOpening(out: WordWriter): void {
    const { module } = this;
    for (const capability of module.capabilities) out.instruction(Op.Capability, [capability]);
    this.writeModes(Section.Capabilities, out);
    for (const extension of module.extensions) out.instruction(Op.Extension, stringToWords(extension));
    this.writeModes(Section.Extensions, out);
    for (let i = 0; i < module.imports.length; i++) this.writer.write(module.imports[i] as Instruction, out);
  }

  private writeSettings(out: WordWriter): void {
    const { module } = this;
    out.instruction(Op.MemoryModel, [module.addressingModel, module.memoryModel]);
    this.writeModes(Section.AddressingMode, out);
    for (let i = 0; i < module.entryPoints.length; i++) {
      const entry = module.entryPoints[i] as EntryPoint;
      out.begin(Op.EntryPoint);
      out.pushAll([entry.model, entry.function.id, ...stringToWords(entry.name)]);
      for (let j = 0; j < entry.interface.length; j++) {
        const variable = entry.interface[j] as Instruction;
        if (!variable.removed) out.push(variable.id);
      }
      out.end();
    }
    this.writeModes(Section.EntryPoints, out);
    this.writeModes(Section.ExecutionModes, out);
  }

  private writeModes(section: Section, out: WordWriter): void {
    for (let i = 0; i < this.module.modes.length; i++) {
      const inst = this.module.modes[i] as Instruction;
      if (sectionOf(inst.op) === section) this.writer.write(inst, out);
    }
  }

  private writeGlobal(inst: Instruction): void {
    if (inst.removed) return;
    this.debug.setLine(inst.location);
    if (isDebugOp(inst.op)) this.debug.writeGlobal(inst);
    else this.writer.write(inst);
  }

  private writeFunction(fn: Func): void {
    this.writeGlobal(fn.definition);
    for (let i = 0; i < fn.parameters.length; i++) this.writeGlobal(fn.parameters[i] as Instruction);
    const { blocks } = fn;
    for (let i = 0; i < blocks.length; i++) this.writeBlock(blocks[i] as Block);
    this.writer.body.instruction(Op.FunctionEnd, NONE);
  }

  private writeBlock(block: Block): void {
    const { writer, debug } = this;
    writer.write(block.label);
    let inst = block.first as Instruction;
    for (; inst.op === Op.Phi || isVariable(inst); inst = inst.next as Instruction) {
      debug.setLine(inst.location);
      if (inst.op === Op.Phi) this.writePhi(inst, block);
      else writer.write(inst);
    }
    // Extended debug instructions may not stand among phis and variables, so their records had to wait.
    for (let early = block.first; early !== null && early !== inst; early = early.next) this.writeRecords(early, block);
    for (; ; inst = inst.next) {
      if (inst.records !== null) this.writeRecords(inst, block);
      debug.setLocation(inst.location);
      if (inst.next === null) break;
      writer.write(inst);
    }
    this.writeTerminator(inst, block);
    debug.endBlock();
  }

  private writeRecords(inst: Instruction, block: Block): void {
    if (inst.records !== null) for (const record of recordsOf(inst)) this.debug.writeRecord(record, block);
  }

  private writePhi(phi: Instruction, { predecessors }: Block): void {
    const { body } = this.writer;
    this.writer.begin(phi);
    for (let i = 0; i < predecessors.length; i++) {
      body.push(phi.arg(i).id);
      body.push((predecessors[i] as Block).label.id);
    }
    body.end();
  }

  private writeTerminator(inst: Instruction, { targets, merge, continueTarget, control }: Block): void {
    const { body } = this.writer;
    if (targets.length === 0) {
      this.writer.write(inst);
      return;
    }
    if (merge !== null) {
      body.begin(continueTarget !== null ? Op.LoopMerge : Op.SelectionMerge);
      body.push(merge.label.id);
      if (continueTarget !== null) body.push(continueTarget.label.id);
      body.pushAll(control);
      body.end();
    }
    body.begin(inst.op);
    if (inst.argCount !== 0) body.push(inst.arg0.id);
    const wordsPerCase = inst.op === Op.Switch ? inst.literals.length / (targets.length - 1) : 0;
    for (let i = 0; i < targets.length; i++) {
      if (i !== 0)
        for (let word = 0; word < wordsPerCase; word++) body.push(inst.literal((i - 1) * wordsPerCase + word));
      body.push((targets[i] as Block).label.id);
    }
    if (inst.op === Op.BranchConditional) body.pushAll(inst.literals);
    body.end();
  }
}
