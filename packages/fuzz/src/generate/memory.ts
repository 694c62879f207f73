import {
  type Instruction,
  laneCount,
  MemoryAccess,
  Op,
  partCount,
  partType,
  pointeeOf,
  Scope,
  StorageClass,
  storageOf,
  widthOf,
} from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import { arrayOf, isBoolean, isFloat, isInteger, SPIRV_1_4 } from "../builder.js";
import { constant, edgeFloat } from "./constants.js";
import { anyPath, pathTo } from "./paths.js";
import { RESULT_SLOTS } from "./program.js";
import { quarters } from "./ranges.js";
import { confine, value } from "./values.js";
import type { Writer } from "./writer.js";

const pointee = (pointer: Instruction): Instruction => pointeeOf(pointer.valueType) as Instruction;

/** A pointer along `path`, in one chain or several, with some of the array indices replaced by computed ones. */
export function follow(w: Writer, root: Instruction, path: readonly number[], computed: number = 0.25): Instruction {
  const { random } = w;
  let [base, type] = [root, pointee(root)];
  let indices: Instruction[] = [];
  for (const [at, index] of path.entries()) {
    const known = type.op !== Op.TypeStruct && random.chance(computed) && w.recall((other) => other.op === Op.TypeInt);
    const indexType = w.module.types.int(32, random.chance(0.3));
    indices.push(known ? confine(w, known, partCount(type) as number) : w.number(indexType, index));
    type = partType(type, index);
    if (at < path.length - 1 && random.chance(0.85)) continue;
    base = w.chain(base, type, indices);
    // Whatever is in the pool may be stored through.
    if (root !== w.program.table) w.offer(base);
    indices = [];
  }
  return base;
}

function roots(w: Writer): Instruction[] {
  const earlier = w.recallPointer();
  return [...w.locals, ...w.locals, w.data, ...w.program.variables, ...(earlier ? [earlier, earlier] : [])];
}

function pointerTo(w: Writer, type: Instruction): Instruction | undefined {
  for (const root of w.random.shuffled(roots(w))) {
    const path = pathTo(w.random, pointee(root), type);
    if (path) return follow(w, root, path);
  }
  return undefined;
}

function anyPointer(w: Writer): Instruction {
  const root = w.random.pick(roots(w));
  return follow(w, root, anyPath(w.random, pointee(root), root === w.data ? 2 : 0).path);
}

function bufferPointer(w: Writer, type: Instruction): Instruction {
  const { data } = w;
  return follow(w, data, pathTo(w.random, pointee(data), type) as number[]);
}

export function loadOf(w: Writer, type: Instruction): Instruction | undefined {
  const pointer = pointerTo(w, type);
  if (!pointer) return undefined;
  const isVolatile = storageOf(pointer) === StorageClass.StorageBuffer && w.random.chance(0.02);
  return w.emit(Op.Load, type, [pointer], isVolatile ? [MemoryAccess.Volatile] : []);
}

/** A value that comes from the input buffer: all of a number or a vector, and one part of an aggregate. */
export function input(w: Writer, type: Instruction): Instruction {
  const { random } = w;
  if (!isInteger(type) && !isFloat(type) && !isBoolean(type)) {
    const { path, part } = anyPath(random, type, Number.POSITIVE_INFINITY);
    return w.emit(Op.CompositeInsert, type, [input(w, part), constant(w, type)], path);
  }
  const lanes = laneCount(type);
  const wordsType = w.shapedLike(type, w.uint);
  const buffer = random.chance(0.7) ? w.data : w.program.table;
  const path = pathTo(random, pointee(buffer), lanes === 1 ? w.uint : w.module.types.vector(w.uint, 4));
  let words = w.load(follow(w, buffer, path as number[], 0.1));
  if (words.type !== wordsType) words = w.emit(Op.VectorShuffle, wordsType, [words, words], tabulate(lanes, Number));
  if (isFloat(type)) return (w.program.dialect !== "ieee" || random.chance(0.3) ? quarters : wildFloat)(w, words, type);
  if (isBoolean(type))
    return w.compare(Op.INotEqual, w.with(Op.BitwiseAnd, words, 1 << random.below(4)), w.number(wordsType, 0));
  if (widthOf(type) !== 64 || random.chance(0.5)) return w.resize(words, type);
  return w.with(Op.IMul, w.resize(words, type), random.pick([1n << 32n, 0x100000001n, random.bits(64) | 1n]));
}

/** Any float, made of words: one of a few edge values, or their bits. */
export function wildFloat(w: Writer, words: Instruction, type: Instruction): Instruction {
  if (laneCount(type) === 1 && w.random.chance(0.6)) {
    const edges = w.module.constants.composite(
      w.module.types.vector(type, 4),
      tabulate(4, (): Instruction => edgeFloat(w, type)),
    );
    return w.emit(Op.VectorExtractDynamic, type, [edges, confine(w, words, 4)]);
  }
  const single = w.emit(Op.Bitcast, w.shapedLike(type, w.module.types.float(32)), [words]);
  return single.type === type ? single : w.emit(Op.FConvert, type, [single]);
}

