import { Op } from "../grammar/generated/enums.js";
import { LIMITS } from "../limits.js";
import { type Annotation, WHOLE } from "../module/annotations.js";
import type { Instruction } from "../module/instruction.js";
import { appended, NONE, wordList } from "../module/lists.js";
import type { InstructionReader } from "./instruction-reader.js";

export function readName(reader: InstructionReader): void {
  const target = reader.reference();
  const member = reader.op === Op.MemberName ? reader.word() : WHOLE;
  const words = reader.rest();
  if ((words.at(-1) ?? -1) >>> 24 !== 0) reader.fail("malformed", "a name has no terminating null");
  target.names = { member, words, next: target.names };
}

/** Hangs a decoration on its target. A group's decorations are copied to each of its targets. */
export function readDecoration(reader: InstructionReader): void {
  const inst = reader.read();
  const { op, literals } = inst;
  if (op === Op.DecorationGroup) return;
  const target = inst.arg(0);
  const ids = inst.argCount > 1 ? inst.args().slice(1) : NONE;
  inst.remove();
  if (op === Op.GroupDecorate || op === Op.GroupMemberDecorate) {
    if (target.op !== Op.DecorationGroup) reader.fail("invalid", `%${target.id} is not a decoration group`);
    reader.groupedDecorations += ids.length * target.decorations.length;
    reader.expectAtMost(reader.groupedDecorations, LIMITS.groupedDecorations, "decorations from groups");
    ids.forEach((member: Instruction, index: number): void => {
      if (member.op === Op.DecorationGroup) reader.fail("invalid", "a decoration group is applied to a group");
      for (const shared of target.decorations) add(member, onMember(shared, literals[index]));
    });
    return;
  }
  const skip = op === Op.Decorate || op === Op.DecorateId || op === Op.DecorateString ? 0 : 1;
  const member = skip ? inst.literal(0) : WHOLE;
  add(target, { op, member, kind: inst.literal(skip), literals: wordList(literals.slice(skip + 1)), ids });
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
