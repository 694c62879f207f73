// What the specifications say of opcodes and their grammar does not. `table.ts` adds what the grammar knows.
import { Op } from "../grammar/generated/enums.js";
import { OpClass } from "./classes.js";
import { Effect } from "./effect.js";

/** The opcodes from `first` to `last`. */
export function range(first: Op, last: Op): Op[] {
  const ops: Op[] = [];
  for (let op = first; op <= last; op++) ops.push(op);
  return ops;
}

/** Says one thing of all the opcodes in some lists. */
export type Say<T> = (what: T, ...lists: (readonly Op[])[]) => void;

const implicitSamples = (): Op[] => [
  ...[Op.ImageSampleImplicitLod, Op.ImageSampleDrefImplicitLod],
  ...[Op.ImageSampleProjImplicitLod, Op.ImageSampleProjDrefImplicitLod],
  ...[Op.ImageSparseSampleImplicitLod, Op.ImageSparseSampleDrefImplicitLod],
  ...[Op.ImageSparseSampleProjImplicitLod, Op.ImageSparseSampleProjDrefImplicitLod],
];

/** Samples, fetches and gathers: the reads of an image that no shader of the same draw writes. */
const textureReads = (): Op[] => [
  ...range(Op.ImageSampleImplicitLod, Op.ImageDrefGather),
  ...range(Op.ImageSparseSampleImplicitLod, Op.ImageSparseDrefGather),
];

const chains = (): Op[] => [
  ...[Op.AccessChain, Op.InBoundsAccessChain, Op.PtrAccessChain, Op.InBoundsPtrAccessChain],
  ...[Op.UntypedAccessChainKHR, Op.UntypedInBoundsAccessChainKHR],
  ...[Op.UntypedPtrAccessChainKHR, Op.UntypedInBoundsPtrAccessChainKHR],
];

const rayQueryGetters = (): Op[] => [
  ...[Op.RayQueryGetIntersectionTypeKHR, Op.RayQueryGetIntersectionTriangleVertexPositionsKHR],
  ...[Op.RayQueryGetIntersectionClusterIdNV, Op.RayQueryIsSphereHitNV, Op.RayQueryIsLSSHitNV],
  ...range(Op.RayQueryGetIntersectionSpherePositionNV, Op.RayQueryGetIntersectionLSSHitValueNV),
  ...range(Op.RayQueryGetRayTMinKHR, Op.RayQueryGetIntersectionWorldToObjectKHR),
];

const hitObjectGetters = (): Op[] => [
  ...range(Op.HitObjectGetWorldToObjectNV, Op.HitObjectGetObjectRayOriginNV),
  ...[Op.HitObjectGetShaderRecordBufferHandleNV, Op.HitObjectGetShaderBindingTableRecordIndexNV],
  ...[Op.HitObjectGetCurrentTimeNV, Op.HitObjectGetClusterIdNV],
  ...range(Op.HitObjectGetHitKindNV, Op.HitObjectIsMissNV),
  ...range(Op.HitObjectGetSpherePositionNV, Op.HitObjectIsLSSHitNV),
  ...[Op.HitObjectGetIntersectionTriangleVertexPositionsEXT, Op.HitObjectGetRayFlagsEXT, Op.HitObjectGetCurrentTimeEXT],
  ...range(Op.HitObjectGetHitKindEXT, Op.HitObjectGetRayTMaxEXT),
  ...range(Op.HitObjectGetRayTMinEXT, Op.HitObjectIsMissEXT),
];

