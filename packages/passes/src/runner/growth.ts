import type { Func, Module } from "@spirvana/ir";
import type { Explanation } from "./explanations.js";
import { codeSize } from "./size.js";

/** Keeps count of the instructions that each pass adds, so as to say what made a module grow. */
export class Growth {
  private readonly module: Module;
  private readonly sizeBefore: number;
  private readonly addedBy = new Map<string, number>();
  /** What all the passes that have ended added, so that a pass is not charged for its steps. */
  private charged: number = 0;

  constructor(module: Module, sizeBefore: number) {
    this.module = module;
    this.sizeBefore = sizeBefore;
  }

  /** Does the work of a pass on `fn`, or on the module if that is null. */
  during(name: string, fn: Func | null, work: () => boolean): boolean {
    const measure = (): number => (fn === null ? codeSize(this.module) : fn.size) - this.charged;
    const before = measure();
    const changed = work();
    const added = changed ? measure() - before : 0;
    this.addedBy.set(name, (this.addedBy.get(name) ?? 0) + added);
    this.charged += added;
    return changed;
  }

  /** If the code is larger than it was, the passes that added at least a twentieth of the difference, largest first. */
  explain(): Explanation[] {
    const { sizeBefore } = this;
    const sizeAfter = codeSize(this.module);
    if (sizeAfter <= sizeBefore) return [];
    return [...this.addedBy]
      .filter(([, added]): boolean => 20 * added >= sizeAfter - sizeBefore)
      .sort(([, left], [, right]): number => right - left)
      .map(([name, added]): Explanation => {
        const reason = `grew from ${sizeBefore} to ${sizeAfter} instructions: ${name} added ${added}`;
        return { rule: name, outcome: "fired", pattern: "the code", reason, source: null, function: "", ids: [] };
      });
  }
}
