import { type Case, withDefaults } from "../case.js";
import { BLOCK, branch, IMAGE_TYPES, INT_INPUT, resource } from "./parts.js";

const OUT = "%out = OpVariable %_ptr_Output_v4float Output | OpDecorate %out Location 0";
const AT =
  "%place = OpVariable %_ptr_Input_v2float Input | OpDecorate %place Location 2 | %at = OpLoad %v2float %place";
/** `%i` and `%c`, the same in every invocation. */
const UNIFORM = `%Push = OpTypeStruct %int | OpDecorate %Push Block | OpMemberDecorate %Push 0 Offset 0
  %push = OpVariable %_ptr_PushConstant_Push PushConstant | %field = OpAccessChain %_ptr_PushConstant_int %push %int_0
  %i = OpLoad %int %field | %c = OpSLessThan %bool %i %int_2`;
/** `%c`, after `AT`, which differs from pixel to pixel. */
const PER_PIXEL = "%u = OpCompositeExtract %float %at 0 | %c = OpFOrdLessThan %bool %u %float_1";
const TEXTURES = `${IMAGE_TYPES} | ${resource("a", "combined", 0)} | ${resource("b", "combined", 1)} | ${OUT} | ${AT}`;
const ATLAS = `${IMAGE_TYPES} | %Four = OpTypeArray %combined %uint_4 | ${resource("atlas", "Four", 0)} | ${OUT} | ${AT}`;
const A_OR_B = `${branch("%s = OpLoad %combined %a", "%r = OpLoad %combined %b")} | %t = OpPhi %combined %s %yes %r %no`;
const element = (name: string, index: string) =>
  `%${name}p = OpAccessChain %_ptr_UniformConstant_combined %atlas ${index} | %${name} = OpLoad %combined %${name}p`;
const ONE_OR_THREE = `${branch(element("s", "%int_1"), element("r", "%int_3"))} | %t = OpPhi %combined %s %yes %r %no`;
const sample = (operands = "") => `%texel = OpImageSampleImplicitLod %v4float %t %at ${operands} | OpStore %out %texel`;
const LINE = '%_file = OpString "sky.hlsl" | OpLine %_file 12 3';

const BUFFERS = `${BLOCK} | ${resource("a", "Data", 0, "StorageBuffer")} | ${resource("b", "Data", 1, "StorageBuffer")}`;
const WRITE = "%p = OpAccessChain %_ptr_StorageBuffer_float %target %int_1 | OpStore %p %float_1";
const COUNTERS = `%counter = OpTypeImage %uint 2D 0 0 0 2 R32ui | %corner = OpConstantNull %v2uint
  ${resource("a", "counter", 0)} | ${resource("b", "counter", 1)}`;
const count = (image: string) => `%texel = OpImageTexelPointer %_ptr_Image_uint ${image} %corner %uint_0
  %old = OpAtomicIAdd %uint %texel %uint_1 %uint_0 %uint_1`;
const INPUTS = `OpCapability InterpolationFunction | %_glsl = OpExtInstImport "GLSL.std.450" | ${OUT} | ${UNIFORM}
  %a = OpVariable %_ptr_Input_v4float Input | OpDecorate %a Location 0
  %b = OpVariable %_ptr_Input_v4float Input | OpDecorate %b Location 1`;
const interpolate = (what: string) =>
  `%there = OpExtInst %v4float %_glsl InterpolateAtCentroid ${what} | OpStore %out %there`;
const OFFSETS = `OpCapability ImageGatherExtended | ${TEXTURES} | %t = OpLoad %combined %a`;

/** A loop marked Unroll that samples `%atlas[%n]`. `test` gives `%more`, and `before` may break or continue. */
const unrolled = (test: string, before = "") => `${ATLAS} | ${UNIFORM} | %_glsl = OpExtInstImport "GLSL.std.450"
  OpBranch %head | %head = OpLabel | %n = OpPhi %int %int_0 %entry %next %step | OpLoopMerge %done %step Unroll
  OpBranch %check | %check = OpLabel | %few = OpSLessThan %bool %n %int_3 | %asked = OpSLessThan %bool %n %i | ${test}
  OpBranchConditional %more %body %done | %body = OpLabel | ${before}
  ${element("t", "%n")} | ${sample()} | OpBranch %step
  %step = OpLabel | %next = OpIAdd %int %n %int_1 | OpBranch %head | %done = OpLabel`;
