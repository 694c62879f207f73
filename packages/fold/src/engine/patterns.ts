// Finds the few patterns that can match an instruction. Most processes meet few opcodes and fire few rules, so a table
// is built, and a rule resolved, only when an instruction first needs it.
import { type Instruction, isConstant, Op } from "@spirvana/ir";
import { NONE, objectList } from "@spirvana/ir/internal";
import { laneBits, sortOf } from "../language/lanes.js";
import { allOperators, mirrorOf, operatorOf } from "../language/relations.js";
import { type Node, type ResolvedRule, resolve } from "../language/resolve.js";
import type { Rule } from "../language/rule.js";
import { subjectOf, type Table } from "../language/table.js";
import { Form, Kind, type Term } from "../language/terms.js";

/** What a value must be to stand for a node. */
export enum Test {
  None,
  /** The value that the node has already. */
  Same,
  Operation,
  Constant,
  Undefined,
}

/** Takes argument `place` of the node at `parent` for `node`. */
export interface Probe {
  readonly node: Node;
  readonly parent: number;
  readonly place: number;
  readonly test: Test;
  readonly op: Op;
}

/** One way to write a pattern, with the operands of each commutative operator in one order. The root comes first. */
export type Pattern = readonly Probe[];

export interface Compiled {
  readonly rule: ResolvedRule;
  readonly patterns: readonly Pattern[];
}

interface Spelling {
  readonly node: Node;
  readonly op: Op;
  readonly args: readonly Spelling[];
}

function spellings(node: Node): Spelling[] {
  const op = node.operator?.op ?? Op.Nop;
  let lists: Spelling[][] = [[]];
  for (let i = 0; i < node.args.length; i++) {
    const arg = node.args[i] as Node;
    const choices = spellings(arg);
    lists = lists.flatMap((list) => choices.map((choice) => [...list, choice]));
  }
  const straight = lists.map((args): Spelling => ({ node, op, args }));
  const mirror = mirrorOf(op);
  if (mirror === undefined || (mirror === op && node.args[0] === node.args[1])) return straight;
  return straight.concat(lists.map((args): Spelling => ({ node, op: mirror, args: args.toReversed() })));
}

function testOf({ form, operator }: Node): Test {
  if (operator !== null) return Test.Operation;
  return form === Form.Value ? Test.None : form === Form.Undefined ? Test.Undefined : Test.Constant;
}

function flatten(root: Spelling): Pattern {
  const probes: Probe[] = [];
  let seen = 0;
  const add = ({ node, op, args }: Spelling, parent: number, place: number): void => {
    const isRepeat = (seen & (1 << node.index)) !== 0;
    seen |= 1 << node.index;
    probes.push({ node, parent, place, test: isRepeat ? Test.Same : testOf(node), op });
    for (let i = 0; !isRepeat && i < args.length; i++) add(args[i] as Spelling, node.index, i);
  };
  add(root, 0, 0);
  return probes;
}

/**
 * Whether a value has a term's outline, down to `depth` instructions. With depth to spare at a literal, its first
 * lane counts too. Equal names need not be equal values.
 */
function resembles(term: Term, value: Instruction, depth: number): boolean {
  const { operator, args } = term;
  if (operator === null) {
    if (term.form === Form.Value) return true;
    if (term.form === Form.Undefined) return value.op === Op.Undef;
    if (!isConstant(value)) return false;
    const sort = sortOf(value.valueType);
    return (
      depth === 0 || !term.isNumber || (sort.kind !== Kind.Any && laneBits(value, 0) === term.bits?.(sort, 0, 0, sort))
    );
  }
  const isMirrored = mirrorOf(operator.op) === value.op;
  if (!isMirrored && value.op !== operator.op) return false;
  if (depth === 0) return true;
  let isStraight = value.op === operator.op && value.argCount >= args.length;
  for (let i = 0; isStraight && i < args.length; i++) isStraight = resembles(args[i] as Term, value.arg(i), depth - 1);
  if (isStraight || !isMirrored) return isStraight;
  return resembles(args[0] as Term, value.arg1, depth - 1) && resembles(args[1] as Term, value.arg0, depth - 1);
}

