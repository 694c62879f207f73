import { Op } from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import type { Bits } from "@spirvana/numeric";
import { Formulas, type Vector } from "../formulas.js";
import { type Builder, inexact, type Site, type Table } from "../site.js";
import { hasPoison, isComposite, type Lane, type Operation, POISON, type Value } from "../values.js";

type Lanes = readonly Lane[];
type Matrix = readonly Vector[];

const isDefined = (lanes: Lanes): lanes is Vector => !lanes.includes(POISON);
const row = <T>(matrix: readonly (readonly T[])[], index: number): T[] => matrix.map((column) => column[index] as T);

function withFormulas(make: (m: Formulas, site: Site) => Operation): Builder<Operation> {
  return (site: Site): Operation | null => site.type.float && make(new Formulas(site.type.float, site), site);
}

/** A product, in which a poison lane spoils only the sums that read it. */
function product<A, B>(compute: (dot: (a: Lanes, b: Lanes) => Lane, a: A, b: B) => Value): Builder<Operation> {
  return withFormulas((m) => {
    const dot = (a: Lanes, b: Lanes): Lane => (isDefined(a) && isDefined(b) ? m.dot(a, b) : POISON);
    return ([a, b]) => compute(dot, a as A, b as B);
  });
}

/** A function of whole vectors, which takes a scalar as a vector of one lane. */
function geometric(compute: (m: Formulas, a: Vector, b: Vector, c: Vector) => Vector): Builder<Operation> {
  return inexact(
    withFormulas((m, { type }) => (operands) => {
      if (hasPoison(operands)) return type.length === 0 ? POISON : tabulate(type.length, () => POISON);
      const [a = [], b = [], c = []] = operands.map((value) => (isComposite(value) ? value : [value]) as Vector);
      const result = compute(m, a, b, c);
      return type.length === 0 ? (result[0] as Bits) : result;
    }),
  );
}

/** OpenCL also takes four lanes, and makes the last one zero. */
function cross(m: Formulas, a: Vector, b: Vector): Vector {
  const term = (i: number, j: number): Bits => m.mul(a[i % 3] as Bits, b[j % 3] as Bits);
  return a.map((_, i) => (i === 3 ? m.f.zero : m.sub(term(i + 1, i + 2), term(i + 2, i + 1))));
}

function normalize(m: Formulas, a: Vector): Vector {
  const length = m.length(a);
  return a.map((lane) => m.div(lane, length));
}

function reflect(m: Formulas, incident: Vector, normal: Vector): Vector {
  const cosine = m.dot(normal, incident);
  return m.difference(incident, m.scale(normal, m.add(cosine, cosine)));
}

function refract(m: Formulas, incident: Vector, normal: Vector, eta: Bits): Vector {
  const { zero, one } = m.f;
  const cosine = m.dot(normal, incident);
  const k = m.sub(one, m.mul(m.mul(eta, eta), m.sub(one, m.mul(cosine, cosine))));
  if (m.lt(k, zero)) return incident.map(() => zero);
  return m.difference(m.scale(incident, eta), m.scale(normal, m.add(m.mul(eta, cosine), m.sqrt(k))));
}

/** The ratio may be a float of another width than the vectors. */
function refraction(site: Site): Operation | null {
  const ratio = site.operands[2]?.float;
  if (!ratio) return null;
  return geometric((m, incident, normal, [eta]) =>
    refract(m, incident, normal, m.f.convert(ratio, eta as Bits, site.rounding)),
  )(site);
}

function cofactor(m: Formulas, matrix: Matrix, column: number, lane: number): Bits {
  const minor = determinant(
    m,
    matrix.toSpliced(column, 1).map((lanes) => lanes.toSpliced(lane, 1)),
  );
  return (column + lane) % 2 === 0 ? minor : m.f.neg(minor);
}

/** Expands along the first column. */
function determinant(m: Formulas, matrix: Matrix): Bits {
  const first = matrix[0] as Vector;
  if (matrix.length === 1) return first[0] as Bits;
  return m.dot(
    first,
    first.map((_, lane) => cofactor(m, matrix, 0, lane)),
  );
}

/** Undefined for a singular matrix. */
function inverse(m: Formulas, matrix: Matrix): Value {
  const scale = hasPoison(matrix) ? m.f.zero : determinant(m, matrix);
  return matrix.map((lanes, column) =>
    lanes.map((_, lane) => (m.f.isZero(scale) ? POISON : m.div(cofactor(m, matrix, lane, column), scale))),
  );
}

/** Vector and matrix arithmetic. Whatever sums is inexact, as devices order and fuse the terms as they like. */
export function linearAlgebraOperations(): Table<Operation> {
  type Columns = readonly Lanes[];
  const transform = (dot: (a: Lanes, b: Lanes) => Lane, matrix: Columns, vector: Lanes): Lanes =>
    (matrix[0] as Lanes).map((_, i) => dot(row(matrix, i), vector));
  return [
    [Op.MatrixTimesScalar, product((dot, a: Columns, b: Lane) => a.map((column) => column.map((x) => dot([x], [b]))))],
    [Op.OuterProduct, product((dot, a: Lanes, b: Lanes) => b.map((y) => a.map((x) => dot([x], [y]))))],
    [
      Op.Dot,
      inexact((site) =>
        site.operands[0]?.float === site.type.float ? product((dot, a: Lanes, b: Lanes) => dot(a, b))(site) : null,
      ),
    ],
    [Op.VectorTimesMatrix, inexact(product((dot, a: Lanes, b: Columns) => b.map((column) => dot(a, column))))],
    [Op.MatrixTimesVector, inexact(product(transform))],
    [
      Op.MatrixTimesMatrix,
      inexact(product((dot, a: Columns, b: Columns) => b.map((column) => transform(dot, a, column)))),
    ],
    [
      Op.GlslDeterminant,
      inexact(
        withFormulas((m) => (operands) => (hasPoison(operands) ? POISON : determinant(m, operands[0] as Matrix))),
      ),
    ],
    [
      Op.GlslMatrixInverse,
      inexact(
        withFormulas(
          (m) =>
            ([matrix]) =>
              inverse(m, matrix as Matrix),
        ),
      ),
    ],
    [Op.GlslLength, geometric((m, a) => [m.length(a)])],
    [Op.GlslDistance, geometric((m, a, b) => [m.length(m.difference(a, b))])],
    [Op.GlslCross, geometric(cross)],
    [Op.ClCross, geometric(cross)],
    [Op.GlslNormalize, geometric(normalize)],
    [
      Op.GlslFaceForward,
      geometric((m, normal, incident, reference) =>
        m.lt(m.dot(reference, incident), m.f.zero) ? normal : normal.map((lane) => m.f.neg(lane)),
      ),
    ],
    [Op.GlslReflect, geometric(reflect)],
    [Op.GlslRefract, refraction],
  ];
}
