import { Decoration, Op } from "../grammar/generated/enums.js";
import { type InstructionInfo, instructionInfo } from "../grammar/instructions.js";
import { LIMITS } from "../limits.js";
import { type Annotation, spellAnnotation, WHOLE } from "../module/annotations.js";
import type { Instruction } from "../module/instruction.js";
import { appended, NONE, wordList } from "../module/lists.js";
import type { InstructionReader } from "./instruction-reader.js";

export function readName(reader: InstructionReader): void {
  const target = reader.reference();
  const member = reader.op === Op.MemberName ? reader.word() : WHOLE;
  const words = reader.rest();
  let length = 0;
  while (length < words.length && (words[length] as number) >>> 24 !== 0) length++;
  if (length + 1 !== words.length) reader.fail("malformed", "a name does not end where its instruction does");
  target.names = { member, words, next: target.names };
}

/** Hangs a decoration on its target. A group's decorations wait for `settleGroups`. */
export function readDecoration(reader: InstructionReader): void {
  const { op } = reader;
  if (op === Op.DecorationGroup) {
    reader.read();
    return;
  }
  reader.readOperands(instructionInfo(op) as InstructionInfo);
  const { args, argCount, literals, literalCount } = reader;
  const target = args[0] as Instruction;
  const ids = argCount > 1 ? args.slice(1, argCount) : NONE;
  if (op === Op.GroupDecorate || op === Op.GroupMemberDecorate) {
    applyGroup(reader, target, ids, literals.slice(0, literalCount));
    return;
  }
  const skip = op === Op.Decorate || op === Op.DecorateId || op === Op.DecorateString ? 0 : 1;
  const member = skip === 0 ? WHOLE : (literals[0] as number);
  add(target, {
    op,
    member,
    kind: literals[skip] as number,
    literals: wordList(literals, skip + 1, literalCount),
    ids,
  });
}

function applyGroup(
  reader: InstructionReader,
  group: Instruction,
  targets: readonly Instruction[],
  members: readonly number[],
): void {
  if (group.op !== Op.DecorationGroup) reader.fail("invalid", `%${group.id} is not a decoration group`);
  reader.groupedDecorations += targets.length * group.decorations.length;
  reader.expectAtMost(reader.groupedDecorations, LIMITS.groupedDecorations, "decorations from groups");
  targets.forEach((target: Instruction, index: number): void => {
    if (target.op === Op.DecorationGroup) reader.fail("invalid", "a decoration group is applied to a group");
    const gained = reader.fromGroups.get(target) ?? [];
    reader.fromGroups.set(target, gained);
    for (const shared of group.decorations) gained.push(onMember(shared, members[index]));
  });
}

/**
 * Hangs the groups' decorations on their targets, once those are defined. A group may repeat what a target has, or say
 * what means nothing for it, where a decoration written out could not.
 */
export function settleGroups({ fromGroups }: InstructionReader): void {
  for (const [target, gained] of fromGroups) {
    const spelled = new Set(target.decorations.map(spellAnnotation));
    for (const annotation of gained) {
      const spelling = spellAnnotation(annotation);
      if (!spelled.has(spelling) && meansSomethingOn(target, annotation)) add(target, annotation);
      spelled.add(spelling);
    }
  }
}

function meansSomethingOn(target: Instruction, { kind, member }: Annotation): boolean {
  if (kind >= Decoration.RowMajor && kind <= Decoration.MatrixStride) {
    return kind === Decoration.ArrayStride || member !== WHOLE;
  }
  const isOfStructs = kind === Decoration.GLSLShared || kind === Decoration.GLSLPacked || kind === Decoration.CPacked;
  return !isOfStructs || target.op === Op.TypeStruct;
}

function onMember(annotation: Annotation, member: number | undefined): Annotation {
  if (member === undefined) return annotation;
  return {
    ...annotation,
    member,
    op: annotation.op === Op.DecorateString ? Op.MemberDecorateString : Op.MemberDecorate,
  };
}

function add(target: Instruction, annotation: Annotation): void {
  // Nothing shares these lists until reading is over, so they may still grow in place.
  target.decorations = appended(target.decorations, annotation);
}
