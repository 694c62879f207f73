import {
  type Annotation,
  BuiltIn,
  Capability,
  constantIndex,
  Decoration,
  FPFastMathMode,
  FPRoundingMode,
  hasDecoration,
  type Instruction,
  isArrayType,
  isPointerType,
  isVariable,
  MemoryModel,
  Op,
  StorageClass,
  storageOf,
  WHOLE,
} from "@spirvana/ir";
import { Holds } from "../../model/contents.js";
import {
  decorationName,
  elementHeldBy,
  heldBy,
  isConstantInstruction,
  isMemoryObject,
  isPointer,
  span,
  storageName,
} from "../../model/queries.js";
import * as is from "../../model/shapes.js";
import { Stage } from "../../model/stages.js";
import type { Validation } from "../../model/validation.js";
import { checkExecutionScope } from "../memory/scopes.js";

/** What a decoration may be put on. */
interface Target {
  readonly name: string;
  accepts(target: Instruction, annotation: Annotation, v: Validation): boolean;
}

type Further = (target: Instruction, annotation: Annotation, v: Validation) => void;

interface Row {
  readonly target: Target;
  readonly onMembers: boolean;
  readonly further: Further | undefined;
}

const target = (name: string, accepts: Target["accepts"]): Target => ({ name, accepts });
const opcodes = (name: string, ops: readonly Op[]): Target => target(name, ({ op }): boolean => ops.includes(op));

const ANYTHING: Target = target("anything", (): boolean => true);
const MEMBER: Target = target("a member of a struct", (): boolean => false);
const STRUCT: Target = opcodes("a struct type", [Op.TypeStruct]);
const VARIABLE: Target = target("a variable", isVariable);
const MEMORY: Target = target(
  "a variable or a pointer parameter",
  (inst): boolean => (isMemoryObject(inst) || inst.op === Op.RawAccessChainNV) && isPointer(inst),
);
const OBJECT: Target = target("a value", ({ type }): boolean => type !== null && type.op !== Op.TypeVoid);
const NO_TYPE: Target = target(
  "what is not a type",
  ({ type, op }): boolean => type !== null || op === Op.Label || op === Op.TypeStruct,
);
const STRIDED: Target = target(
  "an array or pointer type",
  (type): boolean => isArrayType(type) || isPointerType(type) || type.op === Op.TypeNodePayloadArrayAMDX,
);
const SPECIALIZED: Target = opcodes("a scalar specialization constant", [
  ...span(Op.SpecConstantTrue, Op.SpecConstant),
  Op.SpecConstantDataKHR,
]);
const WRAPPING: Target = target(
  "integer arithmetic that can wrap",
  ({ op }): boolean =>
    op >= Op.GlslRound || [Op.IAdd, Op.ISub, Op.IMul, Op.ShiftLeftLogical, Op.SNegate, Op.ExtInst].includes(op),
);
const BUILT_IN: Target = target("a variable, or a constant for WorkgroupSize", (inst, { literals }, v): boolean =>
  literals[0] === BuiltIn.WorkgroupSize && v.isShader
    ? isConstantInstruction(inst) || isVariable(inst)
    : isVariable(inst),
);
const CONVERSION: Target = target(
  "a conversion to or from a float",
  ({ op }): boolean => (op >= Op.ConvertFToU && op <= Op.ConvertUToF) || op === Op.FConvert,
);
const DESCRIPTORS: Target = target(
  "an array of descriptors",
  (type, _, v): boolean => isArrayType(type) && (v.holds(type) & Holds.Descriptor) !== 0,
);

const INTERPOLATIONS: readonly Decoration[] = [
  Decoration.Flat,
  Decoration.NoPerspective,
  Decoration.Sample,
  Decoration.Centroid,
];

