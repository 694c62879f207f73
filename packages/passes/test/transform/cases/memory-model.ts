import { type Case, withDefaults } from "../case.js";
import { BLOCK, resource } from "./parts.js";

const BUFFER = `${BLOCK} | ${resource("data", "Data", 0, "StorageBuffer")}
  %a = OpAccessChain %_ptr_StorageBuffer_float %data %int_0 | %b = OpAccessChain %_ptr_StorageBuffer_float %data %int_1`;
const COPY = "%v = OpLoad %float %a | OpStore %b %v";
const VISIBLE = "MakePointerVisible|NonPrivatePointer";
const AVAILABLE = "MakePointerAvailable|NonPrivatePointer";
const ADDRESSES = `OpCapability PhysicalStorageBufferAddresses | OpExtension "SPV_KHR_physical_storage_buffer"
  OpMemoryModel PhysicalStorageBuffer64 GLSL450`;
const KEPT = `OpCapability VariablePointersStorageBuffer | ${BUFFER} | OpMemberDecorate %Data 1 Volatile`;
const VECTORS = `OpCapability CooperativeVectorNV | OpExtension "SPV_NV_cooperative_vector"
  %Lanes = OpTypeCooperativeVectorNV %float %uint_8 | %Floats = OpTypeRuntimeArray %float | OpDecorate %Floats ArrayStride 4
  %Data = OpTypeStruct %Floats | OpDecorate %Data Block | OpMemberDecorate %Data 0 Offset 0
  ${resource("data", "Data", 0, "StorageBuffer")} | OpDecorate %data Coherent
  %all = OpAccessChain %_ptr_StorageBuffer_Floats %data %int_0`;
const UNTYPED = `OpCapability UntypedPointersKHR | OpExtension "SPV_KHR_untyped_pointers" | ${BLOCK}
  OpMemberDecorate %Data 0 Coherent | ${resource("data", "Data", 0, "StorageBuffer")}
  %Row = OpTypeArray %float %uint_3 | OpDecorate %Row ArrayStride 4
  %Any = OpTypeUntypedPointerKHR StorageBuffer | %raw = OpUntypedAccessChainKHR %Any %Row %data %int_1`;
const SIZE = `OpCapability GroupNonUniform | %size = OpVariable %_ptr_Input_uint Input
  OpDecorate %size BuiltIn SubgroupSize | %n = OpLoad %uint %size`;
const RAYS = 'OpCapability RayTracingKHR | OpExtension "SPV_KHR_ray_tracing"';
const VULKAN = "OpCapability VulkanMemoryModel | OpMemoryModel Logical Vulkan";
const HELPER = "%helper = OpVariable %_ptr_Input_bool Input | OpDecorate %helper BuiltIn HelperInvocation";

