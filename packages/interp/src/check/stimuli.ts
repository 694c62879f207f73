// Makes the inputs of a search: fresh ones in several styles, and small changes to those that led somewhere new.
import type { Scalar } from "@spirvana/fold";
import { tabulate } from "@spirvana/ir/internal";
import type { Random } from "@spirvana/numeric/internal";
import { specializationTypes } from "../program/constants.js";
import type { Program } from "../program/program.js";
import { type Dictionary, generate, type Style, TAME } from "../stimulus/generate.js";
import { type Dispatch, Stimulus, type Triple, volume } from "../stimulus/stimulus.js";
import { attempt, Fault } from "../values/fault.js";
import type { ScalarType } from "../values/scalar-type.js";
import { dictionaryOf } from "./dictionary.js";
import type { Hint } from "./steering.js";

const SIGNED: Style = { ...TAME, floats: [-2, 2], integers: [0, 9] };

/** From the tamest to the wildest. */
export const STYLES: readonly (readonly Style[])[] = [
  [
    TAME,
    { ...TAME, integers: [0, 0] },
    { ...TAME, integers: [0, 1], floats: [0.3, 0.6] },
    { ...TAME, integers: [1, 1], floats: [1, 3] },
  ],
  [
    { ...TAME, integers: [0, 5] },
    { ...TAME, integers: [0, 7], arrayLength: 5 },
    { ...TAME, integers: [0, 3], constants: 0.15 },
    { ...TAME, integers: [2, 40], floats: [0.1, 12], arrayLength: 4096 },
    { ...TAME, integers: [0, 2], floats: [0.001, 0.2] },
  ],
  [
    SIGNED,
    { ...SIGNED, floats: [-1, 1], constants: 0.4 },
    { ...SIGNED, floats: [-50, 50], integers: [-100, 1000], arrayLength: 4096 },
    { ...SIGNED, edges: 0.1, constants: 0.1, arrayLength: 8 },
  ],
  [
    { ...SIGNED, edges: 0.5, constants: 0.3 },
    { ...SIGNED, edges: 0.9 },
    { ...SIGNED, integers: [-9, 9], edges: 0.55, limitsOnly: true },
  ],
];

/** Large values would make arrays and workgroups huge. */
const SPECIALIZATION: Style = { ...TAME, floats: [-0.5, 3], integers: [0, 8], constants: 0.3 };

/** Where invocations do not depend on each other, this many stand for a workgroup. */
const SAMPLE: number = 4;

export class Stimuli {
  private readonly random: Random;
  private readonly program: Program;
  private readonly isCooperative: boolean;
  private readonly samplesInQuads: boolean;
  private readonly dictionary: Dictionary;
  private readonly specializable: ReadonlyMap<number, ScalarType>;

  constructor(before: Program, after: Program, random: Random, specialize: boolean) {
    this.random = random;
    this.program = before;
    this.isCooperative = before.traits.isCooperative || after.traits.isCooperative;
    this.samplesInQuads = before.traits.samplesInQuads || after.traits.samplesInQuads;
    this.dictionary = dictionaryOf([before, after]);
    this.specializable = specialize ? specializationTypes(before.module) : new Map();
  }

  fresh(wildness: number): Stimulus {
    const stimulus = this.blank(wildness);
    if (this.random.chance(wildness === 0 ? 0.2 : 0.5)) stimulus.specialization = this.specialization(new Map());
    stimulus.dispatch = this.dispatch(stimulus, wildness);
    return stimulus;
  }

  /** Keeps most of what `parent` was asked for. The rest is made anew when it is read. */
  varied(parent: Stimulus, wildness: number): Stimulus {
    const { random } = this;
    const stimulus = this.blank(wildness);
    let count = 0;
    for (const { cells } of parent.sources.values()) count += cells.byOffset.size;
    const rate = random.pick([2 / count, 4 / count, 0.1, 0.3]);
    this.inherit(stimulus, parent, rate);
    if (random.chance(0.6)) stimulus.worldSeed = parent.worldSeed;
    const respecializes = this.specializable.size !== 0 && random.chance(0.2);
    stimulus.specialization = respecializes ? this.specialization(parent.specialization) : parent.specialization;
    stimulus.dispatch = respecializes || random.chance(0.2) ? this.dispatch(stimulus, wildness) : parent.dispatch;
    return stimulus;
  }

