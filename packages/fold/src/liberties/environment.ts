// What the entry points that reach a function declare about floats of each width.
import {
  CallGraph,
  constantIndex,
  Decoration,
  type EntryPoint,
  ExecutionMode,
  ExecutionModel,
  FPFastMathMode,
  type Func,
  type Instruction,
  type Module,
  Op,
  pointeeOf,
  StorageClass,
} from "@spirvana/ir";
import { containsType, isExported, isSuppliedEnumerant } from "@spirvana/ir/internal";
import { Liberty } from "../language/liberty.js";

/** What execution modes insist on, as a bit mask. The first four bits are `1 << Rounding`. */
export enum Demand {
  NearestEven = 1,
  TowardZero = 2,
  TowardPositive = 4,
  TowardNegative = 8,
  Roundings = 15,
  Preserve = 16,
  Flush = 32,
}

export interface Controls {
  /** The fast-math flags of an instruction that has none of its own. */
  granted: number;
  /** What some entry point demands. */
  demands: number;
  /** What every entry point demands. */
  certain: number;
}

export interface Environment {
  /** For 16, 32 and 64 bits, at `width >> 5`. */
  readonly controls: readonly Controls[];
  /** Whether an `Invariant` output may depend on the function. */
  readonly isInvariant: boolean;
  /** Whether `FPFastMathDefault` spells out what `controls` grant, rather than the module's silence. */
  readonly isSpelledOut: boolean;
  /** Whether an entry point that reaches the function tests for NaN or infinity anywhere. */
  readonly testsSpecials: boolean;
}

/** A fast-math mask with the old `Fast` bit spelled out. */
export function expandFlags(mask: number): number {
  return mask & FPFastMathMode.Fast ? Liberty.FastMath : mask & Liberty.FastMath;
}

function uniform(granted: number, demands: number): Controls[] {
  return [16, 32, 64].map((): Controls => ({ granted, demands, certain: 0 }));
}

/** For code that a module we cannot see may call. A kernel has no way to ask for another rounding. */
export function unknownEnvironment(module: Module): Environment {
  return unknownModes(module.isStructured);
}

function unknownModes(mayBeAny: boolean): Environment {
  const anything = Demand.NearestEven | Demand.TowardZero | Demand.Preserve | Demand.Flush;
  const controls = uniform(Liberty.None, mayBeAny ? anything : 0);
  return { controls, isInvariant: mayBeAny, isSpelledOut: false, testsSpecials: true };
}

function demandOf(mode: ExecutionMode): number {
  switch (mode) {
    case ExecutionMode.RoundingModeRTE:
      return Demand.NearestEven;
    case ExecutionMode.RoundingModeRTZ:
      return Demand.TowardZero;
    case ExecutionMode.RoundingModeRTPINTEL:
      return Demand.TowardPositive;
    case ExecutionMode.RoundingModeRTNINTEL:
      return Demand.TowardNegative;
    case ExecutionMode.DenormPreserve:
      return Demand.Preserve;
    case ExecutionMode.DenormFlushToZero:
      return Demand.Flush;
    default:
      return 0;
  }
}

function isInvariantOutput(variable: Instruction): boolean {
  const isMarked = (inst: Instruction): boolean => inst.decorations.some(({ kind }) => kind === Decoration.Invariant);
  if (variable.removed || variable.valueType.literal(0) !== StorageClass.Output) return false;
  const pointee = pointeeOf(variable.valueType);
  return isMarked(variable) || (pointee !== null && containsType(pointee, isMarked));
}

/** What one entry point declares, given the execution modes of its function. */
export function environmentOf(entry: EntryPoint, modes: readonly Instruction[], testsSpecials: boolean): Environment {
  // A mode whose meaning is not known might be about floats.
  if (modes.some((mode): boolean => isSuppliedEnumerant("ExecutionMode", mode.literal(0)))) return unknownModes(true);
  const declares = (wanted: ExecutionMode): boolean => modes.some((mode) => mode.literal(0) === wanted);
  const isSpelledOut = declares(ExecutionMode.FPFastMathDefault);
  const isStrict = isSpelledOut || declares(ExecutionMode.ContractionOff);
  const usual = entry.model === ExecutionModel.Kernel ? Liberty.AllowContract : Liberty.FastMath;
  const byWidth = uniform(isStrict ? Liberty.None : usual, 0);
  for (const mode of modes) {
    const kind = mode.literal(0);
    const isDefault = kind === ExecutionMode.FPFastMathDefault;
    if (isDefault && mode.arg1.literals.length > 1) continue;
    const controls = byWidth[(isDefault ? mode.arg1.literal(0) : mode.literal(1)) >> 5];
    if (controls === undefined) continue;
    if (isDefault) controls.granted = expandFlags(constantIndex(mode.arg(2)) ?? 0);
    if (kind === ExecutionMode.SignedZeroInfNanPreserve) controls.granted &= ~Liberty.SpecialValues;
    controls.demands |= demandOf(kind);
    controls.certain = controls.demands;
  }
  return { controls: byWidth, isInvariant: entry.interface.some(isInvariantOutput), isSpelledOut, testsSpecials };
}

function meet(a: Environment, b: Environment | undefined): Environment {
  if (b === undefined || a === b) return a;
  const controls = a.controls.map(({ granted, demands, certain }: Controls, index: number): Controls => {
    const other = b.controls[index] as Controls;
    return { granted: granted & other.granted, demands: demands | other.demands, certain: certain & other.certain };
  });
  return {
    controls,
    isInvariant: a.isInvariant || b.isInvariant,
    isSpelledOut: a.isSpelledOut && b.isSpelledOut,
    testsSpecials: a.testsSpecials || b.testsSpecials,
  };
}

/** The environment of each function that can run: one that satisfies all who reach it. */
export function findEnvironments(module: Module, testers: ReadonlySet<EntryPoint>): Map<Func, Environment> {
  const modes = new Map<Instruction, Instruction[]>();
  for (const mode of module.modes) {
    if (mode.removed || (mode.op !== Op.ExecutionMode && mode.op !== Op.ExecutionModeId)) continue;
    if (!modes.get(mode.arg0)?.push(mode)) modes.set(mode.arg0, [mode]);
  }
  const found = new Map<Func, Environment>();
  const reach = (fn: Func, from: Environment): void => void found.set(fn, meet(from, found.get(fn)));
  for (const entry of module.entryPoints) {
    reach(module.functionOf(entry.function), environmentOf(entry, modes.get(entry.function) ?? [], testers.has(entry)));
  }
  const { functions } = module;
  for (const fn of functions) if (isExported(fn.definition)) reach(fn, unknownEnvironment(module));
  if (functions.length === 1) return found;

  const graph = new CallGraph(module);
  // One sweep from callers to callees cannot follow a cycle.
  for (const fn of graph.cycleBreakers) reach(fn, unknownEnvironment(module));
  for (const fn of graph.calleesFirst.toReversed()) {
    const environment = found.get(fn);
    if (environment !== undefined) for (const callee of graph.callees(fn)) reach(callee, environment);
  }
  return found;
}
