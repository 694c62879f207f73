import { Decoration, type Instruction, laneCount, nameOf, scalarOf, widthOf } from "@spirvana/ir";
import { sameWords } from "@spirvana/ir/internal";
import { spellType } from "../spell-type.js";
import { accessesOf } from "./accesses.js";
import type { Boundary } from "./stage.js";
import { placeOf, type Slot, slotsByPlace, type Varying } from "./varyings.js";

/** Says what is wrong with each input that no output fits. One that is never read may also have no output at all. */
export function mismatches(
  [producer, consumer]: Boundary,
  outputs: readonly Varying[],
  inputs: readonly Varying[],
): string[] {
  const written = slotsByPlace(outputs);
  return inputs.flatMap((input): string | [] => {
    const read = new Set(accessesOf(input).flatMap(({ slots }): readonly Slot[] => slots));
    const isWrong = (each: Slot): boolean => {
      const output = written.get(placeOf(each));
      return output === undefined ? read.has(each) : !fits(output, each);
    };
    const slot = input.slots.find(isWrong);
    if (slot === undefined) return [];
    const output = written.get(placeOf(slot)) ?? [...written.values()].find((each): boolean => overlap(each, slot));
    const from = output && output.component !== slot.component ? ` from component ${output.component}` : "";
    const given = output ? describe(output) + from : "nothing";
    return `${placeOf(slot)}: ${producer.name} writes ${given}, but ${consumer.name} reads ${describe(slot)}`;
  });
}

/** An input may leave out the last lanes of a vector, as Vulkan 1.3 allows. */
function fits(output: Slot, input: Slot): boolean {
  if (isPerPrimitive(output) !== isPerPrimitive(input)) return false;
  return isSameScalar(scalarOf(output.type), scalarOf(input.type)) && laneCount(output.type) >= laneCount(input.type);
}

function overlap(left: Slot, right: Slot): boolean {
  const endOf = ({ component, type }: Slot): number => component + laneCount(type) * Math.ceil(widthOf(type) / 32);
  if (left.location !== right.location || left.isPatch !== right.isPatch) return false;
  return left.component < endOf(right) && right.component < endOf(left);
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
