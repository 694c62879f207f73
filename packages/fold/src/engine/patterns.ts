// Finds the few patterns that can match an instruction, from its opcode and those of its first three operands.
import { type Instruction, isConstant, Op } from "@spirvana/ir";
import { allOperators, mirrorOf } from "../language/relations.js";
import { type Node, type ResolvedRule, resolve } from "../language/resolve.js";
import type { Rule } from "../language/rule.js";
import { Form, type Term } from "../language/terms.js";

/** One way to write a node of a pattern, with the operands of each commutative operator in one order. */
export interface Pattern {
  readonly node: Node;
  readonly op: Op;
  readonly args: readonly Pattern[];
}

export interface Candidate {
  readonly rule: ResolvedRule;
  readonly pattern: Pattern;
}

const NO_CANDIDATES: readonly Candidate[] = [];

function spellings(node: Node): Pattern[] {
  const op = node.operator?.op ?? Op.Nop;
  let lists: Pattern[][] = [[]];
  for (const arg of node.args) {
    const choices = spellings(arg);
    lists = lists.flatMap((list) => choices.map((choice) => [...list, choice]));
  }
  const patterns = lists.map((args): Pattern => ({ node, op, args }));
  const mirror = mirrorOf(op);
  if (mirror === undefined || (mirror === op && node.args[0] === node.args[1])) return patterns;
  return patterns.concat(lists.map((args): Pattern => ({ node, op: mirror, args: args.toReversed() })));
}

/** Opcodes that rules tell apart get a small number. These three stand for whole groups. */
enum Head {
  Other,
  Constant,
  Undefined,
}

/** More than there are heads, and few enough that four make a small integer. */
const HEADS: number = 160;

/** A set of rules, each resolved when an instruction first needs it. */
export class PatternIndex {
  private readonly heads = new Uint8Array(Op.ClUMadHi + 1);
  private readonly rulesByRoot = new Map<Op, Rule[]>();
  private readonly candidatesByRule = new Map<Rule, Candidate[]>();
  private readonly candidatesByHeads = new Map<number, readonly Candidate[]>();

  constructor(rules: readonly Rule[]) {
    let next = Head.Undefined + 1;
    for (const { op } of allOperators()) this.heads[op] = next++;
    for (const rule of rules) {
      const op = rule.pattern.operator?.op as Op;
      const mirror = mirrorOf(op) ?? op;
      for (const root of mirror === op ? [op] : [op, mirror]) {
        if (!this.rulesByRoot.get(root)?.push(rule)) this.rulesByRoot.set(root, [rule]);
      }
    }
  }

  /** In the order of the tables. */
  candidates(inst: Instruction): readonly Candidate[] {
    let key = this.heads[inst.op] ?? Head.Other;
    if (key === Head.Other) return NO_CANDIDATES;
    for (let i = 0; i < 3; i++) key = key * HEADS + (i < inst.argCount ? this.headOf(inst.arg(i)) : Head.Other);
    let candidates = this.candidatesByHeads.get(key);
    if (!candidates) {
      candidates = this.search(inst);
      this.candidatesByHeads.set(key, candidates);
    }
    return candidates;
  }

  private headOf(value: Instruction): number {
    return this.heads[value.op] || (isConstant(value) ? Head.Constant : value.op === Op.Undef ? Head.Undefined : 0);
  }

  private search(inst: Instruction): Candidate[] {
    const found: Candidate[] = [];
    const fitsAt = (term: Term | Node, op: Op, at: number): boolean =>
      at > 2 || (at < inst.argCount && fits(term.form, op, inst.arg(at)));
    // Most rules are never resolved: their terms show that no order of operands can fit.
    const mightFit = (term: Term): boolean => {
      const op = term.operator?.op ?? Op.Nop;
      return [0, 1, 2].some((at) => fitsAt(term, op, at) || fitsAt(term, mirrorOf(op) ?? op, at));
    };
    for (const rule of this.rulesByRoot.get(inst.op) ?? []) {
      if (!rule.pattern.args.slice(0, 3).every(mightFit)) continue;
      for (const candidate of this.candidatesOf(rule)) {
        const { op, args } = candidate.pattern;
        if (op === inst.op && args.every((arg, at) => fitsAt(arg.node, arg.op, at))) found.push(candidate);
      }
    }
    return found;
  }

  private candidatesOf(rule: Rule): Candidate[] {
    let candidates = this.candidatesByRule.get(rule);
    if (!candidates) {
      const resolved = resolve(rule);
      candidates = spellings(resolved.pattern).map((pattern) => ({ rule: resolved, pattern }));
      this.candidatesByRule.set(rule, candidates);
    }
    return candidates;
  }
}

function fits(form: Form, op: Op, value: Instruction): boolean {
  if (form === Form.Value) return true;
  if (form === Form.Apply) return value.op === op;
  return form === Form.Undefined ? value.op === Op.Undef : isConstant(value);
}
