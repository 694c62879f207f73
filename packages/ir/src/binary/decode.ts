import { SpirvError } from "../errors.js";
import { setBaseOfImport } from "../grammar/extended-sets.js";
import { Capability, Op } from "../grammar/generated/enums.js";
import { instructionInfo, opName } from "../grammar/instructions.js";
import { LIMITS } from "../limits.js";
import { isConstant } from "../module/constants.js";
import { type Instruction, isVariable, sameWords } from "../module/instruction.js";
import { Module } from "../module/module.js";
import { readDecoration, readName } from "./annotation-reader.js";
import { FunctionReader } from "./function-reader.js";
import { InstructionReader } from "./instruction-reader.js";
import { LocationTracker } from "./location-tracker.js";
import { continuationOf, Section, sectionOf } from "./sections.js";
import { wordsToString } from "./strings.js";
import { readWords } from "./words.js";

const NEWEST_VERSION: number = 0x10600;

/**
 * Reads a binary of either byte order into a module, keeping its ids. Decoration groups are flattened, and a repeated
 * import or plain constant becomes the first of its kind.
 *
 * It throws a `SpirvError` on what the module could not represent: bad grammar, undefined ids, sections out of order,
 * phis that do not match their block. `verify` checks the rest.
 */
export function decode(bytes: Uint8Array): Module {
  const { words } = readWords(bytes);
  const module = new Module();
  module.version = words[1] as number;
  module.generator = words[2] as number;
  module.idBound = words[3] as number;
  if (module.version < 0x10000 || (module.version & 0xff0000ff) !== 0) {
    throw new SpirvError("malformed", `0x${module.version.toString(16)} is not a version`, { wordOffset: 1 });
  }
  if (module.idBound > LIMITS.idBound) {
    const reason = `the id bound ${module.idBound} is over the limit of ${LIMITS.idBound}`;
    throw new SpirvError("limit", reason, { wordOffset: 3 });
  }
  new ModuleReader(module, new InstructionReader(words, module.idBound)).read();
  return module;
}

class ModuleReader {
  private readonly module: Module;
  private readonly reader: InstructionReader;
  private readonly locations = new LocationTracker();
  private section: Section = Section.Capabilities;
  private hasMemoryModel: boolean = false;
  private variables: number = 0;

  constructor(module: Module, reader: InstructionReader) {
    this.module = module;
    this.reader = reader;
  }

  read(): void {
    const { reader, module } = this;
    if (module.version > NEWEST_VERSION && reader.advance()) {
      reader.unknown(`version ${module.version >>> 16}.${(module.version >>> 8) & 0xff}`);
    }
    while (reader.advance()) {
      const section = sectionOf(reader.op);
      if (section === Section.Globals) {
        this.readGlobal();
        continue;
      }
      if (section < this.section) {
        reader.fail("invalid", `${opName(reader.op)} is out of order: it belongs earlier in the module`);
      }
      this.section = section;
      if (section === Section.Names) readName(reader);
      else if (section === Section.Decorations) readDecoration(reader);
      else if (section === Section.Functions) new FunctionReader(module, reader, this.locations).read();
      else this.readPreamble(reader.read(), section);
    }
    if (!this.hasMemoryModel) reader.fail("malformed", "the module is cut short or has no OpMemoryModel");
    reader.checkAllDefined();
  }

  private readPreamble(inst: Instruction, section: Section): void {
    const { module } = this;
    switch (inst.op) {
      case Op.Capability:
        module.capabilities.add(inst.literal(0));
        break;
      case Op.Extension:
        module.extensions.add(wordsToString(inst.literals));
        break;
      case Op.ExtInstImport:
        this.addImport(inst);
        break;
      case Op.MemoryModel:
        if (this.hasMemoryModel) this.reader.fail("invalid", "there is a second OpMemoryModel");
        this.hasMemoryModel = true;
        module.addressingModel = inst.literal(0);
        module.memoryModel = inst.literal(1);
        break;
      case Op.EntryPoint:
        module.entryPoints.push({
          model: inst.literal(0),
          name: wordsToString(inst.literals, 1),
          function: inst.arg0,
          interface: inst.args().slice(1),
        });
        inst.remove();
        break;
      default:
        (section < Section.Sources ? module.modes : module.sources).push(inst);
    }
  }

  private addImport(inst: Instruction): void {
    const { reader, module } = this;
    const base = setBaseOfImport(wordsToString(inst.literals));
    const earlier = [...reader.setBases].find((entry): boolean => entry[1] === base)?.[0];
    if (earlier !== undefined && sameWords(earlier.literals, inst.literals)) {
      reader.alias(inst, earlier);
      return;
    }
    // A second version of one set stays opaque, because an opcode names only the set.
    if (base !== undefined && earlier === undefined) reader.setBases.set(inst, base);
    module.imports.push(inst);
  }

  private readGlobal(): void {
    const { reader, module } = this;
    const inst = reader.read();
    if (this.locations.absorb(inst)) return;
    if (isVariable(inst)) reader.expectAtMost(++this.variables, LIMITS.globalVariables, "global variables");
    // Passes take one lane to mean a scalar.
    if (inst.op === Op.TypeVector && inst.literal(0) === 1 && module.capabilities.has(Capability.LongVectorEXT)) {
      reader.unknown("kind of type: a vector of one lane");
    }
    // Passes make lists of lanes, even where the verifier is skipped.
    if ((inst.op === Op.TypeVector || inst.op === Op.TypeMatrix) && inst.literal(0) > LIMITS.instructionWords) {
      reader.fail("invalid", `${opName(inst.op)} %${inst.id} cannot have ${inst.literal(0)} parts`);
    }
    const category = instructionInfo(inst.op)?.category;
    if (category === "Control-Flow" || category === "Function") {
      reader.fail("invalid", `${opName(inst.op)} is outside any function`);
    }
    inst.location = this.locations.current;
    if (category === "Graph" && inst.op !== Op.GraphConstantARM) this.section = Section.Functions;
    if (this.section === Section.Functions) {
      if (category !== "Extended" && category !== "Extension" && !module.capabilities.has(Capability.GraphARM)) {
        reader.fail("invalid", `${opName(inst.op)} is out of order: it belongs before or inside a function`);
      }
      module.trailer.push(inst);
      return;
    }
    // LLVM puts vendor declarations, which the grammar does not classify, ahead of the decorations.
    if (category !== "@exclude") this.section = Section.Globals;
    if (this.continuesLastGlobal(inst)) return;
    const isPlain = isConstant(inst) && !reader.wasExpected;
    const original = isPlain ? module.interned().find(inst.op, inst.type, inst.args(), inst.literals) : undefined;
    if (original !== undefined && !module.capabilities.has(Capability.LongCompositesINTEL))
      reader.alias(inst, original);
    else module.addGlobal(inst);
  }

  private continuesLastGlobal(inst: Instruction): boolean {
    const last = inst.id === 0 ? this.module.globals.at(-1) : undefined;
    if (last === undefined || continuationOf(last.op) !== inst.op) return false;
    for (const part of inst.args()) last.addArg(part);
    inst.remove();
    return true;
  }
}
