import { Capability, Dim, ImageFormat, type Instruction, Op, widthOf } from "@spirvana/ir";
import { enumerantName } from "@spirvana/ir/internal";
import * as is from "../../model/shapes.js";
import type { On, Validation } from "../../model/validation.js";

/** The operands of an `OpTypeImage`, under the specification's names. */
export interface Image {
  readonly sampledType: Instruction;
  readonly Dim: Dim;
  readonly Depth: number;
  readonly Arrayed: number;
  readonly MS: number;
  readonly Sampled: number;
  readonly Format: ImageFormat;
}

type Property = Exclude<keyof Image, "sampledType">;

/** The image that an image type or a sampled image type describes. */
export function imageOf(type: Instruction): Image {
  const image = type.op === Op.TypeSampledImage ? type.arg0 : type;
  return {
    sampledType: image.arg0,
    Dim: image.literal(0),
    Depth: image.literal(1),
    Arrayed: image.literal(2),
    MS: image.literal(3),
    Sampled: image.literal(4),
    Format: image.literal(5),
  };
}

/** Requires a property of the image that an instruction declares or works on to be one of some values. */
export function limitImage(
  inst: Instruction,
  image: Image,
  property: Property,
  allowed: readonly number[],
  v: Validation,
  vuid: string = "",
): void {
  if (allowed.includes(image[property])) return;
  const name = (value: number): string => enumerantName(property === "Format" ? "ImageFormat" : property, value);
  v.report(inst, "image-property", { property, found: name(image[property]), allowed: allowed.map(name), vuid });
}

/** The dimensions that have levels of detail. */
export const MIPPED: readonly Dim[] = [Dim.Dim1D, Dim.Dim2D, Dim.Dim3D, Dim.Cube];
/** Every dimension but those of attachments. */
export const ADDRESSED: readonly Dim[] = [...MIPPED, Dim.Rect, Dim.Buffer];

/** The coordinates within one layer. */
export function axesOf({ Dim: dim }: Image): number {
  return dim === Dim.Dim1D || dim === Dim.Buffer ? 1 : dim === Dim.Dim3D || dim === Dim.Cube ? 3 : 2;
}

export function defineImageTypes(on: On): void {
  on([Op.TypeImage], checkImage);
  on([Op.TypeSampledImage], (type, v): void => {
    const image = imageOf(type);
    limitImage(type, image, "Sampled", [0, 1], v, "OpTypeSampledImage-06671");
    if (v.module.version >= 0x10600) limitImage(type, image, "Dim", [...MIPPED, Dim.Rect], v);
  });
}

const VULKAN_TEXELS: is.Shape = is.either(is.f32, is.i32, is.integer(64));

function checkImage(type: Instruction, v: Validation): void {
  const image = imageOf(type);
  const { sampledType, Dim: dim } = image;
  const limit = (property: Property, allowed: readonly number[], vuid?: string): void =>
    limitImage(type, image, property, allowed, v, vuid);
  const isAttachment = dim === Dim.SubpassData || dim === Dim.TileImageDataEXT;
  limit("Depth", dim === Dim.TileImageDataEXT ? [0] : [0, 1, 2]);
  limit("MS", v.isOpenCl ? [0] : [0, 1]);
  if (isAttachment) {
    limit("Sampled", [2], "OpTypeImage-06214");
    limit("Format", [ImageFormat.Unknown]);
  } else limit("Sampled", v.isVulkan ? [1, 2] : v.isOpenCl ? [0] : [0, 1, 2], "OpTypeImage-04657");
  const isFlat =
    dim === Dim.TileImageDataEXT || (dim === Dim.SubpassData && v.isVulkan) || (v.isOpenCl && dim > Dim.Dim2D);
  limit("Arrayed", isFlat ? [0] : [0, 1], "OpTypeImage-06214");
  if (sampledType.op === Op.TypeInt && widthOf(sampledType) === 64)
    v.need(type, "64-bit texels", Capability.Int64ImageEXT);
  if (image.MS === 1 && image.Sampled === 2 && !isAttachment) {
    v.need(type, "a multisampled storage image", Capability.StorageImageMultisample);
  }
  if (dim === Dim.TileImageDataEXT) v.expectType(type, sampledType, is.number);
  if (v.isOpenCl) {
    v.expectType(type, sampledType, is.nothing);
    if (type.literals.length < 7) v.report(type, "image-access-qualifier");
  }
  if (!v.isVulkan) return;
  const isHalf = is.f16.fits(sampledType, v.module) && v.module.extensions.has("SPV_AMD_gpu_shader_half_float_fetch");
  if (!isHalf) v.expectType(type, sampledType, VULKAN_TEXELS, "OpTypeImage-04656");
  checkFormat(type, image, undefined, v);
}

/** In Vulkan, texels are what an image's format says that they are. Only an access, which gives `signed`, has a sign. */
export function checkFormat(inst: Instruction, image: Image, signed: boolean | undefined, v: Validation): void {
  const { Format: format, sampledType: type } = image;
  if (format === ImageFormat.Unknown || type.op === Op.TypeVoid) return;
  const name = enumerantName("ImageFormat", format);
  const fits =
    signed === undefined
      ? name.endsWith("i") === (type.op === Op.TypeInt) && name.includes("64") === (widthOf(type) === 64)
      : type.op !== Op.TypeInt || !name.endsWith("i") || name.endsWith("ui") !== signed;
  if (!fits)
    v.report(inst, "image-format", {
      format: name,
      found: signed === undefined ? type : signed ? "signed" : "unsigned",
    });
}
