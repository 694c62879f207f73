// The types at which a rule applies. The engine fires a rule only where `fit` allows, and the prover checks it wherever
// `fit` allows, so that neither can go beyond the other.
import { Op } from "@spirvana/ir";
import { pair, splat } from "./operators.js";
import type { Node, ResolvedRule } from "./resolve.js";
import { Form, type Operator, Shape, type Sort } from "./terms.js";

/** The size of a value. A vector has one column, and a scalar one row as well. */
export interface Extent {
  readonly rows: number;
  readonly columns: number;
}

export const SCALAR: Extent = { rows: 1, columns: 1 };
/** The most rows or columns at which a rule that reads across lanes is checked, and so fires. */
export const MOST_LANES: number = 4;

const vector = (rows: number): Extent => ({ rows, columns: 1 });
const isSame = (a: Extent, b: Extent): boolean => a.rows === b.rows && a.columns === b.columns;
const resultShape = ({ operator, args }: Node): Shape => operator?.shapes[args.length] ?? Shape.Same;
export const isPair = (node: Node): boolean => resultShape(node) === Shape.Pair;

/** Whether some lane of a result depends on other lanes. If none does, what holds of one lane holds of any number. */
export function readsAcrossLanes({ nodes }: ResolvedRule): boolean {
  return nodes.some((node) => resultShape(node) === Shape.Scalar || node.operator?.shapes.includes(Shape.Matrix));
}

/** Whether a rule does nothing but cast. A cast keeps every bit in its place, so the types on the way cannot matter. */
export function onlyCasts({ nodes, conditions }: ResolvedRule): boolean {
  const isCast = ({ operator, form }: Node): boolean => operator?.op === Op.Bitcast || form === Form.Value;
  return nodes.every(isCast) && conditions.every(({ test }): boolean => test === "shrinks");
}

/** Whether a match gives a node its extent, which for any other follows from its operands. */
export function hasOwnExtent({ isMatched, operator }: Node): boolean {
  return isMatched && (operator === null || operator === splat.operator);
}

/** Whether a node can have these lane types. */
export function hasSorts({ operator, args, sort, isMatched }: Node, sorts: readonly Sort[]): boolean {
  const result = sorts[sort] as Sort;
  const operand = sorts[args[0]?.sort ?? sort] as Sort;
  switch (operator?.op) {
    case Op.UConvert:
    case Op.SConvert:
    case Op.FConvert:
      return !isMatched || result !== operand;
    // Between two widths, a cast makes one lane of several.
    case Op.Bitcast:
      return result.width === operand.width && result.width > 1;
    case Op.GlslPow:
    case Op.GlslExp2:
      return result.width < 64;
    default:
      return true;
  }
}

function ofMatrices({ args }: Node, op: Op, extents: readonly Extent[]): Extent | null {
  const [a, b] = args.map(({ index }: Node): Extent | undefined => extents[index]) as [Extent, Extent];
  if ((op === Op.VectorTimesMatrix ? b : a).columns === 1) return null;
  if (op === Op.Transpose) return { rows: a.columns, columns: a.rows };
  if (op === Op.MatrixTimesScalar) return b.rows === 1 ? a : null;
  if (op === Op.VectorTimesMatrix) return isSame(a, vector(b.rows)) ? vector(b.columns) : null;
  const fits = a.columns === b.rows && (op === Op.MatrixTimesVector) === (b.columns === 1);
  return fits ? { rows: a.rows, columns: b.columns } : null;
}

/** The extent that follows from an instruction's operands, or null. Outside the pattern, a scalar serves every lane. */
function follows(node: Node, operator: Operator, extents: readonly Extent[]): Extent | null {
  const { args, isMatched } = node;
  const { op, shapes } = operator;
  let widest = SCALAR;
  let hasScalar = false;
  for (let i = 0; i < args.length; i++) {
    const extent = extents[(args[i] as Node).index] as Extent;
    if (isPair(args[i] as Node)) return null;
    if (shapes[i] === Shape.Matrix) return ofMatrices(node, op, extents);
    if (extent.rows === 1) hasScalar ||= shapes[i] !== Shape.Scalar && shapes[i] !== Shape.Condition;
    else if (shapes[i] === Shape.Scalar || (extent.columns > 1 && op !== Op.Select)) return null;
    else if (widest === SCALAR) widest = extent;
    else if (!isSame(extent, widest)) return null;
  }
  if (isMatched && (operator === pair.operator || (hasScalar && widest !== SCALAR))) return null;
  const needsVector = shapes[0] === Shape.Vector || (isMatched && op === Op.VectorTimesScalar);
  if (needsVector && widest.rows <= Math.max(1, ...operator.literals)) return null;
  return resultShape(node) === Shape.Scalar ? SCALAR : widest;
}

/** The extent of a node, given those before it and, if it `hasOwnExtent`, that one. Null if they do not go together. */
export function extentOf(node: Node, extents: readonly Extent[], own: Extent): Extent | null {
  if (node.operator === null) return own;
  const derived = follows(node, node.operator, extents);
  if (derived === null || !hasOwnExtent(node)) return derived;
  return own.rows > 1 && own.columns === 1 ? own : null;
}

/** The extent of each node, or null if the rule does not apply at these types. `sorts` has one for each of its `kinds`. */
export function fit(rule: ResolvedRule, sorts: readonly Sort[], own: (node: Node) => Extent): Extent[] | null {
  const { nodes, pattern, result } = rule;
  if (pattern.operator?.op === Op.Bitcast && onlyCasts(rule)) return nodes.map((): Extent => SCALAR);
  const extents: Extent[] = [];
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i] as Node;
    if (node.operator !== null && !hasSorts(node, sorts)) return null;
    const extent = extentOf(node, extents, hasOwnExtent(node) ? own(node) : SCALAR);
    if (extent === null || (Math.max(extent.rows, extent.columns) > MOST_LANES && readsAcrossLanes(rule))) return null;
    extents.push(extent);
  }
  const before = extents[pattern.index] as Extent;
  const after = extents[result.index] as Extent;
  const agrees = isSame(before, after) || (after.rows === 1 && before.columns === 1);
  return agrees && isPair(pattern) === isPair(result) ? extents : null;
}
