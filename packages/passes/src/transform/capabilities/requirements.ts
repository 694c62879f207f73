import { Capability } from "@spirvana/ir";

/** A capability, the features that call for it, and the capability that declaring it implies. */
export type Requirement = readonly [capability: Capability, neededBy: RegExp, implies?: Capability];

const Shader: Capability = Capability.Shader;
const GroupNonUniform: Capability = Capability.GroupNonUniform;

/**
 * The capabilities whose use can be seen in a module. Any other stays: the ones for indexing descriptor arrays, say,
 * depend on whether an index is uniform at run time. Each comes before the one that it implies.
 */
export const REQUIREMENTS: readonly Requirement[] = [
  [Capability.Linkage, /^Library|LinkageAttributes/],
  [Capability.Int64Atomics, /^Atomic64/, Capability.Int64],
  [Capability.Int64, /^Int64/],
  [Capability.Int16, /^Int16/],
  [Capability.Int8, /^Int8/],
  [Capability.Float64, /^Float64/],
  [Capability.Float16, /^Float16/],

  [Capability.UniformAndStorageBuffer16BitAccess, /^Narrow16\.(Uniform|Untyped)$/, Capability.StorageBuffer16BitAccess],
  [Capability.StorageBuffer16BitAccess, /^Narrow16\.(Uniform$|Untyped|.*Buffer)/],
  [Capability.StoragePushConstant16, /^Narrow16\.(PushConstant|Untyped)/],
  [Capability.StorageInputOutput16, /^Narrow16\.(Input|Output|Untyped)/],
  [Capability.UniformAndStorageBuffer8BitAccess, /^Narrow8\.(Uniform|Untyped)$/, Capability.StorageBuffer8BitAccess],
  [Capability.StorageBuffer8BitAccess, /^Narrow8\.(Uniform$|Untyped|.*Buffer)/],
  [Capability.StoragePushConstant8, /^Narrow8\.(PushConstant|Untyped)/],
  [Capability.PhysicalStorageBufferAddresses, /PhysicalStorageBuffer|\.(Restrict|Aliased)Pointer|^OpPtrAccess/, Shader],
  [Capability.VulkanMemoryModelDeviceScope, /^Scope\.Device/],

  [
    Capability.Geometry,
    /Model\.Geometry|^OpE(mit|nd)\w*(Vertex|Primitive)|\.(PrimitiveId|InvocationId|Layer)$/,
    Shader,
  ],
  [Capability.Tessellation, /\.Tess|\.Patch|\.(PrimitiveId|InvocationId)$/, Shader],
  [Capability.ClipDistance, /\.ClipDistance/, Shader],
  [Capability.CullDistance, /\.CullDistance/, Shader],
  [Capability.SampleRateShading, /^Decoration\.Sample$|\.Sample(Id|Position)$/, Shader],
  [Capability.DrawParameters, /\.(BaseVertex|BaseInstance|DrawIndex)$/, Shader],
  [Capability.MultiView, /\.ViewIndex$/, Shader],
  [Capability.FragmentBarycentricKHR, /\.PerVertex|\.BaryCoord/],
  [Capability.FragmentShadingRateKHR, /ShadingRateKHR$/, Shader],
  [Capability.StencilExportEXT, /StencilRef/, Shader],
  [Capability.InterpolationFunction, /^InterpolateAt/, Shader],
  [Capability.DerivativeControl, /^Op(DPd.|Fwidth)(Fine|Coarse)/, Shader],
  [Capability.DemoteToHelperInvocation, /^Op(DemoteTo|Is)HelperInvocation/, Shader],
  [Capability.FragmentShaderPixelInterlockEXT, /\.PixelInterlock/, Shader],
  [Capability.FragmentShaderSampleInterlockEXT, /\.SampleInterlock/, Shader],
  [Capability.FragmentShaderShadingRateInterlockEXT, /\.ShadingRateInterlock/, Shader],
  [Capability.ComputeDerivativeGroupQuadsKHR, /\.DerivativeGroupQuads/, Shader],
  [Capability.ComputeDerivativeGroupLinearKHR, /\.DerivativeGroupLinear/, Shader],
  [Capability.ShaderClockKHR, /^OpReadClock/],

  [Capability.ImageQuery, /^OpImageQuery/, Shader],
  [Capability.SparseResidency, /^OpImageSparse/, Shader],
  [Capability.MinLod, /\.MinLod/, Shader],
  [Capability.ImageGatherExtended, /^WideOffset/, Shader],
  [Capability.StorageImageReadWithoutFormat, /^FormatlessRead/, Shader],
  [Capability.StorageImageWriteWithoutFormat, /^FormatlessWrite/, Shader],
  [
    Capability.StorageImageExtendedFormats,
    /^ImageFormat\.(?!(Unknown|Rgba(32|16|8)(f|i|ui)?|Rgba8Snorm|R32\w+)$)|\.Rgba16$/,
    Shader,
  ],
  [Capability.StorageImageMultisample, /^Image\..*\.MS\.Storage/, Shader],
  [Capability.ImageMSArray, /^Image\..*\.Arrayed\.MS\.Storage/, Shader],
  [Capability.InputAttachment, /^Image\.SubpassData|\.InputAttachmentIndex/, Shader],
  [Capability.Image1D, /^Image\.1D.*\.Storage/, Capability.Sampled1D],
  [Capability.Sampled1D, /^Image\.1D/],
  [Capability.ImageBuffer, /^Image\.Buffer.*\.Storage/, Capability.SampledBuffer],
  [Capability.SampledBuffer, /^Image\.Buffer/],
  [Capability.ImageCubeArray, /^Image\.Cube\.Arrayed.*\.Storage/, Capability.SampledCubeArray],
  [Capability.SampledCubeArray, /^Image\.Cube\.Arrayed/, Shader],

  [Capability.GroupNonUniformVote, /^OpGroupNonUniform(All|Any)/, GroupNonUniform],
  [
    Capability.GroupNonUniformBallot,
    /^OpGroupNonUniform(Broadcast|(Inverse)?Ballot)|\.Subgroup..Mask/,
    GroupNonUniform,
  ],
  [Capability.GroupNonUniformShuffle, /^OpGroupNonUniformShuffle(Xor)?$/, GroupNonUniform],
  [Capability.GroupNonUniformShuffleRelative, /^OpGroupNonUniformShuffle(Up|Down)/, GroupNonUniform],
  [Capability.GroupNonUniformArithmetic, /^OpGroupNonUniform(?!Ballot)\w+\.(Reduce|..clusiveScan)$/, GroupNonUniform],
  [Capability.GroupNonUniformClustered, /\.ClusteredReduce/, GroupNonUniform],
  [Capability.GroupNonUniformQuad, /^OpGroupNonUniformQuad(Broadcast|Swap)/, GroupNonUniform],
  [Capability.GroupNonUniformPartitionedEXT, /^OpGroupNonUniform.*Partition/],
  [Capability.QuadControlKHR, /^OpGroupNonUniformQuadA|\.QuadDerivatives|\.RequireFullQuads/],
  [GroupNonUniform, /^OpGroupNonUniform|^BuiltIn\..*Subgroup/],

  [Capability.RayQueryKHR, /RayQuery|^QueriedStructure/, Shader],
  [
    Capability.RayTracingKHR,
    /^TracedStructure|^ExecutionModel\.(Ray|Inter|AnyHit|Closest|Miss|Callable)|^StorageClass\.\w*(Ray|Hit|Callable|ShaderRecord)|^Op(Trace|ExecuteCallable|ReportInter|IgnoreInter|TerminateRay|HitObject)|^BuiltIn\.(Launch|.*Ray|Hit|.*ToWorld|WorldTo|InstanceCustom)/,
    Shader,
  ],
];

