import { Decoration, Op } from "../grammar/generated/enums.js";
import { stringToWords, wordsToString } from "../strings.js";
import { type Instruction, sameWords, surviving } from "./instruction.js";
import { NONE } from "./lists.js";

/** The `member` of a name or decoration that is about the whole target. */
export const WHOLE: number = -1;

/** An `OpName` or `OpMemberName`, left as words because few are ever read. The newest comes first. */
export interface Name {
  readonly member: number;
  readonly words: readonly number[];
  readonly next: Name | null;
}

/** One decoration, as it hangs on its target. */
export interface Annotation {
  /** The instruction that spells it: `OpDecorate`, `OpMemberDecorateString` and so on. */
  readonly op: Op;
  readonly member: number;
  readonly kind: Decoration;
  /** The parameters. */
  readonly literals: readonly number[];
  readonly ids: readonly Instruction[];
}

/** The debug name of an instruction, or of a member of a struct type. */
export function nameOf(inst: Instruction, member: number = WHOLE): string | undefined {
  for (let name = inst.names; name !== null; name = name.next)
    if (name.member === member) return wordsToString(name.words);
  return undefined;
}

/** Gives an instruction, or a member of a struct type, a debug name. */
export function setName(inst: Instruction, name: string, member: number = WHOLE): void {
  inst.names = { member, words: stringToWords(name), next: inst.names };
}

/** A decoration of an instruction, or of a member of a struct type. */
export function decorationOf(inst: Instruction, kind: Decoration, member: number = WHOLE): Annotation | undefined {
  const { decorations } = inst;
  for (let i = 0; i < decorations.length; i++) {
    const annotation = decorations[i] as Annotation;
    if (annotation.kind === kind && annotation.member === member) return annotation;
  }
  return undefined;
}

/** Whether the instruction itself, rather than a member, has the decoration. */
export function hasDecoration(inst: Instruction, kind: Decoration): boolean {
  return inst.decorations.length !== 0 && decorationOf(inst, kind) !== undefined;
}

/** The number by which the host sets a specialization constant, if it has one. */
export function specIdOf(constant: Instruction): number | undefined {
  return decorationOf(constant, Decoration.SpecId)?.literals[0];
}

/** Gives an instruction, or a member of a struct type, a decoration, in place of any of that kind that it had. */
export function decorate(
  inst: Instruction,
  kind: Decoration,
  literals: readonly number[] = NONE,
  member: number = WHOLE,
): void {
  undecorate(inst, kind, member);
  const op = member === WHOLE ? Op.Decorate : Op.MemberDecorate;
  inst.decorations = [...inst.decorations, { op, member, kind, literals, ids: NONE }];
}

/** Takes a decoration off an instruction or a member, if it has it. */
export function undecorate(inst: Instruction, kind: Decoration, member: number = WHOLE): void {
  if (decorationOf(inst, kind, member) === undefined) return;
  inst.decorations = inst.decorations.filter((old: Annotation): boolean => old.kind !== kind || old.member !== member);
}

/** Whether two instructions have the same decorations, in any order. */
export function sameDecorations(left: Instruction, right: Instruction): boolean {
  if (left.decorations === right.decorations) return true;
  return includesAll(left.decorations, right.decorations) && includesAll(right.decorations, left.decorations);
}

function includesAll(outer: readonly Annotation[], inner: readonly Annotation[]): boolean {
  return inner.every((a: Annotation): boolean => outer.some((b: Annotation): boolean => sameAnnotation(a, b)));
}

export function sameAnnotation(a: Annotation, b: Annotation): boolean {
  return (
    a.kind === b.kind &&
    a.member === b.member &&
    sameWords(a.literals, b.literals) &&
    a.ids.every((id: Instruction, index: number): boolean => id === b.ids[index])
  );
}

/** Text that is the same for two decorations just when they are. */
export function spellAnnotation({ kind, member, literals, ids }: Annotation): string {
  return `${kind}/${member}/${literals}/${ids.map((id: Instruction): number | undefined => surviving(id)?.id)}`;
}

/**
 * Whether an instruction that only moves values may be bypassed. Losing its precision or its fast-math flags is
 * harmless, as what it moves is then left as it was; losing `NonUniform` miscompiles.
 */
export function isTransparent({ decorations }: Instruction): boolean {
  return decorations.length === 0 || decorations.every(isHarmlessOnMove);
}

function isHarmlessOnMove({ kind }: Annotation): boolean {
  return kind === Decoration.RelaxedPrecision || kind === Decoration.FPFastMathMode;
}
