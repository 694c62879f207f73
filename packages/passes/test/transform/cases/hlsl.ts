import { type Case, withDefaults } from "../case.js";
import { BLOCK, FLOAT_IO, INT_INPUT, loop, resource } from "./parts.js";

const RELAXED = { options: { beforeHlslLegalization: true }, illegal: true };
const COLOR = `OpCapability InterpolationFunction | %_glsl = OpExtInstImport "GLSL.std.450"
  %color = OpVariable %_ptr_Input_v4float Input | OpDecorate %color Location 0 | %v = OpLoad %v4float %color`;
const SHARED = "%shared = OpVariable %_ptr_Workgroup_v2float Workgroup";
const INTERLOCK = `OpCapability FragmentShaderPixelInterlockEXT | OpExtension "SPV_EXT_fragment_shader_interlock"
  OpExecutionMode %main PixelInterlockOrderedEXT | ${BLOCK} | ${resource("data", "Data", 0, "StorageBuffer")}
  %p = OpAccessChain %_ptr_StorageBuffer_float %data %int_0 | ${INT_INPUT}`;
const locked = (value: string) => `OpBeginInvocationInterlockEXT | OpStore %p ${value} | OpEndInvocationInterlockEXT`;
const PRIVATE_SET = `OpExtension "SPV_KHR_non_semantic_info" | %_set = OpExtInstImport "NonSemantic.Mine"`;
const RELAXED_SET = 'OpExtension "SPV_KHR_relaxed_extended_instruction"';

export const hlsl: Case[] = [
  ...withDefaults({ flags: "--fix-storage-class", model: "GLCompute" }, [
    {
      name: "follows chains and copies",
      ...RELAXED,
      code: `${SHARED} | %p = OpAccessChain %_ptr_Function_float %shared %int_1 | %q = OpCopyObject %_ptr_Function_float %p`,
      has: ["%p = OpAccessChain %_ptr_Workgroup_float", "%q = OpCopyObject %_ptr_Workgroup_float"],
    },
    {
      name: "leaves a right one",
      code: `${SHARED} | %p = OpAccessChain %_ptr_Workgroup_float %shared %int_1`,
      unchanged: true,
    },
    {
      name: "converts a store to another layout",
      illegal: true,
      options: { relaxStructStore: true },
      code: `${BLOCK} | ${resource("data", "Data", 0, "StorageBuffer")} | %Plain = OpTypeStruct %float %float %float
        %zero = OpConstantNull %Plain | OpStore %data %zero`,
      has: ["OpCompositeConstruct %Data * * * | OpStore %data"],
    },
  ]),
  ...withDefaults({ flags: "--interpolate-fixup" }, [
    {
      name: "points at a lane",
      ...RELAXED,
      code: `${COLOR} | %g = OpCompositeExtract %float %v 1 | %r = OpExtInst %float %_glsl InterpolateAtSample %g %int_2`,
      has: ["OpAccessChain %_ptr_Input_float %color %uint_1 | %r = OpExtInst %float * InterpolateAtSample * %int_2"],
    },
    {
      name: "swizzles after interpolating",
      ...RELAXED,
      code: `${COLOR} | %zx = OpVectorShuffle %v2float %v %v 2 0 | %r = OpExtInst %v2float %_glsl InterpolateAtCentroid %zx`,
      has: ["InterpolateAtCentroid %color | %r = OpVectorShuffle %v2float * * 2 0"],
    },
    {
      name: "leaves a pointer",
      code: `${COLOR} | %r = OpExtInst %v4float %_glsl InterpolateAtCentroid %color`,
      unchanged: true,
    },
  ]),
  ...withDefaults({ flags: "--legalize-hlsl", illegal: true }, [
    {
      name: "resolves a pointer that is kept in a variable and returned",
      code: `${BLOCK} | ${resource("data", "Data", 0, "Uniform")} | %alias = OpVariable %_ptr_Private__ptr_Uniform_Data Private
        ${FLOAT_IO} | OpStore %alias %data | %got = OpFunctionCall %_ptr_Uniform_Data %get
        %p = OpAccessChain %_ptr_Uniform_float %got %int_1 | %v = OpLoad %float %p | OpStore %out %v
        %_getter = OpTypeFunction %_ptr_Uniform_Data | %get = OpFunction %_ptr_Uniform_Data None %_getter | %start = OpLabel
        %held = OpLoad %_ptr_Uniform_Data %alias | OpReturnValue %held | OpFunctionEnd`,
      has: ["OpAccessChain %_ptr_Uniform_float %data %int_1"],
      lacks: ["%alias"],
    },
    {
      name: "resolves workgroup memory that is passed as a local",
      model: "GLCompute",
      code: `${SHARED} | %call = OpFunctionCall %void %set %shared | %_setter = OpTypeFunction %void %_ptr_Function_v2float
        %set = OpFunction %void None %_setter | %to = OpFunctionParameter %_ptr_Function_v2float | %start = OpLabel
        %p = OpAccessChain %_ptr_Function_float %to %int_1 | OpStore %p %float_1 | OpReturn | OpFunctionEnd`,
      has: ["OpAccessChain %_ptr_Workgroup_float %shared %int_1 | OpStore"],
    },
    {
      name: "joins interlocks around a loop",
      code: `${INTERLOCK} | ${locked("%float_1")} | ${loop(locked("%float_2"))}`,
      has: [
        "OpBeginInvocationInterlockEXT | OpStore %p %float_1 | OpBranch",
        "%done = OpLabel | OpEndInvocationInterlockEXT",
      ],
      lacks: ["OpBeginInvocationInterlockEXT | OpStore %p %float_2"],
    },
    {
      name: "leaves a variable pointer that a loop moves",
      illegal: false,
      code: `%cursor = OpVariable %_ptr_Function__ptr_StorageBuffer_float Function | OpCapability VariablePointersStorageBuffer
        ${BLOCK} | ${resource("data", "Data", 0, "StorageBuffer")} | ${INT_INPUT} | OpDecorate %_ptr_StorageBuffer_float ArrayStride 4
        %first = OpAccessChain %_ptr_StorageBuffer_float %data %int_0 | OpStore %cursor %first
        ${loop(`%p = OpLoad %_ptr_StorageBuffer_float %cursor | %v = OpLoad %float %p
          %next = OpPtrAccessChain %_ptr_StorageBuffer_float %p %int_1 | OpStore %next %v | OpStore %cursor %next`)}`,
      has: ["%v = OpLoad %float %p"],
    },
    { name: "keeps an unwritten output", code: FLOAT_IO, has: ['"main" %out'] },
    { name: "leaves a single interlock", code: `${INTERLOCK} | ${locked("%float_1")}`, has: [locked("%float_1")] },
  ]),
  ...withDefaults({ flags: "--fix-opextinst-opcodes" }, [
    {
      name: "drops a needless forward form",
      illegal: true,
      code: `${PRIVATE_SET} | ${RELAXED_SET} | global %a = OpExtInstWithForwardRefsKHR %void %_set 1`,
      has: ["%a = OpExtInst"],
      lacks: [RELAXED_SET],
    },
    {
      name: "keeps one that is needed",
      code: `${PRIVATE_SET.replace("Mine", "Shader.DebugInfo.100")} | ${RELAXED_SET} | %_name = OpString "float"
        global %a = OpExtInstWithForwardRefsKHR %void %_set DebugTypeFunction %uint_3 %b
        global %b = OpExtInst %void %_set DebugTypeBasic %_name %uint_32 %uint_3 %uint_0`,
      unchanged: true,
    },
  ]),
];
