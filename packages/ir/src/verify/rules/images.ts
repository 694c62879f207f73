import { Op } from "../../grammar/generated/enums.js";
import type { Instruction } from "../../module/instruction.js";
import { pointeeOf } from "../../module/types.js";
import * as is from "../demands.js";
import { expectType, fail } from "../failure.js";
import { type Define, range } from "../signature.js";

export function defineImages(define: Define): void {
  const { image, sampledImage, number, int, struct } = is;
  define([Op.SampledImage], sampledImage, [image, is.sampler], checkUsedInItsBlock);
  define([Op.Image], image, [sampledImage], checkImageOfSampled);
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

function checkUsedInItsBlock(inst: Instruction): void {
  for (let use = inst.firstUse; use !== null; use = use.next) {
    const { user } = use;
    if (user.block !== inst.block) fail(user, `uses the OpSampledImage %${inst.id} of another block`);
  }
}

function checkImageOfSampled(inst: Instruction): void {
  expectType(inst, inst, inst.arg0.valueType.arg0);
}

function checkTexelPointer(inst: Instruction): void {
  const pointee = pointeeOf(inst.arg0.valueType);
  if (pointee !== null && pointee.op !== Op.TypeImage) fail(inst, `needs %${inst.arg0.id} to point at an image`);
}
