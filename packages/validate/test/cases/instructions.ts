import { type Case, VULKAN_MODEL } from "./case.js";

const DOT = "+DotProduct; +Int16";
const QUERY = "+RayQueryKHR; +SPV_KHR_ray_query; %Q = OpTypeRayQueryKHR; %q = var Private %Q";
const TRACE = `%A = OpTypeAccelerationStructureKHR; %x = var UniformConstant %A; %a = OpLoad %A %x
  OpTraceRayKHR %a %u32_0 %u32_0 %u32_0 %u32_0 %u32_0`;
const PIPE =
  "+Pipes; %F = OpTypeFunction %void %P; %f = OpFunction %void None %F; %p = OpFunctionParameter %P; %l = OpLabel";
const COOPERATIVE = `${VULKAN_MODEL}; +CooperativeMatrixKHR; +SPV_KHR_cooperative_matrix`;
const matrix = (name: string, rows: string, columns: string, use: number, scalar = "%f32") =>
  `%${name} = OpTypeCooperativeMatrixKHR ${scalar} %u32_3 %u32_${rows} %u32_${columns} %u32_${use}`;
const TENSOR = "+TensorsARM; +SPV_ARM_tensors; %T = OpTypeTensorARM %i32 %u32_2";
const LOADED = `${TENSOR}; %x = var UniformConstant %T; %t = OpLoad %T %x`;
const LAYOUT = "+TensorAddressingNV; +SPV_NV_tensor_addressing";

export const ARITHMETIC: Case[] = [
  [
    "float-encoding",
    "",
    "+Float16; +BFloat16TypeKHR; +SPV_KHR_bfloat16; %T = OpTypeFloat 16 {/BFloat16KHR}; %r = OpFAdd %T %any_T %any_T",
  ],
  ["result-type", "", "+Float64; %r = OpExtInst %f64 %glsl {Sqrt/Sin} %f64_1"],
  ["result-type", "", "+Int64; %r = OpExtInst %u64 %glsl {FindILsb/FindUMsb} %u64_1"],
  ["operand-type", "{spv1.3/vulkan1.1}", "+Int64; %r = OpBitCount %u32 %u64_1"],
  ["capability", "spv1.6", `${DOT}; {+DotProductInputAll/}; %r = OpSDot %i32 %null_v2i32 %null_v2i32`],
  ["narrow-result", "spv1.6", `${DOT}; +DotProductInputAll; %r = OpSDot %i{32/16} %null_v2i32 %null_v2i32`],
  [
    "missing-operand",
    "spv1.6",
    `${DOT}; +DotProductInput4x8BitPacked; %r = OpSDot %i32 %i32_1 %i32_1 {PackedVectorFormat4x8Bit/}`,
  ],
  ["type-mismatch", "Kernel", "+GenericPointer; %x = var Function %f32; %g = OpPtrCastToGeneric %Generic_{f32/u32} %x"],
];

export const KERNELS: Case[] = [
  ["count-mismatch", "Kernel", "%x = var Function %f32; %r = OpExtInst %v4f32 %cl vloadn %u32_0 %x {4/3}"],
  [
    "operand-type",
    "Kernel",
    "+Int64; %x = var Function %f32; %r = OpExtInst %void %cl vstoren %null_v4f32 %u{32/64}_0 %x",
  ],
  ["operand-type", "Kernel", "+Int8; %x = var {UniformConstant/CrossWorkgroup} %u8; %r = OpExtInst %u32 %cl printf %x"],
  ["type-mismatch", "Kernel", "%r = OpExtInst %v2f32 %cl shuffle %null_v4{f32/u32} %null_v2u32"],
  [
    "operand-type",
    "Kernel",
    `%P = OpTypePipe {ReadOnly/WriteOnly}; %R = OpTypeReserveId; ${PIPE}; %r = OpReserveReadPipePackets %R %p %u32_1 %u32_4 %u32_4; OpReturn; OpFunctionEnd`,
  ],
  [
    "operand-type",
    "Kernel",
    "%E = OpTypeEvent; %x = var Workgroup %f32; %y = var {CrossWorkgroup/Workgroup} %f32; %e = OpGroupAsyncCopy %E %u32_2 %x %y %u32_1 %u32_1 %null_E",
  ],
];

