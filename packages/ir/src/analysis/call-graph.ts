import { Decoration, LinkageType, Op } from "../grammar/generated/enums.js";
import { decorationOf } from "../module/annotations.js";
import type { Func } from "../module/function.js";
import type { Instruction } from "../module/instruction.js";
import type { Module } from "../module/module.js";

/** Who refers to whom among a module's functions, as it was when this was built. */
export class CallGraph {
  /** Every function, after those that it refers to unless they are in a cycle with it. */
  readonly calleesFirst: Func[] = [];
  /** At least one function of every cycle. */
  readonly cycleBreakers = new Set<Func>();
  private readonly edges = new Map<Func, Func[]>();

  constructor(module: Module) {
    const { functions } = module;
    for (let i = 0; i < functions.length; i++) this.edges.set(functions[i] as Func, []);
    for (let i = 0; i < functions.length; i++) {
      const callee = functions[i] as Func;
      for (const { block } of callee.definition.users()) {
        if (block !== null) this.edges.get(block.fn)?.push(callee);
      }
    }
    const nextEdge = new Map<Func, number>();
    const FINISHED = -1;
    for (let i = 0; i < functions.length; i++) {
      const root = functions[i] as Func;
      const stack = nextEdge.has(root) ? [] : [root];
      for (let fn = stack.at(-1); fn !== undefined; fn = stack.at(-1)) {
        const edge = nextEdge.get(fn) ?? 0;
        const callee = this.callees(fn)[edge];
        nextEdge.set(fn, callee !== undefined ? edge + 1 : FINISHED);
        if (callee === undefined) this.calleesFirst.push(stack.pop() as Func);
        else if (!nextEdge.has(callee)) stack.push(callee);
        else if (nextEdge.get(callee) !== FINISHED) this.cycleBreakers.add(callee);
      }
    }
  }

  /** The functions that `fn` calls or hands to another instruction, once for each time. */
  callees(fn: Func): readonly Func[] {
    return this.edges.get(fn) ?? [];
  }

  /** The roots and every function that they lead to. */
  reachableFrom(roots: Iterable<Func>): Set<Func> {
    const reached = new Set(roots);
    for (const fn of reached) for (const callee of this.callees(fn)) reached.add(callee);
    return reached;
  }
}

/** The calls of a function. */
export function callsOf(fn: Func): Instruction[] {
  return fn.definition.users().filter((user: Instruction): boolean => user.op === Op.FunctionCall);
}

/** Whether another module can link to this function's definition or this variable. */
export function isExported(inst: Instruction): boolean {
  const linkage = decorationOf(inst, Decoration.LinkageAttributes);
  return linkage !== undefined && linkage.literals.at(-1) !== LinkageType.Import;
}
