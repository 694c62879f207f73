import { type Case, withDefaults } from "../case.js";
import { FLOAT_IO } from "./parts.js";

export const extension = (name: string) =>
  `OpExtension "SPV_AMD_${name}" | %_${name} = OpExtInstImport "SPV_AMD_${name}"`;

const BALLOT = `OpCapability Groups | ${extension("shader_ballot")} | ${FLOAT_IO}`;
const MINMAX = `${extension("shader_trinary_minmax")} | ${FLOAT_IO}`;
const GCN = `${extension("gcn_shader")} | ${FLOAT_IO}`;
const GONE = ["SPV_AMD_gcn_shader", "SPV_AMD_shader_ballot", "SPV_AMD_shader_trinary_minmax"].map(
  (name) => `"${name}"`,
);
const SWIZZLE = `${BALLOT} | %offsets = OpConstantComposite %v4uint %uint_1 %uint_0 %uint_3 %uint_2
  %pair = OpCompositeConstruct %v2float %x %x | %r = OpExtInst %v2float %_shader_ballot SwizzleInvocationsAMD %pair %offsets`;

export const amd: Case[] = withDefaults({ flags: "--amd-ext-to-khr", lacks: [...GONE, "OpCapability Groups"] }, [
  {
    name: "keeps a result's name and precision, and a version that is enough",
    minor: 0,
    code: `${MINMAX} | %r = OpExtInst %float %_shader_trinary_minmax FMid3AMD %x %float_1 %float_2
      OpDecorate %r RelaxedPrecision`,
    has: ["%r = OpExtInst %float * FClamp %x", "%r RelaxedPrecision"],
  },
  {
    name: "reads the subgroup's clock",
    code: `OpCapability Int64 | ${GCN} | %r = OpExtInst %ulong %_gcn_shader TimeAMD`,
    has: ["%r = OpReadClockKHR %ulong %uint_3", "OpCapability ShaderClockKHR", '"SPV_KHR_shader_clock"'],
  },
  {
    name: "finds a cube's face",
    code: `${GCN} | %d = OpCompositeConstruct %v3float %x %x %float_1
      %r = OpExtInst %v2float %_gcn_shader CubeFaceCoordAMD %d | %f = OpExtInst %float %_gcn_shader CubeFaceIndexAMD %d`,
    has: ["%f = OpSelect"],
  },
  {
    name: "swizzles a vector, and asks who is active",
    code: SWIZZLE,
    has: ["OpGroupNonUniformBallot %v4uint %uint_3 %true", "OpGroupNonUniformShuffle %v2float %uint_3 %pair"],
  },
  { name: "raises the version for a subgroup operation", minor: 0, code: SWIZZLE, warning: /raised/ },
  { name: "but not past the target's", minor: 0, code: SWIZZLE, options: { targetVersion: 0x10000 }, error: /1\.3/ },
  {
    name: "translates reductions, also the core ones that only the extension allowed",
    code: `${BALLOT} | %a = OpGroupFMinNonUniformAMD %float %uint_3 InclusiveScan %x | %b = OpGroupFAdd %float %uint_3 Reduce %x
      %c = OpGroupAll %bool %uint_3 %true`,
    has: ["OpGroupNonUniformFMin %float %uint_3 InclusiveScan %x", "OpGroupNonUniformFAdd", "OpGroupNonUniformAll"],
  },
  {
    name: "refuses a reduction over the workgroup",
    code: `${BALLOT} | %a = OpGroupFMinNonUniformAMD %float %uint_2 Reduce %x`,
    error: /more than a subgroup/,
  },
  {
    name: "refuses operands of the wrong type",
    code: `${GCN} | %r = OpExtInst %float %_gcn_shader CubeFaceIndexAMD %x`,
    error: /does not allow/,
  },
  {
    name: "leaves AMD's other extensions",
    code: `OpExtension "SPV_AMD_gpu_shader_half_float" | ${FLOAT_IO}`,
    unchanged: true,
  },
]);
