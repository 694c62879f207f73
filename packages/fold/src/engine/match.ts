import { Decoration, type Instruction, isConstant, laneCount, type Module, Op, scalarBits } from "@spirvana/ir";
import { isPlainData, sameWords } from "@spirvana/ir/internal";
import type { Bits } from "@spirvana/numeric";
import type { Scalar, ScalarOperation } from "../evaluate/index.js";
import { elementOf, laneBits, laneOperation, sortFor, sortOf, USUAL_MODE } from "../language/lanes.js";
import { computesFloats } from "../language/maker.js";
import { MOST_MATCHED_NODES, type Node, type ResolvedRule } from "../language/resolve.js";
import { type Extent, fit, isPair, SCALAR } from "../language/shapes.js";
import { Kind, type LiteralBits, type Operator, type Sort } from "../language/terms.js";
import type { Liberties } from "../liberties/liberties.js";
import { type Pattern, type Probe, Test } from "./patterns.js";

const NO_VALUES: readonly null[] = new Array<null>(MOST_MATCHED_NODES).fill(null);

const operations = new Map<number, ScalarOperation | null>();

/** Whether every lane of a constant is defined and, given a literal, equal to it. */
function hasLanes(constant: Instruction, literal: LiteralBits | null): boolean {
  const type = constant.valueType;
  const sort = sortOf(type);
  if (sort.kind === Kind.Any) return false;
  if (constant.op === Op.Constant) return literal === null || scalarBits(constant) === literal(sort, 0, 0, sort);
  const isMatrix = type.op === Op.TypeMatrix;
  const rows = laneCount(isMatrix ? type.arg0 : type);
  for (let column = isMatrix ? type.literal(0) - 1 : 0; column >= 0; column--) {
    for (let row = 0; row < rows; row++) {
      const bits = laneBits(constant, row, column);
      if (bits === undefined || (literal !== null && bits !== literal(sort, row, column, sort))) return false;
    }
  }
  return true;
}

function isSplat(inst: Instruction): boolean {
  if (inst.valueType.op !== Op.TypeVector || inst.argCount !== laneCount(inst.valueType)) return false;
  for (let i = 1; i < inst.argCount; i++) if (inst.arg(i) !== inst.arg0) return false;
  return true;
}

/** Whether rules know what each of an instruction's decorations means for them. */
function isOrdinary(inst: Instruction, operator: Operator, isRoot: boolean): boolean {
  for (const { kind } of inst.decorations) {
    const isKnown =
      kind === Decoration.RelaxedPrecision ||
      kind === Decoration.FPFastMathMode ||
      kind === Decoration.NoSignedWrap ||
      kind === Decoration.NoUnsignedWrap ||
      (kind === Decoration.NonUniform && isRoot) ||
      // Even an exact rewrite could bring together a product and a sum that the instruction kept from fusing.
      (kind === Decoration.NoContraction && !computesFloats(operator));
    if (!isKnown) return false;
  }
  return true;
}

/** The outcome of matching one pattern against an instruction. It is reused, so that a failure allocates nothing. */
export class Match {
  // Set from the start, so that every match has one shape.
  rule: ResolvedRule = null as never;
  root: Instruction = null as never;
  private readonly module: Module;
  private readonly liberties: Liberties;
  /** By node. */
  private readonly values: (Instruction | null)[] = NO_VALUES.slice();
  /** By sort: the lane type of the outermost value that has it. */
  private readonly elements: (Instruction | null)[] = NO_VALUES.slice();
  /** The most lanes in any matched constant. */
  constantLanes: number = 1;

  constructor(module: Module, liberties: Liberties) {
    this.module = module;
    this.liberties = liberties;
  }

  attempt(rule: ResolvedRule, pattern: Pattern, root: Instruction): boolean {
    if (!this.bind(pattern, root) || !this.checkDetails(pattern)) return false;
    this.rule = rule;
    this.root = root;
    return this.bindSorts();
  }

  value(node: Node): Instruction {
    return this.values[node.index] as Instruction;
  }

  sort(node: Node): Sort {
    return this.sortAt(node.sort);
  }

  element(node: Node): Instruction {
    return this.elements[node.sort] ?? this.module.types.bool();
  }

  /** The extent of each node, or null if the rule is not checked at these types. */
  extents(): Extent[] | null {
    const { kinds } = this.rule;
    const sorts = kinds.map((_, sort: number): Sort => this.sortAt(sort));
    return fit(this.rule, sorts, (node: Node): Extent => {
      const type = this.value(node).valueType;
      if (type.op === Op.TypeVector) return { rows: laneCount(type), columns: 1 };
      // A matrix that a rule only moves is one thing to it, like a struct.
      if (type.op !== Op.TypeMatrix || kinds[node.sort] === Kind.Any) return SCALAR;
      return { rows: laneCount(type.arg0), columns: type.literal(0) };
    });
  }

