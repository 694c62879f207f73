// Each operator in SMT-LIB, written from the specification and owing nothing to the evaluator.
import { tabulate } from "@spirvana/ir/internal";
import { Kind, type Sort } from "../language/terms.js";

/** `from` is the first operand's sort and `other` the second's. An operator that rounds has its mode last. */
export interface Site {
  readonly sort: Sort;
  readonly from: Sort;
  readonly other: Sort;
}

type Encoding = (site: Site, a: string, b: string, c: string, d: string) => string;

export const floatShape = ({ width }: Sort): string => (width === 16 ? "5 11" : width === 32 ? "8 24" : "11 53");

export function smtSort(sort: Sort): string {
  if (sort.kind === Kind.Bool) return "Bool";
  return sort.kind === Kind.Float ? `(_ FloatingPoint ${floatShape(sort)})` : `(_ BitVec ${sort.width})`;
}

const bv = (value: number, { width }: Sort): string => `(_ bv${value} ${width})`;
const bit = (a: string, i: number): string => `((_ extract ${i} ${i}) ${a})`;
const positions = ({ width }: Sort): number[] => tabulate(width, (i: number): number => i);

function resize(a: string, from: Sort, to: Sort, extension: string = "zero_extend"): string {
  return to.width < from.width
    ? `((_ extract ${to.width - 1} 0) ${a})`
    : `((_ ${extension} ${to.width - from.width}) ${a})`;
}

const unary =
  (name: string): Encoding =>
  (_, a) =>
    `(${name} ${a})`;
const binary =
  (name: string): Encoding =>
  (_, a, b) =>
    `(${name} ${a} ${b})`;
const negated =
  (name: string): Encoding =>
  (_, a, b) =>
    `(not (${name} ${a} ${b}))`;
const pick =
  (test: string): Encoding =>
  (_, a, b) =>
    `(ite (${test} ${a} ${b}) ${a} ${b})`;
const shift =
  (name: string): Encoding =>
  ({ sort, other }, a, b) =>
    `(${name} ${a} ${resize(b, other, sort)})`;
const rounded =
  (name: string): Encoding =>
  (_, a, b, mode) =>
    `(${name} ${mode} ${a} ${b})`;
const toFloat =
  (name: string): Encoding =>
  ({ sort }, a, mode) =>
    `((_ ${name} ${floatShape(sort)}) ${mode} ${a})`;
const lowMask = (count: string, sort: Sort): string => `(bvnot (bvshl (bvnot ${bv(0, sort)}) ${count}))`;

const high =
  (extension: string): Encoding =>
  ({ sort: { width } }, a, b) =>
    `((_ extract ${2 * width - 1} ${width}) (bvmul ((_ ${extension} ${width}) ${a}) ((_ ${extension} ${width}) ${b})))`;

/** Prefers a number to a NaN, and orders the zeros. */
const extreme =
  (test: string, sign: string): Encoding =>
  (_, a, b) =>
    `(ite (or (fp.isNaN ${b}) (${test} ${a} ${b}) (and (fp.eq ${a} ${b}) (${sign} ${a}))) ${a} ${b})`;

/** An operator that is missing here is one that the solver knows nothing about. */
export function encodings(): Readonly<Record<string, Encoding>> {
  return {
    iadd: binary("bvadd"),
    isub: binary("bvsub"),
    imul: binary("bvmul"),
    udiv: binary("bvudiv"),
    sdiv: binary("bvsdiv"),
    umod: binary("bvurem"),
    srem: binary("bvsrem"),
    smod: binary("bvsmod"),
    umulHigh: high("zero_extend"),
    smulHigh: high("sign_extend"),
    and: binary("bvand"),
    or: binary("bvor"),
    xor: binary("bvxor"),
    umin: pick("bvule"),
    umax: pick("bvuge"),
    smin: pick("bvsle"),
    smax: pick("bvsge"),
    ineg: unary("bvneg"),
    not: unary("bvnot"),
    sabs: ({ sort }, a) => `(ite (bvslt ${a} ${bv(0, sort)}) (bvneg ${a}) ${a})`,
    reverse: ({ sort }, a) =>
      `(concat ${positions(sort)
        .map((i) => bit(a, i))
        .join(" ")})`,
    ctz: ({ sort }, a) =>
      positions(sort).reduceRight(
        (rest, i) => `(ite (= ${bit(a, i)} #b1) ${bv(i, sort)} ${rest})`,
        bv(sort.width, sort),
      ),
    shl: shift("bvshl"),
    lshr: shift("bvlshr"),
    ashr: shift("bvashr"),
    ubits: ({ sort }, a, offset, count) => `(bvand (bvlshr ${a} ${offset}) ${lowMask(count, sort)})`,
    sbits: ({ sort }, a, offset, count) => {
      const spare = `(bvsub ${bv(sort.width, sort)} ${count})`;
      return `(bvashr (bvshl (bvlshr ${a} ${offset}) ${spare}) ${spare})`;
    },
    insertBits: ({ sort }, a, b, offset, count) =>
      `(bvxor ${a} (bvand (bvxor ${a} (bvshl ${b} ${offset})) (bvshl ${lowMask(count, sort)} ${offset})))`,
    ieq: binary("="),
    ine: negated("="),
    ult: binary("bvult"),
    ule: binary("bvule"),
    ugt: binary("bvugt"),
    uge: binary("bvuge"),
    slt: binary("bvslt"),
    sle: binary("bvsle"),
    sgt: binary("bvsgt"),
    sge: binary("bvsge"),
    same: binary("="),
    differ: negated("="),
    lnot: unary("not"),

    fadd: rounded("fp.add"),
    fmul: rounded("fp.mul"),
    fdiv: rounded("fp.div"),
    fma: (_, a, b, c, mode) => `(fp.fma ${mode} ${a} ${b} ${c})`,
    sqrt: (_, a, mode) => `(fp.sqrt ${mode} ${a})`,
    fneg: unary("fp.neg"),
    fabs: unary("fp.abs"),
    floor: unary("fp.roundToIntegral RTN"),
    ceil: unary("fp.roundToIntegral RTP"),
    trunc: unary("fp.roundToIntegral RTZ"),
    roundEven: unary("fp.roundToIntegral RNE"),
    nmin: extreme("fp.lt", "fp.isNegative"),
    nmax: extreme("fp.gt", "fp.isPositive"),
    feq: binary("fp.eq"),
    fne: (_, a, b) => `(or (fp.lt ${a} ${b}) (fp.gt ${a} ${b}))`,
    flt: binary("fp.lt"),
    fle: binary("fp.leq"),
    fgt: binary("fp.gt"),
    fge: binary("fp.geq"),
    fueq: (_, a, b) => `(not (or (fp.lt ${a} ${b}) (fp.gt ${a} ${b})))`,
    fune: negated("fp.eq"),
    fult: negated("fp.geq"),
    fule: negated("fp.gt"),
    fugt: negated("fp.leq"),
    fuge: negated("fp.lt"),
    isNan: unary("fp.isNaN"),
    isInf: unary("fp.isInfinite"),

    uconvert: ({ from, sort }, a) => resize(a, from, sort),
    sconvert: ({ from, sort }, a) => resize(a, from, sort, "sign_extend"),
    fconvert: toFloat("to_fp"),
    stof: toFloat("to_fp"),
    utof: toFloat("to_fp_unsigned"),
    ftou: ({ sort }, a) => `((_ fp.to_ubv ${sort.width}) RTZ ${a})`,
    ftos: ({ sort }, a) => `((_ fp.to_sbv ${sort.width}) RTZ ${a})`,
  };
}
