// Turns a rule's terms into one graph in which equal terms are one node, and infers which nodes share a type.
import type { Condition, Rule } from "./rule.js";
import { changesSort } from "./table.js";
import { Form, Kind, type LiteralBits, type Operator, show, type Term } from "./terms.js";

export interface Node {
  readonly form: Form;
  readonly name: string;
  readonly operator: Operator | null;
  readonly args: readonly Node[];
  readonly bits: LiteralBits | null;
  /** The node's place in `nodes`. */
  readonly index: number;
  /** Whether the pattern has this node, so that a match gives it a value. */
  readonly isMatched: boolean;
  /** Whether it is computed from constants alone. */
  readonly isConstant: boolean;
  /** Its place in `kinds`. Nodes with the same one have the same width. */
  sort: number;
}

export interface ResolvedRule {
  readonly rule: Rule;
  /** Every node, after its arguments. The pattern's come first. */
  readonly nodes: readonly Node[];
  readonly pattern: Node;
  readonly result: Node;
  readonly conditions: readonly Condition<Node>[];
  readonly kinds: readonly Kind[];
}

const { Any, Bool, Int, Float } = Kind;
const KINDS: Readonly<Record<string, Kind>> = { a: Any, e: Any, b: Bool, i: Int, j: Int, n: Int, f: Float, g: Float };

/** The engine keeps sets of matched nodes as bit masks. */
export const MOST_MATCHED_NODES: number = 30;

class Resolver {
  readonly nodes: Node[] = [];
  isMatching: boolean = true;
  private readonly known = new Map<string, Node>();

  node(term: Term, isFresh: boolean = false): Node {
    const { form, name, operator, bits } = term;
    const key = show(term);
    // Each literal takes its type from its own place, so one is shared only as part of a shared term.
    const known = isFresh || form === Form.Literal ? undefined : this.known.get(key);
    if (known) return known;
    const args = term.args.map((arg: Term): Node => this.node(arg));
    const isConstant = operator
      ? !this.isMatching && args.every((arg) => arg.isConstant)
      : form === Form.Constant || form === Form.Literal;
    const index = this.nodes.length;
    const node = { form, name, operator, args, bits, index, isMatched: this.isMatching, isConstant, sort: index };
    this.nodes.push(node);
    if (!isFresh) this.known.set(key, node);
    return node;
  }

  /** Spelled out field by field: V8 gives each spread copy a shape of its own, and the engine reads these all the time. */
  condition(given: Condition): Condition<Node> {
    switch (given.test) {
      case "holds":
      case "defined":
        return { test: given.test, term: this.node(given.term) };
      case "never":
        return { test: "never", term: this.node(given.term), classes: given.classes };
      case "any":
      case "all":
        return { test: given.test, conditions: given.conditions.map((inner) => this.condition(inner)) };
      case "narrower":
        return { test: "narrower", term: this.node(given.term), other: this.node(given.other) };
      case "may":
        return { test: "may", term: given.term && this.node(given.term), liberties: given.liberties };
      case "where": {
        const term = this.node(given.term);
        return { test: "where", term, outcome: given.outcome, condition: this.condition(given.condition) };
      }
      case "shrinks":
        return given;
    }
  }
}

/** Gives each node its sort, and returns the kind of each sort. */
function inferSorts(rule: Rule, nodes: readonly Node[], pattern: Node, result: Node): Kind[] {
  // Until they are numbered, a sort goes by the index of its first node, which is matched if any of them is.
  const demanded = nodes.map((): Kind => Any);
  const demand = (node: Node, kind: Kind): void => {
    if (kind === Any || demanded[node.sort] === kind) return;
    if (demanded[node.sort] !== Any) throw new Error(`rule ${rule.name}: ${node.name} has two types`);
    demanded[node.sort] = kind;
  };
  const unify = (a: Node, b: Node): void => {
    const kept = Math.min(a.sort, b.sort);
    const dropped = Math.max(a.sort, b.sort);
    if (kept === dropped) return;
    for (let i = dropped; i < nodes.length; i++) if (nodes[i]?.sort === dropped) (nodes[i] as Node).sort = kept;
    demand(a, demanded[dropped] as Kind);
  };
  unify(pattern, result);
  let boolean: Node | undefined;
  for (const node of nodes) {
    if (node.form === Form.Literal && (node.name === "true" || node.name === "false")) {
      boolean ??= node;
      demand(node, Bool);
      unify(node, boolean);
    }
    const letters = node.operator?.sorts ?? "";
    for (let at = 0; at < letters.length; at++) {
      const letter = letters.charAt(at);
      const place = node.args[at] ?? node;
      demand(place, KINDS[letter] as Kind);
      if (letter === "b") boolean ??= place;
      unify(place, letter === "b" ? (boolean as Node) : (node.args[letters.indexOf(letter)] ?? node));
    }
  }
  // A shift count that the rule makes up is as wide as what it shifts.
  for (const node of nodes) {
    if (node.operator?.sorts[1] === "n" && (node.args[1] as Node).sort > pattern.index)
      unify(node, node.args[1] as Node);
  }
  const kinds: Kind[] = [];
  for (const node of nodes) {
    const kind = demanded[node.sort] as Kind;
    if (node.sort > pattern.index && kind !== Bool)
      throw new Error(`rule ${rule.name}: nothing gives ${node.name} a type`);
    node.sort = node.sort === node.index ? kinds.push(kind) - 1 : (nodes[node.sort] as Node).sort;
  }
  return kinds;
}

/** Whether a term's type is independent of its operand's. */
function converts({ operator }: Term): boolean {
  return operator !== null && changesSort(operator.sorts);
}

function faultOf({ operator, args, form, name, isMatched }: Node): string | null {
  if (operator) return args.length === operator.sorts.length - 1 ? null : `${name} has the wrong number of operands`;
  if (form !== Form.Literal) return isMatched ? null : `${name} is not in the pattern`;
  return isMatched && args.length !== 0 ? `${name} cannot be in a pattern` : null;
}

/** Throws an error that names the rule if it is malformed. */
export function resolve(rule: Rule): ResolvedRule {
  const resolver = new Resolver();
  const pattern = resolver.node(rule.pattern);
  resolver.isMatching = false;
  // In `uconvert(uconvert(x))` to `uconvert(x)`, the result goes to the outer type: it is not the inner conversion.
  const result = resolver.node(rule.result, converts(rule.pattern) && converts(rule.result));
  const conditions = rule.conditions.map((condition: Condition) => resolver.condition(condition));
  const { nodes } = resolver;
  let fault = pattern.operator ? null : "its pattern must be an instruction";
  if (pattern.index >= MOST_MATCHED_NODES) fault = `its pattern has more than ${MOST_MATCHED_NODES} parts`;
  for (const node of nodes) fault ??= faultOf(node);
  if (fault) throw new Error(`rule ${rule.name}: ${fault}`);
  return { rule, nodes, pattern, result, conditions, kinds: inferSorts(rule, nodes, pattern, result) };
}