/** The effects that differ from those of an opcode's class in the grammar. A later line overrides an earlier one. */
export function sayEffects(say: Say<Effect>): void {
  say(
    Effect.None,
    [Op.Nop, Op.Undef, Op.SizeOf, Op.PtrEqual, Op.PtrNotEqual, Op.ImageSparseTexelsResident],
    [Op.ExpectKHR, Op.ArithmeticFenceEXT, Op.CubeFaceIndexAMD, Op.CubeFaceCoordAMD],
    range(Op.FMin3AMD, Op.SMid3AMD),
  );
  say(
    Effect.MayTrap,
    [Op.UDiv, Op.SDiv, Op.UMod, Op.SRem, Op.SMod, Op.ConvertFToS, Op.ConvertFToU],
    [Op.VectorExtractDynamic, Op.VectorInsertDynamic, Op.ExtractSubArrayQCOM],
    [Op.PtrDiff, Op.ArrayLength, Op.UntypedArrayLengthKHR, Op.BufferPointerEXT],
    [Op.ImageTexelPointer, Op.UntypedImageTexelPointerEXT, Op.ConvertUToAccelerationStructureKHR],
    [Op.SampledImage, Op.Image],
    range(Op.ImageQueryFormat, Op.ImageQuerySamples),
    textureReads(),
    chains(),
  );
  say(
    Effect.MayTrap | Effect.Derivative,
    implicitSamples(),
    [Op.ImageQueryLod, Op.InterpolateAtVertexAMD],
    range(Op.GlslInterpolateAtCentroid, Op.GlslInterpolateAtOffset),
  );
  say(Effect.Subgroup, [
    ...[Op.SubgroupBallotKHR, Op.SubgroupFirstInvocationKHR, Op.SubgroupReadInvocationKHR],
    ...[Op.SubgroupAllKHR, Op.SubgroupAnyKHR, Op.SubgroupAllEqualKHR, Op.GroupNonUniformRotateKHR],
  ]);
  say(Effect.Unique, [Op.Phi, Op.Variable, Op.UntypedVariableKHR, Op.FreezeKHR]);
  say(
    Effect.MayTrap | Effect.Reads,
    [Op.Load, Op.ImageRead, Op.ImageSparseRead, Op.ClVloadn, Op.ClVloadHalf, Op.ClVloadHalfn, Op.ClVloadaHalfn],
    rayQueryGetters(),
    hitObjectGetters(),
  );
  say(
    Effect.MayTrap | Effect.Writes,
    [Op.Store, Op.ImageWrite, Op.LifetimeStart, Op.LifetimeStop, Op.GlslModf, Op.GlslFrexp],
    [Op.ClFract, Op.ClFrexp, Op.ClLgammaR, Op.ClModf, Op.ClRemquo, Op.ClSincos],
    [Op.ClVstoren, Op.ClVstoreaHalfn, Op.ClVstoreaHalfnR],
    range(Op.ClVstoreHalf, Op.ClVstoreHalfnR),
  );
  say(Effect.MayTrap | Effect.Reads | Effect.Writes, [Op.CopyMemory, Op.CopyMemorySized]);
  say(Effect.MayTrap | Effect.Ordered, [Op.DebugPrintf]);
  // The grammar files these under arithmetic and composites, but the invocations carry them out together, or they are
  // only a part of another instruction.
  say(
    Effect.Opaque,
    [Op.CooperativeMatrixMulAddKHR, Op.CooperativeMatrixReduceNV],
    [Op.CooperativeMatrixConvertNV, Op.CooperativeMatrixTransposeNV],
    [Op.CompositeConstructCoopMatQCOM, Op.CompositeExtractCoopMatQCOM],
    [Op.CompositeConstructContinuedINTEL, Op.ConditionalCopyObjectINTEL, Op.ClPrintf, Op.ClPrefetch],
  );
}

/** The classes that an opcode has besides those that follow from the grammar. */
export function sayClasses(say: Say<OpClass>): void {
  sayDeclarations(say);
  say(OpClass.Terminator, range(Op.Branch, Op.Unreachable), [
    Op.TerminateInvocation,
    Op.IgnoreIntersectionKHR,
    Op.TerminateRayKHR,
    Op.EmitMeshTasksEXT,
    Op.AbortKHR,
  ]);
  sayComputations(say);
  say(OpClass.Chain | OpClass.Restricted, chains());
  say(
    OpClass.Restricted,
    [Op.VectorExtractDynamic, Op.VectorInsertDynamic, Op.CopyMemorySized, Op.SetMeshOutputsEXT],
    [Op.UDiv, Op.SDiv, Op.UMod, Op.SRem, Op.SMod],
    range(Op.ShiftRightLogical, Op.ShiftLeftLogical),
  );
  say(OpClass.ReadsTexels, textureReads(), [Op.ImageRead, Op.ImageSparseRead]);
  say(OpClass.Gather, [Op.ImageGather, Op.ImageDrefGather, Op.ImageSparseGather, Op.ImageSparseDrefGather]);
  say(
    OpClass.Projective,
    range(Op.ImageSampleProjImplicitLod, Op.ImageSampleProjDrefExplicitLod),
    range(Op.ImageSparseSampleProjImplicitLod, Op.ImageSparseSampleProjDrefExplicitLod),
  );
  say(OpClass.RayQueryGetter, rayQueryGetters());
}

