import { SpirvError } from "../errors.js";
import { isNonSemanticSet, setBaseOfImport } from "../grammar/extended-sets.js";
import { Capability, Op } from "../grammar/generated/enums.js";
import { type Grammar, grammar, OWN_GRAMMAR, withGrammar } from "../grammar/grammar.js";
import { instructionInfo, opName } from "../grammar/instructions.js";
import { LIMITS } from "../limits.js";
import { isConstant } from "../module/constant-values.js";
import { type Instruction, isVariable, sameWords } from "../module/instruction.js";
import { Module } from "../module/module.js";
import { wordsToString } from "../strings.js";
import { readDecoration, readName, settleGroups } from "./annotation-reader.js";
import { FunctionReader } from "./function-reader.js";
import { InstructionReader } from "./instruction-reader.js";
import { LocationTracker } from "./location-tracker.js";
import { checkExtensionName, failOnUnknown } from "./newer.js";
import { checkRepresentable, makeSuppliedOpaque } from "./opaque.js";
import { continuationOf, Section, sectionOf } from "./sections.js";
import { readWords } from "./words.js";

/** How `decode` reads. */
export interface DecodeOptions {
  /** A newer grammar, from `readGrammar`. The module keeps it, and what only it has is opaque. */
  readonly grammar?: Grammar | undefined;
  /** Raises the limit on the id bound, for reading the module and for writing it. */
  readonly maxIdBound?: number | undefined;
  /** @internal So that the rest of a module can be verified before it is copied. */
  readonly acceptsAnyCapability?: boolean | undefined;
}

/**
 * Reads a binary of either byte order into a module, keeping its ids. Decoration groups are flattened, and a repeated
 * import or plain constant becomes the first of its kind.
 *
 * It throws a `SpirvError` on what the module could not represent: bad grammar, undefined ids, sections out of order,
 * phis that do not match their block. `verify` checks the rest.
 */
export function decode(bytes: Uint8Array, options: DecodeOptions = {}): Module {
  return withGrammar(options.grammar, (): Module => readModule(bytes, options));
}

function readModule(bytes: Uint8Array, { maxIdBound = 0, acceptsAnyCapability = false }: DecodeOptions): Module {
  const { words } = readWords(bytes);
  const module = new Module();
  module.version = words[1] as number;
  module.generator = words[2] as number;
  module.idBound = words[3] as number;
  module.maxIdBound = Math.min(Math.max(maxIdBound, LIMITS.idBound), 0xffffffff);
  // Versions come years apart, so one beyond the next is damage.
  if ((module.version & 0xffff00ff) !== 0x10000 || module.version > grammar.version + 0x100) {
    throw new SpirvError("malformed", `0x${module.version.toString(16)} is not a version`, { wordOffset: 1 });
  }
  if (module.idBound > module.maxIdBound) {
    const reason = `the id bound ${module.idBound} is over the limit of ${module.maxIdBound}`;
    throw new SpirvError("limit", reason, { wordOffset: 3 });
  }
  if (module.version > grammar.version) failOnUnknown(words, 1, `unknown version 1.${(module.version >>> 8) & 0xff}`);
  if (grammar !== OWN_GRAMMAR) checkRepresentable(words);
  new ModuleReader(module, new InstructionReader(words, module)).read(acceptsAnyCapability);
  if (grammar !== OWN_GRAMMAR) makeSuppliedOpaque(module);
  return module;
}

/**
 * With the first, a constant may go on in the next instruction. The others bring types that take constants and may be
 * declared only once, so that merging the constants alone could make two of them the same.
 */
const KEEP_EQUAL_CONSTANTS: readonly Capability[] = [
  Capability.LongCompositesINTEL,
  Capability.CooperativeMatrixKHR,
  Capability.CooperativeMatrixNV,
  Capability.CooperativeVectorNV,
  Capability.LongVectorEXT,
  Capability.TensorAddressingNV,
  Capability.TensorsARM,
];

class ModuleReader {
  private readonly module: Module;
  private readonly reader: InstructionReader;
  private readonly locations = new LocationTracker();
  private section: Section = Section.Capabilities;
  private hasMemoryModel: boolean = false;
  private variables: number = 0;
  private mergesConstants: boolean | null = null;

  constructor(module: Module, reader: InstructionReader) {
    this.module = module;
    this.reader = reader;
  }

  read(acceptsAnyCapability: boolean): void {
    const { reader, module } = this;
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
      else if (acceptsAnyCapability && reader.op === Op.Capability) module.capabilities.add(reader.word());
      else this.readPreamble(reader.read(), section);
    }
    if (!this.hasMemoryModel) reader.fail("malformed", "the module is cut short or has no OpMemoryModel");
    reader.checkAllDefined();
    settleGroups(reader);
  }

  private readPreamble(inst: Instruction, section: Section): void {
    const { module } = this;
    switch (inst.op) {
      case Op.Capability:
        module.capabilities.add(inst.literal(0));
        break;
      case Op.Extension: {
        const name = wordsToString(inst.literals);
        checkExtensionName(name, inst.wordOffset);
        module.extensions.add(name);
        break;
      }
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
    const name = wordsToString(inst.literals);
    const base = setBaseOfImport(name);
    if (base === undefined && !isNonSemanticSet(name)) reader.unknown(`instruction set ${JSON.stringify(name)}`);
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
      reader.unsupported("a vector of one lane cannot be optimized");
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
    this.mergesConstants ??= !KEEP_EQUAL_CONSTANTS.some((each): boolean => module.capabilities.enables(each));
    const isPlain = this.mergesConstants && isConstant(inst) && !reader.wasExpected;
    const original = isPlain ? module.interned().find(inst.op, inst.type, inst.args(), inst.literals) : undefined;
    if (original !== undefined) reader.alias(inst, original);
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
