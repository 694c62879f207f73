import { Op } from "../../../grammar/generated/enums.js";
import { range } from "../../../opcodes/rows.js";
import type { Instruction } from "../../instruction.js";
import { pointeeOf } from "../../types.js";
import * as is from "../demands.js";
import { fail } from "../failure.js";
import { type Define, givesExactly } from "../signature.js";

export function defineImages(define: Define): void {
  const { image, sampledImage, number, int, struct } = is;
  define([Op.SampledImage], sampledImage, [image, is.sampler]);
  define([Op.Image], image, [sampledImage], ...givesExactly(imageOfSampled));
  define([Op.ImageTexelPointer], is.pointer, [is.pointer, int, is.intScalar], checkTexelPointer);
  define(range(Op.ImageSampleImplicitLod, Op.ImageDrefGather), number, [sampledImage, number]);
  define([Op.ImageFetch, Op.ImageRead], number, [image, number]);
  define([Op.ImageWrite], is.anything, [image, number, number]);
  define(range(Op.ImageQueryFormat, Op.ImageQuerySamples), int, [image, is.intScalar]);
  define([Op.ImageQueryLod], is.floatVector, [sampledImage, number]);
  define(range(Op.ImageSparseSampleImplicitLod, Op.ImageSparseDrefGather), struct, [sampledImage, number]);
  define([Op.ImageSparseFetch, Op.ImageSparseRead], struct, [image, number]);
  define([Op.ImageSparseTexelsResident], is.boolScalar, [is.intScalar]);
}

function imageOfSampled(inst: Instruction): Instruction | null {
  return inst.arg0.valueType.optionalArg(0) ?? null;
}

function checkTexelPointer(inst: Instruction): void {
  const pointee = pointeeOf(inst.arg0.valueType);
  if (pointee !== null && pointee.op !== Op.TypeImage) fail(inst, `needs %${inst.arg0.id} to point at an image`);
}
