// The code that is not plainly dead.
import { isEvaluable, operationFor, POISON, signatureOf, UNDEFINED_BEHAVIOR, type Value } from "@spirvana/fold";
import { type Block, type Func, type Instruction, isOp, Op, OpClass, StorageClass, storageOf } from "@spirvana/ir";
import { Denormals, Rounding } from "@spirvana/numeric";
import { type Constants, caseValues } from "../program/constants.js";
import { initializerOf } from "../program/keys.js";
import type { Program } from "../program/program.js";
import { attempt, Fault } from "../values/fault.js";
import { laneTypeOf } from "../values/scalar-type.js";
import { callsOf } from "./dependence.js";

/** How far a condition is followed back in search of constants. */
const DEEPEST: number = 24;

/**
 * Code is plainly dead if only a constant condition leads to it, or if no run that enters it can end. A value is
 * constant if it is computed from constants, or if its variable or parameter is only ever given one.
 */
export class Liveness {
  readonly blocks: Block[] = [];
  private readonly program: Program;
  /** Null if specialization constants may have any value. */
  private readonly specialized: Constants | null;
  private readonly values = new Map<Instruction, Value | undefined>();
  private readonly owners = new Map<Instruction, Func>();

  constructor(program: Program, specialized: Constants | null) {
    this.program = program;
    this.specialized = specialized;
    const functions = new Set([program.root]);
    for (const fn of functions) {
      for (const parameter of fn.parameters) this.owners.set(parameter, fn);
      for (const block of this.blocksOf(fn)) {
        this.blocks.push(block);
        for (let inst = block.first; inst; inst = inst.next) {
          if (inst.op === Op.FunctionCall) functions.add(program.module.functionOf(inst.arg0));
        }
      }
    }
  }

  successorsOf({ terminator, targets, successors }: Block): readonly Block[] {
    const choice = successors.length > 1 ? this.valueOf(terminator.arg0, 0) : undefined;
    if (choice === undefined || choice === POISON) return successors;
    const index = terminator.op === Op.Switch ? 1 + caseValues(terminator).indexOf(choice as number) : Number(!choice);
    return [targets[index] as Block];
  }

  private blocksOf(fn: Func): Block[] {
    const entered = new Set(fn.hasBody ? [fn.entry] : []);
    for (const block of entered) for (const next of this.successorsOf(block)) entered.add(next);
    const isExit = ({ successors, terminator }: Block): boolean =>
      successors.length === 0 && terminator.op !== Op.Unreachable;
    const ending = new Set([...entered].filter(isExit));
    for (const block of ending) for (const from of block.predecessors) if (entered.has(from)) ending.add(from);
    return [...entered].filter((block: Block): boolean => ending.has(block));
  }

  /** Of a variable, or of a parameter that points at one: what it always holds. */
  private valueOf(inst: Instruction, depth: number): Value | undefined {
    if (this.values.has(inst) || depth > DEEPEST) return this.values.get(inst);
    this.values.set(inst, undefined);
    const value = attempt(() => this.evaluate(inst, depth + 1));
    this.values.set(inst, value instanceof Fault ? undefined : value);
    return this.values.get(inst);
  }

  private evaluate(inst: Instruction, depth: number): Value | undefined {
    const { op } = inst;
    if (op === Op.Load) return this.valueOf(inst.arg0, depth);
    if (op === Op.Phi) return this.common(inst.args(), depth);
    if (op === Op.Variable) return this.contentsOf(inst, depth);
    if (op === Op.FunctionParameter) {
      const fn = this.owners.get(inst);
      const isWritten = inst.valueType.op === Op.TypePointer && inst.someUser((user): boolean => user.op !== Op.Load);
      return fn && !isWritten
        ? this.common(
            callsOf(fn).map((call) => call.arg(1 + fn.parameters.indexOf(inst))),
            depth,
          )
        : undefined;
    }
    if (!inst.type || !laneTypeOf(inst.type)) return undefined;
    if (isOp(op, OpClass.Constant)) {
      const isSpecial = op >= Op.SpecConstantTrue && op <= Op.SpecConstantOp;
      return (isSpecial ? this.specialized : this.program.library.constants())?.of(inst) as Value | undefined;
    }
    if (!isEvaluable(op)) return undefined;
    const operands = inst.args().map((arg: Instruction): Value | undefined => this.valueOf(arg, depth));
    if (op === Op.LogicalAnd && operands.includes(false)) return false;
    if (op === Op.LogicalOr && operands.includes(true)) return true;
    if (operands.includes(undefined)) return undefined;
    const mode = { rounding: Rounding.NearestEven, denormals: Denormals.Keep, inexact: true };
    const result = operationFor(signatureOf(inst), mode)?.(operands as Value[]);
    return result === UNDEFINED_BEHAVIOR ? undefined : result;
  }

  private contentsOf(variable: Instruction, depth: number): Value | undefined {
    if (storageOf(variable) !== StorageClass.Function && storageOf(variable) !== StorageClass.Private) return undefined;
    const initializer = initializerOf(variable);
    const given = initializer ? [initializer] : [];
    for (const user of variable.users()) {
      if (user.op === Op.Store && user.arg0 === variable) given.push(user.arg1);
      else if (user.block && user.op !== Op.Load && !this.onlyReads(user, variable)) return undefined;
    }
    return this.common(given, depth);
  }

  private onlyReads(call: Instruction, variable: Instruction): boolean {
    if (call.op !== Op.FunctionCall) return false;
    const { parameters, hasBody } = this.program.module.functionOf(call.arg0);
    const isWritten = (parameter: Instruction, i: number): boolean =>
      call.arg(i + 1) === variable && parameter.someUser((user): boolean => user.op !== Op.Load);
    return hasBody && !parameters.some(isWritten);
  }

  private common(choices: readonly Instruction[], depth: number): Value | undefined {
    const first = choices[0] && this.valueOf(choices[0], depth);
    return first !== undefined && choices.every((choice) => this.valueOf(choice, depth) === first) ? first : undefined;
  }
}
