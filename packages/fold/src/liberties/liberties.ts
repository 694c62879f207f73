import {
  Decoration,
  decorationOf,
  type EntryPoint,
  type Func,
  hasDecoration,
  type Instruction,
  type Module,
  Op,
} from "@spirvana/ir";
import { Denormals, Rounding } from "@spirvana/numeric";
import type { EvaluationMode } from "../evaluate/index.js";
import { elementOf } from "../language/lanes.js";
import { checkFloatMode, type FloatMode, Liberty } from "../language/liberty.js";
import {
  type Controls,
  Demand,
  type Environment,
  environmentOf,
  expandFlags,
  findEnvironments,
  unknownEnvironment,
} from "./environment.js";
import { findSpecialTesters } from "./special-tests.js";

function floatWidth(type: Instruction | null): number {
  const element = type && elementOf(type);
  return element?.op === Op.TypeFloat ? element.literal(0) : 0;
}

/** The width whose float controls govern an instruction: its result's, else its first operand's, else 0. */
function governingWidth(inst: Instruction): number {
  return floatWidth(inst.type) || (inst.argCount === 0 ? 0 : floatWidth(inst.arg0.type));
}

/** The flags that the `finite` mode takes only from a module that spells them out. */
const NO_SPECIALS: number = Liberty.NotNaN | Liberty.NotInf;
const LOOSER_MODES: Readonly<Record<FloatMode, readonly FloatMode[]>> = {
  exact: ["finite", "fast"],
  finite: ["fast"],
  fast: [],
};
const UNCONTROLLED: Controls = { granted: Liberty.None, demands: 0, certain: 0 };
const modeLists: (readonly EvaluationMode[] | undefined)[] = [];

function listModes(demands: number, inexact: boolean): EvaluationMode[] {
  const roundings = [Rounding.NearestEven, Rounding.TowardZero, Rounding.TowardPositive, Rounding.TowardNegative];
  const denormals = demands & Demand.Flush ? [Denormals.Flush] : [];
  if (demands & Demand.Preserve || denormals.length === 0) denormals.push(Denormals.Keep);
  return roundings
    .filter((rounding: Rounding): boolean => ((demands & Demand.Roundings || Demand.NearestEven) & (1 << rounding)) > 0)
    .flatMap((rounding) => denormals.map((mode): EvaluationMode => ({ rounding, denormals: mode, inexact })));
}

/** Says what may be done with each float instruction of one function at a time. */
export class Liberties {
  private readonly module: Module;
  private mode: FloatMode;
  private readonly testers: ReadonlySet<EntryPoint>;
  private environments: Map<Func, Environment> | null = null;
  private fn: Func | null = null;
  private current: Environment | null = null;

  /** `testers` is what `findSpecialTesters` gave before any pass ran. Without it, the module is searched as it is now. */
  constructor(module: Module, mode: FloatMode, testers?: ReadonlySet<EntryPoint>) {
    this.module = module;
    this.mode = checkFloatMode(mode);
    this.testers = testers ?? (mode === "finite" ? findSpecialTesters(module) : new Set());
  }

  enter(fn: Func): void {
    this.fn = fn;
    this.current = null;
  }

  /** Answers from now on for any function as one entry point runs it, given that entry point's execution modes. */
  enterFrom(entry: EntryPoint, modes: readonly Instruction[]): void {
    this.current = environmentOf(entry, modes, this.testers.has(entry));
  }

  /** The strictest mode looser than this one in which `query` holds. */
  looserModeFor(query: () => boolean): FloatMode | undefined {
    const { mode } = this;
    const found = LOOSER_MODES[mode].find((looser: FloatMode): boolean => {
      this.mode = looser;
      return query();
    });
    this.mode = mode;
    return found;
  }

  /** The fast-math flags that the module gives an instruction, whether or not we take them. */
  granted(inst: Instruction): number {
    const own = inst.decorations.length === 0 ? undefined : decorationOf(inst, Decoration.FPFastMathMode);
    return own !== undefined ? expandFlags(own.literals[0] as number) : this.controls(governingWidth(inst)).granted;
  }

  /** Those flags, less the NotNaN and NotInf that only the module's silence grants. A decoration may state no more. */
  stated(inst: Instruction): number {
    const isSpelledOut = this.environment().isSpelledOut || hasDecoration(inst, Decoration.FPFastMathMode);
    return isSpelledOut ? this.granted(inst) : this.granted(inst) & ~NO_SPECIALS;
  }

  /** The granted flags that the float mode takes, and `DropNaN`. `NoContraction` and `Invariant` are not considered. */
  taken(inst: Instruction): number {
    if (this.mode === "exact") return Liberty.None;
    const granted = this.granted(inst);
    const flags = this.mode === "fast" ? granted : this.stated(inst) & Liberty.SpecialValues;
    const mayDrop = (this.environment().testsSpecials ? flags : granted) & Liberty.NotNaN;
    return mayDrop ? flags | Liberty.DropNaN : flags;
  }

  /** The fast-math flags of an instruction of this width that has none of its own. */
  grantedAtWidth(width: number): number {
    return this.controls(width).granted;
  }

  /** The `Liberty` mask of a float instruction. */
  of(inst: Instruction): number {
    const { demands, certain } = this.controls(governingWidth(inst));
    let mask = Liberty.None;
    if (!(demands & Demand.Flush)) mask |= Liberty.KeepSubnormals;
    if (!(demands & Demand.Roundings & ~Demand.NearestEven)) mask |= Liberty.NearestEven;
    if (certain & Demand.TowardZero) mask |= Liberty.TowardZero;
    if (!hasDecoration(inst, Decoration.RelaxedPrecision)) mask |= Liberty.FullPrecision;
    if (this.isPinned(inst)) return mask;

    if (this.granted(inst) & Liberty.NSZ && !(demands & (Demand.Preserve | Demand.Flush))) mask |= Liberty.Library;
    return this.mode === "exact" ? mask : mask | Liberty.Approximate | this.taken(inst);
  }

  /** Whether rules are proved for this width's rounding: they are not for the two directions that only Intel has. */
  admitsRules(width: number): boolean {
    return !(this.controls(width).demands & (Demand.TowardPositive | Demand.TowardNegative));
  }

  /** Whether work may move between two widths without coming under other controls. */
  areAlike(width: number, other: number): boolean {
    const [a, b] = [this.controls(width), this.controls(other)];
    return a.granted === b.granted && a.demands === b.demands;
  }

  /** The modes that an instruction may run in. A constant result must be the same in all. */
  evaluationModes(inst: Instruction): readonly EvaluationMode[] {
    const width = governingWidth(inst);
    const demands = width === 0 ? 0 : this.controls(width).demands;
    const inexact = width !== 0 && this.mode !== "exact" && !this.isPinned(inst);
    const key = demands * 2 + Number(inexact);
    modeLists[key] ??= listModes(demands, inexact);
    return modeLists[key];
  }

  private isPinned(inst: Instruction): boolean {
    return this.environment().isInvariant || hasDecoration(inst, Decoration.NoContraction);
  }

  private controls(width: number): Controls {
    return (width >= 16 && this.environment().controls[width >> 5]) || UNCONTROLLED;
  }

  /** Inlining only takes callers away, so what was found once stays safe. */
  private environment(): Environment {
    if (this.current !== null) return this.current;
    this.environments ??= findEnvironments(this.module, this.testers);
    this.current = (this.fn && this.environments.get(this.fn)) ?? unknownEnvironment(this.module);
    return this.current;
  }
}
