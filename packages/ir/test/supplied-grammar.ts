import { readGrammar } from "../src/index.js";

const ids = (...kinds: string[]) => kinds.map((kind) => ({ kind }));
const valued = (...kinds: string[]) => ids("IdResultType", "IdResult", ...kinds);
const values = (kind: string, ...enumerants: object[]) => ({ kind, category: "ValueEnum", enumerants });

/** An invented extension, with one of each thing that a grammar can add. */
export const FUTURE_CORE = {
  major_version: 1,
  minor_version: 7,
  instructions: [
    { opname: "OpTwiddleXYZ", opcode: 9001, class: "Arithmetic", operands: valued("IdRef", "TwiddleMode") },
    { opname: "OpImageQueryTwiddleXYZ", opcode: 61, class: "Memory", operands: valued("IdRef", "IdRef") },
    { opname: "OpTypeWidgetXYZ", opcode: 9002, class: "Type-Declaration", operands: ids("IdResult", "LiteralInteger") },
    { opname: "OpLeaveXYZ", opcode: 9003, class: "Reserved" },
    { opname: "OpRemarkXYZ", opcode: 9004, class: "Annotation", operands: ids("IdRef") },
    { opname: "OpFarXYZ", opcode: 0xf03d, class: "Bit", operands: valued("IdRef") },
    { opname: "OpNot", opcode: 200, class: "Bit", operands: [...valued("IdRef"), { kind: "IdRef", quantifier: "?" }] },
  ],
  operand_kinds: [
    values("Capability", { enumerant: "FutureXYZ", value: 9000, extensions: ["SPV_XYZ_future"], version: "None" }),
    values("TwiddleMode", { enumerant: "Plain", value: 0 }, { enumerant: "By", value: 1, parameters: ids("IdRef") }),
    values("Decoration", { enumerant: "OddXYZ", value: 9005 }),
    values("BuiltIn", { enumerant: "ClockXYZ", value: 9006 }),
    values("StorageClass", { enumerant: "ScratchXYZ", value: 9007 }),
    values("ExecutionMode", { enumerant: "RoundOddXYZ", value: 9008 }),
    values("ExecutionModel", { enumerant: "WidgetXYZ", value: 9009 }),
    values("FPEncoding", { enumerant: "Float4XYZ", value: 9010 }),
    { kind: "MemoryAccess", category: "BitEnum", enumerants: [{ enumerant: "FreshXYZ", value: "0x40000000" }] },
  ],
};

export const FUTURE_FILES = {
  "spirv.core.grammar.json": FUTURE_CORE,
  "extinst.xyz.odd-things.grammar.json": {
    instructions: [{ opname: "Oddity", opcode: 1, operands: ids("LiteralInteger", "IdRef") }],
  },
  "extinst.glsl.std.450.grammar.json": { instructions: [{ opname: "Cbrt", opcode: 200, operands: ids("IdRef") }] },
};

export const FUTURE = readGrammar(FUTURE_FILES);

/** A compute shader that loads `%n` and stores `%result`. The dead `%waste` shows whether it was optimized. */
export function futureShader(parts: Partial<Record<"head" | "modes" | "globals" | "body" | "functions", string>>) {
  const { head = 'OpCapability FutureXYZ\nOpExtension "SPV_XYZ_future"', modes = "", globals = "" } = parts;
  return `; Version: 1.3
    OpCapability Shader
    ${head}
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    ${modes}
    %void = OpTypeVoid
    %action = OpTypeFunction %void
    %int = OpTypeInt 32 0
    %float = OpTypeFloat 32
    %one = OpConstant %int 1
    %pointer = OpTypePointer Workgroup %int
    %shared = OpVariable %pointer Workgroup
    ${globals}
    %main = OpFunction %void None %action
    %entry = OpLabel
    %n = OpLoad %int %shared
    %waste = OpBitReverse %int %n
    ${parts.body ?? "%result = OpIAdd %int %n %one"}
    OpStore %shared %result
    OpReturn
    OpFunctionEnd
    ${parts.functions ?? ""}`.replaceAll(" | ", "\n");
}
