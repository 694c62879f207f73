// Runs of checked reads, as safe languages compile them, and other tests that come again.
import { addPhi, type Block, type Instruction, Op } from "@spirvana/ir";
import { condition } from "./booleans.js";
import { when } from "./idioms.js";
import { input, observe } from "./memory.js";
import { simpleStatements } from "./sequences.js";
import { value } from "./values.js";
import type { Writer } from "./writer.js";

/** A word near zero on either side, so that sums with it wrap or just fail to. */
function nearZero(w: Writer): Instruction {
  return w.with(Op.ISub, w.with(Op.BitwiseAnd, input(w, w.uint), 7), w.random.pick([0, 0, 3, 7]));
}

/** `index < limit` or `index <= limit`, in any of their spellings, with the outcome that it has when that holds. */
function within(w: Writer, index: Instruction, limit: Instruction, isStrict: boolean): [Instruction, boolean] {
  const [less, greater] = [Op.ULessThan, Op.UGreaterThan];
  const [atMost, atLeast] = [Op.ULessThanEqual, Op.UGreaterThanEqual];
  const [holds, isSwapped] = [w.random.chance(0.7), w.random.chance(0.5)];
  const [upward, downward] = isStrict === holds ? [less, greater] : [atMost, atLeast];
  const op = holds !== isSwapped ? upward : downward;
  return [isSwapped ? w.compare(op, limit, index) : w.compare(op, index, limit), holds];
}

/** `if (test) index = step()`. */
function stepIf(
  w: Writer,
  [test, truth]: [Instruction, boolean],
  index: Instruction,
  step: () => Instruction,
): Instruction {
  let next = index;
  const header = when(w, test, truth, (): void => {
    next = step();
  });
  return addPhi(w.block, w.uint, (from: Block): Instruction => (from === header ? index : next));
}

function readRecord(w: Writer, start: Instruction, limit: Instruction, fields: number): Instruction {
  const { random } = w;
  const room = w.with(Op.IAdd, start, fields + random.pick([0, 0, 0, 0, -1, 1, 2]));
  return stepIf(w, within(w, room, limit, random.chance(0.1)), start, (): Instruction => {
    let index = start;
    for (let left = fields; left > 0; left--) {
      const at = index;
      const advance = (): Instruction => w.with(Op.IAdd, at, random.chance(0.9) ? 1 : random.pick([2, -1]));
      if (left > 2 && random.chance(0.25)) {
        index = readRecord(w, at, limit, 2);
        left--;
        continue;
      }
      const check = within(w, at, limit, random.chance(0.9));
      if (random.chance(0.25))
        index = w.emit(Op.Select, w.uint, [check[0], ...(check[1] ? [advance(), at] : [at, advance()])]);
      else {
        index = stepIf(w, check, at, (): Instruction => {
          observe(w, w.op(Op.BitwiseXor, at, input(w, w.uint)));
          return advance();
        });
      }
    }
    return index;
  });
}

/** One limit in four is so large that an index within it can still wrap. */
export function checkedReads(w: Writer): void {
  const limit = w.random.chance(0.25) ? nearZero(w) : w.with(Op.BitwiseAnd, input(w, w.uint), w.random.pick([7, 15]));
  observe(w, readRecord(w, nearZero(w), limit, w.random.between(2, 5)));
}

/** Several `if`s on one condition, with a little work between them on what the one before gave. */
export function repeatedTest(w: Writer): void {
  const { random } = w;
  const test = condition(w);
  let result = input(w, w.uint);
  for (let count = random.between(2, 4); count > 0; count--) {
    const before = result;
    const between = w.op(random.pick([Op.IAdd, Op.BitwiseXor]), before, value(w, w.uint, 0));
    result = stepIf(w, [test, random.chance(0.7)], random.pick([before, before, between]), (): Instruction => {
      simpleStatements(w, random.below(2));
      observe(w, random.pick([before, between]));
      return w.with(Op.IMul, random.pick([before, between]), 3);
    });
    if (random.chance(0.3)) result = w.op(Op.ISub, result, between);
  }
  observe(w, result);
}
