import { Capability, Dim, ImageOperands, type Instruction, isSigned, type Op, opName } from "@spirvana/ir";
import { enumerantName } from "@spirvana/ir/internal";
import { isPowerOfTwo } from "../../model/queries.js";
import * as is from "../../model/shapes.js";
import type { Validation } from "../../model/validation.js";
import { checkMemoryScope } from "../memory/scopes.js";
import { axesOf, type Image, limitImage, MIPPED } from "./image-types.js";

/** How an instruction reaches an image, which its name spells out. */
export interface Access {
  readonly kind: "Sample" | "Fetch" | "Gather" | "Read" | "Write";
  readonly lod: "Implicit" | "Explicit" | undefined;
  readonly isSparse: boolean;
  readonly isProjective: boolean;
  readonly hasDref: boolean;
}

const accesses = new Map<Op, Access>();

export function accessOf(op: Op): Access {
  let access = accesses.get(op);
  if (access === undefined) {
    const name = opName(op);
    access = {
      kind: /Sample|Fetch|Gather|Read|Write/.exec(name)?.[0] as Access["kind"],
      lod: /Implicit|Explicit/.exec(name)?.[0] as Access["lod"],
      isSparse: name.includes("Sparse"),
      isProjective: name.includes("Proj"),
      hasDref: name.includes("Dref"),
    };
    accesses.set(op, access);
  }
  return access;
}

/** Whether coordinates and operands may be 16 bits wide. */
export function takesNarrowOperands({ module }: Validation): boolean {
  return module.extensions.has("SPV_AMD_gpu_shader_half_float_fetch");
}

/** One use of an image, as an operand's row sees it. */
interface Use extends Access {
  readonly mask: number;
  readonly image: Image;
  readonly v: Validation;
}

interface Row {
  readonly bit: ImageOperands;
  /** Whether the instruction may have the operand. */
  allowed(use: Use): unknown;
  /** The shapes of its ids. */
  ids(use: Use): is.Shape[];
  /** What it asks of the image. */
  readonly image?: "mipped" | "flat";
}

const across = ({ image }: Use, lane: is.Shape): is.Shape =>
  axesOf(image) === 1 ? lane : is.vector(lane, axesOf(image));
const amdGather = ({ kind, v }: Use): boolean => kind === "Gather" && v.has(Capability.ImageGatherBiasLodAMD);
const amdStorage = ({ kind, v }: Use): boolean =>
  (kind === "Read" || kind === "Write") && (v.has(Capability.ImageReadWriteLodAMD) || v.has(Capability.ImageMipmap));
const always = (): boolean => true;

/** In the order of their bits, which is that of their ids. */
const ROWS: readonly Row[] = [
  {
    bit: ImageOperands.Bias,
    allowed: (use): boolean => use.lod === "Implicit" || amdGather(use),
    ids: (): is.Shape[] => [is.f32],
    image: "mipped",
  },
  {
    bit: ImageOperands.Lod,
    allowed: (use): boolean => use.lod === "Explicit" || use.kind === "Fetch" || amdGather(use) || amdStorage(use),
    ids: ({ kind }): is.Shape[] => [kind === "Sample" || kind === "Gather" ? is.f32 : is.i32],
    image: "mipped",
  },
  {
    bit: ImageOperands.Grad,
    allowed: ({ lod, mask }): boolean => lod === "Explicit" && !(mask & ImageOperands.Lod),
    ids: (use): is.Shape[] => [across(use, is.f32), across(use, is.f32)],
  },
  {
    bit: ImageOperands.ConstOffset,
    allowed: ({ v }): boolean => !v.isOpenCl,
    ids: (use): is.Shape[] => [is.constant(across(use, is.i32))],
    image: "flat",
  },
  { bit: ImageOperands.Offset, allowed: always, ids: (use): is.Shape[] => [across(use, is.i32)], image: "flat" },
  {
    bit: ImageOperands.ConstOffsets,
    allowed: ({ kind }): boolean => kind === "Gather",
    ids: (): is.Shape[] => [is.constant(is.array(is.vector(is.i32, 2), 4))],
    image: "flat",
  },
  {
    bit: ImageOperands.Sample,
    allowed: ({ kind, image }): boolean => kind !== "Sample" && kind !== "Gather" && image.MS === 1,
    ids: (): is.Shape[] => [is.i32],
  },
  {
    bit: ImageOperands.MinLod,
    allowed: ({ lod, mask }): unknown => lod === "Implicit" || mask & ImageOperands.Grad,
    ids: (): is.Shape[] => [is.f32],
    image: "mipped",
  },
  {
    bit: ImageOperands.MakeTexelAvailable,
    allowed: ({ kind }): boolean => kind === "Write",
    ids: (): is.Shape[] => [is.anything],
  },
  {
    bit: ImageOperands.MakeTexelVisible,
    allowed: ({ kind }): boolean => kind === "Read",
    ids: (): is.Shape[] => [is.anything],
  },
];

const OFFSETS: number =
  ImageOperands.ConstOffset | ImageOperands.Offset | ImageOperands.ConstOffsets | ImageOperands.Offsets;
const SCOPED: number = ImageOperands.MakeTexelAvailable | ImageOperands.MakeTexelVisible;
const NOT_CUBE: readonly Dim[] = [Dim.Dim1D, Dim.Dim2D, Dim.Dim3D, Dim.Rect, Dim.Buffer, Dim.SubpassData];

export function checkImageOperands(inst: Instruction, access: Access, image: Image, v: Validation): void {
  const { kind, hasDref } = access;
  const [mask = 0] = inst.literals;
  if (image.MS === 1 && !(mask & ImageOperands.Sample) && kind !== "Sample" && kind !== "Gather") {
    v.report(inst, "missing-operand", { operand: "Sample" });
  }

  if (mask === 0) return;
  const use = { ...access, mask, image, v };
  let next = hasDref || kind === "Gather" || kind === "Write" ? 3 : 2;
  for (const row of ROWS) {
    if (!(mask & row.bit)) continue;
    const operand = enumerantName("ImageOperands", row.bit);
    const isAllowed = row.allowed(use) && !(v.isOpenCl && kind === "Write" && !amdStorage(use));
    if (!isAllowed) v.report(inst, "misplaced-operand", { operand });
    for (const shape of row.ids(use)) {
      const value = inst.arg(next++);
      if (row.bit & SCOPED) checkMemoryScope(inst, value, v);
      else if (isAllowed && !takesNarrowOperands(v)) v.expect(inst, value, shape);
    }
    if (row.image !== undefined) limitImage(inst, image, "Dim", row.image === "mipped" ? MIPPED : NOT_CUBE, v);
    if (row.image === "mipped") limitImage(inst, image, "MS", [0], v);
    if (row.bit & SCOPED && !(mask & ImageOperands.NonPrivateTexel))
      v.report(inst, "lone-operand", { operand, needed: "NonPrivateTexel" });
  }
  if (mask & OFFSETS && !isPowerOfTwo(mask & OFFSETS)) {
    v.report(inst, "conflicting-operands", { operands: ["Offset", "ConstOffset", "ConstOffsets", "Offsets"] });
  }
  const { allowOffsetTextureOperand, beforeHlslLegalization } = v.options;
  if (
    mask & ImageOperands.Offset &&
    v.isVulkan &&
    kind !== "Gather" &&
    !allowOffsetTextureOperand &&
    !beforeHlslLegalization
  ) {
    v.report(inst, "offset-outside-gather");
  }
  if (mask & ImageOperands.ZeroExtend && inst.type !== null && isSigned(inst.type))
    v.report(inst, "misplaced-operand", { operand: "ZeroExtend" });
}
