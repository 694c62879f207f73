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
    const { line, debugLine, scope } = this.current ?? NOWHERE;
    switch (commonDebugOp(inst.op)) {
      case Op.Line:
        return this.update(inst, debugLine, scope);
      case Op.NoLine:
        return this.update(null, debugLine, scope);
      case Op.DebugLine:
        return this.update(line, inst, scope);
      case Op.DebugNoLine:
        return this.update(line, null, scope);
      case Op.DebugScope:
        return this.update(line, debugLine, inst);
      case Op.DebugNoScope:
        return this.update(line, debugLine, null);
      default:
        return false;
    }
  }

  private update(line: Instruction | null, debugLine: Instruction | null, scope: Instruction | null): true {
    this.current = line !== null || debugLine !== null || scope !== null ? { line, debugLine, scope } : null;
    return true;
  }
}
