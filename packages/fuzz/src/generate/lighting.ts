import { type Instruction, Op } from "@spirvana/ir";
import { STORED } from "./constants.js";
import { observe } from "./memory.js";
import { ranged } from "./ranges.js";
import { value } from "./values.js";
import type { Writer } from "./writer.js";

/** A highlight: directions that are negated, normalized and reflected, and a product that is limited twice. */
export function highlight(w: Writer): void {
  const { random, module } = w;
  const float = module.types.float(32);
  const type = module.types.vector(float, random.between(2, 4));
  const turned = (vector: Instruction): Instruction => (random.chance(0.5) ? w.op(Op.FNegate, vector) : vector);
  // No lane is zero, so it has a length.
  const direction = (): Instruction =>
    w.op(Op.GlslNormalize, turned(w.with(Op.FAdd, w.op(Op.GlslFAbs, value(w, type, 0)), 0.5)));
  const reflected = w.op(Op.GlslReflect, turned(direction()), direction());
  let cosine = w.emit(Op.Dot, float, random.shuffled([reflected, turned(direction())]));
  const [min, max, clamp] = random.pick([
    [Op.GlslFMin, Op.GlslFMax, Op.GlslFClamp],
    [Op.GlslNMin, Op.GlslNMax, Op.GlslNClamp],
  ]) as [Op, Op, Op];
  for (const op of random.shuffled([random.pick([min, max]), clamp]).slice(random.below(3))) {
    const ends = op === clamp ? [random.pick([-0.5, 0, 0.25]), random.pick([0.5, 1])] : [random.between(-4, 5) / 4];
    cosine = w.op(op, cosine, ...ends.map((end: number): Instruction => w.number(float, end)));
  }
  observe(w, ranged(w, cosine, STORED.bound));
}
