import { Divergence } from "../analysis/cost/divergence.js";
import { Pressure } from "../analysis/cost/pressure.js";
import { PackedSizes } from "../analysis/cost/sizes.js";
import { findLoops } from "../analysis/loops.js";
import { decode } from "../binary/decode.js";
import { decodeFlat, type FlatInstruction } from "../binary/flat.js";
import { isDebugOp, setBaseOfImport } from "../grammar/extended-sets.js";
import { Op, StorageClass } from "../grammar/generated/enums.js";
import { instructionInfo, opName } from "../grammar/instructions.js";
import type { Instruction } from "../module/instruction.js";
import type { Module } from "../module/module.js";
import { reflect } from "../reflect/reflect.js";
import type { Reflection } from "../reflect/reflection.js";
import { wordsToString } from "../strings.js";
import { verify } from "../verify/verify.js";

/** The groups that `statistics` sorts instructions into. */
export type InstructionClass =
  | "arithmetic"
  | "logic"
  | "conversion"
  | "composite"
  | "memory"
  | "image"
  | "synchronization"
  | "control"
  | "declaration"
  | "annotation"
  | "debug"
  | "other";

/** What a module is made of. Counts are of instructions as written, however often they run. */
export interface Statistics {
  readonly bytes: number;
  readonly instructions: number;
  readonly classes: Readonly<Record<InstructionClass, number>>;
  readonly functions: number;
  readonly blocks: number;
  /** Loops that can go round more than once. */
  readonly loops: number;
  /** Samples, fetches, gathers and reads of images. */
  readonly textureReads: number;
  /** An estimate of the most 32-bit values that one function has live at once. */
  readonly liveValues: number;
  /** The same, of only those that differ between invocations. */
  readonly liveVaryingValues: number;
  /** The packed size of all function and private variables. An opaque one, such as a ray query, counts as nothing. */
  readonly localBytes: number;
  readonly reflection: Reflection;
}

/** The grammar's classes that make up each of ours. */
const CATEGORIES: Readonly<Record<InstructionClass, readonly string[]>> = {
  arithmetic: ["Arithmetic", "Derivative"],
  logic: ["Bit", "Relational_and_Logical"],
  conversion: ["Conversion"],
  composite: ["Composite"],
  memory: ["Memory"],
  image: ["Image"],
  synchronization: ["Atomic", "Barrier", "Group", "Non-Uniform"],
  control: ["Control-Flow", "Function"],
  declaration: ["Type-Declaration", "Constant-Creation", "Mode-Setting", "Extension"],
  annotation: ["Annotation"],
  debug: ["Debug"],
  other: [],
};

const TEXTURE_READ: RegExp = /^OpImage(Sparse)?(Sample(?!Footprint)|Fetch|Gather|DrefGather|Read)/;

/** Measures a binary. It throws a `SpirvError` unless the module is valid. */
export function statistics(bytes: Uint8Array): Statistics {
  const module = decode(bytes);
  verify(module);
  const { instructions } = decodeFlat(bytes);
  const names = Object.keys(CATEGORIES) as InstructionClass[];
  const classes = Object.fromEntries(names.map((name): [string, number] => [name, 0])) as Record<
    InstructionClass,
    number
  >;
  const setClasses = new Map<number | undefined, InstructionClass>();
  const opCounts = new Map<Op, number>();
  for (const { opcode, operands } of instructions) {
    if (opcode === Op.ExtInstImport) setClasses.set(operands[0], classOfSet(operands));
    if (opcode === Op.ExtInst || opcode === Op.ExtInstWithForwardRefsKHR)
      classes[setClasses.get(operands[2]) ?? "other"]++;
    else opCounts.set(opcode, (opCounts.get(opcode) ?? 0) + 1);
  }
  let textureReads = 0;
  for (const [op, count] of opCounts) {
    const category = instructionInfo(op)?.category ?? "";
    classes[names.find((name): boolean => CATEGORIES[name].includes(category)) ?? "other"] += count;
    if (TEXTURE_READ.test(opName(op))) textureReads += count;
  }
  return {
    bytes: bytes.length,
    instructions: instructions.length,
    classes,
    functions: module.functions.length,
    blocks: opCounts.get(Op.Label) ?? 0,
    loops: module.functions.reduce((sum, fn): number => sum + (fn.hasBody ? findLoops(fn).length : 0), 0),
    textureReads,
    ...storageNeeds(module),
    reflection: reflect(module),
  };
}

function storageNeeds(module: Module): Pick<Statistics, "liveValues" | "liveVaryingValues" | "localBytes"> {
  const sizes = new PackedSizes();
  const words = (value: Instruction): number => sizes.registersOf(value);
  const needs = { liveValues: 0, liveVaryingValues: 0, localBytes: 0 };
  const addVariable = ({ op, type, literals }: Instruction): void => {
    if (op === Op.Variable && (literals[0] === StorageClass.Function || literals[0] === StorageClass.Private))
      needs.localBytes += sizes.bytesOf((type as Instruction).arg0);
  };
  module.globals.forEach(addVariable);
  for (const fn of module.functions.filter(({ hasBody }): boolean => hasBody)) {
    fn.entry.instructions().forEach(addVariable);
    const divergence = new Divergence(fn);
    const varying = new Pressure(fn, (value): number => (divergence.varies(value) ? words(value) : 0));
    needs.liveValues = Math.max(needs.liveValues, new Pressure(fn, words).peak);
    needs.liveVaryingValues = Math.max(needs.liveVaryingValues, varying.peak);
  }
  return needs;
}

function classOfSet(operands: FlatInstruction["operands"]): InstructionClass {
  const name = wordsToString(operands, 1);
  if (name === "GLSL.std.450" || name === "OpenCL.std") return "arithmetic";
  return name.startsWith("NonSemantic.") || isDebugOp(setBaseOfImport(name) ?? Op.Nop) ? "debug" : "other";
}