export const memoryModel: Case[] = [
  {
    name: "refuses a module that is past the target's version already",
    flags: "--strip-debug",
    code: "",
    options: { targetVersion: 0x10200 },
    error: /is SPIR-V 1\.3, and the target environment takes none after 1\.2/,
  },
  ...withDefaults({ flags: "--upgrade-memory-model", model: "GLCompute" }, [
    {
      name: "qualifies accesses to a coherent member only",
      code: `${BUFFER} | OpMemberDecorate %Data 1 Coherent | ${COPY} | %all = OpLoad %Data %data`,
      has: ["Logical Vulkan", "OpLoad %float %a | OpStore", `%b %v ${AVAILABLE} %uint_5`, `%data ${VISIBLE} %uint_5`],
      lacks: ["Coherent"],
    },
    {
      name: "follows a volatile pointer into a function",
      code: `OpCapability VariablePointersStorageBuffer | ${BUFFER} | OpDecorate %data Volatile | %call = OpFunctionCall %void %read %a
        %_reader = OpTypeFunction %void %_ptr_StorageBuffer_float | %read = OpFunction %void None %_reader
        %p = OpFunctionParameter %_ptr_StorageBuffer_float | %start = OpLabel | %v = OpLoad %float %p Aligned 4 | OpReturn | OpFunctionEnd`,
      has: [`%p Volatile|Aligned|${VISIBLE} 4 %uint_5`],
    },
    {
      name: "makes workgroup memory coherent, through copies and Modf too",
      code: `%_glsl = OpExtInstImport "GLSL.std.450" | %shared = OpVariable %_ptr_Workgroup_float Workgroup
        %own = OpVariable %_ptr_Function_float Function | OpCopyMemory %own %shared
        %part = OpExtInst %float %_glsl Modf %float_2 %shared`,
      has: [
        `%shared ${VISIBLE} %uint_2 | OpStore %own * | OpExtInst * * ModfStruct`,
        `OpStore %shared * ${AVAILABLE} %uint_2`,
      ],
    },
    {
      name: "qualifies texels and not the image's load",
      code: `%image = OpTypeImage %float 2D 0 0 0 2 Rgba8 | ${resource("picture", "image", 0)} | OpDecorate %picture Coherent
        %at = OpConstantNull %v2int | %v = OpLoad %image %picture | %texel = OpImageRead %v4float %v %at | OpImageWrite %v %at %texel`,
      has: [
        "%picture | OpImageRead %v4float %v %at MakeTexelVisible|NonPrivateTexel %uint_5",
        "MakeTexelAvailable|NonPrivateTexel %uint_5",
      ],
    },
    {
      name: "turns the device scope into the queue family's",
      code: `%count = OpVariable %_ptr_Workgroup_uint Workgroup | %old = OpAtomicIAdd %uint %count %uint_1 %uint_0 %uint_1
        OpMemoryBarrier %uint_1 %uint_80 | OpControlBarrier %uint_2 %uint_2 %uint_264`,
      has: [
        "%count %uint_5 %uint_0 %uint_1",
        "OpMemoryBarrier %uint_5 %uint_72",
        "OpControlBarrier %uint_2 %uint_2 %uint_264",
      ],
      illegal: true,
    },
    {
      name: "names no memory in a relaxed atomic, but does in an acquiring one",
      code: `%count = OpVariable %_ptr_Workgroup_uint Workgroup
        %a = OpAtomicLoad %uint %count %uint_2 %uint_256 | %b = OpAtomicLoad %uint %count %uint_2 %uint_258`,
      has: ["%count %uint_2 %uint_0 | OpAtomicLoad %uint %count %uint_2 %uint_258"],
    },
    {
      name: "has a tessellation barrier publish outputs",
      model: "TessellationControl",
      code: "OpCapability Tessellation | OpExecutionMode %main OutputVertices 3 | OpControlBarrier %uint_2 %uint_4 %uint_0",
      has: ["OpControlBarrier %uint_2 %uint_2 %uint_4104"],
    },
    { name: "raises an old version", minor: 0, code: "", warning: /1\.3/, has: ['"SPV_KHR_vulkan_memory_model"'] },
    {
      name: "refuses to pass the target's version",
      minor: 0,
      code: "",
      options: { targetVersion: 0x10000 },
      error: /needs SPIR-V 1\.3, and the target environment takes none after 1\.0/,
    },
    {
      name: "raises the version as far as the target's",
      minor: 0,
      code: "",
      options: { targetVersion: 0x10300 },
      warning: /raised/,
    },
    {
      name: "follows a pointer through a struct in a variable and a copy of that, and no other",
      code: `${KEPT} | %Pair = OpTypeStruct %int %_ptr_StorageBuffer_float | %one = OpVariable %_ptr_Private_Pair Private
        %two = OpVariable %_ptr_Private_Pair Private | %plain = OpVariable %_ptr_Private__ptr_StorageBuffer_float Private
        %slot = OpAccessChain %_ptr_Private__ptr_StorageBuffer_float %one %int_1 | OpStore %slot %b | OpCopyMemory %two %one | OpStore %plain %a
        %got = OpAccessChain %_ptr_Private__ptr_StorageBuffer_float %two %int_1 | %p = OpLoad %_ptr_StorageBuffer_float %got
        %q = OpLoad %_ptr_StorageBuffer_float %plain | %v = OpLoad %float %q | OpStore %p %v`,
      has: ["%got | OpLoad", `OpLoad %float %q | OpStore %p %v Volatile|${AVAILABLE} %uint_5`],
    },
    {
      name: "follows a pointer that a callee stores through its parameter",
      code: `%cursor = OpVariable %_ptr_Function__ptr_StorageBuffer_float Function | ${KEPT}
        %call = OpFunctionCall %void %aim %cursor %b | %p = OpLoad %_ptr_StorageBuffer_float %cursor | %v = OpLoad %float %p
        %_aimer = OpTypeFunction %void %_ptr_Function__ptr_StorageBuffer_float %_ptr_StorageBuffer_float
        %aim = OpFunction %void None %_aimer | %to = OpFunctionParameter %_ptr_Function__ptr_StorageBuffer_float
        %at = OpFunctionParameter %_ptr_StorageBuffer_float | %start = OpLabel | OpStore %to %at | OpReturn | OpFunctionEnd`,
      has: [`%p Volatile|${VISIBLE} %uint_5`],
    },
    {
      name: "follows a buffer address through an integer",
      minor: 5,
      code: `OpCapability Int64 | OpCapability PhysicalStorageBufferAddresses | OpMemoryModel PhysicalStorageBuffer64 GLSL450
        ${BLOCK} | OpMemberDecorate %Data 1 Coherent | %address = OpUndef %ulong
        %data = OpConvertUToPtr %_ptr_PhysicalStorageBuffer_Data %address
        %b = OpAccessChain %_ptr_PhysicalStorageBuffer_float %data %int_1 | %number = OpConvertPtrToU %ulong %b
        %p = OpConvertUToPtr %_ptr_PhysicalStorageBuffer_float %number | %v = OpLoad %float %p Aligned 4`,
      has: ["PhysicalStorageBuffer64 Vulkan", `%p Aligned|${VISIBLE} 4 %uint_5`],
    },
    {
      name: "wants a target to raise a shader with buffer addresses",
      minor: 0,
      code: ADDRESSES,
      error: /name a target/,
    },
    { name: "raises it for one", minor: 0, code: ADDRESSES, options: { targetVersion: 0x10300 }, warning: /raised/ },
    {
      name: "qualifies cooperative vectors",
      minor: 6,
      code: `${VECTORS} | %v = OpCooperativeVectorLoadNV %Lanes %all %uint_0 Aligned 16
        OpCooperativeVectorStoreNV %all %uint_64 %v`,
      has: [`%all %uint_0 Aligned|${VISIBLE} 16 %uint_5`, `%uint_64 %v ${AVAILABLE} %uint_5`],
    },
    {
      name: "refuses a product with a coherent matrix",
      minor: 6,
      code: `${VECTORS} | %v = OpUndef %Lanes
        %r = OpCooperativeVectorMatrixMulNV %Lanes %v %uint_1 %all %uint_0 %uint_1 %uint_8 %uint_8 %uint_0 %false %uint_32`,
      error: /OpCooperativeVectorMatrixMulNV .* reads Coherent/,
    },
    {
      name: "qualifies a copy from an untyped pointer, and a member that is reached as another type",
      minor: 6,
      code: `%own = OpVariable %_ptr_Function_float Function | ${UNTYPED} | OpCopyMemory %own %raw`,
      has: [`OpLoad %float %raw ${VISIBLE} %uint_5 | OpStore %own * | OpReturn`],
    },
    {
      name: "qualifies each side of a sized copy",
      minor: 6,
      code: `%shared = OpVariable %_ptr_Workgroup_float Workgroup | ${UNTYPED} | OpCopyMemorySized %shared %raw %uint_4`,
      has: [`OpCopyMemorySized %shared %raw %uint_4 ${AVAILABLE} %uint_2 ${VISIBLE} %uint_5`],
    },
    {
      name: "refuses a sized copy from coherent to private memory",
      minor: 6,
      code: `%own = OpVariable %_ptr_Function_float Function | ${UNTYPED} | OpCopyMemorySized %own %raw %uint_4`,
      error: /OpCopyMemorySized copies between coherent and private memory/,
    },
    { name: "leaves the Vulkan model", minor: 5, code: `${VULKAN} | ${BUFFER} | ${COPY}`, unchanged: true },
  ]),
  ...withDefaults({ flags: "--spread-volatile-semantics", minor: 5 }, [
    {
      name: "decorates a variable",
      model: "RayGenerationKHR",
      code: `${RAYS} | ${SIZE}`,
      illegal: true,
      has: ["OpDecorate %size Volatile"],
    },
    {
      name: "marks loads under the Vulkan model",
      model: "MissKHR",
      code: `${RAYS} | ${VULKAN} | ${SIZE}`,
      illegal: true,
      has: ["OpLoad %uint %size Volatile"],
      lacks: ["OpDecorate %size Volatile"],
    },
    { name: "leaves a stage that cannot be regrouped", model: "AnyHitKHR", code: `${RAYS} | ${SIZE}`, unchanged: true },
    { name: "marks HelperInvocation from 1.6", minor: 6, code: HELPER, illegal: true, has: ["%helper Volatile"] },
    { name: "leaves it before", code: HELPER, unchanged: true },
  ]),
];
