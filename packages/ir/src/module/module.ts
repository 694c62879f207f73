import { AddressingModel, Capability, type ExecutionModel, MemoryModel, Op } from "../grammar/generated/enums.js";
import { type Grammar, grammar } from "../grammar/grammar.js";
import { instructionInfo } from "../grammar/instructions.js";
import { LIMITS } from "../limits.js";
import type { Block } from "./block.js";
import { Capabilities } from "./capabilities.js";
import { Constants } from "./constants.js";
import { recordsOf } from "./debug.js";
import { Func } from "./function.js";
import { Instruction } from "./instruction.js";
import { Interner } from "./interner.js";
import { NONE, wordList } from "./lists.js";
import { checkEdit } from "./signatures/edits.js";
import { Types } from "./types.js";
import { UseTable } from "./use-table.js";

/** An `OpEntryPoint`. Being listed in `interface` is not a use. */
export interface EntryPoint {
  readonly model: ExecutionModel;
  readonly name: string;
  /** The function's `definition`. */
  readonly function: Instruction;
  interface: Instruction[];
}

/** A module in SSA form, with its sections as fields. Names and decorations hang on their targets. */
export class Module {
  /** The header's version word: 0x10300 is SPIR-V 1.3. */
  version: number = 0x10000;
  generator: number = 0;
  /** One more than the highest id. */
  idBound: number = 1;
  /** The highest id bound with which it may be written. */
  maxIdBound: number = LIMITS.idBound;
  /** The grammar that it was read with. */
  readonly grammar: Grammar = grammar;
  /** The first instruction that it was read with whose meaning is not known, because only that grammar has it. */
  firstSupplied: Instruction | null = null;

  readonly capabilities: Capabilities = new Capabilities();
  readonly extensions = new Set<string>();
  /** The `OpExtInstImport`s. The writer adds any that an extended opcode needs. */
  imports: Instruction[] = [];
  addressingModel: AddressingModel = AddressingModel.Logical;
  memoryModel: MemoryModel = MemoryModel.GLSL450;
  entryPoints: EntryPoint[] = [];
  /** Execution modes, whose first argument is a function's definition, and vendors' other mode-setting instructions. */
  modes: Instruction[] = NONE.slice();
  /** `OpString`, the `OpSource` family and `OpModuleProcessed`. */
  sources: Instruction[] = [];
  /** Types, constants, variables and debug information, each after what it needs. Skip those that are `removed`. */
  globals: Instruction[] = NONE.slice();
  /** Non-semantic and graph instructions that follow the functions. */
  trailer: Instruction[] = NONE.slice();

  /** @internal */
  readonly uses: UseTable = new UseTable();
  readonly types: Types = new Types(this);
  readonly constants: Constants = new Constants(this);

  private readonly functionsByDefinition = new Map<Instruction, Func>();
  private interner: Interner | null = null;
  private lastMark: number = 0;

  /** A copy of the list of functions. */
  get functions(): Func[] {
    return [...this.functionsByDefinition.values()];
  }

  /** Whether control flow must be structured. Only kernels are exempt. */
  get isStructured(): boolean {
    return this.capabilities.enables(Capability.Shader) || !this.capabilities.enables(Capability.Kernel);
  }

  /** The function that an `OpFunction` of this module defines. */
  functionOf(definition: Instruction): Func {
    return this.functionsByDefinition.get(definition) as Func;
  }

  addFunction(definition: Instruction): Func {
    const fn = new Func(this, definition);
    this.functionsByDefinition.set(definition, fn);
    return fn;
  }

  removeFunction(fn: Func): void {
    const { blocks } = fn;
    for (let i = 0; i < blocks.length; i++) {
      const block = blocks[i] as Block;
      while (block.last) block.last.remove();
    }
    for (const parameter of fn.parameters) parameter.remove();
    fn.definition.remove();
    this.functionsByDefinition.delete(fn.definition);
  }

  /** A new instruction that is in no block yet, with a fresh id if its opcode has a result. */
  create(
    op: Op,
    type: Instruction | null,
    args: readonly Instruction[] = NONE,
    literals: readonly number[] = NONE,
  ): Instruction {
    const id = type !== null || instructionInfo(op)?.hasResult ? this.idBound++ : 0;
    const inst = new Instruction(this.uses, op, id, type, wordList(literals));
    if (args.length !== 0) inst.setArgs(args);
    return inst;
  }

  /**
   * Creates an instruction just before `anchor`, at the same place in the source. It must fit its opcode's signature,
   * from which a result type of null is inferred.
   */
  emit(
    anchor: Instruction,
    op: Op,
    type: Instruction | null,
    args: readonly Instruction[] = NONE,
    literals: readonly number[] = NONE,
  ): Instruction {
    const inst = this.create(op, type, args, literals);
    checkEdit(this, inst);
    inst.location = anchor.location;
    anchor.block?.insert(inst, anchor);
    return inst;
  }

  /** A copy in no block yet, with the same arguments, names, decorations and source location. */
  copy(original: Instruction, args: readonly Instruction[] = original.args()): Instruction {
    const id = original.id === 0 ? 0 : this.idBound++;
    const inst = new Instruction(this.uses, original.op, id, original.type, original.literals);
    if (args.length !== 0) inst.setArgs(args);
    if (original.mayBeAnnotated) {
      inst.names = original.names;
      inst.decorations = original.decorations;
    }
    inst.location = original.location;
    return inst;
  }

  /** The undecorated type or constant of this shape, declared now if there is none. */
  intern(op: Op, type: Instruction | null, args: readonly Instruction[], literals: readonly number[]): Instruction {
    const words = wordList(literals);
    const known = this.interned().find(op, type, args, words);
    if (known !== undefined) return known;
    const inst = this.create(op, type, args, words);
    checkEdit(this, inst);
    return this.addGlobal(inst);
  }

  addGlobal(inst: Instruction): Instruction {
    this.globals.push(inst);
    if (isInternable(inst.op)) this.interner?.add(inst);
    return inst;
  }

  /** @internal */
  interned(): Interner {
    if (this.interner === null) {
      this.interner = new Interner();
      for (let i = 0; i < this.globals.length; i++) {
        const inst = this.globals[i] as Instruction;
        if (!inst.removed && isInternable(inst.op)) this.interner.add(inst);
      }
    }
    return this.interner;
  }

  /** @internal The interner hashes ids and operands, so it is rebuilt once those change. */
  forgetInterned(): void {
    this.interner = null;
  }

  /** Renumbers every id from 1, in the order of definition. */
  compactIds(): void {
    let next = 1;
    const renumber = (inst: Instruction): void => {
      if (inst.id !== 0 && !inst.removed) inst.id = next++;
    };
    for (const section of [this.imports, this.sources, this.globals]) section.forEach(renumber);
    const { functions } = this;
    for (let i = 0; i < functions.length; i++) {
      const fn = functions[i] as Func;
      renumber(fn.definition);
      fn.parameters.forEach(renumber);
      const { blocks } = fn;
      for (let j = 0; j < blocks.length; j++) {
        const block = blocks[j] as Block;
        renumber(block.label);
        for (let inst = block.first; inst; inst = inst.next) {
          if (inst.records) recordsOf(inst).forEach(renumber);
          renumber(inst);
        }
      }
    }
    this.trailer.forEach(renumber);
    this.idBound = next;
    this.interner = null;
  }

  /** @internal A number that no instruction's or block's `mark` has yet. */
  newMark(): number {
    return ++this.lastMark;
  }
}

function isInternable(op: Op): boolean {
  return op === Op.Undef || (op >= Op.TypeVoid && op <= Op.ConstantNull);
}
