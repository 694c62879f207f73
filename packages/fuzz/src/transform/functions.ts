import {
  type Block,
  bodyOf,
  branchTo,
  Cloner,
  Effect,
  effectsOfOp,
  type Func,
  FunctionControl,
  type Instruction,
  isConstant,
  type Module,
  Op,
  StorageClass,
  splitBlock,
  terminate,
} from "@spirvana/ir";
import { inlinedLocations } from "@spirvana/ir/internal";
import { addBlock, addFunction, Builder, structOf } from "../builder.js";
import { hiddenZero } from "./opaque.js";
import { freeOperands, isMovable, isOrdinary, onOperand } from "./operands.js";
import { addDeadArm, canSplitAt, endsOfRuns, leaveLoopHeader, runBetween } from "./regions.js";
import { blockOf, functionOf, isRoot, retype, type Transformation } from "./transformation.js";

/** Keeps repeated inlining from doubling a module again and again. */
const LARGEST_INLINED: number = 300;
/** With runs of a dozen instructions, this keeps an outlined function within the limit of 255 parameters. */
const MOST_OPERANDS: number = 16;
const MOST_PARAMETERS: number = 32;

const isLocal = (value: Instruction): boolean => value.block !== null || value.op === Op.FunctionParameter;

/** A logical pointer may be passed only if it is a variable or a parameter itself. */
function mayBePassed(module: Module, value: Instruction): boolean {
  if (isMovable(module, value)) return true;
  return value.op === Op.Variable && value.decorations.length === 0 && isOrdinary(module, value.valueType.arg0);
}

function mayBeOutlined(inst: Instruction, module: Module): boolean {
  const isAllowed =
    (effectsOfOp(inst.op) & ~(Effect.MayTrap | Effect.Reads | Effect.Writes)) === 0 || inst.op === Op.FunctionCall;
  if (!isAllowed || !inst.next || inst.argCount > MOST_OPERANDS || (inst.isUsed && !isMovable(module, inst)))
    return false;
  return inst.args().every((value: Instruction): boolean => !isLocal(value) || mayBePassed(module, value));
}

export const outline: Transformation = {
  appliesTo: (inst, module) => mayBeOutlined(inst, module) && canSplitAt(inst) && canSplitAt(inst.next as Instruction),
  apply(inst, random, module) {
    const end = random.pick(endsOfRuns(inst, (next: Instruction): boolean => mayBeOutlined(next, module)).slice(1));
    const run = runBetween(inst, end);
    const inputs = [...new Set(run.flatMap((step): Instruction[] => step.args()))].filter(
      (value) => isLocal(value) && !run.includes(value),
    );
    const outputs = run.filter((step): boolean => step.users().some((user): boolean => !run.includes(user)));
    const typeOf = ({ valueType }: Instruction): Instruction => valueType;
    const type = outputs.length > 1 ? structOf(module, outputs.map(typeOf)) : (outputs[0]?.type ?? module.types.void());
    const control = random.chance(0.15) ? FunctionControl.DontInline : FunctionControl.None;
    const callee = addFunction(module, type, inputs.map(typeOf), control);

    const copies = new Map(
      inputs.map((value, at): [Instruction, Instruction] => [value, callee.parameters[at] as Instruction]),
    );
    const copyOf = (value: Instruction): Instruction => copies.get(value) ?? value;
    for (const step of run) {
      const copy = callee.entry.insert(module.copy(step, step.args().map(copyOf)), callee.entry.terminator);
      copy.location = null;
      copies.set(step, copy);
    }
    const inside = new Builder(callee.entry.terminator);
    const results =
      outputs.length > 1 ? [inside.emit(Op.CompositeConstruct, type, outputs.map(copyOf))] : outputs.map(copyOf);
    terminate(callee.entry, results.length === 0 ? Op.Return : Op.ReturnValue, results, []);

    const outside = new Builder(end);
    const call = outside.call(callee, inputs);
    for (const [at, output] of outputs.entries())
      output.replaceWith(outputs.length > 1 ? outside.extract(call, at) : call);
    for (const step of run) if (!step.removed) step.remove();
  },
};

/** The one block at which a function ends, if that is a return outside every construct. */
function onlyExit(fn: Func): Block | undefined {
  const [exit, other] = fn.blocks.filter(({ targets }: Block): boolean => targets.length === 0);
  if (!exit || other || fn.dominators.preorder.length !== fn.blocks.length || fn.constructs.around(exit).depth !== 0)
    return undefined;
  return exit.terminator.op === Op.Return || exit.terminator.op === Op.ReturnValue ? exit : undefined;
}

