import type { Bits, Denormals, Float, Rounding } from "@spirvana/numeric";
import type { EvaluationMode } from "./site.js";

export type Vector = readonly Bits[];

/** A format's arithmetic in one mode, for instructions that are defined by a formula. Each step rounds. */
export class Formulas {
  readonly f: Float;
  private readonly rounding: Rounding;
  private readonly denormals: Denormals;

  constructor(f: Float, { rounding, denormals }: EvaluationMode) {
    this.f = f;
    this.rounding = rounding;
    this.denormals = denormals;
  }

  add(a: Bits, b: Bits): Bits {
    return this.f.add(a, b, this.rounding, this.denormals);
  }

  sub(a: Bits, b: Bits): Bits {
    return this.f.sub(a, b, this.rounding, this.denormals);
  }

  mul(a: Bits, b: Bits): Bits {
    return this.f.mul(a, b, this.rounding, this.denormals);
  }

  div(a: Bits, b: Bits): Bits {
    return this.f.div(a, b, this.rounding, this.denormals);
  }

  sqrt(a: Bits): Bits {
    return this.f.sqrt(a, this.rounding, this.denormals);
  }

  lt(a: Bits, b: Bits): boolean {
    return this.f.lt(a, b, this.denormals);
  }

  clamp(a: Bits, low: Bits, high: Bits): Bits {
    return this.f.min(this.f.max(a, low, this.denormals), high, this.denormals);
  }

  /** Sums from the first lane to the last. */
  dot(a: Vector, b: Vector): Bits {
    let total = this.mul(a[0] as Bits, b[0] as Bits);
    for (let i = 1; i < a.length; i++) total = this.add(total, this.mul(a[i] as Bits, b[i] as Bits));
    return total;
  }

  length(a: Vector): Bits {
    return a.length === 1 ? this.f.abs(this.f.flush(a[0] as Bits, this.denormals)) : this.sqrt(this.dot(a, a));
  }

  scale(a: Vector, factor: Bits): Vector {
    return a.map((lane: Bits): Bits => this.mul(lane, factor));
  }

  difference(a: Vector, b: Vector): Vector {
    return a.map((lane: Bits, i: number): Bits => this.sub(lane, b[i] as Bits));
  }
}