const THREE_TRIPS = { has: ["%atlas %int_0", "%atlas %int_1", "%atlas %int_2"], lacks: ["%atlas %int_3", "Unroll"] };

const choices: Case[] = [
  {
    name: "samples each of two textures in a case of its own",
    code: `${TEXTURES} | ${UNIFORM} | ${A_OR_B} | ${sample()}`,
    has: ["%a | OpImageSampleImplicitLod", "%b | OpImageSampleImplicitLod", "OpSwitch"],
    lacks: ["OpPhi %combined"],
  },
  {
    name: "takes derivatives before a choice that pixels make apart",
    code: `${TEXTURES} | ${PER_PIXEL} | ${A_OR_B} | ${sample("Bias %u")}`,
    has: [
      "Exp2 %u | OpDPdx %v2float %at | OpVectorTimesScalar",
      "%b | OpImageSampleExplicitLod %v4float * %at Grad * *",
    ],
    lacks: ["OpImageSampleImplicitLod", "Bias"],
  },
  {
    name: "names a use that cannot follow such a choice, with its line",
    code: `OpCapability ImageQuery | ${TEXTURES} | ${PER_PIXEL} | ${A_OR_B} | ${LINE} | %lod = OpImageQueryLod %v2float %t %at
      %wide = OpCompositeConstruct %v4float %lod %lod | OpStore %out %wide`,
    error:
      /OpImageQueryLod %\d+ \("lod"\) at sky.hlsl:12 cannot be legalized: it uses a resource that is chosen at run time/,
  },
  {
    name: "makes a uniform choice of elements a choice of index",
    code: `${ATLAS} | ${UNIFORM} | ${ONE_OR_THREE} | ${sample()}`,
    has: ["OpPhi %int %int_1 * %int_3"],
    lacks: ["OpSwitch"],
  },
  {
    name: "keeps the indices constant where invocations may choose apart",
    code: `${ATLAS} | ${INT_INPUT} | ${ONE_OR_THREE} | ${sample()}`,
    has: ["OpSwitch", "OpImageSampleImplicitLod", "%atlas %int_1", "%atlas %int_3"],
  },
  {
    name: "makes it a choice of index where it is NonUniform, and keeps that",
    minor: 5,
    code: `OpCapability ShaderNonUniform | ${ATLAS} | ${INT_INPUT} | ${ONE_OR_THREE} | OpDecorate %t NonUniform | ${sample()}`,
    has: ["OpPhi %int %int_1 * %int_3", "OpDecorate %s NonUniform", "OpDecorate %sp NonUniform"],
    lacks: ["OpSwitch"],
  },
  {
    name: "writes to each of two buffers in a case of its own",
    code: `%alias = OpVariable %_ptr_Function__ptr_StorageBuffer_Data Function | ${BUFFERS} | ${INT_INPUT}
      ${branch("OpStore %alias %a", "OpStore %alias %b")} | %target = OpLoad %_ptr_StorageBuffer_Data %alias | ${WRITE}`,
    has: ["%a %int_1 | OpStore", "%b %int_1 | OpStore"],
    lacks: ["%alias"],
  },
  {
    name: "branches on a choice of buffers where variable pointers must stay within one",
    code: `OpCapability VariablePointersStorageBuffer | ${BUFFERS} | ${INT_INPUT}
      %target = OpSelect %_ptr_StorageBuffer_Data %c %a %b | ${WRITE}`,
    has: ["%a %int_1 | OpStore", "%b %int_1 | OpStore"],
  },
  {
    name: "leaves a choice of buffers that variable pointers allow",
    code: `OpCapability VariablePointers | ${BUFFERS} | ${INT_INPUT}
      %target = OpSelect %_ptr_StorageBuffer_Data %c %a %b | ${WRITE}`,
    illegal: false,
    unchanged: true,
  },
  {
    name: "takes a member from a choice between structs",
    code: `${TEXTURES} | ${UNIFORM} | %Layer = OpTypeStruct %float %combined | %s = OpLoad %combined %a | %r = OpLoad %combined %b
      ${branch("%one = OpCompositeConstruct %Layer %float_1 %s", "%two = OpCompositeConstruct %Layer %float_2 %r")}
      %layer = OpPhi %Layer %one %yes %two %no | %t = OpCompositeExtract %combined %layer 1
      %bias = OpCompositeExtract %float %layer 0 | ${sample("Bias %bias")}`,
    has: ["OpPhi %float %float_1 * %float_2", "%b | OpImageSampleImplicitLod"],
    lacks: ["%Layer"],
  },
];

