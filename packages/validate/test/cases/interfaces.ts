import { type Case, HEAP } from "./case.js";

const read = (builtIn: string, type: string, storage = "Input") =>
  `%x = var ${storage} %${type} @BuiltIn ${builtIn}; %r = OpLoad %${type} %x`;
const PUSHED = "%S = OpTypeStruct %f32 @Block @0:Offset 0; %a = var PushConstant %S; %r = OpLoad %S %a";
const SHARED = `+WorkgroupMemoryExplicitLayoutKHR; +SPV_KHR_workgroup_memory_explicit_layout
  %S = OpTypeStruct %f32 @Block @0:Offset 0; %a = var Workgroup %S @Aliased`;
const QUADS = "+ComputeDerivativeGroupQuadsKHR; +SPV_KHR_compute_shader_derivatives";
const INTERLOCK = "+FragmentShaderPixelInterlockEXT; +SPV_EXT_fragment_shader_interlock";

export const BUILT_INS: Case[] = [
  ["built-in-type", "vulkan1.1", read("FragCoord", "{v4f32/v3f32}")],
  [
    "built-in-type",
    "vulkan1.1 Vertex",
    "%S = OpTypeStruct {%f32/%i32} @Block @0:BuiltIn PointSize; %x = var Output %S; %r = OpLoad %S %x",
  ],
  ["built-in-storage", "vulkan1.1", read("FragCoord", "v4f32", "{Input/Output}")],
  ["built-in-storage", "vulkan1.1 {Geometry/Vertex}", read("Position", "v4f32")],
  [
    "built-in-storage",
    "vulkan1.3",
    `${HEAP}; %h = OpUntypedVariableKHR {%untyped_UniformConstant UniformConstant/%untyped_Uniform Uniform} @BuiltIn SamplerHeapEXT`,
  ],
  ["stage", "vulkan1.1 {Vertex/GLCompute}", read("VertexIndex", "i32")],
  ["capability", "vulkan1.2 Vertex", `+Geometry; {+ShaderLayer/}; ${read("Layer", "i32", "Output")}`],
  [
    "built-in-decoration",
    "vulkan1.1 TessellationControl",
    "%x = var Output %arr2_f32 @BuiltIn TessLevelInner {@Patch/}",
  ],
  [
    "built-in-decoration",
    "vulkan1.3 MeshEXT",
    "%x = var Output %arr2_bool @BuiltIn CullPrimitiveEXT {@PerPrimitiveEXT/}; OpStore %x %null_arr2_bool",
  ],
  ["built-in-location", "vulkan1.1", "%x = var Input %v4f32 @BuiltIn FragCoord {/@Location 0}"],
  ["built-in-not-vulkan", "vulkan1.1 Vertex", read("{VertexIndex/VertexId}", "i32")],
  ["workgroup-size-variable", "vulkan1.1 GLCompute", read("{WorkgroupId/WorkgroupSize}", "v3u32")],
  [
    "repeated-built-in",
    "vulkan1.1 GLCompute",
    `${read("WorkgroupId", "v3u32")}; %y = var Input %v3u32 @BuiltIn {NumWorkgroups/WorkgroupId}`,
  ],
  [
    "primitive-count",
    "vulkan1.3 MeshEXT",
    "%x = var Output %arr{2/3}_u32 @BuiltIn PrimitivePointIndicesEXT; OpStore %x %null_arr{2/3}_u32",
  ],
  [
    "missing-mode",
    "vulkan1.3 MeshEXT",
    "%x = var Output %arr2_{/v2}u32 @BuiltIn Primitive{Point/Line}IndicesEXT; OpStore %x %null_arr2_{/v2}u32",
  ],
  ["missing-mode", "vulkan1.1", "{mode DepthReplacing/}; %x = var Output %f32 @BuiltIn FragDepth; OpStore %x %f32_1"],
  [
    "built-ins-outside-block",
    "vulkan1.1 Vertex",
    "%S = OpTypeStruct %f32 {@Block/} @0:BuiltIn PointSize; %x = var Output %S",
  ],
];

