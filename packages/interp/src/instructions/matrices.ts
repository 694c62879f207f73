// Cooperative matrices. Element `i`, counted row by row, is part `i / size` of lane `i % size` of a subgroup.
import {
  type Lane,
  POISON,
  type Scalar,
  signatureOf,
  UNDEFINED_BEHAVIOR,
  type Value,
  valueTypeOf,
} from "@spirvana/fold";
import { type Instruction, isOp, Op, OpClass } from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import type { Bits } from "@spirvana/numeric";
import type { Collective, Invocation, Step } from "../machine/invocation.js";
import { each, type Handler, type Handlers, type Site } from "../machine/site.js";
import type { Pointer } from "../memory/pointer.js";
import type { Storage } from "../memory/storage.js";
import { Cells } from "../stimulus/cells.js";
import { type Datum, defined, fromNumber, isParts, lanesOf, toNumber } from "../values/datum.js";
import { undefinedBehavior, unsupported } from "../values/fault.js";
import { isCooperativeMatrix, laneTypeOf, type ScalarType } from "../values/scalar-type.js";
import { dereference } from "./accesses.js";
import { applying, operationOf } from "./pure.js";

/** The bits of a product's operands: whether A, B, C and the result are signed, and whether the sum saturates. */
const [SIGNED_RESULT, SATURATING]: readonly [number, number] = [8, 16];

function byWholeSubgroup(apply: (members: readonly Invocation[], first: Invocation) => void): Collective {
  return {
    scope: "subgroup",
    apply: (members: readonly Invocation[]): void => {
      const first = members[0] as Invocation;
      if (members.length < first.execution.subgroupSize)
        undefinedBehavior("part of a subgroup uses a cooperative matrix");
      first.execution.active = first;
      apply(members, first);
    },
  };
}

function elementsOf(members: readonly Invocation[], register: number, count: number): Lane[] {
  const shares = members.map(({ registers }: Invocation): readonly Lane[] => lanesOf(registers[register]));
  return tabulate(count, (i: number): Lane => shares[i % shares.length]?.[Math.floor(i / shares.length)] as Lane);
}

function deal(members: readonly Invocation[], register: number, elements: readonly Lane[]): void {
  const share = Math.ceil(elements.length / members.length);
  members.forEach(({ registers }: Invocation, lane: number): void => {
    registers[register] = tabulate(share, (i: number): Lane => elements[i * members.length + lane] ?? POISON);
  });
}

/** An array as bytes from a pointer on. A matrix's elements need not be of the array's type. */
class Window {
  private readonly storage: Storage;
  private readonly pointer: Pointer;
  private readonly lane: ScalarType;

  constructor({ storage }: Invocation, pointer: Pointer, element: ScalarType) {
    this.storage = storage;
    this.pointer = pointer;
    this.lane = laneTypeOf(pointer.layout.type) ?? element;
  }

  /** Of one element of the array. */
  get stride(): number {
    const { layout, memory } = this.pointer;
    return memory.packing === "bytes" ? layout.size : layout.size * this.lane.size;
  }

  read(byte: number, type: ScalarType): Lane {
    const { memory, offset } = this.pointer;
    if (memory.packing === "bytes") return this.storage.read(memory, offset + byte, type) as Lane;
    if (type.size === this.lane.size) return this.storage.read(memory, this.slotAt(byte), this.lane) as Lane;
    return this.around(byte, type).read(byte, type, memory) as Lane;
  }

  write(byte: number, type: ScalarType, value: Lane): void {
    const { memory, offset } = this.pointer;
    if (memory.packing === "bytes") this.storage.write(memory, offset + byte, type, value);
    else if (type.size === this.lane.size) this.storage.write(memory, this.slotAt(byte), this.lane, value);
    else {
      const cells = this.around(byte, type, this.lane.bits.zero);
      cells.write(byte, type, value);
      for (const at of this.startsAround(byte, type)) {
        this.storage.write(memory, this.slotAt(at), this.lane, cells.read(at, this.lane, memory));
      }
    }
  }

  private slotAt(byte: number): number {
    const slot = this.pointer.offset + byte / this.lane.size;
    return slot < (this.pointer.memory.layout?.size ?? 0) ? slot : undefinedBehavior("a matrix lies outside its array");
  }

  private startsAround(byte: number, type: ScalarType): number[] {
    const { size } = this.lane;
    return tabulate(Math.ceil(type.size / size), (i: number): number => byte - (byte % size) + i * size);
  }

  /** The array's scalars that an element overlaps. `filler` stands for poison, so that one can be written in parts. */
  private around(byte: number, type: ScalarType, filler: Lane = POISON): Cells {
    const cells = new Cells();
    for (const at of this.startsAround(byte, type)) {
      const value = this.read(at, this.lane);
      cells.put(at, this.lane, value === POISON ? filler : value);
    }
    return cells;
  }
}

/** The array of a load or a store, and where each element of the matrix lies in it. */
function placesOf(site: Site, invocation: Invocation, type: Instruction): { window: Window; bytes: number[] } {
  const [pointer, ...values] = site.values(invocation.registers);
  const rest = site.inst.type ? values : values.slice(1);
  const [order, stride = 0] = (
    type.op === Op.TypeCooperativeMatrixNV ? rest.slice(0, 2).reverse() : rest.slice(0, 2)
  ).map((value) => Number(defined(value, "a matrix's layout")));
  if (order !== 0 && order !== 1) unsupported("a matrix is laid out by neither rows nor columns");
  const element = laneTypeOf(type) as ScalarType;
  const window = new Window(invocation, dereference(pointer), element);
  const [rows, columns] = invocation.storage.layouts.shapeOf(type);
  const steps = [stride * window.stride, element.size];
  const [down, across] = (order === 0 ? steps : steps.reverse()) as [number, number];
  invocation.execution.stepsLeft -= rows * columns;
  return { window, bytes: tabulate(rows * columns, (i) => Math.floor(i / columns) * down + (i % columns) * across) };
}

