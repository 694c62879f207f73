import { AddressingModel, Capability, Op, StorageClass } from "../../../grammar/generated/enums.js";
import { LIMITS } from "../../../limits.js";
import type { Instruction } from "../../instruction.js";
import { laneCount, partCount, partType, scalarOf, type Types } from "../../types.js";
import * as is from "../demands.js";
import { expectAtMost, expectType, fail } from "../failure.js";
import { matchLogically } from "../likeness.js";
import type { Setting } from "../options.js";
import { componentOf, type Define, givesExactly } from "../signature.js";
import { LANES, Trait, traitsOf, typeTraits } from "../traits.js";

const UNDEFINED_LANE: number = 0xffffffff;

/** Instructions that build, take apart, copy and choose between values. */
export function defineComposites(define: Define): void {
  const { same, composite, vector } = is;
  define([Op.Undef, Op.PoisonKHR], is.data, []);
  define([Op.CopyObject, Op.FreezeKHR, Op.ArithmeticFenceEXT, Op.ExpectKHR], is.data, [same, same]);
  define([Op.CopyLogical], is.aggregate, [is.aggregate], checkCopyLogical);
  define([Op.VectorExtractDynamic], is.data, [vector, is.intScalar], ...givesExactly(laneType));
  define([Op.VectorInsertDynamic], vector, [same, is.component, is.intScalar]);
  define([Op.VectorShuffle], vector, [vector, vector], checkShuffle, inferShuffle);
  define([Op.CompositeConstruct], composite, [], checkConstruct);
  define([Op.CompositeConstructReplicateEXT], composite, [], checkReplicate);
  define([Op.CompositeExtract], is.data, [composite], ...givesExactly(extractedType));
  define([Op.CompositeInsert], composite, [is.data, same], checkInsert);
  define([Op.Select], is.data, [is.bool, same, same], checkSelect);
}

function laneType(inst: Instruction): Instruction {
  return componentOf(inst.arg0.valueType);
}

function inferShuffle(inst: Instruction, types: Types): Instruction {
  return types.vector(laneType(inst), inst.literals.length);
}

function checkShuffle(inst: Instruction): void {
  const left = inst.arg0.valueType;
  const right = inst.arg1.valueType;
  const component = componentOf(inst.valueType);
  if (componentOf(left) !== component || componentOf(right) !== component) {
    fail(inst, "needs operands of its result's component type");
  }
  if ((typeTraits(left) | typeTraits(right) | traitsOf(inst)) & Trait.Unsized) return;
  const { literals } = inst;
  if (literals.length !== laneCount(inst.valueType)) fail(inst, "does not pick one lane for each of its result's");
  const available = laneCount(left) + laneCount(right);
  for (let i = 0; i < literals.length; i++) {
    const lane = literals[i] as number;
    if (lane >= available && lane !== UNDEFINED_LANE) fail(inst, `picks lane ${lane} of ${available}`);
  }
}

function checkConstruct(inst: Instruction, { module }: Setting): void {
  const type = inst.valueType;
  if (type.op !== Op.TypeVector) {
    checkParts(inst);
    return;
  }
  let lanes = 0;
  for (let i = 0; i < inst.argCount; i++) {
    const part = inst.arg(i).valueType;
    if (scalarOf(part) !== type.arg0) fail(inst, `needs %${inst.arg(i).id} to be of its result's component type`);
    lanes += laneCount(part);
  }
  if (lanes !== laneCount(type)) fail(inst, `has ${lanes} lanes for a vector of ${laneCount(type)}`);
  if (inst.argCount < 2 && !module.capabilities.has(Capability.LongVectorEXT)) {
    fail(inst, "needs at least two constituents for a vector");
  }
}

