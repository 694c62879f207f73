import {
  addPhi,
  type Block,
  type Func,
  type Instruction,
  isPointerType,
  Op,
  setIncoming,
  terminate,
} from "@spirvana/ir";
import { addBlock, Builder } from "../builder.js";
import type { EchoingRandom } from "../random.js";
import type { Program } from "./program.js";

/** What is known of a float, in every lane. */
export interface Range {
  /** No magnitude is greater. */
  readonly bound: number;
  /** The value is exact and has no more bits after the point than this; `Infinity` if it may have been rounded. */
  readonly fractionBits: number;
}

/** Where jumps may lead from the statement being written. */
export interface Exits {
  readonly break: Block | null;
  readonly continue: Block | null;
  /** False in a continue construct, which nothing may leave early. */
  readonly return: boolean;
}

/** A way to write a value of a type. It gives nothing if it does not suit the type. */
export type Production = (w: Writer, type: Instruction, depth: number) => Instruction | undefined;
export type Productions = readonly (readonly [number, Production])[];

/** Writes one statement of roughly `size` instructions, if it is of a kind that has others in it. */
type Statement = (w: Writer, size: number) => void;
export type Statements = readonly (readonly [number, Statement])[];

/** The grammar of a program. Its productions reach each other through this, so they need not import each other. */
export interface Repertoire {
  /** Statements that stay in one block. */
  readonly simple: Statements;
  readonly compound: Statements;
  readonly integers: Productions;
  readonly floats: Productions;
  readonly booleans: Productions;
  /** Values of any type. */
  readonly moves: Productions;
  /** A value that is read from memory. */
  readonly read: (w: Writer, type: Instruction) => Instruction;
}

/** An operation among invocations, which can be written again wherever its operands reach. */
export interface Exchange {
  readonly operands: readonly Instruction[];
  readonly write: () => Instruction;
}

interface Edge {
  readonly registers: readonly Instruction[];
  readonly pool: readonly Instruction[];
}

/** Writes one function from top to bottom, in SSA form. */
export class Writer extends Builder {
  readonly program: Program;
  readonly repertoire: Repertoire;
  readonly random: EchoingRandom;
  readonly fn: Func;
  /** Which of several invocations this is, from 0 up. */
  readonly invocation: Instruction | undefined;
  /** This invocation's inputs, which it also writes. */
  readonly data: Instruction;
  /** This invocation's arrays of results: words, then floats, then doubles if there are any. */
  readonly results: Instruction;
  readonly exchanges: Exchange[] = [];
  /** The current values of the variables that live in phis rather than in memory. */
  registers: Instruction[] = [];
  /** The values whose definitions dominate this point, oldest first. */
  pool: Instruction[] = [];
  /** Initialized variables and pointer parameters. */
  readonly locals: Instruction[] = [];
  readonly ranges = new Map<Instruction, Range>();
  exits: Exits = { break: null, continue: null, return: true };
  /** False between a jump and the next block that is reached. */
  isOpen: boolean = true;
  /** How often the current block can run in one call. */
  repeats: number = 1;
  written: number = 0;
  cost: number = 0;
  private readonly edges = new Map<Block, Edge>();

  constructor(program: Program, repertoire: Repertoire, fn: Func) {
    super(fn.entry.terminator);
    this.program = program;
    this.repertoire = repertoire;
    this.random = program.random;
    this.fn = fn;
    this.invocation = program.invocations === 1 ? undefined : this.offer(this.findInvocation());
    this.data = this.ownRecord(program.data);
    this.results = this.ownRecord(program.results);
  }

  override emit(
    op: Op,
    type: Instruction | null,
    args: readonly Instruction[],
    literals?: readonly number[],
  ): Instruction {
    this.written++;
    this.cost += this.repeats;
    return super.emit(op, type, args, literals);
  }

  /** Lets later code use a value again. */
  offer(value: Instruction): Instruction {
    this.pool.push(value);
    return value;
  }

  /** An earlier value that passes the test, recent ones being likelier. */
  recall(test: (type: Instruction) => boolean): Instruction | undefined {
    const found = this.pool.filter((value: Instruction): boolean => test(value.valueType));
    return this.random.pick(this.random.chance(0.6) ? found.slice(-3) : found);
  }

  recallPointer(): Instruction | undefined {
    return this.recall(isPointerType);
  }

  newBlock(): Block {
    return addBlock(this.fn);
  }

  /** Ends the current block. */
  end(op: Op, args: readonly Instruction[], targets: readonly Block[], literals?: readonly number[]): void {
    terminate(this.block, op, args, targets, literals);
    this.edges.set(this.block, { registers: this.registers, pool: this.pool });
    this.isOpen = false;
  }

  /** Branches, unless a jump has ended the block already. */
  goTo(target: Block): void {
    if (this.isOpen) this.end(Op.Branch, [], [target]);
  }

  /** Goes on in a block whose forward edges are all written, and says whether it has any. */
  enter(block: Block): boolean {
    this.anchor = block.terminator;
    const [first, ...others] = block.predecessors.map((from: Block): Edge => this.edgeFrom(from));
    this.isOpen = first !== undefined;
    if (!first) return false;
    this.pool = first.pool.filter((value, at): boolean =>
      others.every(({ pool }: Edge): boolean => pool[at] === value),
    );
    this.registers = first.registers.map((value: Instruction, at: number): Instruction => {
      if (others.every(({ registers }: Edge): boolean => registers[at] === value)) return value;
      return addPhi(block, value.valueType, (from): Instruction => this.edgeFrom(from).registers[at] as Instruction);
    });
    return true;
  }

  /** Enters a loop's header. The function that it gives completes the phis, once the back edge has been written. */
  enterLoop(header: Block): () => void {
    this.goTo(header);
    this.enter(header);
    const phis = this.registers.map((value): Instruction => addPhi(header, value.valueType, (): Instruction => value));
    this.registers = [...phis];
    return (): void => {
      const latch = header.predecessors[1] as Block;
      const registers = this.edges.get(latch)?.registers;
      setIncoming(header, latch, (phi: Instruction): Instruction => {
        if (!registers) return this.module.constants.undef(phi.valueType);
        return registers[phis.indexOf(phi)] ?? phi.arg1;
      });
    };
  }

  /** Writes code from which jumps lead elsewhere. */
  within(exits: Partial<Exits>, write: () => void): void {
    const outer = this.exits;
    this.exits = { ...outer, ...exits };
    write();
    this.exits = outer;
  }

  private findInvocation(): Instruction {
    const position = this.load(this.program.position);
    if (this.program.family !== "fragment") return this.with(Op.BitwiseAnd, this.extract(position, 0), 3);
    const [x, y] = [0, 1].map(
      (axis): Instruction =>
        this.with(Op.BitwiseAnd, this.emit(Op.ConvertFToU, this.uint, [this.extract(position, axis)]), 1),
    ) as [Instruction, Instruction];
    return this.op(Op.IAdd, x, this.with(Op.IMul, y, 2));
  }

  /** Each invocation has its own part of a buffer, so that none race. */
  private ownRecord(buffer: Instruction): Instruction {
    if (!this.invocation) return buffer;
    const records = buffer.valueType.arg0.arg0;
    return this.chain(buffer, records.arg0, [this.number(this.uint, 0), this.invocation]);
  }

  private edgeFrom(block: Block): Edge {
    return this.edges.get(block) as Edge;
  }
}