/** A rule as it stands under one of its root opcodes. */
export class Candidate {
  private readonly rule: Rule;
  private compiled: Compiled | null = null;

  constructor(rule: Rule) {
    this.rule = rule;
  }

  /** Whether the opcodes of an instruction's operands allow a match. */
  suits(inst: Instruction): boolean {
    return resembles(this.rule.pattern, inst, 1);
  }

  /** The patterns to try, or null if they are not yet made and surely would not match. */
  compiledFor(inst: Instruction): Compiled | null {
    if (this.compiled !== null || !resembles(this.rule.pattern, inst, -1)) return this.compiled;
    const rule = resolve(this.rule);
    const ways = spellings(rule.pattern).filter(({ op }: Spelling): boolean => op === inst.op);
    const patterns: Pattern[] = [];
    for (const way of ways) patterns.push(flatten(way));
    this.compiled = { rule, patterns };
    return this.compiled;
  }
}

/** Opcodes that rules tell apart get a small number. These three stand for whole groups. */
enum Head {
  Other,
  Constant,
  Undefined,
}

/** More than there are heads, and few enough that four make a small integer. */
const HEADS: number = 160;
/** Past the extended sets, which begin with GLSL.std.450, so that no opcode reads beyond a table of this length. */
const OPCODES: number = Op.GlslRound + 0x1000;

/** Files candidates by an instruction's opcode and those of its first three operands. */
export class PatternIndex {
  private readonly tables: readonly Table[];
  private readonly heads = new Uint8Array(OPCODES);
  private readonly byTable: (Map<Op, Candidate[]> | undefined)[] = [];
  private readonly byHeads = new Map<number, readonly Candidate[]>();

  constructor(tables: readonly Table[]) {
    this.tables = tables;
    allOperators().forEach(({ op }, index: number): void => {
      this.heads[op] = Head.Undefined + 1 + index;
    });
  }

  /** In the order of the tables. */
  candidates(inst: Instruction): readonly Candidate[] {
    let key = this.heads[inst.op] ?? Head.Other;
    if (key === Head.Other) return NONE;
    const { argCount } = inst;
    key = key * HEADS + (argCount > 0 ? this.headOf(inst.arg0) : Head.Other);
    key = key * HEADS + (argCount > 1 ? this.headOf(inst.arg1) : Head.Other);
    key = key * HEADS + (argCount > 2 ? this.headOf(inst.arg(2)) : Head.Other);
    let candidates = this.byHeads.get(key);
    if (candidates === undefined) {
      candidates = this.search(inst);
      this.byHeads.set(key, candidates);
    }
    return candidates;
  }

  private headOf(value: Instruction): number {
    return this.heads[value.op] || (isConstant(value) ? Head.Constant : value.op === Op.Undef ? Head.Undefined : 0);
  }

  private search(inst: Instruction): Candidate[] {
    const found = objectList<Candidate>();
    const operator = operatorOf(inst.op);
    const subject = operator !== undefined ? subjectOf(operator) : 0;
    // The key says nothing of a fourth operand, so it must not rule a candidate out.
    const isKeyed = (operator?.sorts.length ?? 0) <= 4;
    for (let i = 0; i < this.tables.length; i++) {
      const table = this.tables[i] as Table;
      if (!(table.subjects & subject)) continue;
      this.byTable[i] ??= byRoot(table.rules());
      for (const candidate of this.byTable[i]?.get(inst.op) ?? NONE) {
        if (!isKeyed || candidate.suits(inst)) found.push(candidate);
      }
    }
    return found;
  }
}

function byRoot(rules: readonly Rule[]): Map<Op, Candidate[]> {
  const map = new Map<Op, Candidate[]>();
  const add = (op: Op, candidate: Candidate): unknown => map.get(op)?.push(candidate) ?? map.set(op, [candidate]);
  for (let i = 0; i < rules.length; i++) {
    const rule = rules[i] as Rule;
    const op = rule.pattern.operator?.op as Op;
    const mirror = mirrorOf(op) ?? op;
    add(op, new Candidate(rule));
    if (mirror !== op) add(mirror, new Candidate(rule));
  }
  return map;
}
