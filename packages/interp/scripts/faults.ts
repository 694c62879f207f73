// Faults of the kinds that optimizers make, each a change of one instruction.
import {
  bodyOf,
  type Instruction,
  isConstant,
  isOp,
  laneCount,
  type Module,
  Op,
  OpClass,
  opName,
  scalarBits,
} from "@spirvana/ir";
import { floatOfWidth } from "@spirvana/numeric";
import type { Random } from "@spirvana/numeric/internal";

/** Plants a fault, and says what it was. */
type Plant = () => string;

const CONFUSED: ReadonlyMap<Op, Op> = new Map(
  (
    [
      [Op.FAdd, Op.FSub],
      [Op.IAdd, Op.ISub],
      [Op.FMul, Op.FDiv],
      [Op.BitwiseAnd, Op.BitwiseOr],
      [Op.LogicalAnd, Op.LogicalOr],
      [Op.ShiftLeftLogical, Op.ShiftRightLogical],
      [Op.IEqual, Op.INotEqual],
      [Op.ULessThan, Op.UGreaterThanEqual],
      [Op.SLessThan, Op.SGreaterThanEqual],
      [Op.UGreaterThan, Op.ULessThanEqual],
      [Op.SGreaterThan, Op.SLessThanEqual],
      [Op.FOrdLessThan, Op.FOrdGreaterThanEqual],
      [Op.FOrdGreaterThan, Op.FOrdLessThanEqual],
      [Op.GlslFMin, Op.GlslFMax],
      [Op.GlslSin, Op.GlslCos],
    ] as const
  ).flatMap(([a, b]): [Op, Op][] => [
    [a, b],
    [b, a],
  ]),
).set(Op.IMul, Op.IAdd);

/** An integer is off by one, and a float by a tenth. */
function wrongConstant(module: Module, constant: Instruction): Instruction | undefined {
  const [type, bits] = [constant.valueType, scalarBits(constant)];
  if (bits === undefined || type.op === Op.TypeBool) return undefined;
  if (type.op === Op.TypeInt)
    return module.constants.scalar(type, typeof bits === "bigint" ? bits ^ 1n : (bits ^ 1) >>> 0);
  const format = floatOfWidth(type.literal(0));
  return format && module.constants.scalar(type, format.fromNumber(1.1 * format.toNumber(bits) || 0.1));
}

function plantsAt(module: Module, inst: Instruction): Plant[] {
  const { op } = inst;
  const plants: Plant[] = [];
  const add = (fault: string, plant: () => void): void => {
    plants.push((): string => {
      plant();
      return fault;
    });
  };
  const other = CONFUSED.get(op);
  if (other) add(`becomes ${opName(other)}`, () => inst.rewrite(other, inst.args()));
  if (op === Op.Select) add("has its arms exchanged", () => inst.rewrite(op, [inst.arg0, inst.arg(2), inst.arg1]));
  if (op === Op.Store) add("is dropped", () => inst.remove());
  if (op === Op.CompositeExtract && inst.arg0.valueType.op === Op.TypeVector) {
    add("takes the next lane", () =>
      inst.rewrite(op, inst.args(), [(inst.literal(0) + 1) % laneCount(inst.arg0.valueType)]),
    );
  }
  for (const [index, arg] of isOp(op, OpClass.Computes) ? inst.args().entries() : []) {
    const wrong = isConstant(arg) && wrongConstant(module, arg);
    if (wrong) add(`has a wrong constant as operand ${index}`, () => inst.setArg(index, wrong));
  }
  return plants;
}

/** Every instruction that can have a fault is as likely as any other. */
export function plantFault(module: Module, random: Random): string {
  const inst = random.pick(
    module.functions.flatMap(bodyOf).filter((own): boolean => plantsAt(module, own).length !== 0),
  );
  const place = `${inst.id === 0 ? `word ${inst.wordOffset}` : `%${inst.id}`} = ${opName(inst.op)}`;
  return `${place} ${random.pick(plantsAt(module, inst))()}`;
}

export function canHaveFault(module: Module): boolean {
  return module.functions.flatMap(bodyOf).some((inst): boolean => plantsAt(module, inst).length !== 0);
}
