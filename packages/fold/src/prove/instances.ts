// Lists the types at which a rule is checked: all that `fit` allows the engine, but for those that others stand for.
import { tabulate } from "@spirvana/ir/internal";
import { sortFor } from "../language/lanes.js";
import type { Node, ResolvedRule } from "../language/resolve.js";
import {
  type Extent,
  extentOf,
  fit,
  hasOwnExtent,
  hasSorts,
  MOST_LANES,
  onlyCasts,
  readsAcrossLanes,
  SCALAR,
} from "../language/shapes.js";
import { Kind, type Sort } from "../language/terms.js";
import { BOOL } from "./formula.js";

export interface Instance {
  /** One for each of the rule's `kinds`. */
  readonly sorts: readonly Sort[];
  /** One for each node. */
  readonly extents: readonly Extent[];
}

function sortsOf(kind: Kind): Sort[] {
  if (kind === Kind.Bool) return [BOOL];
  if (kind === Kind.Any) return [Kind.Bool, Kind.Int, Kind.Float].flatMap(sortsOf);
  return (kind === Kind.Int ? [8, 16, 32, 64] : [16, 32, 64]).map((width: number): Sort => sortFor(kind, width));
}

/** Every way to give the nodes extents, the smallest first. */
function layoutsOf({ nodes, kinds }: ResolvedRule): Extent[][] {
  const sizes = tabulate(MOST_LANES, (i: number): number => i + 1);
  const all = sizes.flatMap((columns) => sizes.flatMap((rows) => (rows > 1 || columns === 1 ? { rows, columns } : [])));
  const extend = (layout: Extent[], node: Node): Extent[][] =>
    (hasOwnExtent(node) ? all : [SCALAR])
      .filter(({ columns }: Extent): boolean => columns === 1 || kinds[node.sort] === Kind.Float)
      .flatMap((own: Extent) => extentOf(node, layout, own) ?? [])
      .map((extent: Extent): Extent[] => [...layout, extent]);
  return nodes.reduce((layouts: Extent[][], node: Node) => layouts.flatMap((layout) => extend(layout, node)), [[]]);
}

export function instancesOf(rule: ResolvedRule): Instance[] {
  const { kinds, nodes } = rule;
  const choices = kinds.map((kind: Kind): Sort[] => sortsOf(onlyCasts(rule) ? Kind.Int : kind));
  const assignments = choices
    .reduce((lists: Sort[][], sorts: Sort[]) => lists.flatMap((list) => sorts.map((sort) => [...list, sort])), [[]])
    .filter((sorts: Sort[]): boolean => nodes.every((node: Node): boolean => hasSorts(node, sorts)));
  if (!readsAcrossLanes(rule)) return assignments.map((sorts) => ({ sorts, extents: nodes.map(() => SCALAR) }));
  return layoutsOf(rule).flatMap((extents: Extent[]): Instance[] =>
    assignments
      .filter((sorts: Sort[]): boolean => fit(rule, sorts, ({ index }) => extents[index] as Extent) !== null)
      .map((sorts: Sort[]): Instance => ({ sorts, extents })),
  );
}

export function sortName({ kind, width }: Sort): string {
  return kind === Kind.Bool ? "bool" : `${kind === Kind.Float ? "f" : "i"}${width}`;
}

/** Such as `x: 3, y: 2x3`: the sizes of the vectors and matrices among a rule's inputs, columns first as in GLSL. */
export function sizeNames({ nodes }: ResolvedRule, { extents }: Instance): string {
  const name = (node: Node): string[] => {
    const { rows, columns } = extents[node.index] as Extent;
    return hasOwnExtent(node) && rows > 1 ? [`${node.name}: ${columns > 1 ? `${columns}x` : ""}${rows}`] : [];
  };
  return nodes.flatMap(name).join(", ");
}
