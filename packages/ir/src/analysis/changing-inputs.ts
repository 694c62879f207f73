import { BuiltIn, Decoration, ExecutionModel } from "../grammar/generated/enums.js";
import { decorationOf } from "../module/annotations.js";
import type { Instruction } from "../module/instruction.js";
import { NONE } from "../module/lists.js";

/** Those that call other shaders, and may come back in another subgroup. An any-hit shader calls none. */
const REPACKED: readonly ExecutionModel[] = [
  ExecutionModel.RayGenerationKHR,
  ExecutionModel.IntersectionKHR,
  ExecutionModel.ClosestHitKHR,
  ExecutionModel.MissKHR,
  ExecutionModel.CallableKHR,
];

/** The stages in which a demote, a trace or a reported intersection can change the value of an input variable. */
export function stagesThatChange(variable: Instruction): readonly ExecutionModel[] {
  switch (decorationOf(variable, Decoration.BuiltIn)?.literals[0]) {
    case BuiltIn.HelperInvocation:
      return [ExecutionModel.Fragment];
    case BuiltIn.RayTmaxKHR:
      return [ExecutionModel.IntersectionKHR];
    case BuiltIn.SMIDNV:
    case BuiltIn.WarpIDNV:
    case BuiltIn.SubgroupSize:
    case BuiltIn.SubgroupLocalInvocationId:
    case BuiltIn.SubgroupEqMask:
    case BuiltIn.SubgroupGeMask:
    case BuiltIn.SubgroupGtMask:
    case BuiltIn.SubgroupLeMask:
    case BuiltIn.SubgroupLtMask:
      return REPACKED;
    default:
      return NONE;
  }
}