const copies: Case[] = [
  {
    name: "leads an atomic on a static that a branch reassigns to each descriptor",
    minor: 4,
    options: { preserveInterface: true },
    code: `${COUNTERS} | ${INT_INPUT} | %copy = OpVariable %_ptr_Private_counter Private | %s = OpLoad %counter %a
      OpStore %copy %s | ${branch("%r = OpLoad %counter %b | OpStore %copy %r")} | ${count("%copy")}`,
    has: ["OpImageTexelPointer * %a", "OpImageTexelPointer * %b"],
    lacks: ["%copy"],
  },
  {
    name: "leads an atomic on an element of a local array to each descriptor",
    code: `%pair = OpVariable %_ptr_Function_Two Function | ${COUNTERS} | %Two = OpTypeArray %counter %uint_2 | ${INT_INPUT}
      %s = OpLoad %counter %a | %r = OpLoad %counter %b | %both = OpCompositeConstruct %Two %s %r | OpStore %pair %both
      %p = OpAccessChain %_ptr_Function_counter %pair %i | ${count("%p")}`,
    has: ["OpImageTexelPointer * %a", "OpImageTexelPointer * %b"],
    lacks: ["%Two"],
  },
  {
    name: "indexes whichever large array a local is a copy of",
    code: `%copy = OpVariable %_ptr_Function_Many Function | ${IMAGE_TYPES} | %Many = OpTypeArray %combined %uint_4096
      ${resource("a", "Many", 0)} | ${resource("b", "Many", 1)} | ${OUT} | ${AT} | ${UNIFORM}
      ${branch("%s = OpLoad %Many %a | OpStore %copy %s", "%r = OpLoad %Many %b | OpStore %copy %r")}
      %p = OpAccessChain %_ptr_Function_combined %copy %i | %t = OpLoad %combined %p | ${sample()}`,
    has: ["%a %i", "%b %i"],
    lacks: ["%copy"],
  },
  {
    name: "names the use of a large local array that is filled piecemeal",
    code: `%copy = OpVariable %_ptr_Function_Many Function | ${TEXTURES} | %Many = OpTypeArray %combined %uint_4096 | ${UNIFORM}
      %s = OpLoad %combined %a | %q = OpAccessChain %_ptr_Function_combined %copy %int_7 | OpStore %q %s
      %p = OpAccessChain %_ptr_Function_combined %copy %i | %t = OpLoad %combined %p | ${LINE} | ${sample()}`,
    error:
      /OpImageSampleImplicitLod .* at sky.hlsl:12 cannot be legalized: it uses a resource that is kept in a variable/,
  },
  {
    name: "warns of a texture that is never assigned",
    code: `%copy = OpVariable %_ptr_Function_combined Function | ${TEXTURES} | %t = OpLoad %combined %copy | ${LINE} | ${sample()}`,
    warning: /at sky.hlsl:12 uses an image or sampler that is never assigned/,
  },
  {
    name: "refuses a buffer that is never assigned",
    code: `%alias = OpVariable %_ptr_Function__ptr_StorageBuffer_Data Function | ${BUFFERS}
      %target = OpLoad %_ptr_StorageBuffer_Data %alias | ${WRITE}`,
    error: /OpStore cannot be legalized: it uses a buffer that is never assigned/,
  },
  {
    name: "follows a buffer through OpCopyLogical",
    minor: 4,
    code: `${BUFFERS} | %From = OpTypeStruct %int %_ptr_StorageBuffer_Data | %To = OpTypeStruct %int %_ptr_StorageBuffer_Data
      %built = OpCompositeConstruct %From %int_0 %b | %converted = OpCopyLogical %To %built
      %target = OpCompositeExtract %_ptr_StorageBuffer_Data %converted 1 | ${WRITE}`,
    has: ["%b %int_1 | OpStore"],
    lacks: ["OpCopyLogical"],
  },
  {
    name: "gives the members of a global array of structs their own bindings",
    code: `${IMAGE_TYPES} | %Map = OpTypeStruct %sampler %combined | %Maps = OpTypeArray %Map %uint_2 | ${resource("maps", "Maps", 2)}
      ${OUT} | ${AT} | ${UNIFORM} | %p = OpAccessChain %_ptr_UniformConstant_combined %maps %i %int_1
      %t = OpLoad %combined %p | ${sample()}`,
    has: ["%maps_0__1 Binding 3", "%maps_1__1 Binding 5"],
    lacks: ["%Map"],
  },
  {
    name: "puts NonUniform back on what a copy is sampled through",
    minor: 5,
    code: `%copy = OpVariable %_ptr_Function_image Function | OpCapability ShaderNonUniform | ${IMAGE_TYPES} | ${OUT} | ${AT}
      %Four = OpTypeArray %image %uint_4 | ${resource("atlas", "Four", 0)} | ${resource("state", "sampler", 1)} | ${INT_INPUT}
      %p = OpAccessChain %_ptr_UniformConstant_image %atlas %i | %s = OpLoad %image %p | OpDecorate %s NonUniform
      OpStore %copy %s | %r = OpLoad %image %copy | %how = OpLoad %sampler %state | %t = OpSampledImage %combined %r %how | ${sample()}`,
    has: ["OpDecorate %t NonUniform"],
    lacks: ["OpDecorate %how NonUniform"],
  },
  {
    name: "inlines a DontInline function that takes a copy, and no other",
    code: `%copy = OpVariable %_ptr_Function_combined Function | ${TEXTURES} | %s = OpLoad %combined %a | OpStore %copy %s
      %_1 = OpFunctionCall %void %show %copy %at | %_2 = OpFunctionCall %void %leave
      %_shower = OpTypeFunction %void %_ptr_Function_combined %v2float | %show = OpFunction %void DontInline %_shower
      %from = OpFunctionParameter %_ptr_Function_combined | %where = OpFunctionParameter %v2float | %start = OpLabel
      %t = OpLoad %combined %from | ${sample().replace("%at", "%where")} | OpReturn | OpFunctionEnd
      %leave = OpFunction %void DontInline %action | %last = OpLabel | OpKill | OpFunctionEnd`,
    has: ["OpFunctionCall %void %leave"],
    lacks: ["%show", "%copy"],
  },
];

