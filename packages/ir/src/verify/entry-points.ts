import { CallGraph } from "../analysis/call-graph.js";
import { SpirvError } from "../errors.js";
import { Capability, ExecutionMode, ExecutionModel, Op, StorageClass } from "../grammar/generated/enums.js";
import type { Block } from "../module/block.js";
import type { Func } from "../module/function.js";
import { type Instruction, isVariable } from "../module/instruction.js";
import type { EntryPoint, Module } from "../module/module.js";
import { fail, failBlock } from "../module/signatures/failure.js";
import type { InstructionChecker } from "./instruction-checker.js";

/** Checks each entry point with the functions that it reaches. `variables` has the globals that each of those names. */
export function checkEntryPoints(
  checker: InstructionChecker,
  variables: ReadonlyMap<Func, ReadonlySet<Instruction>>,
  allowRecursion: boolean,
): void {
  const { module } = checker;
  const graph = hasCalls(module) ? new CallGraph(module) : null;
  const reconverging = checkModes(module);
  const summaries = graph !== null && module.entryPoints.length > 1 ? summarize(graph, variables) : null;
  const shaders: Func[] = [];
  const reconvergers: Func[] = [];
  for (let i = 0; i < module.entryPoints.length; i++) {
    const entry = module.entryPoints[i] as EntryPoint;
    const definition = entry.function;
    if (definition.op !== Op.Function || !checker.isGlobal(definition)) {
      fail(definition, `is named by the entry point ${JSON.stringify(entry.name)}, but is no function of the module`);
    }
    const root = module.functionOf(definition);
    const isKernel = entry.model === ExecutionModel.Kernel;
    if (!root.hasBody || definition.valueType.op !== Op.TypeVoid || (!isKernel && root.parameters.length !== 0)) {
      fail(definition, "is an entry point, so it needs a body, no result and, in a shader, no parameters");
    }
    const listed = listedVariables(checker, entry);
    const reached = new Set([root]);
    for (const fn of reached) {
      const summary = summaries?.get(fn);
      if (summary === undefined) for (const callee of graph?.callees(fn) ?? []) reached.add(callee);
      for (const variable of summary ?? variables.get(fn) ?? []) {
        if (belongsInInterface(module, variable) && !listed.has(variable)) {
          fail(variable, `is used by the entry point ${JSON.stringify(entry.name)}, but is not in its interface`);
        }
      }
    }
    if (!isKernel && !allowRecursion) shaders.push(root);
    if (reconverging.has(definition)) reconvergers.push(root);
  }
  for (const fn of graph?.cycleBreakers.size ? graph.reachableFrom(shaders) : []) {
    if (graph?.cycleBreakers.has(fn)) fail(fn.definition, "is recursive, which a shader may not be");
  }
  for (const fn of graph?.reachableFrom(reconvergers) ?? reconvergers) fn.blocks.forEach(checkReconvergence);
}

/** Larger summaries would cost more to merge than they save. */
const MOST_SUMMARIZED: number = 64;

/** The globals that a function and all its callees name, where they are few, so that entry points share that walk. */
function summarize(
  graph: CallGraph,
  variables: ReadonlyMap<Func, ReadonlySet<Instruction>>,
): Map<Func, Set<Instruction>> {
  const summaries = new Map<Func, Set<Instruction>>();
  for (const fn of graph.calleesFirst) {
    const named = new Set(variables.get(fn));
    const isComplete = graph.callees(fn).every((callee: Func): boolean => {
      for (const variable of summaries.get(callee) ?? []) named.add(variable);
      return summaries.has(callee);
    });
    if (isComplete && named.size <= MOST_SUMMARIZED) summaries.set(fn, named);
  }
  return summaries;
}

function hasCalls({ functions }: Module): boolean {
  return functions.some(({ definition }: Func): boolean => definition.users().some(({ block }) => block !== null));
}

/** Returns the entry functions that ask for maximal reconvergence. */
function checkModes({ modes, entryPoints, capabilities }: Module): Set<Instruction> {
  const entries = new Set(entryPoints.map((entry: EntryPoint): Instruction => entry.function));
  const reconverging = new Set<Instruction>();
  for (let i = 0; i < modes.length; i++) {
    const mode = modes[i] as Instruction;
    if (mode.op === Op.ConditionalEntryPointINTEL) entries.add(mode.arg1);
    if (mode.removed || (mode.op !== Op.ExecutionMode && mode.op !== Op.ExecutionModeId)) continue;
    if (!entries.has(mode.arg0)) fail(mode, `names %${mode.arg0.id}, which is not an entry point`);
    if (mode.literal(0) === ExecutionMode.MaximallyReconvergesKHR) reconverging.add(mode.arg0);
  }
  if (entries.size === 0 && !capabilities.has(Capability.Linkage) && !capabilities.has(Capability.GraphARM)) {
    throw new SpirvError(
      "invalid",
      "the module is cut short, or has neither an entry point nor the Linkage capability",
    );
  }
  return reconverging;
}

function belongsInInterface({ version }: Module, variable: Instruction): boolean {
  const storage = variable.literal(0);
  return version >= 0x10400 || storage === StorageClass.Input || storage === StorageClass.Output;
}

function listedVariables(checker: InstructionChecker, entry: EntryPoint): Set<Instruction> {
  const { module } = checker;
  const listed = new Set<Instruction>();
  for (let i = 0; i < entry.interface.length; i++) {
    const variable = entry.interface[i] as Instruction;
    // The writer leaves these out.
    if (variable.removed) continue;
    if (!isVariable(variable) || !checker.isGlobal(variable) || !belongsInInterface(module, variable)) {
      fail(variable, `cannot be in the interface of the entry point ${JSON.stringify(entry.name)}`);
    }
    if (listed.has(variable) && module.version >= 0x10400) {
      fail(variable, `is twice in the interface of the entry point ${JSON.stringify(entry.name)}`);
    }
    listed.add(variable);
  }
  return listed;
}

function checkReconvergence(block: Block): void {
  const { targets, predecessors } = block;
  if (block.terminator.op === Op.BranchConditional && targets[0] === targets[1]) {
    failBlock(block, "needs two different labels under maximal reconvergence");
  }
  if (predecessors.length < 2 || block.continueTarget !== null || block.mergeOf !== null || block.continueOf !== null)
    return;
  if (!predecessors.some((from: Block): boolean => from.terminator.op === Op.Switch)) {
    fail(block.label, "joins control flow outside any merge, which maximal reconvergence forbids");
  }
}
