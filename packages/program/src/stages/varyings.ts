import {
  Decoration,
  decorationOf,
  type EntryPoint,
  ExecutionModel,
  hasDecoration,
  type Instruction,
  laneCount,
  nameOf,
  Op,
  partCount,
  partType,
  pointeeOf,
  SpirvError,
  StorageClass,
  storageOf,
  WHOLE,
  widthOf,
} from "@spirvana/ir";
import { innermostElement } from "@spirvana/ir/internal";

/** An input or output that is matched by location. */
export interface Varying {
  readonly variable: Instruction;
  /** Whether its outermost array has an element for each vertex or primitive, and so takes no locations. */
  readonly isArrayed: boolean;
  /** What one vertex has of it. */
  readonly type: Instruction;
  readonly slots: readonly Slot[];
}

/** A scalar or a vector in a varying: the unit that is matched. */
export interface Slot {
  readonly varying: Varying;
  /** Where it lies in `varying.type`. */
  readonly path: readonly number[];
  readonly type: Instruction;
  readonly location: number;
  readonly component: number;
  readonly isPatch: boolean;
  /** Those of the variable and of the members on the way, but for where it lies. */
  readonly decorations: ReadonlySet<Decoration>;
}

/** Devices have a few dozen locations. */
const MOST_SLOTS: number = 4096;

/** An entry point's inputs or outputs, built-ins aside. It is undefined if it cannot be said where they all lie. */
export function varyingsOf(entry: EntryPoint, storage: StorageClass): Varying[] | undefined {
  const listed = [...new Set(entry.interface)].filter((each) => storageOf(each) === storage && !isBuiltIn(each));
  const varyings = listed.map((variable): Varying | undefined => layOut(variable, entry.model));
  return varyings.includes(undefined) ? undefined : (varyings as Varying[]);
}

/** Text that is the same for an output and the input that it feeds. */
export function placeOf({ isPatch, location, component }: Slot): string {
  return `${isPatch ? "patch " : ""}location ${location}${component === 0 ? "" : `, component ${component}`}`;
}

export function slotsByPlace(varyings: readonly Varying[]): Map<string, Slot> {
  return new Map(varyings.flatMap(({ slots }) => slots.map((slot): [string, Slot] => [placeOf(slot), slot])));
}

/** The slots that an access to this part of a varying touches. */
export function slotsAt({ slots }: Varying, path: readonly number[]): Slot[] {
  return slots.filter((slot): boolean => slot.path.every((index, depth): boolean => index === (path[depth] ?? index)));
}

/** Whether the variable or a member of its block has a decoration. */
export function isMarked(variable: Instruction, kind: Decoration): boolean {
  const { decorations } = innermostElement(pointeeOf(variable.valueType) ?? variable.valueType);
  return hasDecoration(variable, kind) || decorations.some((each): boolean => each.kind === kind);
}

function isBuiltIn(variable: Instruction): boolean {
  return isMarked(variable, Decoration.BuiltIn);
}

function hasVertexIndex(variable: Instruction, model: ExecutionModel): boolean {
  const isInput = storageOf(variable) === StorageClass.Input;
  switch (model) {
    case ExecutionModel.TessellationControl:
      return !isMarked(variable, Decoration.Patch);
    case ExecutionModel.TessellationEvaluation:
      return isInput && !isMarked(variable, Decoration.Patch);
    case ExecutionModel.Geometry:
      return isInput;
    case ExecutionModel.Fragment:
      return isInput && isMarked(variable, Decoration.PerVertexKHR);
    default:
      return !isInput && (model === ExecutionModel.MeshEXT || model === ExecutionModel.MeshNV);
  }
}

const PLACING: readonly Decoration[] = [Decoration.Location, Decoration.Component, Decoration.Block];

/** A part of a varying that is still to be given locations. */
interface Part {
  readonly type: Instruction;
  readonly path: readonly number[];
  readonly decorations: readonly Decoration[];
  readonly location?: number | undefined;
  readonly component: number;
}

function partOf(holder: Instruction, member: number, outer: Part): Part {
  const own = holder.decorations.filter((each): boolean => each.member === member && !PLACING.includes(each.kind));
  return {
    ...outer,
    decorations: [...outer.decorations, ...own.map(({ kind }): Decoration => kind)],
    location: decorationOf(holder, Decoration.Location, member)?.literals[0],
    component: decorationOf(holder, Decoration.Component, member)?.literals[0] ?? outer.component,
  };
}

function layOut(variable: Instruction, model: ExecutionModel): Varying | undefined {
  if (isMarked(variable, Decoration.PerViewNV) || isMarked(variable, Decoration.PerTaskNV)) return undefined;
  const whole = pointeeOf(variable.valueType);
  if (whole === null) return undefined;
  const isArrayed = hasVertexIndex(variable, model) && whole.op === Op.TypeArray;
  const slots: Slot[] = [];
  const varying = { variable, isArrayed, type: isArrayed ? whole.arg0 : whole, slots };
  const pending = [partOf(variable, WHOLE, { type: varying.type, path: [], decorations: [], component: 0 })];
  let next: number | undefined;
  for (let part = pending.pop(), visits = 0; part; part = pending.pop(), visits++) {
    const { type, path, component } = part;
    next = part.location ?? next;
    if (type.op === Op.TypeArray || type.op === Op.TypeMatrix || type.op === Op.TypeStruct) {
      const count = partCount(type);
      if (count === undefined || visits + pending.length + count > MOST_SLOTS) return undefined;
      for (let index = count - 1; index >= 0; index--) {
        const inner = { ...part, type: partType(type, index), path: [...path, index], location: undefined };
        pending.push(type.op === Op.TypeStruct ? partOf(type, index, inner) : inner);
      }
      continue;
    }
    if (next === undefined) throw new SpirvError("invalid", `${nameOf(variable) || `%${variable.id}`} has no location`);
    const decorations = new Set(part.decorations);
    slots.push({
      varying,
      path,
      type,
      location: next,
      component,
      isPatch: decorations.has(Decoration.Patch),
      decorations,
    });
    next += widthOf(type) * laneCount(type) > 128 ? 2 : 1;
  }
  return varying;
}