const interpolants: Case[] = [
  {
    name: "interpolates the input that a static is a copy of",
    code: `${INPUTS} | %copy = OpVariable %_ptr_Private_v4float Private | %s = OpLoad %v4float %b | OpStore %copy %s | ${interpolate("%copy")}`,
    has: ["InterpolateAtCentroid %b"],
  },
  {
    name: "interpolates an element of a copied array of inputs",
    code: `%copy = OpVariable %_ptr_Function_Two Function | ${INPUTS} | %Two = OpTypeArray %v4float %uint_2
      %both = OpVariable %_ptr_Input_Two Input | OpDecorate %both Location 2 | %s = OpLoad %Two %both | OpStore %copy %s
      %p = OpAccessChain %_ptr_Function_v4float %copy %i | ${interpolate("%p")}`,
    has: ["OpAccessChain %_ptr_Input_v4float %both %i"],
    lacks: ["%copy"],
  },
  {
    name: "interpolates whichever input a local array gives",
    code: `%copy = OpVariable %_ptr_Function_Two Function | ${INPUTS} | %Two = OpTypeArray %v4float %uint_2
      %s = OpLoad %v4float %a | %r = OpLoad %v4float %b | %both = OpCompositeConstruct %Two %s %r | OpStore %copy %both
      %p = OpAccessChain %_ptr_Function_v4float %copy %i | ${interpolate("%p")}`,
    has: ["InterpolateAtCentroid %a", "InterpolateAtCentroid %b"],
  },
  {
    name: "refuses to interpolate a sum",
    code: `${INPUTS} | %s = OpLoad %v4float %a | %sum = OpFAdd %v4float %s %s | ${LINE} | ${interpolate("%sum")}`,
    error: /InterpolateAtCentroid .* at sky.hlsl:12 cannot be legalized: it interpolates a value that is not an input/,
  },
];

