import { FloatClass } from "../language/float-classes.js";
import {
  allLanes,
  anyLane,
  distance,
  dot,
  fadd,
  fdiv,
  fmul,
  fneg,
  fsub,
  iadd,
  imul,
  lanes,
  length,
  matrixMatrix,
  matrixScale,
  matrixVector,
  mix,
  normalize,
  reflect,
  scale,
  select,
  splat,
  sqrt,
  transpose,
  vectorMatrix,
} from "../language/operators.js";
import { approximate, dropNaN, library, never, nsz, type Rule, rule, shrinks, unflushed } from "../language/rule.js";
import { axis, IDENTITY } from "../language/terms.js";
import { isZero, vanishes } from "./float.js";
import { c, p, x, y, z } from "./variables.js";

export function splats(): Rule[] {
  return [
    ...[iadd, imul, fadd, fsub, fmul, fdiv].map(
      (op): Rule => rule("splat-operands", op(splat(x), splat(y)), splat(op(x, y)), shrinks),
    ),
    rule("splat-operands", scale(splat(x), y), splat(fmul(x, y))),
    rule("splat-scale", fmul(x, splat(y)), scale(x, y)),
    rule("splat-condition", select(splat(p), x, y), select(p, x, y)),
    rule("splat-reduce", anyLane(splat(p)), p),
    rule("splat-reduce", allLanes(splat(p)), p),
  ];
}

export function vectors(): Rule[] {
  return [
    rule("scale-one", scale(x, 1), x, unflushed),
    rule("scale-one", scale(1, x), splat(x), unflushed),
    rule("scale-minus-one", scale(x, -1), fneg(x)),
    rule("scale-zero", scale(x, 0), 0, vanishes(x), nsz),
    rule("scale-zero", scale(0, x), 0, vanishes(x), nsz),
    rule("scale-fneg", scale(fneg(x), c), scale(x, fneg(c)), shrinks),
    rule("dot-zero", dot(x, 0), 0, vanishes(x), nsz),
    ...lanes.map((lane, index): Rule => rule("dot-axis", dot(x, axis(index)), lane(x), vanishes(x), nsz, unflushed)),
    // With the sign outside, `reflect(-l, n)` shares `dot(l, n)` with the rest of a lighting model.
    rule("fneg-outward", reflect(fneg(x), y), fneg(reflect(x, y)), nsz, approximate),
    rule("fneg-outward", normalize(fneg(x)), fneg(normalize(x)), nsz, approximate),
    rule("fneg-outward", dot(fneg(x), y), fneg(dot(x, y)), nsz, approximate),
    // Vulkan bounds the error of each by the formula on its left.
    rule("length", sqrt(dot(x, x)), length(x), library, approximate, shrinks),
    rule("distance", length(fsub(x, y)), distance(x, y), library, approximate, shrinks),
  ];
}

export function singleLanes(): Rule[] {
  const asCopy = [dropNaN, nsz, unflushed];
  return lanes.flatMap((lane): Rule[] => [
    rule("mix-lane", lane(mix(x, y, z)), lane(x), isZero(lane(z)), ...asCopy),
    rule("mix-lane", lane(mix(x, y, z)), lane(y), never(lane(z), FloatClass.All & ~FloatClass.PosOne), ...asCopy),
  ]);
}

export function matrices(): Rule[] {
  const asCopy = [dropNaN, nsz, unflushed];
  return [
    rule("transpose-twice", transpose(transpose(x)), x),
    rule("transpose-product", matrixVector(transpose(x), y), vectorMatrix(y, x), approximate),
    rule("transpose-product", vectorMatrix(y, transpose(x)), matrixVector(x, y), approximate),
    rule("matrix-scale-one", matrixScale(x, 1), x, unflushed),
    rule("matrix-identity", matrixVector(IDENTITY, x), x, ...asCopy),
    rule("matrix-identity", vectorMatrix(x, IDENTITY), x, ...asCopy),
    rule("matrix-identity", matrixMatrix(IDENTITY, x), x, ...asCopy),
    rule("matrix-identity", matrixMatrix(x, IDENTITY), x, ...asCopy),
    rule("matrix-zero", matrixVector(x, 0), 0, dropNaN, nsz),
    rule("matrix-zero", vectorMatrix(0, x), 0, dropNaN, nsz),
  ];
}