export function assign(w: Writer): void {
  const pointer = anyPointer(w);
  w.store(pointer, value(w, pointee(pointer), w.random.between(0, 3)));
}

/** `x = x + y`, the statement that loops are made of. */
export function accumulate(w: Writer): void {
  const pointer = pointerTo(w, w.random.pick(w.program.types.filter(isInteger))) ?? bufferPointer(w, w.uint);
  const old = w.offer(w.load(pointer));
  w.store(
    pointer,
    w.op(w.random.pick([Op.IAdd, Op.BitwiseXor, Op.ISub]), old, value(w, old.valueType, w.random.below(2))),
  );
}

/** Copies or swaps whole objects. A swap makes the first value outlive a store to its source. */
export function copy(w: Writer): void {
  const root = w.random.pick(roots(w));
  const target = w.random.chance(0.5) && root !== w.data ? root : anyPointer(w);
  const source = pointerTo(w, pointee(target)) ?? target;
  if (w.random.chance(0.3) && source !== target) {
    w.emit(Op.CopyMemory, null, [target, source]);
    return;
  }
  const moved = w.offer(w.load(source));
  if (w.random.chance(0.4)) w.store(source, w.load(target));
  w.store(target, moved);
}

/** Copies a row of the buffer to a variable that only this statement writes, and indexes that. */
export function copyRow(w: Writer): void {
  const rowType = partType(pointee(w.data), 2);
  const row = w.load(bufferPointer(w, rowType));
  const type = arrayOf(w.module, w.uint, 4);
  const local = w.local(type);
  if (w.module.version >= SPIRV_1_4) w.store(local, w.emit(Op.CopyLogical, type, [row]));
  else
    w.store(
      local,
      w.emit(
        Op.CompositeConstruct,
        type,
        tabulate(4, (index): Instruction => w.extract(row, index)),
      ),
    );
  if (w.random.chance(0.5)) w.store(bufferPointer(w, w.uint), value(w, w.uint, 1));
  observe(w, w.offer(w.load(follow(w, local, [w.random.below(4)], 0.9))));
}

export function synchronize(w: Writer): void {
  const [device, workgroup] = [w.number(w.uint, Scope.Device), w.number(w.uint, Scope.Workgroup)];
  if (w.program.invocations === 1 && w.random.chance(0.3)) {
    // Acquire and release, of workgroup memory.
    w.emit(Op.ControlBarrier, null, [workgroup, workgroup, w.number(w.uint, 0x108)]);
  } else {
    const op = w.random.pick([Op.AtomicIAdd, Op.AtomicExchange, Op.AtomicXor, Op.AtomicUMax]);
    const old = w.emit(op, w.uint, [bufferPointer(w, w.uint), device, w.number(w.uint, 0), value(w, w.uint, 1)]);
    // A helper invocation's atomics give undefined results.
    if (w.program.family !== "fragment") w.offer(old);
  }
}

/** Makes a value, or up to three parts of a composite, show in the results. */
export function observe(w: Writer, seen: Instruction): void {
  const type = seen.valueType;
  if (partCount(type) !== undefined) {
    for (let count = w.random.between(1, 3); count > 0; count--) {
      const { path, part } = anyPath(w.random, type, Number.POSITIVE_INFINITY);
      observe(w, w.emit(Op.CompositeExtract, part, [seen], path));
    }
    return;
  }
  const slot = (member: number, element: Instruction): Instruction =>
    w.chain(
      w.results,
      element,
      [member, w.program.nextSlot++ % RESULT_SLOTS].map((n) => w.number(w.uint, n)),
    );
  if (isFloat(type)) {
    const wide = widthOf(type) === 16 ? w.emit(Op.FConvert, w.module.types.float(32), [seen]) : seen;
    w.store(slot(widthOf(type) === 64 ? 2 : 1, wide.valueType), wide);
    return;
  }
  const word = asWord(w, seen);
  const pointer = slot(0, w.uint);
  // A slot that is written more than once keeps a trace of every value.
  const isShared = w.repeats > 1 || w.fn !== w.program.main || w.program.nextSlot > RESULT_SLOTS;
  w.store(pointer, isShared ? w.op(Op.IAdd, w.with(Op.IMul, w.load(pointer), 31), word) : word);
}

function asWord(w: Writer, scalar: Instruction): Instruction {
  if (isBoolean(scalar.valueType)) return w.emit(Op.Select, w.uint, [scalar, w.number(w.uint, 1), w.number(w.uint, 0)]);
  if (widthOf(scalar.valueType) !== 64) return w.resize(scalar, w.uint);
  const high = w.with(Op.IMul, w.with(Op.ShiftRightLogical, scalar, 32), 5);
  return w.resize(w.op(Op.IAdd, scalar, high), w.uint);
}
