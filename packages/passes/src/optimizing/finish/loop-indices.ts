import { type Block, type Instruction, isOp, Op, OpClass } from "@spirvana/ir";
import { latchOf } from "../../shared/loops/induction.js";
import { copyBefore } from "./copies.js";

/** The search for one phi takes the worst for granted after this many values, so that all together stay linear. */
const MOST_SEARCHED: number = 64;

/**
 * SPIRV-Cross assigns a loop's phis one after another, and puts off a load until its value is assigned. It overlooks that
 * a phi in the load's address has been assigned by then, and writes `i++; sum += data[i];`.
 *
 * So the indices, the phis that such addresses come from, go last. Of those that are themselves read at another, one
 * leads them, and the rest take their next value from a copy, which is not put off.
 */
export function assignIndicesLast(header: Block): boolean {
  const phis = header.phis();
  const latch = latchOf(header);
  if (phis.length < 2 || latch === undefined) return false;
  const back = header.indexOfPredecessor(latch);
  const nextOf = (phi: Instruction): Instruction => phi.arg(back);
  const indices = new Set(indicesBehind(phis.map(nextOf), header, Infinity));
  const readsAtAnother = (phi: Instruction): boolean =>
    indicesBehind([nextOf(phi)], header, MOST_SEARCHED)?.some((index): boolean => index !== phi) ?? indices.size > 1;
  const [leader, ...copied] = phis.filter((phi): boolean => indices.has(phi) && readsAtAnother(phi));
  for (const phi of copied) phi.setArg(back, copyBefore(latch.terminator, nextOf(phi)));

  const turnOf = (phi: Instruction): number => (phi === leader ? 1 : indices.has(phi) ? 2 : 0);
  const ordered = phis.toSorted((a, b): number => turnOf(a) - turnOf(b));
  if (ordered.every((phi, at): boolean => phi === phis[at])) return copied.length !== 0;
  const end = header.firstOrdinary;
  for (const phi of ordered) header.insert(phi, end);
  return true;
}

/** The header's phis that are part of an address from which one of `values` is computed, or null past `most` values. */
function indicesBehind(values: readonly Instruction[], header: Block, most: number): Instruction[] | null {
  const { dominators } = header.fn;
  const sourcesOf = (starts: readonly Instruction[]): Instruction[] => {
    const sources = new Set(starts);
    for (const value of sources) {
      if (sources.size > most) break;
      if (value.op === Op.Phi || value.block === null || !dominators.dominates(header, value.block)) continue;
      for (const arg of value.args()) sources.add(arg);
    }
    return [...sources];
  };
  const sources = sourcesOf(values);
  if (sources.length > most) return null;
  const inAddresses = sourcesOf(sources.filter(({ op }): boolean => isOp(op, OpClass.Chain)));
  return inAddresses.filter(({ op, block }): boolean => op === Op.Phi && block === header);
}
