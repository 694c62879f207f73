import { Op } from "@spirvana/ir";
import { condition } from "./booleans.js";
import { jump } from "./branches.js";
import { when } from "./idioms.js";
import { shortLoop } from "./loops.js";
import { input, observe } from "./memory.js";
import { simpleStatements } from "./sequences.js";
import type { Writer } from "./writer.js";

/** A filter's loops, which sum what one `if` picks. Its test and some of its work are the same on every trip. */
export function filterLoop(w: Writer): void {
  const { random } = w;
  const [test, weight] = [condition(w), input(w, w.uint)];
  const [sum, tap] = [w.local(w.uint), w.local(w.uint)];
  w.store(sum, w.number(w.uint, 0));
  const body = (): void => {
    w.store(tap, w.number(w.uint, 1));
    when(w, random.chance(0.7) ? test : condition(w), random.chance(0.7), (): void => {
      const scale = w.with(Op.IAdd, w.op(Op.IMul, weight, weight), 5);
      w.store(tap, w.op(Op.BitwiseXor, scale, w.load(sum)));
      observe(w, w.load(tap));
      simpleStatements(w, random.below(2));
      if (random.chance(0.3)) when(w, condition(w), true, (): void => jump(w));
    });
    w.store(sum, w.op(Op.IAdd, w.load(sum), w.load(tap)));
  };
  shortLoop(w, random.pick([0, 2, 3, 3]), random.chance(0.4) ? (): void => shortLoop(w, 2, body) : body);
  observe(w, w.load(sum));
}
