import {
  type Lane,
  operationFor,
  POISON,
  type Scalar,
  signatureOf,
  UNDEFINED_BEHAVIOR,
  type Value,
} from "@spirvana/fold";
import {
  AddressingModel,
  type Instruction,
  isPointerType,
  isVariable,
  type Module,
  Op,
  opName,
  scalarBits,
  specIdOf,
} from "@spirvana/ir";
import { containsType, tabulate, wordsToString } from "@spirvana/ir/internal";
import { Denormals, Rounding } from "@spirvana/numeric";
import { build, type Layout, Layouts } from "../memory/layout.js";
import { type Datum, defined, fromNumber, Handle, type Leaf, toNumber } from "../values/datum.js";
import { attempt, unsupported } from "../values/fault.js";
import { isCooperativeMatrix, laneTypeOf, POINTER32, POINTER64, type ScalarType } from "../values/scalar-type.js";

/** The globals whose values are or hold pointers, and so differ from one invocation to the next. */
export function findPointerGlobals(module: Module): Set<Instruction> {
  const found = new Set<Instruction>();
  for (const inst of module.globals) {
    if (inst.removed || !inst.type) continue;
    const isMade = inst.op === Op.ConstantNull && containsType(inst.type, isPointerType);
    if (isVariable(inst) || isMade || inst.someArg((value): boolean => found.has(value))) found.add(inst);
  }
  return found;
}

/** The values of a module's constants and the layouts of its types, under one choice of specialization constants. */
export class Constants {
  readonly layouts: Layouts;
  readonly pointerType: ScalarType;
  private readonly specialization: ReadonlyMap<number, Scalar>;
  private readonly values = new Map<Instruction, Datum>();

  constructor(
    module: Module,
    pointerGlobals: ReadonlySet<Instruction>,
    specialization: ReadonlyMap<number, Scalar>,
    subgroupSize: number,
  ) {
    this.specialization = specialization;
    this.pointerType = module.addressingModel === AddressingModel.Physical32 ? POINTER32 : POINTER64;
    this.layouts = new Layouts(this.pointerType, subgroupSize, (constant: Instruction): number =>
      this.numberOf(constant),
    );
    // In order, so that a long chain of them needs no deep recursion. One that fails does so again if it is used.
    for (const inst of module.globals) {
      if (inst.op === Op.SpecConstantOp && !inst.removed && !pointerGlobals.has(inst)) attempt(() => this.of(inst));
    }
  }

  of(inst: Instruction): Datum {
    let value = this.values.get(inst);
    if (value === undefined) {
      value = this.evaluate(inst);
      this.values.set(inst, value);
    }
    return value;
  }

  numberOf(inst: Instruction): number {
    return toNumber(laneTypeOf(inst.valueType) as ScalarType, defined<Scalar>(this.of(inst), "a size"));
  }

  poison(type: Instruction): Datum {
    return build(this.layouts.of(type, "slots"), (): Lane => POISON);
  }

  /** A composite whose parts are all one value. */
  filled(type: Instruction, part: Datum): Datum {
    return tabulate(this.layouts.of(type, "slots").count, (): Datum => part);
  }

  private evaluate(inst: Instruction): Datum {
    const given = inst.decorations.length === 0 ? undefined : this.specialization.get(specIdOf(inst) ?? -1);
    if (given !== undefined) return given;
    switch (inst.op) {
      case Op.ConstantTrue:
      case Op.SpecConstantTrue:
        return true;
      case Op.ConstantFalse:
      case Op.SpecConstantFalse:
        return false;
      case Op.Constant:
        return scalarBits(inst) ?? unsupported("it has numbers of more than 64 bits");
      case Op.SpecConstant: {
        const { bits } = laneTypeOf(inst.valueType) as ScalarType;
        return bits.fromBigInt((BigInt(inst.literals[1] ?? 0) << 32n) | BigInt(inst.literal(0)));
      }
      case Op.ConstantComposite:
      case Op.SpecConstantComposite:
        if (isCooperativeMatrix(inst.type)) return this.filled(inst.valueType, this.of(inst.arg0));
        return inst.args().map((part: Instruction): Datum => this.of(part));
      case Op.ConstantCompositeReplicateEXT:
      case Op.SpecConstantCompositeReplicateEXT:
        return this.filled(inst.valueType, this.of(inst.arg0));
      case Op.ConstantNull:
        return build(this.layouts.of(inst.valueType, "slots"), ({ scalar }: Layout): Leaf => zeroOf(scalar));
      case Op.Undef:
      case Op.PoisonKHR:
        return this.poison(inst.valueType);
      case Op.ConstantSampler:
        return new Handle(`sampler ${inst.literals.join(" ")}`);
      case Op.String:
        return new Handle(wordsToString(inst.literals));
      case Op.ConstantSizeOfEXT:
        return fromNumber(laneTypeOf(inst.valueType) as ScalarType, this.layouts.of(inst.arg0, "bytes").size);
      case Op.SpecConstantOp:
        return this.operate(inst);
      default:
        return unsupported(`${opName(inst.op)} is not supported`);
    }
  }

  private operate(inst: Instruction): Datum {
    if (inst.literal(0) === Op.CooperativeMatrixLengthKHR || inst.literal(0) === Op.CooperativeMatrixLengthNV) {
      return this.layouts.of(inst.arg0, "slots").count;
    }
    const mode = { rounding: Rounding.NearestEven, denormals: Denormals.Keep, inexact: true };
    const operation = operationFor(signatureOf(inst), mode);
    if (!operation) return unsupported(`${opName(inst.literal(0))} is not supported in a constant`);
    const result = operation(inst.args().map((arg: Instruction): Value => this.of(arg) as Value));
    return result === UNDEFINED_BEHAVIOR ? this.poison(inst.valueType) : result;
  }
}

export function zeroOf(type: ScalarType): Leaf {
  return type.kind === "handle" ? new Handle("null") : fromNumber(type, 0);
}

/** The types of a module's specialization constants, by `SpecId`. */
export function specializationTypes(module: Module): Map<number, ScalarType> {
  const types = new Map<number, ScalarType>();
  for (const inst of module.globals) {
    const id = inst.removed ? undefined : specIdOf(inst);
    const type = id !== undefined && laneTypeOf(inst.valueType);
    if (type) types.set(id, type);
  }
  return types;
}

/** The values of an `OpSwitch`'s cases, in order. */
export function caseValues(branch: Instruction): (number | bigint)[] {
  const width = branch.arg0.valueType.literal(0);
  if (width <= 32) return branch.literals.map((word: number): number => (word << (32 - width)) >>> (32 - width));
  const lows = branch.literals.filter((_, index: number): boolean => index % 2 === 0);
  return lows.map((low: number, i: number): bigint => (BigInt(branch.literal(2 * i + 1)) << 32n) | BigInt(low));
}
