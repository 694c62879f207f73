import {
  type Annotation,
  bodyOf,
  type Func,
  type Instruction,
  instructionsOf,
  LIMITS,
  type Module,
  mixHash,
  settleGlobals,
  WHOLE,
} from "@spirvana/ir";
import { type ModulePass, modulePass } from "../../runner/pass.js";

/** Ids below this go to globals and named things. Most ids then fit in two bytes, which is what compressors like. */
const GLOBAL_IDS: number = 4096;
const LOCAL_IDS: number = 28_672;
/** How many instructions from its start identify a stretch of code. */
const WINDOW: number = 6;

/**
 * Gives each result an id that depends on what it is and not on where it stands, so that modules with code in common
 * have bytes in common and compress better together.
 *
 * A global's id is a hash of its name or its shape. The results of a block are numbered consecutively from a hash of
 * its first instructions. Where an id is taken the next free one is used. Linear in the module.
 */
export const canonicalizeIds: ModulePass = modulePass("canonicalize-ids", (module: Module): boolean => {
  const results = instructionsOf(module).filter((inst: Instruction): boolean => inst.id !== 0);
  const shapes = new Map<Instruction, number>();
  for (const inst of results) if (!inst.block) shapes.set(inst, hashShape(inst, shapes));
  const wanted = new Map<Instruction, number>();
  for (const [inst, hash] of shapes) wanted.set(inst, 1 + ((hash >>> 0) % (GLOBAL_IDS - 1)));
  for (const fn of module.functions) chooseLocalIds(fn, shapes, wanted);

  // A module near the limit on ids has no room for gaps.
  const isCrowded = results.length + GLOBAL_IDS + LOCAL_IDS > LIMITS.idBound / 2;
  const pool = new IdPool();
  let changed = false;
  let previous = 0;
  module.idBound = 1;
  for (const inst of results) {
    const id = pool.take(isCrowded ? 1 : (wanted.get(inst) ?? previous + 1));
    changed ||= id !== inst.id;
    inst.id = id;
    previous = id;
    module.idBound = Math.max(module.idBound, id + 1);
  }
  settleGlobals(module);
  return changed;
});

function chooseLocalIds(fn: Func, shapes: ReadonlyMap<Instruction, number>, wanted: Map<Instruction, number>): void {
  const hashes = bodyOf(fn).map((inst: Instruction): number => hashShape(inst, shapes));
  let position = 0;
  for (const block of fn.blocks) {
    const hash = hashes.slice(position, position + WINDOW).reduce(mixHash, 0);
    wanted.set(block.label, GLOBAL_IDS + ((hash >>> 0) % LOCAL_IDS));
    for (let inst = block.first; inst; inst = inst.next) position++;
  }
}

/** `known` has the hashes of earlier globals. Any other operand counts only by its opcode. */
function hashShape(inst: Instruction, known: ReadonlyMap<Instruction, number>): number {
  for (let name = inst.names; name; name = name.next) {
    if (name.member === WHOLE && name.words[0] !== 0) return name.words.reduce(mixHash, inst.op);
  }
  let hash = inst.literals.reduce(mixHash, mixHash(inst.op, (inst.type && known.get(inst.type)) ?? 0));
  for (const { value } of inst.operands) hash = mixHash(hash, known.get(value) ?? value.op);
  // A sum, since the order of decorations means nothing.
  return inst.decorations.reduce(
    (sum: number, { kind, literals }: Annotation): number => (sum + literals.reduce(mixHash, mixHash(1, kind))) | 0,
    hash,
  );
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
