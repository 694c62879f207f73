// Works out what a rule's result would be made of, and at what types, before anything is added to the module.
import {
  AddressingModel,
  Decoration,
  hasDecoration,
  type Instruction,
  isConstant,
  isPointerType,
  isSigned,
  laneCount,
  type Module,
  Op,
  scalarOf,
} from "@spirvana/ir";
import type { Scalar } from "../evaluate/index.js";
import { sortOf } from "../language/lanes.js";
import { isGlsl, isOpenCl } from "../language/maker.js";
import { pair, resign } from "../language/operators.js";
import type { Node } from "../language/resolve.js";
import type { Extent } from "../language/shapes.js";
import { Kind, type Operator, Shape } from "../language/terms.js";
import type { Match } from "./match.js";
import { sharesType, signOfResult, signOfSource } from "./signedness.js";

/** A scalar or vector type that may not be declared yet. With one lane, `element` can be any type. */
export interface PlannedType {
  readonly element: Instruction;
  readonly lanes: number;
}

export type Step =
  | { readonly is: "value"; readonly value: Instruction }
  | { readonly is: "constant"; readonly type: PlannedType; readonly lanes: readonly Scalar[] }
  | { readonly is: "new"; readonly type: PlannedType; readonly operator: Operator; readonly args: readonly Step[] };

function plannedType(type: Instruction): PlannedType {
  return { element: scalarOf(type), lanes: laneCount(type) };
}

function isType(type: Instruction, { element, lanes }: PlannedType): boolean {
  return scalarOf(type) === element && laneCount(type) === lanes;
}

/** The high half of a signed product is a signed shift in another form. */
const isSameKind = (old: Op | undefined, op: Op): boolean =>
  old === op || (old === Op.SMulExtended && op === Op.ShiftRightArithmetic);
const laneType = (type: Instruction): Instruction => scalarOf(type.op === Op.TypeStruct ? type.arg0 : type);
const isResize = (op: Op): boolean => op === Op.UConvert || op === Op.SConvert || op === Op.FConvert;

function isOnlyExtracted(value: Instruction): boolean {
  return !value.someUser(({ op }): boolean => op !== Op.CompositeExtract);
}

export class Planner {
  private readonly module: Module;
  private readonly match: Match;
  private extents: readonly Extent[] = [];
  private created: number = 0;
  /** The matched nodes that the result uses, as a mask. */
  private kept: number = 0;

  constructor(module: Module, match: Match) {
    this.module = module;
    this.match = match;
  }

  /** The steps of the matched rule's result, or null if it is not checked at these types, or would not pay. */
  plan(): Step | null {
    const { root, rule } = this.match;
    const extents = this.match.extents();
    if (extents === null) return null;
    this.extents = extents;
    this.created = 0;
    this.kept = 0;
    const step = this.step(rule.result, plannedType(root.valueType), true);
    if (step === null) return null;
    if (step.is === "value" && !isConstant(step.value) && hasDecoration(root, Decoration.NonUniform)) {
      if (!hasDecoration(step.value, Decoration.NonUniform)) return null;
    }
    const margin = rule.conditions.some(({ test }) => test === "shrinks") ? 1 : 0;
    return this.created + margin <= this.countFreed() ? step : null;
  }

  /** The root, and each matched instruction that only freed ones use, counted until they outnumber the new ones. */
  private countFreed(): number {
    const { match } = this;
    if (this.created === 0) return 1;
    const { nodes, pattern } = match.rule;
    const freed = [match.root];
    const kept = nodes.filter((node) => this.kept & (1 << node.index)).map((node) => match.value(node));
    for (let index = pattern.index - 1; index >= 0 && freed.length <= this.created; index--) {
      const node = nodes[index] as Node;
      const value = match.value(node);
      if (node.operator === null || kept.includes(value) || freed.includes(value)) continue;
      if (!value.someUser((user): boolean => !freed.includes(user))) freed.push(value);
    }
    return freed.length;
  }

  /** With `isExact` the step has this very type; without, its signedness may differ. */
  private step(node: Node, type: PlannedType, isExact: boolean): Step | null {
    const { match } = this;
    if (node.isConstant && node.operator !== pair.operator) return this.constant(node, type, isExact);
    if (!node.isMatched) return this.instruction(node, type, isExact);
    const value = match.value(node);
    const isRelaxed = (inst: Instruction): boolean => hasDecoration(inst, Decoration.RelaxedPrecision);
    // The rule was proved with this instruction at full precision.
    if (
      node.operator !== null &&
      isRelaxed(value) &&
      !isRelaxed(match.root) &&
      match.sort(match.rule.pattern).kind !== Kind.Bool
    )
      return null;
    // Each use of an undefined value may see other bits.
    if (this.kept & (1 << node.index) && value.op === Op.Undef) return null;
    if (laneCount(value.valueType) !== type.lanes) return null;
    const isRetyped = isExact && !isType(value.valueType, type);
    if (
      isRetyped &&
      node === match.rule.result &&
      node.operator !== null &&
      value.hasOneUse &&
      type.element.op === Op.TypeInt
    ) {
      return this.instruction(node, type, true);
    }
    this.kept |= 1 << node.index;
    const step: Step = { is: "value", value };
    return isRetyped ? this.resigned(step, type) : step;
  }

  private resigned(step: Step, type: PlannedType): Step | null {
    this.created++;
    return type.element.op === Op.TypeInt ? { is: "new", type, operator: resign.operator, args: [step] } : null;
  }

