// The variables and kernel arguments that inputs and expectations can name.
import { type Instruction, nameOf, StorageClass, storageOf } from "@spirvana/ir";
import { argumentLayout } from "../machine/variables.js";
import { type Layout, type Layouts, type Packing, partLayout, partOffset } from "../memory/layout.js";
import { argumentKey, blockNameOf, contentsOf, keyOf, sourceNameOf } from "../program/keys.js";
import type { Program } from "../program/program.js";
import { InputError } from "../values/error.js";

export interface Target {
  readonly key: string;
  /** Its own name, then that of its block. */
  readonly names: readonly string[];
  readonly packing: Packing;
  readonly layout: (layouts: Layouts) => Layout;
}

/** A target, or the part of one that a path such as `data.values` leads to. */
export interface Part {
  readonly target: Target;
  /** Of the memory that holds it, which an element of an array of descriptors has to itself. */
  readonly key: string;
  readonly offset: number;
  readonly layout: Layout;
}

const STAGE_VARIABLES: readonly StorageClass[] = [
  StorageClass.Input,
  StorageClass.Output,
  StorageClass.IncomingRayPayloadKHR,
  StorageClass.IncomingCallableDataKHR,
  StorageClass.HitAttributeKHR,
  StorageClass.TaskPayloadWorkgroupEXT,
];

/** Everything that a run reads, or everything that it leaves behind. Buffers and images are both. */
export function targetsOf({ library, entry, root }: Program, side: "input" | "output"): Target[] {
  const [own, other] =
    side === "input" ? [StorageClass.Input, StorageClass.Output] : [StorageClass.Output, StorageClass.Input];
  const variables = library.variables.flatMap((variable: Instruction): Target[] => {
    const [key, storage, type] = [keyOf(variable), storageOf(variable), contentsOf(variable)];
    const isForeign = storage === own && !entry.interface.includes(variable);
    if (key === undefined || !type || storage === other || isForeign) return [];
    const packing = STAGE_VARIABLES.includes(storage) ? "slots" : "bytes";
    const layout = (layouts: Layouts): Layout =>
      packing === "slots" ? layouts.of(type, packing) : layouts.ofResource(type);
    return [{ key, names: [sourceNameOf(variable), blockNameOf(variable)], packing, layout }];
  });
  const parameters = root.parameters.map(
    (parameter: Instruction, index: number): Target => ({
      key: argumentKey(index),
      names: [nameOf(parameter) ?? ""],
      packing: "bytes",
      layout: (layouts) => argumentLayout((type) => layouts.of(type, "bytes"), parameter.valueType),
    }),
  );
  return [...parameters, ...variables];
}

/** The member of a struct or the element of an array that a name or a number stands for, or -1. */
export function partNamed(layout: Layout, field: string): number {
  const named = layout.kind === "struct" ? layout.parts.findIndex((_, i) => nameOf(layout.type, i) === field) : -1;
  const index = named < 0 && /^\d+$/.test(field) ? Number(field) : named;
  return index < layout.count ? index : -1;
}

function follow(target: Target, layouts: Layouts, path: string): Part | undefined {
  let [key, offset, layout] = [target.key, 0, target.layout(layouts)];
  for (const field of path.split(/[.[\]]/).filter(Boolean)) {
    const index = partNamed(layout, field);
    if (index < 0) return undefined;
    if (layout.kind === "descriptors") key += `[${index}]`;
    [offset, layout] = [offset + partOffset(layout, index), partLayout(layout, index)];
  }
  return { target, key, offset, layout };
}

/** Finds targets by key or name, their parts by path, and the members of a block by their names alone, as GLSL does. */
export class Directory {
  readonly targets: readonly Target[];
  private readonly side: string;
  private readonly layouts: Layouts;

  constructor(program: Program, side: "input" | "output", layouts: Layouts) {
    this.targets = targetsOf(program, side);
    this.side = side;
    this.layouts = layouts;
  }

  find(label: string): Part {
    const { targets, side, layouts } = this;
    const spellings = [0, 1, 2].flatMap((rank: number) =>
      targets.map((target: Target): [Target, string] => [target, [target.key, ...target.names][rank] ?? ""]),
    );
    const exact = spellings.find(([, name]): boolean => name === label && name !== "");
    if (exact) return follow(exact[0], layouts, "") as Part;
    for (const [target, name] of spellings) {
      const path = label.slice(name.length);
      const part = name !== "" && label.startsWith(name) && /^[.[]/.test(path) && follow(target, layouts, path);
      if (part) return part;
    }
    const members = /^[a-z_]/i.test(label) ? targets.flatMap((target) => follow(target, layouts, label) ?? []) : [];
    if (members.length === 1) return members[0] as Part;
    const known = (members.length === 0 ? targets : members.map(({ target }: Part): Target => target))
      .map(({ key, names: [name] }: Target): string => (name ? `${name} (${key})` : key))
      .join(", ");
    throw new InputError(
      members.length === 0
        ? `there is no ${side} ${JSON.stringify(label)}; the ${side}s are ${known || "none"}`
        : `${JSON.stringify(label)} is a member of each of ${known}`,
    );
  }
}
