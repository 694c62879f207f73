import { bodyOf, CallGraph, type EntryPoint, type Func, type Instruction, isVariable, type Module } from "@spirvana/ir";

/** What each entry point reaches through its calls, as it was when this was built. */
export class Reach {
  private readonly module: Module;
  private readonly graph: CallGraph;
  private readonly variablesByFunction = new Map<Func, Instruction[]>();

  constructor(module: Module) {
    this.module = module;
    this.graph = new CallGraph(module);
  }

  functions(entry: EntryPoint): Set<Func> {
    return this.graph.reachableFrom([this.module.functionOf(entry.function)]);
  }

  /** The global variables that the entry point uses, with those that their initializers name. */
  variables(entry: EntryPoint): Set<Instruction> {
    const used = new Set([...this.functions(entry)].flatMap((fn: Func): Instruction[] => this.variablesOf(fn)));
    for (const variable of used) for (const named of variable.args().filter(isVariable)) used.add(named);
    return used;
  }

  private variablesOf(fn: Func): Instruction[] {
    let variables = this.variablesByFunction.get(fn);
    if (!variables) {
      const operands = new Set(bodyOf(fn).flatMap((inst: Instruction): Instruction[] => inst.args()));
      variables = [...operands].filter((operand: Instruction): boolean => isVariable(operand) && !operand.block);
      this.variablesByFunction.set(fn, variables);
    }
    return variables;
  }
}

/** Lists the pieces of each variable that was split wherever an entry point listed the variable. */
export function replaceInInterfaces(module: Module, pieces: ReadonlyMap<Instruction, readonly Instruction[]>): void {
  for (const entry of module.entryPoints) {
    const listed = new Set(entry.interface);
    if (!entry.interface.some((variable: Instruction): boolean => pieces.has(variable))) continue;
    for (const variable of listed) for (const piece of pieces.get(variable) ?? []) listed.add(piece);
    entry.interface = [...listed].filter((variable: Instruction): boolean => !pieces.has(variable));
  }
}
