// Values for specialization constants. Those of a real kernel are sizes that must agree with each other.
import type { Scalar } from "@spirvana/fold";
import { ExecutionMode, type Instruction, specIdOf } from "@spirvana/ir";
import type { Random } from "@spirvana/numeric/internal";
import { specializationTypes } from "../program/constants.js";
import type { Program, Specialization } from "../program/program.js";
import { type Dictionary, generate, type Style, TAME } from "../stimulus/generate.js";
import { fromNumber, toNumber } from "../values/datum.js";
import { attempt, Fault } from "../values/fault.js";
import type { ScalarType } from "../values/scalar-type.js";

/** Large values would make arrays and workgroups huge. */
const SMALL: Style = { ...TAME, floats: [-0.5, 3], integers: [0, 8], constants: 0.3 };
/** How many tries there are at values that leave both modules valid. */
const TRIES: number = 6;

interface Constant {
  readonly id: number;
  readonly type: ScalarType;
  readonly byDefault: number;
  /** Which side of the workgroup it is, or -1. */
  readonly axis: number;
}

function constantsOf(program: Program): Constant[] {
  const { library, module } = program;
  const sides = library.workgroupSize?.args() ?? program.mode(ExecutionMode.LocalSizeId)?.args().slice(1) ?? [];
  const declarations = new Map(module.globals.filter(({ removed }) => !removed).map((inst) => [specIdOf(inst), inst]));
  return [...specializationTypes(module)].map(([id, type]): Constant => {
    const byDefault = toNumber(type, library.constants().of(declarations.get(id) as Instruction) as Scalar);
    return { id, type, byDefault, axis: sides.findIndex((side: Instruction): boolean => specIdOf(side) === id) };
  });
}

const isInteger = ({ type }: Constant): boolean => type.kind === "signed" || type.kind === "unsigned";

export class Specializations {
  private readonly programs: readonly Program[];
  private readonly random: Random;
  private readonly dictionary: Dictionary;
  private readonly constants: readonly Constant[];

  constructor(before: Program, after: Program, random: Random, { floats, integers }: Dictionary) {
    this.programs = [before, after];
    this.random = random;
    this.dictionary = { floats, integers: integers.filter((value: bigint): boolean => value >= 0 && value < 256) };
    this.constants = constantsOf(before);
  }

  get isEmpty(): boolean {
    return this.constants.length === 0;
  }

  /** Whether the host sets the workgroup's size, so that the defaults are unlikely to work. */
  get setsWorkgroup(): boolean {
    return this.constants.some(({ axis }: Constant): boolean => axis >= 0);
  }

  fresh(): Specialization | undefined {
    const ways = [this.scaled, this.scaled, this.level, this.scattered];
    return this.valid((): Specialization => this.random.pick(ways).call(this));
  }

  /** One or two constants change. */
  varied(start: Specialization): Specialization | undefined {
    const { random } = this;
    return this.valid((): Specialization => {
      const values = new Map(start);
      const current = ({ id, type, byDefault }: Constant): number =>
        values.has(id) ? toNumber(type, values.get(id) as Scalar) : byDefault;
      for (let count = 1 + random.below(2); count > 0; count--) {
        const constant = random.pick(this.constants);
        const own = current(constant);
        const near = random.pick([2 * own, own >> 1, own + 1, current(random.pick(this.constants))]);
        const isSize = isInteger(constant) && Number.isInteger(near) && near <= 256 && random.chance(0.6);
        values.set(constant.id, isSize ? fromNumber(constant.type, near) : this.any(constant));
      }
      return values;
    });
  }

  /** The defaults, with the large ones all divided by one power of two: their ratios stay, and runs get shorter. */
  private scaled(): Specialization {
    const [divisor, width] = [this.random.pick([1, 2, 4, 8]), this.random.pick([4, 8, 16, 32, 32, 64, 128])];
    return this.sized(({ byDefault, axis }: Constant): number => {
      if (axis === 0 && byDefault === 1) return Math.max(4, width / divisor);
      return byDefault >= 8 && byDefault % divisor === 0 ? byDefault / divisor : byDefault;
    });
  }

  /** One power of two for every large size, and 1 or 2 for the others: each then divides another. */
  private level(): Specialization {
    const size = this.random.pick([2, 4, 4, 8, 16]);
    return this.sized(({ byDefault, axis }: Constant): number =>
      byDefault >= 8 || axis === 0 ? size : this.random.pick([Math.min(byDefault, 1), 1, 2]),
    );
  }

  private scattered(): Specialization {
    const chosen = this.constants.filter((): boolean => this.random.chance(0.6));
    return new Map(chosen.map((constant: Constant): [number, Scalar] => [constant.id, this.any(constant)]));
  }

  private sized(size: (constant: Constant) => number): Specialization {
    const chosen = this.constants.filter((constant): boolean => isInteger(constant) || this.random.chance(0.3));
    return new Map(chosen.map((own) => [own.id, isInteger(own) ? fromNumber(own.type, size(own)) : this.any(own)]));
  }

  private any({ type }: Constant): Scalar {
    return generate(type, this.random, SMALL, type.format ? this.dictionary : { ...this.dictionary, floats: [] });
  }

  private valid(make: () => Specialization): Specialization | undefined {
    for (let tries = 0; tries < TRIES; tries++) {
      const values = make();
      const isValid = ({ library }: Program): boolean =>
        !(attempt(() => library.requireValidTypes(values)) instanceof Fault);
      if (this.programs.every(isValid)) return values;
    }
    return undefined;
  }
}
