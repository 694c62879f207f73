import {
  addLocalVariable,
  builderBefore,
  Capability,
  Decoration,
  type Effects,
  type Func,
  type Instruction,
  isPointerType,
  type Module,
  Op,
  rootOf,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { callsOf, containsType, isPlainData } from "@spirvana/ir/internal";
import { type ModulePass, modulePass, type PassContext } from "../../runner/pass.js";
import { changeResultType, internalFunctions, updateSignature } from "../../shared/functions.js";
import { everyAccess, isPlainAccess, pointee } from "../../shared/memory/accesses.js";

/**
 * Passes values where a function took pointers to its callers' locals, as shader compilers have every parameter do.
 *
 * The callee gets a local of its own, and both it and the caller's can then be promoted. A parameter that the callee
 * writes qualifies if no caller looks at it again or, for one of them, if the function has no result yet and can return
 * it. Arrays stay where they are, since copying one to index it costs more than it saves.
 */
export const passByValue: ModulePass = modulePass("pass-by-value", (module: Module, context: PassContext): boolean => {
  // A kernel's local can also be reached through an address that was stored somewhere.
  if (module.capabilities.enables(Capability.Addresses)) return false;
  const { effects } = context;
  let changed = false;
  for (const fn of internalFunctions(module)) {
    const before = fn.parameters.slice();
    const writes = before.map((parameter): boolean => !everyAccess(parameter, ({ op }): boolean => op === Op.Load));
    for (const [index, parameter] of before.entries()) {
      if (!isCopyable(module, effects, parameter)) continue;
      const calls = callsOf(fn);
      if (calls.some((call: Instruction): boolean => mayShareWritten(call, index, writes))) continue;
      const isResult = writes[index] && !calls.every((call: Instruction): boolean => isScratch(call, index));
      if (isResult && fn.definition.valueType.op !== Op.TypeVoid) continue;
      takeByValue(fn, index, !!isResult);
      changed = true;
    }
  }
  return changed;
});

function isLocalPointer(value: Instruction): boolean {
  return isPointerType(value.valueType) && storageOf(value) === StorageClass.Function;
}

function isCopyable(module: Module, effects: Effects, parameter: Instruction): boolean {
  if (parameter.valueType.op !== Op.TypePointer || !isLocalPointer(parameter)) return false;
  if (parameter.decorations.some(({ kind }): boolean => kind !== Decoration.RelaxedPrecision)) return false;
  const type = pointee(parameter);
  if (!isPlainData(module, type) || containsType(type, (part) => part.op === Op.TypeArray || isPointerType(part))) {
    return false;
  }
  return everyAccess(parameter, (user, pointer): boolean => isPlainAccess(effects, user, pointer));
}

/** Whether another argument may be the same memory as this one while the callee writes either. */
function mayShareWritten(call: Instruction, index: number, writes: readonly boolean[]): boolean {
  const argument = call.arg(index + 1);
  if (!isLocalPointer(argument)) return true;
  const root = rootOf(argument);
  return call.args().some((other: Instruction, at: number): boolean => {
    if (at === 0 || at === index + 1 || !isLocalPointer(other) || !(writes[index] || writes[at - 1])) return false;
    const otherRoot = rootOf(other);
    const areApart = (a: Instruction, b: Instruction): boolean =>
      a.op === Op.Variable && (b.op === Op.Variable || b.op === Op.FunctionParameter);
    return root === otherRoot || !(areApart(root, otherRoot) || areApart(otherRoot, root));
  });
}

/** How far before a call the store of one of its arguments is looked for. */
const MOST_STEPS_BACK: number = 128;

/** Whether an argument is a variable that is filled just for this call and never read afterwards. */
function isScratch(call: Instruction, index: number): boolean {
  const variable = call.arg(index + 1);
  if (variable.op !== Op.Variable || variable.users(3).length !== 2) return false;
  let store = call.previous;
  for (let steps = 0; store !== null && steps < MOST_STEPS_BACK; steps++, store = store.previous) {
    if (store.op === Op.Store && store.arg0 === variable) return true;
  }
  return false;
}

function takeByValue(fn: Func, index: number, isResult: boolean): void {
  const { module } = fn;
  const pointer = fn.parameters[index] as Instruction;
  const type = pointee(pointer);
  const value = module.copy(pointer);
  value.type = type;
  fn.parameters[index] = value;
  const local = addLocalVariable(fn, type);
  local.decorations = pointer.decorations;
  pointer.replaceWith(local);
  builderBefore(fn.entry.firstOrdinary).store(local, value);

  const calls = isResult ? changeResultType(fn, type) : callsOf(fn);
  updateSignature(fn);
  for (const call of calls) {
    const variable = call.arg(index + 1);
    call.setArg(index + 1, builderBefore(call).load(variable));
    if (isResult) builderBefore(call.next as Instruction).store(variable, call);
  }
  for (const { terminator } of isResult ? fn.blocks : []) {
    if (terminator.op === Op.Return) terminator.rewrite(Op.ReturnValue, [builderBefore(terminator).load(local)]);
  }
}
