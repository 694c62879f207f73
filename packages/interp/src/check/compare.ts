// Holds what two runs left behind against each other.
import { type FloatMode, Liberty, POISON } from "@spirvana/fold";
import type { Bits } from "@spirvana/numeric";
import { mix } from "@spirvana/numeric/internal";
import type { Execution, ShaderEvent } from "../machine/execution.js";
import type { Memory } from "../memory/memory.js";
import { isNumber, type Leaf } from "../values/datum.js";
import type { ScalarType } from "../values/scalar-type.js";

/** All that can be seen of a run, by keys that are the same for both modules. */
export type Observations = ReadonlyMap<string, Memory>;

/** A scalar that the second run got wrong, unless the first could have given it too. */
export interface Mismatch {
  readonly key: string;
  /** Of the first run if it has one, and else of the second. */
  readonly memory: Memory;
  readonly offset: number;
  readonly type: ScalarType;
  readonly before: Leaf;
  readonly after: Leaf;
}

/** The first event in which an invocation differs. */
export interface EventMismatch {
  readonly invocation: number;
  readonly index: number;
  readonly before: string;
  readonly after: string;
}

export function eventLabel(invocation: number, index: number): string {
  return `event ${index} of invocation ${invocation}`;
}

export function observe(execution: Execution): Observations {
  // Events come first, as a difference in one is most often the cause of the others.
  const observations = new Map<string, Memory>();
  for (const [invocation, events] of execution.events) {
    events.forEach(({ name, values }: ShaderEvent, index: number): void => {
      for (const memory of values)
        observations.set(`${memory.key} of ${name}, ${eventLabel(invocation, index)}`, memory);
    });
  }
  for (const [key, memory] of execution.outputs) observations.set(`output ${key}`, memory);
  for (const [key, memory] of execution.storage.resources) observations.set(key, memory);
  return observations;
}

/** A run that never touched a memory left it as it was. */
export function valueAt(
  observations: Observations,
  { key, memory, offset, type }: Omit<Mismatch, "before" | "after">,
): Leaf {
  return (observations.get(key) ?? memory.backing).read(offset, type);
}

export function compareEvents(before: Execution, after: Execution): EventMismatch | null {
  for (const invocation of new Set([...before.events.keys(), ...after.events.keys()])) {
    const [first = [], second = []] = [before.events.get(invocation), after.events.get(invocation)];
    for (let index = 0; index < first.length || index < second.length; index++) {
      const [a = "nothing", b = "nothing"] = [first[index]?.name, second[index]?.name];
      if (a !== b) return { invocation, index, before: a, after: b };
    }
  }
  return null;
}

export function isNaNOf({ format }: ScalarType, value: Leaf): boolean {
  return format !== null && isNumber(value) && format.isNaN(value);
}

const DIGESTED: number = 64;

/**
 * Compares each scalar that either run wrote. `agreements` counts the defined ones that are alike, and `digest` is a hash
 * of the values that occur among the first run's.
 */
export function compareValues(
  before: Execution,
  after: Execution,
  float: FloatMode,
): { agreements: number; digest: number; mismatches: Mismatch[] } {
  const [first, second] = [observe(before), observe(after)];
  const mismatches: Mismatch[] = [];
  let agreements = 0;
  const values = new Set<Leaf>();
  const areFreeZeros = ({ format }: ScalarType, a: Leaf, b: Leaf): boolean =>
    float !== "exact" &&
    format !== null &&
    isNumber(b) &&
    format.isZero(a as Bits) &&
    format.isZero(b) &&
    (before.program.liberties.grantedAtWidth(format.width) & Liberty.NSZ) !== 0;

  for (const [key, memory] of new Map([...second, ...first])) {
    const seen = new Set<number>();
    const visit = (offset: number, type: ScalarType): void => {
      const place = { key, memory, offset, type };
      const a = valueAt(first, place);
      if (a === POISON || type.kind === "handle" || typeof a === "object") return;
      const b = valueAt(second, place);
      if (values.size < DIGESTED && !isNaNOf(type, a))
        values.add(a === type.format?.negativeZero ? type.format.zero : a);
      // A NaN is most often a sign that the inputs were unfit, and shows little.
      if (isNaNOf(type, a) && isNaNOf(type, b)) agreements += Number(float === "exact");
      else if (a === b || areFreeZeros(type, a, b)) agreements++;
      else mismatches.push({ ...place, before: a, after: b });
    };
    first.get(key)?.forEachWritten((offset, type) => {
      seen.add(offset * 16 + type.size);
      visit(offset, type);
    });
    second.get(key)?.forEachWritten((offset, type) => {
      if (!seen.has(offset * 16 + type.size)) visit(offset, type);
    });
  }
  return {
    agreements,
    digest: [...values].reduce((sum: number, value) => sum ^ mix(1, Number(value) % 0xfffffffb), 0),
    mismatches,
  };
}
