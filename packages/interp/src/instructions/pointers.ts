// Instructions that make, convert and compare pointers.
import { type Lane, POISON, type Value, valueTypeOf, valueTypes } from "@spirvana/fold";
import { Decoration, decorationOf, type Instruction, isPointerType, Op } from "@spirvana/ir";
import type { Bits, Integer } from "@spirvana/numeric";
import type { Invocation, Step } from "../machine/invocation.js";
import { each, type Handlers, type Site } from "../machine/site.js";
import { HostMemory } from "../memory/memory.js";
import { Pointer } from "../memory/pointer.js";
import { type Datum, defined, fromNumber, hasPoison } from "../values/datum.js";
import { unsupported } from "../values/fault.js";
import { laneTypeOf, type ScalarType } from "../values/scalar-type.js";
import { dereference } from "./accesses.js";
import { operationOf, pure } from "./pure.js";

/** An untyped instruction names the type that it takes its base for. */
function viewedAs({ storage: { layouts } }: Invocation, { memory, offset }: Pointer, type: Instruction): Pointer {
  const layout = memory instanceof HostMemory ? layouts.ofResource(type) : layouts.of(type, memory.packing);
  memory.layout ??= layout;
  return new Pointer(memory, offset, layout);
}

function strideOf(pointerType: Instruction, { memory, layout }: Pointer): number {
  const declared = memory.packing === "bytes" ? decorationOf(pointerType, Decoration.ArrayStride) : undefined;
  return declared?.literals[0] ?? layout.size;
}

/** `stepsFirst`: the first index moves the base itself, as if that were an element of an array. */
function chain(site: Site, stepsFirst: boolean): Step {
  const { inst, out } = site;
  const [base = 0, ...indices] = site.args;
  const baseType = inst.arg0.type ? null : inst.arg0;
  const operands = inst.args().slice(baseType ? 1 : 0);
  const pointerType = (operands[0] as Instruction).valueType;
  const widths = operands.slice(1).map((index): Integer => (laneTypeOf(index.valueType) as ScalarType).bits);
  return (registers, invocation) => {
    let pointer = registers[base] as Pointer | typeof POISON;
    if (baseType && pointer !== POISON) pointer = viewedAs(invocation, pointer, baseType);
    for (let i = 0; i < indices.length && pointer !== POISON; i++) {
      const bits = registers[indices[i] as number] as Bits | typeof POISON;
      if (bits === POISON) pointer = POISON;
      else {
        const index = (widths[i] as Integer).toNumber(bits, true);
        if (i !== 0 || !stepsFirst) pointer = invocation.storage.index(pointer, index);
        else
          pointer = new Pointer(
            pointer.memory,
            pointer.offset + index * strideOf(pointerType, pointer),
            pointer.layout,
          );
      }
    }
    registers[out] = pointer;
  };
}

/** A step whose result is poison if any operand is. */
function strictly(site: Site, compute: (values: Datum[], invocation: Invocation) => Datum): Step {
  return site.computes((values, invocation) =>
    hasPoison(values) ? invocation.execution.constants.poison(site.inst.valueType) : compute(values, invocation),
  );
}

function cast(site: Site): Step {
  return strictly(site, ([value], { storage }) => {
    const { memory, offset } = value as Pointer;
    return storage.cast(memory, offset, site.inst.valueType);
  });
}

function bitcast(site: Site): Step | null {
  const [from, to] = [site.argType(0), site.inst.valueType];
  if (isPointerType(from) && isPointerType(to)) return cast(site);
  if (!isPointerType(from) && !isPointerType(to)) return pure(site) ?? unsupported("its types are not supported");
  const number = valueTypeOf(isPointerType(from) ? to : from);
  const address = valueTypes.int((number.integer?.width ?? 0) * (number.length || 1));
  const [type, operand] = isPointerType(from) ? [number, address] : [address, number];
  const regroup = operationOf(site, { op: Op.Bitcast, type, operands: [operand] });
  return strictly(site, ([value], { storage }) =>
    isPointerType(from)
      ? (regroup([storage.addressOf(value as Pointer)]) as Datum)
      : storage.pointerAt(regroup([value as Value]) as Bits, to),
  );
}

function arrayLength(site: Site): Step {
  const { inst } = site;
  return site.computes(([value], invocation) => {
    const given = dereference(value);
    const block = site.op === Op.ArrayLength ? given : viewedAs(invocation, given, inst.arg0);
    const length = invocation.storage.runtimeLength(invocation.storage.index(block, inst.literal(0)));
    return Number.isFinite(length) ? fromNumber(site.laneType(), length) : POISON;
  });
}

function areEqual([a, b]: Datum[]): boolean {
  return (a as Pointer).memory === (b as Pointer).memory && (a as Pointer).offset === (b as Pointer).offset;
}

export function pointerHandlers(): Handlers {
  return [
    ...each(
      [Op.AccessChain, Op.InBoundsAccessChain, Op.UntypedAccessChainKHR, Op.UntypedInBoundsAccessChainKHR],
      (site) => chain(site, false),
    ),
    ...each(
      [Op.PtrAccessChain, Op.InBoundsPtrAccessChain, Op.UntypedPtrAccessChainKHR, Op.UntypedInBoundsPtrAccessChainKHR],
      (site) => chain(site, true),
    ),
    ...each([Op.PtrCastToGeneric, Op.GenericCastToPtr, Op.BufferPointerEXT], cast),
    [Op.Bitcast, bitcast],
    ...each([Op.ArrayLength, Op.UntypedArrayLengthKHR], arrayLength),
    [
      Op.ConvertPtrToU,
      (site) =>
        strictly(site, ([value], { storage }) =>
          site.laneType().bits.fromBigInt(BigInt(storage.addressOf(value as Pointer))),
        ),
    ],
    [
      Op.ConvertUToPtr,
      (site) => strictly(site, ([address], { storage }) => storage.pointerAt(address as Bits, site.inst.valueType)),
    ],
    [Op.PtrEqual, (site) => strictly(site, areEqual)],
    [Op.PtrNotEqual, (site) => strictly(site, (values) => !areEqual(values))],
    [
      Op.PtrDiff,
      (site) =>
        site.computes(([first, second]): Lane => {
          const [a, b] = [defined<Pointer>(first, "a pointer"), defined<Pointer>(second, "a pointer")];
          if (a.memory !== b.memory) return POISON;
          return fromNumber(site.laneType(), Math.trunc((a.offset - b.offset) / strideOf(site.argType(0), a)));
        }),
    ],
  ];
}
