import {
  Capability,
  constantIndex,
  Dim,
  ImageFormat,
  ImageOperands,
  type Instruction,
  isConstant,
  isSigned,
  Op,
  pointeeOf,
  StorageClass,
} from "@spirvana/ir";
import { span } from "../../model/queries.js";
import * as is from "../../model/shapes.js";
import { Stage } from "../../model/stages.js";
import { type On, signature, type Validation } from "../../model/validation.js";
import { type Access, accessOf, checkImageOperands, takesNarrowOperands } from "./image-operands.js";
import { ADDRESSED, axesOf, checkFormat, type Image, imageOf, limitImage, MIPPED } from "./image-types.js";

const ATOMIC_FORMATS: readonly ImageFormat[] = [
  ImageFormat.R32f,
  ImageFormat.R32i,
  ImageFormat.R32ui,
  ImageFormat.R64i,
  ImageFormat.R64ui,
];

const FOUR_LANES: is.Shape = is.vector(is.number, 4);
const FLOATS: is.Shape = is.lanes(is.f32);
const INTEGERS: is.Shape = is.lanes(is.i32);
const NUMBERS: is.Shape = is.lanes(is.either(is.f32, is.i32));
const SPARSE: is.Shape = is.shape(
  "struct of an integer and a texel",
  (type): boolean => type.op === Op.TypeStruct && type.argCount === 2 && type.arg0.op === Op.TypeInt,
);

/** The instructions that read, write and ask about images. */
export function defineImages(on: On): void {
  const { anything, i32 } = is;
  const accesses = [
    ...span(Op.ImageSampleImplicitLod, Op.ImageWrite),
    ...span(Op.ImageSparseSampleImplicitLod, Op.ImageSparseDrefGather),
    Op.ImageSparseRead,
  ];
  on(accesses, checkAccess);
  on(span(Op.ImageSparseSampleProjImplicitLod, Op.ImageSparseSampleProjDrefExplicitLod), (inst, v): void =>
    v.report(inst, "reserved-opcode"),
  );
  on([Op.SampledImage], checkSampledImage);
  on([Op.ImageTexelPointer, Op.UntypedImageTexelPointerEXT], checkTexelPointer);
  on([Op.ImageQuerySizeLod, Op.ImageQuerySize], signature(anything, [anything, i32], checkSize));
  on([Op.ImageQueryLod], signature(is.vector(is.float, 2), [], checkLod));
  on(
    [Op.ImageQueryLevels, Op.ImageQuerySamples, Op.ImageQueryFormat, Op.ImageQueryOrder],
    signature(is.int, [], checkCount),
  );
  const image = is.declaredBy(Op.TypeImage);
  on([Op.ColorAttachmentReadEXT], signature(is.lanes(is.number), [image, i32], checkAttachment));
  on([Op.DepthAttachmentReadEXT], signature(is.f32, [i32]));
  on([Op.StencilAttachmentReadEXT], signature(i32, [i32]));
}

function checkAccess(inst: Instruction, v: Validation): void {
  const access = accessOf(inst.op);
  const image = imageOf(inst.arg0.valueType);
  if (access.isSparse && !v.expect(inst, inst, SPARSE)) return;
  const texel =
    access.kind === "Write" ? inst.arg(2).valueType : access.isSparse ? inst.valueType.arg1 : inst.valueType;
  checkTexel(inst, access, image, texel, v);
  checkImage(inst, access, image, v);
  checkCoordinate(inst, access, image, v);
  if (access.hasDref) v.expect(inst, inst.arg(2), is.f32);
  else if (access.kind === "Gather")
    v.expect(inst, inst.arg(2), v.isVulkan ? is.constant(is.i32) : is.i32, "OpImageGather-04664");
  checkImageOperands(inst, access, image, v);
  const [mask = 0] = inst.literals;
  const signed =
    (mask & ImageOperands.SignExtend) !== 0 || (!(mask & ImageOperands.ZeroExtend) && isSigned(image.sampledType));
  if (v.isVulkan) checkFormat(inst, image, signed, v);
}