export const RAYS: Case[] = [
  [
    "operand-type",
    "spv1.4 RayGenerationKHR",
    `%p = var RayPayloadKHR %f32; ${TRACE} %null_v{3/4}f32 %f32_0 %null_v3f32 %f32_1 %p`,
  ],
  [
    "operand-type",
    "spv1.4 RayGenerationKHR",
    `%p = var {RayPayloadKHR/Private} %f32; ${TRACE} %null_v3f32 %f32_0 %null_v3f32 %f32_1 %p`,
  ],
  ["instruction-stage", "spv1.4 {IntersectionKHR/MissKHR}", "%r = OpReportIntersectionKHR %bool %f32_1 %u32_0"],
  ["operand-type", "spv1.4", `${QUERY}; %t = OpRayQueryGetIntersectionTKHR %f32 %q %{u32_0/any_u32}`],
  ["result-type", "spv1.4", `${QUERY}; %t = OpRayQueryGetWorldRayOriginKHR %v{3/2}f32 %q`],
];

export const MATRICES: Case[] = [
  [
    "count-mismatch",
    "spv1.6 GLCompute",
    `${COOPERATIVE}; ${matrix("A", "16", "8", 0)}; ${matrix("B", "{8/16}", "16", 1)}; ${matrix("C", "16", "16", 2)}; %r = OpCooperativeMatrixMulAddKHR %C %any_A %any_B %any_C`,
  ],
  [
    "count-mismatch",
    "spv1.6 GLCompute",
    `${COOPERATIVE}; ${matrix("A", "8", "8", 0)}; ${matrix("B", "{8/16}", "8", 0, "%i32")}; %r = OpConvertFToS %B %any_A`,
  ],
  [
    "type-mismatch",
    "spv1.6 GLCompute",
    `${COOPERATIVE}; ${matrix("A", "8", "8", 0)}; %r = OpCompositeConstruct %A %{f32/u32}_1`,
  ],
  [
    "storage-contents",
    "spv1.6 GLCompute",
    `${COOPERATIVE}; ${matrix("A", "8", "8", 0)}; %x = var {Private/Workgroup} %A`,
  ],
  [
    "count-mismatch",
    "spv1.6 GLCompute",
    `${COOPERATIVE}; +CooperativeMatrixConversionQCOM; +SPV_QCOM_cooperative_matrix_conversion; ${matrix("A", "64", "8", 0)}; %r = OpCompositeConstructCoopMatQCOM %A %null_arr{8/4}_f32`,
  ],
  ["count-mismatch", "spv1.6", `${LOADED}; %r = OpTensorReadARM %i32 %t %null_arr{2/3}_u32`],
  ["out-of-range", "spv1.6", `${LOADED}; %r = OpTensorQuerySizeARM %u32 %t %u32_{1/2}`],
  ["out-of-range", "spv1.6", `${LAYOUT}; %L = OpTypeTensorLayoutNV %u32_{5/6} %u32_0`],
  ["count-mismatch", "spv1.6", `${LAYOUT}; %V = OpTypeTensorViewNV %u32_2 %true %u32_1 %u32_{0/1}`],
];

const GRAPH = `${VULKAN_MODEL}; ${TENSOR}; +GraphARM; +SPV_ARM_graph; %x = var UniformConstant %T; %y = var UniformConstant %T
  %G = OpTypeGraphARM 1 %T %T`;
