// Makes the inputs of a search: fresh ones in several styles, and small changes to those that led somewhere new.
import { ExecutionModel } from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import type { Random } from "@spirvana/numeric/internal";
import { argumentKey, holdsParameters } from "../program/keys.js";
import type { Program } from "../program/program.js";
import { type Dictionary, type Style, TAME } from "../stimulus/generate.js";
import { type Dispatch, Stimulus, type Triple, volume } from "../stimulus/stimulus.js";
import { fromNumber } from "../values/datum.js";
import { attempt, Fault } from "../values/fault.js";
import { aliasGroupsOf } from "./aliases.js";
import { dictionaryOf } from "./dictionary.js";
import { Specializations } from "./specializations.js";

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
    { ...TAME, integers: [0, 3], constants: 0.15, isSteep: true },
    { ...TAME, integers: [2, 40], floats: [0.1, 12], arrayLength: 4096 },
    { ...TAME, integers: [0, 2], floats: [0.001, 0.2] },
  ],
  [
    SIGNED,
    { ...SIGNED, floats: [-1, 1], constants: 0.4, isSteep: true },
    { ...SIGNED, floats: [-50, 50], integers: [-100, 1000], arrayLength: 4096 },
    { ...SIGNED, edges: 0.1, constants: 0.1, arrayLength: 8 },
  ],
  [
    { ...SIGNED, edges: 0.5, constants: 0.3 },
    { ...SIGNED, edges: 0.9 },
    { ...SIGNED, integers: [-9, 9], edges: 0.55, limitsOnly: true },
  ],
];

/** Sizes, strides and counts that are all taken from one of these lists agree with each other, in most kernels. */
const SIZES: readonly (readonly number[])[] = [
  [2],
  [3],
  [4],
  [8],
  [16],
  [32],
  [64],
  [256],
  [1, 4],
  [2, 8],
  [4, 32],
  [1, 2, 64],
  [0, 1, 16],
  [5, 7, 33],
];
/** The elements of a buffer that such sizes index. A store out of range would show nothing. */
const LONG_ARRAY: number = 1 << 20;
/** Floats that all have one of these values make zeros of differences, and NaNs of quotients and sums. */
const LEVELS: readonly number[] = [0, 0, 1, 0.5, -1, Number.NaN, Number.POSITIVE_INFINITY];

/** Where invocations do not depend on each other, this many stand for a workgroup. */
const SAMPLE: number = 4;

/** What a search may change. */
export interface Latitude {
  readonly specializes: boolean;
  readonly given?: Given | undefined;
}

/** Inputs that the user gave. A search keeps all of them, and chooses only the values that they leave open. */
export interface Given {
  readonly stimulus: Stimulus;
  readonly hasSeed: boolean;
}

export class Stimuli {
  private readonly random: Random;
  private readonly program: Program;
  private readonly isCooperative: boolean;
  private readonly needsQuads: boolean;
  private readonly dictionary: Dictionary;
  private readonly specializations: Specializations | null;
  private readonly aliasGroups: readonly (readonly string[])[];
  /** The keys of what the host sets for a whole dispatch. */
  private readonly parameters: readonly string[];
  private readonly given: Given | undefined;

  constructor(before: Program, after: Program, random: Random, { specializes, given }: Latitude) {
    this.random = random;
    this.program = before;
    this.given = given;
    this.isCooperative = before.traits.isCooperative || after.traits.isCooperative;
    this.needsQuads = this.isCooperative || before.traits.samplesInQuads || after.traits.samplesInQuads;
    this.dictionary = dictionaryOf([before, after]);
    const specializations = specializes ? new Specializations(before, after, random, this.dictionary) : null;
    this.specializations = specializations?.isEmpty ? null : specializations;
    this.aliasGroups = aliasGroupsOf(before);
    this.parameters = [
      ...[...before.traits.variables]
        .filter(holdsParameters)
        .map((variable) => before.library.identityOf(variable).key),
      ...before.root.parameters.map((_, index: number): string => argumentKey(index)),
    ];
  }

  fresh(wildness: number): Stimulus {
    const { random, specializations } = this;
    const isSized = this.program.hasWorkgroups && this.parameters.length !== 0 && random.chance(0.4);
    const stimulus = this.blank(this.styleOf(wildness), isSized ? random.pick(SIZES) : undefined);
    if (specializations && random.chance(specializations.setsWorkgroup ? 0.85 : wildness === 0 ? 0.2 : 0.5)) {
      stimulus.specialization = specializations.fresh() ?? stimulus.specialization;
    }
    stimulus.dispatch = this.dispatch(stimulus, isSized ? random.below(2) : wildness);
    if (this.aliasGroups.length !== 0 && random.chance(0.2)) stimulus.aliases = this.aliases();
    return this.pinned(stimulus);
  }

