import { Decoration, type Instruction, laneCount, nameOf, scalarOf } from "@spirvana/ir";
import { sameWords } from "@spirvana/ir/internal";
import { spellType } from "../spell-type.js";
import { accessesOf } from "./accesses.js";
import type { Boundary } from "./stage.js";
import { placeOf, type Slot, slotsByPlace, type Varying } from "./varyings.js";

/** Says of each input that is read, and that no output fits, what is wrong. */
export function mismatches(
  [producer, consumer]: Boundary,
  outputs: readonly Varying[],
  inputs: readonly Varying[],
): string[] {
  const written = slotsByPlace(outputs);
  return inputs.flatMap((input): string | [] => {
    const read = new Set(accessesOf(input).flatMap(({ slots }): readonly Slot[] => slots));
    const slot = input.slots.find((each): boolean => read.has(each) && !fits(written.get(placeOf(each)), each));
    if (slot === undefined) return [];
    const output = written.get(placeOf(slot));
    const given = output ? describe(output) : "nothing";
    return `${placeOf(slot)}: ${producer.name} writes ${given}, but ${consumer.name} reads ${describe(slot)}`;
  });
}

/** An input may leave out the last lanes of a vector, as Vulkan 1.3 allows. */
function fits(output: Slot | undefined, input: Slot): boolean {
  if (output === undefined || isPerPrimitive(output) !== isPerPrimitive(input)) return false;
  return isSameScalar(scalarOf(output.type), scalarOf(input.type)) && laneCount(output.type) >= laneCount(input.type);
}

function isSameScalar(left: Instruction, right: Instruction): boolean {
  return left.op === right.op && sameWords(left.literals, right.literals);
}

function isPerPrimitive({ decorations }: Slot): boolean {
  return decorations.has(Decoration.PerPrimitiveEXT);
}

function describe(slot: Slot): string {
  const { type, varying } = slot;
  const name = nameOf(varying.variable);
  const whole = type === varying.type ? "" : ` in ${spellType(varying.type)}`;
  return `${spellType(type)}${isPerPrimitive(slot) ? " per primitive" : ""}${whole}${name ? ` (${name})` : ""}`;
}
