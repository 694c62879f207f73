import { type Instruction, type Module, nameOf, pointeeOf } from "@spirvana/ir";
import { innermostElement } from "@spirvana/ir/internal";
import type { PassContext } from "../../runner/pass.js";
import { labelOf } from "../refusal.js";
import { bindingOf, resourcesOf, setOf } from "./descriptors.js";

/** Remembers where each resource was bound, to tell those that a pass brings together from those that aliased before. */
export class BindingHistory {
  private readonly module: Module;
  private readonly origins: Map<Instruction, string | undefined>;

  constructor(module: Module) {
    this.module = module;
    this.origins = new Map(resourcesOf(module).map((resource): [Instruction, string] => [resource, placeOf(resource)]));
  }

  notePiece(piece: Instruction, whole: Instruction): void {
    this.origins.set(piece, this.origins.get(whole));
  }

  warnOfCollisions(context: PassContext, cause: string): void {
    const sharers = new Map<string, Instruction[]>();
    for (const resource of resourcesOf(this.module)) {
      const others = sharers.get(placeOf(resource));
      if (others) others.push(resource);
      else sharers.set(placeOf(resource), [resource]);
    }
    for (const [place, resources] of sharers) {
      if (new Set(resources.map((resource): unknown => this.origins.get(resource))).size === 1) continue;
      // A later flag may part them again.
      const stillCollide = (): boolean => new Set(resources.map(placeOf)).size < resources.length;
      context.warn(`${cause} puts ${resources.map(describe).join(" and ")} on one binding: ${place}`, stillCollide);
    }
  }
}

function placeOf(resource: Instruction): string {
  return `set ${setOf(resource)}, binding ${bindingOf(resource)}`;
}

/** A block without an instance name is known by its type's. */
function describe(resource: Instruction): string {
  const type = pointeeOf(resource.valueType);
  return nameOf(resource) || (type && nameOf(innermostElement(type))) || labelOf(resource);
}
