import { Op, StorageClass } from "@spirvana/ir";
import { span } from "../../model/queries.js";
import * as is from "../../model/shapes.js";
import { type On, signature } from "../../model/validation.js";
import { expectVariableAt } from "../interface/stages.js";

/** The operands and results of the ray tracing pipeline's instructions and of ray queries. */
export function defineRayTracing(on: On): void {
  const { anything, bool, i32, u32, f32, float3, transform, array, pointer } = is;
  const scene = is.declaredBy(Op.TypeAccelerationStructureKHR);
  const ray = [float3, f32, float3, f32];
  const payload = pointer(anything, StorageClass.RayPayloadKHR, StorageClass.IncomingRayPayloadKHR);
  const data = pointer(anything, StorageClass.CallableDataKHR, StorageClass.IncomingCallableDataKHR);
  on([Op.TraceRayKHR], signature(anything, [scene, i32, i32, i32, i32, i32, ...ray, payload], expectVariableAt(10)));
  on([Op.ExecuteCallableKHR], signature(anything, [u32, data], expectVariableAt(1)));
  on([Op.ReportIntersectionKHR], signature(bool, [f32, u32]));

  const query = pointer(is.declaredBy(Op.TypeRayQueryKHR));
  on([Op.RayQueryInitializeKHR], signature(anything, [query, scene, i32, i32, ...ray]));
  on([Op.RayQueryTerminateKHR, Op.RayQueryConfirmIntersectionKHR], signature(anything, [query]));
  on([Op.RayQueryGenerateIntersectionKHR], signature(anything, [query, f32]));
  const getters: readonly (readonly [is.Shape, readonly Op[]])[] = [
    [
      bool,
      [Op.RayQueryProceedKHR, Op.RayQueryGetIntersectionFrontFaceKHR, Op.RayQueryGetIntersectionCandidateAABBOpaqueKHR],
    ],
    [bool, [Op.RayQueryIsSphereHitNV, Op.RayQueryIsLSSHitNV]],
    [i32, [Op.RayQueryGetIntersectionTypeKHR, Op.RayQueryGetRayFlagsKHR, Op.RayQueryGetIntersectionClusterIdNV]],
    [i32, span(Op.RayQueryGetIntersectionInstanceCustomIndexKHR, Op.RayQueryGetIntersectionPrimitiveIndexKHR)],
    [f32, [Op.RayQueryGetRayTMinKHR, Op.RayQueryGetIntersectionTKHR]],
    [f32, [Op.RayQueryGetIntersectionSphereRadiusNV, Op.RayQueryGetIntersectionLSSHitValueNV]],
    [is.vector(f32, 2), [Op.RayQueryGetIntersectionBarycentricsKHR]],
    [float3, span(Op.RayQueryGetIntersectionObjectRayDirectionKHR, Op.RayQueryGetWorldRayOriginKHR)],
    [float3, [Op.RayQueryGetIntersectionSpherePositionNV]],
    [transform, [Op.RayQueryGetIntersectionObjectToWorldKHR, Op.RayQueryGetIntersectionWorldToObjectKHR]],
    [array(float3, 3), [Op.RayQueryGetIntersectionTriangleVertexPositionsKHR]],
    [array(float3, 2), [Op.RayQueryGetIntersectionLSSPositionsNV]],
    [array(f32, 2), [Op.RayQueryGetIntersectionLSSRadiiNV]],
  ];
  for (const [result, ops] of getters) on(ops, signature(result, [query, is.constant(i32)]));
}
