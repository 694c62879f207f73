import type { Folder } from "@spirvana/fold";
import { type Block, type Instruction, incoming, isConstant, Op, scalarBits, widthOf } from "@spirvana/ir";
import { targetWhen } from "@spirvana/ir/internal";
import type { CountedLoop } from "./induction.js";

/** How deep an expression on the loop's counters is followed. */
const MOST_DEPTH: number = 16;

/**
 * The most times that a loop's header can run, if that is at most `most`.
 *
 * Unlike `tripCount` it needs no one test that decides: it follows each trip along every way that the counters leave
 * open, until none leads back. So `i < 4 && i < count` and `i < min(count, 4)` have a bound, however they are spelled.
 */
export function tripBound(loop: CountedLoop, folder: Folder, most: number): number | undefined {
  const { header, latch } = loop;
  const [entry, another] = header.predecessors.filter((from: Block): boolean => from !== latch);
  if (entry === undefined || another !== undefined) return undefined;
  const blocks = header.fn.constructs.blocksOf(header);
  let phis = header.phis().filter((phi: Instruction): boolean => isConstant(incoming(phi, entry)));
  let counters = new Map(phis.map((phi): [Instruction, Instruction | null] => [phi, incoming(phi, entry)]));
  for (let count = 1; count <= most && phis.length !== 0; count++) {
    const trip = new Trip(blocks, counters, folder);
    if (!trip.mayTake(latch, header)) return count;
    counters = new Map(phis.map((phi): [Instruction, Instruction | null] => [phi, trip.valueOf(incoming(phi, latch))]));
    phis = phis.filter((phi: Instruction): boolean => counters.get(phi) !== null);
  }
  return undefined;
}

class Trip {
  private readonly folder: Folder;
  private readonly known: Map<Instruction, Instruction | null>;
  /** For each block that may run, the one way that it goes on, or null if that is not known. */
  private readonly ways = new Map<Block, Block | null>();

  constructor(blocks: readonly Block[], counters: Map<Instruction, Instruction | null>, folder: Folder) {
    this.folder = folder;
    this.known = counters;
    for (const block of blocks) {
      if (block !== blocks[0] && !block.predecessors.some((from): boolean => this.mayTake(from, block))) continue;
      const condition = block.targets.length > 1 ? this.valueOf(block.terminator.arg0) : null;
      this.ways.set(block, condition && targetWhen(block, condition));
    }
  }

  mayTake(from: Block, to: Block): boolean {
    const way = this.ways.get(from);
    return way === null || way === to;
  }

  /** The constant that a value is on this trip, or null. */
  valueOf(value: Instruction, depth: number = MOST_DEPTH): Instruction | null {
    if (value.block === null) return isConstant(value) ? value : null;
    if (depth === 0 || value.op === Op.Load || value.argCount === 0) return null;
    if (!this.known.has(value)) this.known.set(value, this.compute(value, depth - 1));
    return this.known.get(value) ?? null;
  }

  private compute(inst: Instruction, depth: number): Instruction | null {
    if (inst.op === Op.Phi) return this.agreedValue(inst, depth);
    const operands = inst.args().map((value): Instruction | null => this.valueOf(value, depth));
    const open = operands.indexOf(null);
    if (open < 0) return this.folder.evaluate(inst, operands as Instruction[]);
    if (open !== operands.lastIndexOf(null)) return null;
    // The result moves only one way with the open operand, so it is settled if it is the same at both ends.
    const [low, high] = endsOf(inst, inst.arg(open)).map((end: Instruction): Instruction | null =>
      this.folder.evaluate(inst, operands.with(open, end) as Instruction[]),
    );
    return low === high ? (low ?? null) : null;
  }

  private agreedValue(phi: Instruction, depth: number): Instruction | null {
    const block = phi.block as Block;
    if (block.continueTarget !== null) return null;
    const taken = block.predecessors.filter((from: Block): boolean => this.mayTake(from, block));
    const values = new Set(taken.map((from): Instruction | null => this.valueOf(incoming(phi, from), depth)));
    return values.size === 1 ? ([...values][0] ?? null) : null;
  }
}

const SIGNED_ORDERS: readonly Op[] = [Op.SLessThan, Op.SLessThanEqual, Op.SGreaterThan, Op.SGreaterThanEqual];
const UNSIGNED_ORDERS: readonly Op[] = [Op.ULessThan, Op.ULessThanEqual, Op.UGreaterThan, Op.UGreaterThanEqual];

/** The least and the greatest value of an operand, where `inst` is monotonic in it. */
function endsOf(inst: Instruction, operand: Instruction): Instruction[] {
  const { constants } = (inst.block as Block).fn.module;
  const type = operand.valueType;
  if (type.op === Op.TypeBool) return [constants.bool(false), constants.bool(true)];
  const isSigned = SIGNED_ORDERS.includes(inst.op);
  if (type.op !== Op.TypeInt || widthOf(type) !== 32 || !(isSigned || UNSIGNED_ORDERS.includes(inst.op))) return [];
  const [low, high] = rangeOf(operand.op === Op.Bitcast ? operand.arg0 : operand);
  const fits = isSigned ? low >= INT_MIN && high <= INT_MAX : low >= 0 && high <= UINT_MAX;
  return fits ? [constants.scalar(type, low), constants.scalar(type, high)] : [];
}

const INT_MIN: number = -(2 ** 31);
const INT_MAX: number = 2 ** 31 - 1;
const UINT_MAX: number = 2 ** 32 - 1;

/** The range that the instruction which gives a 32-bit integer holds it to. */
function rangeOf(value: Instruction): [low: number, high: number] {
  if (value.valueType.op !== Op.TypeInt) return [-Infinity, Infinity];
  const unsigned = (index: number): number => Number(scalarBits(value.arg(index)) ?? UINT_MAX);
  const signed = (index: number, otherwise: number): number => Number(scalarBits(value.arg(index)) ?? otherwise) | 0;
  switch (value.op) {
    case Op.GlslSMin:
      return [INT_MIN, Math.min(signed(0, INT_MAX), signed(1, INT_MAX))];
    case Op.GlslSMax:
      return [Math.max(signed(0, INT_MIN), signed(1, INT_MIN)), INT_MAX];
    case Op.GlslSClamp:
      return [signed(1, INT_MIN), signed(2, INT_MAX)];
    case Op.GlslUMin:
    case Op.BitwiseAnd:
      return [0, Math.min(unsigned(0), unsigned(1))];
    case Op.GlslUClamp:
      return [0, unsigned(2)];
    default:
      return [-Infinity, Infinity];
  }
}
