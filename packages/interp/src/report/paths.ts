import { type Instruction, nameOf } from "@spirvana/ir";
import { type Layout, partLayout, partOffset } from "../memory/layout.js";
import type { Memory } from "../memory/memory.js";
import { imageOfKey, texelAt } from "../memory/texels.js";

/** The part that holds an offset, or -1. */
export function partAt(layout: Layout, offset: number): number {
  if (layout.kind === "struct") {
    const start = Math.max(...layout.offsets.filter((candidate: number): boolean => candidate <= offset));
    return layout.offsets.indexOf(start);
  }
  const element = partLayout(layout, 0);
  // The columns of a row-major matrix are interleaved.
  const within = element.stride > layout.stride ? offset % element.stride : offset;
  const index = Math.floor(within / layout.stride);
  return index < layout.count ? index : -1;
}

/** How a shader would name the scalar at an offset, or the part of some `type`: `.lights[2].color[0]`. */
export function pathTo(memory: Memory, offset: number, type?: Instruction): string {
  if (imageOfKey(memory.key) !== undefined) {
    const { coordinates, channel } = texelAt(offset);
    return `[${coordinates.join(", ")}].${"rgba"[channel]}`;
  }
  let [layout, rest, path] = [memory.layout, offset, ""];
  const isThere = (): boolean => layout?.kind === "leaf" || (layout?.type === type && rest === 0);
  while (layout && !isThere()) {
    const index = partAt(layout, rest);
    if (!(index >= 0)) break;
    const name = layout.kind === "struct" && nameOf(layout.type, index);
    path += name ? `.${name}` : `[${index}]`;
    rest -= partOffset(layout, index);
    layout = partLayout(layout, index);
  }
  return layout && isThere() && rest === 0 ? path : ` at byte ${offset}`;
}
