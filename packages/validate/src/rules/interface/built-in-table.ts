import { BuiltIn } from "@spirvana/ir";
import * as is from "../../model/shapes.js";
import { Stage } from "../../model/stages.js";

/** The numbers of the VUIDs for a wrong stage, for what should be an output or an input, and for a wrong type. */
type Vuids = readonly [stage: number, output: number, input: number, type: number];

/** What Vulkan says of a built-in. */
export interface BuiltInRow {
  /** The stages that may have it as an input, and as an output. */
  readonly inputs: Stage;
  readonly outputs: Stage;
  readonly shape: is.Shape;
  readonly vuids: Vuids;
}

/** Most built-ins have consecutive VUIDs, so their rows give only the first. */
type Row = readonly [BuiltIn, inputs: Stage, outputs: Stage, is.Shape, number | Vuids];

export function builtInRows(): Map<BuiltIn, BuiltInRow> {
  const { bool, i32, f32, float3, transform, vector, array } = is;
  const [int2, int3, int4, float2, float4] = [
    vector(i32, 2),
    vector(i32, 3),
    vector(i32, 4),
    vector(f32, 2),
    vector(f32, 4),
  ];
  const { None, All, Vertex, Control, Evaluation, Tessellation, Geometry, Fragment, Compute, Workgroups } = Stage;
  const { Mesh, Meshes, Tasks, Hit, Object: Objects, Ray, RayTracing } = Stage;
  const perVertexIn = Tessellation | Geometry;
  const perVertexOut = Vertex | perVertexIn | Meshes;
  const lastBeforeRaster = Vertex | Evaluation | Geometry | Meshes;
  const rows: Row[] = [
    [BuiltIn.Position, perVertexIn, perVertexOut, float4, [4318, 4319, 4320, 4321]],
    [BuiltIn.PointSize, perVertexIn, perVertexOut, f32, [4314, 4315, 4316, 4317]],
    [BuiltIn.ClipDistance, perVertexIn | Fragment, perVertexOut, array(f32), [4187, 4188, 4189, 4191]],
    [BuiltIn.CullDistance, perVertexIn | Fragment, perVertexOut, array(f32), [4196, 4197, 4198, 4200]],
    [BuiltIn.PrimitiveId, perVertexIn | Fragment | Objects, Geometry | Meshes, i32, [4330, 4336, 4334, 4337]],
    [BuiltIn.Layer, Fragment, lastBeforeRaster, i32, [4272, 4274, 4275, 4276]],
    [BuiltIn.ViewportIndex, Fragment, lastBeforeRaster, i32, [4404, 4406, 4407, 4408]],
    [BuiltIn.PrimitiveShadingRateKHR, None, Vertex | Geometry | Meshes, i32, 4484],
    [BuiltIn.ViewIndex, All & ~Compute, None, i32, 4401],
    [BuiltIn.DeviceIndex, All, None, i32, 4204],

    [BuiltIn.VertexIndex, Vertex, None, i32, 4398],
    [BuiltIn.InstanceIndex, Vertex, None, i32, 4263],
    [BuiltIn.BaseInstance, Vertex, None, i32, 4181],
    [BuiltIn.BaseVertex, Vertex, None, i32, 4184],
    [BuiltIn.DrawIndex, Vertex | Tasks | Meshes, None, i32, 4207],
    [BuiltIn.InvocationId, Control | Geometry, None, i32, 4257],
    [BuiltIn.PatchVertices, Tessellation, None, i32, 4308],
    [BuiltIn.TessCoord, Evaluation, None, float3, 4387],
    [BuiltIn.TessLevelOuter, Evaluation, Control, array(f32, 4), [4390, 4391, 4392, 4393]],
    [BuiltIn.TessLevelInner, Evaluation, Control, array(f32, 2), [4394, 4395, 4396, 4397]],

    [BuiltIn.FragCoord, Fragment, None, float4, 4210],
    [BuiltIn.FragDepth, None, Fragment, f32, 4213],
    [BuiltIn.FragInvocationCountEXT, Fragment, None, i32, 4217],
    [BuiltIn.FragSizeEXT, Fragment, None, int2, 4220],
    [BuiltIn.FragStencilRefEXT, None, Fragment, is.int, 4223],
    [BuiltIn.FrontFacing, Fragment, None, bool, 4229],
    [BuiltIn.FullyCoveredEXT, Fragment, None, bool, 4232],
    [BuiltIn.HelperInvocation, Fragment, None, bool, 4239],
    [BuiltIn.PointCoord, Fragment, None, float2, 4311],
    [BuiltIn.SampleId, Fragment, None, i32, 4354],
    [BuiltIn.SampleMask, Fragment, Fragment, array(i32), 4357],
    [BuiltIn.SamplePosition, Fragment, None, float2, 4360],
    [BuiltIn.ShadingRateKHR, Fragment, None, i32, 4490],
    [BuiltIn.BaryCoordKHR, Fragment, None, float3, 4154],
    [BuiltIn.BaryCoordNoPerspKHR, Fragment, None, float3, 4160],

    [BuiltIn.GlobalInvocationId, Workgroups, None, int3, 4236],
    [BuiltIn.LocalInvocationId, Workgroups, None, int3, 4281],
    [BuiltIn.LocalInvocationIndex, Workgroups, None, i32, 4284],
    [BuiltIn.NumWorkgroups, Workgroups, None, int3, 4296],
    [BuiltIn.WorkgroupId, Workgroups, None, int3, 4422],
    [BuiltIn.WorkgroupSize, Workgroups, None, int3, 4425],
    [BuiltIn.NumSubgroups, Workgroups, None, i32, 4293],
    [BuiltIn.SubgroupId, Workgroups, None, i32, 4367],
    [BuiltIn.SubgroupEqMask, All, None, int4, 4369],
    [BuiltIn.SubgroupGeMask, All, None, int4, 4371],
    [BuiltIn.SubgroupGtMask, All, None, int4, 4373],
    [BuiltIn.SubgroupLeMask, All, None, int4, 4375],
    [BuiltIn.SubgroupLtMask, All, None, int4, 4377],
    [BuiltIn.SubgroupLocalInvocationId, All, None, i32, 4379],
    [BuiltIn.SubgroupSize, All, None, i32, 4381],
    [BuiltIn.SMCountNV, All, None, i32, 4362],
    [BuiltIn.SMIDNV, All, None, i32, 4364],
    [BuiltIn.WarpsPerSMNV, All, None, i32, 4417],
    [BuiltIn.WarpIDNV, All, None, i32, 4419],
    [BuiltIn.CoreCountARM, All, None, i32, 7594],
    [BuiltIn.CoreMaxIDARM, All, None, i32, 7596],
    [BuiltIn.CoreIDARM, All, None, i32, 7598],
    [BuiltIn.WarpMaxIDARM, All, None, i32, 7600],
    [BuiltIn.WarpIDARM, All, None, i32, 7602],

    [BuiltIn.CullPrimitiveEXT, None, Mesh, bool, 7034],
    [BuiltIn.PrimitivePointIndicesEXT, None, Mesh, array(i32), [7041, 7043, 7043, 7044]],
    [BuiltIn.PrimitiveLineIndicesEXT, None, Mesh, array(int2), [7047, 7049, 7049, 7050]],
    [BuiltIn.PrimitiveTriangleIndicesEXT, None, Mesh, array(int3), [7053, 7055, 7055, 7056]],

    [BuiltIn.LaunchIdKHR, RayTracing, None, int3, 4266],
    [BuiltIn.LaunchSizeKHR, RayTracing, None, int3, 4269],
    [BuiltIn.CullMaskKHR, Ray, None, i32, 6735],
    [BuiltIn.IncomingRayFlagsKHR, Ray, None, i32, 4248],
    [BuiltIn.RayTmaxKHR, Ray, None, f32, 4348],
    [BuiltIn.RayTminKHR, Ray, None, f32, 4351],
    [BuiltIn.CurrentRayTimeNV, Ray, None, f32, 4942],
    [BuiltIn.WorldRayDirectionKHR, Ray, None, float3, 4428],
    [BuiltIn.WorldRayOriginKHR, Ray, None, float3, 4431],
    [BuiltIn.InstanceCustomIndexKHR, Objects, None, i32, 4251],
    [BuiltIn.InstanceId, Objects, None, i32, 4254],
    [BuiltIn.RayGeometryIndexKHR, Objects, None, i32, 4345],
    [BuiltIn.ObjectRayDirectionKHR, Objects, None, float3, 4299],
    [BuiltIn.ObjectRayOriginKHR, Objects, None, float3, 4302],
    [BuiltIn.ObjectToWorldKHR, Objects, None, transform, 4305],
    [BuiltIn.WorldToObjectKHR, Objects, None, transform, 4434],
    [BuiltIn.HitKindKHR, Hit, None, i32, 4242],
    [BuiltIn.HitTNV, Hit, None, f32, 4245],
    [BuiltIn.HitTriangleVertexPositionsKHR, Hit, None, array(float3, 3), 8747],
  ];
  return new Map(
    rows.map(([builtIn, inputs, outputs, shape, first]): [BuiltIn, BuiltInRow] => {
      const vuids: Vuids = typeof first === "number" ? [first, first + 1, first + 1, first + 2] : first;
      return [builtIn, { inputs, outputs, shape, vuids }];
    }),
  );
}