const IN_INTERFACE: Further = storedIn(
  "Location-06672",
  ...[StorageClass.Input, StorageClass.Output, StorageClass.TileImageEXT, StorageClass.ShaderRecordBufferKHR],
  ...[StorageClass.RayPayloadKHR, StorageClass.IncomingRayPayloadKHR, StorageClass.HitAttributeKHR],
  ...[StorageClass.CallableDataKHR, StorageClass.IncomingCallableDataKHR],
  ...[StorageClass.HitObjectAttributeNV, StorageClass.HitObjectAttributeEXT],
);

const IN_DESCRIPTOR: Further = storedIn(
  "DescriptorSet-06491",
  ...[StorageClass.UniformConstant, StorageClass.Uniform, StorageClass.StorageBuffer, StorageClass.TileAttachmentQCOM],
);

const ROWS: ReadonlyMap<Decoration, Row> = new Map(
  (
    [
      [[Decoration.RelaxedPrecision], NO_TYPE, true],
      [[Decoration.SpecId], SPECIALIZED, false],
      [[Decoration.Block, Decoration.BufferBlock, Decoration.CPacked], STRUCT, false],
      [[Decoration.GLSLShared, Decoration.GLSLPacked], STRUCT, false, checkNotVulkan],
      [[Decoration.RowMajor, Decoration.ColMajor, Decoration.MatrixStride], MEMBER, true],
      [[Decoration.ArrayStride], STRIDED, false],
      [[Decoration.ArrayStrideIdEXT], DESCRIPTORS, false, checkIdLayout],
      [[Decoration.OffsetIdEXT], ANYTHING, true, checkIdLayout],
      [[Decoration.BuiltIn], BUILT_IN, true],
      [[...INTERPOLATIONS], MEMORY, true, storedIn("Flat-04670", StorageClass.Input, StorageClass.Output)],
      [
        [Decoration.Patch, Decoration.Stream, Decoration.XfbBuffer, Decoration.XfbStride, Decoration.Restrict],
        MEMORY,
        true,
      ],
      [[Decoration.Aliased, Decoration.RestrictPointer, Decoration.AliasedPointer], MEMORY, false],
      [[Decoration.Volatile, Decoration.Coherent], MEMORY, true, checkMemoryModel],
      [[Decoration.NonWritable, Decoration.NonReadable], MEMORY, true, checkAccess],
      [[Decoration.Location], VARIABLE, true, checkLocated],
      [[Decoration.Component], MEMORY, true, checkLocated],
      [[Decoration.Invariant], VARIABLE, true],
      [[Decoration.Constant], VARIABLE, false],
      [[Decoration.Index], VARIABLE, false, storedIn("", StorageClass.Output)],
      [[Decoration.PerVertexKHR], ANYTHING, true, storedIn("PerVertexKHR-06777", StorageClass.Input)],
      [
        [Decoration.InputAttachmentIndex],
        VARIABLE,
        false,
        storedIn("InputAttachmentIndex-06678", StorageClass.UniformConstant),
      ],
      [[Decoration.Binding, Decoration.DescriptorSet], VARIABLE, false, IN_DESCRIPTOR],
      [[Decoration.Uniform], OBJECT, true],
      [
        [Decoration.UniformId],
        OBJECT,
        false,
        (inst, { ids }, v): void => checkExecutionScope(inst, ids[0] as Instruction, v),
      ],
      [[Decoration.NoSignedWrap, Decoration.NoUnsignedWrap], WRAPPING, false],
      [[Decoration.FPRoundingMode], CONVERSION, false, checkRounding],
      [[Decoration.FPFastMathMode, Decoration.NoContraction], ANYTHING, false, checkFloatControl],
      [
        [Decoration.SaturatedConversion, Decoration.FuncParamAttr, Decoration.LinkageAttributes, Decoration.NonUniform],
        ANYTHING,
        false,
      ],
      [
        [
          Decoration.Alignment,
          Decoration.AlignmentId,
          Decoration.MaxByteOffset,
          Decoration.MaxByteOffsetId,
          Decoration.CounterBuffer,
        ],
        ANYTHING,
        false,
      ],
    ] satisfies [Decoration[], Target, onMembers: boolean, Further?][]
  ).flatMap(([kinds, target, onMembers, further]): [Decoration, Row][] =>
    kinds.map((kind): [Decoration, Row] => [kind, { target, onMembers, further }]),
  ),
);

