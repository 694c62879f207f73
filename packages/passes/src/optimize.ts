import { decode, encode, type Grammar, LIMITS, type Module, SpirvError, verify } from "@spirvana/ir";
import { checkUnderstood } from "./flags/supplied.js";
import { parseFlag, type Request } from "./flags/table.js";
import { checkOptions } from "./optimizing/check-options.js";
import { runPasses } from "./optimizing/run-passes.js";
import { blame } from "./runner/blame.js";
import { OptionError, type PassOptions } from "./runner/options.js";
import type { Pass } from "./runner/pass.js";
import type { PassReport } from "./runner/report.js";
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
  /** Refuse to write a module whose id bound is higher. Above the usual limit, it raises that for the input too. */
  readonly maxIdBound?: number | undefined;
  /** A newer grammar, from `readGrammar`. What only it has is opaque, and the code around that is optimized. */
  readonly grammar?: Grammar | undefined;
  /** @internal The input, where the caller has read and verified it as these options would. It is changed in place. */
  readonly verified?: Module | undefined;
}

/** What `optimize` did. */
export interface Report extends PassReport {
  readonly bytesBefore: number;
  readonly bytesAfter: number;
  /** Present if the module could not be optimized and was copied unchanged. A warning says why. */
  readonly copied?: true;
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
  checkOptions(passes, options);
  let module: Module;
  try {
    module = options.verified ?? decode(bytes, options);
  } catch (error) {
    const mustChange = requests.some(({ definition }: Request): boolean => definition.kind === "transforms");
    if (!isNewer(error) || mustChange || options.specialize) throw error;
    return copy(bytes, error, options);
  }
  if (!options.skipValidation && !options.verified) verify(module, options);
  checkUnderstood(module, requests);
  if (options.specialize) passes.unshift(specialize(options.specialize));
  let report: PassReport;
  try {
    report = transform(module, passes, options);
  } catch (error) {
    // Passes count on a valid module, so their failure is the input's fault if that was invalid.
    if (options.skipValidation && !(error instanceof OptionError)) verify(decode(bytes, options), options);
    throw error;
  }
  const binary = encode(module);
  checkIdBound(binary, options.maxIdBound);
  return { binary, report: Object.assign(report, { bytesBefore: bytes.length, bytesAfter: binary.length }) };
}

/** Runs the passes, and verifies what they leave. */
function transform(module: Module, passes: readonly Pass[], options: OptimizeOptions): PassReport {
  const report = runPasses(module, passes, options);
  checkTargetVersion("the module is", module.version, options);
  // Passes never reuse an id, so the bound says more of their work than of the result.
  if (module.idBound > (options.maxIdBound ?? LIMITS.idBound)) module.compactIds();
  if (options.skipValidation || passes.length !== 0) blame("optimization", (): void => verify(module, options));
  return report;
}

function isNewer(error: unknown): error is SpirvError {
  return error instanceof SpirvError && error.kind === "unknown";
}

/** An instruction that the grammar lacks could do anything, so the only safe optimization is none. */
function copy(bytes: Uint8Array, { message }: SpirvError, options: OptimizeOptions): OptimizeResult {
  if (!options.skipValidation) verifyIfReadable(bytes, options);
  checkTargetVersion("the module is", headerWord(bytes, 1), options);
  checkIdBound(bytes, options.maxIdBound);
  const warnings = [`copied unchanged: ${message}`];
  const sizes = { bytesBefore: bytes.length, bytesAfter: bytes.length };
  return { binary: new Uint8Array(bytes), report: { warnings, passes: [], rules: {}, ...sizes, copied: true } };
}

/** Often a capability is all that is new, and then the module can be verified like any other. */
function verifyIfReadable(bytes: Uint8Array, options: OptimizeOptions): void {
  try {
    verify(decode(bytes, { ...options, acceptsAnyCapability: true }), options);
  } catch (error) {
    if (!isNewer(error)) throw error;
  }
}

function checkIdBound(binary: Uint8Array, most: number | undefined): void {
  if (most === undefined) return;
  const bound = headerWord(binary, 3);
  if (bound > most) throw new SpirvError("limit", `the result needs an id bound of ${bound}, over the ${most} allowed`);
}

function headerWord(binary: Uint8Array, index: number): number {
  const isLittleEndian = binary[0] === 0x03;
  return new DataView(binary.buffer, binary.byteOffset).getUint32(4 * index, isLittleEndian);
}
