import {
  type Block,
  decideBranch,
  type Func,
  type Instruction,
  isConstant,
  isPointerType,
  type Module,
  Op,
  removeUnreachableBlocks,
  repairStructure,
  terminate,
} from "@spirvana/ir";
import { bypassBlock, callsOf, joinWithSuccessor } from "@spirvana/ir/internal";
import { Builder, bodyInstructions, isFloat, isInteger } from "../builder.js";
import { EchoingRandom } from "../random.js";
import { inline } from "../transform/functions.js";
import { isMovable, onlyComputes } from "../transform/operands.js";
import { blockOf, isRoot, retype } from "../transform/transformation.js";

/** A change that makes a module simpler, whatever it does to its meaning. Earlier edits may have made it moot. */
export type Edit = () => void;

/** Lists the edits of one kind that a module offers. */
export type Editor = (module: Module) => Edit[];

/** One edit for each instruction for which `plan` has one. It is planned again when its turn comes. */
function perInstruction(plan: (inst: Instruction, module: Module) => Edit | false | undefined): Editor {
  return (module) =>
    bodyInstructions(module)
      .filter((inst: Instruction): boolean => !!plan(inst, module))
      .map(
        (inst: Instruction): Edit =>
          () => {
            const edit = !inst.removed && plan(inst, module);
            if (edit) edit();
          },
      );
}

const keepOneWay = (way: (block: Block) => Block | null | undefined): Editor =>
  perInstruction((inst) => {
    const block = blockOf(inst);
    const target = !inst.next && block.successors.length > 1 && way(block);
    if (!target) return false;
    return () => {
      // Where the edge itself has to stay, a constant condition still lets the repair dissolve the loop.
      if (!decideBranch(block, target) && inst.op === Op.BranchConditional) {
        inst.setArg(0, block.fn.module.constants.bool(target === block.targets[0]));
      }
      repairStructure(block.fn);
    };
  });

const dropLastCase: Editor = perInstruction((inst) => {
  const block = blockOf(inst);
  if (inst.op !== Op.Switch || block.targets.length < 2) return false;
  return () => {
    const words = inst.literals.length / (block.targets.length - 1);
    terminate(block, inst.op, inst.args(), block.targets.slice(0, -1), inst.literals.slice(0, -words));
    removeUnreachableBlocks(block.fn);
  };
});

const dropUnused: Editor = perInstruction((inst) => inst.next !== null && !inst.isUsed && (() => inst.remove()));

const replaceBy = (find: (inst: Instruction, module: Module) => Instruction | undefined): Editor =>
  perInstruction((inst, module) => {
    const other = inst.isUsed && find(inst, module);
    return !!other && other !== inst && !other.removed && (() => inst.replaceWith(other));
  });

const byConstant = (number: number): Editor =>
  perInstruction((inst, module) => {
    const type = inst.valueType;
    if (!inst.isUsed || !isMovable(module, inst) || (number !== 0 && !isInteger(type) && !isFloat(type))) return false;
    return () => inst.replaceWith(number === 0 ? module.constants.zero(type) : new Builder(inst).number(type, number));
  });

const byOperand = (index: number): Editor =>
  replaceBy((inst) => inst.args().filter(({ type, op }): boolean => type === inst.type && op !== Op.Function)[index]);

/** What was last stored through the same pointer, on the way that every run takes. */
const byStoredValue: Editor = replaceBy((load) =>
  load.op === Op.Load
    ? earlier(load).find((store): boolean => store.op === Op.Store && store.arg0 === load.arg0)?.arg1
    : undefined,
);

/** The oldest value of the same type needs the least to compute it. */
const byOldestValue: Editor = replaceBy((inst) =>
  isPointerType(inst.valueType) ? undefined : earlier(inst).findLast(({ type }): boolean => type === inst.type),
);

const FURTHEST_BACK: number = 200;

/** Instructions that dominate `inst`, nearest first. */
function earlier(inst: Instruction): Instruction[] {
  const found: Instruction[] = [];
  const { dominators } = blockOf(inst).fn;
  for (let block = inst.block; block && found.length < FURTHEST_BACK; block = dominators.parent(block)) {
    let at = block === inst.block ? inst.previous : block.last;
    for (; at && found.length < FURTHEST_BACK; at = at.previous) found.push(at);
  }
  return found;
}

/** Stores an operand of a computation in place of its result, to show a wrong value without what follows it. */
const storeOperand: Editor = perInstruction((store) => {
  if (store.op !== Op.Store || !onlyComputes(store.arg1)) return false;
  const operand = store.arg1.args().find((arg): boolean => arg.type === store.arg1.type && !isConstant(arg));
  return operand && (() => store.setArg(1, operand));
});

const inlineCalls: Editor = perInstruction(
  (call, module) =>
    call.op === Op.FunctionCall &&
    call.arg0.hasOneUse &&
    inline.appliesTo(call, module) &&
    (() => {
      const callee = module.functionOf(call.arg0);
      inline.apply(call, new EchoingRandom(0), module);
      if (!isRoot(callee)) module.removeFunction(callee);
    }),
);

const joinBlocks: Editor = perInstruction(
  (inst) =>
    inst.op === Op.Branch &&
    (() => {
      const block = blockOf(inst);
      if (!joinWithSuccessor(block) && bypassBlock(block)) repairStructure(block.fn);
    }),
);

const dropParameters: Editor = (module) =>
  module.functions.flatMap((fn: Func): Edit[] =>
    (isRoot(fn) ? [] : fn.parameters)
      .filter(({ isUsed }: Instruction): boolean => !isUsed)
      .map(
        (parameter: Instruction): Edit =>
          () => {
            const at = fn.parameters.indexOf(parameter);
            fn.parameters.splice(at, 1)[0]?.remove();
            for (const call of callsOf(fn)) call.setArgs(call.args().toSpliced(at + 1, 1));
            retype(fn);
          },
      ),
  );

const dropEntryPoints: Editor = (module) =>
  module.entryPoints.map(
    (entry): Edit =>
      () => {
        if (module.entryPoints.length === 1) return;
        module.entryPoints = module.entryPoints.filter((other): boolean => other !== entry);
        if (isRoot(module.functionOf(entry.function))) return;
        for (const mode of module.modes) if (mode.optionalArg(0) === entry.function) mode.remove();
        module.modes = module.modes.filter(({ removed }: Instruction): boolean => !removed);
      },
  );

/** Those that take out most at once come first. */
export const EDITORS: readonly Editor[] = [
  dropEntryPoints,
  dropUnused,
  keepOneWay(({ merge, successors }) =>
    successors.find((next: Block): boolean => next === merge || next.mergeOf !== null),
  ),
  keepOneWay(({ targets }) => targets[0]),
  keepOneWay(({ targets }) => targets.at(-1)),
  byConstant(0),
  joinBlocks,
  inlineCalls,
  byOperand(0),
  byOperand(1),
  byStoredValue,
  byConstant(1),
  byOldestValue,
  storeOperand,
  dropLastCase,
  dropParameters,
];
