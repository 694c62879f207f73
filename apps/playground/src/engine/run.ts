import { encode, type Module } from "@spirvana/ir";
import { type OptimizeOptions, optimize, type Report } from "@spirvana/passes";
import { type Source, withBinary } from "./source.js";

/** The module after one pass or, in a long run, after several. */
export interface Step {
  readonly passes: readonly string[];
  readonly binary: Uint8Array;
}

/** One optimization, from start to finish. */
export interface Run {
  readonly input: Uint8Array;
  readonly output: Uint8Array;
  readonly steps: readonly Step[];
  readonly report: Report;
  readonly milliseconds: number;
}

/** Every step is a whole module, so a large one gets fewer. */
const BYTES_FOR_STEPS: number = 16 << 20;
const MOST_STEPS: number = 200;

/** The steps leave this out, so that an id means the same in all of them and in the input. */
const RENUMBERING: string = "compact-ids";

export function run(source: Source, options: OptimizeOptions): Run {
  return withBinary(source, (input): Run => {
    const changes: string[] = [];
    const start = performance.now();
    const { binary, report } = optimize(input, {
      ...options,
      explain: true,
      afterPass: (name): void => void changes.push(name),
    });
    const milliseconds = performance.now() - start;
    const steps = replay(
      input,
      options,
      changes.filter((name): boolean => name !== RENUMBERING),
    );
    return { input, output: binary, steps, report, milliseconds };
  });
}

/** Optimizes again to keep modules along the way, now that it is known which to keep. */
function replay(input: Uint8Array, options: OptimizeOptions, changes: readonly string[]): Step[] {
  // A pass that changes one function after another makes one step.
  const ends = changes.flatMap((name, at): number[] => (name === changes[at + 1] ? [] : [at]));
  const stride = Math.ceil(ends.length / Math.min(MOST_STEPS, Math.ceil(BYTES_FOR_STEPS / input.length)));
  const kept = new Set(ends.filter((_, index): boolean => (ends.length - 1 - index) % stride === 0));
  const steps: Step[] = [];
  const passes = new Set<string>();
  let at = 0;
  const afterPass = (name: string, module: Module): void => {
    passes.add(name);
    if (!kept.has(at++)) return;
    const binary = encode(module);
    // A pass that is made of others ends with nothing new.
    if (!sameBytes(binary, steps.at(-1)?.binary ?? input)) steps.push({ passes: [...passes], binary });
    passes.clear();
  };
  optimize(input, { ...options, afterPass, disabledPasses: [RENUMBERING] });
  return steps;
}

function sameBytes(left: Uint8Array, right: Uint8Array): boolean {
  return left.length === right.length && left.every((byte, at): boolean => byte === right[at]);
}
