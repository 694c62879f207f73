import { type Lane, POISON, type Scalar } from "@spirvana/fold";
import type { Bits } from "@spirvana/numeric";
import { undefinedBehavior } from "./fault.js";
import type { ScalarType } from "./scalar-type.js";

/** Something that a shader can only refer to: an image, a sampler, an acceleration structure, a string. */
export class Handle {
  /** Names the thing in a way that does not depend on ids, so that it is the same in both modules. */
  readonly key: string;
  /** The sampler of a sampled image. */
  readonly sampler: string;

  readonly isVolatile: boolean;

  constructor(key: string, sampler: string = "", isVolatile: boolean = false) {
    this.isVolatile = isVolatile;
    this.key = key;
    this.sampler = sampler;
  }
}

/** A ray query between two of its instructions. */
export class RayQuery {
  /** Stands for the ray, and for all that was done with it. */
  readonly phase: number;
  readonly candidates: number;
  /** The arguments that initialized it. */
  readonly ray: readonly Datum[];

  constructor(phase: number, candidates: number, ray: readonly Datum[]) {
    this.phase = phase;
    this.candidates = candidates;
    this.ray = ray;
  }
}

/** All that this layer knows of a pointer, since memory is made of values. */
export interface Place {
  readonly offset: number;
}

export type Leaf = Lane | Place | Handle | RayQuery;
/** The value of any id. A composite is an array of its parts, and is never changed in place. */
export type Datum = Leaf | readonly Datum[];

export function isParts(value: Datum | undefined): value is readonly Datum[] {
  return Array.isArray(value);
}

/** The lanes of a vector. A scalar is a vector of one. */
export function lanesOf(value: Datum | undefined): readonly Lane[] {
  return (isParts(value) ? value : [value]) as readonly Lane[];
}

export function mapLanes(value: Datum, change: (lane: Lane) => Lane): Datum {
  return isParts(value) ? value.map((part: Datum): Datum => mapLanes(part, change)) : change(value as Lane);
}

export function someLane(value: Datum, test: (lane: Leaf) => boolean): boolean {
  return isParts(value) ? value.some((part: Datum): boolean => someLane(part, test)) : test(value);
}

export function hasPoison(value: Datum): boolean {
  return isParts(value) ? value.some(hasPoison) : value === POISON;
}

/** A value where poison is undefined behaviour. `role` says what it is for. */
export function defined<T extends Datum>(value: Datum | undefined, role: string): T {
  return value === POISON ? undefinedBehavior(`${role} is poison or undefined`) : (value as T);
}

/** The number that a lane stands for. */
export function toNumber(type: ScalarType, lane: Scalar): number {
  if (typeof lane === "boolean") return Number(lane);
  return type.format ? type.format.toNumber(lane) : type.bits.toNumber(lane, type.kind === "signed");
}

/** The lane nearest to a number, which must be whole unless the type is a float. */
export function fromNumber(type: ScalarType, value: number): Scalar {
  if (type.kind === "bool") return value !== 0;
  return type.format ? type.format.fromNumber(value) : type.bits.fromNumber(value);
}

export function isNumber(value: Datum | undefined): value is Bits {
  return typeof value === "number" || typeof value === "bigint";
}
