import type { Case } from "../case.js";
import { FLOAT_IO } from "./parts.js";

const PRINT = `OpExtension "SPV_KHR_non_semantic_info" | %_print = OpExtInstImport "NonSemantic.DebugPrintf"
  %_format = OpString "x is %f" | %_printed = OpExtInst %void %_print 1 %_format %x`;
const LINES = `%_file = OpString "a.frag" | OpSource GLSL 450 %_file "text" | OpModuleProcessed "tool"
  OpLine %_file 3 1 | OpStore %out %x`;
const SCOPES = `OpExtension "SPV_KHR_non_semantic_info" | %_debug = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
  %_path = OpString "b.frag" | global %_source = OpExtInst %void %_debug DebugSource %_path
  global %_unit = OpExtInst %void %_debug DebugCompilationUnit %uint_1 %uint_4 %_source %uint_2
  %_scope = OpExtInst %void %_debug DebugScope %_unit
  %_line = OpExtInst %void %_debug DebugLine %_source %uint_1 %uint_1 %uint_0 %uint_0`;
const SEMANTIC = `OpExtension "SPV_GOOGLE_hlsl_functionality1" | OpDecorateString %in UserSemantic "COLOR"`;

export const strip: Case[] = [
  {
    name: "removes names, sources, lines and scopes",
    flags: "--strip-debug",
    code: `${FLOAT_IO} | ${SCOPES} | ${LINES}`,
    has: ["OpStore"],
    lacks: ["OpName", "OpString", "OpSource", "OpLine", "OpModuleProcessed", "OpExtInst*", "OpExtInst", "OpExtension"],
  },
  {
    name: "keeps a print with its format and extension",
    flags: "--strip-debug",
    code: `${FLOAT_IO} | ${SCOPES} | ${LINES} | ${PRINT.replace('OpExtension "SPV_KHR_non_semantic_info" | ', "")}`,
    has: ['OpString "x is %f"', "OpExtInst", 'OpExtension "SPV_KHR_non_semantic_info"'],
    lacks: ['OpString "a.frag"', "DebugScope"],
  },
  { name: "keeps reflection", flags: "--strip-debug", code: `${FLOAT_IO} | ${SEMANTIC}`, has: ["UserSemantic"] },
  {
    name: "removes prints, scopes and reflection, but not names or lines",
    flags: "--strip-nonsemantic",
    code: `${FLOAT_IO} | ${SCOPES} | ${LINES} | ${PRINT} | ${SEMANTIC}`,
    has: ['OpName %out "out"', "OpLine", "OpDecorate %in Location 0"],
    lacks: ["OpExtInst", "OpExtInstImport", "OpExtension", "UserSemantic"],
  },
  {
    name: "removes a set that the grammar lacks",
    flags: "--strip-reflect",
    code: `OpExtension "SPV_KHR_non_semantic_info" | %_set = OpExtInstImport "NonSemantic.Mine"
      global %_note = OpExtInst %void %_set 7 | %_use = OpExtInst %void %_set 8 %_note`,
    lacks: ["OpExtInst", "OpExtension"],
  },
  {
    name: "keeps a set that computes",
    flags: "--strip-nonsemantic",
    code: `${FLOAT_IO} | %_glsl = OpExtInstImport "GLSL.std.450" | %y = OpExtInst %float %_glsl Sin %x`,
    unchanged: true,
  },
  {
    name: "leaves no group",
    flags: "--flatten-decorations",
    code: `${FLOAT_IO} | OpDecorate %_group RelaxedPrecision | %_group = OpDecorationGroup | OpGroupDecorate %_group %in %x`,
    unchanged: true,
    has: ["OpDecorate %in RelaxedPrecision", "OpDecorate %x RelaxedPrecision"],
    lacks: ["OpDecorationGroup"],
  },
  { name: "keeps debug information whole", flags: "--canonicalize-ids", code: `${FLOAT_IO} | ${SCOPES} | ${LINES}` },
];
