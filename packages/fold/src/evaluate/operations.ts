// Evaluation on plain values: an operation is looked up once for a signature and a mode, then called at will.
import { type Instruction, Op } from "@spirvana/ir";
import { conversionOperations } from "./lanewise/conversion.js";
import { floatOperations } from "./lanewise/float.js";
import { glslOperations } from "./lanewise/glsl.js";
import { integerOperations } from "./lanewise/integer.js";
import { openclFloatOperations } from "./lanewise/opencl-float.js";
import { openclIntegerOperations } from "./lanewise/opencl-integer.js";
import type { Builder, EvaluationMode, Signature, Site } from "./site.js";
import { type ValueType, valueTypeOf } from "./value-types.js";
import {
  type Lane,
  laneOf,
  type Operation,
  POISON,
  type ScalarOperation,
  UNDEFINED_BEHAVIOR,
  type Value,
} from "./values.js";
import { compositeOperations } from "./whole/composite.js";
import { integerDotOperations } from "./whole/integer-dot.js";
import { linearAlgebraOperations } from "./whole/linear-algebra.js";
import { packingOperations } from "./whole/packing.js";
import { pairOperations } from "./whole/pairs.js";

let lanewise: Map<Op, Builder<ScalarOperation>> | undefined;
let whole: Map<Op, Builder<Operation>> | undefined;

function lanewiseBuilder(op: Op): Builder<ScalarOperation> | undefined {
  lanewise ??= new Map([
    ...integerOperations(),
    ...floatOperations(),
    ...conversionOperations(),
    ...glslOperations(),
    ...openclFloatOperations(),
    ...openclIntegerOperations(),
  ]);
  return lanewise.get(op);
}

function wholeBuilder(op: Op): Builder<Operation> | undefined {
  whole ??= new Map([
    ...compositeOperations(),
    ...linearAlgebraOperations(),
    ...packingOperations(),
    ...integerDotOperations(),
    ...pairOperations(),
  ]);
  return whole.get(op);
}

/** Whether an opcode has an evaluation for some types and mode. */
export function isEvaluable(op: Op): boolean {
  return lanewiseBuilder(op) !== undefined || wholeBuilder(op) !== undefined;
}

/** The signature of an instruction with a result. That of an `OpSpecConstantOp` is its operation's. */
export function signatureOf(inst: Instruction): Signature {
  const wraps = inst.op === Op.SpecConstantOp;
  return {
    op: wraps ? inst.literal(0) : inst.op,
    type: valueTypeOf(inst.valueType),
    // A few instructions, such as the length of a cooperative matrix, take a type.
    operands: inst.args().map((arg: Instruction): ValueType => valueTypeOf(arg.type ?? arg)),
    literals: wraps ? inst.literals.slice(1) : inst.literals,
    decorations: inst.decorations,
  };
}

export function siteOf(signature: Signature, mode: EvaluationMode, cautious: boolean): Site {
  const { op, type, operands, literals = [], decorations = [] } = signature;
  const { rounding, denormals, inexact } = mode;
  return { op, type, operands, literals, decorations, rounding, denormals, inexact, cautious };
}

/**
 * The function that an instruction applies to each lane, or null if it has none in this mode. Instructions that mix
 * lanes or tolerate poison, `OpSelect` and `OpBitcast` among them, have only an `operationFor`.
 */
export function scalarOperationFor(signature: Signature, mode: EvaluationMode): ScalarOperation | null {
  return lanewiseBuilder(signature.op)?.(siteOf(signature, mode, false)) ?? null;
}

/**
 * The function from a valid instruction's argument values to its result, or null if it has none in this mode. Where
 * devices may choose between results, it gives one of them.
 */
export function operationFor(signature: Signature, mode: EvaluationMode): Operation | null {
  return operationAt(siteOf(signature, mode, false));
}

export function operationAt(site: Site): Operation | null {
  const scalar = lanewiseBuilder(site.op)?.(site);
  return scalar ? overLanes(scalar, site) : (wholeBuilder(site.op)?.(site) ?? null);
}

function overLanes(scalar: ScalarOperation, { op, type: { length } }: Site): Operation {
  // A poison divisor might be zero.
  const divides = op === Op.UDiv || op === Op.SDiv || op === Op.UMod || op === Op.SRem || op === Op.SMod;
  const onLane = (a: Lane, b: Lane, c: Lane, d: Lane): Lane | typeof UNDEFINED_BEHAVIOR => {
    if (a !== POISON && b !== POISON && c !== POISON && d !== POISON) return scalar(a, b, c, d);
    return divides && (b === POISON || b === 0 || b === 0n) ? UNDEFINED_BEHAVIOR : POISON;
  };
  if (length === 0) return (x) => onLane(x[0] as Lane, x[1] as Lane, x[2] as Lane, x[3] as Lane);
  return (x) => {
    const lanes = new Array<Value>(length);
    for (let i = 0; i < length; i++) {
      const lane = onLane(laneOf(x[0], i), laneOf(x[1], i), laneOf(x[2], i), laneOf(x[3], i));
      if (lane === UNDEFINED_BEHAVIOR) return lane;
      lanes[i] = lane;
    }
    return lanes;
  };
}