/** The grammar leaves vendors' declarations among their other instructions. */
function sayDeclarations(say: Say<OpClass>): void {
  const declared = OpClass.OnlyGlobal | OpClass.MayBeGlobal | OpClass.TakesAnyId;
  say(
    OpClass.Type | declared,
    [Op.TypeNodePayloadArrayAMDX, Op.TypeTaskSequenceALTERA],
    range(Op.TypeVmeImageINTEL, Op.TypeAvcSicResultINTEL),
  );
  say(declared, [Op.ConstantStringAMDX, Op.SpecConstantStringAMDX, Op.ConstantFunctionPointerINTEL]);
  say(OpClass.OnlyGlobal, [Op.Function, Op.FunctionParameter, Op.Label]);
  // spirv-val wants pipe storage inside a function, and the specification outside.
  say(OpClass.MayBeGlobal, [Op.Undef, Op.PoisonKHR, Op.Variable, Op.UntypedVariableKHR, Op.ConstantPipeStorage]);
  say(OpClass.MayBeGlobal | OpClass.TakesAnyId, [
    ...[Op.AsmTargetINTEL, Op.AsmINTEL, Op.SamplerImageAddressingModeNV],
    ...[Op.AliasDomainDeclINTEL, Op.AliasScopeDeclINTEL, Op.AliasScopeListDeclINTEL],
  ]);
}

function sayComputations(say: Say<OpClass>): void {
  const integerComparisons = range(Op.IEqual, Op.SLessThanEqual);
  const floatComparisons = range(Op.FOrdEqual, Op.FUnordGreaterThanEqual);
  say(OpClass.IntegerComparison, integerComparisons);
  say(OpClass.FloatComparison, floatComparisons);
  say(OpClass.Move, range(Op.VectorExtractDynamic, Op.CopyObject), [Op.CopyLogical]);
  say(
    OpClass.Lanewise | OpClass.Cheap,
    range(Op.ConvertSToF, Op.FConvert),
    range(Op.SNegate, Op.FMul),
    range(Op.IsNan, Op.Select),
    integerComparisons,
    floatComparisons,
    range(Op.ShiftRightLogical, Op.Not),
    range(Op.GlslRound, Op.GlslDegrees),
    range(Op.GlslFMin, Op.GlslStep),
    [Op.VectorTimesScalar, Op.GlslFma, Op.GlslNMin, Op.GlslNMax, Op.GlslNClamp],
  );
  say(
    OpClass.Lanewise,
    [Op.ConvertFToU, Op.ConvertFToS, Op.QuantizeToF16, Op.GlslSmoothStep],
    range(Op.UDiv, Op.FMod),
    range(Op.GlslSin, Op.GlslInverseSqrt),
  );
  say(OpClass.Cheap, [Op.Any, Op.All], range(Op.BitFieldInsert, Op.BitCount));
  // `FMin` and `FMax` are left out: given a NaN, a device may always return the same one of their operands.
  say(
    OpClass.Commutative,
    [Op.IAdd, Op.IMul, Op.FAdd, Op.FMul, Op.Dot, Op.BitwiseAnd, Op.BitwiseOr, Op.BitwiseXor],
    [Op.LogicalAnd, Op.LogicalOr, Op.LogicalEqual, Op.LogicalNotEqual, Op.IEqual, Op.INotEqual],
    range(Op.FOrdEqual, Op.FUnordNotEqual),
    [Op.GlslUMin, Op.GlslUMax, Op.GlslSMin, Op.GlslSMax],
  );
}
