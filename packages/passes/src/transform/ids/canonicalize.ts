import { type Instruction, instructionsOf, LIMITS, type Module, WHOLE } from "@spirvana/ir";
import { mixHash, settleGlobals } from "@spirvana/ir/internal";
import { type ModulePass, modulePass } from "../../runner/pass.js";
import { dropAliasHintsOfCopies } from "../../shared/alias-hints.js";

/** Ids below this go to globals. Most ids then fit in two bytes, which is what compressors like. */
const GLOBAL_IDS: number = 4096;
const LOCAL_IDS: number = 28_672;

/**
 * Gives each result an id that depends on what it is and not on where it stands, so that modules with code in common
 * have bytes in common and compress better together.
 *
 * An id is a hash of a global's name, or else of the instruction with its global operands and the opcodes of its other
 * ones: looking further made real shaders compress worse. Where an id is taken the next free one is used.
 */
export const canonicalizeIds: ModulePass = modulePass("canonicalize-ids", (module: Module): boolean => {
  dropAliasHintsOfCopies(module);
  const results = instructionsOf(module).filter((inst: Instruction): boolean => inst.id !== 0);
  const globals = new Map<Instruction, number>();
  for (const inst of results) if (!inst.block) globals.set(inst, hashName(inst) ?? hashShape(inst, globals));
  const wantedBy = (inst: Instruction): number => {
    const hash = (globals.get(inst) ?? hashShape(inst, globals)) >>> 0;
    return inst.block ? GLOBAL_IDS + (hash % LOCAL_IDS) : 1 + (hash % (GLOBAL_IDS - 1));
  };

  // A module near the limit on ids has no room for gaps.
  const isCrowded = results.length + GLOBAL_IDS + LOCAL_IDS > LIMITS.idBound / 2;
  const pool = new IdPool();
  let changed = false;
  module.idBound = 1;
  for (const inst of results) {
    const id = pool.take(isCrowded ? 1 : wantedBy(inst));
    changed ||= id !== inst.id;
    inst.id = id;
    module.idBound = Math.max(module.idBound, id + 1);
  }
  settleGlobals(module);
  return changed;
});

function hashName(inst: Instruction): number | undefined {
  for (let name = inst.names; name; name = name.next) {
    if (name.member === WHOLE && name.words[0] !== 0) return name.words.reduce(mixHash, inst.op);
  }
  return undefined;
}

/** `known` has the hashes of earlier globals. Any other operand counts only by its opcode. */
function hashShape(inst: Instruction, known: ReadonlyMap<Instruction, number>): number {
  let hash = inst.literals.reduce(mixHash, mixHash(inst.op, (inst.type && known.get(inst.type)) ?? 0));
  for (const value of inst.args()) hash = mixHash(hash, known.get(value) ?? value.op);
  return hash;
}

class IdPool {
  /** For each id that is taken, a higher one below which all are taken too. */
  private readonly skips = new Map<number, number>();

  /** The first free id from `wanted` up. */
  take(wanted: number): number {
    const passed: number[] = [];
    let id = wanted;
    for (let next = this.skips.get(id); next !== undefined; next = this.skips.get(id)) {
      passed.push(id);
      id = next;
    }
    for (const taken of [...passed, id]) this.skips.set(taken, id + 1);
    return id;
  }
}
