// What each operator does to one lane: its value, and when that is poison or undefined behaviour.
import { Op } from "@spirvana/ir";
import { FloatClass } from "../language/float-classes.js";
import { computesFloats, define, type Maker } from "../language/maker.js";
import * as o from "../language/operators.js";
import { floatOf, integerOf, Kind, type Operator, type Sort } from "../language/terms.js";
import type { Expr, Formula } from "./formula.js";

export interface Lane {
  readonly value: Expr;
  readonly poison: Expr;
  /** Whether a zero here may have either sign. */
  readonly signless: Expr;
}

/** The circumstances of one instruction, each a boolean. */
export interface Setting {
  readonly towardZero: Expr;
  readonly flushes: Expr;
  readonly notNaN: Expr;
  readonly notInf: Expr;
  readonly nsz: Expr;
  /** Whether `FMin` and `FMax` return a NaN operand rather than the other, and `Step` gives 0 for one rather than 1. */
  readonly passesNaN: Expr;
  /** Whether zero times an infinity or a NaN is zero. */
  readonly absorbs: Expr;
}

export const umulHigh: Maker = /* @__PURE__ */ define("umulHigh", Op.ClUMulHi, "iii");
export const smulHigh: Maker = /* @__PURE__ */ define("smulHigh", Op.ClSMulHi, "iii");

const ROUNDING: readonly string[] = [
  "fadd",
  "fmul",
  "fdiv",
  "fmod",
  "fma",
  "sqrt",
  "pow",
  "exp2",
  "fconvert",
  "utof",
  "stof",
];

export const rounds = ({ name }: Operator): boolean => ROUNDING.includes(name);

/** The meaning of instructions in one setting. */
export class Semantics {
  /** The conditions under which something evaluated so far is undefined behaviour. */
  readonly hazards: Expr[] = [];
  private readonly f: Formula;
  private readonly setting: Setting;

  constructor(formula: Formula, setting: Setting) {
    this.f = formula;
    this.setting = setting;
  }

  lane(operator: Operator, sort: Sort, args: readonly Lane[]): Lane {
    const { f, setting } = this;
    if (operator.op === Op.Select) {
      const [condition, a, b] = args as [Lane, Lane, Lane];
      const pick = (field: keyof Lane): Expr => f.ite(condition.value, a[field], b[field]);
      return { value: pick("value"), poison: f.or(condition.poison, pick("poison")), signless: pick("signless") };
    }
    const isFloat = computesFloats(operator);
    // A class test reads the bits as they are.
    const flush = (a: Expr): Expr =>
      isFloat && a.sort.kind === Kind.Float && operator.sorts !== "fb" ? f.flush(a, setting.flushes) : a;
    const operands = args.map(({ value }: Lane): Expr => flush(value));
    const value = flush(this.value(operator, sort, operands));
    // Under ArithmeticPoisonKHR a hazard gives only poison, so it excuses nothing beyond its own result.
    const hazard = this.hazard(operator, sort, operands, args);
    this.hazards.push(hazard);
    const poisons = [...args.map(({ poison }: Lane): Expr => poison), hazard, this.outside(operator, operands)];
    for (const special of isFloat ? [...operands, value] : []) {
      if (special.sort.kind !== Kind.Float) continue;
      poisons.push(f.and(setting.notNaN, f.call(o.isNan, special)), f.and(setting.notInf, f.call(o.isInf, special)));
    }
    // These two follow from the above, but real numbers have no NaN or infinity to show it.
    if (operator.op === Op.FDiv) poisons.push(f.and(setting.notNaN, setting.notInf, this.isZero(operands[1] as Expr)));
    const computesZero = operator.sorts.startsWith("f") && sort.kind === Kind.Float && operator.op !== Op.GlslStep;
    const signless = operator.op === Op.GlslFract ? f.true : computesZero ? setting.nsz : f.false;
    return { value, poison: f.or(...poisons), signless };
  }

