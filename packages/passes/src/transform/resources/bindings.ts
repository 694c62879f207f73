import {
  Decoration,
  decorate,
  decorationOf,
  type EntryPoint,
  type Instruction,
  isVariable,
  type Module,
  Op,
  pointeeOf,
} from "@spirvana/ir";
import { innermostElement } from "@spirvana/ir/internal";
import { OptionError } from "../../runner/options.js";
import { type ModulePass, modulePass, type PassContext } from "../../runner/pass.js";
import { Reach } from "../entry-points.js";
import { BindingHistory } from "./collisions.js";
import { bindingOf, resourcesOf, setOf } from "./descriptors.js";

/** Moves every resource of one descriptor set to another, given as `FROM:TO`. */
export function switchDescriptorSet(value: string): ModulePass {
  const [from, to] = (/^(\d+):(\d+)$/.exec(value) ?? []).slice(1).map(Number);
  if (from === undefined || to === undefined || Math.max(from, to) > 0xffffffff) {
    throw new OptionError(`expected two descriptor sets as FROM:TO, but found ${value}`);
  }
  return modulePass("switch-descriptorset", (module: Module, context: PassContext): boolean => {
    const history = new BindingHistory(module);
    const moved = module.globals.filter(
      (inst: Instruction): boolean =>
        isVariable(inst) && decorationOf(inst, Decoration.DescriptorSet)?.literals[0] === from,
    );
    for (const variable of moved) decorate(variable, Decoration.DescriptorSet, [to]);
    history.warnOfCollisions(context, `moving set ${from}`);
    return moved.length !== 0 && from !== to;
  });
}

/**
 * Raises bindings until no entry point uses two resources with the same set and binding.
 *
 * Resources keep their order, with a sampler after whatever shared its binding, and each takes the lowest binding that
 * is not below its own and is above those before it in every entry point that uses it.
 */
export const resolveBindingConflicts: ModulePass = modulePass(
  "resolve-binding-conflicts",
  (module: Module): boolean => {
    const reach = new Reach(module);
    // For each resource, the first free binding of each set in each entry point that uses it.
    const users = new Map(resourcesOf(module).map((resource): [Instruction, Map<number, number>[]] => [resource, []]));
    module.entryPoints.forEach((entry: EntryPoint): void => {
      const firstFree = new Map<number, number>();
      for (const variable of reach.variables(entry)) users.get(variable)?.push(firstFree);
    });

    let changed = false;
    for (const [resource, entries] of [...users].sort(([a], [b]): number => compareResources(a, b))) {
      const set = setOf(resource);
      let binding = bindingOf(resource);
      for (const firstFree of entries) binding = Math.max(binding, firstFree.get(set) ?? 0);
      for (const firstFree of entries) firstFree.set(set, binding + 1);
      if (binding === bindingOf(resource)) continue;
      decorate(resource, Decoration.Binding, [binding]);
      changed = true;
    }
    return changed;
  },
);

function compareResources(a: Instruction, b: Instruction): number {
  return bindingOf(a) - bindingOf(b) || Number(isSampler(a)) - Number(isSampler(b)) || a.id - b.id;
}

function isSampler(resource: Instruction): boolean {
  const type = pointeeOf(resource.valueType);
  return type !== null && innermostElement(type).op === Op.TypeSampler;
}
