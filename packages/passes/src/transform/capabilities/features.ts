import {
  Capability,
  constantIndex,
  Decoration,
  Dim,
  Effect,
  effectsOfOp,
  ImageFormat,
  ImageOperands,
  type Instruction,
  instructionsOf,
  isOp,
  isPointerType,
  type Module,
  Op,
  OpClass,
  opName,
  Scope,
  widthOf,
} from "@spirvana/ir";
import { containsType, enumerantName, instructionInfo } from "@spirvana/ir/internal";
import { operandsOfKind } from "../memory-model/operands.js";

/**
 * Everything in a module that may call for a capability, as words that `requirements.ts` matches: opcodes
 * (`OpDPdxFine`), enumerants (`BuiltIn.Layer`), and facts about types and operands (`Int64`, `Image.Cube.Arrayed`).
 */
export function featuresOf(module: Module): string[] {
  const features = new Set<string>();
  const note = (kind: string, value: number): unknown => features.add(`${kind}.${enumerantName(kind, value)}`);
  note("AddressingModel", module.addressingModel);
  for (const { model } of module.entryPoints) note("ExecutionModel", model);
  if (module.entryPoints.length === 0) features.add("Library");

  const ops = new Set<Op>();
  for (const inst of instructionsOf(module)) {
    ops.add(inst.op);
    for (const { kind, literals } of inst.decorations) {
      if (kind === Decoration.BuiltIn) note("BuiltIn", literals[0] as number);
      else note("Decoration", kind);
    }
    if (inst.op === Op.ExecutionMode || inst.op === Op.ExecutionModeId) note("ExecutionMode", inst.literal(0));
    else if (inst.op === Op.SpecConstantOp) ops.add(inst.literal(0));
    else for (const feature of inst.block ? factsOfStep(inst) : factsOfType(module, inst)) features.add(feature);
  }
  for (const op of ops) features.add(opName(op));

  const all = [...features];
  if (ops.has(Op.TypeAccelerationStructureKHR) || ops.has(Op.ConvertUToAccelerationStructureKHR)) {
    // Either capability declares the type, so it is put down to the one that is wanted anyway.
    const traces = all.includes("OpTraceRayKHR") || !module.capabilities.has(Capability.RayQueryKHR);
    all.push(traces ? "TracedStructure" : "QueriedStructure");
  }
  return all;
}

function factsOfType(module: Module, type: Instruction): string[] {
  switch (type.op) {
    case Op.TypeInt:
    case Op.TypeFloat: {
      const name = `${type.op === Op.TypeInt ? "Int" : "Float"}${type.literal(0)}`;
      const arithmetic = { Int8: Capability.Int8, Int16: Capability.Int16, Float16: Capability.Float16 }[name];
      // Without its own capability, a narrow type is declared by one for storage.
      const isStorageOnly = arithmetic !== undefined && !module.capabilities.has(arithmetic);
      return isStorageOnly ? [name, `Narrow${type.literal(0)}.Untyped`] : [name];
    }
    case Op.TypeUntypedPointerKHR:
      return [`StorageClass.${enumerantName("StorageClass", type.literal(0))}`, "Narrow8.Untyped", "Narrow16.Untyped"];
    case Op.TypePointer: {
      const storage = enumerantName("StorageClass", type.literal(0));
      const holds = (width: number): boolean =>
        containsType(type.arg0, (part: Instruction): boolean => widthOf(part) === width);
      return [`StorageClass.${storage}`, ...[8, 16].filter(holds).map((width): string => `Narrow${width}.${storage}`)];
    }
    case Op.TypeImage: {
      const [dim = 0, , arrayed, multisampled, sampled, format = 0] = type.literals;
      const traits = `${arrayed ? ".Arrayed" : ""}${multisampled ? ".MS" : ""}${sampled === 1 ? "" : ".Storage"}`;
      return [`Image.${enumerantName("Dim", dim)}${traits}`, `ImageFormat.${enumerantName("ImageFormat", format)}`];
    }
    default:
      return [];
  }
}

function factsOfStep(inst: Instruction): string[] {
  const facts: string[] = [];
  const info = instructionInfo(inst.op);
  const mask = inst.literals[0] ?? 0;
  if (isOp(inst.op, OpClass.HasTexelMask)) {
    if (mask & ImageOperands.MinLod) facts.push("ImageOperands.MinLod");
    if (mask & (ImageOperands.Offset | ImageOperands.ConstOffsets | ImageOperands.Offsets)) facts.push("WideOffset");
  }
  if (inst.op === Op.ImageRead || inst.op === Op.ImageSparseRead || inst.op === Op.ImageWrite) {
    const { literals } = inst.arg0.valueType;
    const isFormatless = literals[5] === ImageFormat.Unknown && literals[0] !== Dim.SubpassData;
    if (isFormatless) facts.push(inst.op === Op.ImageWrite ? "FormatlessWrite" : "FormatlessRead");
  }
  if (isOp(inst.op, OpClass.Atomic) && [inst, ...inst.args()].some(({ type }) => !!type && widthOf(type) === 64)) {
    facts.push("Atomic64");
  }
  if (info?.tail[0]?.kind.name === "GroupOperation") {
    facts.push(`${opName(inst.op)}.${enumerantName("GroupOperation", mask)}`);
  }
  if (inst.op === Op.Bitcast && isPointerVectorCast(inst)) facts.push("PointerVectorCast");
  if (mayHaveDeviceScope(inst)) facts.push("Scope.Device");
  return facts;
}

function isPointerVectorCast(cast: Instruction): boolean {
  const types = [cast.valueType, cast.arg0.valueType];
  return types.some(isPointerType) && types.some(({ op }: Instruction): boolean => op === Op.TypeVector);
}

function mayHaveDeviceScope(inst: Instruction): boolean {
  if (!(effectsOfOp(inst.op) & (Effect.Reads | Effect.Writes))) return false;
  // The ids that follow a mask may be scopes too.
  const optional = inst.literals.length === 0 ? [] : inst.operands().slice(instructionInfo(inst.op)?.leadingIds);
  return [...operandsOfKind(inst, "IdScope"), ...optional].some(
    ({ value }): boolean => (constantIndex(value) ?? Scope.Device) === Scope.Device,
  );
}
