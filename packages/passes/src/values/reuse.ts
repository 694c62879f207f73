import { type Block, type Constructs, Effect, type Func, type Instruction } from "@spirvana/ir";

/** Says whether an equal value from a dominating block should be reused. */
export class Reuse {
  private readonly constructs: Constructs;

  constructor(fn: Func) {
    this.constructs = fn.constructs;
  }

  allows(earlier: Instruction, inst: Instruction, effects: Effect): boolean {
    const [home, block] = [earlier.block as Block, inst.block as Block];
    if (home === block) return true;
    return !(effects & Effect.Derivative) || this.encloses(home, block);
  }

  /** A derivative is as good as a later one only if the neighbours that ran that one had all run it too. */
  private encloses(home: Block, block: Block): boolean {
    const header = home.continueTarget ? home : this.constructs.around(home).header;
    return !header || (header.merge !== null && this.constructs.contains(header, block));
  }
}
