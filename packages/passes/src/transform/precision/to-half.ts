import {
  type Annotation,
  bodyOf,
  builderBefore,
  Capability,
  Decoration,
  type Func,
  hasDecoration,
  type Instruction,
  instructionsOf,
  isConstant,
  type Module,
  Op,
  scalarOf,
  type Use,
} from "@spirvana/ir";
import { type ModulePass, modulePass, type PassContext } from "../../runner/pass.js";
import { dropDecorations } from "../annotations.js";
import { isMovement, isSingle, isSingleArithmetic } from "./float-operations.js";

/**
 * Computes `RelaxedPrecision` arithmetic in 16-bit floats, and removes every such decoration.
 *
 * Memory, calls, images and derivatives keep 32 bits. Each value that crosses between the two widths is converted once,
 * where it is defined. Linear in the module.
 */
export const convertRelaxedToHalf: ModulePass = modulePass(
  "convert-relaxed-to-half",
  (module: Module, context: PassContext): boolean => {
    let changed = false;
    for (const fn of module.functions) {
      const chosen = chooseHalved(fn);
      if (chosen.size === 0) continue;
      module.capabilities.add(Capability.Float16);
      new Halver(fn, context, chosen).run();
      changed = true;
    }
    const isRelaxed = ({ kind }: Annotation): boolean => kind === Decoration.RelaxedPrecision;
    for (const inst of instructionsOf(module)) changed = dropDecorations(inst, isRelaxed) || changed;
    return changed;
  },
);

/** The relaxed operations, and the movements that only feed them or only move their results. */
function chooseHalved(fn: Func): Set<Instruction> {
  const candidates = bodyOf(fn).filter(canHalve);
  const chosen = new Set(candidates.filter((inst): boolean => hasDecoration(inst, Decoration.RelaxedPrecision)));
  // For each other movement, how many of its operands and how many of its uses are not chosen yet.
  const open = new Map<Instruction, { operands: number; uses: number }>();
  for (const inst of candidates) {
    if (!isMovement(inst) || chosen.has(inst)) continue;
    open.set(inst, { operands: inst.args().filter((arg) => isSingle(arg.type)).length, uses: inst.users().length });
  }
  for (const inst of chosen) {
    for (const user of isSingle(inst.type) ? inst.users() : []) {
      const counts = open.get(user);
      if (counts && --counts.operands === 0) chosen.add(user);
    }
    for (const value of inst.args()) {
      const counts = open.get(value);
      if (counts && --counts.uses === 0) chosen.add(value);
    }
  }
  return chosen;
}

/** Floats inside any other type, such as a struct or a cooperative vector, would keep their width. */
function canHalve(inst: Instruction): boolean {
  const canFollow = ({ valueType }: Instruction): boolean =>
    isSingle(valueType) || scalarOf(valueType).op === Op.TypeInt || scalarOf(valueType).op === Op.TypeBool;
  return isSingleArithmetic(inst) && (inst.op === Op.FConvert || inst.everyArg(canFollow));
}

class Halver {
  private readonly fn: Func;
  private readonly module: Module;
  private readonly context: PassContext;
  private readonly chosen: ReadonlySet<Instruction>;
  private readonly narrowed = new Map<Instruction, Instruction>();

  constructor(fn: Func, context: PassContext, chosen: ReadonlySet<Instruction>) {
    this.fn = fn;
    this.module = fn.module;
    this.context = context;
    this.chosen = chosen;
  }

  run(): void {
    const { chosen } = this;
    this.context.folder.enter(this.fn);
    for (const inst of chosen) if (isSingle(inst.type)) this.retype(inst);
    for (const inst of chosen) {
      // A conversion takes its operand at any width.
      if (inst.op === Op.FConvert) continue;
      for (const use of inst.operands()) if (isSingle(use.value.type)) use.set(this.narrow(use.value));
    }
    for (const inst of chosen) if (inst.op === Op.FConvert && inst.arg0.type === inst.type) inst.setOp(Op.CopyObject);
  }

  private retype(inst: Instruction): void {
    const wide = inst.valueType;
    const uses = inst.uses().filter(({ user }: Use): boolean => !this.chosen.has(user));
    inst.type = this.halfOf(wide);
    if (uses.length === 0) return;
    const widened = this.convert(inst, wide);
    for (const use of uses) use.set(widened);
  }

  private narrow(value: Instruction): Instruction {
    const narrowed = this.narrowed.get(value) ?? this.convert(value, this.halfOf(value.valueType));
    this.narrowed.set(value, narrowed);
    return narrowed;
  }

  private halfOf(type: Instruction): Instruction {
    if (type.op === Op.TypeFloat) return this.module.types.float(16);
    return this.module.intern(type.op, null, [this.halfOf(type.arg0)], type.literals);
  }

  private convert(value: Instruction, type: Instruction): Instruction {
    if (value.op === Op.Undef) return this.module.constants.undef(type);
    const home = value.block;
    const anchor = home && value.op !== Op.Phi ? (value.next as Instruction) : (home ?? this.fn.entry).firstOrdinary;
    const emit = (op: Op, result: Instruction, args: Instruction[], literals: number[] = []): Instruction => {
      const inst = builderBefore(anchor).emitAs(result, op, args, literals);
      const constant = args.every(isConstant) ? this.context.folder.evaluate(inst, args) : null;
      if (constant) inst.remove();
      return constant ?? inst;
    };
    if (type.op !== Op.TypeMatrix) return emit(Op.FConvert, type, [value]);
    const columns = [...Array(type.literal(0)).keys()].map((index: number): Instruction => {
      const column = emit(Op.CompositeExtract, value.valueType.arg0, [value], [index]);
      return emit(Op.FConvert, type.arg0, [column]);
    });
    return emit(Op.CompositeConstruct, type, columns);
  }
}
