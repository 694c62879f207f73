import { type Block, builderBefore, type Instruction, isOp, Op, OpClass } from "@spirvana/ir";

/** A search that has seen this many values takes the worst for granted. */
const MOST_SEARCHED: number = 64;

/**
 * SPIRV-Cross assigns a loop's phis one after another, and puts off a load until its value is assigned. It overlooks that
 * the load's index has been assigned by then, if that is a phi itself, and writes `i++; sum += data[i];`.
 *
 * So the phis that index come last. Of those whose next value is read at another's index, all but one index through a copy.
 */
export function assignIndicesLast(header: Block): boolean {
  const phis = header.phis();
  const indices = new Set(phis.filter((phi): boolean => phi.someUser(isChain)));
  if (indices.size === 0 || phis.length === 1) return false;
  const readers = new Set([...indices].filter((phi): boolean => readsAtAnother(phi, indices)));
  const copied = [...readers].slice(0, -1);
  for (const phi of copied) {
    const uses = phi.uses().filter(({ user }): boolean => isChain(user));
    const copy = builderBefore(header.firstOrdinary).copy(phi);
    for (const use of uses) use.set(copy);
  }
  const turnOf = (phi: Instruction): number => (readers.has(phi) ? 1 : indices.has(phi) ? 2 : 0);
  const ordered = phis.toSorted((a, b): number => turnOf(a) - turnOf(b));
  if (ordered.every((phi, at): boolean => phi === phis[at])) return copied.length !== 0;
  const end = header.firstOrdinary;
  for (const phi of ordered) header.insert(phi, end);
  return true;
}

function isChain({ op }: Instruction): boolean {
  return isOp(op, OpClass.Chain);
}

/** Whether a phi's next value is computed from an address that another of `indices` is an operand of. */
function readsAtAnother(phi: Instruction, indices: ReadonlySet<Instruction>): boolean {
  if (indices.size === 1) return false;
  const header = phi.block as Block;
  const { dominators } = header.fn;
  const values = new Set(phi.args());
  for (const value of values) {
    if (value.op === Op.Phi || value.block === null || !dominators.dominates(header, value.block)) continue;
    if (values.size > MOST_SEARCHED) return true;
    if (isChain(value) && value.someArg((arg): boolean => arg !== phi && indices.has(arg))) return true;
    for (const arg of value.args()) values.add(arg);
  }
  return false;
}
