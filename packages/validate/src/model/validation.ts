import { constantIndex, type Func, type Instruction, type Module, type Op } from "@spirvana/ir";
import type { Environment } from "../environments.js";
import type { ValidateOptions } from "../options.js";
import { contentsOfTypes, type Holds } from "./contents.js";
import { isConstantInstruction } from "./queries.js";
import { anything, described, type Shape } from "./shapes.js";
import { type Entry, entriesOf, Stage, stageNames, stagesByFunction } from "./stages.js";
import { Target } from "./target.js";

/** A rule about one instruction, which `verify` has passed. */
export type Check = (inst: Instruction, v: Validation) => void;

/** Adds a check to those of some opcodes. */
export type On = (ops: readonly Op[], check: Check) => void;

/** A module whose declarations `verify` has passed: what rules ask about it, and what they commonly require. */
export class Validation extends Target {
  readonly entries: readonly Entry[];
  private readonly stages: ReadonlyMap<Func, Stage>;
  private readonly contents: ReadonlyMap<Instruction, Holds>;
  private readonly memos = new Map<unknown, Map<unknown, unknown>>();

  constructor(module: Module, words: Uint32Array, environment: Environment, options: ValidateOptions) {
    super(module, words, environment, options);
    this.entries = entriesOf(module);
    this.stages = stagesByFunction(module, this.entries);
    this.contents = contentsOfTypes(module.globals);
  }

  holds(type: Instruction | null): Holds {
    return (type === null ? undefined : this.contents.get(type)) ?? 0;
  }

  /** The stages in which an instruction in a function may run. */
  stagesOf({ block }: Instruction): Stage {
    return (block === null ? undefined : this.stages.get(block.fn)) ?? Stage.None;
  }

  /** The stages whose code names a global. */
  stagesUsing(global: Instruction): Stage {
    return this.once(stagesUsing, global);
  }

  /** What `compute` says of `key`, worked out the first time that it is asked. */
  once<Key, T>(compute: (key: Key, v: Validation) => T, key: Key): T {
    const memo = this.memos.get(compute) ?? new Map<unknown, unknown>();
    if (memo.size === 0) this.memos.set(compute, memo);
    if (!memo.has(key)) memo.set(key, compute(key, this));
    return memo.get(key) as T;
  }

  /** Holds `value`, an operand of `inst` or `inst` itself, to a shape, and says whether it has it. */
  expect(inst: Instruction, value: Instruction, wanted: Shape, vuid: string = ""): boolean {
    const { type } = value;
    if (type !== null && wanted.fits(type, this.module) && (!wanted.isConstant || isConstantInstruction(value))) {
      return true;
    }
    const expected = described(wanted);
    if (value === inst) this.report(inst, "result-type", { expected, found: inst.valueType, vuid });
    else this.report(inst, "operand-type", { operand: value, expected, vuid });
    return false;
  }

  /** The same for an operand that is itself a type. */
  expectType(inst: Instruction, type: Instruction, wanted: Shape, vuid: string = ""): boolean {
    const fits = type.type === null && wanted.fits(type, this.module);
    if (!fits) this.report(inst, "type-operand", { operand: type, expected: described(wanted), vuid });
    return fits;
  }

  /** Requires two types that an instruction brings together to be one. */
  expectSame(inst: Instruction, what: string, found: Instruction | null, expected: Instruction | null): void {
    if (found !== null && expected !== null && found !== expected) {
      this.report(inst, "type-mismatch", { what, found, expected });
    }
  }

  /** Requires two numbers to be equal, unless a specialization constant gives one. */
  expectCount(inst: Instruction, what: string, found: number | undefined, expected: number | undefined): void {
    if (found !== undefined && expected !== undefined && found !== expected) {
      this.report(inst, "count-mismatch", { what, found, expected });
    }
  }

  /** Requires an operand, if it is a constant, to lie in a range. */
  expectWithin(inst: Instruction, operand: Instruction, least: number, most: number): void {
    const found = constantIndex(operand);
    if (found === undefined || (found >= least && found <= most)) return;
    const range = most === Infinity ? `at least ${least}` : `from ${least} to ${most}`;
    this.report(inst, "out-of-range", { operand, found, range });
  }

  /** Requires that no stage outside `allowed` runs an instruction, or names it if it is a global. */
  onlyIn(inst: Instruction, allowed: Stage, what: string, vuid: string = ""): void {
    const others = (inst.block === null ? this.stagesUsing(inst) : this.stagesOf(inst)) & Stage.All & ~allowed;
    if (others) this.report(inst, "stage", { what, found: stageNames(others), allowed: stageNames(allowed), vuid });
  }
}

function stagesUsing(global: Instruction, v: Validation): Stage {
  let stages = Stage.None;
  for (const user of global.users()) stages |= v.stagesOf(user);
  return stages;
}

/** A check of the shapes of a result and of the first operands. `then` runs if they all fit. */
export function signature(result: Shape, operands: readonly Shape[], then?: Check): Check {
  return (inst, v): void => {
    let fits = inst.type === null || result === anything || v.expect(inst, inst, result);
    for (let i = 0; i < operands.length && i < inst.argCount; i++) {
      const wanted = operands[i] as Shape;
      if (wanted !== anything && !v.expect(inst, inst.arg(i), wanted)) fits = false;
    }
    if (fits) then?.(inst, v);
  };
}