  private isZero(a: Expr): Expr {
    return a.sort.kind === Kind.Float
      ? this.f.among(a, FloatClass.Zero)
      : this.f.identical(a, this.f.number(a.sort, 0));
  }

  private rounded(maker: Maker, ...args: Expr[]): Expr {
    return this.f.flush(this.f.call(maker, ...args, this.setting.towardZero), this.setting.flushes);
  }

  /** `usual`, unless one factor is a zero that absorbs the other. Then it is what `absorbed` makes of that zero. */
  private product(a: Expr, b: Expr, usual: Expr, absorbed: (zero: Expr) => Expr = (zero) => zero): Expr {
    const { f } = this;
    const hides = (zero: Expr, other: Expr): Expr => f.and(this.isZero(zero), f.among(other, FloatClass.NotFinite));
    const isNegative = f.call(o.differ, f.among(a, FloatClass.Signed), f.among(b, FloatClass.Signed));
    const zero = f.ite(isNegative, f.number(a.sort, -0), f.number(a.sort, 0));
    return f.ite(f.and(this.setting.absorbs, f.or(hides(a, b), hides(b, a))), absorbed(zero), usual);
  }

  private times(a: Expr, b: Expr): Expr {
    return this.product(a, b, this.rounded(o.fmul, a, b));
  }

  private extreme(maker: Maker, a: Expr, b: Expr): Expr {
    const { f } = this;
    const passes = f.and(this.setting.passesNaN, f.or(f.call(o.isNan, a), f.call(o.isNan, b)));
    return f.ite(passes, f.number(a.sort, Number.NaN), f.call(maker, a, b));
  }

  private value(operator: Operator, sort: Sort, operands: readonly Expr[]): Expr {
    const { f } = this;
    const [a, b, c] = operands as [Expr, Expr, Expr];
    switch (operator.op) {
      case Op.Bitcast:
      case Op.UConvert:
      case Op.SConvert:
        return a.sort === sort ? a : f.apply(operator, sort, operands);
      case Op.ConvertFToU:
      case Op.ConvertFToS:
        return f.apply(operator, sort, [this.truncated(a)]);
      case Op.FSub:
        return this.rounded(o.fadd, a, f.call(o.fneg, b));
      case Op.FMul:
        return this.times(a, b);
      case Op.GlslFma:
        return this.product(a, b, this.rounded(o.fma, a, b, c), (zero) => this.rounded(o.fadd, zero, c));
      case Op.LogicalAnd:
        return f.and(a, b);
      case Op.LogicalOr:
        return f.or(a, b);
      case Op.GlslUClamp:
        return f.call(o.umin, f.call(o.umax, a, b), c);
      case Op.GlslSClamp:
        return f.call(o.smin, f.call(o.smax, a, b), c);
      case Op.GlslFMin:
        return this.extreme(o.nmin, a, b);
      case Op.GlslFMax:
        return this.extreme(o.nmax, a, b);
      case Op.GlslFClamp:
        return this.extreme(o.nmin, this.extreme(o.nmax, a, b), c);
      case Op.GlslNClamp:
        return f.call(o.nmin, f.call(o.nmax, a, b), c);
      case Op.ClFmin:
        return f.call(o.nmin, a, b);
      case Op.ClFloor:
        return f.call(o.floor, a);
      case Op.GlslStep: {
        const isBelow = f.ite(this.setting.passesNaN, f.call(o.fult, b, a), f.call(o.flt, b, a));
        return f.ite(isBelow, f.number(sort, 0), f.number(sort, 1));
      }
      case Op.GlslFMix: {
        const rest = this.rounded(o.fadd, f.number(sort, 1), f.call(o.fneg, c));
        return this.rounded(o.fadd, this.times(a, rest), this.times(b, c));
      }
      case Op.GlslFract:
        return this.fraction(a);
      case Op.ClFract: {
        const float = floatOf(sort);
        const clamped = f.call(o.nmin, this.fraction(a), f.literal(sort, float.nextAfter(float.one, float.zero)));
        const zero = f.ite(f.among(a, FloatClass.Signed), f.number(sort, -0), f.number(sort, 0));
        return f.ite(f.call(o.isNan, a), a, f.ite(f.among(a, FloatClass.Zero | FloatClass.Inf), zero, clamped));
      }
      default:
        if (operator.op === Op.FConvert && a.sort === sort) return a;
        return f.apply(operator, sort, rounds(operator) ? [...operands, this.setting.towardZero] : operands);
    }
  }

