import { decode, encode, LIMITS, type Module, SpirvError, verify } from "@spirvana/ir";
import { checkDisabledNames } from "./flags/disabled.js";
import { parseFlag, type Request } from "./flags/table.js";
import { blame, type PassReport, runPasses } from "./runner/context.js";
import type { PassOptions } from "./runner/options.js";
import type { Pass } from "./runner/pass.js";
import { type Specialization, specialize } from "./transform/specialization/specialize.js";
import { checkTargetVersion } from "./transform/versions.js";

/** What `optimize` does. */
export interface OptimizeOptions extends PassOptions {
  /** spirv-opt's pass flags, run in order. The default is `["-O"]`; with none, the module is verified and copied. */
  readonly flags?: readonly string[] | undefined;
  /**
   * Values for specialization constants, by `SpecId` or name, fixed before the flags run so that all they decide can
   * fold away. Constants that are given none stay specializable.
   */
  readonly specialize?: Specialization | undefined;
  /** Do not verify the input. The output is verified all the same. */
  readonly skipValidation?: boolean | undefined;
  /** Refuse to write a module whose id bound is higher. */
  readonly maxIdBound?: number | undefined;
}

/** What `optimize` did. */
export interface Report extends PassReport {
  readonly bytesBefore: number;
  readonly bytesAfter: number;
}

/** What `optimize` gives. */
export interface OptimizeResult {
  readonly binary: Uint8Array;
  readonly report: Report;
}

/**
 * Optimizes a SPIR-V binary of either byte order.
 *
 * It throws a `SpirvError` on bad input and an `OptionError` on a bad flag. Any other exception is a fault in the
 * optimizer, which never falls back to the input.
 *
 * @example
 * const { binary, report } = optimize(bytes, { flags: ["-Os", "--strip-debug"], float: "exact" });
 */
export function optimize(bytes: Uint8Array, given: OptimizeOptions = {}): OptimizeResult {
  const options = given.flags?.includes("--legalize-hlsl") ? { ...given, beforeHlslLegalization: true } : given;
  const requests = (options.flags ?? ["-O"]).map(parseFlag);
  const passes = requests.flatMap((request: Request): readonly Pass[] => request.passes);
  checkDisabledNames(passes, options);
  let module: Module;
  try {
    module = decode(bytes);
  } catch (error) {
    if (options.specialize) throw error;
    return copyIfNewer(bytes, requests, error);
  }
  if (!options.skipValidation) verify(module, options);
  if (options.specialize) passes.unshift(specialize(options.specialize));
  const report = runPasses(module, passes, options);
  checkTargetVersion("the module is", module.version, options);
  // Passes never reuse an id, so the bound says more of their work than of the result.
  if (module.idBound > (options.maxIdBound ?? LIMITS.idBound)) module.compactIds();
  if (options.skipValidation) verifyUnchecked(bytes, module, options);
  else if (passes.length !== 0) blame("optimization", (): void => verify(module, options));
  const binary = encode(module);
  checkIdBound(binary, options.maxIdBound);
  return { binary, report: Object.assign(report, { bytesBefore: bytes.length, bytesAfter: binary.length }) };
}

/** An instruction that the grammar lacks could do anything, so the only safe optimization is none. */
function copyIfNewer(bytes: Uint8Array, requests: readonly Request[], error: unknown): OptimizeResult {
  const mustChange = requests.some(({ definition }: Request): boolean => definition.kind === "transforms");
  if (!(error instanceof SpirvError) || error.kind !== "unknown" || mustChange) throw error;
  const warnings = [`${error.message}, so the module is copied unchanged`];
  const report = { warnings, passes: [], rules: {}, bytesBefore: bytes.length, bytesAfter: bytes.length };
  return { binary: bytes.slice(), report };
}

/** Invalid output is the input's fault if that was invalid too. */
function verifyUnchecked(input: Uint8Array, output: Module, options: PassOptions): void {
  try {
    blame("optimization", (): void => verify(output, options));
  } catch (error) {
    verify(decode(input), options);
    throw error;
  }
}

function checkIdBound(binary: Uint8Array, most: number | undefined): void {
  if (most === undefined) return;
  const bound = new DataView(binary.buffer, binary.byteOffset).getUint32(12, true);
  if (bound > most) throw new SpirvError("limit", `the result needs an id bound of ${bound}, over the ${most} allowed`);
}
