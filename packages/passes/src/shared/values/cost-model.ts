import type { Block, Func, Instruction } from "@spirvana/ir";
import { Divergence, PackedSizes, Pressure } from "@spirvana/ir/internal";

/** Past about this many registers, any GPU runs fewer invocations at once, and later it spills. */
const AMPLE_REGISTERS: number = 64;

/** About what a branch costs, in cheap instructions. One that parts invocations must save, flip and restore their mask. */
const UNIFORM_BRANCH: number = 4;
export const VARYING_BRANCH: number = 6;

/**
 * What passes weigh profit by: which values differ between invocations, and how many are live. Each analysis is made when
 * it is first asked about, and is not made again, so a pass has one of these for one run.
 */
export class CostModel {
  readonly sizes: PackedSizes = new PackedSizes();
  private readonly fn: Func;
  private divergence: Divergence | null = null;
  private pressure: Pressure | null = null;
  /** The registers that `hold` has granted in each loop. */
  private readonly granted = new Map<Block, number>();

  constructor(fn: Func) {
    this.fn = fn;
  }

  varies(value: Instruction): boolean {
    this.divergence ??= new Divergence(this.fn);
    return this.divergence.varies(value);
  }

  /** Whether it is cheaper to do this much work on every path than to branch around it. */
  beatsBranch(cost: number, condition: Instruction): boolean {
    return cost <= UNIFORM_BRANCH || (cost <= VARYING_BRANCH && this.varies(condition));
  }

  /** Where invocations part, both arms run, so their values cannot share registers and a phi moves each word. */
  movesFor(value: Instruction, join: Block): number {
    const { terminator, successors } = this.fn.dominators.parent(join) as Block;
    const registers = this.sizes.registersOf(value);
    return registers > 1 && successors.length > 1 && this.varies(terminator.arg0) ? registers : 1;
  }

  /** Grants a value registers throughout a loop, if they can be spared. */
  hold(value: Instruction, loop: Block): boolean {
    this.pressure ??= new Pressure(this.fn, (each: Instruction): number => this.sizes.registersOf(each));
    const wanted = (this.granted.get(loop) ?? 0) + this.sizes.registersOf(value);
    if (this.pressure.at(loop) + wanted > AMPLE_REGISTERS) return false;
    this.granted.set(loop, wanted);
    return true;
  }
}