  private truncated(a: Expr): Expr {
    return a.op === o.trunc.operator || a.op === o.floor.operator ? a : this.f.call(o.trunc, a);
  }

  private fraction(a: Expr): Expr {
    return this.rounded(o.fadd, a, this.f.call(o.fneg, this.f.call(o.floor, a)));
  }

  /** When the result is poison, or left undefined. */
  private outside({ op }: Operator, operands: readonly Expr[]): Expr {
    const { f } = this;
    const [a, b, c] = operands as [Expr, Expr, Expr];
    switch (op) {
      case Op.ShiftLeftLogical:
      case Op.ShiftRightLogical:
      case Op.ShiftRightArithmetic:
        return f.call(o.uge, b, f.number(b.sort, a.sort.width));
      case Op.BitFieldInsert:
      case Op.BitFieldSExtract:
      case Op.BitFieldUExtract: {
        const [offset, count] = operands.slice(-2) as [Expr, Expr];
        const parts = [offset, count, f.call(o.iadd, offset, count)];
        return f.or(...parts.map((part: Expr): Expr => f.call(o.ugt, part, f.number(a.sort, a.sort.width))));
      }
      case Op.GlslUClamp:
        return f.call(o.ugt, b, c);
      case Op.GlslSClamp:
        return f.call(o.sgt, b, c);
      case Op.GlslFClamp:
      case Op.GlslNClamp:
        return f.call(o.fgt, b, c);
      case Op.FMod:
        return this.isZero(b);
      case Op.GlslSqrt:
        return f.among(a, FloatClass.Negative);
      case Op.GlslPow:
        return f.or(f.among(a, FloatClass.Negative), f.and(this.isZero(a), f.call(o.fle, b, f.number(b.sort, 0))));
      default:
        return f.false;
    }
  }

  /** When the instruction is undefined behaviour. A poison operand may be whichever value makes it so. */
  private hazard({ op }: Operator, sort: Sort, operands: readonly Expr[], args: readonly Lane[]): Expr {
    const { f } = this;
    const [a, b] = operands as [Expr, Expr];
    const [first, second] = args as [Lane, Lane];
    switch (op) {
      case Op.UDiv:
      case Op.UMod:
        return f.or(second.poison, this.isZero(b));
      case Op.SDiv:
      case Op.SRem:
      case Op.SMod: {
        const isLowest = f.or(first.poison, f.identical(a, f.literal(sort, integerOf(sort).minSigned)));
        return f.or(second.poison, this.isZero(b), f.and(isLowest, f.identical(b, f.number(sort, -1))));
      }
      case Op.ConvertFToU:
      case Op.ConvertFToS: {
        const limit = 2 ** (op === Op.ConvertFToU ? sort.width : sort.width - 1);
        const whole = this.truncated(a);
        const isAbove = f.call(o.fge, whole, f.number(a.sort, op === Op.ConvertFToU ? 0 : -limit));
        const isBelow = f.call(o.flt, whole, f.number(a.sort, limit));
        return f.or(
          first.poison,
          f.among(a, FloatClass.NotFinite),
          f.call(o.isInf, whole),
          f.not(isAbove),
          f.not(isBelow),
        );
      }
      default:
        return f.false;
    }
  }
}
