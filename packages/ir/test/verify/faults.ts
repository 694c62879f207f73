import type { VerifyOptions } from "../../src/index.js";

/** The parts of a small shader that a row fills in. In any of them, `[[a|b]]` is `a` when invalid and `b` when valid. */
interface Parts {
  opening?: string;
  listed?: string;
  decorations?: string;
  globals?: string;
  body?: string;
  functions?: string;
}

export function shader({
  opening = "",
  listed = "",
  decorations = "",
  globals = "",
  body = "",
  functions = "",
}: Parts) {
  return `
    OpCapability Shader ${opening}
    %glsl = OpExtInstImport "GLSL.std.450"
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main" ${listed}
    OpExecutionMode %main LocalSize 1 1 1
    ${decorations}
    %void = OpTypeVoid %bool = OpTypeBool %int = OpTypeInt 32 1 %float = OpTypeFloat 32
    %vec2 = OpTypeVector %float 2 %vec3 = OpTypeVector %float 3 %mat2 = OpTypeMatrix %vec2 2
    %pair = OpTypeStruct %int %float %twin = OpTypeStruct %int %float %other = OpTypeStruct %float %int
    %action = OpTypeFunction %void %unary = OpTypeFunction %int %int
    %toInt = OpTypePointer Function %int %toFloat = OpTypePointer Function %float %toPair = OpTypePointer Function %pair
    %true = OpConstantTrue %bool %0i = OpConstant %int 0 %1i = OpConstant %int 1 %2i = OpConstant %int 2
    %1f = OpConstant %float 1 %v2 = OpConstantNull %vec2 %v3 = OpConstantNull %vec3 %m2 = OpConstantNull %mat2
    %aPair = OpConstantNull %pair %aTwin = OpConstantNull %twin
    ${globals}
    %main = OpFunction %void None %action
    %entry = OpLabel
    %count = OpVariable %toInt Function %both = OpVariable %toPair Function
    ${body}
    OpReturn
    OpFunctionEnd
    ${functions}`;
}

const IF = "OpSelectionMerge %end None OpBranchConditional %true %then %end %then = OpLabel";
const END = "OpBranch %end %end = OpLabel";
const LOOP = "OpBranch %head %head = OpLabel OpLoopMerge %exit %next None OpBranchConditional %true %step %exit";
const AGAIN = "%next = OpLabel OpBranch %head %exit = OpLabel";
const SWITCH = "OpSelectionMerge %end None OpSwitch %0i %end";
const identity = (body: string) =>
  `%f = OpFunction %int None %unary %p = OpFunctionParameter %int %fEntry = OpLabel ${body} OpFunctionEnd`;
const SAMPLER = "%sampler = OpTypeSampler %aSampler = OpUndef %sampler";

/** The fault, what the message says, the shader, and the option that allows it, if one does. */
type Row = [fault: string, message: string, parts: Parts | string, relaxation?: keyof VerifyOptions];

