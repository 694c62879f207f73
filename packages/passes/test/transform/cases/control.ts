import { type Case, withDefaults } from "../case.js";
import { branch, INT_INPUT, loop } from "./parts.js";

const CALL = "%call = OpFunctionCall %float %test";
const DISCARDS = `%_query = OpTypeFunction %float | %test = OpFunction %float None %_query | %start = OpLabel
  %value = OpFAdd %float %float_1 %float_1 | OpKill | OpFunctionEnd`;
const helper = (control: string) =>
  `%helper = OpFunction %void ${control} %action | %start = OpLabel | OpReturn | OpFunctionEnd`;
const RECONVERGES = 'OpExtension "SPV_KHR_maximal_reconvergence" | OpExecutionMode %main MaximallyReconvergesKHR';
const TRAP = branch("OpUnreachable").replace(/OpUnreachable\s+OpBranch %join/, "OpUnreachable");
const passing = (
  argument: string,
) => `%pair = OpVariable %_ptr_Function_v2float Function | %one = OpVariable %_ptr_Function_float Function
  %lane = OpAccessChain %_ptr_Function_float %pair %int_1 | %call = OpFunctionCall %void %update ${argument}
  %_updater = OpTypeFunction %void %_ptr_Function_float | %update = OpFunction %void None %_updater
  %p = OpFunctionParameter %_ptr_Function_float | %start = OpLabel | OpReturn | OpFunctionEnd`;

export const control: Case[] = [
  {
    name: "leaves the function's debug definition in the entry block",
    flags: "--merge-return",
    minor: 6,
    code: `%_debug = OpExtInstImport "NonSemantic.Shader.DebugInfo.100" | %_name = OpString "main"
      global %_source = OpExtInst %void %_debug DebugSource %_name
      global %_unit = OpExtInst %void %_debug DebugCompilationUnit %uint_1 %uint_2 %_source %uint_2
      global %_type = OpExtInst %void %_debug DebugTypeFunction %uint_0 %void
      global %_about = OpExtInst %void %_debug DebugFunction %_name %_type %_source %uint_1 %uint_1 %_unit %_name %uint_0 %uint_1
      ${INT_INPUT} | %_defined = OpExtInst %void %_debug DebugFunctionDefinition %_about %main
      ${TRAP.replace("OpUnreachable", "OpReturn")}`,
    has: ["%entry = OpLabel | OpExtInst %void * DebugFunctionDefinition"],
  },
  ...withDefaults({ flags: "--wrap-opkill" }, [
    {
      name: "wraps a kill that a continue construct calls",
      code: `${INT_INPUT} | ${loop("", CALL)} | ${DISCARDS}`,
      has: ["OpFunctionCall %void * | OpReturnValue", "OpLabel | OpKill"],
    },
    { name: "leaves one that the body calls", code: `${INT_INPUT} | ${loop(CALL)} | ${DISCARDS}`, unchanged: true },
  ]),
  {
    name: "keeps other hints",
    flags: "--remove-dont-inline",
    code: helper("DontInline|Pure"),
    has: ["OpFunction %void Pure"],
  },
  { name: "leaves Inline", flags: "--remove-dont-inline", code: helper("Inline"), unchanged: true },
  ...withDefaults({ flags: "--modify-maximal-reconvergence=add" }, [
    { name: "adds the mode and its extension", code: "", has: RECONVERGES.split(" | ") },
    { name: "adds neither twice", code: RECONVERGES, unchanged: true },
    {
      name: "makes a branch with one label plain",
      code: `${INT_INPUT} | OpSelectionMerge %join None | OpBranchConditional %c %join %join | %join = OpLabel`,
      lacks: ["OpBranchConditional"],
    },
  ]),
  {
    name: "removes both",
    flags: "--modify-maximal-reconvergence=remove",
    code: RECONVERGES,
    lacks: ["OpExtension", "MaximallyReconvergesKHR"],
  },
  { name: "refuses another word", flags: "--modify-maximal-reconvergence=on", code: "", error: /add or remove/ },
  {
    name: "breaks out of a loop",
    flags: "--workaround-1209",
    code: `${INT_INPUT} | ${loop(TRAP)}`,
    has: ["%yes = OpLabel | OpBranch %done"],
  },
  { name: "leaves code outside loops", flags: "--workaround-1209", code: `${INT_INPUT} | ${TRAP}`, unchanged: true },
  {
    name: "copies a part in and out",
    flags: "--fix-func-call-param",
    illegal: true,
    code: passing("%lane"),
    has: ["OpLoad %float %lane | OpStore * * | OpFunctionCall %void %update * | OpLoad %float * | OpStore %lane"],
  },
  { name: "leaves a variable", flags: "--fix-func-call-param", code: passing("%one"), unchanged: true },
];
