// Instructions that compute a value from values. The arithmetic itself is `fold`'s.
import {
  type EvaluationMode,
  type Lane,
  Liberty,
  type Operation,
  operationFor,
  POISON,
  type Scalar,
  type Signature,
  scalarOperationFor,
  signatureOf,
  UNDEFINED_BEHAVIOR,
  type Value,
} from "@spirvana/fold";
import { ExecutionMode, type Instruction, Op, opName } from "@spirvana/ir";
import type { Execution } from "../machine/execution.js";
import type { Invocation, Registers, Step } from "../machine/invocation.js";
import { each, type Handler, type Handlers, type Site } from "../machine/site.js";
import { build, type Layout } from "../memory/layout.js";
import { zeroOf } from "../program/constants.js";
import {
  type Datum,
  defined,
  fromNumber,
  isNumber,
  isParts,
  type Leaf,
  lanesOf,
  mapLanes,
  someLane,
} from "../values/datum.js";
import { undefinedBehavior, unsupported } from "../values/fault.js";
import { laneTypeOf, type ScalarType } from "../values/scalar-type.js";
import { withChoices } from "./choices.js";

function modeOf({ program, inst }: Site): EvaluationMode {
  return { ...(program.liberties.evaluationModes(inst)[0] as EvaluationMode), inexact: true };
}

/** `fold`'s operation for an instruction that is carried out by way of another, in the mode of the site. */
export function operationOf(site: Site, signature: Signature): Operation {
  return operationFor(signature, modeOf(site)) ?? unsupported(`${opName(site.op)} is not supported for its types`);
}

function trapReason(op: Op): string {
  switch (op) {
    case Op.ConvertFToS:
    case Op.ConvertFToU:
      return "a float is out of the integer's range";
    case Op.VectorExtractDynamic:
    case Op.VectorInsertDynamic:
      return "a vector's index is out of range";
    case Op.UDiv:
    case Op.UMod:
    case Op.SDiv:
    case Op.SRem:
    case Op.SMod:
      return "a division is by zero or overflows";
    default:
      return "an integer that must not wrap does";
  }
}

/** What an operation gives for operands that it must not have. */
function trap({ program, op, inst }: Site, { execution }: Invocation): Datum {
  const isIndex = op === Op.VectorExtractDynamic || op === Op.VectorInsertDynamic;
  // OpenCL leaves the result of such a conversion to the device.
  const isOpen = program.isKernel && (op === Op.ConvertFToS || op === Op.ConvertFToU);
  const isPoison = isOpen || (!isIndex && program.mode(ExecutionMode.ArithmeticPoisonKHR));
  return isPoison ? execution.constants.poison(inst.valueType) : undefinedBehavior(trapReason(op));
}

/** A step for an operation on whole values. */
export function applying(site: Site, operation: Operation): Step {
  const chosen = site.program.freedom && withChoices(site, operation, modeOf(site));
  return site.computes((values, invocation) => {
    const { chooser } = invocation.execution;
    const result = chosen && chooser ? chosen(values, chooser) : operation(values as Value[]);
    return result === UNDEFINED_BEHAVIOR ? trap(site, invocation) : result;
  });
}

/** The step of an instruction that `fold` evaluates, or null for any other. */
export function pure(site: Site): Step | null {
  if (!site.inst.type) return null;
  const signature = signatureOf(site.inst);
  const mode = modeOf(site);
  const general = (): Step | null => {
    const operation = operationFor(signature, mode);
    return operation && applying(site, operation);
  };
  const isPlain = !site.program.freedom && signature.type.length === 0 && site.args.length <= 3;
  const scalar = isPlain && scalarOperationFor(signature, mode);
  if (!scalar) return general();

  // Most instructions are scalar and meet no poison, and need no array of operands.
  const { out, args } = site;
  const [first = 0, second = first, third = first] = args;
  let slow: Step | null = null;
  return (registers: Registers, invocation: Invocation): void => {
    const a = registers[first] as Lane;
    const b = registers[second] as Lane;
    const c = registers[third] as Lane;
    const result = a === POISON || b === POISON || c === POISON ? UNDEFINED_BEHAVIOR : scalar(a, b, c);
    if (result === UNDEFINED_BEHAVIOR) {
      slow ??= general();
      slow?.(registers, invocation);
      return;
    }
    registers[out] = result;
  };
}

