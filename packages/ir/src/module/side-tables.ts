import type { Block } from "./block.js";
import type { Func } from "./function.js";
import type { Instruction } from "./instruction.js";
import { zeros } from "./lists.js";

/**
 * A value for each of some instructions in one function's blocks, at the cost of an array. An instruction keeps its
 * entry when it is moved or rewritten, and loses it when it is removed. Making one takes time in the function's size.
 */
export class InstructionMap<T> {
  private readonly fn: Func;
  private readonly values: (T | undefined)[];

  constructor(fn: Func) {
    this.fn = fn;
    // With holes, V8 would turn a large one into a hash table as soon as it grew.
    this.values = new Array<T | undefined>(fn.instructionBound).fill(undefined);
  }

  get(inst: Instruction): T | undefined {
    const { block, index } = inst;
    return block !== null && block.fn === this.fn && index < this.values.length ? this.values[index] : undefined;
  }

  has(inst: Instruction): boolean {
    return this.get(inst) !== undefined;
  }

  set(inst: Instruction, value: T | undefined): void {
    const { block, index, id } = inst;
    if (block === null || block.fn !== this.fn || index === 0) {
      throw new RangeError(`%${id} is in no block of the function %${this.fn.definition.id}, whose table this is`);
    }
    while (this.values.length < index) this.values.push(undefined);
    this.values[index] = value;
  }

  delete(inst: Instruction): void {
    if (this.has(inst)) this.set(inst, undefined);
  }
}

/**
 * For hot walks, a whole number for each instruction in one function's blocks. It is 0 until set, and outside blocks.
 * Unlike `InstructionMap` it does not check whose block that is, so it must be given no other function's instruction.
 */
export class InstructionNumbers {
  private numbers: Int32Array;

  constructor(fn: Func) {
    this.numbers = zeros(fn.instructionBound);
  }

  get(inst: Instruction): number {
    const { block, index } = inst;
    return block !== null && index < this.numbers.length ? (this.numbers[index] as number) : 0;
  }

  set(inst: Instruction, number: number): void {
    const { index } = inst;
    if (index >= this.numbers.length) this.grow(2 * index);
    this.numbers[index] = number;
  }

  private grow(length: number): void {
    const old = this.numbers;
    this.numbers = zeros(length);
    this.numbers.set(old);
  }
}

/** Some of one function's blocks. Emptying it takes constant time, so one serves many short searches. */
export class BlockSet {
  private readonly fn: Func;
  /** By block index, the filling in which the block was last added. */
  private readonly fillings: number[];
  private filling: number = 1;

  constructor(fn: Func) {
    this.fn = fn;
    this.fillings = new Array<number>(fn.blockBound).fill(0);
  }

  has({ fn, index }: Block): boolean {
    return fn === this.fn && this.fillings[index] === this.filling;
  }

  /** Says whether the block is new to the set. */
  add({ fn, index, label }: Block): boolean {
    if (fn !== this.fn) {
      throw new RangeError(`%${label.id} is no block of the function %${this.fn.definition.id}, whose set this is`);
    }
    while (this.fillings.length <= index) this.fillings.push(0);
    if (this.fillings[index] === this.filling) return false;
    this.fillings[index] = this.filling;
    return true;
  }

  clear(): void {
    this.filling++;
  }
}
