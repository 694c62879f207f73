import { Op } from "../grammar/generated/enums.js";
import { instructionInfo } from "../grammar/instructions.js";
import { OpcodeCache } from "../grammar/opcode-cache.js";
import { FIRST_EXTENDED_OP } from "../grammar/opcode-ranges.js";

/** What an instruction does besides computing its result from its arguments. */
export enum Effect {
  /** Pure: it may be removed, merged, moved and run where it did not run before. */
  None = 0,
  /** Some arguments give undefined behaviour, so it must not run on a path that did not run it. */
  MayTrap = 1,
  /** The result depends on memory or on other state that can change. */
  Reads = 2,
  Writes = 4,
  /** It reads its neighbours in the quad, so it must not move into other control flow. */
  Derivative = 8,
  /** The set of invocations that arrive together is a hidden operand. */
  Subgroup = 16,
  /** Each execution is an event of its own: never removed, merged, repeated or reordered. */
  Ordered = 32,
  /** Each is a thing of its own, such as a variable: removed when unused, but never merged or moved. */
  Unique = 64,
  Opaque = MayTrap | Reads | Writes | Subgroup | Ordered,
}

const BY_CATEGORY: Readonly<Record<string, Effect>> = {
  Arithmetic: Effect.None,
  Bit: Effect.None,
  Composite: Effect.None,
  Conversion: Effect.None,
  Relational_and_Logical: Effect.None,
  Derivative: Effect.Derivative,
  "Non-Uniform": Effect.Subgroup,
};

/** Matched against canonical names, for families too large to list. The first match wins. */
const BY_NAME: readonly (readonly [RegExp, Effect])[] = [
  [/Cooperative|CoopMat|Continued|Conditional/, Effect.Opaque],
  [/^OpImage(Sparse)?Sample\w*ImplicitLod$|^OpImageQueryLod$/, Effect.MayTrap | Effect.Derivative],
  [/^OpImage(Sparse)?(Sample\w*ExplicitLod|Fetch|Gather|DrefGather)$|^OpImageQuery/, Effect.MayTrap],
  [/^OpRayQuery(Get|Is)|^OpHitObject(Get(?!Attributes)|Is)/, Effect.MayTrap | Effect.Reads],
  [/^Op(Untyped)?(InBounds)?(Ptr)?AccessChain(KHR)?$/, Effect.MayTrap],
  [/^OpSubgroup(Ballot|FirstInvocation|All|Any|AllEqual|ReadInvocation)KHR$/, Effect.Subgroup],
];

function listedEffects(op: Op): Effect | undefined {
  switch (op) {
    case Op.Nop:
    case Op.Undef:
    case Op.SizeOf:
    case Op.PtrEqual:
    case Op.PtrNotEqual:
    case Op.ImageSparseTexelsResident:
    case Op.ExpectKHR:
    case Op.ArithmeticFenceEXT:
    case Op.CubeFaceIndexAMD:
    case Op.CubeFaceCoordAMD:
      return Effect.None;
    case Op.UDiv:
    case Op.SDiv:
    case Op.UMod:
    case Op.SRem:
    case Op.SMod:
    case Op.ConvertFToS:
    case Op.ConvertFToU:
    case Op.VectorExtractDynamic:
    case Op.VectorInsertDynamic:
    case Op.ExtractSubArrayQCOM:
    case Op.PtrDiff:
    case Op.ArrayLength:
    case Op.UntypedArrayLengthKHR:
    case Op.ImageTexelPointer:
    case Op.UntypedImageTexelPointerEXT:
    case Op.BufferPointerEXT:
    case Op.ConvertUToAccelerationStructureKHR:
    case Op.SampledImage:
    case Op.Image:
      return Effect.MayTrap;
    case Op.Phi:
    case Op.Variable:
    case Op.UntypedVariableKHR:
    case Op.FreezeKHR:
      return Effect.Unique;
    case Op.Load:
    case Op.ImageRead:
    case Op.ImageSparseRead:
    case Op.ClVloadn:
    case Op.ClVloadHalf:
    case Op.ClVloadHalfn:
    case Op.ClVloadaHalfn:
      return Effect.MayTrap | Effect.Reads;
    case Op.GlslInterpolateAtCentroid:
    case Op.GlslInterpolateAtSample:
    case Op.GlslInterpolateAtOffset:
    case Op.InterpolateAtVertexAMD:
      return Effect.MayTrap | Effect.Derivative;
    case Op.Store:
    case Op.ImageWrite:
    case Op.LifetimeStart:
    case Op.LifetimeStop:
    case Op.GlslModf:
    case Op.GlslFrexp:
    case Op.ClFract:
    case Op.ClFrexp:
    case Op.ClLgammaR:
    case Op.ClModf:
    case Op.ClRemquo:
    case Op.ClSincos:
    case Op.ClVstoren:
    case Op.ClVstoreHalf:
    case Op.ClVstoreHalfR:
    case Op.ClVstoreHalfn:
    case Op.ClVstoreHalfnR:
    case Op.ClVstoreaHalfn:
    case Op.ClVstoreaHalfnR:
      return Effect.MayTrap | Effect.Writes;
    case Op.CopyMemory:
    case Op.CopyMemorySized:
      return Effect.MayTrap | Effect.Reads | Effect.Writes;
    case Op.DebugPrintf:
      return Effect.MayTrap | Effect.Ordered;
    case Op.ClPrintf:
    case Op.ClPrefetch:
      return Effect.Opaque;
    default: {
      const isMathematics = op >= FIRST_EXTENDED_OP && op < Op.DebugInfoNone;
      return isMathematics || (op >= Op.FMin3AMD && op <= Op.SMid3AMD) ? Effect.None : undefined;
    }
  }
}

function classify(op: Op): Effect {
  const info = instructionInfo(op);
  if (info === undefined) return Effect.Opaque;
  const name = info.names[0] as string;
  return (
    listedEffects(op) ??
    BY_NAME.find(([pattern]): boolean => pattern.test(name))?.[1] ??
    BY_CATEGORY[info.category] ??
    Effect.Opaque
  );
}

const table: OpcodeCache<Effect> = new OpcodeCache(classify);

/** The effects that an opcode always has. One that is not listed is opaque. */
export function effectsOfOp(op: Op): Effect {
  return table.get(op);
}
