import type { Case } from "../case.js";
import { resource } from "./parts.js";

/** A struct whose members lie far apart. */
const struct = (name: string, ...members: string[]) => `%${name} = OpTypeStruct ${members.join(" ")}
  ${members.map((_, at) => `OpMemberDecorate %${name} ${at} Offset ${256 * at}`).join(" | ")}`;
const FLOATS = "%Floats = OpTypeArray %float %uint_3 | OpDecorate %Floats ArrayStride 32";
const matrix = (order: string) => `%Matrix = OpTypeMatrix %v3float 2 | OpMemberDecorate %Data 1 ${order}
  OpMemberDecorate %Data 1 MatrixStride 32`;
const INNER = struct("Inner", "%float", "%v2float");
const buffer = (name: string, binding: number) =>
  `OpDecorate %${name} Block | ${resource(name.toLowerCase(), name, binding, "StorageBuffer")}`;

/** Packs `{ float, MIDDLE, float }`. Only the standard rules give what a validator takes by default. */
function packs(rule: string, middle: string, offsets: number[], declarations = "", ...has: string[]): Case {
  return {
    name: `lays out ${middle} ${has}`,
    flags: `--struct-packing=Data:${rule}`,
    code: `${declarations} | ${struct("Data", "%float", middle, "%float")} | ${rule.startsWith("std") ? buffer("Data", 0) : ""}`,
    has: [...offsets.map((offset, at) => `%Data ${at + 1} Offset ${offset}`), ...has],
  };
}

const flags = "--struct-packing=Data:std430";
const TWO_HOLDERS = `${struct("Data", "%float", "%Floats")} | ${struct("Other", "%Floats")}`;
const nested = (offset: number) => `%Data = OpTypeStruct %float %v2float | OpMemberDecorate %Data 0 Offset 0
  OpMemberDecorate %Data 1 Offset ${offset} | ${struct("Outer", "%Data", "%float")}`;

export const layout: Case[] = [
  packs("std140", "%v3float", [16, 28]),
  packs("scalar", "%v3float", [4, 16]),
  packs("std140EnhancedLayout", "%Floats", [16, 64], FLOATS, "ArrayStride 16"),
  packs("std430", "%Floats", [4, 16], FLOATS, "ArrayStride 4"),
  packs("hlslCbuffer", "%Floats", [16, 52], FLOATS, "ArrayStride 16"),
  packs("std430", "%Matrix", [16, 48], matrix("ColMajor"), "MatrixStride 16"),
  packs("std430", "%Matrix", [8, 32], matrix("RowMajor"), "MatrixStride 8"),
  packs("scalarEnhancedLayout", "%Matrix", [4, 28], matrix("ColMajor"), "MatrixStride 12"),
  packs("std140", "%Inner", [16, 32], INNER, "%Inner 1 Offset 8"),
  packs("scalar", "%Inner", [4, 16], INNER, "%Inner 1 Offset 4"),
  {
    name: "ends with an array of any length",
    flags,
    code: `%Tail = OpTypeRuntimeArray %v3float | OpDecorate %Tail ArrayStride 32 | ${struct("Data", "%float", "%Tail")}
      ${buffer("Data", 0)}`,
    has: ["%Data 1 Offset 16", "ArrayStride 16"],
  },
  {
    name: "refuses members after a specialized array",
    flags,
    code: `%n = OpSpecConstant %uint 3 | ${FLOATS.replace("%uint_3", "%n")} | ${struct("Data", "%Floats", "%float")}`,
    error: /no fixed length/,
  },
  {
    name: "refuses to change a stride that another struct has",
    flags,
    code: `${FLOATS} | ${TWO_HOLDERS}`,
    error: /"Other"/,
  },
  {
    name: "shares one that is right",
    flags,
    code: `${FLOATS.replace("32", "4")} | ${TWO_HOLDERS}`,
    has: ["%Data 1 Offset 4"],
  },
  { name: "shrinks within another struct", flags, code: nested(16), has: ["%Data 1 Offset 8", "%Outer 1 Offset 256"] },
  { name: "does not grow within one", flags, code: nested(4), error: /"Outer"/ },
  { name: "leaves a struct that is packed", flags, code: nested(8), unchanged: true },
  {
    name: "warns of one with no layout",
    flags,
    code: "%Data = OpTypeStruct %float",
    unchanged: true,
    warning: /no offsets/,
  },
  { name: "refuses a name that no struct has", flags, code: INNER, error: /no struct is named "Data"/ },
  { name: "refuses an unknown rule", flags: "--struct-packing=Data:tight", code: INNER, error: /the rules are std140/ },
];
