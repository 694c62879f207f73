import { type Case, withDefaults } from "../case.js";
import { BLOCK, resource } from "./parts.js";

const BUFFER = `${BLOCK} | ${resource("data", "Data", 0, "StorageBuffer")}
  %a = OpAccessChain %_ptr_StorageBuffer_float %data %int_0 | %b = OpAccessChain %_ptr_StorageBuffer_float %data %int_1`;
const COPY = "%v = OpLoad %float %a | OpStore %b %v";
const VISIBLE = "MakePointerVisible|NonPrivatePointer";
const AVAILABLE = "MakePointerAvailable|NonPrivatePointer";
const SIZE = `OpCapability GroupNonUniform | %size = OpVariable %_ptr_Input_uint Input
  OpDecorate %size BuiltIn SubgroupSize | %n = OpLoad %uint %size`;
const RAYS = 'OpCapability RayTracingKHR | OpExtension "SPV_KHR_ray_tracing"';
const VULKAN = "OpCapability VulkanMemoryModel | OpMemoryModel Logical Vulkan";
const HELPER = "%helper = OpVariable %_ptr_Input_bool Input | OpDecorate %helper BuiltIn HelperInvocation";

export const memoryModel: Case[] = [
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