function extract({ inst: { literals }, out, args: [whole = 0] }: Site): Step {
  return (registers) => {
    let value = registers[whole] as Datum;
    for (let i = 0; i < literals.length; i++) value = (value as readonly Datum[])[literals[i] as number] as Datum;
    registers[out] = value;
  };
}

/** `fold` knows neither pointers nor handles. */
function select(site: Site): Step | null {
  if (laneTypeOf(site.inst.valueType)) return pure(site);
  return site.computes(([condition, ifTrue, ifFalse], { execution }) =>
    condition === POISON ? execution.constants.poison(site.inst.valueType) : ((condition ? ifTrue : ifFalse) as Datum),
  );
}

/** Any value would do, and a run that explains a difference picks others. */
function freeze(site: Site): Step {
  return site.computes(([value], invocation) => {
    const leaves = [value].flat(Number.POSITIVE_INFINITY as 1) as Leaf[];
    const { chooser } = invocation.execution;
    return build(
      invocation.layoutOf(site.inst.valueType),
      ({ scalar }: Layout, slot: number): Leaf =>
        leaves[slot] === POISON ? (chooser?.anyValue(scalar) ?? zeroOf(scalar)) : (leaves[slot] as Leaf),
    );
  });
}

/** Unlike poison, an undefined operand is some value, so an operand that decides the result alone still does. */
function absorbing(decisive: (type: ScalarType) => Scalar): Handler {
  return (site) => {
    const undefinedIndex = site.inst.args().findIndex(({ op }: Instruction): boolean => op === Op.Undef);
    if (undefinedIndex < 0) return pure(site);
    const result = decisive(site.laneType());
    return site.computes((values) =>
      mapLanes(values[1 - undefinedIndex] as Datum, (lane) => (lane === result ? lane : POISON)),
    );
  };
}

/** In a check, a lane of the result is poison where an operand is a NaN, if `isOpen` says so then. */
function openAtNaN(site: Site, isOpen: (execution: Execution) => boolean): Step | null {
  const [usual, { out, args }, { format }] = [pure(site), site, site.laneType()];
  if (!usual || !format) return usual;
  const isNaNLane = (lane: Leaf | undefined): boolean => isNumber(lane) && format.isNaN(lane);
  return (registers, invocation) => {
    usual(registers, invocation);
    const { execution } = invocation;
    if (!execution.isChecked || !args.some((arg) => someLane(registers[arg] as Datum, isNaNLane))) return;
    if (!isOpen(execution)) return;
    const [operands, result] = [site.values(registers).map(lanesOf), registers[out] as Datum];
    const lanes = lanesOf(result).map((lane, i): Lane => (operands.some((own) => isNaNLane(own[i])) ? POISON : lane));
    registers[out] = isParts(result) ? lanes : (lanes[0] as Lane);
  };
}

/** Devices build `Step` from either comparison, unless the module's float controls keep NaNs. */
function step(site: Site): Step | null {
  return site.program.liberties.granted(site.inst) & Liberty.NotNaN ? openAtNaN(site, (): boolean => true) : pure(site);
}

/** Of a NaN and a number, a minimum or a maximum may give either. Most devices give the number, and shaders count on it. */
function extreme(site: Site): Step | null {
  return openAtNaN(site, (execution: Execution): boolean => {
    execution.hasBoundedNaN = true;
    return execution.distrustsBounds;
  });
}

export function valueHandlers(): Handlers {
  return [
    [Op.CompositeExtract, extract],
    [Op.Select, select],
    [Op.GlslStep, step],
    ...each([Op.GlslFMin, Op.GlslFMax, Op.GlslFClamp], extreme),
    [Op.FreezeKHR, freeze],
    ...each(
      [Op.BitwiseAnd, Op.IMul, Op.LogicalAnd],
      absorbing((type) => fromNumber(type, 0)),
    ),
    ...each(
      [Op.BitwiseOr, Op.LogicalOr],
      absorbing((type) => fromNumber(type, -1)),
    ),
    ...each([Op.Undef, Op.PoisonKHR], (site) => site.computes((_, { execution }) => execution.constants.of(site.inst))),
    [
      Op.AssumeTrueKHR,
      (site) =>
        site.does(([holds]) => defined<Scalar>(holds, "an assumption") || undefinedBehavior("an assumption is false")),
    ],
    ...each([Op.Nop, Op.ClPrefetch, Op.UntypedPrefetchKHR, Op.LifetimeStart, Op.LifetimeStop], () => null),
  ];
}
