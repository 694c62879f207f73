import { commonDebugOp } from "../grammar/extended-sets.js";
import { Op } from "../grammar/generated/enums.js";
import type { SourceLocation } from "../module/debug.js";
import type { Instruction } from "../module/instruction.js";

const NOWHERE: SourceLocation = { line: null, debugLine: null, scope: null };

/** Follows the instructions that set the source line and scope, so that each other instruction can carry its own. */
export class LocationTracker {
  current: SourceLocation | null = null;

  /** Whether `inst` was such an instruction. */
  absorb(inst: Instruction): boolean {
    const { op } = inst;
    return (op === Op.Line || op === Op.NoLine || op >= Op.DebugInfoNone) && this.follow(inst);
  }

  private follow(inst: Instruction): boolean {
    switch (commonDebugOp(inst.op)) {
      case Op.Line:
        return this.update({ line: inst });
      case Op.NoLine:
        return this.update({ line: null });
      case Op.DebugLine:
        return this.update({ debugLine: inst });
      case Op.DebugNoLine:
        return this.update({ debugLine: null });
      case Op.DebugScope:
        return this.update({ scope: inst });
      case Op.DebugNoScope:
        return this.update({ scope: null });
      default:
        return false;
    }
  }

  private update(change: Partial<SourceLocation>): true {
    const next = { ...(this.current ?? NOWHERE), ...change };
    this.current = next.line !== null || next.debugLine !== null || next.scope !== null ? next : null;
    return true;
  }
}