/** Requires one argument for each part of the result, of that part's type. */
export function checkParts(inst: Instruction): void {
  const type = inst.valueType;
  if (typeTraits(type) & (Trait.Unsized | Trait.Opaque)) return;
  if (type.op === Op.TypeRuntimeArray) fail(inst, "cannot make a runtime array");
  const count = partCount(type) ?? inst.argCount;
  if (inst.argCount !== count) fail(inst, `has ${inst.argCount} constituents for a type of ${count}`);
  for (let i = 0; i < count; i++) expectType(inst, inst.arg(i), partType(type, i));
}

export function checkReplicate(inst: Instruction): void {
  const type = inst.valueType;
  if (typeTraits(type) & Trait.Opaque) return;
  const distinctParts = type.op === Op.TypeStruct ? type.argCount : 1;
  for (let i = 0; i < distinctParts; i++) expectType(inst, inst.arg0, type.arg(i));
}

/** The type that the instruction's literal indices reach in `outer`. */
function indexedType(inst: Instruction, outer: Instruction): Instruction {
  const { literals } = inst;
  if (literals.length === 0) fail(inst, "has no index");
  expectAtMost(inst, literals.length, LIMITS.indices, "indices");
  let type = outer;
  for (let i = 0; i < literals.length; i++) {
    const index = literals[i] as number;
    if (!(typeTraits(type) & Trait.Composite)) fail(inst, `indexes into %${type.id}, which is not a composite`);
    if (index >= (partCount(type) ?? Infinity)) fail(inst, `has the index ${index}, past the end of %${type.id}`);
    type = partType(type, index);
  }
  return type;
}

function extractedType(inst: Instruction): Instruction | null {
  const outer = inst.arg0.valueType;
  return typeTraits(outer) & Trait.Opaque && outer.argCount !== 0 ? null : indexedType(inst, outer);
}

function checkInsert(inst: Instruction): void {
  expectType(inst, inst.arg0, indexedType(inst, inst.valueType));
}

function checkCopyLogical(inst: Instruction): void {
  if (inst.type === inst.arg0.type) fail(inst, "needs a result type that differs from its operand's");
  const source = inst.arg0.valueType;
  if (!matchLogically(inst.valueType, source)) fail(inst, `copies a %${source.id} to a type with other members`);
}

function checkSelect(inst: Instruction, setting: Setting): void {
  const result = traitsOf(inst);
  const condition = traitsOf(inst.arg0);
  const sameLanes = ((result ^ condition) & LANES) === 0;
  if (condition & Trait.Vector) {
    if (!sameLanes || !(result & Trait.Vector)) fail(inst, "needs a condition with its result's lanes");
  } else if (result & Trait.Composite && setting.module.version < 0x10400) {
    fail(inst, "cannot choose a whole composite by one condition before SPIR-V 1.4");
  }
  checkChoosable(inst, setting);
}

/** Phis and selects take handles and logical pointers only with the capability for it. */
export function checkChoosable(inst: Instruction, { module, options }: Setting): void {
  const traits = traitsOf(inst);
  if (!(traits & (Trait.Handle | Trait.Pointer)) || options.beforeHlslLegalization) return;
  const { capabilities, addressingModel } = module;
  if (traits & Trait.Handle) {
    if (capabilities.has(Capability.BindlessTextureNV)) return;
    if (!module.isStructured && !(traits & Trait.SampledImage)) return;
    fail(inst, "cannot choose between images or samplers");
  }
  const storage = inst.valueType.literal(0);
  if (addressingModel === AddressingModel.Physical32 || addressingModel === AddressingModel.Physical64) return;
  if (storage === StorageClass.PhysicalStorageBuffer || options.relaxLogicalPointer) return;
  const hasFull = capabilities.enables(Capability.VariablePointers);
  const hasBuffers = capabilities.enables(Capability.VariablePointersStorageBuffer);
  if (storage === StorageClass.StorageBuffer ? hasBuffers : hasFull && storage === StorageClass.Workgroup) return;
  fail(inst, "cannot choose between logical pointers of this storage class with the module's capabilities");
}
