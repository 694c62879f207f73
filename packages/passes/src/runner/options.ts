import type { FloatMode, Rule } from "@spirvana/fold";
import type { Module, VerifyOptions } from "@spirvana/ir";

/** What passes may do, and who watches them. */
export interface PassOptions extends VerifyOptions {
  /** The liberties taken with floats. The default is `finite`. */
  readonly float?: FloatMode | undefined;
  /** The newest SPIR-V that the result may be, as a header's version word: 0x10300 is 1.3. A newer one is an error. */
  readonly targetVersion?: number | undefined;
  /** Keep unused resources that have a binding. */
  readonly preserveBindings?: boolean | undefined;
  /** Keep every variable that an entry point lists. */
  readonly preserveInterface?: boolean | undefined;
  /** Keep unused specialization constants. */
  readonly preserveSpecConstants?: boolean | undefined;
  /**
   * The most instructions that unrolling loops marked `Unroll` may add to the module. By default `-O` may about double
   * its code, and `--loop-unroll` may add 200,000.
   */
  readonly unrollLimit?: number | undefined;
  /** Names of passes that must not run, wherever they appear. */
  readonly disabledPasses?: readonly string[] | undefined;
  /** Names of folding rules that must not fire. */
  readonly disabledRules?: readonly string[] | undefined;
  /** Folding rules of your own, tried before the built-in ones. */
  readonly rules?: readonly Rule[] | undefined;
  /** Fill the report's `explanations`. It changes no result. */
  readonly explain?: boolean | undefined;
  /** Verify the module after each pass that changed it. A failure is an `Error` that names the pass. */
  readonly verifyEach?: boolean | undefined;
  /** Called each time that a pass has changed the module, which it may read but not change. */
  readonly afterPass?: ((name: string, module: Module) => void) | undefined;
  /** Gives the time in milliseconds, as `performance.now` does. Without it passes are not timed. */
  readonly clock?: (() => number) | undefined;
}

/** A flag or an option that cannot be used as given. It says nothing about the module. */
export class OptionError extends Error {
  override readonly name: string = "OptionError";
}
