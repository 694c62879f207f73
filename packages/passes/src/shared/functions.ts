import {
  type Block,
  builderBefore,
  CallGraph,
  Decoration,
  type Func,
  type Instruction,
  type Module,
  Op,
} from "@spirvana/ir";
import { isExported } from "@spirvana/ir/internal";

/** The functions whose every use is a call in this module, so that their signatures may change. Callees come first. */
export function internalFunctions(module: Module): Func[] {
  if (module.functions.length < 2) return [];
  const roots = rootFunctions(module);
  const isCall = ({ op }: Instruction): boolean => op === Op.FunctionCall;
  return new CallGraph(module).calleesFirst.filter(
    (fn: Func): boolean => fn.hasBody && !roots.has(fn) && fn.definition.isUsed && fn.definition.users().every(isCall),
  );
}

/** Gives a function the type that its result and its parameters now call for. */
export function updateSignature({ module, definition, parameters }: Func): void {
  const types = parameters.map((parameter: Instruction): Instruction => parameter.valueType);
  definition.setArg(0, module.types.function(definition.valueType, types));
}

/** Changes what a function returns, and gives its new calls. Its returns and the old calls' users are the caller's. */
export function changeResultType(fn: Func, type: Instruction): Instruction[] {
  const { module, definition } = fn;
  definition.type = type;
  definition.decorations = definition.decorations.filter(({ kind }): boolean => !describesResult(kind));
  definition.setArg(0, module.types.function(type, definition.arg0.args().slice(1)));
  // A new call, so that no debug record goes on taking it for the old value.
  return definition.users().map((call: Instruction): Instruction => {
    const replacement = builderBefore(call).emit(Op.FunctionCall, call.args());
    call.remove();
    return replacement;
  });
}

function describesResult(kind: Decoration): boolean {
  return kind === Decoration.RelaxedPrecision || kind === Decoration.FuncParamAttr;
}

/** The functions that something other than code in this module refers to. */
export function rootFunctions(module: Module): Set<Func> {
  const roots = new Set(module.entryPoints.map((entry): Func => module.functionOf(entry.function)));
  const { functions } = module;
  for (let i = 0; i < functions.length; i++) {
    const fn = functions[i] as Func;
    if (isExported(fn.definition) || fn.definition.users().some(({ block }): boolean => block === null)) roots.add(fn);
  }
  return roots;
}

/** The blocks that return. */
export function returnsOf(fn: Func): Block[] {
  return fn.order.filter(({ terminator: { op } }: Block): boolean => op === Op.Return || op === Op.ReturnValue);
}
