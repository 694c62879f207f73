// Features that are put on a program once all of it is written.
import {
  Capability,
  Decoration,
  decorate,
  FPFastMathMode as Flag,
  hasDecoration,
  type Instruction,
  Op,
} from "@spirvana/ir";
import { bodyInstructions, isFloat } from "../builder.js";
import { onlyComputes } from "../transform/operands.js";
import { deadOutOfRange } from "../transform/out-of-range.js";
import { suits } from "../transform/step.js";
import type { Program } from "./program.js";

/** Puts code that never runs before some of the stores. */
export function addOutOfRangeCode({ module, random }: Program): void {
  const stores = bodyInstructions(module).filter(({ op }: Instruction): boolean => op === Op.Store);
  for (let count = random.between(1, 3); count > 0 && stores.length !== 0; count--) {
    const store = random.pick(stores);
    if (suits("dead-out-of-range", store, module)) deadOutOfRange.apply(store, random, module);
  }
}

/** Gives float arithmetic flags of its own, of those that leave the program defined. */
export function addFastMathFlags(program: Program): void {
  const { module, random, dialect, features } = program;
  const rearranging = Flag.AllowRecip | Flag.AllowContract | Flag.AllowReassoc | Flag.AllowTransform;
  const special = dialect === "ieee" ? [] : features.nanGuards ? [Flag.NSZ] : [Flag.NSZ, Flag.NotNaN, Flag.NotInf];
  const flags = dialect === "portable" ? [...special, Flag.AllowRecip, Flag.AllowContract, rearranging] : special;
  program.require(Capability.FloatControls2, "SPV_KHR_float_controls2");
  for (const inst of bodyInstructions(module)) {
    if (!onlyComputes(inst) || !isFloat(inst.valueType) || hasDecoration(inst, Decoration.NoContraction)) continue;
    const mask = flags.reduce((all: number, flag: number): number => (random.chance(0.6) ? all | flag : all), 0);
    if (random.chance(0.6)) decorate(inst, Decoration.FPFastMathMode, [mask]);
  }
}
