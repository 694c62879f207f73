// Instructions that only move parts work on the constants themselves. That keeps an undefined part undefined, and
// serves types that have no plain value, such as pointers, without expanding more than the path that is touched.

import {
  constantIndex,
  type Instruction,
  laneCount,
  type Module,
  Op,
  partCount,
  partType,
  scalarBits,
} from "@spirvana/ir";
import { hasUncountedLanes, isConstantOrUndef, tabulate } from "@spirvana/ir/internal";
import { UNDEFINED_LANE } from "../whole/composite.js";

/** Every insertion declares a whole new constant, so a chain of them into a long array would be quadratic. */
const MAX_REBUILT_PARTS = 64;

/** A composite of these parts, or `OpUndef` if none is defined. */
export function compose(module: Module, type: Instruction, parts: readonly Instruction[]): Instruction {
  const { constants } = module;
  if (parts.length !== 0 && parts.every(({ op }: Instruction): boolean => op === Op.Undef))
    return constants.undef(type);
  // An `OpUndef` may stand in a function, where no constant can refer to it.
  const asGlobal = (part: Instruction): Instruction => (part.block !== null ? constants.undef(part.valueType) : part);
  return constants.composite(type, parts.map(asGlobal));
}

function partsOf(module: Module, composite: Instruction): Instruction[] | null {
  const count = partCount(composite.valueType);
  if (count === undefined || count > MAX_REBUILT_PARTS) return null;
  return tabulate(count, (index: number): Instruction => module.constants.part(composite, index));
}

function extract(module: Module, composite: Instruction, path: readonly (number | undefined)[]): Instruction | null {
  let current = composite;
  for (const index of path) {
    if (index === undefined || index >= (partCount(current.valueType) ?? 0) || !isConstantOrUndef(current)) return null;
    current = module.constants.part(current, index);
  }
  return isConstantOrUndef(current) ? current : null;
}

function insert(
  module: Module,
  part: Instruction,
  composite: Instruction,
  path: readonly (number | undefined)[],
): Instruction | null {
  const levels: [type: Instruction, parts: Instruction[], index: number][] = [];
  let current = composite;
  for (const index of path) {
    const parts = isConstantOrUndef(current) ? partsOf(module, current) : null;
    if (parts === null || index === undefined || index >= parts.length) return null;
    levels.push([current.valueType, parts, index]);
    current = parts[index] as Instruction;
  }
  return levels.reduceRight((inner, [type, parts, index]) => compose(module, type, parts.with(index, inner)), part);
}

function shuffle(
  module: Module,
  type: Instruction,
  a: Instruction,
  b: Instruction,
  lanes: readonly number[],
): Instruction {
  const split = laneCount(a.valueType);
  const pick = (lane: number): Instruction => {
    if (lane === UNDEFINED_LANE) return module.constants.undef(partType(type, 0));
    return lane < split ? module.constants.part(a, lane) : module.constants.part(b, lane - split);
  };
  return compose(module, type, lanes.map(pick));
}

function construct(module: Module, type: Instruction, operands: readonly Instruction[]): Instruction | null {
  const parts =
    type.op === Op.TypeVector ? operands.flatMap((operand) => partsOf(module, operand) ?? operand) : operands;
  return parts.length === partCount(type) ? compose(module, type, parts) : null;
}

function replicate(module: Module, type: Instruction, part: Instruction): Instruction | null {
  const count = partCount(type);
  return count === undefined || count > MAX_REBUILT_PARTS
    ? null
    : compose(
        module,
        type,
        tabulate(count, () => part),
      );
}

/** An undefined condition may be taken as false. */
function select(
  module: Module,
  type: Instruction,
  condition: Instruction,
  a: Instruction,
  b: Instruction,
): Instruction | null {
  if (condition.op === Op.Undef) return null;
  const conditions = partsOf(module, condition);
  if (condition.valueType.op === Op.TypeBool) return scalarBits(condition) ? a : b;
  if (conditions === null) return null;
  return compose(
    module,
    type,
    conditions.map((lane, i) => module.constants.part(scalarBits(lane) ? a : b, i)),
  );
}

function transpose(module: Module, type: Instruction, matrix: Instruction): Instruction {
  const columns = partsOf(module, matrix) ?? [];
  const row = (i: number): Instruction =>
    compose(
      module,
      partType(type, i),
      columns.map((column) => module.constants.part(column, i)),
    );
  return compose(module, type, tabulate(partCount(type) ?? 0, row));
}

/** Types nest no deeper than the universal limit, which bounds the recursion. */
function copyLogical(module: Module, type: Instruction, value: Instruction): Instruction | null {
  if (value.type === type) return value;
  if (value.op === Op.Undef) return module.constants.undef(type);
  if (value.op === Op.ConstantNull) return module.constants.zero(type);
  const parts = isConstantOrUndef(value)
    ? partsOf(module, value)?.map((part, i) => copyLogical(module, partType(type, i), part))
    : null;
  return parts?.every((part) => part !== null) ? compose(module, type, parts) : null;
}

/** The result of an instruction that only moves parts; null if it has none, and `undefined` for any other opcode. */
export function move(
  module: Module,
  op: Op,
  type: Instruction,
  operands: readonly Instruction[],
  literals: readonly number[],
): Instruction | null | undefined {
  const a = operands[0] as Instruction;
  const b = operands[1] as Instruction;
  const c = operands[2] as Instruction;
  switch (op) {
    case Op.CopyObject:
    case Op.ExpectKHR:
    case Op.ArithmeticFenceEXT:
      return a;
    case Op.CopyLogical:
      return copyLogical(module, type, a);
    case Op.CompositeConstruct:
      return type.op === Op.TypeVector && operands.some(hasUncountedLanes) ? null : construct(module, type, operands);
    case Op.CompositeConstructReplicateEXT:
      return replicate(module, type, a);
    case Op.CompositeExtract:
      return extract(module, a, literals);
    case Op.CompositeInsert:
      return insert(module, a, b, literals);
    case Op.VectorExtractDynamic:
      return extract(module, a, [constantIndex(b)]);
    case Op.VectorInsertDynamic:
      return insert(module, b, a, [constantIndex(c)]);
    case Op.VectorShuffle:
      return operands.some(hasUncountedLanes) ? null : shuffle(module, type, a, b, literals);
    case Op.Select:
      return select(module, type, a, b, c);
    case Op.Transpose:
      return transpose(module, type, a);
    default:
      return undefined;
  }
}
