import { builderBefore, type Instruction, type Module, Op, StorageClass } from "@spirvana/ir";
import type { Scalar } from "../evaluate/index.js";
import { type Inheritance, inherit } from "./decorations.js";
import type { Step } from "./plan.js";

/** Carries out a plan. The last new instruction is the root itself, rewritten. */
export function build(module: Module, root: Instruction, plan: Step, inheritance: Inheritance | null): Instruction {
  const { constants, types } = module;
  const make = (step: Step): Instruction => {
    if (step.is === "value") return step.value;
    const { element, lanes } = step.type;
    const type = step === plan ? root.valueType : types.vector(element, lanes);
    if (step.is === "constant") {
      const scalars = step.lanes.map(
        (lane: Scalar): Instruction =>
          typeof lane === "boolean" ? constants.bool(lane) : constants.scalar(element, lane),
      );
      return lanes === 1 ? (scalars[0] as Instruction) : constants.composite(type, scalars);
    }
    const { op, literals } = step.operator;
    let args = step.args.map(make);
    if (op === Op.CompositeConstruct && lanes > 1) args = new Array<Instruction>(lanes).fill(args[0] as Instruction);
    if (op === Op.ClFract) {
      const scratch = module.create(
        Op.Variable,
        types.pointer(StorageClass.Function, type),
        [],
        [StorageClass.Function],
      );
      root.block?.fn.addVariable(scratch);
      args.push(scratch);
    }
    const inst = step === plan ? root : builderBefore(root).emitAs(type, op, args, literals);
    if (inst === root) root.rewrite(op, args, literals);
    if (inheritance !== null) inherit(module, inst, step.operator, inheritance);
    return inst;
  };
  return make(plan);
}