export const INTERFACES: Case[] = [
  ["repeated-entry-point", "Vertex", 'OpEntryPoint Vertex %main "{other/main}"'],
  [
    "mixed-mesh-models",
    "vulkan1.3 TaskEXT",
    '+MeshShadingNV; +SPV_NV_mesh_shader; OpEntryPoint {TaskEXT/TaskNV} %main "other"',
  ],
  ["second-variable", "vulkan1.2", `${PUSHED}; {/%b = var PushConstant %S}`],
  ["second-variable", "vulkan1.1", `${PUSHED}; %b = var PushConstant %S; {/%s = OpLoad %S %b}`],
  [
    "second-variable",
    "vulkan1.2 MissKHR",
    "%a = var IncomingRayPayloadKHR %f32; %b = var {RayPayloadKHR/IncomingRayPayloadKHR} %f32",
  ],
  ["mixed-workgroup-blocks", "spv1.4 GLCompute", `${SHARED}; %b = var {Private/Workgroup} %f32`],
  ["unaliased-workgroup-block", "spv1.4 GLCompute", `${SHARED}; %b = var Workgroup %S {@Aliased/}`],
  ["varying-decoration", "vulkan1.1", "%x = var {Input/Output} %f32 @Location 0 @Flat"],
  ["varying-decoration", "vulkan1.1 {Fragment/Vertex}", "%x = var Output %f32 @Location 0 @Index 0"],
  ["not-arrayed", "vulkan1.3 MeshEXT", "%x = var Output %{arr3_f32/f32} @Location 0"],
  ["not-flat", "vulkan1.1", "%x = var Input %v2i32 @Location 0 {@Flat/}"],
  ["missing-location", "vulkan1.1", "%x = var Input %f32 {@Location 0/}"],
  [
    "missing-location",
    "vulkan1.1",
    "%S = OpTypeStruct %f32 %f32 @Block @0:Location 0 {@1:Location 1/}; %x = var Input %S",
  ],
  ["member-location", "vulkan1.1", "%S = OpTypeStruct %f32 @Block @0:Location 0; %x = var Input %S {/@Location 0}"],
  ["location-clash", "vulkan1.1", "%x = var Input %m3v4f32 @Location 0; %y = var Input %f32 @Location {3/2}"],
  [
    "location-clash",
    "vulkan1.1",
    "%x = var Input %v2f32 @Location 0; %y = var Input %f32 @Location 0 @Component {2/1}",
  ],
  [
    "location-clash",
    "vulkan1.1 Vertex",
    "+Float64; %x = var Input %v{2/3}f64 @Location 0; %y = var Input %f32 @Location 1",
  ],
  [
    "location-clash",
    "vulkan1.1 {Geometry/Vertex}",
    "%x = var Input %arr2_f32 @Location 0; %y = var Input %arr2_f32 @Location 1",
  ],
  ["location-clash", "vulkan1.1", "%x = var Output %f32 @Location 0; %y = var Output %f32 @Location 0 @Index {1/0}"],
  ["unlocatable-type", "vulkan1.1", "%x = var Input %{f32/sampler} @Location 0"],
  ["component", "vulkan1.1", "%x = var Input %v2f32 @Location 0 @Component {2/3}"],
  ["component", "vulkan1.1 Vertex", "+Float64; %x = var Input %f64 @Location 0 @Component {2/1}"],
];

export const STAGES: Case[] = [
  ["stage", "{Fragment/Vertex}", "mode EarlyFragmentTests"],
  ["stage", "{Fragment/Vertex}", "+StencilExportEXT; +SPV_EXT_shader_stencil_export; mode StencilRefReplacingEXT"],
  ["instruction-stage", "{Geometry/Vertex}", "+Geometry; OpEmitVertex"],
  [
    "instruction-stage",
    "{Fragment/Vertex}",
    "%r = OpFunctionCall %void %f; %f = OpFunction %void None %action; %l = OpLabel; OpKill; OpFunctionEnd",
  ],
  ["stage", "vulkan1.1 {GLCompute/Fragment}", "%x = var Workgroup %f32; OpStore %x %f32_1"],
  ["stage", "spv1.4 {IntersectionKHR/ClosestHitKHR}", "%x = var HitAttributeKHR %f32; OpStore %x %f32_1"],
  ["missing-mode", "{/bare}", ""],
  ["missing-mode", "{spv1.3/vulkan1.1} GLCompute bare", ""],
  ["conflicting-modes", "", "mode DepthLess; mode {DepthReplacing/DepthGreater}"],
  ["repeated-mode", "", "mode DepthLess; mode {DepthReplacing/DepthLess}"],
  ["repeated-mode", "spv1.4", "+DenormPreserve; mode DenormPreserve 32; mode DenormPreserve {64/32}"],
  ["mode-spelling", "", "{OpExecutionMode/OpExecutionModeId} %main DepthLess"],
  ["empty-workgroup", "GLCompute", "mode LocalSize 1 {1/0} 1"],
  ["empty-mesh", "vulkan1.3 MeshEXT", "mode OutputVertices {1/0}"],
  [
    "tile-rate",
    "vulkan1.4 GLCompute bare",
    "+TileShadingQCOM; +SPV_QCOM_tile_shading; mode TileShadingRateQCOM 2 {2/3} 3",
  ],
  ["derivative-quads", "vulkan1.3 GLCompute", `${QUADS}; mode DerivativeGroupQuadsKHR; mode LocalSize {2 2/4 1} 1`],
  [
    "derivative-linear",
    "vulkan1.3 GLCompute",
    "+ComputeDerivativeGroupLinearKHR; +SPV_KHR_compute_shader_derivatives; mode DerivativeGroupLinearKHR; mode LocalSize {4/3} 1 1",
  ],
  [
    "derivative-group",
    "GLCompute",
    `${QUADS}; mode LocalSize 2 2 1; {mode DerivativeGroupQuadsKHR/}; %d = OpDPdx %f32 %f32_1`,
  ],
  ["interlock-mode", "", `${INTERLOCK}; {mode PixelInterlockOrderedEXT/}; OpBeginInvocationInterlockEXT`],
  [
    "mesh-output-read",
    "vulkan1.3 MeshEXT",
    "%x = var Output %arr3_f32 @Location 0; {OpStore %x %null_arr3_f32/%r = OpLoad %arr3_f32 %x}",
  ],
  ["operand-type", "spv1.4 MeshEXT", "OpSetMeshOutputsEXT %u32_1 {%u32_1/%i32_1}"],
  ["out-of-range", "vulkan1.3 MeshEXT", "OpSetMeshOutputsEXT {%u32_3/%u32_4} %u32_1"],
  [
    "operand-type",
    "",
    "+InterpolationFunction; %x = var {Input/Private} %f32; %r = OpExtInst %f32 %glsl InterpolateAtCentroid %x",
  ],
];
