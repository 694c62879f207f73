import { Op } from "../../../grammar/generated/enums.js";
import { range } from "../../../opcodes/rows.js";
import * as is from "../demands.js";
import { type Define, type Demand, sized } from "../signature.js";

/** Subgroup and workgroup operations, whose first operand is a scope, and the other calls on the pipeline. */
export function defineGroups(define: Define): void {
  const { intScalar, boolScalar, same, primitive, anything } = is;
  const scope = intScalar;
  const ballot = sized(is.intVector, 4, 32);
  const votes = [Op.GroupAll, Op.GroupAny, ...range(Op.GroupNonUniformElect, Op.GroupNonUniformAny)];
  define(votes, boolScalar, [scope, boolScalar]);
  define([Op.GroupNonUniformAllEqual], boolScalar, [scope, primitive]);
  define([Op.GroupNonUniformBallot], ballot, [scope, boolScalar]);
  define([Op.GroupNonUniformInverseBallot, Op.GroupNonUniformBallotBitExtract], boolScalar, [scope, ballot, intScalar]);
  define(range(Op.GroupNonUniformBallotBitCount, Op.GroupNonUniformBallotFindMSB), intScalar, [scope, ballot]);
  define(
    [
      ...[Op.GroupNonUniformBroadcast, Op.GroupNonUniformBroadcastFirst, Op.GroupNonUniformRotateKHR],
      ...range(Op.GroupNonUniformShuffle, Op.GroupNonUniformShuffleDown),
      ...[Op.GroupNonUniformQuadBroadcast, Op.GroupNonUniformQuadSwap],
    ],
    primitive,
    [scope, same, intScalar],
  );
  define(range(Op.GroupNonUniformIAdd, Op.GroupNonUniformBitwiseXor), is.int, [scope, same, is.int]);
  define([Op.GroupNonUniformFAdd, Op.GroupNonUniformFMul, Op.GroupNonUniformFMin, Op.GroupNonUniformFMax], is.float, [
    scope,
    same,
    is.int,
  ]);
  define(range(Op.GroupNonUniformLogicalAnd, Op.GroupNonUniformLogicalXor), is.bool, [scope, same, is.int]);
  define(range(Op.GroupBroadcast, Op.GroupSMax), primitive, [scope, same]);

  define([Op.EmitStreamVertex, Op.EndStreamPrimitive, Op.SetMeshOutputsEXT], anything, [intScalar, intScalar]);
  define([Op.EmitMeshTasksEXT], anything, [intScalar, intScalar, intScalar, is.pointer]);
  define([Op.IsHelperInvocationEXT], boolScalar, []);
  define([Op.AssumeTrueKHR], anything, [boolScalar]);
  define([Op.ExecuteCallableKHR], anything, [intScalar, is.pointer]);
  define([Op.ReportIntersectionKHR], boolScalar, [is.floatScalar, intScalar]);
  const [flags, ray] = [new Array<Demand>(5).fill(intScalar), [is.floatVector, is.floatScalar]];
  define([Op.TraceRayKHR], anything, [is.data, ...flags, ...ray, ...ray, is.pointer]);
  define([Op.RayQueryInitializeKHR, ...range(Op.RayQueryTerminateKHR, Op.RayQueryProceedKHR)], anything, [is.pointer]);
}
