// The inputs of a pixel, where a fragment shader is drawn over a rectangle.
import { BuiltIn, Decoration, decorationOf, ExecutionMode, hasDecoration, type Instruction } from "@spirvana/ir";
import type { Backing } from "../stimulus/cells.js";
import type { Raster } from "../stimulus/stimulus.js";
import { fromNumber, type Leaf } from "../values/datum.js";
import type { ScalarType } from "../values/scalar-type.js";
import type { Invocation } from "./invocation.js";

/** The corners of a float input that is not given: it is (u, v, 1, 1), which serves for colours and directions too. */
const UNIT_SQUARE: readonly (readonly number[])[] = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
];

/** The scalars of a built-in, for a rectangle that faces the viewer, halfway into the depth, with one sample a pixel. */
function builtInAt({ globalId: [x, y], execution }: Invocation, raster: Raster, builtIn: BuiltIn): readonly number[] {
  const row = execution.program.mode(ExecutionMode.OriginLowerLeft) ? raster.height - 1 - y : y;
  switch (builtIn) {
    case BuiltIn.FragCoord:
      return [x + 0.5, row + 0.5, 0.5, 1];
    case BuiltIn.PointCoord:
      return [(x + 0.5) / raster.width, (y + 0.5) / raster.height];
    case BuiltIn.SamplePosition:
      return [0.5, 0.5];
    case BuiltIn.FrontFacing:
    case BuiltIn.SampleMask:
      return [1];
    default:
      return [];
  }
}

/** What an input holds at an invocation's pixel. A value that the inputs give holds everywhere. */
export function rasterBacking(invocation: Invocation, raster: Raster, variable: Instruction, key: string): Backing {
  const source = invocation.execution.stimulus.source(key);
  const builtIn = decorationOf(variable, Decoration.BuiltIn)?.literals[0];
  const corners = raster.corners.get(key) ?? UNIT_SQUARE;
  const [x, y] = invocation.globalId;
  const [u, v] = [(x + 0.5) / raster.width, (y + 0.5) / raster.height];
  const weights = [(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v];
  const read = (slot: number, type: ScalarType): Leaf => {
    if (source.cells.byOffset.has(slot)) return source.readSlot(slot, type);
    if (builtIn !== undefined) return fromNumber(type, builtInAt(invocation, raster, builtIn)[slot] ?? 0);
    if (!type.format || hasDecoration(variable, Decoration.Flat)) return source.readSlot(slot, type);
    return fromNumber(
      type,
      weights.reduce((sum, weight, corner) => sum + weight * (corners[corner]?.[slot] ?? 1), 0),
    );
  };
  return { read };
}
