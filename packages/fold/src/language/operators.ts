// The instructions that rules can speak of. Each makes a term from operands, which come in the opcode's order.
import { Op } from "@spirvana/ir";
import { define, type Maker } from "./maker.js";
import { Shape } from "./terms.js";

const { Same, Scalar, Condition, Vector, Matrix, Pair } = Shape;

export const iadd: Maker = define("iadd", Op.IAdd, "iii");
export const isub: Maker = define("isub", Op.ISub, "iii");
export const imul: Maker = define("imul", Op.IMul, "iii");
export const udiv: Maker = define("udiv", Op.UDiv, "iii");
export const sdiv: Maker = define("sdiv", Op.SDiv, "iii");
export const umod: Maker = define("umod", Op.UMod, "iii");
export const srem: Maker = define("srem", Op.SRem, "iii");
export const smod: Maker = define("smod", Op.SMod, "iii");
export const and: Maker = define("and", Op.BitwiseAnd, "iii");
export const or: Maker = define("or", Op.BitwiseOr, "iii");
export const xor: Maker = define("xor", Op.BitwiseXor, "iii");
export const umin: Maker = define("umin", Op.GlslUMin, "iii");
export const umax: Maker = define("umax", Op.GlslUMax, "iii");
export const smin: Maker = define("smin", Op.GlslSMin, "iii");
export const smax: Maker = define("smax", Op.GlslSMax, "iii");

export const ineg: Maker = define("ineg", Op.SNegate, "ii");
export const not: Maker = define("not", Op.Not, "ii");
export const sabs: Maker = define("sabs", Op.GlslSAbs, "ii");
export const reverse: Maker = define("reverse", Op.BitReverse, "ii");
/** Counts trailing zeros. For constants: a shader has no such instruction. */
export const ctz: Maker = define("ctz", Op.ClCtz, "ii");
export const uclamp: Maker = define("uclamp", Op.GlslUClamp, "iiii");
export const sclamp: Maker = define("sclamp", Op.GlslSClamp, "iiii");
export const shl: Maker = define("shl", Op.ShiftLeftLogical, "ini");
export const lshr: Maker = define("lshr", Op.ShiftRightLogical, "ini");
export const ashr: Maker = define("ashr", Op.ShiftRightArithmetic, "ini");
export const ieq: Maker = define("ieq", Op.IEqual, "iib");
export const ine: Maker = define("ine", Op.INotEqual, "iib");
export const ult: Maker = define("ult", Op.ULessThan, "iib");
export const ule: Maker = define("ule", Op.ULessThanEqual, "iib");
export const ugt: Maker = define("ugt", Op.UGreaterThan, "iib");
export const uge: Maker = define("uge", Op.UGreaterThanEqual, "iib");
export const slt: Maker = define("slt", Op.SLessThan, "iib");
export const sle: Maker = define("sle", Op.SLessThanEqual, "iib");
export const sgt: Maker = define("sgt", Op.SGreaterThan, "iib");
export const sge: Maker = define("sge", Op.SGreaterThanEqual, "iib");

export const both: Maker = define("both", Op.LogicalAnd, "bbb");
export const either: Maker = define("either", Op.LogicalOr, "bbb");
export const same: Maker = define("same", Op.LogicalEqual, "bbb");
export const differ: Maker = define("differ", Op.LogicalNotEqual, "bbb");
export const lnot: Maker = define("lnot", Op.LogicalNot, "bb");
export const fadd: Maker = define("fadd", Op.FAdd, "fff");
export const fsub: Maker = define("fsub", Op.FSub, "fff");
export const fmul: Maker = define("fmul", Op.FMul, "fff");
export const fdiv: Maker = define("fdiv", Op.FDiv, "fff");
export const fmod: Maker = define("fmod", Op.FMod, "fff");
export const fmin: Maker = define("fmin", Op.GlslFMin, "fff");
export const fmax: Maker = define("fmax", Op.GlslFMax, "fff");
export const nmin: Maker = define("nmin", Op.GlslNMin, "fff");
export const nmax: Maker = define("nmax", Op.GlslNMax, "fff");
export const pow: Maker = define("pow", Op.GlslPow, "fff");
export const step: Maker = define("step", Op.GlslStep, "fff");
export const clFmin: Maker = define("clFmin", Op.ClFmin, "fff");
export const fneg: Maker = define("fneg", Op.FNegate, "ff");
export const fabs: Maker = define("fabs", Op.GlslFAbs, "ff");
export const floor: Maker = define("floor", Op.GlslFloor, "ff");
export const ceil: Maker = define("ceil", Op.GlslCeil, "ff");
export const trunc: Maker = define("trunc", Op.GlslTrunc, "ff");
export const roundEven: Maker = define("roundEven", Op.GlslRoundEven, "ff");
export const fract: Maker = define("fract", Op.GlslFract, "ff");
export const sqrt: Maker = define("sqrt", Op.GlslSqrt, "ff");
export const exp2: Maker = define("exp2", Op.GlslExp2, "ff");
export const clFloor: Maker = define("clFloor", Op.ClFloor, "ff");
export const clFract: Maker = define("clFract", Op.ClFract, "ff");

