import { decode, encode, isConstant, type Module, SpirvError, verify } from "@spirvana/ir";
import { copyLiveCode } from "@spirvana/ir/internal";
import {
  afterFixingConstants,
  type OptimizeOptions,
  type OptimizeResult,
  optimize,
  type Pass,
  passesOf,
  runPasses,
  type Specialization,
  specialize,
} from "@spirvana/passes";
import { phasesOf } from "../phases.js";
import { idsByName, idsInTypes, keyedById, partition } from "../spec-constants.js";

/** A module that has been optimized as far as it can be while its specialization constants are open. */
export interface Prepared {
  /** What optimizing it warned of. */
  readonly warnings: readonly string[];
  /**
   * Makes the variant in which these constants, by `SpecId` or name, are fixed. The others stay specializable.
   *
   * A value that its constant cannot hold is an `OptionError`, and one that makes the module invalid a `SpirvError`.
   */
  specialize(values: Specialization): OptimizeResult;
}

const FREEZE: string = "--freeze-spec-const";
const SET_DEFAULTS: string = "--set-spec-const-default-value";
const PRESET: RegExp = /^--?Os?$/;

/**
 * Optimizes a module once, for many variants to be made from. It takes what `optimize` does, and throws likewise.
 *
 * @example
 * const shader = prepare(bytes);
 * const { binary } = shader.specialize({ FOG: true, 5: 3 });
 */
export function prepare(bytes: Uint8Array, options: OptimizeOptions = {}): Prepared {
  // Defaults and freezing are for the constants that a variant leaves open, so they go before and after its values.
  const given = options.flags ?? [];
  const defaults = given.filter((flag): boolean => flag.startsWith(SET_DEFAULTS));
  const { first, again, last } = phasesOf(given.filter((flag): boolean => flag !== FREEZE && !defaults.includes(flag)));
  const freezing = given.includes(FREEZE) ? [FREEZE, "--fold-spec-const-op-composite"] : [];
  const ids = idsByName(decode(bytes, options));
  const { binary, report } = optimize(bytes, {
    ...options,
    flags: [...defaults, ...first],
    preserveSpecConstants: true,
  });
  const source = decode(binary, options);
  const retyping = idsInTypes(source);
  const hasPreset = again.some((flag): boolean => PRESET.test(flag));
  const freeze = passesOf(freezing);
  const passes = [afterFixingConstants, ...passesOf([...again, ...last])];
  const fromValues = (values: Specialization): OptimizeResult => {
    if (!hasPreset)
      return optimize(binary, { ...options, flags: [...freezing, ...again, ...last], specialize: values });
    if (retyping.length === 0) return fromLiveCode(source, [specialize(values), ...freeze], passes, options);
    // A new length bears on every use of its array, so it is fixed once those are there.
    const [lengths, others] = partition(values, retyping);
    return fromLiveCode(source, [specialize(others)], [specialize(lengths), ...freeze, ...passes], options);
  };
  return {
    warnings: report.warnings,
    specialize(values: Specialization): OptimizeResult {
      const result = fromValues(keyedById(values, ids));
      return { binary: result.binary, report: { ...result.report, bytesBefore: bytes.length } };
    },
  };
}

/** Fixes the constants in a copy that has no code yet, adds the code that can still run, and optimizes that. */
function fromLiveCode(
  source: Module,
  fixing: readonly Pass[],
  passes: readonly Pass[],
  options: OptimizeOptions,
): OptimizeResult {
  const warnings: string[] = [];
  const module = copyLiveCode(source, (copy): void => {
    const open = copy.globals.filter((inst): boolean => !isConstant(inst));
    warnings.push(...runPasses(copy, fixing, { ...options, afterPass: undefined }).warnings);
    // A name would go to every use of that number, and tell apart variants whose code is the same.
    for (const inst of open) if (isConstant(inst)) inst.names = null;
  });
  const report = runPasses(module, passes, options);
  try {
    verify(module, options);
  } catch (cause) {
    if (!(cause instanceof SpirvError) || cause.kind === "limit") throw cause;
    throw new Error(`specialization made an invalid module: ${cause.reason}`, { cause });
  }
  module.maxIdBound = options.maxIdBound ?? module.maxIdBound;
  const binary = encode(module);
  warnings.push(...report.warnings);
  return { binary, report: { ...report, warnings, bytesBefore: 0, bytesAfter: binary.length } };
}
