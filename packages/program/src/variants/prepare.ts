import { copyLiveCode, decode, encode, type Module, SpirvError, verify } from "@spirvana/ir";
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
import { idsByName, idsInTypes, keyedById } from "./constants.js";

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
const PRESET: RegExp = /^--?Os?$/;

/**
 * Optimizes a module once, for many variants to be made from. It takes what `optimize` does, and throws likewise.
 *
 * @example
 * const shader = prepare(bytes);
 * const { binary } = shader.specialize({ FOG: true, 5: 3 });
 */
export function prepare(bytes: Uint8Array, options: OptimizeOptions = {}): Prepared {
  // Freezing is for the constants that a variant leaves open, so it waits for the variant's values.
  const { first, again, last } = phasesOf(options.flags?.filter((flag): boolean => flag !== FREEZE));
  const freezing = options.flags?.includes(FREEZE) ? [FREEZE, "--fold-spec-const-op-composite"] : [];
  const ids = idsByName(decode(bytes, options));
  const { binary, report } = optimize(bytes, { ...options, flags: first, preserveSpecConstants: true });
  const source = decode(binary, options);
  const retyping = idsInTypes(source);
  const hasPreset = again.some((flag): boolean => PRESET.test(flag));
  const fixing = passesOf(freezing);
  const passes = [afterFixingConstants, ...passesOf([...again, ...last])];
  return {
    warnings: report.warnings,
    specialize(given: Specialization): OptimizeResult {
      const values = keyedById(given, ids);
      // A new length bears on every use of its array, which only a run over the whole module finds.
      const changesTypes = retyping.some((id): boolean => freezing.length !== 0 || Object.hasOwn(values, id));
      const result =
        hasPreset && !changesTypes
          ? fromLiveCode(source, [specialize(values), ...fixing], passes, options)
          : optimize(binary, { ...options, flags: [...freezing, ...again, ...last], specialize: values });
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
    warnings.push(...runPasses(copy, fixing, { ...options, afterPass: undefined }).warnings);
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