function checkTexel(
  inst: Instruction,
  { kind, hasDref }: Access,
  image: Image,
  texel: Instruction,
  v: Validation,
): void {
  let wanted = FOUR_LANES;
  if (kind === "Sample" && hasDref) wanted = is.number;
  else if (kind === "Read" && v.isOpenCl) wanted = image.Depth === 1 ? is.float : FOUR_LANES;
  else if (kind === "Write" || (kind === "Read" && !v.isVulkan)) wanted = is.lanes(is.number);
  if (!wanted.fits(texel, v.module)) {
    v.report(inst, "texel-type", {
      found: texel,
      expected: is.described(wanted),
      vuid: kind === "Read" ? "Result-04780" : "",
    });
  } else if (image.sampledType.op !== Op.TypeVoid || hasDref) {
    v.expectSame(inst, "each lane of its texel", is.componentOf(texel), image.sampledType);
  }
}

function checkImage(
  inst: Instruction,
  { kind, hasDref, isProjective, isSparse }: Access,
  image: Image,
  v: Validation,
): void {
  const { Dim: dim } = image;
  if (kind === "Read" || kind === "Write") {
    limitImage(inst, image, "Sampled", [0, 2], v);
    if (kind === "Read" && !isSparse && dim === Dim.SubpassData)
      v.onlyIn(inst, Stage.Fragment, "reading an input attachment");
    else limitImage(inst, image, "Dim", ADDRESSED, v);
    checkStorageImage(inst, kind === "Read", image, v);
  } else if (kind === "Fetch") {
    limitImage(inst, image, "Sampled", [1], v);
    limitImage(inst, image, "Dim", [Dim.Dim1D, Dim.Dim2D, Dim.Dim3D, Dim.Rect, Dim.Buffer], v);
  } else limitImage(inst, image, "MS", [0], v);
  if (kind === "Gather") limitImage(inst, image, "Dim", [Dim.Dim2D, Dim.Cube, Dim.Rect], v);
  else if (hasDref && v.isVulkan) limitImage(inst, image, "Dim", [Dim.Dim1D, Dim.Dim2D, Dim.Cube], v, "OpImage-04777");
  if (!isProjective) return;
  limitImage(inst, image, "Dim", [Dim.Dim1D, Dim.Dim2D, Dim.Dim3D, Dim.Rect], v);
  limitImage(inst, image, "Arrayed", [0], v);
}

function checkStorageImage(inst: Instruction, reads: boolean, image: Image, v: Validation): void {
  const { Dim: dim, Arrayed: isArrayed } = image;
  if (v.isVulkan && image.Format === ImageFormat.Unknown && dim !== Dim.SubpassData) {
    const capability = reads ? Capability.StorageImageReadWithoutFormat : Capability.StorageImageWriteWithoutFormat;
    v.need(inst, "an image with no format", capability);
  }
  if (image.Sampled !== 2) return;
  const what = "this kind of storage image";
  if (dim === Dim.Dim1D) v.need(inst, what, Capability.Image1D);
  if (dim === Dim.Rect) v.need(inst, what, Capability.ImageRect);
  if (dim === Dim.Buffer) v.need(inst, what, Capability.ImageBuffer);
  if (dim === Dim.Cube && isArrayed) v.need(inst, what, Capability.ImageCubeArray);
  if (image.MS && isArrayed) v.need(inst, what, Capability.ImageMSArray);
}

function checkCoordinate(inst: Instruction, { kind, isProjective, lod }: Access, image: Image, v: Validation): void {
  const isStorage = kind === "Read" || kind === "Write";
  const wanted =
    kind === "Fetch" ? INTEGERS : isStorage || (lod === "Explicit" && v.has(Capability.Kernel)) ? NUMBERS : FLOATS;
  // The faces of a storage cube count among its layers.
  const needed = isStorage && image.Dim === Dim.Cube ? 3 : axesOf(image) + image.Arrayed + Number(isProjective);
  expectCoordinate(inst, wanted, needed, v);
  if (v.isVulkan && image.Dim === Dim.SubpassData && !isOrigin(inst.arg1))
    v.report(inst, "subpass-coordinate", { coordinate: inst.arg1 });
}

function isOrigin(coordinate: Instruction): boolean {
  return isConstant(coordinate) && coordinate.everyArg((lane): boolean => constantIndex(lane) === 0);
}

function expectCoordinate(inst: Instruction, wanted: is.Shape, needed: number, v: Validation): void {
  const coordinate = inst.arg1;
  if (!takesNarrowOperands(v)) v.expect(inst, coordinate, wanted);
  const found = is.lanesOf(coordinate.valueType) ?? needed;
  if (found < needed) v.report(inst, "short-coordinate", { coordinate, found, needed });
}

