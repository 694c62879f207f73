import { POISON, type Scalar } from "@spirvana/fold";
import { type Instruction, isConstant, Op } from "@spirvana/ir";
import type { Bits } from "@spirvana/numeric";
import { isComparison } from "../instructions/choices.js";
import { caseValues } from "../program/constants.js";
import type { Program } from "../program/program.js";
import type { Dictionary } from "../stimulus/generate.js";
import { lanesOf, toNumber } from "../values/datum.js";
import { attempt } from "../values/fault.js";
import { laneTypeOf } from "../values/scalar-type.js";

/** Whether an instruction behaves differently on the two sides of a constant operand. */
function isThreshold(op: Op): boolean {
  return (
    isComparison(op) || op === Op.BitwiseAnd || (op >= Op.GlslFMin && op <= Op.GlslSmoothStep && op !== Op.GlslFMix)
  );
}

/** The constants that decide which way the programs go. */
export function dictionaryOf(programs: readonly Program[]): Dictionary {
  const [floats, integers] = [new Set([0]), new Set([0n])];
  for (const { traits, library } of programs) {
    const constants = library.constants();
    const add = (constant: Instruction): void => {
      const type = laneTypeOf(constant.valueType);
      for (const lane of lanesOf(constants.of(constant))) {
        if (!type || lane === POISON || type.kind === "bool") continue;
        if (type.format) floats.add(toNumber(type, lane as Scalar));
        else integers.add(type.bits.toBigInt(lane as Bits, true));
      }
    };
    for (const block of traits.blocks) {
      for (let inst = block.first; inst; inst = inst.next) {
        if (inst.op === Op.Switch) for (const value of caseValues(inst)) integers.add(BigInt(value));
        if (!isThreshold(inst.op)) continue;
        for (const value of inst.args()) if (isConstant(value)) attempt((): void => add(value));
      }
    }
  }
  return { floats: [...floats], integers: [...integers] };
}
