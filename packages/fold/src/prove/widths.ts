// The types at which a rule can match.
import { Op } from "@spirvana/ir";
import { sortFor } from "../language/lanes.js";
import type { Node, ResolvedRule } from "../language/resolve.js";
import { Kind, type Sort } from "../language/terms.js";
import { BOOL } from "./formula.js";

function choicesFor(kind: Kind): Sort[] {
  if (kind === Kind.Bool) return [BOOL];
  if (kind === Kind.Any) return [Kind.Bool, Kind.Int, Kind.Float].flatMap(choicesFor);
  return (kind === Kind.Int ? [8, 16, 32, 64] : [16, 32, 64]).map((width: number): Sort => sortFor(kind, width));
}

/** Whether a module could hold this matched instruction. */
function isValid({ operator, args, sort }: Node, sorts: readonly Sort[]): boolean {
  const result = sorts[sort] as Sort;
  const operand = sorts[args[0]?.sort ?? sort] as Sort;
  switch (operator?.op) {
    case Op.UConvert:
    case Op.SConvert:
    case Op.FConvert:
      return result !== operand;
    // A bitcast only moves bits, so integers stand for every type that it takes.
    case Op.Bitcast:
      return result === operand && result.kind === Kind.Int;
    case Op.GlslPow:
    case Op.GlslExp2:
      return result.width < 64;
    default:
      return true;
  }
}

/** Every assignment of sorts to a rule's `kinds`. */
export function instancesOf({ kinds, nodes }: ResolvedRule): Sort[][] {
  return kinds
    .reduce(
      (lists: Sort[][], kind: Kind) => lists.flatMap((list) => choicesFor(kind).map((sort) => [...list, sort])),
      [[]],
    )
    .filter((sorts: Sort[]): boolean => nodes.every((node: Node): boolean => !node.isMatched || isValid(node, sorts)));
}

export function sortName({ kind, width }: Sort): string {
  return kind === Kind.Bool ? "bool" : `${kind === Kind.Float ? "f" : "i"}${width}`;
}
