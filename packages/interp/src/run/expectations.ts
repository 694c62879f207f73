// Holds what a run left behind against what a test expects.
import { POISON, type Scalar } from "@spirvana/fold";
import { isBulk } from "../inputs/bulk.js";
import { isPicture, validatePicture } from "../inputs/pictures.js";
import type { Part } from "../inputs/targets.js";
import { type InputValue, Writer } from "../inputs/values.js";
import type { Execution } from "../machine/execution.js";
import { forEachScalar } from "../memory/layout.js";
import { HostMemory, type Memory } from "../memory/memory.js";
import { texelsKey } from "../memory/texels.js";
import { keyOfCopy } from "../program/keys.js";
import { labelOf } from "../report/outputs.js";
import { pathTo } from "../report/paths.js";
import { type Source, Stimulus } from "../stimulus/stimulus.js";
import { type Picture, scaleOf } from "../textures/texture.js";
import { type Leaf, toNumber } from "../values/datum.js";
import { InputError } from "../values/error.js";
import { type Json, laneToJson } from "../values/json.js";
import type { ScalarType } from "../values/scalar-type.js";
import { endOf, isImage } from "./contents.js";

/** An element that is not what was expected. */
export interface Unexpected {
  readonly what: string;
  readonly expected: Json;
  readonly found: Json;
}

/** How a run's results compare with `expect`. */
export interface Comparison {
  /** The scalars that were compared, and how many of them differ. */
  readonly compared: number;
  readonly different: number;
  /** The first ten that differ. */
  readonly first: readonly Unexpected[];
}

const SHOWN: number = 10;

/** The outputs of an earlier run serve as expectations, in which poison stands for any value. */
function withoutPoison(value: InputValue): InputValue {
  if (typeof value !== "object" || value === null || isBulk(value)) return value === "poison" ? null : value;
  if (Array.isArray(value)) return value.map(withoutPoison);
  return Object.fromEntries(Object.entries(value).map(([part, inner]) => [part, withoutPoison(inner)]));
}

/** What a part of a memory is expected to hold. */
export function expectedOf(name: string, part: Part, value: InputValue): Source {
  const wanted = new Stimulus(0);
  const writer = new Writer(wanted, part.target.packing);
  writer.put(wanted.source(part.key), part.offset, part.layout, withoutPoison(value), name);
  return wanted.source(isImage(part) ? texelsKey(part.key) : part.key);
}

export class Examiner {
  private readonly execution: Execution;
  private readonly tolerance: number;
  private readonly first: Unexpected[] = [];
  private compared: number = 0;
  private different: number = 0;

  constructor(execution: Execution, tolerance: number) {
    this.execution = execution;
    this.tolerance = tolerance;
  }

  get comparison(): Comparison {
    if (this.compared === 0) throw new InputError("the expectations hold no value to compare");
    return { compared: this.compared, different: this.different, first: this.first };
  }

  values(name: string, part: Part, copy: number, value: InputValue): void {
    const { storage, outputs } = this.execution;
    const key = isImage(part) ? texelsKey(part.key) : part.key;
    const memory = part.target.packing === "bytes" ? storage.resource(key) : outputs.get(keyOfCopy(key, copy));
    const { cells, bulks, size } = expectedOf(name, part, value);
    if (!memory) {
      this.note(false, () => ({ what: name, expected: "a value", found: "nothing" }));
      return;
    }
    const end = memory instanceof HostMemory && !isImage(part) ? endOf(memory, part) : Number.POSITIVE_INFINITY;
    if (size !== undefined && bulks.length !== 0 && size !== end) {
      this.note(false, () => ({
        what: `the bytes of ${name}`,
        expected: size - part.offset,
        found: end - part.offset,
      }));
    }
    for (const [offset, cell] of cells.byOffset) this.scalar(memory, name, offset, cell.type, cell.value, end);
    for (const bulk of bulks) {
      forEachScalar(part.layout, part.offset, Math.min(end, size ?? end), (offset, type): void => {
        const expected = bulk(offset, type);
        if (expected !== undefined) this.scalar(memory, name, offset, type, expected, end);
      });
    }
  }

  overrun(name: string): void {
    this.note(false, () => ({ what: name, expected: "no more elements", found: "a write past them" }));
  }

  /** Notes the outputs, and the elements of long arrays and images, that are there and were not expected at all. */
  surplus(path: string, found: unknown, expected: unknown): void {
    if (isBulk(expected) || isPicture(expected)) return;
    if (typeof found !== "object" || found === null || typeof expected !== "object" || expected === null) return;
    for (const [key, part] of Object.entries(found)) {
      const what = path === "" ? key : /^\d/.test(key) ? `${path}[${key}]` : `${path}.${key}`;
      if (Object.hasOwn(expected, key)) this.surplus(what, part, Reflect.get(expected, key));
      else this.note(false, () => ({ what, expected: "nothing", found: JSON.stringify(part) }));
    }
  }

  /** A picture of integers is met by any float that rounds to it. */
  picture(name: string, found: Picture, expected: Picture): void {
    validatePicture(expected, name);
    const [size, wanted] = [found, expected].map(({ width, height }): string => `${width} x ${height}`) as [
      string,
      string,
    ];
    if (size !== wanted) {
      this.note(false, () => ({ what: `the size of ${name}`, expected: wanted, found: size }));
      return;
    }
    const scale = found.data instanceof Float32Array ? scaleOf(expected) : 1;
    for (const [i, number] of found.data.entries()) {
      const own = scale === 1 ? number : Math.round(Math.min(Math.max(number, 0), 1) * scale);
      const other = expected.data[i] as number;
      this.note(this.isNear(own / scale, other / scale), () => ({
        what: `${name}[${(i >> 2) % found.width}, ${Math.floor(i / 4 / found.width)}].${"rgba"[i % 4]}`,
        expected: other,
        found: own,
      }));
    }
  }

  private scalar(memory: Memory, name: string, offset: number, type: ScalarType, expected: Leaf, end: number): void {
    const found = offset < end ? memory.read(offset, type) : undefined;
    const areFloats = type.format !== null && found !== undefined && found !== POISON;
    const isMet =
      found === expected ||
      (areFloats && this.isNear(toNumber(type, found as Scalar), toNumber(type, expected as Scalar)));
    this.note(isMet, () => ({
      what: (memory.name ? labelOf(memory) : name) + pathTo(memory, offset),
      expected: laneToJson(type, expected),
      found: found === undefined ? "nothing" : laneToJson(type, found),
    }));
  }

  private isNear(found: number, expected: number): boolean {
    if (!Number.isFinite(expected)) return Object.is(found, expected);
    return Math.abs(found - expected) <= this.tolerance * Math.max(1, Math.abs(expected));
  }

  private note(isMet: boolean, describe: () => Unexpected): void {
    this.compared++;
    if (!isMet && this.different++ < SHOWN) this.first.push(describe());
  }
}
