import {
  type Block,
  type Builder,
  builderBefore,
  type Instruction,
  isConstant,
  isOp,
  laneCount,
  type Module,
  Op,
  OpClass,
} from "@spirvana/ir";
import { isPlainData, sameDecorations } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { isSameKind } from "./value-table.js";

const MOST_DEPTH: number = 10;

/**
 * Turns lane-by-lane arithmetic back into vector instructions. From each vector that is built out of scalars it follows
 * the lanes upwards for as long as they do the same thing, and rewrites the tree if that takes fewer instructions.
 */
export const vectorize: FunctionPass = functionPass("vectorize", (fn, { worklist }): boolean => {
  let changed = false;
  const { blocks } = fn;
  for (let i = 0; i < blocks.length; i++) {
    const block = blocks[i] as Block;
    if (!worklist.has(block)) continue;
    for (let inst = block.first; inst !== null; inst = inst.next) {
      if (inst.op === Op.CompositeConstruct && inst.valueType.op === Op.TypeVector && vectorizeRun(block, inst))
        changed = true;
    }
  }
  return changed;
});

/** How to make a vector of some scalars, and how many instructions that adds once the unused ones are gone. */
interface Plan {
  readonly cost: number;
  build(): Instruction;
}

/** Takes the run of like scalars that the construct begins with, as in `vec4(r, g, b, 1.0)`. */
function vectorizeRun(block: Block, construct: Instruction): boolean {
  const first = construct.arg0;
  if (first.type !== construct.valueType.arg0 || !isPerLane(first.op)) return false;
  const args = construct.args();
  const end = args.findIndex((arg: Instruction): boolean => !isSameKind(arg, first));
  const lanes = end < 0 ? args : args.slice(0, end);
  const isWhole = lanes.length === args.length;
  if (lanes.length < 2 || (lanes.length > 4 && !isWhole)) return false;
  const plan = new Planner(block, construct).together(lanes, MOST_DEPTH);
  if (plan === null || plan.cost >= (isWhole ? 1 : 0)) return false;
  construct.rewrite(isWhole ? Op.CopyObject : Op.CompositeConstruct, [plan.build(), ...args.slice(lanes.length)]);
  return true;
}

/** What is done to all lanes at once was done to each before, so an operation that can go wrong is safe too. */
function isPerLane(op: Op): boolean {
  return isOp(op, OpClass.Lanewise) || op === Op.Bitcast;
}

class Planner {
  private readonly module: Module;
  private readonly block: Block;
  private readonly builder: Builder;

  constructor(block: Block, root: Instruction) {
    this.module = block.fn.module;
    this.block = block;
    this.builder = builderBefore(root);
  }

  /** One vector instruction for scalars that do the same and serve nothing else. */
  together(lanes: readonly Instruction[], depth: number): Plan | null {
    const first = lanes[0] as Instruction;
    const isAlike = (lane: Instruction): boolean =>
      lane.block === this.block && lane.hasOneUse && isSameKind(lane, first) && sameDecorations(lane, first);
    if (depth === 0 || !isPerLane(first.op) || !lanes.every(isAlike)) return null;
    const columns = operandColumns(lanes);
    if (!columns.every((column): boolean => isOneScalarType(this.module, column))) return null;
    const isUniform = (column: readonly Instruction[]): boolean =>
      column.every((value): boolean => value === column[0]);
    const isScaling = first.op === Op.FMul && columns.some(isUniform);
    if (isScaling && isUniform(columns[0] as Instruction[])) columns.reverse();
    const takesScalar = (index: number): boolean =>
      isScaling ? index === 1 : first.op === Op.Select && index === 0 && this.module.version >= 0x10400;
    const operands = columns.map((column, index): Plan => {
      if (takesScalar(index) && isUniform(column))
        return { cost: 0, build: (): Instruction => column[0] as Instruction };
      const [gathered, computed] = [this.gather(column), this.together(column, depth - 1)];
      return computed !== null && computed.cost < gathered.cost ? computed : gathered;
    });
    return {
      cost: operands.reduce((sum: number, { cost }: Plan): number => sum + cost, 1 - lanes.length),
      build: (): Instruction => {
        const args = operands.map((operand: Plan): Instruction => operand.build());
        const type = this.module.types.vector(first.valueType, lanes.length);
        const vector = this.builder.emitAs(type, isScaling ? Op.VectorTimesScalar : first.op, args);
        vector.decorations = first.decorations;
        vector.location = first.location;
        return vector;
      },
    };
  }

  /** The simplifier later turns a construct of extracts into a shuffle, or into nothing. */
  private gather(lanes: readonly Instruction[]): Plan {
    const build = (): Instruction => this.builder.vector(lanes);
    const computed = lanes.filter((lane: Instruction): boolean => !isConstant(lane));
    if (computed.length === 0) return { cost: 0, build };
    const isLane = (value: Instruction): boolean =>
      value.op === Op.CompositeExtract && value.arg0.valueType.op === Op.TypeVector;
    if (!computed.every(isLane)) return { cost: 1, build };
    const sources = new Set(computed.map((lane: Instruction): Instruction => lane.arg0));
    if (sources.size > (computed.length < lanes.length ? 1 : 2)) return { cost: 1, build };
    const isWhole =
      sources.size === 1 &&
      lanes.every(
        (lane, index): boolean =>
          isLane(lane) && lane.literal(0) === index && laneCount(lane.arg0.valueType) === lanes.length,
      );
    return { cost: (isWhole ? 0 : 1) - computed.filter(({ hasOneUse }): boolean => hasOneUse).length, build };
  }
}

/** For each operand, its value in each lane. A commutative lane is turned round if it then looks more like the first. */
function operandColumns(lanes: readonly Instruction[]): Instruction[][] {
  const first = lanes[0] as Instruction;
  const rows = lanes.map((lane: Instruction): Instruction[] => {
    const args = lane.args();
    if (!isOp(first.op, OpClass.Commutative)) return args;
    const match = (left: number, right: number): number =>
      likeness(first.arg0, lane.arg(left)) + likeness(first.arg1, lane.arg(right));
    return match(1, 0) > match(0, 1) ? args.reverse() : args;
  });
  return first.args().map((_, index): Instruction[] => rows.map((row): Instruction => row[index] as Instruction));
}

function likeness(left: Instruction, right: Instruction): number {
  if (left.op !== right.op) return 0;
  if (left === right) return 3;
  return left.op === Op.CompositeExtract && left.arg0 === right.arg0 ? 2 : 1;
}

/** bfloat16 and the 8-bit floats have a second literal, and no arithmetic. */
function isOneScalarType(module: Module, column: readonly Instruction[]): boolean {
  const type = (column[0] as Instruction).valueType;
  const isScalar =
    type.op === Op.TypeBool || type.op === Op.TypeInt || (type.op === Op.TypeFloat && type.literals.length === 1);
  return isScalar && isPlainData(module, type) && column.every((value: Instruction): boolean => value.type === type);
}
