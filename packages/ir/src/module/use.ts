import type { Instruction } from "./instruction.js";

/**
 * One operand of `user`, by its place. An edge that goes from a block moves the arguments of its phis.
 * Each is made when asked for, so compare `user` and `index`, not the objects.
 */
export class Use {
  readonly user: Instruction;
  /** Which of its user's arguments this is. */
  readonly index: number;

  /** @internal */
  constructor(user: Instruction, index: number) {
    this.user = user;
    this.index = index;
  }

  get value(): Instruction {
    return this.user.arg(this.index);
  }

  /** Points this operand at another value. Unlike `setArg` it checks no type, so that several can change in turn. */
  set(value: Instruction): void {
    this.user.repoint(this.index, value);
  }
}