  /** One lane of a constant node, or `undefined` if computing it has no defined result. */
  lane(node: Node, lane: number): Scalar | undefined {
    const { operator, args } = node;
    const sort = this.sort(node);
    if (node.isMatched || operator === null) {
      const bits = node.isMatched
        ? laneBits(this.value(node), lane)
        : (node.bits as LiteralBits)(sort, lane, 0, this.sort(args[0] ?? node));
      return sort.kind === Kind.Bool ? bits === 1 : (bits as Bits);
    }
    if (args.length > 3) return undefined;
    const a = this.lane(args[0] as Node, lane);
    const b = args[1] !== undefined ? this.lane(args[1], lane) : a;
    const c = args[2] !== undefined ? this.lane(args[2], lane) : a;
    if (a === undefined || b === undefined || c === undefined) return undefined;
    if (operator.op === Op.Select) return a ? b : c;
    const key = (operator.op * 16 + (sort.width >> 3)) * 16 + (this.sort(args[0] as Node).width >> 3);
    let operation = operations.get(key);
    if (operation === undefined) {
      const sorts = args.map((arg: Node): Sort => this.sort(arg));
      operation = laneOperation(operator, sort, sorts, USUAL_MODE);
      operations.set(key, operation);
    }
    const result = operation?.(a, b, c);
    return typeof result === "symbol" ? undefined : result;
  }

  private sortAt(sort: number): Sort {
    const element = this.elements[sort];
    return element ? sortOf(element) : sortFor(Kind.Bool, 1);
  }

  /** Nearly all attempts fail on the outline, so that is tried first. */
  private bind(pattern: Pattern, root: Instruction): boolean {
    const { values } = this;
    values[(pattern[0] as Probe).node.index] = root;
    for (let i = 1; i < pattern.length; i++) {
      const { node, parent, place, test, op } = pattern[i] as Probe;
      const user = values[parent] as Instruction;
      if (place >= user.argCount) return false;
      const value = user.arg(place);
      if (test === Test.Same) {
        if (values[node.index] !== value) return false;
      } else if (test === Test.Operation) {
        if (value.op !== op) return false;
      } else if (test !== Test.None && !(test === Test.Constant ? isConstant(value) : value.op === Op.Undef))
        return false;
      values[node.index] = value;
    }
    return true;
  }

  private checkDetails(pattern: Pattern): boolean {
    let lanes = 1;
    for (let i = pattern.length - 1; i >= 0; i--) {
      const { node, test, op } = pattern[i] as Probe;
      const value = this.values[node.index] as Instruction;
      if (test === Test.Constant) {
        if (!hasLanes(value, node.bits)) return false;
        lanes = Math.max(lanes, laneCount(value.valueType));
      } else if (test === Test.Operation) {
        const operator = node.operator as Operator;
        if (op === Op.CompositeConstruct ? !isSplat(value) : !sameWords(value.literals, operator.literals))
          return false;
        if (value.decorations.length !== 0 && !isOrdinary(value, operator, i === 0)) return false;
      }
    }
    this.constantLanes = lanes;
    return true;
  }

  private bindSorts(): boolean {
    const { nodes, pattern, kinds } = this.rule;
    const { elements } = this;
    for (let sort = 0; sort < kinds.length; sort++) elements[sort] = null;
    let floatWidth = 0;
    for (let index = pattern.index; index >= 0; index--) {
      const node = nodes[index] as Node;
      const kind = kinds[node.sort];
      const type = this.value(node).valueType;
      const element = elementOf(type.op === Op.TypeStruct && isPair(node) ? type.arg0 : type);
      const first = elements[node.sort];
      if (first === element) continue;
      const sort = sortOf(element);
      if (first ? sortOf(first) !== sort : kind !== Kind.Any && kind !== sort.kind) return false;
      if (sort.width > 1 && sort.width < 32 && !isPlainData(this.module, element)) return false;
      if (first === null) elements[node.sort] = element;
      if (kind !== Kind.Float) continue;
      if (!this.liberties.admitsRules(sort.width)) return false;
      if (floatWidth !== 0 && !this.liberties.areAlike(floatWidth, sort.width)) return false;
      floatWidth = sort.width;
    }
    return true;
  }
}
