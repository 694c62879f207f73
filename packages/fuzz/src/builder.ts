import {
  type Block,
  bodyOf,
  type Func,
  type Instruction,
  isSigned,
  laneCount,
  type Module,
  Op,
  partType,
  pointeeOf,
  StorageClass,
  scalarOf,
  terminate,
  widthOf,
} from "@spirvana/ir";
import { floatOfWidth } from "@spirvana/numeric";

export const SPIRV_1_4: number = 0x10400;
export const UNDEFINED_LANE: number = 0xffffffff;

/** Writes instructions one after another, before an anchor. */
export class Builder {
  readonly module: Module;
  anchor: Instruction;

  constructor(anchor: Instruction) {
    this.module = (anchor.block as Block).fn.module;
    this.anchor = anchor;
  }

  get block(): Block {
    return this.anchor.block as Block;
  }

  get uint(): Instruction {
    return this.module.types.int(32, false);
  }

  emit(op: Op, type: Instruction | null, args: readonly Instruction[], literals?: readonly number[]): Instruction {
    return this.module.emit(this.anchor, op, type, args, literals);
  }

  /** An operation whose result has the type of its first operand. */
  op(op: Op, first: Instruction, ...rest: Instruction[]): Instruction {
    return this.emit(op, first.valueType, [first, ...rest]);
  }

  /** An integer operation with a constant on the right. */
  with(op: Op, left: Instruction, right: number | bigint): Instruction {
    return this.op(op, left, this.number(left.valueType, right));
  }

  compare(op: Op, left: Instruction, right: Instruction): Instruction {
    return this.emit(op, this.shapedLike(left.valueType, this.module.types.bool()), [left, right]);
  }

  /** A value of an integer or float type, in every lane. */
  number(type: Instruction, value: number | bigint): Instruction {
    const format = isFloat(type) ? floatOfWidth(widthOf(type)) : undefined;
    return this.bits(type, format ? format.fromNumber(Number(value)) : value);
  }

  bits(type: Instruction, bits: number | bigint): Instruction {
    const { constants } = this.module;
    return constants.splat(type, constants.scalar(scalarOf(type), bits));
  }

  /** `scalar` with as many lanes as `type` has. */
  shapedLike(type: Instruction, scalar: Instruction): Instruction {
    return this.module.types.vector(scalar, laneCount(type));
  }

  /** An integer as another integer type. */
  resize(value: Instruction, type: Instruction): Instruction {
    if (value.type === type) return value;
    if (widthOf(type) === widthOf(value.valueType)) return this.emit(Op.Bitcast, type, [value]);
    return this.emit(isSigned(type) ? Op.SConvert : Op.UConvert, type, [value]);
  }

  extract(composite: Instruction, index: number): Instruction {
    return this.emit(Op.CompositeExtract, partType(composite.valueType, index), [composite], [index]);
  }

  load(pointer: Instruction): Instruction {
    return this.emit(Op.Load, pointeeOf(pointer.valueType), [pointer]);
  }

  store(pointer: Instruction, value: Instruction): Instruction {
    return this.emit(Op.Store, null, [pointer, value]);
  }

  chain(base: Instruction, pointee: Instruction, indices: readonly Instruction[]): Instruction {
    return this.emit(Op.AccessChain, this.module.types.pointer(base.valueType.literal(0), pointee), [base, ...indices]);
  }

  local(type: Instruction, ...initializer: Instruction[]): Instruction {
    return this.block.fn.addVariable(variable(this.module, StorageClass.Function, type, initializer));
  }

  call(callee: Func, args: readonly Instruction[]): Instruction {
    return this.emit(Op.FunctionCall, callee.definition.valueType, [callee.definition, ...args]);
  }
}

export function isInteger(type: Instruction): boolean {
  return scalarOf(type).op === Op.TypeInt;
}

/** Whether this is an IEEE 754 type or a vector of one. */
export function isFloat(type: Instruction): boolean {
  return scalarOf(type).op === Op.TypeFloat && scalarOf(type).literals.length === 1;
}

export function isBoolean(type: Instruction): boolean {
  return scalarOf(type).op === Op.TypeBool;
}

export function structOf(module: Module, members: readonly Instruction[]): Instruction {
  return module.intern(Op.TypeStruct, null, members, []);
}

export function arrayOf(module: Module, element: Instruction, length: number): Instruction {
  return module.intern(Op.TypeArray, null, [element, module.constants.scalar(module.types.int(32, false), length)], []);
}

function variable(module: Module, storage: StorageClass, type: Instruction, args: Instruction[]): Instruction {
  return module.create(Op.Variable, module.types.pointer(storage, type), args, [storage]);
}

/** Declares a variable outside functions, and lists it in the entry points where the version asks for that. */
export function addGlobalVariable(
  module: Module,
  storage: StorageClass,
  type: Instruction,
  ...initializer: Instruction[]
): Instruction {
  const declared = module.addGlobal(variable(module, storage, type, initializer));
  if (module.version >= SPIRV_1_4 || storage === StorageClass.Input || storage === StorageClass.Output) {
    for (const entry of module.entryPoints) entry.interface.push(declared);
  }
  return declared;
}

/** A block that ends in `OpUnreachable` until it is given another terminator. */
export function addBlock(fn: Func): Block {
  const block = fn.addBlock();
  terminate(block, Op.Unreachable, [], []);
  return block;
}

/** A function with one empty block. */
export function addFunction(
  module: Module,
  result: Instruction,
  parameters: readonly Instruction[],
  control = 0,
): Func {
  const fn = module.addFunction(
    module.create(Op.Function, result, [module.types.function(result, parameters)], [control]),
  );
  fn.parameters = parameters.map((type: Instruction): Instruction => module.create(Op.FunctionParameter, type));
  addBlock(fn);
  return fn;
}

/** Every instruction in the module's functions. */
export function bodyInstructions(module: Module): Instruction[] {
  const all: Instruction[] = [];
  for (const fn of module.functions) for (const inst of bodyOf(fn)) all.push(inst);
  return all;
}
