import {
  Capability,
  Decoration,
  hasDecoration,
  type Instruction,
  isArrayType,
  Op,
  partCount,
  StorageClass,
  storageOf,
  WHOLE,
  widthOf,
} from "@spirvana/ir";
import { innermostElement } from "@spirvana/ir/internal";
import { Holds } from "../../model/contents.js";
import { builtInOf, decorationValue, heldBy, memberDecorations } from "../../model/queries.js";
import * as is from "../../model/shapes.js";
import { type Entry, Stage } from "../../model/stages.js";
import type { Validation } from "../../model/validation.js";

/** No device has nearly so many locations. Past this many, an entry point's are no longer compared. */
const MOST_STEPS: number = 16_384;

/** The stages whose inputs, and whose outputs, are arrays with an element for each vertex. */
const ARRAYED_INPUTS: Stage = Stage.Tessellation | Stage.Geometry;
const ARRAYED_OUTPUTS: Stage = Stage.Control;

/** Gives each input and output of a Vulkan entry point its locations, and finds those that lack one or share one. */
export function checkLocations(entry: Entry, v: Validation): void {
  if (!(entry.stage & (Stage.Vertex | Stage.Tessellation | Stage.Geometry | Stage.Fragment))) return;
  const slots = new Slots(v);
  for (const variable of entry.interface) {
    const storage = storageOf(variable);
    const held = heldBy(variable);
    if (held === null || (storage !== StorageClass.Input && storage !== StorageClass.Output)) continue;
    if (builtInOf(variable) !== undefined) continue;
    const isArrayed =
      hasDecoration(variable, Decoration.PerVertexKHR) ||
      (entry.stage & (storage === StorageClass.Input ? ARRAYED_INPUTS : ARRAYED_OUTPUTS) &&
        !hasDecoration(variable, Decoration.Patch));
    slots.assign(variable, isArrayed && isArrayType(held) ? held.arg0 : held);
  }
}

class Slots {
  private readonly v: Validation;
  /** The variable in each component of each location of each space. */
  private readonly owners = new Map<number, Instruction>();
  private readonly clashing = new Set<Instruction>();
  private steps: number = 0;

  constructor(v: Validation) {
    this.v = v;
  }

  assign(variable: Instruction, type: Instruction): void {
    const { v } = this;
    const location = decorationValue(variable, Decoration.Location);
    const isBlock = hasDecoration(type, Decoration.Block);
    if (v.holds(type) & Holds.BuiltInMember) {
      if (!hasDecoration(innermostElement(type), Decoration.Block)) v.report(variable, "built-ins-outside-block");
      return;
    }
    if (type.op !== Op.TypeStruct) {
      if (location === undefined) v.report(variable, "missing-location", { what: "itself", vuid: "Location-04916" });
      else this.take(variable, type, location, decorationValue(variable, Decoration.Component) ?? 0);
      return;
    }
    if (location === undefined && !isBlock) {
      v.report(variable, "missing-location", { what: "itself", vuid: "Location-04917" });
      return;
    }
    const locations = memberDecorations(type, Decoration.Location);
    const components = memberDecorations(type, Decoration.Component);
    let next = location;
    for (let member = 0; member < type.argCount; member++) {
      const own = locations[member]?.literals[0];
      if (own !== undefined && location !== undefined) v.report(variable, "member-location", { member });
      const start = location === undefined ? own : next;
      if (start === undefined)
        v.report(variable, "missing-location", { what: `member ${member}`, vuid: "Location-04919" });
      else next = this.take(variable, type.arg(member), start, components[member]?.literals[0] ?? 0);
    }
  }

  /** Claims what a type needs from `location` on, and returns the first location after that. */
  private take(variable: Instruction, type: Instruction, location: number, component: number): number {
    let element = type;
    let count = 1;
    for (; element.op === Op.TypeArray || element.op === Op.TypeMatrix; element = element.arg0) {
      count *= partCount(element) ?? 1;
    }
    let next = location;
    for (let i = 0; i < count && this.steps++ < MOST_STEPS; i++) {
      if (element.op !== Op.TypeStruct) next = this.takeLanes(variable, element, next, component);
      else for (const member of element.args()) next = this.take(variable, member, next, 0);
    }
    return next;
  }

  private takeLanes(variable: Instruction, type: Instruction, location: number, component: number): number {
    const { v, owners } = this;
    const scalar = is.componentOf(type);
    if (widthOf(scalar) === 0 && !(v.holds(scalar) & (Holds.Bool | Holds.PhysicalPointer))) {
      if (!v.has(Capability.BindlessTextureNV)) v.report(variable, "unlocatable-type", { type });
    }
    const words = Math.min(is.lanesOf(type) ?? 1, 4) * (widthOf(scalar) === 64 ? 2 : 1);
    const isInput = storageOf(variable) === StorageClass.Input;
    // Inputs, outputs, the second source of blending, patches and streams each have locations of their own.
    const space =
      Number(isInput) +
      2 * Number(decorationValue(variable, Decoration.Index) === 1) +
      4 * Number(hasDecoration(variable, Decoration.Patch)) +
      8 * ((decorationValue(variable, Decoration.Stream) ?? 0) % 32);
    for (let word = 0; word < words; word++) {
      const slot = 4 * location + component + word;
      const other = owners.get(256 * slot + space);
      owners.set(256 * slot + space, variable);
      if (other === undefined || this.clashing.has(variable)) continue;
      this.clashing.add(variable);
      const vuid = isInput ? "OpEntryPoint-08721" : "OpEntryPoint-08722";
      v.report(variable, "location-clash", { location: Math.floor(slot / 4), component: slot % 4, other, vuid });
    }
    return location + Math.ceil(words / 4);
  }
}

/** Vulkan's rules for the `Component` decorations of a variable or of a struct's members. */
export function checkComponents(inst: Instruction, v: Validation): void {
  for (const { kind, member, literals } of inst.decorations) {
    const held = kind !== Decoration.Component ? null : member === WHOLE ? heldBy(inst) : inst.arg(member);
    if (held === null) continue;
    const component = literals[0] as number;
    const type = innermostElement(held);
    const isWide = widthOf(type) === 64;
    const words = (is.lanesOf(type) ?? 1) * (isWide ? 2 : 1);
    const vuid =
      (component > 3 && "04920") ||
      (widthOf(type) === 0 && type.op !== Op.TypeVectorIdEXT && "10583") ||
      (words > 4 && "07703") ||
      (isWide && component % 2 !== 0 && "04923") ||
      (component + words > 4 && (isWide ? "04922" : "04921"));
    if (vuid) v.report(inst, "component", { component, type, vuid: `Component-${vuid}` });
  }
}
