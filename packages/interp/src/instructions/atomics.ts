import { POISON, type Value, valueTypeOf } from "@spirvana/fold";
import { type Instruction, MemorySemantics, Op, opName, pointeeOf } from "@spirvana/ir";
import type { Invocation, Step } from "../machine/invocation.js";
import { each, type Handler, type Handlers, type Site } from "../machine/site.js";
import { HostMemory } from "../memory/memory.js";
import { type Datum, fromNumber } from "../values/datum.js";
import { U32 } from "../values/scalar-type.js";
import { dereference, layoutAt, placeOf } from "./accesses.js";
import { operationOf } from "./pure.js";

/** Gives the value to leave in memory, or `undefined` to leave it alone. */
type Update = (old: Datum, operands: readonly Datum[]) => Datum | undefined;

/** Names an event by its instruction and by operands such as scopes and semantics. */
function eventName(op: Op, controls: readonly Datum[]): string {
  return `${opName(op).slice(2)}(${controls.map(String).join(", ")})`;
}

/** Records a barrier, whose last operand is its semantics. */
export function passBarrier(invocation: Invocation, op: Op, operands: readonly Datum[]): void {
  invocation.record(eventName(op, operands));
  const semantics = operands.at(-1);
  if (op === Op.MemoryBarrier) invocation.execution.observer?.fenced?.();
  if (typeof semantics === "number" && semantics & MemorySemantics.ImageMemory) invocation.imageBarriers++;
}

function atomic(site: Site, update: Update, result: (old: Datum) => Datum = (old) => old): Step {
  const { op, inst, out } = site;
  const isFlag = op === Op.AtomicFlagClear || op === Op.AtomicFlagTestAndSet;
  const type = (isFlag ? pointeeOf(site.argType(0)) : (inst.type ?? site.argType(3))) as Instruction;
  const firstOperand = op === Op.AtomicCompareExchange || op === Op.AtomicCompareExchangeWeak ? 4 : 3;
  return (registers, invocation) => {
    const { storage, execution } = invocation;
    const values = site.values(registers);
    const pointer = dereference(values[0]);
    const { memory, offset } = pointer;
    if (invocation.isHelper && memory instanceof HostMemory) {
      if (inst.type) registers[out] = execution.constants.poison(inst.type);
      return;
    }
    invocation.record(`${eventName(op, values.slice(1, firstOperand))} on ${placeOf(pointer)}`);
    const layout = layoutAt(invocation, pointer, type);
    const old = storage.load(memory, offset, layout);
    const next = update(old, values.slice(firstOperand));
    if (next !== undefined) storage.store(memory, offset, layout, next);
    if (inst.type) registers[out] = result(old);
  };
}

/** Without an operand, it combines with one. */
function combining(op: Op): Handler {
  return (site: Site): Step => {
    const type = valueTypeOf(site.inst.valueType);
    const combine = operationOf(site, { op, type, operands: [type, type] });
    const one = fromNumber(site.laneType(), 1);
    return atomic(site, (old, [operand = one]) => combine([old, operand] as Value[]) as Datum);
  };
}

const compareExchange: Update = (old, [value, expected]) =>
  old === POISON || expected === POISON ? POISON : old === expected ? value : undefined;

export function atomicHandlers(): Handlers {
  return [
    [Op.AtomicLoad, (site) => atomic(site, () => undefined)],
    ...each([Op.AtomicStore, Op.AtomicExchange], (site) => atomic(site, (_, [value]) => value)),
    ...each([Op.AtomicCompareExchange, Op.AtomicCompareExchangeWeak], (site) => atomic(site, compareExchange)),
    ...each([Op.AtomicIAdd, Op.AtomicIIncrement], combining(Op.IAdd)),
    ...each([Op.AtomicISub, Op.AtomicIDecrement], combining(Op.ISub)),
    [Op.AtomicSMin, combining(Op.GlslSMin)],
    [Op.AtomicUMin, combining(Op.GlslUMin)],
    [Op.AtomicSMax, combining(Op.GlslSMax)],
    [Op.AtomicUMax, combining(Op.GlslUMax)],
    [Op.AtomicAnd, combining(Op.BitwiseAnd)],
    [Op.AtomicOr, combining(Op.BitwiseOr)],
    [Op.AtomicXor, combining(Op.BitwiseXor)],
    [Op.AtomicFAddEXT, combining(Op.FAdd)],
    [Op.AtomicFMinEXT, combining(Op.GlslNMin)],
    [Op.AtomicFMaxEXT, combining(Op.GlslNMax)],
    [Op.AtomicFlagClear, (site) => atomic(site, () => U32.bits.zero)],
    [
      Op.AtomicFlagTestAndSet,
      (site) =>
        atomic(
          site,
          () => U32.bits.one,
          (old) => (old === POISON ? old : old !== 0),
        ),
    ],
    [Op.MemoryBarrier, (site) => site.does((values, invocation) => passBarrier(invocation, site.op, values))],
  ];
}