/** Groups of decorations of which a target may have only one. */
const EXCLUSIVE: ReadonlyMap<Decoration, Decoration> = new Map(
  [
    [Decoration.RowMajor, Decoration.ColMajor],
    [Decoration.Block, Decoration.BufferBlock],
    [Decoration.Offset, Decoration.OffsetIdEXT],
    [Decoration.ArrayStride, Decoration.ArrayStrideIdEXT],
    [Decoration.Restrict, Decoration.Aliased],
    [Decoration.RestrictPointer, Decoration.AliasedPointer],
    [Decoration.FPFastMathMode, Decoration.NoContraction],
  ].flatMap((group): [Decoration, Decoration][] =>
    group.map((kind): [Decoration, Decoration] => [kind, group[0] as Decoration]),
  ),
);

/** The decorations of one instruction: where each stands, how it is spelled, and how they go together. */
export function checkDecorations(inst: Instruction, v: Validation): void {
  const { decorations } = inst;
  for (let i = 0; i < decorations.length; i++) {
    const annotation = decorations[i] as Annotation;
    const { kind, member, op, ids } = annotation;
    if ((ids.length !== 0) !== (op === Op.DecorateId || op === Op.MemberDecorateIdEXT)) {
      v.report(inst, "decoration-spelling", { decoration: decorationName(kind) });
    }
    for (let j = 0; j < ids.length; j++) {
      const operand = ids[j] as Instruction;
      if (operand.wordOffset >= inst.wordOffset && kind !== Decoration.CounterBuffer) {
        v.report(inst, "decoration-order", { decoration: decorationName(kind), operand });
      }
    }
    const row = ROWS.get(kind);
    if (row === undefined) continue;
    if (member === WHOLE ? row.target.accepts(inst, annotation, v) : row.onMembers) row.further?.(inst, annotation, v);
    else v.report(inst, "decoration-target", { decoration: decorationName(kind), expected: row.target.name });
  }
  if (decorations.length > 1) checkExclusive(inst, v);
}

function checkExclusive(inst: Instruction, v: Validation): void {
  const seen = new Map<number, Decoration>();
  for (const { kind, member } of inst.decorations) {
    if (MAY_REPEAT.includes(kind)) continue;
    const key = (member + 1) * 0x10000 + (EXCLUSIVE.get(kind) ?? kind);
    const earlier = seen.get(key);
    seen.set(key, kind);
    if (earlier === undefined) continue;
    const where = member === WHOLE ? "itself" : `member ${member}`;
    const [first, second] = [decorationName(earlier), decorationName(kind)];
    if (earlier === kind) v.report(inst, "repeated-decoration", { decoration: first, where });
    else v.report(inst, "decoration-conflict", { first, second, where });
  }
}

const MAY_REPEAT: readonly Decoration[] = [Decoration.FuncParamAttr, Decoration.UserSemantic];

/** In Vulkan, the decoration is for variables of these storage classes alone. */
function storedIn(vuid: string, ...classes: StorageClass[]): Further {
  return (inst, { kind }, v): void => {
    if (!v.isVulkan || !isPointer(inst) || classes.includes(storageOf(inst))) return;
    v.report(inst, "decoration-storage", {
      decoration: decorationName(kind),
      expected: classes.map(storageName),
      vuid,
    });
  };
}

function checkLocated(inst: Instruction, annotation: Annotation, v: Validation): void {
  if (annotation.kind !== Decoration.Component || !isPointer(inst)) IN_INTERFACE(inst, annotation, v);
  else if (storageOf(inst) !== StorageClass.Input && storageOf(inst) !== StorageClass.Output) {
    v.report(inst, "decoration-storage", {
      decoration: "Component",
      expected: ["Input", "Output"],
      vuid: "Location-06672",
    });
  }
}