function checkSampledImage(inst: Instruction, v: Validation): void {
  const [given, wrapped] = [imageOf(inst.arg0.valueType), imageOf(inst.valueType)];
  v.expectSame(inst, "its image's sampled type", given.sampledType, wrapped.sampledType);
  for (const property of ["Dim", "Arrayed", "MS", "Sampled", "Format"] as const)
    limitImage(inst, given, property, [wrapped[property]], v);
  for (const use of inst.uses()) {
    const { op } = use.user;
    if (op === Op.ReturnValue) v.report(use.user, "sampled-image-use", { operand: inst });
  }
}

function checkTexelPointer(inst: Instruction, v: Validation): void {
  const at = inst.op === Op.ImageTexelPointer ? 0 : 1;
  const type = at === 0 ? pointeeOf(inst.arg0.valueType) : inst.arg0;
  const halves = is.vector(is.f16, 2, 4);
  const texel = is.pointer(is.either(is.number, is.nothing, halves), StorageClass.Image);
  if (!v.expect(inst, inst, texel) || type === null || !v.expectType(inst, type, is.declaredBy(Op.TypeImage))) return;
  const image = imageOf(type);
  const pointee = pointeeOf(inst.valueType);
  const isPacked = pointee !== null && is.isVector(pointee) && v.has(Capability.AtomicFloat16VectorNV);
  if (!isPacked) v.expectSame(inst, "what it points at", pointee, image.sampledType);
  limitImage(inst, image, "Dim", ADDRESSED, v);
  if (v.isVulkan && !isPacked) limitImage(inst, image, "Format", ATOMIC_FORMATS, v, "OpImageTexelPointer-04658");
  const [coordinate, sample] = [inst.arg(at + 1), inst.arg(at + 2)];
  if (!v.expect(inst, coordinate, INTEGERS)) return;
  v.expectCount(inst, "its coordinates", is.lanesOf(coordinate.valueType), Math.min(axesOf(image) + image.Arrayed, 3));
  if (image.MS === 0 && constantIndex(sample) !== 0) v.report(inst, "texel-sample", { sample });
}

function checkSize(inst: Instruction, v: Validation): void {
  const image = imageOf(inst.arg0.valueType);
  if (inst.op === Op.ImageQuerySizeLod) {
    checkMipped(inst, image, v);
    limitImage(inst, image, "MS", [0], v);
  } else {
    limitImage(inst, image, "Dim", ADDRESSED, v);
    if (MIPPED.includes(image.Dim) && !image.MS) limitImage(inst, image, "Sampled", [0, 2], v);
  }
  const axes = image.Dim === Dim.Cube ? 2 : axesOf(image);
  v.expectCount(inst, "its result's lanes", is.lanesOf(inst.valueType), axes + image.Arrayed);
}

function checkMipped(inst: Instruction, image: Image, v: Validation): void {
  limitImage(inst, image, "Dim", MIPPED, v);
  if (v.isVulkan) limitImage(inst, image, "Sampled", [1], v, "OpImageQuerySizeLod-04659");
}

function checkLod(inst: Instruction, v: Validation): void {
  const image = imageOf(inst.arg0.valueType);
  checkMipped(inst, image, v);
  expectCoordinate(inst, v.has(Capability.Kernel) ? NUMBERS : FLOATS, axesOf(image), v);
}

function checkCount(inst: Instruction, v: Validation): void {
  const image = imageOf(inst.arg0.valueType);
  if (inst.op === Op.ImageQueryLevels) checkMipped(inst, image, v);
  else if (inst.op === Op.ImageQuerySamples) {
    limitImage(inst, image, "Dim", [Dim.Dim2D], v);
    limitImage(inst, image, "MS", [1], v);
  } else limitImage(inst, image, "Dim", [...ADDRESSED, Dim.SubpassData], v);
}

function checkAttachment(inst: Instruction, v: Validation): void {
  const image = imageOf(inst.arg0.valueType);
  limitImage(inst, image, "Dim", [Dim.TileImageDataEXT], v);
  v.expectSame(inst, "each lane of its texel", is.componentOf(inst.valueType), image.sampledType);
}
