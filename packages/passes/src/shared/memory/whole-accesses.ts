import {
  builderBefore,
  type Effects,
  type Instruction,
  isAccessChain,
  LIMITS,
  type Module,
  Op,
  partType,
} from "@spirvana/ir";
import { fixedIndex, isPlainData } from "@spirvana/ir/internal";
import { isLifetimeHint, isPlainAccess, pointee, removeLifetimeHint } from "./accesses.js";

/** The way from a variable to one of its parts: constant indices, then perhaps a lane that is chosen at run time. */
interface Route {
  readonly pointer: Instruction;
  readonly path: readonly number[];
  readonly lane: Instruction | null;
}

/**
 * Rewrites each access to a part of a local variable as an access to all of it with an extract or insert, and says
 * whether only plain loads and stores are left. If that cannot be done for every use, it changes nothing.
 */
export function makeAccessesWhole(module: Module, effects: Effects, variable: Instruction): boolean {
  if (!variable.someUser((user): boolean => !isPlainAccess(effects, user, variable))) return true;
  const routes: Route[] = [{ pointer: variable, path: [], lane: null }];
  for (let i = 0; i < routes.length; i++) {
    const route = routes[i] as Route;
    for (const user of route.pointer.users()) {
      if (isPlainAccess(effects, user, route.pointer)) continue;
      const next = isAccessChain(user) ? follow(route, user) : null;
      if (next !== null) routes.push(next);
      else if (!isLifetimeHint(user) && !isPlainCopy(effects, user)) return false;
    }
  }
  if (routes.length > 1 && !isPlainData(module, pointee(variable)) && routes.some(isPartWritten)) return false;
  for (const route of routes.reverse()) rewriteAccesses(variable, route);
  return true;
}

/** Whether this copies between two typed pointers, with no memory operands. */
export function isPlainCopy(effects: Effects, inst: Instruction): boolean {
  if (inst.op !== Op.CopyMemory || inst.literals.length !== 0 || effects.isSynchronized(inst)) return false;
  return inst.everyArg((value): boolean => value.valueType.op === Op.TypePointer);
}

/** Turns a copy into a load and a store. */
export function expandCopy(copy: Instruction): void {
  copy.rewrite(Op.Store, [copy.arg0, builderBefore(copy).load(copy.arg1)]);
}

/** Inserting an image or a pointer into a composite is not allowed, though reading one out may yet fold away. */
function isPartWritten({ pointer, path }: Route): boolean {
  return path.length !== 0 && pointer.users().some(({ op }): boolean => op === Op.Store || op === Op.CopyMemory);
}

function follow(base: Route, chain: Instruction): Route | null {
  const path = base.path.slice();
  let { lane } = base;
  let type = pointee(base.pointer);
  for (let i = 1; i < chain.argCount; i++) {
    const part = fixedIndex(type, chain.arg(i));
    if (part !== undefined) path.push(part);
    else if (type.op === Op.TypeVector) lane = chain.arg(i);
    else return null;
    type = partType(type, part ?? 0);
  }
  return path.length <= LIMITS.indices ? { pointer: chain, path, lane } : null;
}

function rewriteAccesses(variable: Instruction, route: Route): void {
  const { pointer } = route;
  for (const user of pointer.users()) {
    if (user.op === Op.CopyMemory) expandCopy(user);
    else if (!user.removed && isLifetimeHint(user)) removeLifetimeHint(user);
  }
  if (pointer === variable) return;
  for (const user of pointer.users()) {
    if (route.path.length === 0 && route.lane === null) user.setArg(0, variable);
    else rewriteAccess(variable, route, user);
  }
  pointer.remove();
}

function rewriteAccess(variable: Instruction, { path, lane }: Route, access: Instruction): void {
  const builder = builderBefore(access);
  const whole = builder.load(variable);
  const vector = lane !== null ? builder.extract(whole, path) : whole;
  if (access.op === Op.Load) {
    if (lane !== null) access.rewrite(Op.VectorExtractDynamic, [vector, lane]);
    else access.rewrite(Op.CompositeExtract, [whole], path);
    return;
  }
  const part = lane !== null ? builder.emit(Op.VectorInsertDynamic, [vector, access.arg1, lane]) : access.arg1;
  access.rewrite(Op.Store, [variable, builder.insert(part, whole, path)]);
}
