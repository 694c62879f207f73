import {
  type Block,
  CallGraph,
  Decoration,
  type Func,
  FunctionControl,
  FunctionParameterAttribute,
  hasDecoration,
  type Instruction,
  LIMITS,
  type Module,
  Op,
  removeUnreachableBlocks,
  rootOf,
} from "@spirvana/ir";
import { callsOf, isPlainData } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass, type ModulePass, type PassContext } from "../../runner/pass.js";
import { rootFunctions } from "../../shared/functions.js";
import { keepBesideUsers } from "../../shared/values/forward.js";
import { type Body, describeBody, type Site } from "./bodies.js";
import { inlineCall } from "./inline-call.js";
import { canMergeReturns, hasMergedReturns, mergeReturns } from "./merge-returns.js";

/** How to inline. */
export interface InlinePolicy {
  /** The functions that may be inlined. By default all may. */
  readonly only?: (fn: Func) => boolean;
  /** Runs on a function before it is copied into its only caller. */
  readonly prepare?: FunctionPass;
  /** Runs on a function before it is copied more than once. */
  readonly optimize?: FunctionPass;
  /** Whether to copy a function that has several calls or must stay, asked once it is optimized. By default, yes. */
  readonly isWorthwhile?: (fn: Func) => boolean;
}

/** Copies may add this many instructions, and as many again for each one that the module had. */
const BASE_BUDGET: number = 250_000;
const BUDGET_FACTOR: number = 4;

/**
 * Inlines calls, and removes the functions that are left with none.
 *
 * A function with several calls is finished first, so that it is optimized once and copied small. One with a single
 * call is absorbed from its caller downwards, which keeps a long chain of calls linear.
 *
 * It leaves recursion, `DontInline`, and a callee that may not return where it is called from a continue construct.
 */
export function inliner(policy: InlinePolicy): ModulePass {
  return {
    name: "inline",
    steps: [mergeReturns, policy.prepare ?? [], policy.optimize ?? []].flat(),
    run: (module: Module, context: PassContext): boolean =>
      module.functions.some(isCalled) && new Inliner(module, context, policy).run(),
  };
}

/** Inlines every call that can be. */
export const inline: ModulePass = inliner({});

function isCalled(fn: Func): boolean {
  return callsOf(fn).length !== 0;
}

const REPORT_PROGRESS: FunctionPass = functionPass("inline", (): boolean => true);

class Inliner {
  private readonly module: Module;
  private readonly context: PassContext;
  private readonly policy: InlinePolicy;
  private readonly graph: CallGraph;
  private readonly roots: ReadonlySet<Func>;
  /** The functions that are ready to be copied. */
  private readonly bodies = new Map<Func, Body | null>();
  private readonly absorbed = new Set<Func>();
  private budget: number = BASE_BUDGET;
  private changed: boolean = false;
  private hasUnreportedWork: boolean = false;

  constructor(module: Module, context: PassContext, policy: InlinePolicy) {
    this.module = module;
    this.context = context;
    this.policy = policy;
    this.graph = new CallGraph(module);
    this.roots = rootFunctions(module);
  }

  run(): boolean {
    const functions = this.graph.calleesFirst.filter((fn: Func): boolean => fn.hasBody);
    if (!functions.some((fn: Func): boolean => this.mayInline(fn))) return false;
    for (const fn of functions) this.budget += BUDGET_FACTOR * fn.size;
    for (const fn of functions) {
      if (this.mayInline(fn) && fn.definition.hasOneUse && !this.roots.has(fn)) this.absorbed.add(fn);
    }
    for (const fn of functions) if (!this.absorbed.has(fn)) this.inlineInto(fn);
    // One that its caller could not take after all still has calls of its own.
    for (const fn of functions.reverse()) if (this.absorbed.has(fn) && !fn.definition.removed) this.inlineInto(fn);
    return this.changed;
  }

  private mayInline(fn: Func): boolean {
    const { definition } = fn;
    if (!fn.hasBody || definition.literal(0) & FunctionControl.DontInline) return false;
    if (this.policy.only !== undefined && !this.policy.only(fn)) return false;
    return !this.graph.cycleBreakers.has(fn) && isCalled(fn);
  }

