import type { FloatMode, RuleEvent, RuleOutcome } from "@spirvana/fold";
import { type Block, type Instruction, nameOf, type Op, sourceLineOf } from "@spirvana/ir";

/** What became of one rule, or of one choice of a pass, at one place. */
export interface Explanation {
  /** The name of the rule or the pass. */
  readonly rule: string;
  /** `fired`, or what held the rule back. */
  readonly outcome: RuleOutcome;
  /** What the rule matched, in the names that `reason` uses. */
  readonly pattern: string;
  /** A phrase such as "not folded to Fract: x may be infinite". */
  readonly reason: string;
  /** For a rule that is held back, the strictest float mode in which its conditions are met, if there is one. */
  readonly allowedBy?: FloatMode | undefined;
  /** The line, if the module has `OpLine` or `DebugLine` there. */
  readonly source: { readonly file: string; readonly line: number } | null;
  /** The debug name of the function, or else its id. */
  readonly function: string;
  /** The ids of the instructions there that it is said of, or of their blocks if they have none. */
  readonly ids: readonly number[];
}

/** What a rule or a pass says of one instruction. */
export type Remark = Pick<Explanation, "rule" | "outcome" | "pattern" | "reason">;

/** Collects what a folder says of its rules, and passes of their own choices. */
export class Explanations {
  private readonly fired: Explanation[] = [];
  /** The last word on each instruction: a rule that is held back now may fire once more is known. */
  private readonly heldBack = new Map<Instruction, { op: Op; byRule: Map<string, Explanation> }>();

  readonly observe = ({ instruction, ...event }: RuleEvent): void => {
    if (isNoteworthy(event)) this.add(instruction, event);
  };

  add(instruction: Instruction, event: Remark): void {
    const explanation = {
      ...event,
      ...placeOf(instruction),
      ids: [instruction.id || (instruction.block as Block).label.id],
    };
    if (event.outcome === "fired") {
      this.fired.push(explanation);
      this.heldBack.delete(instruction);
      return;
    }
    const earlier = this.heldBack.get(instruction);
    const byRule = earlier?.op === instruction.op ? earlier.byRule : new Map<string, Explanation>();
    this.heldBack.set(instruction, { op: instruction.op, byRule: byRule.set(event.rule, explanation) });
  }

  /** What fired, and what is still held back in the code that is left, by source line. */
  list(): Explanation[] {
    const standing = [...this.heldBack].flatMap(([inst, { op, byRule }]): Explanation[] =>
      inst.removed || inst.op !== op ? [] : [...byRule.values()],
    );
    const merged = new Map<string, Explanation & { ids: number[] }>();
    for (const each of [...this.fired, ...standing]) {
      const key = JSON.stringify([each.source ?? each.function, each.rule, each.reason, each.allowedBy]);
      const same = merged.get(key);
      if (same !== undefined) same.ids.push(...each.ids);
      else merged.set(key, { ...each, ids: [...each.ids] });
    }
    return [...merged.values()].sort(bySource);
  }
}

/**
 * A rule that does not fit these constants is no lost opportunity. Nor is one that would match any use of an operation,
 * given a fact: that would be a remark on every comparison whose result is not known.
 */
function isNoteworthy({ outcome, pattern }: Pick<RuleEvent, "outcome" | "pattern">): boolean {
  return outcome !== "mismatch" && (outcome !== "fact" || pattern.indexOf("(") !== pattern.lastIndexOf("("));
}

function bySource(a: Explanation, b: Explanation): number {
  const [left, right] = [a.source?.file ?? a.function, b.source?.file ?? b.function];
  if (left !== right) return left < right ? -1 : 1;
  return (a.source?.line ?? 0) - (b.source?.line ?? 0);
}

function placeOf(inst: Instruction): Pick<Explanation, "source" | "function"> {
  const definition = inst.block?.fn.definition;
  return {
    source: sourceLineOf(inst),
    function: definition !== undefined ? nameOf(definition) || `%${definition.id}` : "",
  };
}