const offsets: Case[] = [
  {
    name: "makes an offset of specialization constants a ConstOffset",
    code: `${OFFSETS} | %step = OpSpecConstant %int 1 | %by = OpCompositeConstruct %v2int %step %int_0 | ${sample("Bias|Offset %float_1 %by")}`,
    has: ["OpSpecConstantComposite %v2int %step %int_0", "Bias|ConstOffset %float_1 *"],
  },
  {
    name: "adds a fetch's variable offset to its coordinates",
    code: `${OFFSETS} | ${UNIFORM} | %by = OpCompositeConstruct %v2int %i %i | %plain = OpImage %image %t
      %corner = OpConvertFToS %v2int %at | %texel = OpImageFetch %v4float %plain %corner Lod|Offset %int_0 %by | OpStore %out %texel`,
    has: ["OpIAdd %v2int %corner %by | OpImageFetch %v4float %plain * Lod %int_0"],
  },
  {
    name: "leaves a gather's variable offset",
    code: `${OFFSETS} | ${UNIFORM} | %by = OpCompositeConstruct %v2int %i %i
      %texel = OpImageGather %v4float %t %at %int_0 Offset %by | OpStore %out %texel`,
    has: ["Offset %by"],
  },
  {
    name: "refuses a sample's variable offset",
    code: `${OFFSETS} | ${UNIFORM} | %by = OpCompositeConstruct %v2int %i %i | ${LINE} | ${sample("Offset %by")}`,
    error: /at sky.hlsl:12 cannot be legalized: it samples at an offset that is not constant/,
  },
  {
    name: "spells an offset that has become constant ConstOffset",
    flags: "-O",
    illegal: false,
    code: `${OFFSETS} | %by = OpCompositeConstruct %v2int %int_1 %int_2
      %texel = OpImageGather %v4float %t %at %int_0 Offset %by | OpStore %out %texel`,
    has: ["ConstOffset"],
  },
];

const loops: Case[] = [
  {
    name: "unrolls to the constant one of two bounds",
    code: unrolled("%more = OpLogicalAnd %bool %few %asked"),
    ...THREE_TRIPS,
  },
  {
    name: "unrolls where the bounds are tested in turn",
    code: unrolled(`OpSelectionMerge %both None | OpBranchConditional %asked %second %both | %second = OpLabel | OpBranch %both
      %both = OpLabel | %more = OpPhi %bool %false %check %few %second`),
    ...THREE_TRIPS,
  },
  {
    name: "unrolls to the constant in a minimum",
    code: unrolled("%least = OpExtInst %int %_glsl SMin %i %int_3 | %more = OpSLessThan %bool %n %least"),
    ...THREE_TRIPS,
  },
  {
    name: "unrolls with a break and a continue in a switch",
    code: unrolled(
      "%more = OpCopyObject %bool %few",
      "%key = OpISub %int %i %n | OpSelectionMerge %rest None | OpSwitch %key %rest 0 %skip 1 %stop | %skip = OpLabel | OpBranch %step | %stop = OpLabel | OpBranch %done | %rest = OpLabel",
    ),
    ...THREE_TRIPS,
  },
  {
    name: "unrolls a loop with a break that shares a pointer with what follows it",
    code: `${unrolled(
      "%shared = OpAccessChain %_ptr_Output_float %out %int_0 | OpStore %shared %float_1 | %more = OpCopyObject %bool %few",
      "OpBranchConditional %asked %rest %done | %rest = OpLabel",
    )} | OpStore %shared %float_2`,
    ...THREE_TRIPS,
  },
  {
    name: "is not put off by a break that the counter never reaches",
    code: unrolled(
      "%more = OpLogicalAnd %bool %few %asked",
      "%never = OpIEqual %bool %n %int_999999 | OpBranchConditional %never %done %rest | %rest = OpLabel",
    ),
    ...THREE_TRIPS,
  },
  {
    name: "leaves a loop that goes on while either bound holds",
    code: unrolled("%more = OpLogicalOr %bool %few %asked"),
    has: ["Unroll", "%atlas %n"],
  },
  {
    name: "leaves a loop whose bound is a maximum",
    code: unrolled("%most = OpExtInst %int %_glsl SMax %i %int_3 | %more = OpSLessThan %bool %n %most"),
    has: ["Unroll", "%atlas %n"],
  },
];

export const legalization: Case[] = withDefaults({ flags: "--legalize-hlsl", illegal: true }, [
  ...choices,
  ...copies,
  ...interpolants,
  ...offsets,
  ...loops,
]);
