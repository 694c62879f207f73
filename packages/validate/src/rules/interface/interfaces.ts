import {
  Capability,
  Decoration,
  hasDecoration,
  type Instruction,
  isArrayType,
  Op,
  StorageClass,
  storageOf,
  widthOf,
} from "@spirvana/ir";
import { Holds } from "../../model/contents.js";
import { heldBy, storageName } from "../../model/queries.js";
import * as is from "../../model/shapes.js";
import { type Entry, Stage } from "../../model/stages.js";
import type { Validation } from "../../model/validation.js";
import { isInterpolated } from "../declarations/decorations.js";
import { checkEntryBuiltIns } from "./built-ins.js";
import { checkLocations } from "./locations.js";

/** The storage classes of which a Vulkan entry point has at most one variable. */
const SINGLE: ReadonlyMap<StorageClass, string> = new Map([
  [StorageClass.PushConstant, "OpVariable-06673"],
  [StorageClass.IncomingRayPayloadKHR, "IncomingRayPayloadKHR-04700"],
  [StorageClass.HitAttributeKHR, "HitAttributeKHR-04702"],
  [StorageClass.IncomingCallableDataKHR, "IncomingCallableDataKHR-04706"],
]);

/** The entry points, each with the variables that it lists. */
export function checkInterfaces(v: Validation): void {
  const names = new Set<string>();
  let stages = Stage.None;
  for (const entry of v.entries) {
    const key = `${entry.model} ${entry.name}`;
    if (names.has(key)) v.report(entry.function, "repeated-entry-point", { entry: entry.name });
    names.add(key);
    stages |= entry.stage;
    checkSingles(entry, v);
    checkWorkgroupBlocks(entry, v);
    for (const variable of entry.interface) checkVarying(entry, variable, v);
    if (!v.isVulkan) continue;
    checkEntryBuiltIns(entry, v);
    checkLocations(entry, v);
  }
  if (!v.isVulkan) return;
  if (stages & (Stage.Task | Stage.Mesh) && stages & (Stage.TaskNV | Stage.MeshNV)) v.report(null, "mixed-mesh-models");
  if (v.module.version < 0x10400 && v.entries.length === 1) checkUnlistedPushConstants(v);
}

function checkSingles(entry: Entry, v: Validation): void {
  const seen = new Set<number>();
  for (const variable of entry.interface) {
    const storage = storageOf(variable);
    const isBanked = storage === StorageClass.PushConstant && v.has(Capability.PushConstantBanksNV);
    const isBuiltInBlock = (v.holds(heldBy(variable)) & Holds.BuiltInMember) !== 0;
    const isSingle =
      storage === StorageClass.TaskPayloadWorkgroupEXT || (v.isVulkan && SINGLE.has(storage) && !isBanked);
    // A mesh shader has one block for its vertices and one for its primitives.
    if (!isSingle && !(isBuiltInBlock && !(entry.stage & Stage.Meshes))) continue;
    if (seen.has(storage)) {
      const what = `${storageName(storage)} ${isSingle ? "variable" : "block of built-ins"}`;
      v.report(variable, "second-variable", { what, entry: entry.name, vuid: SINGLE.get(storage) ?? "" });
    }
    seen.add(storage);
  }
}

/** Before SPIR-V 1.4 an interface lists no push constants. */
function checkUnlistedPushConstants(v: Validation): void {
  const [, second] = v.module.globals.filter(
    (inst): boolean =>
      inst.op === Op.Variable && storageOf(inst) === StorageClass.PushConstant && v.stagesUsing(inst) !== 0,
  );
  if (second === undefined || v.has(Capability.PushConstantBanksNV)) return;
  const entry = (v.entries[0] as Entry).name;
  v.report(second, "second-variable", { what: "PushConstant variable", entry, vuid: "OpEntryPoint-06674" });
}

function checkWorkgroupBlocks(entry: Entry, v: Validation): void {
  const shared = entry.interface.filter(
    (variable): boolean => variable.op === Op.Variable && storageOf(variable) === StorageClass.Workgroup,
  );
  const blocks = shared.filter((variable): boolean => hasDecoration(heldBy(variable) ?? variable, Decoration.Block));
  if (blocks.length === 0) return;
  v.need(blocks[0] as Instruction, "a block in workgroup memory", Capability.WorkgroupMemoryExplicitLayoutKHR);
  if (blocks.length !== shared.length) v.report(entry.function, "mixed-workgroup-blocks");
  for (const block of blocks.length > 1 ? blocks : []) {
    if (!hasDecoration(block, Decoration.Aliased)) v.report(block, "unaliased-workgroup-block");
  }
}

function checkVarying({ stage }: Entry, variable: Instruction, v: Validation): void {
  const storage = storageOf(variable);
  const held = heldBy(variable);
  const isInput = storage === StorageClass.Input;
  if (held === null || (!isInput && storage !== StorageClass.Output)) return;
  const misplaced = (decoration: string, vuid: string): void =>
    v.report(variable, "varying-decoration", { decoration, storage: storageName(storage), vuid });
  if (hasDecoration(variable, Decoration.PerPrimitiveEXT) && stage & (isInput ? Stage.Mesh : Stage.Fragment)) {
    misplaced("PerPrimitiveEXT", "");
  }
  if (stage === Stage.Mesh && !isInput && !isArrayType(held))
    v.report(variable, "not-arrayed", { each: "vertex or primitive", vuid: "" });
  if (!v.isVulkan) return;
  if (stage === (isInput ? Stage.Vertex : Stage.Fragment) && isInterpolated(variable)) {
    misplaced("an interpolation decoration", isInput ? "Flat-06202" : "Flat-06201");
  }
  if (hasDecoration(variable, Decoration.Index) && stage !== Stage.Fragment) misplaced("Index", "");
  if (hasDecoration(variable, Decoration.PerVertexKHR)) {
    if (stage !== Stage.Fragment) misplaced("PerVertexKHR", "PerVertexKHR-06777");
    else if (!isArrayType(held)) v.report(variable, "not-arrayed", { each: "vertex", vuid: "Input-06778" });
  } else if (stage === Stage.Fragment && isInput && !hasDecoration(variable, Decoration.Flat)) {
    if (is.componentOf(held).op === Op.TypeInt || (held.op === Op.TypeFloat && widthOf(held) === 64))
      v.report(variable, "not-flat");
  }
}
