import { BuiltIn, Capability, Decoration, GroupOperation, Op, opName } from "@spirvana/ir";
import { enumerantName, Form, instructionInfo, type OperandKind, type OperandSpec } from "@spirvana/ir/internal";
import { dotted } from "../../environments.js";
import { NEVER, type Requirement, requirementOf } from "../../grammar/requirements.js";
import type { Target } from "../../model/target.js";

/** What the scan needs to know of an opcode. */
interface Plan {
  readonly requirement: Requirement;
  /** The words before the operands, and the operands, if any of those is enumerated. */
  readonly skipped: number;
  readonly operands: readonly OperandSpec[] | null;
}

const HEADER_WORDS: number = 5;
const plans: (Plan | undefined)[] = new Array(0x2000);

function planOf(op: Op): Plan {
  const info = instructionInfo(op);
  const hasEnumerants = info?.operands.some(({ kind }): boolean => kind.form === Form.Value || kind.form === Form.Mask);
  const plan = {
    requirement: requirementOf("Op", op),
    skipped: 1 + Number(info?.hasType) + Number(info?.hasResult),
    operands: info && hasEnumerants ? info.operands : null,
  };
  plans[op] = plan;
  return plan;
}

/**
 * Holds every opcode and enumerant to the capabilities, extensions and versions that the grammar gives it. This reads
 * the words, as the module keeps no instruction for a name, a decoration or a merge. Each lack is reported once.
 */
export function checkRequirements(v: Target): void {
  const { words } = v;
  const scan = new Scan(v);
  const seen = new Set<Plan>();
  let last: Plan | undefined;
  for (let at = HEADER_WORDS; at < words.length; at += (words[at] as number) >>> 16) {
    const op = (words[at] as number) & 0xffff;
    const plan = plans[op] ?? planOf(op);
    if (plan !== last && !seen.has(plan)) {
      seen.add(plan);
      scan.checkOpcode(at, op, plan.requirement);
    }
    last = plan;
    if (plan.operands !== null) scan.checkOperands(at, plan.skipped, plan.operands);
  }
}

class Scan {
  private readonly words: Uint32Array;
  private readonly v: Target;
  private readonly seen = new Set<unknown>();
  private start: number = 0;
  private cursor: number = 0;
  private end: number = 0;

  constructor(v: Target) {
    this.words = v.words;
    this.v = v;
  }

  checkOpcode(at: number, op: Op, requirement: Requirement): void {
    const { v } = this;
    const { capabilities, until } = requirement;
    const isAmdGroup = op >= Op.GroupIAddNonUniformAMD && op <= Op.GroupSMaxNonUniformAMD;
    if (capabilities.length !== 0 && !isAmdGroup) v.need(at, opName(op), ...capabilities);
    // The capability answers for the version that brought the instruction.
    if (capabilities.length === 0 || v.module.version > until) this.checkVersion(at, opName(op), requirement);
  }

  checkOperands(at: number, skipped: number, operands: readonly OperandSpec[]): void {
    this.start = at;
    this.cursor = at + skipped;
    this.end = at + ((this.words[at] as number) >>> 16);
    this.walk(operands);
  }

  private walk(operands: readonly OperandSpec[]): void {
    for (let i = 0; i < operands.length && this.cursor < this.end; i++) {
      const { kind } = operands[i] as OperandSpec;
      let word = this.words[this.cursor++] as number;
      if (kind.form === Form.Value) this.visit(kind, word);
      else if (kind.form === Form.Mask) for (; word !== 0; word &= word - 1) this.visit(kind, (word & -word) >>> 0);
      else if (kind.form === Form.String) while (word >>> 24 !== 0) word = this.words[this.cursor++] ?? 0;
    }
  }

  private visit(kind: OperandKind, value: number): void {
    const enumerant = kind.enumerants.get(value);
    if (enumerant === undefined) return;
    if (!this.seen.has(enumerant)) {
      this.seen.add(enumerant);
      this.checkEnumerant(kind.name, value);
    }
    this.walk(enumerant.parameters);
  }

  private checkEnumerant(kind: string, value: number): void {
    const requirement = requirementOf(kind, value);
    const { capabilities, since, until } = requirement;
    if (capabilities.length === 0 && since <= 0x10000 && until === NEVER) return;
    const what = `the ${kind} ${enumerantName(kind, value)}`;
    if (capabilities.length !== 0 && !this.isExempt(kind, value)) this.v.need(this.start, what, ...capabilities);
    this.checkVersion(this.start, what, requirement);
  }

  private isExempt(kind: string, value: number): boolean {
    const { v } = this;
    switch (kind) {
      case "Capability":
        return true;
      // Every `gl_PerVertex` declares these, and only their use needs the capability.
      case "BuiltIn":
        return value === BuiltIn.PointSize || value === BuiltIn.ClipDistance || value === BuiltIn.CullDistance;
      case "GroupOperation":
        return value <= GroupOperation.ExclusiveScan && v.module.extensions.has("SPV_AMD_shader_ballot");
      case "Decoration":
        return value === Decoration.FPRoundingMode && v.has(Capability.Shader);
      default:
        return false;
    }
  }

  private checkVersion(at: number, what: string, { since, until, extensions }: Requirement): void {
    const { v } = this;
    const { module } = v;
    if (module.version > until) v.report(at, "version-too-new", { what, until: dotted(until) });
    if (module.version >= since || extensions.some((name): boolean => module.extensions.has(name))) return;
    const choices = since === NEVER ? extensions : [`SPIR-V ${dotted(since)}`, ...extensions];
    if (choices.length !== 0) v.report(at, "version-or-extension", { what, choices });
  }
}