const ENTRY = 'OpGraphEntryPointARM %g "g" %x %y';
const graph = (body: string) => `%g = OpGraphARM %G; %i = OpGraphInputARM %T %u32_0; ${body}; OpGraphEndARM`;
const OUTPUT = "OpGraphSetOutputARM %i %u32_0";

export const GRAPHS: Case[] = [
  ["graph-entry-point", "spv1.6", `${GRAPH}; {${ENTRY}/}; ${graph(OUTPUT)}`],
  ["graph-outputs", "spv1.6", `${GRAPH}; %H = OpTypeGraphARM {0/1} %T; ${ENTRY}; ${graph(OUTPUT)}`],
  ["graph-order", "spv1.6", `${GRAPH}; ${ENTRY}; ${graph(`{${OUTPUT}/}`)}`],
  ["graph-repeat", "spv1.6", `${GRAPH}; ${ENTRY}; ${graph(`${OUTPUT}; {/${OUTPUT}}`)}`],
  ["out-of-range", "spv1.6", `${GRAPH}; ${ENTRY}; ${graph("OpGraphSetOutputARM %i %u32_{0/1}")}`],
];

const debug = (name: string, rest: string) => `global %${name} = OpExtInst %void %d ${rest}`;
export const DEBUG = `%d = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"; %n = OpString "a.frag"
  ${debug("s", "DebugSource %n %n")}; ${debug("u", "DebugCompilationUnit %u32_1 %u32_4 %s %u32_2")}
  ${debug("t", "DebugTypeBasic %n %u32_32 %u32_3 %u32_0")}; ${debug("ft", "DebugTypeFunction %u32_0 %void")}
  ${debug("fn", "DebugFunction %n %ft %s %u32_1 %u32_0 %u %n %u32_0 %u32_1")}`;

const AHEAD = "+SPV_KHR_relaxed_extended_instruction";

export const DEBUG_INFO: Case[] = [
  ["debug-operand", "spv1.6", `${DEBUG}; ${debug("x", "DebugTypeVector {%t/%ft} %u32_4")}`],
  ["debug-operand", "spv1.6", `${DEBUG}; %x = OpExtInst %void %d DebugScope {%fn/%t}`],
  ["out-of-range", "spv1.6", `${DEBUG}; ${debug("x", "DebugTypeVector %t %u32_{4/5}")}`],
  ["out-of-range", "spv1.6", `${DEBUG}; %x = OpExtInst %void %d DebugLine %s %u32_1 %u32_{1/2} %u32_0 %u32_0`],
  [
    "debug-order",
    "spv1.6",
    `${DEBUG}; ${AHEAD}; global %x = OpExtInst{WithForwardRefsKHR/} %void %d DebugTypeFunction %u32_0 %y; ${debug("y", "DebugTypeVector %t %u32_2")}`,
  ],
  [
    "debug-order",
    "spv1.6",
    `${DEBUG}; ${debug("v", "DebugLocalVariable %n %t %s %u32_1 %u32_0 %fn %u32_0")}; ${debug("e", "DebugExpression")}
    %a = OpCopyObject %f32 %f32_1; OpSelectionMerge %m None; OpBranchConditional %true %l %m; %l = OpLabel
    %b = OpCopyObject %f32 %f32_1; OpBranch %m; %m = OpLabel; %x = OpExtInst %void %d DebugValue %v {%a/%b} %e`,
  ],
  [
    "needless-forward-references",
    "spv1.6",
    `${DEBUG}; ${AHEAD}; global %x = OpExtInst{/WithForwardRefsKHR} %void %d DebugTypeFunction %u32_0 %t`,
  ],
  ["debug-place", "spv1.6", `${DEBUG}; {global /}%x = OpExtInst %void %d DebugTypeVector %t %u32_4`],
  [
    "debug-definition",
    "spv1.6",
    `${DEBUG}; {/OpBranch %l; %l = OpLabel}; %x = OpExtInst %void %d DebugFunctionDefinition %fn %main`,
  ],
];
