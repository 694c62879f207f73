// The extended instructions that `fold` leaves out: those that take pointers, and those that it must not fold.
import { type Lane, POISON, signatureOf, type Value, valueTypeOf, valueTypes } from "@spirvana/fold";
import { Decoration, type Instruction, laneCount, Op, pointeeOf } from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import type { Bits, FloatFormat } from "@spirvana/numeric";
import type { Step } from "../machine/invocation.js";
import { each, type Handler, type Handlers, type Site } from "../machine/site.js";
import { type Datum, defined, fromNumber, lanesOf, toNumber } from "../values/datum.js";
import { F16, laneTypeOf, type ScalarType } from "../values/scalar-type.js";
import { dereference, store } from "./accesses.js";
import { applying, operationOf } from "./pure.js";

/** Computes the lanes of a result on the engine's doubles, and rounds them once more. */
function onDoubles(
  site: Site,
  type: Instruction,
  count: number,
  compute: (...x: number[]) => number,
): (values: readonly Datum[]) => Value {
  const types = tabulate(count, (i: number): ScalarType => site.laneType(i));
  const result = laneTypeOf(type) as ScalarType;
  return (values) => {
    const lanes = tabulate(laneCount(type), (lane: number): Lane => {
      const operands = types.map((_, i) => lanesOf(values[i])[lane] as Lane);
      if (operands.includes(POISON)) return POISON;
      const value = compute(...types.map((from, i) => toNumber(from, operands[i] as Bits)));
      return fromNumber(result, result.format || Number.isFinite(value) ? value : 0);
    });
    return type.op === Op.TypeVector ? lanes : (lanes[0] as Lane);
  };
}

function approximate(compute: (...x: number[]) => number): Handler {
  return (site) => applying(site, onDoubles(site, site.inst.valueType, site.args.length, compute));
}

/** A function with a second result, which goes through its last argument. */
function twoResults(first: (site: Site) => (...x: number[]) => number, second: (...x: number[]) => number): Handler {
  return (site) => {
    const count = site.args.length - 1;
    const type = pointeeOf(site.argType(count)) as Instruction;
    const [result, other] = [
      onDoubles(site, site.inst.valueType, count, first(site)),
      onDoubles(site, type, count, second),
    ];
    return site.computes((values, invocation) => {
      store(invocation, dereference(values[count]), type, other(values));
      return result(values);
    });
  };
}

/** The same as the instruction that gives both results in a struct. */
function byWayOf(op: Op): Handler {
  return (site) => {
    const type = pointeeOf(site.argType(1)) ?? site.inst.valueType;
    const operand = valueTypeOf(site.argType(0));
    const operation = operationOf(site, {
      op,
      type: valueTypes.struct([operand, valueTypeOf(type)]),
      operands: [operand],
    });
    return site.computes(([value, target], invocation) => {
      const [result, other] = operation([value as Value]) as [Datum, Datum];
      store(invocation, dereference(target), type, other);
      return result;
    });
  };
}

function clampedFraction(site: Site): (x: number) => number {
  const format = site.laneType().format as FloatFormat;
  const belowOne = format.toNumber(format.bits.sub(format.one, format.bits.one));
  return (x) => (x === 0 || Number.isNaN(x) ? x : Number.isFinite(x) ? Math.min(x - Math.floor(x), belowOne) : 1 / x);
}

/** OpenCL's `vload` and `vstore` families. Those for halves convert, and the aligned ones skip a fourth lane. */
function vectorAccess(isStore: boolean, isHalf: boolean, isAligned: boolean = false): Handler {
  return (site): Step => {
    const type = isStore ? site.argType(0) : site.inst.valueType;
    const count = laneCount(type);
    const lane = laneTypeOf(type) as ScalarType;
    const stored = isHalf ? F16 : lane;
    const stride = (isAligned && count === 3 ? 4 : count) * stored.size;
    const [half, whole] = [
      valueTypes.float(16),
      { ...(isStore ? valueTypeOf(type) : signatureOf(site.inst).type), length: 0 },
    ];
    const decorations =
      isStore && site.inst.literals.length !== 0
        ? [{ kind: Decoration.FPRoundingMode, literals: site.inst.literals }]
        : [];
    const [to, from] = isStore ? [half, whole] : [whole, half];
    const conversion = isHalf ? operationOf(site, { op: Op.FConvert, type: to, operands: [from], decorations }) : null;
    const convert = (value: Lane): Lane => (conversion ? (conversion([value]) as Lane) : value);
    return site.computes((values, { storage }) => {
      const data = isStore ? values.shift() : undefined;
      const { memory, offset } = dereference(values[1]);
      const at = (i: number): number => offset + Number(defined(values[0], "an offset")) * stride + i * stored.size;
      if (data !== undefined) {
        for (const [i, value] of lanesOf(data).entries()) storage.write(memory, at(i), stored, convert(value));
        return POISON;
      }
      const lanes = tabulate(count, (i: number): Lane => convert(storage.read(memory, at(i), stored) as Lane));
      return count === 1 ? (lanes[0] as Lane) : lanes;
    });
  };
}

