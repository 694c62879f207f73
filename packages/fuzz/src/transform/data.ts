import {
  addPhi,
  type Block,
  Capability,
  constantIndex,
  type Instruction,
  isAccessChain,
  laneCount,
  Op,
  partCount,
  partType,
  pointeeOf,
  StorageClass,
  scalarOf,
  storageOf,
} from "@spirvana/ir";
import { containsType, tabulate } from "@spirvana/ir/internal";
import { addGlobalVariable, arrayOf, Builder, SPIRV_1_4, structOf, UNDEFINED_LANE } from "../builder.js";
import { hiddenTruth, hiddenZero } from "./opaque.js";
import { decoy, isMovable, isOrdinary, onOperand } from "./operands.js";
import { addDiamond, branchAlways, canSplitAt } from "./regions.js";
import { blockOf, type Transformation } from "./transformation.js";

const always = (): boolean => true;

/** Wrapping wrapped values would soon pass the limit on nesting. */
const isFlat = ({ valueType }: Instruction): boolean =>
  !containsType(
    valueType,
    (part): boolean => part !== valueType && (part.op === Op.TypeStruct || part.op === Op.TypeArray),
  );

const isScalarOrVector = ({ valueType }: Instruction): boolean => partCount(scalarOf(valueType)) === undefined;

export const copyValue: Transformation = onOperand(always, (b, value) => b.op(Op.CopyObject, value));

export const throughLocal: Transformation = onOperand(always, (b, value, random) => {
  const local = b.local(value.valueType);
  if (random.chance(0.3)) b.store(local, decoy(b, value.valueType, random));
  b.store(local, value);
  if (random.chance(0.7)) return b.load(local);
  const second = b.local(value.valueType);
  b.emit(Op.CopyMemory, null, [second, local]);
  b.store(local, decoy(b, value.valueType, random));
  return b.load(second);
});

export const throughPrivate: Transformation = onOperand(
  (_value, _user, module) => module.capabilities.has(Capability.Shader),
  (b, value, random) => {
    const initializer = random.chance(0.5) ? [decoy(b, value.valueType, random)] : [];
    const variable = addGlobalVariable(b.module, StorageClass.Private, value.valueType, ...initializer);
    b.store(variable, value);
    return b.load(variable);
  },
);

export const throughStruct: Transformation = onOperand(isFlat, (b, value, random) => {
  const members = random.shuffled([value, decoy(b, value.valueType, random), b.number(b.uint, 5)]);
  const type = structOf(
    b.module,
    members.map(({ valueType }: Instruction): Instruction => valueType),
  );
  const whole = b.emit(Op.CompositeConstruct, type, members);
  const at = members.indexOf(value);
  if (random.chance(0.5)) return b.extract(whole, at);
  const local = b.local(type);
  b.store(local, whole);
  return b.load(b.chain(local, value.valueType, [b.number(b.uint, at)]));
});

export const throughArray: Transformation = onOperand(isFlat, (b, value, random) => {
  const length = random.between(2, 4);
  const local = b.local(arrayOf(b.module, value.valueType, length));
  const element = (at: number): Instruction => {
    const index = random.chance(0.5) ? b.number(b.uint, at) : b.with(Op.IAdd, hiddenZero(b, random), at);
    return b.chain(local, value.valueType, [index]);
  };
  const [kept, other] = random.shuffled(tabulate(length, Number)) as [number, number];
  b.store(element(kept), value);
  b.store(element(other), decoy(b, value.valueType, random));
  return b.load(element(kept));
});

export const throughPhi: Transformation = onOperand(
  (_value, user) => canSplitAt(user),
  (b, value, random) => {
    const other = random.pick([value, decoy(b, value.valueType, random), b.module.constants.undef(value.valueType)]);
    const { header, arms, merge } = addDiamond(b.anchor);
    branchAlways(header, ...arms, random);
    return addPhi(merge, value.valueType, (from: Block): Instruction => (from === arms[0] ? value : other));
  },
);

export const throughSelect: Transformation = onOperand(
  (value, _user, module) =>
    isScalarOrVector(value) && (module.version >= SPIRV_1_4 || laneCount(value.valueType) === 1),
  (b, value, random) => {
    const truth = random.chance(0.5);
    const arms = [value, decoy(b, value.valueType, random)];
    return b.emit(Op.Select, value.valueType, [hiddenTruth(b, random, truth), ...(truth ? arms : arms.reverse())]);
  },
);

/** Scatters the lanes over two vectors, whose other lanes are undefined, and gathers them again. */
export const throughShuffle: Transformation = onOperand(
  ({ valueType }) => laneCount(valueType) > 1 && laneCount(valueType) <= 4,
  (b, value, random) => {
    const type = value.valueType;
    const wide = b.module.types.vector(scalarOf(type), 4);
    const places = random.shuffled(tabulate(8, Number)).slice(0, laneCount(type));
    const halves = [0, 4].map((first: number): Instruction => {
      const lanes = tabulate(4, (lane): number =>
        places.includes(first + lane) ? places.indexOf(first + lane) : UNDEFINED_LANE,
      );
      return b.emit(
        Op.VectorShuffle,
        wide,
        [value, random.chance(0.5) ? value : b.module.constants.undef(type)],
        lanes,
      );
    });
    return b.emit(Op.VectorShuffle, type, halves, places);
  },
);

