// What a run left behind, as JSON in the shape of its types.
import { nameOf } from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import { type Layout, partLayout, partOffset } from "../memory/layout.js";
import { HostMemory, type Memory } from "../memory/memory.js";
import { imageOfKey, texelAt } from "../memory/texels.js";
import { type Datum, isParts } from "../values/datum.js";
import { type Json, laneToJson } from "../values/json.js";
import type { ScalarType } from "../values/scalar-type.js";
import { partAt } from "./paths.js";

/** Of a longer array, only the elements that were written are shown. */
const LONGEST_LIST: number = 1024;

function writtenCells(memory: Memory): [offset: number, type: ScalarType][] {
  const cells: [number, ScalarType][] = [];
  memory.forEachWritten((offset, type) => cells.push([offset, type]));
  return cells.sort(([a], [b]) => a - b);
}

function members(struct: Layout, part: (index: number) => Json): Json {
  const names = tabulate(struct.count, (i: number): string => nameOf(struct.type, i) ?? "");
  const areUsable = !names.includes("") && new Set(names).size === names.length;
  return areUsable ? Object.fromEntries(names.map((name, i) => [name, part(i)])) : tabulate(struct.count, part);
}

export function valueToJson(layout: Layout, value: Datum): Json {
  if (!isParts(value)) return laneToJson(layout.scalar, value);
  const part = (i: number): Json => valueToJson(partLayout(layout, i), value[i] as Datum);
  return layout.kind === "struct" ? members(layout, part) : tabulate(value.length, part);
}

/** `written` holds the offsets that were written within this part. */
function shaped(memory: Memory, offset: number, layout: Layout, written: readonly number[]): Json {
  if (layout.kind === "leaf") return laneToJson(layout.scalar, memory.read(offset, layout.scalar));
  const byPart = new Map<number, number[]>();
  for (const at of written) {
    const index = partAt(layout, at - offset);
    if (index >= 0 && !byPart.get(index)?.push(at)) byPart.set(index, [at]);
  }
  const part = (i: number): Json =>
    shaped(memory, offset + partOffset(layout, i), partLayout(layout, i), byPart.get(i) ?? []);
  if (layout.kind === "struct") return members(layout, part);
  const size = memory instanceof HostMemory ? memory.source.size : undefined;
  const isSized = Number.isFinite(layout.count) || size === undefined;
  const length = isSized ? layout.count : Math.max(0, Math.floor((size - offset) / layout.stride));
  if (length <= LONGEST_LIST) return tabulate(length, part);
  const elements = Object.fromEntries([...byPart.keys()].map((i: number): [number, Json] => [i, part(i)]));
  return Number.isFinite(length) ? { ...elements, length } : elements;
}

function texels(memory: Memory): Json {
  const byPlace: Record<string, Json[]> = {};
  for (const [offset, type] of writtenCells(memory)) {
    const { coordinates, channel } = texelAt(offset);
    const lanes = byPlace[coordinates.join(",")] ?? [];
    lanes[channel] = laneToJson(type, memory.read(offset, type));
    byPlace[coordinates.join(",")] = lanes;
  }
  return byPlace;
}

function contents(memory: Memory): Json {
  if (imageOfKey(memory.key) !== undefined) return texels(memory);
  const cells = writtenCells(memory);
  if (memory.layout)
    return shaped(
      memory,
      0,
      memory.layout,
      cells.map(([offset]) => offset),
    );
  return Object.fromEntries(cells.map(([at, type]) => [at, `${type.name} ${laneToJson(type, memory.read(at, type))}`]));
}

export function wasWritten(memory: Memory): boolean {
  return writtenCells(memory).length !== 0;
}

/** The name of a memory, with the number of the invocation whose copy it is. */
export function labelOf({ name, key }: Memory): string {
  return name ? name + (/ #\d+$/.exec(key)?.[0] ?? "") : (imageOfKey(key) ?? key);
}

/** Memories by their names, or by their keys where a name is missing or taken. */
export function byName(memories: readonly Memory[]): Record<string, Json> {
  const named = new Map<string, Json>();
  for (const memory of memories) {
    const name = labelOf(memory);
    named.set(named.has(name) ? (imageOfKey(memory.key) ?? memory.key) : name, contents(memory));
  }
  return Object.fromEntries(named);
}
