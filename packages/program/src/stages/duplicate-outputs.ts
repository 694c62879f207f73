import { bodyOf, Decoration, Effect, Effects, type Instruction, type Module, Op } from "@spirvana/ir";
import { type Access, accessesOf } from "./accesses.js";
import { placeOf, type Slot, type Varying } from "./varyings.js";

/**
 * For each output, by its first place, text that is the same for two just when they always hold the same: they are
 * given the same values in the same order, and nothing that could see them, such as emitting a vertex, comes between.
 */
export function outputHistories(module: Module, outputs: readonly Varying[]): Map<string, string> {
  const effects = new Effects(module);
  const moments = new Map<Instruction, { stretch: number; order: number }>();
  let stretch = 0;
  for (const inst of module.functions.flatMap(bodyOf)) {
    if (inst.op === Op.Store) moments.set(inst, { stretch, order: moments.size });
    else if (inst.next === null || effects.of(inst) & (Effect.Writes | Effect.Ordered)) stretch++;
  }
  const orderOf = ({ inst }: Access): number => moments.get(inst)?.order ?? 0;
  const spell = ({ inst, indices }: Access): string =>
    `${moments.get(inst)?.stretch}:${indices.map(({ id }): number => id)}=${inst.arg1.id}`;
  const histories = new Map<string, string>();
  for (const output of outputs) {
    const writes = accessesOf(output).filter(({ kind }): boolean => kind !== "load");
    if (output.slots.length === 0 || writes.some(({ kind }): boolean => kind === "other")) continue;
    const stores = writes.sort((a, b): number => orderOf(a) - orderOf(b)).map(spell);
    histories.set(placesOf(output), [kindOf(output), output.variable.optionalArg(0)?.id, ...stores].join(" "));
  }
  return histories;
}

/**
 * Has the next stage read one input of each set that get the same output, and says whether it did. Their decorations
 * must agree on both sides, as each is interpolated and rounded by its own.
 */
export function passOnDuplicates(inputs: readonly Varying[], histories: ReadonlyMap<string, string>): boolean {
  const originals = new Map<string, Instruction>();
  let changed = false;
  for (const input of inputs) {
    const { variable, slots } = input;
    const history = histories.get(placesOf(input));
    if (history === undefined || !variable.isUsed || slots.some(isVolatile)) continue;
    const key = `${kindOf(input)} ${history}`;
    const original = originals.get(key);
    if (original === undefined) originals.set(key, variable);
    else {
      variable.sendUsesTo(original);
      changed = true;
    }
  }
  return changed;
}

function isVolatile({ decorations }: Slot): boolean {
  return decorations.has(Decoration.Volatile);
}

function placesOf({ slots }: Varying): string {
  return slots.map(placeOf).join(";");
}

/** Its type and its decorations. Streams differ only in a decoration's operand. */
function kindOf({ variable, slots }: Varying): string {
  const stream = variable.decorations.find(({ kind }): boolean => kind === Decoration.Stream)?.literals[0];
  return `${variable.valueType.id} ${stream} ${slots.map(({ decorations }): string => [...decorations].sort().join()).join(";")}`;
}