function load(site: Site): Collective {
  const element = site.laneType();
  return byWholeSubgroup((members, first) => {
    const { window, bytes } = placesOf(site, first, site.inst.valueType);
    deal(
      members,
      site.out,
      bytes.map((byte: number): Lane => window.read(byte, element)),
    );
  });
}

function store(site: Site): Collective {
  const element = site.laneType(1);
  return byWholeSubgroup((members, first) => {
    const { window, bytes } = placesOf(site, first, site.argType(1));
    const elements = elementsOf(members, site.arg(1), bytes.length);
    for (const [i, byte] of bytes.entries()) window.write(byte, element, elements[i] as Lane);
  });
}

/** Devices sum in an order and at a precision of their own. This sums in doubles, and rounds once. */
function multiplyAdd(site: Site): Collective {
  const flags = site.inst.literals[0] ?? 0;
  const isSigned = (type: ScalarType, bit: number): boolean =>
    site.op === Op.CooperativeMatrixMulAddNV ? type.kind === "signed" : (flags & bit) !== 0;
  const result = site.laneType();
  const least = isSigned(result, SIGNED_RESULT) ? -(2 ** (result.bits.width - 1)) : 0;
  const fitted = (sum: number): number =>
    !result.format && flags & SATURATING ? Math.min(Math.max(sum, least), least + 2 ** result.bits.width - 1) : sum;
  return byWholeSubgroup((members, { storage, execution }) => {
    const [rows, depth] = storage.layouts.shapeOf(site.argType(0));
    const [, columns] = storage.layouts.shapeOf(site.argType(1));
    const [a, b, c] = [rows * depth, depth * columns, rows * columns].map((count: number, operand: number) => {
      const type = site.laneType(operand);
      const numberOf = (lane: Scalar): number =>
        type.format ? toNumber(type, lane) : type.bits.toNumber(lane as Bits, isSigned(type, 1 << operand));
      return elementsOf(members, site.arg(operand), count).map((lane) => (lane === POISON ? null : numberOf(lane)));
    }) as [(number | null)[], (number | null)[], (number | null)[]];
    execution.stepsLeft -= (rows * depth * columns) >> 3;
    const sums = c.map((start: number | null, i: number): Lane => {
      let sum = start;
      for (let k = 0; k < depth && sum !== null; k++) {
        const [x = null, y = null] = [a[Math.floor(i / columns) * depth + k], b[k * columns + (i % columns)]];
        sum = x === null || y === null ? null : sum + x * y;
      }
      return sum === null ? POISON : fromNumber(result, fitted(sum));
    });
    deal(members, site.out, sums);
  });
}

/** Arithmetic and conversions, which each invocation does on its own elements. */
function elementwise(site: Site): Step {
  const { inst } = site;
  const componentOf = (type: Instruction): Instruction => (isCooperativeMatrix(type) ? type.arg0 : type);
  const scalar = operationOf(site, {
    ...signatureOf(inst),
    op: site.op === Op.MatrixTimesScalar ? (site.laneType().format ? Op.FMul : Op.IMul) : site.op,
    type: valueTypeOf(inst.valueType.arg0),
    operands: inst.args().map(({ valueType }: Instruction) => valueTypeOf(componentOf(valueType))),
  });
  return applying(site, (operands) => {
    const lanes = lanesOf(operands[0]).map((_, i) =>
      scalar(operands.map((value) => (isParts(value) ? (value[i] as Value) : value))),
    );
    return lanes.includes(UNDEFINED_BEHAVIOR) ? UNDEFINED_BEHAVIOR : (lanes as Value[]);
  });
}

const filled: Handler = (site) =>
  site.computes(([part], { execution }) => execution.constants.filled(site.inst.valueType, part as Datum));

/** How many elements an invocation has is the device's choice, so a literal index may lie past them. */
function element(site: Site): Step {
  const index = site.inst.literal(0);
  return site.computes((values) => {
    const lanes = lanesOf(values.at(-1));
    if (index >= lanes.length) undefinedBehavior(`index ${index} is out of range`);
    return values.length === 1 ? (lanes[index] as Lane) : lanes.with(index, values[0] as Lane);
  });
}

/** The handler of an ordinary opcode where it works on cooperative matrices, if that differs from its usual one. */
export function handlerOnMatrices({ op, inst }: Site): Handler | undefined {
  if (op === Op.CompositeExtract) return isCooperativeMatrix(inst.arg0.type) ? element : undefined;
  if (!isCooperativeMatrix(inst.type)) return undefined;
  if (op === Op.CompositeInsert) return element;
  if (op === Op.CompositeConstruct || op === Op.CompositeConstructReplicateEXT) return filled;
  if (op === Op.Select) return undefined;
  const isArithmetic = isOp(op, OpClass.Lanewise) || op === Op.MatrixTimesScalar || op === Op.Bitcast;
  return isArithmetic ? elementwise : undefined;
}

export function matrixHandlers(): Handlers {
  return [
    ...each([Op.CooperativeMatrixLoadKHR, Op.CooperativeMatrixLoadNV], load),
    ...each([Op.CooperativeMatrixStoreKHR, Op.CooperativeMatrixStoreNV], store),
    ...each([Op.CooperativeMatrixMulAddKHR, Op.CooperativeMatrixMulAddNV], multiplyAdd),
    ...each([Op.CooperativeMatrixLengthKHR, Op.CooperativeMatrixLengthNV], (site) =>
      site.computes((_, invocation) => invocation.layoutOf(site.inst.arg0).count),
    ),
  ];
}
