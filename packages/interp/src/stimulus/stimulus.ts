import type { Scalar } from "@spirvana/fold";
import { hashText, mix, Random } from "@spirvana/numeric/internal";
import type { Sampling } from "../textures/sampler.js";
import type { Texture } from "../textures/texture.js";
import type { Leaf } from "../values/datum.js";
import { InputError } from "../values/error.js";
import type { ScalarType } from "../values/scalar-type.js";
import { type Backing, Cells } from "./cells.js";
import { type Dictionary, generate, NO_CONSTANTS, type Style, TAME } from "./generate.js";

export type Triple = readonly [number, number, number];

export function volume([x, y, z]: Triple): number {
  return x * y * z;
}

/** The coordinates of the point with this index in a box. */
export function coordinates(index: number, [x, y]: Triple): Triple {
  return [index % x, Math.floor(index / x) % y, Math.floor(index / (x * y))];
}

/** Which invocations run. */
export interface Dispatch {
  /** How many workgroups there are. The default is one. */
  readonly workgroups?: Triple | undefined;
  /** The size of a workgroup where the module declares none. Other stages run this many invocations together. */
  readonly localSize?: Triple | undefined;
  /** The default is 32. */
  readonly subgroupSize?: number | undefined;
  /** Run only the workgroup with this id. */
  readonly onlyWorkgroup?: Triple | undefined;
  /** Run only the invocations with these local indices. */
  readonly onlyInvocations?: readonly number[] | undefined;
}

/** A rectangle of pixels that a fragment shader is drawn over. */
export interface Raster {
  readonly width: number;
  readonly height: number;
  /** The scalars of some inputs, by key: at the top left, the top right, the bottom left and the bottom right. */
  readonly corners: ReadonlyMap<string, readonly (readonly number[])[]>;
}

/** Contents that were given in bulk. It gives `undefined` where it does not reach. */
export type Bulk = (offset: number, type: ScalarType) => Scalar | undefined;

/** One scalar that a run took from its inputs. */
export interface Read {
  readonly key: string;
  readonly offset: number;
  readonly type: ScalarType;
  readonly value: Leaf;
  /** Unless it may be anything. */
  readonly fit?: Fit | undefined;
}

/** The nearest number that an input can hold. */
export type Fit = (wish: number) => number;

/** At least this many of the latest reads are remembered. */
const REMEMBERED_READS: number = 256;

const NOTHING: ReadonlyMap<never, never> = new Map<never, never>();

/** Makes the value of a place when it is first read. */
export interface Maker {
  make(random: Random, type: ScalarType): Scalar;
  /** With this, a search may change the value. */
  readonly fit?: Fit;
}

/** The initial contents of one memory. A value is made when it is first read, as the type that it is read as. */
export class Source implements Backing {
  readonly key: string;
  readonly cells = new Cells();
  /** They lie under the cells. */
  readonly bulks: Bulk[] = [];
  /** In bytes, once something depends on it. */
  size: number | undefined;
  style: Style;
  private readonly stimulus: Stimulus;
  private readonly seed: number;
  private readonly unread: Backing = {
    read: (offset: number, type: ScalarType): Leaf => {
      for (const bulk of this.bulks) {
        const value = bulk(offset, type);
        if (value !== undefined) return value;
      }
      return this.make(offset, type, undefined);
    },
  };

  constructor(stimulus: Stimulus, key: string) {
    this.stimulus = stimulus;
    this.key = key;
    this.style = stimulus.style;
    this.seed = hashText(stimulus.seed, key);
  }

  sizeOr(proposal: number): number {
    this.size ??= proposal;
    return this.size;
  }

  /** The scalar at a byte offset. */
  read(offset: number, type: ScalarType): Leaf {
    return this.note(offset, type, this.cells.read(offset, type, this.unread));
  }

  /** The scalar with this number, in memory that has no byte layout. */
  readSlot(slot: number, type: ScalarType, maker?: Maker): Leaf {
    const cell = this.cells.byOffset.get(slot);
    if (cell && (cell.type.size !== type.size || (cell.type.kind === "bool") !== (type.kind === "bool"))) {
      throw new InputError(`scalar ${slot} of "${this.key}" is given as ${cell.type.name}, but read as ${type.name}`);
    }
    const value = cell ? cell.value : this.make(slot, type, maker);
    return maker && !maker.fit ? value : this.note(slot, type, value, maker?.fit);
  }

  private note(offset: number, type: ScalarType, value: Leaf, fit?: Fit): Leaf {
    const { reads } = this.stimulus;
    if (reads.push({ key: this.key, offset, type, value, fit }) > 2 * REMEMBERED_READS)
      reads.splice(0, REMEMBERED_READS);
    return value;
  }

  private make(offset: number, type: ScalarType, maker: Maker | undefined): Leaf {
    const random = new Random(mix(mix(this.seed, offset), offset / 0x100000000));
    const value = maker ? maker.make(random, type) : generate(type, random, this.style, this.stimulus.dictionary);
    this.cells.put(offset, type, value);
    return value;
  }
}

/**
 * All that a run depends on. Runs only add to it, so a second module sees whatever the first one saw, and what it
 * holds afterwards is enough to repeat both.
 */
export class Stimulus {
  readonly seed: number;
  readonly style: Style;
  readonly dictionary: Dictionary;
  /** Decides what textures and traced rays give. */
  worldSeed: number;
  /** If set, every float of every texture that has no picture. */
  texel: number | undefined;
  dispatch: Dispatch = {};
  /** By `SpecId`. The others keep their defaults. */
  specialization: ReadonlyMap<number, Scalar> = NOTHING;
  /** The bindings that are another's memory, by key. */
  aliases: ReadonlyMap<string, string> = NOTHING;
  /** By the image's key. The other images are the world's. */
  textures: ReadonlyMap<string, Texture> = NOTHING;
  /** By the key of an image or of a sampler. */
  sampling: ReadonlyMap<string, Sampling> = NOTHING;
  raster: Raster | null = null;
  readonly sources = new Map<string, Source>();
  /** The latest reads of values that a search may change. */
  readonly reads: Read[] = [];

  constructor(seed: number, style: Style = TAME, dictionary: Dictionary = NO_CONSTANTS) {
    this.seed = seed;
    this.worldSeed = seed;
    this.style = style;
    this.dictionary = dictionary;
  }

  /** How many scalars have been given or made. */
  get cellCount(): number {
    let count = 0;
    for (const { cells } of this.sources.values()) count += cells.byOffset.size;
    return count;
  }

  /** Takes over all but the contents of memories. */
  takeSettings(other: Stimulus): void {
    const { worldSeed, texel, dispatch, specialization, aliases, textures, sampling, raster } = other;
    Object.assign(this, { worldSeed, texel, dispatch, specialization, aliases, textures, sampling, raster });
  }

  source(key: string): Source {
    let source = this.sources.get(key);
    if (!source) {
      source = new Source(this, key);
      this.sources.set(key, source);
    }
    return source;
  }
}