function checkNotVulkan(inst: Instruction, { kind }: Annotation, v: Validation): void {
  if (v.isVulkan) v.report(inst, "decoration-not-vulkan", { decoration: decorationName(kind) });
}

function checkMemoryModel(inst: Instruction, { kind }: Annotation, v: Validation): void {
  if (v.module.memoryModel !== MemoryModel.Vulkan) return;
  v.report(inst, "decoration-memory-model", { decoration: decorationName(kind) });
}

function checkIdLayout(inst: Instruction, { kind, ids: [value] }: Annotation, v: Validation): void {
  if (value === undefined || !v.expect(inst, value, is.i32)) return;
  if (kind === Decoration.ArrayStrideIdEXT && constantIndex(value) === 0) v.report(inst, "zero-stride");
}

function checkAccess(inst: Instruction, { kind, member }: Annotation, v: Validation): void {
  if (member !== WHOLE || inst.op === Op.RawAccessChainNV) return;
  const storage = storageOf(inst);
  const element = elementHeldBy(inst);
  const isLocal = storage === StorageClass.Function || storage === StorageClass.Private;
  const fits =
    inst.op === Op.BufferPointerEXT
      ? storage !== StorageClass.Uniform || kind !== Decoration.NonWritable
      : element === null ||
        element.op === Op.TypeTensorARM ||
        (element.op === Op.TypeImage && element.literal(4) !== 1) ||
        storage === StorageClass.StorageBuffer ||
        (storage === StorageClass.Uniform && (v.holds(element) & Holds.Block) !== 0) ||
        (isLocal && kind === Decoration.NonWritable && isVariable(inst) && v.module.version >= 0x10400);
  if (fits) return;
  const expected = "a storage image, a tensor or a buffer";
  v.report(inst, "decoration-target", { decoration: decorationName(kind), expected });
}

const ROUNDED_STORAGE: readonly StorageClass[] = [
  StorageClass.StorageBuffer,
  StorageClass.PhysicalStorageBuffer,
  StorageClass.Uniform,
  StorageClass.Output,
];

function checkRounding(inst: Instruction, { literals: [mode] }: Annotation, v: Validation): void {
  if (v.isVulkan && mode !== FPRoundingMode.RTE && mode !== FPRoundingMode.RTZ) v.report(inst, "rounding-mode");
  if (!v.isShader || v.has(Capability.Kernel)) return;
  for (const user of inst.users()) {
    if (user.op === Op.FConvert || user.op === Op.ExtInst) continue;
    const isStored = user.op === Op.Store && ROUNDED_STORAGE.includes(storageOf(user.arg0));
    if (!isStored || !(v.holds(heldBy(user.arg0) ?? inst.type) & Holds.Bits16)) v.report(inst, "rounded-use", { user });
  }
}

function checkFloatControl(inst: Instruction, { kind, literals: [mask = 0] }: Annotation, v: Validation): void {
  checkFastMath(inst, mask, v);
  const isOld = kind === Decoration.NoContraction || mask & FPFastMathMode.Fast;
  if (isOld && v.stagesOf(inst) & Stage.WithFastMathDefault) {
    v.report(inst, "fast-math-default", { what: kind === Decoration.NoContraction ? "NoContraction" : "Fast" });
  }
}

export function checkFastMath(inst: Instruction, mask: number, v: Validation): void {
  const needed = FPFastMathMode.AllowContract | FPFastMathMode.AllowReassoc;
  if (mask & FPFastMathMode.AllowTransform && (mask & needed) !== needed) v.report(inst, "allow-transform");
}

export function isInterpolated(variable: Instruction): boolean {
  return INTERPOLATIONS.some((kind): boolean => hasDecoration(variable, kind));
}
