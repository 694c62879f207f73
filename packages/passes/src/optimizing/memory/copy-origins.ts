import { type Instruction, Op, partCount, partType } from "@spirvana/ir";
import { fixedPath, sameWords } from "@spirvana/ir/internal";
import { pointee } from "../../shared/memory/accesses.js";

const MOST_DEPTH: number = 16;

/** A value that is a part of what was loaded. */
export interface Origin {
  readonly load: Instruction;
  readonly path: readonly number[];
}

/** What the variable is a copy of, if each store puts a part of that in its place. Parts left out are poison. */
export function commonOrigin(variable: Instruction, stores: readonly Instruction[]): Origin | null {
  let common: Origin | null = null;
  for (const store of stores) {
    const place = store.block === stores[0]?.block ? pathTo(variable, store.arg0) : null;
    const origin = place && originOf(store.arg1, MOST_DEPTH);
    if (place === null || origin === null || origin.path.length < place.length) return null;
    common ??= { load: origin.load, path: origin.path.slice(0, origin.path.length - place.length) };
    if (origin.load !== common.load || !sameWords(origin.path, common.path.concat(place))) return null;
  }
  return common !== null && hasSameShape(pointee(variable), common.path.reduce(partType, common.load.valueType))
    ? common
    : null;
}

function pathTo(variable: Instruction, pointer: Instruction): number[] | null {
  return pointer === variable ? [] : pointer.arg0 === variable ? fixedPath(pointer) : null;
}

/** Whether two types differ at most in layout. The specification limits how deep structs nest. */
function hasSameShape(left: Instruction, right: Instruction): boolean {
  let [one, other] = [left, right];
  while (one !== other && one.op === Op.TypeArray && other.op === Op.TypeArray && partCount(one) === partCount(other)) {
    [one, other] = [one.arg0, other.arg0];
  }
  if (one === other) return true;
  if (one.op !== Op.TypeStruct || other.op !== Op.TypeStruct || one.argCount !== other.argCount) return false;
  return one.everyArg((value, index): boolean => hasSameShape(value, other.arg(index)));
}

function originOf(value: Instruction, depth: number): Origin | null {
  if (value.op === Op.Load) return value.literals.length === 0 ? { load: value, path: [] } : null;
  const isMove = value.op === Op.CopyLogical || value.op === Op.CompositeExtract || value.op === Op.CompositeConstruct;
  const first = isMove && depth > 0 && value.argCount !== 0 ? originOf(value.arg0, depth - 1) : null;
  if (first === null) return null;
  const { load } = first;
  if (value.op !== Op.CompositeConstruct) return { load, path: first.path.concat(value.literals) };
  const path = first.path.slice(0, -1);
  const source = path.reduce(partType, load.valueType);
  if (source.op !== value.valueType.op || partCount(source) !== value.argCount) return null;
  const isInPlace = value.everyArg((arg, index): boolean => {
    const part = index === 0 ? first : originOf(arg, depth - 1);
    return part?.load === load && sameWords(part.path, [...path, index]);
  });
  return isInPlace ? { load, path } : null;
}
