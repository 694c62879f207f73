import {
  BuiltIn,
  Decoration,
  decorate,
  decorationOf,
  ExecutionModel,
  type Instruction,
  laneCount,
  type Module,
  Op,
  StorageClass,
  specIdOf,
} from "@spirvana/ir";
import type { Random } from "@spirvana/numeric/internal";
import { addGlobalVariable, type Builder, isFloat } from "../builder.js";

/** A built-in input that a stage always has, and its lanes. */
function builtInOf(model: ExecutionModel): readonly [BuiltIn, number] | undefined {
  switch (model) {
    case ExecutionModel.Vertex:
      return [BuiltIn.VertexIndex, 1];
    case ExecutionModel.TessellationControl:
    case ExecutionModel.Geometry:
      return [BuiltIn.InvocationId, 1];
    case ExecutionModel.TessellationEvaluation:
      return [BuiltIn.TessCoord, 3];
    case ExecutionModel.Fragment:
      return [BuiltIn.FragCoord, 4];
    case ExecutionModel.GLCompute:
    case ExecutionModel.TaskEXT:
    case ExecutionModel.MeshEXT:
      return [BuiltIn.GlobalInvocationId, 3];
    default:
      return model >= ExecutionModel.RayGenerationKHR && model <= ExecutionModel.CallableKHR
        ? [BuiltIn.LaunchIdKHR, 3]
        : undefined;
  }
}

/**
 * A 32-bit word that no compiler can know. The module's own values will not do, as any may be undefined. It is a
 * built-in input where there is one entry point, and a specialization constant otherwise.
 */
function unknownWord(b: Builder): Instruction {
  const { module } = b;
  const [entry, second] = module.entryPoints;
  const source = entry && !second && builtInOf(entry.model);
  if (!source || module.globals.some((inst): boolean => hasMember(inst, source[0])))
    return specializationWord(module, b.uint);
  const [builtIn, lanes] = source;
  let variable = module.globals.find(
    (inst: Instruction): boolean =>
      inst.op === Op.Variable &&
      inst.literal(0) === StorageClass.Input &&
      decorationOf(inst, Decoration.BuiltIn)?.literals[0] === builtIn,
  );
  if (!variable) {
    const scalar = builtIn === BuiltIn.FragCoord || builtIn === BuiltIn.TessCoord ? module.types.float(32) : b.uint;
    variable = addGlobalVariable(module, StorageClass.Input, module.types.vector(scalar, lanes));
    decorate(variable, Decoration.BuiltIn, [builtIn]);
  } else if (!entry.interface.includes(variable)) entry.interface.push(variable);
  const loaded = b.load(variable);
  const first = laneCount(loaded.valueType) === 1 ? loaded : b.extract(loaded, 0);
  return isFloat(first.valueType) ? b.emit(Op.ConvertFToU, b.uint, [first]) : b.resize(first, b.uint);
}

/** An entry point may have a built-in only once, so one that lies in a block cannot be declared again. */
function hasMember({ op, decorations }: Instruction, builtIn: BuiltIn): boolean {
  return (
    op === Op.TypeStruct &&
    decorations.some(({ kind, literals }) => kind === Decoration.BuiltIn && literals[0] === builtIn)
  );
}

function specializationWord(module: Module, uint: Instruction): Instruction {
  const taken = new Set<number | undefined>();
  for (const inst of module.globals) {
    const specId = specIdOf(inst);
    if (specId !== undefined && inst.type === uint) return inst;
    taken.add(specId);
  }
  let specId = 1000;
  while (taken.has(specId)) specId++;
  const added = module.create(Op.SpecConstant, uint, [], [0]);
  decorate(added, Decoration.SpecId, [specId]);
  return module.addGlobal(added);
}

/** Each is 0 for every `x`, for a reason that takes more or less number theory to see. */
const ZEROS: readonly ((b: Builder, x: Instruction) => Instruction)[] = [
  (b, x) => b.with(Op.BitwiseAnd, b.op(Op.IMul, x, b.with(Op.IAdd, x, 1)), 1),
  (b, x) => b.with(Op.BitwiseAnd, b.op(Op.IMul, x, x), 2),
  (b, x) => b.with(Op.BitwiseAnd, b.op(Op.BitwiseXor, b.op(Op.IMul, x, x), x), 1),
  (b, x) =>
    b.op(Op.ISub, b.op(Op.IAdd, b.with(Op.BitwiseOr, x, 21), b.with(Op.BitwiseAnd, x, 21)), b.with(Op.IAdd, x, 21)),
];

/** A word that is computed from the inputs and is always 0. */
export function hiddenZero(b: Builder, random: Random): Instruction {
  return random.pick(ZEROS)(b, unknownWord(b));
}

/** A condition that always has this value: as a rule computed from the inputs, now and then a constant. */
export function hiddenTruth(b: Builder, random: Random, truth: boolean): Instruction {
  if (random.chance(0.15)) return b.module.constants.bool(truth);
  const op = random.pick(
    truth ? [Op.IEqual, Op.ULessThanEqual, Op.SGreaterThanEqual] : [Op.INotEqual, Op.UGreaterThan, Op.SLessThan],
  );
  return b.compare(op, hiddenZero(b, random), b.number(b.uint, 0));
}