export const throughLane: Transformation = onOperand(
  ({ valueType }) => partCount(valueType) === undefined,
  (b, value, random) => {
    const lanes = random.between(2, 4);
    const at = random.below(lanes);
    const index = (): Instruction =>
      random.chance(0.5) ? b.number(b.uint, at) : b.with(Op.IAdd, hiddenZero(b, random), at);
    const vector = b.op(
      Op.VectorInsertDynamic,
      decoy(b, b.module.types.vector(value.valueType, lanes), random),
      value,
      index(),
    );
    return random.chance(0.5)
      ? b.extract(vector, at)
      : b.emit(Op.VectorExtractDynamic, value.valueType, [vector, index()]);
  },
);

export const rebuildComposite: Transformation = onOperand(
  ({ valueType }) => (partCount(valueType) ?? Number.POSITIVE_INFINITY) <= 8,
  (b, value, random) => {
    const type = value.valueType;
    const parts = tabulate(partCount(type) as number, (index: number): Instruction => b.extract(value, index));
    if (random.chance(0.5)) return b.emit(Op.CompositeConstruct, type, parts);
    return random
      .shuffled([...parts.entries()])
      .reduce(
        (built, [index, part]): Instruction => b.emit(Op.CompositeInsert, type, [part, built], [index]),
        b.module.constants.undef(type),
      );
  },
);

/** Each predecessor stores its value, and the phi becomes a load. */
export const phiAsVariable: Transformation = {
  appliesTo: (inst, module) => inst.op === Op.Phi && isMovable(module, inst),
  apply(phi) {
    const block = blockOf(phi);
    const b = new Builder(block.firstOrdinary);
    const local = b.local(phi.valueType);
    const loaded = b.load(local);
    for (const [at, from] of block.predecessors.entries()) new Builder(from.terminator).store(local, phi.arg(at));
    phi.replaceWith(loaded);
  },
};

const isThreadsOwn = (pointer: Instruction): boolean =>
  [StorageClass.Function, StorageClass.Private].includes(storageOf(pointer));

export const overwrittenStore: Transformation = {
  appliesTo: (inst, module) =>
    inst.op === Op.Store && inst.literals.length === 0 && isThreadsOwn(inst.arg0) && isMovable(module, inst.arg1),
  apply(inst, random) {
    const b = new Builder(inst);
    b.store(inst.arg0, decoy(b, inst.arg1.valueType, random));
  },
};

export const splitAccessChain: Transformation = {
  appliesTo(inst, module) {
    if (!isAccessChain(inst) || inst.argCount < 3 || inst.decorations.length !== 0) return false;
    return isThreadsOwn(inst) && isOrdinary(module, inst.arg0.valueType.arg0);
  },
  apply(inst, random) {
    const [base, ...indices] = inst.args() as [Instruction, ...Instruction[]];
    const leading = indices.splice(0, random.between(1, indices.length - 1));
    const reached = leading.reduce(
      (type, index): Instruction => partType(type, constantIndex(index) ?? 0),
      pointeeOf(base.valueType) as Instruction,
    );
    inst.setArgs([new Builder(inst).chain(base, reached, leading), ...indices]);
  },
};

const COMMUTATIVE: readonly Op[] = [
  ...[Op.IAdd, Op.IMul, Op.FAdd, Op.FMul, Op.BitwiseAnd, Op.BitwiseOr, Op.BitwiseXor, Op.IEqual, Op.INotEqual],
  ...[Op.LogicalAnd, Op.LogicalOr, Op.LogicalEqual, Op.LogicalNotEqual, Op.IAddCarry, Op.UMulExtended, Op.SMulExtended],
  ...[
    Op.FOrdEqual,
    Op.FUnordEqual,
    Op.FOrdNotEqual,
    Op.FUnordNotEqual,
    Op.GlslUMin,
    Op.GlslUMax,
    Op.GlslSMin,
    Op.GlslSMax,
  ],
];

const MIRRORS: readonly (readonly Op[])[] = [
  [Op.ULessThan, Op.UGreaterThan],
  [Op.SLessThan, Op.SGreaterThan],
  [Op.ULessThanEqual, Op.UGreaterThanEqual],
  [Op.SLessThanEqual, Op.SGreaterThanEqual],
  [Op.FOrdLessThan, Op.FOrdGreaterThan],
  [Op.FUnordLessThan, Op.FUnordGreaterThan],
  [Op.FOrdLessThanEqual, Op.FOrdGreaterThanEqual],
  [Op.FUnordLessThanEqual, Op.FUnordGreaterThanEqual],
];

function mirrorOf(op: Op): Op | undefined {
  return COMMUTATIVE.includes(op)
    ? op
    : MIRRORS.find((pair): boolean => pair.includes(op))?.find((other): boolean => other !== op);
}

export const swapOperands: Transformation = {
  appliesTo: (inst) => mirrorOf(inst.op) !== undefined && inst.arg0 !== inst.arg1,
  apply: (inst) => inst.rewrite(mirrorOf(inst.op) as Op, inst.args().reverse()),
};
