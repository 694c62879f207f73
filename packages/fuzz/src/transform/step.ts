import { type Instruction, instructionsOf, LIMITS, type Module } from "@spirvana/ir";
import { EchoingRandom } from "../random.js";
import { type Kind, TRANSFORMATIONS } from "./kinds.js";
import { blockOf } from "./transformation.js";

/** One transformation, as plain data. */
export interface Step {
  readonly kind: Kind;
  /** The id of the instruction or type to work on. */
  readonly id: number;
  /** For an instruction that has no id: how many places it comes after the instruction or label `id`. */
  readonly offset?: number;
  /** The first id to declare. Most kinds declare several, so it must not be below the module's id bound. */
  readonly fresh: number;
  /** Settles what the kind leaves open, such as which operand to replace. */
  readonly seed?: number;
}

/** No step declares more ids than this. */
const MOST_IDS: number = 4096;

/** Whether the step's precondition holds in a valid module, which it does not change. */
export function isApplicable(step: Step, module: Module): boolean {
  return subjectIfApplicable(step, module) !== undefined;
}

/** Applies a step in place, keeping the module valid and its meaning the same. It throws if the step does not apply. */
export function apply(step: Step, module: Module): void {
  if (!applyIfApplicable(step, module)) throw new Error(`${step.kind} does not apply to %${step.id}`);
}

export function applyIfApplicable(step: Step, module: Module): boolean {
  const subject = subjectIfApplicable(step, module);
  if (subject) applyTo(subject, step, module);
  return subject !== undefined;
}

export function applyTo(subject: Instruction, { kind, fresh, seed = 0 }: Step, module: Module): void {
  const { idBound } = module;
  module.idBound = fresh;
  TRANSFORMATIONS[kind].apply(subject, new EchoingRandom(seed), module);
  module.idBound = Math.max(idBound, module.idBound);
}

/** Whether a kind can work on this instruction, ids aside. */
export function suits(kind: Kind, subject: Instruction, module: Module): boolean {
  const { isOnType, appliesTo } = TRANSFORMATIONS[kind];
  const { block } = subject;
  const isInPlace = isOnType ? !block : !!block && subject !== block.label && block.fn.dominators.isReachable(block);
  return isInPlace && appliesTo(subject, module);
}

export function hasRoomFor(fresh: number): boolean {
  return fresh >= 1 && fresh + MOST_IDS <= LIMITS.idBound;
}

/** The `id` and `offset` that lead to an instruction. */
export function addressOf(inst: Instruction): Pick<Step, "id" | "offset"> {
  let offset = 0;
  let base: Instruction | null = inst;
  for (; base?.id === 0; base = base.previous) offset++;
  return offset === 0 ? { id: inst.id } : { id: (base ?? blockOf(inst).label).id, offset };
}

function subjectIfApplicable({ kind, id, offset = 0, fresh }: Step, module: Module): Instruction | undefined {
  const all = instructionsOf(module);
  const declaresFresh = (inst: Instruction): boolean =>
    inst.id === fresh || inst.location?.scope?.id === fresh || inst.location?.debugLine?.id === fresh;
  const isFresh = fresh >= module.idBound || (TRANSFORMATIONS[kind].isElementary && !all.some(declaresFresh));
  if (!isFresh || !hasRoomFor(fresh) || id === 0) return undefined;
  let subject = all.find((inst: Instruction): boolean => inst.id === id) ?? null;
  for (let rest = offset; subject && rest > 0; rest--) {
    subject = subject === subject.block?.label ? subject.block.first : subject.block && subject.next;
  }
  return subject && suits(kind, subject, module) ? subject : undefined;
}
