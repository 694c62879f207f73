import type { Scalar, ScalarOperation } from "@spirvana/fold";
import { type Instruction, Op } from "@spirvana/ir";
import type { Bits } from "@spirvana/numeric";
import type { Watcher } from "../machine/execution.js";
import type { Read, Stimulus } from "../stimulus/stimulus.js";
import { fromNumber, isNumber, toNumber } from "../values/datum.js";
import type { ScalarType } from "../values/scalar-type.js";

/** A change of one input that may turn a comparison the other way. */
export interface Hint {
  readonly stimulus: Stimulus;
  readonly read: Read;
  readonly value: Scalar;
}

interface Test {
  /** Bit 0: it has been false. Bit 1: it has been true. */
  outcomes: number;
  looksLeft: number;
  hasBeenEqual: boolean;
  hint: Hint | null;
}

const BOTH_OUTCOMES: number = 3;
/** How often inputs are searched for one comparison's operands. */
const LOOKS: number = 12;

function isTrue(result: unknown): boolean {
  return result !== false && result !== 0 && result !== 0n;
}

/** The values around `other` at which a test of `own` against it changes. */
function candidates(op: Op, type: ScalarType, own: Bits, other: Bits): Scalar[] {
  const { bits, format } = type;
  if (op === Op.BitwiseAnd) return [bits.xor(own, other), bits.and(own, bits.not(other))];
  if (!format) return [other, bits.add(other, bits.one), bits.sub(other, bits.one)];
  const middle = toNumber(type, other);
  const reach = Math.abs(middle) / 4 || 0.25;
  return [fromNumber(type, middle + reach), fromNumber(type, middle - reach), other];
}

/**
 * Watches comparisons, and proposes inputs that would turn them.
 *
 * An operand is taken to come from the latest input that had its value. If none had, an integer is taken to be the
 * latest input plus a constant. A wrong guess only costs a run.
 */
export class Steering implements Watcher {
  private readonly tests = new Map<Instruction, Test>();
  /** Those with hints. The last lies deepest. */
  private readonly waiting: Test[] = [];
  /** Hints that make two operands equal, which is where `<` and `<=` part. */
  private readonly ties: Hint[] = [];

  compared(stimulus: Stimulus, inst: Instruction, type: ScalarType, test: ScalarOperation, a: Bits, b: Bits): void {
    const known = this.testAt(inst);
    const outcome = isTrue(test(a, b));
    known.outcomes |= outcome ? 2 : 1;
    known.hasBeenEqual ||= a === b || inst.op === Op.BitwiseAnd;
    if ((known.outcomes === BOTH_OUTCOMES && known.hasBeenEqual) || known.hint || known.looksLeft-- <= 0) return;

    const { reads } = stimulus;
    const latest = (value: Bits): Read | undefined => {
      const matches = reads.filter((read: Read): boolean => read.value === value && read.type.size === type.size);
      // Every other look tries an earlier one.
      return matches.at(-1 - (known.looksLeft % 2 === 1 ? 0 : ((LOOKS - known.looksLeft) / 2) % matches.length));
    };
    const isFixed = (index: number): boolean => !inst.arg(index).block && inst.arg(index).op !== Op.FunctionParameter;
    const isLeft = isFixed(1) || (!isFixed(0) && latest(a) !== undefined);
    const [own, other] = isLeft ? [a, b] : [b, a];
    const alike = reads.filter((read: Read): boolean => read.type.bits === type.bits).slice(-5);
    const read = latest(own) ?? (type.format ? undefined : alike.at(-1 - (known.looksLeft % alike.length)));
    if (!read || !isNumber(read.value)) return;
    const shift = type.bits.sub(read.value, own);
    const hintFor = (value: Scalar): Hint => ({ stimulus, read, value: type.bits.add(value as Bits, shift) });

    if (!known.hasBeenEqual && known.looksLeft % 6 === 5) this.ties.push(hintFor(other));
    const turning = candidates(inst.op, type, own, other).find(
      (value) => isTrue(isLeft ? test(value, b) : test(a, value)) !== outcome,
    );
    if (turning === undefined || known.outcomes === BOTH_OUTCOMES) return;
    known.hint = hintFor(turning);
    this.waiting.push(known);
  }

  next(): Hint | undefined {
    for (let test = this.waiting.pop(); test; test = this.waiting.pop()) {
      const { hint } = test;
      test.hint = null;
      if (hint && test.outcomes !== BOTH_OUTCOMES) return hint;
    }
    return this.ties.pop();
  }

  private testAt(inst: Instruction): Test {
    let test = this.tests.get(inst);
    if (!test) {
      test = { outcomes: 0, looksLeft: LOOKS, hasBeenEqual: false, hint: null };
      this.tests.set(inst, test);
    }
    return test;
  }
}
