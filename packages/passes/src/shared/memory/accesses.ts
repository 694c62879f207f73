import {
  builderBefore,
  constantIndex,
  Decoration,
  Effect,
  type Effects,
  type Func,
  type Instruction,
  isAccessChain,
  isOp,
  type Module,
  Op,
  OpClass,
} from "@spirvana/ir";

/** The typed variables that open a function. */
export function localVariables(fn: Func): Instruction[] {
  const variables: Instruction[] = [];
  for (let inst = fn.entry.first; inst?.op === Op.Variable || inst?.op === Op.UntypedVariableKHR; inst = inst.next) {
    if (inst.op === Op.Variable) variables.push(inst);
  }
  return variables;
}

/** The type that a typed pointer points at. */
export function pointee(pointer: Instruction): Instruction {
  return pointer.valueType.arg0;
}

/** Whether `user` loads from `pointer` or stores to it, with nothing volatile about it. */
export function isPlainAccess(effects: Effects, user: Instruction, pointer: Instruction): boolean {
  if (user.op !== Op.Load && (user.op !== Op.Store || user.arg1 === pointer)) return false;
  return (effects.of(user) & Effect.Ordered) === 0;
}

const RAY_QUERY_STEPS: readonly Op[] = [
  Op.RayQueryInitializeKHR,
  Op.RayQueryProceedKHR,
  Op.RayQueryTerminateKHR,
  Op.RayQueryConfirmIntersectionKHR,
  Op.RayQueryGenerateIntersectionKHR,
];

/** Whether this works on the ray query that its first operand points at. */
export function usesRayQuery({ op }: Instruction): boolean {
  return RAY_QUERY_STEPS.includes(op) || isOp(op, OpClass.RayQueryGetter);
}

/** Whether `user` only says when a kernel's variable is alive, directly or through a cast. */
export function isLifetimeHint(user: Instruction): boolean {
  if (user.op === Op.Bitcast) return user.users().every(isLifetimeHint);
  return user.op === Op.LifetimeStart || user.op === Op.LifetimeStop;
}

export function removeLifetimeHint(hint: Instruction): void {
  for (const user of hint.users()) removeLifetimeHint(user);
  hint.remove();
}

/** A variable and the access chains that start from it, each after its base. */
export function pointersInto(variable: Instruction): Instruction[] {
  const pointers = [variable];
  for (const pointer of pointers) {
    for (const user of pointer.users()) if (isAccessChain(user)) pointers.push(user);
  }
  return pointers;
}

/** Whether `test` holds for each use of a variable, or of a chain into it, that is not itself a chain. */
export function everyAccess(
  variable: Instruction,
  test: (user: Instruction, pointer: Instruction) => boolean,
): boolean {
  const pending = [variable];
  for (let pointer = pending.pop(); pointer !== undefined; pointer = pending.pop()) {
    for (const user of pointer.users()) {
      if (isAccessChain(user)) pending.push(user);
      else if (!test(user, pointer)) return false;
    }
  }
  return true;
}

/** The stores to a variable or to parts of it, if it is otherwise only loaded from. */
export function storesTo(effects: Effects, variable: Instruction): Instruction[] | null {
  const stores: Instruction[] = [];
  const isPlain = everyAccess(variable, (user, pointer): boolean => {
    if (user.op === Op.Store) stores.push(user);
    return isPlainAccess(effects, user, pointer);
  });
  return isPlain ? stores : null;
}

/** An access chain just before `anchor` from `base` through `indices`, or `base` itself if there are none. */
export function emitChain(anchor: Instruction, base: Instruction, indices: readonly Instruction[]): Instruction {
  if (indices.length === 0) return base;
  const start = isAccessChain(base) && base.decorations.length === 0 ? base.args() : [base];
  const chain = builderBefore(anchor).emit(Op.AccessChain, [...start, ...indices]);
  chain.decorations = base.decorations.filter(({ kind }): boolean => kind === Decoration.NonUniform);
  return chain;
}

/** The type that the indices from `start` on reach. */
export function typeThrough(outer: Instruction, indices: readonly Instruction[], start: number = 0): Instruction {
  let type = outer;
  for (let i = start; i < indices.length; i++) {
    type = type.op === Op.TypeStruct ? type.arg(constantIndex(indices[i] as Instruction) ?? 0) : type.arg0;
  }
  return type;
}

/** Literal indices as constants for an access chain. They take the type of `sample`, an index already in use. */
export function indexConstants(module: Module, path: readonly number[], sample?: Instruction): Instruction[] {
  const isWord = sample?.type?.op === Op.TypeInt && sample.type.literal(0) === 32;
  const type = isWord ? sample.valueType : module.types.int(32, false);
  return path.map((index: number): Instruction => module.constants.scalar(type, index));
}
