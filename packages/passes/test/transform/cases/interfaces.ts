import { type Case, withDefaults } from "../case.js";
import { BLOCK, FLOAT_IO, resource } from "./parts.js";

const weights = (index: string) => `%Four = OpTypeArray %float %uint_4 | %weights = OpVariable %_ptr_Input_Four Input
  OpDecorate %weights Location 0 | %any = OpUndef %int | %p = OpAccessChain %_ptr_Input_float %weights ${index}`;
const member = (storage: string) => `${BLOCK} | ${resource("data", "Data", 0, storage)}
  %p = OpAccessChain %_ptr_${storage}_float %data %int_2 | %v = OpLoad %float %p`;

export const interfaces: Case[] = [
  ...withDefaults({ flags: "--remove-unused-interface-variables" }, [
    { name: "unlists an unused output", code: FLOAT_IO, has: ['"main" %in | OpExecutionMode', "%out = OpVariable"] },
    {
      name: "keeps one that a callee uses",
      code: `${FLOAT_IO} | %call = OpFunctionCall %void %write
        %write = OpFunction %void None %action | %start = OpLabel | OpStore %out %float_1 | OpReturn | OpFunctionEnd`,
      unchanged: true,
    },
    {
      name: "lists a variable that was left out",
      illegal: true,
      options: { skipValidation: true },
      code: FLOAT_IO.replace("%in = OpVariable", "global %in = OpVariable"),
      has: ['"main" %in | OpExecutionMode'],
    },
    { name: "obeys preserveInterface", code: FLOAT_IO, options: { preserveInterface: true }, unchanged: true },
  ]),
  ...withDefaults({ flags: "--eliminate-dead-input-components", model: "Vertex" }, [
    {
      name: "cuts after the last element read",
      code: weights("%int_1"),
      has: ["OpTypeArray %float %uint_2", "OpVariable %_ptr_Input_Four_0"],
    },
    { name: "keeps an array that is indexed at run time", code: weights("%any"), unchanged: true },
    {
      name: "keeps an array that is loaded whole",
      code: `${weights("%int_1")} | %all = OpLoad %Four %weights`,
      unchanged: true,
    },
    { name: "keeps a later stage's input", model: "Fragment", code: weights("%int_1"), unchanged: true },
  ]),
  ...withDefaults({ flags: "--eliminate-dead-members" }, [
    {
      name: "keeps the offset and name of a uniform's member",
      code: member("Uniform"),
      has: ["%Data = OpTypeStruct %float | OpTypePointer", "%Data 0 Offset 8", '%Data 0 "c"', "%data %int_0"],
      lacks: ["%Data 1"],
    },
    {
      name: "keeps a struct inside a block whole",
      code: `%Inner = OpTypeStruct %float %float | OpMemberDecorate %Inner 0 Offset 0 | OpMemberDecorate %Inner 1 Offset 4
        %Outer = OpTypeStruct %int %Inner | OpDecorate %Outer Block | OpMemberDecorate %Outer 0 Offset 0
        OpMemberDecorate %Outer 1 Offset 16 | %push = OpVariable %_ptr_PushConstant_Outer PushConstant
        %p = OpAccessChain %_ptr_PushConstant_float %push %int_1 %int_1`,
      has: ["%Inner = OpTypeStruct %float %float", "%Outer = OpTypeStruct %Inner", "%push %int_0 %int_1"],
    },
    { name: "keeps a storage buffer whole", code: member("StorageBuffer"), unchanged: true },
    {
      name: "keeps an old-style storage buffer whole",
      code: member("Uniform").replace("Block", "BufferBlock"),
      unchanged: true,
    },
    {
      name: "renumbers constructs, constants and extracts",
      code: `%Inner = OpTypeStruct %int %float | %Outer = OpTypeStruct %int %Inner
        %inner = OpConstantComposite %Inner %int_7 %float_2 | %outer = OpCompositeConstruct %Outer %int_8 %inner
        %v = OpCompositeExtract %float %outer 1 1`,
      has: ["OpConstantComposite %Inner %float_2", "OpCompositeConstruct %Outer %inner", "%outer 0 0"],
    },
    {
      name: "keeps the result of an instruction that gives two",
      code: "%Sum = OpTypeStruct %uint %uint | %sum = OpIAddCarry %Sum %uint_1 %uint_2 | %carry = OpCompositeExtract %uint %sum 1",
      unchanged: true,
    },
  ]),
];
