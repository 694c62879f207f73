import {
  BuiltIn,
  Capability,
  Decoration,
  decorationOf,
  ExecutionMode,
  hasDecoration,
  type Instruction,
  isArrayType,
  isVariable,
  Op,
  partCount,
  StorageClass,
  storageOf,
  WHOLE,
} from "@spirvana/ir";
import { enumerantName } from "@spirvana/ir/internal";
import { Holds } from "../../model/contents.js";
import { builtInOf, elementHeldBy, heldBy, storageName } from "../../model/queries.js";
import * as is from "../../model/shapes.js";
import { type Entry, Stage, stageNames } from "../../model/stages.js";
import type { Validation } from "../../model/validation.js";
import { type BuiltInRow, builtInRows } from "./built-in-table.js";

/** One built-in that a global brings: the global itself, or a member of the block that it holds. */
interface Declared {
  readonly builtIn: BuiltIn;
  /** What carries the decoration: the global, or the block with the member's index. */
  readonly owner: Instruction;
  readonly member: number;
  readonly type: Instruction | null;
}

/** These may be an array, with an element for each vertex or primitive. */
const ARRAYED: readonly BuiltIn[] = [BuiltIn.Position, BuiltIn.PointSize, BuiltIn.ClipDistance, BuiltIn.CullDistance];

/** A mesh shader's outputs for each primitive: the VUIDs for a missing `PerPrimitiveEXT`, and for a wrong length. */
const PER_PRIMITIVE: ReadonlyMap<BuiltIn, readonly [number, number]> = new Map([
  [BuiltIn.CullPrimitiveEXT, [7038, 10589]],
  [BuiltIn.Layer, [7039, 10593]],
  [BuiltIn.PrimitiveId, [7040, 10596]],
  [BuiltIn.PrimitiveShadingRateKHR, [7059, 10599]],
  [BuiltIn.ViewportIndex, [7060, 10602]],
]);

/** A mesh shader's indices: the mode that each goes with, and the VUIDs for lacking it, and for a wrong length. */
const INDICES: ReadonlyMap<BuiltIn, readonly [ExecutionMode, number, number]> = new Map([
  [BuiltIn.PrimitivePointIndicesEXT, [ExecutionMode.OutputPoints, 7042, 7046]],
  [BuiltIn.PrimitiveLineIndicesEXT, [ExecutionMode.OutputLinesEXT, 7048, 7052]],
  [BuiltIn.PrimitiveTriangleIndicesEXT, [ExecutionMode.OutputTrianglesEXT, 7054, 7058]],
]);

let rows: ReadonlyMap<BuiltIn, BuiltInRow> | undefined;

const nameOf = (builtIn: BuiltIn): string => enumerantName("BuiltIn", builtIn);

function vuidOf(builtIn: BuiltIn, number: number): string {
  return `${nameOf(builtIn)}-${nameOf(builtIn)}-${String(number).padStart(5, "0")}`;
}

function builtInsOf(global: Instruction, v: Validation): Declared[] {
  const builtIn = builtInOf(global);
  const type = isVariable(global) ? heldBy(global) : global.type;
  if (builtIn !== undefined) return [{ builtIn, owner: global, member: WHOLE, type }];
  const owner = v.holds(type) & Holds.BuiltInMember && isVariable(global) ? elementHeldBy(global) : null;
  return owner === null ? [] : v.once(builtInMembers, owner);
}

function builtInMembers(owner: Instruction): Declared[] {
  return owner.decorations
    .filter(({ kind, member }): boolean => kind === Decoration.BuiltIn && member !== WHOLE)
    .map(
      ({ member, literals }): Declared => ({ builtIn: literals[0] as BuiltIn, owner, member, type: owner.arg(member) }),
    );
}

/** Vulkan's rules for the built-ins of a variable or constant: their types, storage classes and stages. */
export function checkBuiltIns(global: Instruction, v: Validation): void {
  for (const declared of builtInsOf(global, v)) {
    const { builtIn, owner, member } = declared;
    const has = (kind: Decoration): boolean => decorationOf(owner, kind, member) !== undefined;
    const name = nameOf(builtIn);
    if (has(Decoration.Location) || has(Decoration.Component)) v.report(global, "built-in-location", { name });
    if (builtIn === BuiltIn.VertexId) v.report(global, "built-in-not-vulkan", { name });
    const isHeap = builtIn === BuiltIn.SamplerHeapEXT || builtIn === BuiltIn.ResourceHeapEXT;
    if (isHeap && storageOf(global) !== StorageClass.UniformConstant) {
      const vuid = vuidOf(builtIn, builtIn === BuiltIn.SamplerHeapEXT ? 11239 : 11241);
      v.report(global, "built-in-storage", {
        name,
        found: storageName(storageOf(global)),
        expected: "UniformConstant",
        vuid,
      });
    }
    const isLevel = builtIn === BuiltIn.TessLevelInner || builtIn === BuiltIn.TessLevelOuter;
    if (isLevel && member === WHOLE && !has(Decoration.Patch)) {
      v.report(global, "built-in-decoration", { name, decoration: "Patch", vuid: "TessLevelInner-10880" });
    }
    rows ??= builtInRows();
    const row = rows.get(builtIn);
    if (row === undefined) continue;
    checkType(global, declared, row, v);
    checkPlace(global, builtIn, row, v);
  }
}

function checkType(global: Instruction, { builtIn, member, type }: Declared, row: BuiltInRow, v: Validation): void {
  if (type === null || row.shape.fits(type, v.module)) return;
  if (ARRAYED.includes(builtIn) && !v.stagesUsing(global)) return;
  const mayBeArrayed = member === WHOLE && (ARRAYED.includes(builtIn) || (PER_PRIMITIVE.has(builtIn) && hasMeshes(v)));
  if (mayBeArrayed && isArrayType(type) && row.shape.fits(type.arg0, v.module)) return;
  const vuid = vuidOf(builtIn, row.vuids[3]);
  v.report(global, "built-in-type", { name: nameOf(builtIn), found: type, expected: is.described(row.shape), vuid });
}

