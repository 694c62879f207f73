import {
  AddressingModel,
  type Builder,
  bodyOf,
  builderBefore,
  constantIndex,
  Decoration,
  decorate,
  hasDecoration,
  type Instruction,
  isAccessChain,
  type Module,
  Op,
  partCount,
  partType,
  SpirvError,
  scalarBits,
  storageOf,
  widthOf,
} from "@spirvana/ir";
import { type ModulePass, modulePass } from "../../runner/pass.js";
import { refuse } from "../refusal.js";

/**
 * Clamps every index into an array, a matrix or a vector, so that no access leaves the object that it began in.
 *
 * Indices are signed, so a negative one becomes 0. A runtime array's length is asked of its block. Where an extent
 * cannot be known the module is refused, since a result that is only partly robust would pass for a safe one.
 */
export const clampIndices: ModulePass = modulePass("graphics-robust-access", (module: Module): boolean => {
  if (!module.isStructured || module.addressingModel !== AddressingModel.Logical) {
    throw new SpirvError(
      "invalid",
      "only a shader with Logical addressing can be made robust: an address has no bounds",
    );
  }
  const clamper = new Clamper(module);
  // A chain comes after the one that it continues, so the length of an array is asked through clamped indices.
  for (const inst of module.functions.flatMap(bodyOf)) clamper.visit(inst);
  return clamper.changed;
});

class Clamper {
  changed: boolean = false;
  private readonly module: Module;

  constructor(module: Module) {
    this.module = module;
  }

  visit(inst: Instruction): void {
    switch (inst.op) {
      case Op.VectorExtractDynamic:
      case Op.VectorInsertDynamic:
        this.clamp(inst, inst.argCount - 1, inst.arg0.valueType);
        break;
      case Op.PtrAccessChain:
      case Op.InBoundsPtrAccessChain:
      case Op.UntypedPtrAccessChainKHR:
      case Op.UntypedInBoundsPtrAccessChainKHR:
      case Op.RawAccessChainNV:
        refuse(inst, "steps a pointer through memory of unknown extent, so it cannot be clamped");
        break;
      default:
        if (isChain(inst)) this.visitChain(inst);
    }
  }

  private visitChain(chain: Instruction): void {
    let type = indexedType(chain);
    for (let at = firstIndex(chain); at < chain.argCount; at++) {
      if (type.op !== Op.TypeStruct) this.clamp(chain, at, type);
      type = partType(type, constantIndex(chain.arg(at)) ?? 0);
    }
  }

  /** Clamps the argument at `at`, which indexes a value of `type`. */
  private clamp(user: Instruction, at: number, type: Instruction): void {
    const index = user.arg(at);
    const clamped = this.clamped(user, at, type);
    if (clamped === index) return;
    if (clamped.block !== null && hasDecoration(index, Decoration.NonUniform)) decorate(clamped, Decoration.NonUniform);
    user.setArg(at, clamped);
    this.changed = true;
  }

  private clamped(user: Instruction, at: number, type: Instruction): Instruction {
    const index = user.arg(at);
    const constant = (value: bigint): Instruction => this.module.constants.scalar(index.valueType, value);
    const width = widthOf(index.valueType);
    const bits = scalarBits(index);
    const known = bits === undefined ? undefined : BigInt.asIntN(width, BigInt(bits));
    if (known !== undefined && known <= 0n) return known === 0n ? index : constant(0n);

    const builder = builderBefore(user);
    const count = partCount(type);
    let last: Instruction;
    if (count === undefined) last = this.lastIndex(builder, this.countOf(builder, user, at, type), width);
    else {
      const most = BigInt(count - 1) < largestSigned(width) ? BigInt(count - 1) : largestSigned(width);
      if (known !== undefined && known <= most) return index;
      last = constant(most);
      if (known !== undefined || most === 0n) return last;
    }
    return builder.emitAs(index.valueType, Op.GlslSClamp, [index, constant(0n), last]);
  }

  /** One less than `count`, as a signed index of this width can hold it. An empty array gets 0. */
  private lastIndex(builder: Builder, count: Instruction, width: number): Instruction {
    const { constants, types } = this.module;
    const type = count.valueType;
    const one = constants.scalar(type, 1);
    let last = builder.emitAs(type, Op.ISub, [builder.emitAs(type, Op.GlslUMax, [count, one]), one]);
    if (widthOf(type) >= width) {
      last = builder.emitAs(type, Op.GlslUMin, [last, constants.scalar(type, largestSigned(width))]);
    }
    return widthOf(type) === width ? last : builder.emitAs(types.int(width, false), Op.UConvert, [last]);
  }

  /** The number of parts of a type that does not spell it out. */
  private countOf(builder: Builder, user: Instruction, at: number, type: Instruction): Instruction {
    const uint = this.module.types.int(32, false);
    switch (type.op) {
      case Op.TypeArray:
      case Op.TypeVectorIdEXT:
        return type.arg1;
      case Op.TypeCooperativeMatrixKHR:
        return builder.emitAs(uint, Op.CooperativeMatrixLengthKHR, [type]);
      case Op.TypeCooperativeMatrixNV:
        return builder.emitAs(uint, Op.CooperativeMatrixLengthNV, [type]);
      default: {
        const length = type.op === Op.TypeRuntimeArray ? this.runtimeLength(builder, user, at) : undefined;
        return (
          length ?? refuse(user, "indexes an array whose length the shader cannot ask for, so it cannot be clamped")
        );
      }
    }
  }

  /** The length of the array that the arguments before `end` lead to, if it is the last member of a block in sight. */
  private runtimeLength(builder: Builder, user: Instruction, end: number): Instruction | undefined {
    let chain = user;
    let member = end - 1;
    while (member < firstIndex(chain)) {
      chain = chain.arg(firstIndex(chain) - 1);
      while (chain.op === Op.CopyObject) chain = chain.arg0;
      if (!isChain(chain)) return undefined;
      member = chain.argCount - 1;
    }
    const { types } = this.module;
    const first = firstIndex(chain);
    const prefix = chain.args().slice(0, member);
    const block = prefix
      .slice(first)
      .reduce((type, index): Instruction => partType(type, constantIndex(index) ?? 0), indexedType(chain));
    if (block.op !== Op.TypeStruct) return undefined;

    const isTyped = isAccessChain(chain);
    let pointer = chain.arg(first - 1);
    if (member > first) {
      pointer = builder.emitAs(isTyped ? types.pointer(storageOf(chain), block) : chain.valueType, chain.op, prefix);
      if ([chain, ...prefix].some((part): boolean => hasDecoration(part, Decoration.NonUniform))) {
        decorate(pointer, Decoration.NonUniform);
      }
    }
    const [op, args] = isTyped ? [Op.ArrayLength, [pointer]] : [Op.UntypedArrayLengthKHR, [block, pointer]];
    return builder.emitAs(types.int(32, false), op, args, [block.argCount - 1]);
  }
}

function isChain(inst: Instruction): boolean {
  return isAccessChain(inst) || inst.op === Op.UntypedAccessChainKHR || inst.op === Op.UntypedInBoundsAccessChainKHR;
}

/** An untyped chain names the type that it indexes before its base. */
function firstIndex(chain: Instruction): number {
  return isAccessChain(chain) ? 1 : 2;
}

function indexedType(chain: Instruction): Instruction {
  return isAccessChain(chain) ? chain.arg0.valueType.arg0 : chain.arg0;
}

function largestSigned(width: number): bigint {
  return (1n << BigInt(width - 1)) - 1n;
}