/** Extensions, each with the features and `Capability.NAME`s that call for it. Any other stays. */
export const EXTENSIONS: Readonly<Record<string, RegExp>> = {
  SPV_KHR_16bit_storage: /^Capability\.(.*16BitAccess|Storage.*16)/,
  SPV_KHR_8bit_storage: /^Capability\.(.*8BitAccess|Storage.*8)/,
  SPV_KHR_storage_buffer_storage_class: /^StorageClass\.StorageBuffer/,
  SPV_KHR_physical_storage_buffer: /PhysicalStorageBuffer|^PointerVectorCast/,
  SPV_EXT_physical_storage_buffer: /PhysicalStorageBuffer/,
  SPV_KHR_shader_draw_parameters: /^Capability\.DrawParameters|\.DrawIndex/,
  SPV_KHR_multiview: /^Capability\.(MultiView$|PerViewAttributes)/,
  SPV_KHR_fragment_shader_barycentric: /^Capability\.FragmentBarycentric/,
  SPV_KHR_fragment_shading_rate: /^Capability\.FragmentShadingRate/,
  SPV_EXT_shader_stencil_export: /^Capability\.StencilExport/,
  SPV_EXT_demote_to_helper_invocation: /^Capability\.DemoteToHelper/,
  SPV_EXT_fragment_shader_interlock: /^Capability\..*Interlock/,
  SPV_KHR_compute_shader_derivatives: /^Capability\.ComputeDerivative/,
  SPV_NV_compute_shader_derivatives: /^Capability\.ComputeDerivative/,
  SPV_KHR_shader_clock: /^Capability\.ShaderClock/,
  SPV_NV_shader_subgroup_partitioned: /^Capability\.GroupNonUniformPartitioned/,
  SPV_EXT_shader_subgroup_partitioned: /^Capability\.GroupNonUniformPartitioned/,
  SPV_KHR_quad_control: /^Capability\.QuadControl/,
  SPV_KHR_ray_query: /^Capability\.(RayQuery|RayTraversal)/,
  SPV_KHR_ray_tracing: /^Capability\.(RayTracing|RayTraversal|ShaderInvocationReorder)/,
};