  /** Keeps most of what `parent` was asked for. The rest is made anew when it is read. */
  varied(parent: Stimulus, wildness: number): Stimulus {
    const { random, specializations } = this;
    const count = parent.cellCount;
    const stimulus = this.copy(parent, this.styleOf(wildness), random.pick([2 / count, 4 / count, 0.1, 0.3]));
    if (random.chance(0.4)) stimulus.worldSeed = stimulus.seed;
    stimulus.texel = undefined;
    const specialization = specializations && random.chance(0.25) && specializations.varied(parent.specialization);
    if (specialization) stimulus.specialization = specialization;
    if (specialization || random.chance(0.2)) stimulus.dispatch = this.dispatch(stimulus, wildness);
    if (this.aliasGroups.length !== 0 && random.chance(0.1)) stimulus.aliases = this.aliases();
    return this.pinned(stimulus);
  }

  /** A copy, whose values to come are tame. */
  kept(parent: Stimulus): Stimulus {
    return this.pinned(this.copy(parent, this.styleOf(this.random.below(2)), 0));
  }

  /** A copy in which one float has a special value, or those of one memory, of all, or of the textures. */
  levelled(parent: Stimulus): Stimulus {
    const { random } = this;
    const stimulus = this.copy(parent, TAME, 0);
    const sources = [...stimulus.sources.values()].filter(({ key }): boolean => !key.startsWith("builtin"));
    const floats = (random.chance(0.5) ? sources : random.shuffled(sources).slice(0, 1)).flatMap(({ cells }) =>
      [...cells.byOffset].filter(([, { type }]) => type.format).map(([offset, { type }]) => ({ cells, offset, type })),
    );
    const level = random.pick(LEVELS);
    if (this.program.traits.readsTexels && random.chance(0.4)) {
      stimulus.texel = level;
      return this.pinned(stimulus);
    }
    for (const { cells, offset, type } of floats.length !== 0 && random.chance(0.4) ? [random.pick(floats)] : floats) {
      cells.put(offset, type, fromNumber(type, level));
    }
    return this.pinned(stimulus);
  }

  /** A quad whose first pixel has the parent's inputs, and whose others go ways of their own. */
  divided(parent: Stimulus): Stimulus | undefined {
    if (this.program.entry.model !== ExecutionModel.Fragment || !this.needsQuads) return undefined;
    const stimulus = this.copy(parent, { ...this.random.pick([TAME, SIGNED]), isSteep: true }, 0);
    for (const key of stimulus.sources.keys()) if (/ #\d+$/.test(key)) stimulus.sources.delete(key);
    stimulus.dispatch = { localSize: [4, 1, 1] };
    return this.pinned(stimulus);
  }

  /** Forgets what a discarded run read last, since that is most likely what went wrong. */
  repaired(parent: Stimulus): Stimulus {
    const stimulus = this.copy(parent, this.styleOf(this.random.below(2)), 0);
    for (const { key, offset } of parent.reads.slice(-(2 ** this.random.below(8)))) {
      stimulus.source(key).cells.byOffset.delete(offset);
    }
    return this.pinned(stimulus);
  }

  /** The parent's values, less a share of them. */
  private copy(parent: Stimulus, style: Style, loss: number): Stimulus {
    const stimulus = this.blank(style);
    stimulus.takeSettings(parent);
    for (const [key, { cells, size }] of parent.sources) {
      const source = stimulus.source(key);
      if (!this.random.chance(loss)) source.size = size;
      for (const [offset, { type, value }] of cells.byOffset) {
        if (!this.random.chance(loss)) source.cells.put(offset, type, value);
      }
    }
    return stimulus;
  }

  /** Puts the inputs that were given in place. */
  pinned(stimulus: Stimulus): Stimulus {
    if (!this.given) return stimulus;
    const { worldSeed } = stimulus;
    stimulus.takeSettings(this.given.stimulus);
    if (!this.given.hasSeed) stimulus.worldSeed = worldSeed;
    for (const [key, { cells, size, bulks }] of this.given.stimulus.sources) {
      const source = stimulus.source(key);
      source.size = size ?? source.size;
      if (source.bulks.length === 0) source.bulks.push(...bulks);
      for (const [offset, { type, value }] of cells.byOffset) source.cells.put(offset, type, value);
    }
    return stimulus;
  }

  private styleOf(wildness: number): Style {
    return this.random.pick(STYLES[wildness] as Style[]);
  }

  private blank(style: Style, sizes?: readonly number[]): Stimulus {
    const { random, dictionary } = this;
    // A shader that asks for a length may loop over it.
    const isLong = sizes || random.chance(this.program.traits.asksLengths ? 0.1 : 0.75);
    const stimulus = new Stimulus(random.word(), isLong ? { ...style, arrayLength: LONG_ARRAY } : style, dictionary);
    if (sizes) for (const key of this.parameters) stimulus.source(key).style = { ...TAME, floats: style.floats, sizes };
    return stimulus;
  }

  /** Two memories of a group are one, or all are. */
  private aliases(): Map<string, string> {
    const { random } = this;
    const group = random.pick(this.aliasGroups);
    const home = random.pick(group);
    const others = group.filter((key: string): boolean => key !== home);
    return new Map((random.chance(0.3) ? others : [random.pick(others)]).map((key): [string, string] => [key, home]));
  }

  private dispatch({ specialization }: Stimulus, wildness: number): Dispatch {
    const { random, program } = this;
    if (!program.hasWorkgroups) {
      // Many shaders sample in divided quads, and only a pixel that runs alone shows what they do with the result.
      const isQuad = this.isCooperative || (this.needsQuads && random.chance(0.5));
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