// biome-ignore format: a table
const ROWS: Row[] = [
  ["an undefined id", "undefined id", "%x = OpIAdd %int %1i [[%nowhere|%1i]]"],
  ["an id defined twice", "defined twice", "%x = OpIAdd %int %1i %1i [[%x|%y]] = OpIAdd %int %1i %1i"],
  ["a use before the definition", "not defined before", "%x = OpIAdd %int %1i [[%y|%1i]] %y = OpIAdd %int %1i %1i"],
  ["a value that uses itself", "not defined before", "%x = OpIAdd %int %1i [[%x|%1i]]"],
  ["a type as a value", "to be a value", "%x = OpIAdd %int %1i [[%int|%1i]]"],
  ["a type as the operand of an opcode with no signature", "to be a value", { opening: 'OpCapability ExpectAssumeKHR OpExtension "SPV_KHR_expect_assume"', body: "OpAssumeTrueKHR [[%bool|%true]]" }],
  ["a value as a type", "not a type", "%x = OpIAdd [[%1i|%int]] %1i %1i"],
  ["a value of another function", "in another function", { body: "%x = OpIAdd %int %1i %1i", functions: identity("OpReturnValue [[%x|%p]]") }],
  ["a definition that does not dominate", "does not dominate", `%w = OpIAdd %int %1i %1i ${IF} %x = OpIAdd %int %1i %1i ${END} OpStore %count [[%x|%w]]`],
  ["a block before its dominator", "listed before", "OpBranch %a [[%b = OpLabel OpBranch %c|]] %a = OpLabel OpBranch %b [[|%b = OpLabel OpBranch %c]] %c = OpLabel"],

  ["a float in integer arithmetic", "to be an integer", "%x = OpIAdd %int %1i [[%1f|%1i]]"],
  ["vectors of two sizes", "of the result's type", "%x = OpFAdd %vec2 %v2 [[%v3|%v2]]"],
  ["a comparison that gives a number", "to be a boolean", "%x = OpIEqual [[%int|%bool]] %1i %1i"],
  ["a conversion that changes lanes", "lanes", "%x = OpConvertSToF [[%vec2|%float]] %1i"],
  ["a bitcast that changes size", "OpBitcast", "%x = OpBitcast [[%vec2|%float]] %1i"],
  ["a matrix product of unlike sizes", "OpMatrixTimesVector", "%x = OpMatrixTimesVector %vec2 %m2 [[%v3|%v2]]"],
  ["an extended instruction's operand", "Sqrt", "%x = OpExtInst %float %glsl Sqrt [[%1i|%1f]]"],
  ["a select of unlike values", "of the result's type", "%x = OpSelect %int %true %1i [[%1f|%2i]]"],
  ["an extract past the end", "past the end", "%x = OpCompositeExtract %float %v2 [[2|1]]"],
  ["an insert of the wrong type", "to have the type", "%x = OpCompositeInsert %pair %1f %aPair [[0|1]]"],
  ["a vector with too many lanes", "lanes for a vector", "%x = OpCompositeConstruct [[%vec2|%vec3]] %v2 %1f"],
  ["a shuffle past the end", "picks lane", "%x = OpVectorShuffle %vec2 %v2 %v2 0 [[4|3]]"],
  ["a logical copy between unlike structs", "other members", "%x = OpCopyLogical [[%other|%twin]] %aPair"],

  ["a load of the wrong type", "to have the type", "%x = OpLoad [[%float|%int]] %count"],
  ["a store of the wrong type", "to have the type", "OpStore %count [[%1f|%1i]]"],
  ["a store of a like struct", "to have the type", "OpStore %both [[%aTwin|%aPair]]", "relaxStructStore"],
  ["a chain to the wrong type", "but its result points", "%x = OpAccessChain %toFloat %both [[%0i|%1i]]"],
  ["a struct indexed by a variable", "not a constant", "%i = OpLoad %int %count %x = OpAccessChain %toInt %both [[%i|%0i]]"],
  ["a chain to another storage class", "storage class", { globals: "%far = OpTypePointer Private %int", body: "%x = OpAccessChain [[%far|%toInt]] %both %0i" }, "beforeHlslLegalization"],
  ["a select of logical pointers", "logical pointers", "%x = OpSelect [[%toInt %true %count %count|%int %true %1i %2i]]", "relaxLogicalPointer"],
  ["a phi of samplers", "images or samplers", { globals: SAMPLER, body: "OpBranch %b %b = OpLabel %x = OpPhi [[%sampler %aSampler|%int %1i]] %entry" }, "beforeHlslLegalization"],
  ["a variable after other instructions", "among the first", "[[OpStore %count %1i|]] %late = OpVariable %toInt Function"],
  ["a store to an input", "read-only", { listed: "%g", globals: "%far = OpTypePointer [[Input|Private]] %int %g = OpVariable %far [[Input|Private]]", body: "OpStore %g %1i" }],

  ["a phi that lacks a predecessor", "lacks a value", `${IF} ${END} %x = OpPhi %int %1i %entry [[|%2i %then]]`],
  ["a phi that names a stranger", "no predecessor", `${IF} ${END} %x = OpPhi %int %1i %entry %2i [[%end|%then]]`],
  ["a phi of the wrong type", "to have the type", `${IF} ${END} %x = OpPhi %int %1i %entry [[%1f|%2i]] %then`],
  ["a phi whose value misses its edge", "does not dominate", `${IF} %y = OpIAdd %int %1i %1i ${END} %x = OpPhi %int [[%y|%1i]] %entry %y %then`],
  ["a phi after other instructions", "come first", "OpBranch %b %b = OpLabel [[OpStore %count %1i|]] %x = OpPhi %int %1i %entry"],

  ["a block with no terminator", "no terminator", "[[|OpBranch %b]] %b = OpLabel"],
  ["a branch to the entry", "entry block", "OpBranch [[%entry|%b]] %b = OpLabel"],
  ["a branch on a number", "boolean scalar", `OpSelectionMerge %end None OpBranchConditional [[%1i|%true]] %then %end %then = OpLabel ${END}`],
  ["a selection with no merge", "needs an OpSelectionMerge", `[[|OpSelectionMerge %end None]] OpBranchConditional %true %then %end %then = OpLabel ${END}`],
  ["two headers with one merge", "two headers", `${IF} OpSelectionMerge [[%end|%inner]] None OpBranchConditional %true %a %inner %a = OpLabel OpBranch %inner %inner = OpLabel ${END}`],
  ["a jump out of two selections", "cannot leave", `${IF} OpSelectionMerge %inner None OpBranchConditional %true %a %inner %a = OpLabel OpBranch [[%end|%inner]] %inner = OpLabel ${END}`],
  ["a back edge with no loop", "not a loop header", "OpBranch %head %head = OpLabel [[|OpLoopMerge %exit %head None]] OpBranchConditional %true %head %exit %exit = OpLabel"],
  ["a back edge from the body", "branches back", `${LOOP} %step = OpLabel OpBranch [[%head|%next]] ${AGAIN}`],
  ["a loop with no back edge", "back edge", `${LOOP} %step = OpLabel OpBranch %next %next = OpLabel OpBranch [[%exit|%head]] %exit = OpLabel`],
  ["a break from two loops", "cannot leave", `${LOOP} %step = OpLabel OpLoopMerge %out %on None OpBranchConditional %true %on [[%exit|%out]] %on = OpLabel OpBranch %step %out = OpLabel OpBranch %next ${AGAIN}`],
  ["a dead end in a continue construct", "leaves the continue construct", `${LOOP} %step = OpLabel OpBranch %next %next = OpLabel OpLoopMerge %out %on None OpBranch %inner %inner = OpLabel OpSelectionMerge %dead None OpBranchConditional %true %on %out %dead = OpLabel [[OpUnreachable|OpBranch %on]] %on = OpLabel OpBranch %next %out = OpLabel OpBranch %head %exit = OpLabel`],
  ["cases out of fall-through order", "directly before", `${SWITCH} [[2 %b 1 %a|1 %a 2 %b]] 3 %c %a = OpLabel OpBranch %b %b = OpLabel OpBranch %end %c = OpLabel ${END}`],
  ["two cases for one value", "two cases", `${SWITCH} 1 %a [[1|2]] %b %a = OpLabel OpBranch %end %b = OpLabel ${END}`],

  ["a call with too few arguments", "passes 0 arguments", { body: "%x = OpFunctionCall %int %f [[|%1i]]", functions: identity("OpReturnValue %p") }],
  ["a call with the wrong argument", "to have the type", { body: "%x = OpFunctionCall %int %f [[%1f|%1i]]", functions: identity("OpReturnValue %p") }],
  ["a pointer to a like struct as an argument", "to have the type", { globals: "%toTwin = OpTypePointer Function %twin %takes = OpTypeFunction %void [[%toTwin|%toPair]]", body: "%x = OpFunctionCall %void %f %both", functions: "%f = OpFunction %void None %takes %p = OpFunctionParameter [[%toTwin|%toPair]] %b = OpLabel OpReturn OpFunctionEnd" }, "beforeHlslLegalization"],
  ["a return with no value", "gives no value", { functions: identity("[[OpReturn|OpReturnValue %p]]") }],
  ["recursion in a shader", "recursive", { body: "%x = OpFunctionCall %int %f %1i", functions: identity("%y = [[OpFunctionCall %int %f|OpCopyObject %int]] %p OpReturnValue %y") }],
  ["a variable missing from the interface", "not in its interface", { listed: "[[|%g]]", globals: "%far = OpTypePointer Private %int %g = OpVariable %far Private", body: "OpStore %g %1i" }],

  ["a section out of order", "out of order", { globals: "[[OpDecorate %1f RelaxedPrecision|]]" }],
  ["a source file that is no string", "to be an OpString", { decorations: '%file = OpString "a" OpSource GLSL 450 [[%1i|%file]]' }],
  ["a type inside a function", "inside a function", { globals: "[[|%vec4 = OpTypeVector %float 4]]", body: "[[%vec4 = OpTypeVector %float 4|]]" }],
  ["arithmetic outside a function", "outside any function", { globals: "%x = [[OpIAdd %int|OpSpecConstantOp %int IAdd]] %1i %1i" }],
  ["a repeated type", "repeats an earlier type", { globals: "%again = OpTypeInt 32 [[1|0]]" }],
  ["a vector of one lane", "cannot have 1 lanes", { globals: "%v = OpTypeVector %int [[1|2]]" }],
  ["an array of no elements", "at least 1", { globals: "%list = OpTypeArray %int [[%0i|%1i]]" }],
  ["a constant with too few parts", "constituents", { globals: "%c = OpConstantComposite %vec2 %1f [[|%1f]]" }],
  ["a decoration of a missing member", "which it lacks", { decorations: "OpMemberDecorate %pair [[2|1]] RelaxedPrecision" }],
  ["arithmetic on a storage-only type", "storage alone", { opening: "OpCapability StorageBuffer16BitAccess [[|OpCapability Float16]]", globals: "%half = OpTypeFloat 16", body: "%h = OpFConvert %half %1f %x = OpFAdd %half %h %h" }],
];

/** Each kind of fault in a shader, beside the nearest shader without it. */
export const FAULTS = ROWS.map(([fault, message, parts, relaxation]) => {
  const text = shader(typeof parts === "string" ? { body: parts } : parts);
  const choice = /\[\[(.*?)\|(.*?)\]\]/g;
  return { fault, message, relaxation, invalid: text.replace(choice, "$1"), valid: text.replace(choice, "$2") };
});
