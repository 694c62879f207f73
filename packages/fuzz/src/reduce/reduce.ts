import { decode, encode, type Grammar, type Module, SpirvError, withGrammar } from "@spirvana/ir";
import { mixHash } from "@spirvana/ir/internal";
import { bodyInstructions } from "../builder.js";
import { readValid, replay, replayApplicable, type Variant } from "../transform/fuzz.js";
import type { Step } from "../transform/step.js";
import { EDITORS, type Editor } from "./edits.js";
import { shrink } from "./shrink.js";
import { stripDebug, sweepCode, sweepGlobals } from "./sweep.js";

/** Says whether a module still shows what is being looked for. It is given only modules that pass `verify`. */
export type Test = (binary: Uint8Array) => boolean | Promise<boolean>;

/** Who watches a reduction, and what stops it. */
export interface ReduceOptions<Result> {
  /** A newer grammar that the module needs, from `readGrammar`. */
  readonly grammar?: Grammar | undefined;
  /** Called with each result that is better than the last. */
  readonly onProgress?: ((best: Result) => void) | undefined;
  /** An `AbortSignal`. Once it is aborted, the best result so far is returned. */
  readonly signal?: { readonly aborted: boolean } | undefined;
}

/**
 * Takes out as many steps as it can while the variant passes the test, as the whole list is taken to. Since every
 * variant means the same as the module, the test may compare their results.
 *
 * It throws what `replay` throws.
 */
export async function reduceSteps(
  bytes: Uint8Array,
  steps: readonly Step[],
  test: Test,
  { onProgress, signal, grammar }: ReduceOptions<Variant> = {},
): Promise<Variant> {
  let best: Variant = { binary: withGrammar(grammar, () => replay(bytes, steps)), steps: [...steps] };
  const attempt = async (start: number, end: number): Promise<boolean> => {
    if (signal?.aborted) return false;
    const candidate = withGrammar(grammar, () => replayApplicable(bytes, best.steps.toSpliced(start, end - start)));
    if (!(await test(candidate.binary))) return false;
    best = candidate;
    onProgress?.(best);
    return true;
  };
  while (await shrink((): number => best.steps.length, attempt));
  return best;
}

/**
 * Shrinks a module while it passes the test, as the module itself is taken to. The result is valid, but need not mean
 * the same, end or be free of undefined behaviour: where that matters, the test must see to it.
 *
 * It throws a `SpirvError` on bad input.
 */
export async function reduce(
  bytes: Uint8Array,
  test: Test,
  options: ReduceOptions<Uint8Array> = {},
): Promise<Uint8Array> {
  const reduction = new Reduction(bytes, test, options);
  await reduction.attempt(stripDebug);
  // Sweeping after each edit is much quicker, but a fault may need code that looks dead.
  for (const sweeps of [true, false]) {
    for (let progressed = true; progressed; ) {
      progressed = false;
      for (const editor of EDITORS) progressed = (await reduction.edit(editor, sweeps)) || progressed;
    }
  }
  await reduction.attempt(sweepGlobals);
  await reduction.attempt((module: Module): void => module.compactIds(), true);
  return reduction.best;
}

class Reduction {
  best: Uint8Array;
  private weight: number;
  private readonly rejected = new Set<string>();
  private readonly test: Test;
  private readonly options: ReduceOptions<Uint8Array>;

  constructor(bytes: Uint8Array, test: Test, options: ReduceOptions<Uint8Array>) {
    this.best = bytes;
    this.weight = withGrammar(options.grammar, (): number => weigh(readValid(bytes), bytes));
    this.test = test;
    this.options = options;
  }

  edit(editor: Editor, sweeps: boolean): Promise<boolean> {
    let counted: [Uint8Array, number] | undefined;
    const count = (): number => {
      if (this.options.signal?.aborted) return 0;
      if (counted?.[0] !== this.best)
        counted = [this.best, withGrammar(this.options.grammar, (): number => editor(decode(this.best)).length)];
      return counted[1];
    };
    return shrink(count, (start: number, end: number) =>
      this.attempt((module: Module): void => {
        for (const edit of editor(module).slice(start, end).reverse()) edit();
        if (!sweeps) return;
        sweepCode(module);
        sweepGlobals(module);
      }),
    );
  }

  /** Keeps a change if it leaves the module valid, lighter and passing the test. */
  async attempt(change: (module: Module) => void, mayWeighTheSame: boolean = false): Promise<boolean> {
    if (this.options.signal?.aborted) return false;
    const candidate = withGrammar(this.options.grammar, () => changed(this.best, change));
    if (!candidate || candidate.weight > this.weight - (mayWeighTheSame ? 0 : 1)) return false;
    const key = fingerprint(candidate.binary);
    if (this.rejected.has(key)) return false;
    if (!(await this.test(candidate.binary))) {
      this.rejected.add(key);
      return false;
    }
    this.best = candidate.binary;
    this.weight = candidate.weight;
    this.options.onProgress?.(this.best);
    return true;
  }
}

function changed(
  bytes: Uint8Array,
  change: (module: Module) => void,
): { binary: Uint8Array; weight: number } | undefined {
  const module = decode(bytes);
  change(module);
  try {
    const binary = encode(module);
    return { binary, weight: weigh(readValid(binary), binary) };
  } catch (error) {
    if (error instanceof SpirvError) return undefined;
    throw error;
  }
}

/** An instruction in a function outweighs the constant that replaces it. */
function weigh(module: Module, binary: Uint8Array): number {
  return binary.length + 256 * bodyInstructions(module).length;
}

function fingerprint(binary: Uint8Array): string {
  return `${binary.length} ${new Uint32Array(binary.buffer).reduce((hash, word): number => mixHash(hash, word), 0)}`;
}