/** OpenCL's geometry is GLSL's. */
function renamed(op: Op): Handler {
  return (site) => applying(site, operationOf(site, { ...signatureOf(site.inst), op }));
}

const positivePower = (x: number, y: number): number => (x < 0 ? Number.NaN : x ** y);
const sinePi = (x: number): number => (Number.isInteger(x) ? 0 * x : Math.sin(Math.PI * (x % 2)));

export function libraryHandlers(): Handlers {
  return [
    ...each([Op.GlslModf, Op.ClModf], byWayOf(Op.GlslModfStruct)),
    ...each([Op.GlslFrexp, Op.ClFrexp], byWayOf(Op.GlslFrexpStruct)),
    [Op.ClFract, twoResults(clampedFraction, Math.floor)],
    [Op.ClSincos, twoResults(() => Math.sin, Math.cos)],

    ...each([Op.ClLength, Op.ClFastLength], renamed(Op.GlslLength)),
    ...each([Op.ClDistance, Op.ClFastDistance], renamed(Op.GlslDistance)),
    ...each([Op.ClNormalize, Op.ClFastNormalize], renamed(Op.GlslNormalize)),

    [Op.ClAcospi, approximate((x) => Math.acos(x) / Math.PI)],
    [Op.ClAsinpi, approximate((x) => Math.asin(x) / Math.PI)],
    [Op.ClAtanpi, approximate((x) => Math.atan(x) / Math.PI)],
    [Op.ClAtan2pi, approximate((y, x) => Math.atan2(y, x) / Math.PI)],
    [Op.ClSinpi, approximate(sinePi)],
    [Op.ClCospi, approximate((x) => sinePi((Math.abs(x) % 2) + 0.5))],
    [Op.ClTanpi, approximate((x) => sinePi(x) / sinePi((Math.abs(x) % 2) + 0.5))],
    [Op.ClCbrt, approximate(Math.cbrt)],
    [Op.ClExpm1, approximate(Math.expm1)],
    [Op.ClLog1p, approximate(Math.log1p)],
    [Op.ClHypot, approximate(Math.hypot)],
    [Op.ClPown, approximate(Math.pow)],
    [
      Op.ClRootn,
      approximate((x, n) =>
        n === 0 ? Number.NaN : n % 2 ? Math.sign(x) * Math.abs(x) ** (1 / n) : positivePower(x, 1 / n),
      ),
    ],
    ...each([Op.ClPowr, Op.ClHalfPowr, Op.ClNativePowr], approximate(positivePower)),
    ...each(
      [Op.ClExp10, Op.ClHalfExp10, Op.ClNativeExp10],
      approximate((x) => 10 ** x),
    ),
    ...each([Op.ClLog10, Op.ClHalfLog10, Op.ClNativeLog10], approximate(Math.log10)),
    [Op.ClNan, approximate(() => Number.NaN)],

    [Op.ClVloadn, vectorAccess(false, false)],
    ...each([Op.ClVloadHalf, Op.ClVloadHalfn], vectorAccess(false, true)),
    [Op.ClVloadaHalfn, vectorAccess(false, true, true)],
    [Op.ClVstoren, vectorAccess(true, false)],
    ...each([Op.ClVstoreHalf, Op.ClVstoreHalfR, Op.ClVstoreHalfn, Op.ClVstoreHalfnR], vectorAccess(true, true)),
    ...each([Op.ClVstoreaHalfn, Op.ClVstoreaHalfnR], vectorAccess(true, true, true)),
  ];
}
