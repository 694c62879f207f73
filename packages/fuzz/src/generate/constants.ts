import { Decoration, decorate, type Instruction, Op, partCount, partType, widthOf } from "@spirvana/ir";
import { literalWords, tabulate } from "@spirvana/ir/internal";
import { type Float, floatOfWidth } from "@spirvana/numeric";
import type { Range, Writer } from "./writer.js";

/** No float in memory, in a phi, in an aggregate or passed between functions is greater, unless infinities may be. */
export const STORED: Range = { bound: 64, fractionBits: Number.POSITIVE_INFINITY };

const ROUND_FLOATS: readonly number[] = [0, 0, 1, 1, 1, -1, -1, 2, 2, 0.5, 0.25, -0.5, -2, 3, 4, 1.5, 2.5, 8, 10, 64];

/** A constant of any type. */
export function constant(w: Writer, type: Instruction): Instruction {
  const { random } = w;
  const { constants } = w.module;
  if (type.op === Op.TypeBool) return constants.bool(random.chance(0.5));
  if (type.op === Op.TypeInt) return constants.scalar(type, integerBits(w, widthOf(type)));
  if (type.op === Op.TypeFloat) return floatConstant(w, type);
  if (random.chance(0.08)) return constants.zero(type);
  if (type.op === Op.TypeVector && random.chance(0.5)) return constants.splat(type, constant(w, type.arg0));
  return constants.composite(
    type,
    tabulate(partCount(type) as number, (index: number): Instruction => constant(w, partType(type, index))),
  );
}

export function integerBits({ random, program }: Writer, width: number): bigint {
  const kind = random.below(10);
  if (kind < 3) return random.pick(program.favourites);
  if (kind < 6) return BigInt(random.between(-1, 4));
  return kind < 9 ? random.edge(width) : random.bits(width);
}

/** An integer that the host could change. */
export function specializationConstant(w: Writer, type: Instruction): Instruction {
  const declared = w.module.create(Op.SpecConstant, type, [], literalWords(type, integerBits(w, widthOf(type))));
  decorate(declared, Decoration.SpecId, [declared.id]);
  return w.module.addGlobal(declared);
}

/** A float at or next to a zero, a one, an infinity, a NaN or a limit of the format. */
export function edgeFloat(w: Writer, type: Instruction): Instruction {
  const { random } = w;
  const format = floatOfWidth(widthOf(type)) as Float;
  const { zero, infinity, nan, maxFinite, minNormal, one } = format;
  const edge = random.pick([zero, zero, infinity, nan, maxFinite, minNormal, one]);
  const near = random.chance(0.3) ? format.nextAfter(edge, random.pick([zero, infinity])) : edge;
  return w.bits(type, random.chance(0.5) ? format.neg(near) : near);
}

function floatConstant(w: Writer, type: Instruction): Instruction {
  const { random } = w;
  if (w.program.dialect === "ieee" && random.chance(0.35)) return edgeFloat(w, type);
  return w.number(type, random.chance(0.8) ? random.pick(ROUND_FLOATS) : random.between(-999, 999) / 100);
}
