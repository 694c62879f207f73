import { decode, encode, type Instruction, type Module, verify } from "@spirvana/ir";
import type { Random } from "@spirvana/numeric/internal";
import { bodyInstructions } from "../builder.js";
import { requireAmount, requireOneOf, requireSeed } from "../options.js";
import { EchoingRandom } from "../random.js";
import { carryingForm, findPairType } from "./carry.js";
import { KINDS, type Kind, TRANSFORMATIONS } from "./kinds.js";
import { LogError } from "./log.js";
import { addressOf, applyIfApplicable, applyTo, hasRoomFor, type Step, suits } from "./step.js";

/** What `fuzz` does. */
export interface FuzzOptions {
  readonly seed: number;
  /** How many transformations to apply. The default is 40. */
  readonly count?: number | undefined;
  /** The kinds to draw from. The default is all. */
  readonly kinds?: readonly Kind[] | undefined;
}

/** A module that means the same as another, and the steps that lead to it. */
export interface Variant {
  readonly binary: Uint8Array;
  readonly steps: Step[];
}

/** Ids left free after each step, so that it still fits if it has to declare the types of a step that was taken out. */
const SPARE_IDS: number = 16;

/**
 * Applies random transformations. The same input and options give the same bytes. There are fewer steps than were
 * asked for only if nothing more applies, and one more if the last needed its type declared.
 *
 * It throws a `SpirvError` on bad input, and a `RangeError` on a bad option.
 */
export function fuzz(bytes: Uint8Array, { seed, count = 40, kinds = KINDS }: FuzzOptions): Variant {
  requireSeed(seed);
  requireAmount("count", count);
  if (!Array.isArray(kinds)) throw new RangeError("kinds must be a list of names");
  for (const kind of kinds) requireOneOf("a kind", kind, KINDS);
  const module = readValid(bytes);
  const random = new EchoingRandom(seed);
  const steps: Step[] = [];
  const take = (kind: Kind, subject: Instruction): void => {
    const choices = TRANSFORMATIONS[kind].isElementary ? {} : { seed: random.word() };
    const step = { kind, ...addressOf(subject), fresh: module.idBound + SPARE_IDS, ...choices };
    applyTo(subject, step, module);
    steps.push(step);
  };
  while (steps.length < count && hasRoomFor(module.idBound + 3 * SPARE_IDS)) {
    const choice = choose(
      module,
      random,
      steps.length === count - 1 ? withLayoutFirst(kinds, random) : random.shuffled(kinds),
    );
    if (!choice) break;
    const [kind, subject] = choice;
    if (kind === "carry-arithmetic" && !findPairType(subject.valueType)) take("add-pair-type", subject.valueType);
    take(kind, subject);
  }
  return { binary: encode(module), steps };
}

/** Any later change of control flow undoes a new order of blocks, so the last step favours one. */
function withLayoutFirst(kinds: readonly Kind[], random: Random): Kind[] {
  const shuffled = random.shuffled(kinds);
  return kinds.includes("reorder-blocks") && random.chance(0.3) ? ["reorder-blocks", ...shuffled] : shuffled;
}

/** The first of the kinds that applies anywhere, with a random place where it does. */
function choose(module: Module, random: Random, kinds: readonly Kind[]): [Kind, Instruction] | undefined {
  const body = bodyInstructions(module);
  for (const kind of kinds) {
    const places = TRANSFORMATIONS[kind].isOnType ? module.globals : body;
    const start = random.below(places.length);
    for (let at = 0; at < places.length; at++) {
      const subject = places[(start + at) % places.length] as Instruction;
      const lacksOnlyItsType = kind === "carry-arithmetic" && carryingForm(subject) && isReached(subject);
      if (lacksOnlyItsType || suits(kind, subject, module)) return [kind, subject];
    }
  }
  return undefined;
}

function isReached({ block }: Instruction): boolean {
  return !!block?.fn.dominators.isReachable(block);
}

/**
 * Applies saved steps to the module that they were made for, which gives the bytes that `fuzz` gave.
 *
 * It throws a `SpirvError` on a bad module and a `LogError` on a step that does not apply.
 */
export function replay(bytes: Uint8Array, steps: readonly Step[]): Uint8Array {
  const variant = replayApplicable(bytes, steps);
  const at = steps.findIndex((step: Step, index: number): boolean => step !== variant.steps[index]);
  if (at >= 0)
    throw new LogError(`step ${at + 1} (${steps[at]?.kind}) does not apply: was the log made for another module?`);
  return variant.binary;
}

/** Replays the steps that apply, and leaves out the others. */
export function replayApplicable(bytes: Uint8Array, steps: readonly Step[]): Variant {
  const module = readValid(bytes);
  const applied = steps.filter((step: Step): boolean => applyIfApplicable(step, module));
  return { binary: encode(module), steps: applied };
}

export function readValid(bytes: Uint8Array): Module {
  const module = decode(bytes);
  verify(module);
  return module;
}
