import { type Annotation, type Instruction, WHOLE } from "@spirvana/ir";

/**
 * Leaves a struct type only the given members, with their names and decorations. Returns the new index of each.
 * Whatever indexes or builds the struct is left to the caller.
 */
export function keepMembers(struct: Instruction, kept: readonly number[]): ReadonlyMap<number, number> {
  const places = new Map(kept.map((member: number, place: number): [number, number] => [member, place]));
  places.set(WHOLE, WHOLE);
  struct.setArgs(kept.map((member: number): Instruction => struct.arg(member)));
  struct.decorations = struct.decorations.flatMap((annotation: Annotation): Annotation[] => {
    const member = places.get(annotation.member);
    return member === undefined ? [] : [{ ...annotation, member }];
  });

  const oldestLast: NonNullable<Instruction["names"]>[] = [];
  for (let name = struct.names; name; name = name.next) oldestLast.push(name);
  struct.names = null;
  for (const { member: old, words } of oldestLast.reverse()) {
    const member = places.get(old);
    if (member !== undefined) struct.names = { member, words, next: struct.names };
  }
  return places;
}