export const fclamp: Maker = define("fclamp", Op.GlslFClamp, "ffff");
export const nclamp: Maker = define("nclamp", Op.GlslNClamp, "ffff");
export const mix: Maker = define("mix", Op.GlslFMix, "ffff");
export const fma: Maker = define("fma", Op.GlslFma, "ffff");
export const feq: Maker = define("feq", Op.FOrdEqual, "ffb");
export const fne: Maker = define("fne", Op.FOrdNotEqual, "ffb");
export const flt: Maker = define("flt", Op.FOrdLessThan, "ffb");
export const fle: Maker = define("fle", Op.FOrdLessThanEqual, "ffb");
export const fgt: Maker = define("fgt", Op.FOrdGreaterThan, "ffb");
export const fge: Maker = define("fge", Op.FOrdGreaterThanEqual, "ffb");
export const fueq: Maker = define("fueq", Op.FUnordEqual, "ffb");
export const fune: Maker = define("fune", Op.FUnordNotEqual, "ffb");
export const fult: Maker = define("fult", Op.FUnordLessThan, "ffb");
export const fule: Maker = define("fule", Op.FUnordLessThanEqual, "ffb");
export const fugt: Maker = define("fugt", Op.FUnordGreaterThan, "ffb");
export const fuge: Maker = define("fuge", Op.FUnordGreaterThanEqual, "ffb");

export const isNan: Maker = define("isNan", Op.IsNan, "fb");
export const isInf: Maker = define("isInf", Op.IsInf, "fb");
export const uconvert: Maker = define("uconvert", Op.UConvert, "ij");
export const sconvert: Maker = define("sconvert", Op.SConvert, "ij");
export const fconvert: Maker = define("fconvert", Op.FConvert, "fg");
export const utof: Maker = define("utof", Op.ConvertUToF, "if");
export const stof: Maker = define("stof", Op.ConvertSToF, "if");
export const ftou: Maker = define("ftou", Op.ConvertFToU, "fi");
export const ftos: Maker = define("ftos", Op.ConvertFToS, "fi");
export const bitcast: Maker = define("bitcast", Op.Bitcast, "ae");
/** A bitcast that changes at most signedness. */
export const resign: Maker = define("resign", Op.Bitcast, "aa");
export const select: Maker = define("select", Op.Select, "baaa", [Condition]);
export const ubits: Maker = define("ubits", Op.BitFieldUExtract, "iiii", [Same, Scalar, Scalar]);
export const sbits: Maker = define("sbits", Op.BitFieldSExtract, "iiii", [Same, Scalar, Scalar]);
export const insertBits: Maker = define("insertBits", Op.BitFieldInsert, "iiiii", [Same, Same, Scalar, Scalar]);

export const addCarry: Maker = define("addCarry", Op.IAddCarry, "iii", [Same, Same, Pair]);
export const subBorrow: Maker = define("subBorrow", Op.ISubBorrow, "iii", [Same, Same, Pair]);
export const umulExtended: Maker = define("umulExtended", Op.UMulExtended, "iii", [Same, Same, Pair]);
export const smulExtended: Maker = define("smulExtended", Op.SMulExtended, "iii", [Same, Same, Pair]);

/** A vector with one scalar in every lane. */
export const splat: Maker = define("splat", Op.CompositeConstruct, "aa", [Scalar, Vector]);
/** The struct that the four operations above give. */
export const pair: Maker = define("pair", Op.CompositeConstruct, "iii", [Same, Same, Pair]);
/** Each reads one lane of a vector. */
export const lanes: readonly Maker[] = [0, 1, 2, 3].map(
  (index: number): Maker => define(`lane${index}`, Op.CompositeExtract, "aa", [Vector, Scalar], [index]),
);
export const anyLane: Maker = define("anyLane", Op.Any, "bb", [Vector, Scalar]);
export const allLanes: Maker = define("allLanes", Op.All, "bb", [Vector, Scalar]);
export const scale: Maker = define("scale", Op.VectorTimesScalar, "fff", [Same, Scalar, Vector]);
export const dot: Maker = define("dot", Op.Dot, "fff", [Vector, Vector, Scalar]);
export const length: Maker = define("length", Op.GlslLength, "ff", [Same, Scalar]);
export const distance: Maker = define("distance", Op.GlslDistance, "fff", [Same, Same, Scalar]);
export const normalize: Maker = define("normalize", Op.GlslNormalize, "ff", [Vector, Vector]);
export const reflect: Maker = define("reflect", Op.GlslReflect, "fff", [Vector, Vector, Vector]);
export const transpose: Maker = define("transpose", Op.Transpose, "ff", [Matrix, Matrix]);
export const matrixScale: Maker = define("matrixScale", Op.MatrixTimesScalar, "fff", [Matrix, Scalar, Matrix]);
export const matrixVector: Maker = define("matrixVector", Op.MatrixTimesVector, "fff", [Matrix, Vector, Vector]);
export const vectorMatrix: Maker = define("vectorMatrix", Op.VectorTimesMatrix, "fff", [Vector, Matrix, Vector]);
export const matrixMatrix: Maker = define("matrixMatrix", Op.MatrixTimesMatrix, "fff", [Matrix, Matrix, Matrix]);