function hasMeshes(v: Validation): boolean {
  return v.has(Capability.MeshShadingEXT) || v.has(Capability.MeshShadingNV);
}

function checkPlace(
  global: Instruction,
  builtIn: BuiltIn,
  { inputs, outputs, vuids }: BuiltInRow,
  v: Validation,
): void {
  const name = nameOf(builtIn);
  const stages = v.stagesUsing(global) & Stage.All;
  if (stages & ~(inputs | outputs)) v.onlyIn(global, inputs | outputs, name, vuidOf(builtIn, vuids[0]));
  if (!isVariable(global)) return;
  if (builtIn === BuiltIn.WorkgroupSize && !v.has(Capability.TileShadingQCOM))
    v.report(global, "workgroup-size-variable");
  const storage = storageOf(global);
  const allowed = storage === StorageClass.Input ? inputs : storage === StorageClass.Output ? outputs : Stage.None;
  const wrong = allowed === Stage.None ? inputs | outputs : stages & (inputs | outputs) & ~allowed;
  if (wrong) {
    const isOutput = (wrong & outputs) !== 0;
    const expected = allowed === Stage.None ? "" : ` in a ${stageNames(wrong)[0]} shader`;
    const vuid = vuidOf(builtIn, vuids[isOutput ? 1 : 2]);
    v.report(global, "built-in-storage", {
      name,
      found: storageName(storage),
      expected: (isOutput ? "Output" : "Input") + expected,
      vuid,
    });
  }
  if (builtIn === BuiltIn.PrimitiveId && stages & Stage.Fragment && !hasMeshes(v)) {
    v.need(global, "PrimitiveId in a fragment shader", Capability.Geometry, Capability.Tessellation);
  }
  if ((builtIn === BuiltIn.Layer || builtIn === BuiltIn.ViewportIndex) && stages & (Stage.Vertex | Stage.Evaluation)) {
    const own = builtIn === BuiltIn.Layer ? Capability.ShaderLayer : Capability.ShaderViewportIndex;
    v.need(global, `${name} before the geometry stage`, own, Capability.ShaderViewportIndexLayerEXT);
  }
}

/** Vulkan's rules for the built-ins of one entry point together, and against its modes. */
export function checkEntryBuiltIns(entry: Entry, v: Validation): void {
  const seen = new Set<number>();
  for (const variable of entry.interface) {
    const storage = storageOf(variable);
    if (storage !== StorageClass.Input && storage !== StorageClass.Output) continue;
    for (const declared of builtInsOf(variable, v)) {
      const { builtIn } = declared;
      const key = 4 * builtIn + storage;
      const vuid = storage === StorageClass.Input ? "OpEntryPoint-09658" : "OpEntryPoint-09659";
      if (seen.has(key)) v.report(variable, "repeated-built-in", { name: nameOf(builtIn), entry: entry.name, vuid });
      seen.add(key);
      if (entry.stage === Stage.Mesh && storage === StorageClass.Output && variable.isUsed)
        checkMeshOutput(entry, variable, declared, v);
      if (builtIn === BuiltIn.FragDepth && entry.stage === Stage.Fragment) checkDepth(entry, variable, v);
    }
  }
}

function checkDepth(entry: Entry, variable: Instruction, v: Validation): void {
  if (entry.modes.has(ExecutionMode.DepthReplacing) || !v.once(isStoredTo, variable)) return;
  // With several entry points, the store may be another one's.
  if (v.entries.length > 1) return;
  v.report(entry.function, "missing-mode", { modes: "DepthReplacing", vuid: vuidOf(BuiltIn.FragDepth, 4216) });
}

function isStoredTo(variable: Instruction, v: Validation): boolean {
  return variable
    .users()
    .some((user): boolean => user.op === Op.Store && user.arg0 === variable && v.stagesOf(user) !== 0);
}

function checkMeshOutput(
  { modes, function: fn }: Entry,
  variable: Instruction,
  declared: Declared,
  v: Validation,
): void {
  const { builtIn, owner, member } = declared;
  const name = nameOf(builtIn);
  const [decorationVuid, valuesVuid] = PER_PRIMITIVE.get(builtIn) ?? [];
  const [mode, modeVuid = 0, indicesVuid] = INDICES.get(builtIn) ?? [];
  const isMarked =
    decorationOf(owner, Decoration.PerPrimitiveEXT, member) || hasDecoration(variable, Decoration.PerPrimitiveEXT);
  if (decorationVuid !== undefined && !isMarked) {
    v.report(variable, "built-in-decoration", {
      name,
      decoration: "PerPrimitiveEXT",
      vuid: vuidOf(builtIn, decorationVuid),
    });
  }
  if (mode !== undefined && !modes.has(mode)) {
    v.report(fn, "missing-mode", { modes: enumerantName("ExecutionMode", mode), vuid: vuidOf(builtIn, modeVuid) });
  }
  const lengthVuid = valuesVuid ?? indicesVuid;
  const held = heldBy(variable);
  const found = held?.op === Op.TypeArray ? partCount(held) : undefined;
  const expected = modes.get(ExecutionMode.OutputPrimitivesEXT)?.literals[1];
  if (lengthVuid === undefined || found === undefined || expected === undefined || found === expected) return;
  v.report(variable, "primitive-count", {
    name,
    found,
    expected,
    vuid: vuidOf(builtIn, lengthVuid + Number(member !== WHOLE)),
  });
}