export const inline: Transformation = {
  appliesTo(inst, module) {
    if (inst.op !== Op.FunctionCall) return false;
    const callee = module.functionOf(inst.arg0);
    if (callee === functionOf(inst) || !onlyExit(callee) || bodyOf(callee).length > LARGEST_INLINED) return false;
    return canSplitAt(inst) && canSplitAt(callee.entry.terminator);
  },
  apply(call, _random, module) {
    const callee = module.functionOf(call.arg0);
    const before = blockOf(call);
    const after = splitBlock(call);
    const cloner = new Cloner(before.fn, inlinedLocations(module, call));
    for (const [at, parameter] of callee.parameters.entries()) cloner.substitute(parameter, call.arg(at + 1));
    const entry = cloner.copyBlocks(callee.order);
    const b = new Builder(entry.firstOrdinary);
    for (const variable of entry.instructions().filter(({ op }): boolean => op === Op.Variable)) {
      // An initializer takes effect on every call.
      if (variable.argCount !== 0) b.store(variable, variable.arg0);
      variable.setArgs([]);
      before.fn.addVariable(variable);
    }
    const exit = cloner.blockOf(onlyExit(callee) as Block);
    const [result] = exit.terminator.args();
    branchTo(before, entry);
    branchTo(exit, after);
    if (result) call.replaceWith(result);
    else call.remove();
  },
};

function takesMoreParameters(fn: Func): boolean {
  const isCall = (user: Instruction): boolean => user.op === Op.FunctionCall && user.block?.fn !== fn;
  return !isRoot(fn) && fn.parameters.length < MOST_PARAMETERS && fn.definition.users().every(isCall);
}

/** Has every caller pass what was a constant. */
export const extraParameter: Transformation = onOperand(
  (value, user) => isConstant(value) && takesMoreParameters(functionOf(user)),
  ({ module, block: { fn } }, value) => {
    const parameter = module.create(Op.FunctionParameter, value.valueType);
    fn.parameters.push(parameter);
    retype(fn);
    for (const call of fn.definition.users()) call.addArg(value);
    return parameter;
  },
);

/** Returns from inside a selection that is always entered, or a loop round one. The old return stays, never reached. */
export const earlyReturn: Transformation = {
  appliesTo: (inst, module) =>
    (inst.op === Op.Return || (inst.op === Op.ReturnValue && freeOperands(inst, module).length === 1)) &&
    canSplitAt(inst),
  apply(inst, random) {
    const before = leaveLoopHeader(inst);
    const { fn } = before;
    const after = splitBlock(inst);
    const [header, arm] = [addBlock(fn), addBlock(fn)];
    const b = new Builder(header.terminator);
    terminate(arm, inst.op, inst.args(), []);
    header.setMerge(after);
    terminate(
      header,
      Op.BranchConditional,
      [b.compare(Op.IEqual, hiddenZero(b, random), b.number(b.uint, 0))],
      [arm, after],
    );
    branchTo(before, header);
    if (random.chance(0.5)) return;
    const [loop, rest, latch] = [addBlock(fn), addBlock(fn), addBlock(fn)];
    header.setMerge(rest);
    header.setTargets([arm, rest]);
    branchTo(before, loop);
    branchTo(loop, header);
    loop.setMerge(after, latch);
    branchTo(rest, after);
    branchTo(latch, loop);
  },
};

/** Passes a value to a function that hands it back through a pointer. */
export const throughCall: Transformation = onOperand(
  () => true,
  (b, value) => {
    const { module } = b;
    const callee = addFunction(module, module.types.void(), [
      module.types.pointer(StorageClass.Function, value.valueType),
      value.valueType,
    ]);
    new Builder(callee.entry.terminator).store(...(callee.parameters as [Instruction, Instruction]));
    terminate(callee.entry, Op.Return, [], []);
    const local = b.local(value.valueType);
    b.call(callee, [local, value]);
    return b.load(local);
  },
);

const HANDLE_TYPES: readonly Op[] = [Op.TypeImage, Op.TypeSampler, Op.TypeSampledImage];

/** Passes an image or a sampler to a function that returns it, as a rule from two places. */
export const handleThroughCall: Transformation = {
  appliesTo: (inst) =>
    inst.op === Op.Load && inst.isUsed && HANDLE_TYPES.includes(inst.valueType.op) && inst.decorations.length === 0,
  apply(load, random, module) {
    const callee = addFunction(module, load.valueType, [load.valueType]);
    terminate(callee.entry, Op.ReturnValue, callee.parameters, []);
    if (random.chance(0.6))
      terminate(addDeadArm(callee.entry.terminator, random), Op.ReturnValue, callee.parameters, []);
    const b = new Builder(load);
    load.replaceWith(b.call(callee, [b.emit(Op.Load, load.valueType, load.args(), load.literals)]));
  },
};
