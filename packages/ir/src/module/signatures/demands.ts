import { type Demand, demand, Tie } from "./signature.js";
import { Trait } from "./traits.js";

// The words that signatures are written in.

export const int: Demand = demand("an integer", Trait.Int);
export const float: Demand = demand("a float", Trait.Float);
export const anything: Demand = demand("anything", 0);
export const data: Demand = demand("a value", Trait.Data);
export const unsigned: Demand = demand("an unsigned integer", Trait.Int, Tie.None, Trait.Signed, 0);
export const bool: Demand = demand("a boolean", Trait.Bool);
export const number: Demand = demand("a number", Trait.Number);
export const primitive: Demand = demand("a scalar or vector", Trait.Scalar | Trait.Vector);
export const intScalar: Demand = demand("an integer scalar", Trait.IntScalar);
export const floatScalar: Demand = demand("a float scalar", Trait.FloatScalar);
export const boolScalar: Demand = demand("a boolean scalar", Trait.BoolScalar);
export const scalar: Demand = demand("a scalar", Trait.Scalar);
export const vector: Demand = demand("a vector", Trait.Vector);
export const intVector: Demand = demand("an integer vector", Trait.IntVector);
export const floatVector: Demand = demand("a float vector", Trait.FloatVector);
export const boolVector: Demand = demand("a boolean vector", Trait.BoolVector);
export const matrix: Demand = demand("a matrix", Trait.Matrix);
export const struct: Demand = demand("a struct", Trait.Struct);
export const aggregate: Demand = demand("a struct or array", Trait.Struct | Trait.Array);
export const composite: Demand = demand("a composite", Trait.Composite | Trait.Opaque);
export const pointer: Demand = demand("a pointer", Trait.Pointer);
export const bits: Demand = demand("a number or pointer", Trait.Number | Trait.Pointer | Trait.Opaque);
export const image: Demand = demand("an image", Trait.Image);
export const sampler: Demand = demand("a sampler", Trait.Sampler);
export const sampledImage: Demand = demand("a sampled image", Trait.SampledImage);
export const same: Demand = demand("of the result's type", 0, Tie.Result);
export const component: Demand = demand("of the result's component type", 0, Tie.ResultComponent);
export const sameAsFirst: Demand = demand("of the first operand's type", 0, Tie.First);
export const intAlike: Demand = demand("an integer with the result's lanes and width", Trait.Int, Tie.ResultShape);
export const intLanes: Demand = demand("an integer with the result's lanes", Trait.Int, Tie.ResultLanes);
export const floatLanes: Demand = demand("a float with the result's lanes", Trait.Float, Tie.ResultLanes);
export const intLikeFirst: Demand = demand(
  "an integer with the first operand's lanes and width",
  Trait.Int,
  Tie.FirstShape,
);
export const floatsOfResult: Demand = demand(
  "a float whose component type is the result's type",
  Trait.Float,
  Tie.ComponentIsResult,
);
