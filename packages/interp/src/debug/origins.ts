// Where poison comes from. Poison itself says nothing, so a second run tags each poisoned lane with its cause.
import { POISON } from "@spirvana/fold";
import { type Instruction, nameOf, Op, rootOf } from "@spirvana/ir";
import type { Memory } from "../memory/memory.js";
import type { Leaf } from "../values/datum.js";
import { cite } from "../values/fault.js";
import { Shadows, type Tag } from "./shadows.js";

export class Origins extends Shadows {
  private readonly causes: string[] = [];
  private readonly tags = new Map<string, number>();

  /** What made the poison that a scalar in memory holds. */
  at(memory: Memory, offset: number): string {
    const tag = this.tagAt(memory, offset);
    return typeof tag === "number" ? (this.causes[tag] as string) : "it is never written";
  }

  /** What made the poison among the operands of the instruction that ended the run. */
  get last(): string | undefined {
    return this.causes[this.operandTags[0] ?? -1];
  }

  protected follows(): boolean {
    return true;
  }

  protected tagOfInput(): Tag {
    return false;
  }

  protected tagOfGiven(operand: Instruction, lane: Leaf, user: Instruction): Tag {
    return lane === POISON && this.tagOf(`made by ${cite(operand)}, an operand of ${cite(user)}`);
  }

  protected tagOfLane(inst: Instruction, lane: Leaf, [source]: readonly number[]): Tag {
    if (lane !== POISON) return false;
    if (source !== undefined) return source;
    const name = inst.op === Op.Load && (nameOf(rootOf(inst.arg0)) || "memory");
    return this.tagOf(`made by ${cite(inst)}${name ? `, which reads ${name} where nothing was written` : ""}`);
  }

  private tagOf(cause: string): number {
    const tag = this.tags.get(cause) ?? this.causes.push(cause) - 1;
    this.tags.set(cause, tag);
    return tag;
  }
}