  private inlineInto(fn: Func): void {
    if (this.graph.callees(fn).length === 0) return;
    if (removeUnreachableBlocks(fn)) this.changed = true;
    // Taking the last call first means that splitting a block never moves an instruction twice.
    const sites = describeBody(fn).sites.slice();
    this.prepareCallees(fn, sites);
    let inlined = false;
    for (let site = sites.pop(); site !== undefined; site = sites.pop()) {
      const callee = this.module.functionOf(site.call.arg0);
      const body = callee === fn ? null : this.bodyOf(callee);
      if (body === null || !this.admits(site, callee, body)) continue;
      const isLastUse = callee.definition.hasOneUse && !this.roots.has(callee);
      const inCaller = inlineCall(site.call, callee, body.exit, isLastUse);
      for (const { call, depth, inContinue } of body.sites) {
        sites.push({
          call: inCaller(call),
          depth: site.depth + depth,
          inContinue: site.inContinue || inContinue,
        });
      }
      if (isLastUse) this.module.removeFunction(callee);
      else this.budget -= body.size;
      inlined = true;
      this.hasUnreportedWork = true;
    }
    if (!inlined) return;
    this.changed = true;
    this.bodies.delete(fn);
    removeUnreachableBlocks(fn);
    const { order } = fn;
    for (let i = 0; i < order.length; i++) {
      const block = order[i] as Block;
      for (let inst = block.first; inst; inst = inst.next) {
        if (inst.op === Op.SampledImage) keepBesideUsers(this.module, inst);
      }
    }
  }

  /** Hooks see the module after each step, and a caller is not valid until its last call is inlined. */
  private prepareCallees(fn: Func, sites: readonly Site[]): void {
    const pending = sites.slice();
    for (let site = pending.pop(); site !== undefined; site = pending.pop()) {
      const callee = this.module.functionOf(site.call.arg0);
      if (callee === fn || this.bodies.has(callee)) continue;
      for (const inner of this.bodyOf(callee)?.sites ?? []) pending.push(inner);
    }
  }

  private bodyOf(fn: Func): Body | null {
    if (!this.bodies.has(fn)) this.bodies.set(fn, this.mayInline(fn) ? this.prepare(fn) : null);
    return this.bodies.get(fn) ?? null;
  }

  private prepare(fn: Func): Body | null {
    const { context, policy } = this;
    // Tells the hooks of the calls that were inlined so far, or the next step would be credited with them.
    if (this.hasUnreportedWork) context.runOn(fn, REPORT_PROGRESS);
    this.hasUnreportedWork = false;
    const isAbsorbed = this.absorbed.has(fn);
    const cleanUp = isAbsorbed ? policy.prepare : policy.optimize;
    if (!isAbsorbed && policy.isWorthwhile !== undefined) {
      if (cleanUp !== undefined && context.runOn(fn, cleanUp)) this.changed = true;
      if (!policy.isWorthwhile(fn)) return null;
    }
    if (!this.canHaveOneReturn(fn)) return null;
    if (context.runOn(fn, mergeReturns)) this.changed = true;
    if (cleanUp !== undefined && context.runOn(fn, cleanUp)) this.changed = true;
    const body = describeBody(fn);
    return body.hasMergedReturns ? body : null;
  }

  /** Optimizing may leave one return where there were several that cannot be merged. */
  private canHaveOneReturn(fn: Func): boolean {
    const { context, policy } = this;
    if (removeUnreachableBlocks(fn)) this.changed = true;
    const canHaveOne = (): boolean => hasMergedReturns(fn) || canMergeReturns(fn, context.options);
    if (canHaveOne()) return true;
    if (policy.optimize !== undefined && context.runOn(fn, policy.optimize)) this.changed = true;
    return canHaveOne();
  }

  private admits({ call, depth, inContinue }: Site, callee: Func, body: Body): boolean {
    if (inContinue && body.mayNotReturn) return false;
    if (body.exit === null && call.isUsed && !isPlainData(this.module, call.valueType)) return false;
    if (callee.parameters.some((parameter, index): boolean => addsMeaning(parameter, call.arg(index + 1))))
      return false;
    const isWithinBudget = this.absorbed.has(callee) || body.size <= this.budget;
    if (isWithinBudget && depth + body.depth < LIMITS.nestingDepth - 1) return true;
    this.context.warn(
      `some calls were not inlined: the code would ${isWithinBudget ? "nest too deep" : "grow too much"}`,
    );
    return false;
  }
}

/** Whether a parameter is more than another name for its argument: a copy of what it points at, or volatile alone. */
function addsMeaning(parameter: Instruction, argument: Instruction): boolean {
  return parameter.decorations.some(({ kind, literals }): boolean => {
    if (kind === Decoration.FuncParamAttr) return literals[0] === FunctionParameterAttribute.ByVal;
    return (kind === Decoration.Volatile || kind === Decoration.Coherent) && !hasDecoration(rootOf(argument), kind);
  });
}