  private constant(node: Node, type: PlannedType, isExact: boolean): Step | null {
    const { match } = this;
    if (node.isMatched) {
      const value = match.value(node);
      if (isExact ? isType(value.valueType, type) : laneCount(value.valueType) === type.lanes)
        return { is: "value", value };
    }
    if (type.element.op === Op.TypeMatrix || type.element.op === Op.TypeStruct) return null;
    const lanes: Scalar[] = [];
    for (let lane = 0; lane < Math.max(type.lanes, match.constantLanes); lane++) {
      const bits = match.lane(node, lane);
      if (bits === undefined || (lane >= type.lanes && bits !== lanes[0])) return null;
      if (lane < type.lanes) lanes.push(bits);
    }
    return { is: "constant", type, lanes };
  }

  private instruction(node: Node, type: PlannedType, isExact: boolean): Step | null {
    const { match } = this;
    const operator = node.operator as Operator;
    const { op } = operator;
    const first = node.args[0] as Node;
    if (isResize(op) && match.sort(first) === match.sort(node)) return this.step(first, type, isExact);
    if (op === Op.Bitcast && !first.isMatched) return null;
    if (op === Op.Bitcast && isType(match.value(first).valueType, type)) return this.step(first, type, true);
    if (!this.canCreate(node, type)) return null;
    const own = this.withSign(type.element, signOfResult(op), op, (inst) => inst);
    if (own !== type.element) {
      const step = this.instruction(node, { element: own, lanes: type.lanes }, true);
      return step !== null && isExact ? this.resigned(step, type) : step;
    }
    const args: Step[] = [];
    for (const [index, arg] of node.args.entries()) {
      const lanes = this.operandLanes(node, index, type);
      const isAlike = arg.sort === node.sort && type.element.op !== Op.TypeStruct && type.element.op !== Op.TypeMatrix;
      const sign = signOfSource(op);
      const element = this.withSign(isAlike ? type.element : match.element(arg), sign, op, ({ arg0 }) => arg0);
      const isShared = sharesType(op, index);
      const wanted = op === Op.Select && isShared ? type : { element, lanes };
      const step = this.step(arg, wanted, isShared || sign !== undefined);
      if (step === null) return null;
      args.push(step);
    }
    // OpenCL's fract needs a variable for its second result.
    if (op === Op.ClFract) this.created++;
    // A pair that is only taken apart goes with the extracts that read it.
    if (operator !== pair.operator || !isOnlyExtracted(match.root)) this.created++;
    return { is: "new", type, operator, args };
  }

  /**
   * A lane type with the signedness that `op` asks for. A kernel has no signed types, and where a matched instruction of
   * that opcode already has this lane type in the same `place`, the module loses nothing by another.
   */
  private withSign(
    element: Instruction,
    signed: boolean | undefined,
    op: Op,
    place: (inst: Instruction) => Instruction,
  ): Instruction {
    const { match, module } = this;
    if (signed === undefined || isSigned(element) === signed || !module.isStructured) return element;
    const isPrecedent = (node: Node): boolean =>
      node.isMatched && isSameKind(node.operator?.op, op) && laneType(place(match.value(node)).valueType) === element;
    return match.rule.nodes.some(isPrecedent) ? element : module.types.int(element.literal(0), signed);
  }

  private operandLanes(node: Node, index: number, type: PlannedType): number {
    const { op, shapes } = node.operator as Operator;
    const arg = node.args[index] as Node;
    if (op === Op.Bitcast) return laneCount(this.match.value(arg).valueType);
    const result = shapes[node.args.length];
    if (shapes[index] === Shape.Scalar || shapes[index] === Shape.Matrix) return 1;
    if (shapes[index] === Shape.Condition && this.module.version >= 0x10400 && !arg.isConstant && this.rows(arg) === 1)
      return 1;
    if (result === Shape.Scalar) return Math.max(...node.args.map((each: Node): number => this.rows(each)));
    if (result === Shape.Pair) return laneCount(type.element.arg0);
    return shapes[index] === Shape.Vector ? this.rows(arg) : type.lanes;
  }

  private rows({ index }: Node): number {
    return (this.extents[index] as Extent).rows;
  }

  private canCreate(node: Node, type: PlannedType): boolean {
    const { match, module } = this;
    const { op, shapes } = node.operator as Operator;
    const shape = shapes[node.args.length];
    if (shape === Shape.Vector ? type.lanes === 1 : shape === Shape.Scalar && type.lanes > 1) return false;
    if (shape === Shape.Matrix && type.element.op !== Op.TypeMatrix) return false;
    if (isGlsl(op) || isOpenCl(op)) return module.isStructured === isGlsl(op);
    switch (op) {
      // Vulkan has these at 32 bits alone, unless the device offers more.
      case Op.BitFieldInsert:
      case Op.BitFieldSExtract:
      case Op.BitFieldUExtract:
      case Op.BitReverse:
        return module.isStructured && match.sort(node).width === 32;
      case Op.Bitcast: {
        const from = match.value(node.args[0] as Node).valueType;
        if (!isPointerType(from) || !isPointerType(type.element))
          return sortOf(from).width > 1 && sortOf(type.element).width > 1;
        return module.addressingModel !== AddressingModel.Logical && from.literal(0) === type.element.literal(0);
      }
      default:
        return true;
    }
  }
}
