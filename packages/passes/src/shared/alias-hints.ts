import { Capability, type Instruction, MemoryAccess, type Module, Op } from "@spirvana/ir";

const ALIAS_HINTS: number = MemoryAccess.AliasScopeINTELMask | MemoryAccess.NoAliasINTELMask;

/**
 * Must precede any renumbering. On a copy, spirv-val takes the id of a list of alias scopes for a second mask, and so
 * accepts the module only while that id happens to be a harmless one.
 */
export function dropAliasHintsOfCopies({ capabilities, globals }: Module): void {
  if (!capabilities.has(Capability.MemoryAccessAliasingINTEL)) return;
  const isList = ({ op }: Instruction): boolean => op === Op.AliasScopeListDeclINTEL;
  for (const user of new Set(globals.filter(isList).flatMap((list): Instruction[] => list.users()))) {
    if (user.op !== Op.CopyMemory && user.op !== Op.CopyMemorySized) continue;
    const secondMask = user.literal(0) & MemoryAccess.Aligned ? 2 : 1;
    const literals = user.literals.map((word, at): number =>
      at === 0 || at === secondMask ? word & ~ALIAS_HINTS : word,
    );
    user.rewrite(
      user.op,
      user.args().filter((value): boolean => !isList(value)),
      literals,
    );
  }
}