  /** The stimulus of a hint, with its one change. */
  hinted({ stimulus: parent, read, value }: Hint): Stimulus {
    const stimulus = this.copy(parent);
    const { cells } = stimulus.source(read.key);
    // A value that was put together from others is left alone.
    if (cells.byOffset.get(read.offset)?.type.size === read.type.size) cells.put(read.offset, read.type, value);
    return stimulus;
  }

  /** Forgets what a discarded run read last, since that is most likely what went wrong. */
  repaired(parent: Stimulus): Stimulus {
    const stimulus = this.copy(parent);
    for (const { key, offset } of parent.reads.slice(-(2 ** this.random.below(8)))) {
      stimulus.source(key).cells.byOffset.delete(offset);
    }
    return stimulus;
  }

  private copy(parent: Stimulus): Stimulus {
    const stimulus = this.blank(this.random.below(2));
    this.inherit(stimulus, parent, 0);
    stimulus.worldSeed = parent.worldSeed;
    stimulus.specialization = parent.specialization;
    stimulus.dispatch = parent.dispatch;
    return stimulus;
  }

  /** Copies the parent's values, less a share of them. */
  private inherit(stimulus: Stimulus, parent: Stimulus, loss: number): void {
    for (const [key, { cells, size }] of parent.sources) {
      const source = stimulus.source(key);
      if (!this.random.chance(loss)) source.size = size;
      for (const [offset, { type, value }] of cells.byOffset) {
        if (!this.random.chance(loss)) source.cells.put(offset, type, value);
      }
    }
  }

  private blank(wildness: number): Stimulus {
    return new Stimulus(this.random.word(), this.random.pick(STYLES[wildness] as Style[]), this.dictionary);
  }

  private specialization(start: ReadonlyMap<number, Scalar>): Map<number, Scalar> {
    const values = new Map(start);
    const integers = this.dictionary.integers.filter((value: bigint): boolean => value >= 0 && value < 256);
    for (const [id, type] of this.specializable) {
      if (this.random.chance(0.6))
        values.set(
          id,
          generate(type, this.random, SPECIALIZATION, { floats: type.format ? this.dictionary.floats : [], integers }),
        );
    }
    return values;
  }

  private dispatch({ specialization }: Stimulus, wildness: number): Dispatch {
    const { random, program } = this;
    if (!program.hasWorkgroups) {
      // Many shaders sample in divided quads, and only a pixel that runs alone shows what they do with the result.
      const isQuad = this.isCooperative || (this.samplesInQuads && random.chance(0.5));
      return { localSize: [isQuad ? 4 : 1, 1, 1] };
    }
    const triple = (lane: (axis: number) => number): Triple => [lane(0), lane(1), lane(2)];
    const workgroups = triple((axis) => 1 + random.below(wildness === 0 ? 1 : axis === 2 ? 4 : 8));
    const dispatch: Dispatch = {
      workgroups,
      localSize: [random.pick([1, 2, 4, 4, 8]), random.pick([1, 1, 1, 2]), 1],
      subgroupSize: this.isCooperative ? random.pick([4, 8, 32]) : undefined,
      onlyWorkgroup: triple((axis) => (random.chance(0.5) ? 0 : random.below(workgroups[axis] as number))),
    };
    const size = attempt(() => volume(program.localSize(program.library.constants(specialization), dispatch)));
    if (this.isCooperative || size instanceof Fault || size <= SAMPLE) return dispatch;
    const sample = tabulate(SAMPLE - 1, (i: number): number => (i === 0 ? 0 : random.below(i === 1 ? 8 : size) % size));
    return { ...dispatch, onlyInvocations: [...new Set(sample)].sort((a, b) => a - b) };
  }
}
